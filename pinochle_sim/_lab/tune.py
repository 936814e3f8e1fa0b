"""Tuning a bot: search for better settings, confirm them on fresh deals, and save them."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pinochle_sim._base.counts import Count, read_seed, read_workers
from pinochle_sim._base.errors import note, note_stop
from pinochle_sim._base.files import write_new
from pinochle_sim._base.intervals import interval_keys
from pinochle_sim._base.values import Whole, several
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.parse import as_file, new_bot_file, read_bot
from pinochle_sim._lab.figures import headline, headline_name
from pinochle_sim._lab.runner import Runner
from pinochle_sim._lab.search_settings import SearchResult, changes, search_settings
from pinochle_sim._lab.setting_moves import read_names
from pinochle_sim._present.document import Document, Grid, Heading
from pinochle_sim._present.formats import edge, plural
from pinochle_sim._present.progress import Meter
from pinochle_sim._present.result import Result
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.plan import DEALS, MATCHES, read_size

DEFAULT_DEALS = 100_000_000


def tune(
    bot: object = "standard",
    *,
    settings: str | Iterable[str] | None = None,
    deals: Count | None = None,
    matches: Count | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    out: str | os.PathLike[str] | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "Tuning":
    """Search for better settings, and confirm them on deals that the search never saw.

    Args:
        bot: Where to start.
        settings: The names of the settings to change. By default, those worth tuning.
        deals, matches: The most to spend. The default is 100 million deals.
        out: A new .toml file in which to save the bot.

    The rest are as for `simulate`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    start = read_bot(bot, options)
    names = read_names(several(settings), start)
    unit, budget = read_size(DEALS, deals, matches, DEFAULT_DEALS, [start])
    drawn, cores = read_seed(seed), read_workers(workers)
    path, leaders = None if out is None else new_bot_file(out, start), [start]

    def report(leader: Bot) -> None:
        moved = changes(leaders[-1], leader)
        note("Best so far: " + ", ".join(f"{name}={value}" for name, (_, value) in moved.items()))
        leaders.append(leader)

    try:
        with Meter(budget, unit) as meter:
            runner = Runner(cores, meter.show)
            found = search_settings(start, names, (unit, budget), drawn, runner, report)
    except KeyboardInterrupt as stop:
        note_stop(stop, f"Stopped. The best so far, unconfirmed, is {leaders[-1].name}")
        raise
    tuning = Tuning(start, found, unit, drawn, path)
    if path:
        write_new(path, as_file(tuning._winner, path, tuning._remarks()))
    return tuning


class Tuning(Result):
    """The results of `tune`. Unless a gain was confirmed, its bot is the one it started from."""

    def __init__(
        self, start: Bot, found: SearchResult, unit: str, seed: int, out: Path | None
    ) -> None:
        self._start, self._found, self._unit, self._seed, self._out = start, found, unit, seed, out
        self._winner = found.best if found.confirmed else start

    def __repr__(self) -> str:
        return f"<Tuning: {self._finding()}>"

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def out(self) -> Path | None:
        return self._out

    @property
    def confirmed(self) -> bool:
        """Whether the settings that it found beat the start, on fresh deals."""
        return self._found.confirmed

    @property
    def bot(self) -> str:
        """The bot's name with its settings, as any function takes it."""
        return self._winner.name

    @property
    def settings(self) -> dict[str, Any]:
        return self._winner.every_setting()

    def _json(self) -> dict[str, Any]:
        said: dict[str, Any] = {"out": self.out, "seed": self.seed, "settings": self.settings}
        said |= {"trials": self._found.trials, "confirmed": self.confirmed}
        if check := self._found.confirmation:
            said |= {
                check.unit: check.done,
                **interval_keys(headline_name(check.unit), headline(check)),
            }
        return said

    @property
    def _is_small_scale(self) -> bool:
        return self._start.options.small_scale

    def _document(self) -> Document:
        finding, *lines = self._remarks()
        yield Heading(finding, lines)
        if moved := changes(self._start, self._found.best):
            yield Grid(("Setting", "Was", "Found"), [(n, *map(str, moved[n])) for n in moved])
        if self.out:
            saved = "it" if self.confirmed else "the starting bot, unchanged,"
            yield f"Saved {saved} as {self.out}. Any command takes that file as a bot."

    def _remarks(self) -> list[str]:
        rules = self._start.options.by_name()
        return [self._finding(), rules_line(rules, self.seed, matches=self._unit == MATCHES)]

    def _finding(self) -> str:
        check, matches = self._found.confirmation, self._unit == MATCHES
        if check is None:
            return f"No change won, in {plural(self._found.trials, 'trial')}."
        value, interval = edge(headline(check), matches=matches)
        return (
            f"{'Confirmed' if self.confirmed else 'Not confirmed'}: {value} "
            f"{'of matches' if matches else 'points a hand'} against {self._start.name} "
            f"(95% interval {interval}), on {check.done:,} fresh {check.unit}."
        )
