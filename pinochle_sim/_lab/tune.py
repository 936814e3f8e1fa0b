"""Tuning a bot: search for better settings, confirm them on fresh deals, and save them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from pinochle_sim._base.counts import Count, read_count, read_seed, read_workers
from pinochle_sim._base.errors import InputError, each_note_once, note, note_stop
from pinochle_sim._base.files import write_new
from pinochle_sim._base.intervals import interval_keys
from pinochle_sim._base.values import Whole, read_chance, several
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.catalog import CLUB
from pinochle_sim._bots.parse import as_file, new_bot_file, read_bot
from pinochle_sim._lab.figures import headline, headline_name
from pinochle_sim._lab.levels import USUAL_MATCHES, Level, TunedLevels, dial_for, find_level
from pinochle_sim._lab.runner import Runner
from pinochle_sim._lab.search_settings import SearchResult, changes, search_settings
from pinochle_sim._lab.setting_moves import read_names
from pinochle_sim._present.document import Document, Grid, Heading
from pinochle_sim._present.formats import edge, plural
from pinochle_sim._present.progress import Meter
from pinochle_sim._present.result import Result
from pinochle_sim._rules.text.rule_sets import SomeRules, SomeValues, read_rule_sets
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.plan import DEALS, MATCHES, read_size

DEFAULT_DEALS = 100_000_000


def tune(
    bot: object = "standard",
    *,
    settings: str | Iterable[str] | None = None,
    win_rate: float | str | None = None,
    against: object = None,
    deals: Count | None = None,
    matches: Count | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    out: str | os.PathLike[str] | None = None,
    deck: str | None = None,
    rules: SomeRules = None,
    min_bid: SomeValues = None,
    pass_cards: SomeValues = None,
    target: SomeValues = None,
) -> "Tuning | TunedLevels":
    """Search for better settings, and confirm them on deals that the search never saw.

    Args:
        bot: Where to start.
        settings: The names of the settings to change. By default, those worth tuning.
        win_rate: Find instead the strength of `dial` that wins this share of matches. Each of the
            rules may then be a list, and there is a level for every way to combine them.
        against: Whom that level is to play. The default is "club".
        deals, matches: The most to spend. The default is 100 million deals. With a win rate,
            `matches` is how many confirm each level, 6,000 by default.
        out: A new .toml file in which to save the bot.

    The rest are as for `simulate`.
    """
    rule_sets = read_rule_sets(rules, deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    drawn, cores = read_seed(seed), read_workers(workers)
    if win_rate is not None:
        if settings or deals is not None:
            raise InputError("A level is found by matches. Leave out --settings and --deals.")
        count = read_count(USUAL_MATCHES if matches is None else matches, MATCHES)
        goal, rival = read_chance(win_rate, "The win rate"), CLUB if against is None else against
        with each_note_once():
            pairs = [(dial_for(read_bot(bot, each)), read_bot(rival, each)) for each in rule_sets]
            return _levels(pairs, goal, count, drawn, Runner(cores), out)
    if against is not None or len(rule_sets) > 1:
        raise InputError("--against, and several sets of rules, are for finding a --win-rate.")
    start = read_bot(bot, rule_sets[0])
    names = read_names(several(settings), start)
    unit, budget = read_size(DEALS, deals, matches, DEFAULT_DEALS, [start])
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


def _levels(
    pairs: Sequence[tuple[Bot, Bot]],
    goal: float,
    matches: int,
    seed: int,
    runner: Runner,
    out: object,
) -> TunedLevels:
    """`pairs` has the dial and its opponent, under each set of rules."""
    path, found = None if out is None else new_bot_file(out, pairs[0][0]), list[Level]()
    with Meter(len(pairs), "sets of rules", rate=False) as meter:
        for dial, against in pairs:
            meter.show(len(found))
            found.append(find_level(dial, against, goal, matches, seed, runner))
    levels = TunedLevels(goal, pairs[0][1].name, seed, path, found)
    if path:
        write_new(path, "\n".join([*levels._file(), ""]))
    return levels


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
