"""Finding the strength of `dial` that wins a given share of matches, under each set of rules."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from pinochle_sim._base.counts import derived_seed
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import as_text
from pinochle_sim._base.intervals import Estimate, interval_keys, reach_of
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.by_rules import block_for
from pinochle_sim._bots.catalog import DIAL
from pinochle_sim._bots.dial import STRENGTH, STRENGTHS, WITHOUT_SEARCH
from pinochle_sim._bots.learned import SLOWNESS
from pinochle_sim._bots.parse import FORMAT_VERSION, with_held
from pinochle_sim._bots.settings import SKILL
from pinochle_sim._jit.bits import clip
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.figures import headline
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._present.document import INTERVAL, Caution, Document, Grid, Heading
from pinochle_sim._present.formats import percent, stated
from pinochle_sim._present.result import Result
from pinochle_sim._rules.text.rule_list import FLAGGED
from pinochle_sim._rules.text.rule_sets import varying
from pinochle_sim._rules.text.write_rules import rule_cells, rules_line
from pinochle_sim._runs.plan import MATCHES

USUAL_MATCHES, NEAR_ENOUGH = 6000, 0.03
_FEWER_AT_FIRST, _FEWEST_MATCHES, _NEIGHBOURS = 5, 200, 2


class Level(NamedTuple):
    bot: Bot
    matches: int
    won: Estimate
    """In matches that had no part in the search."""


def find_level(
    dial: Bot, against: Bot, goal: float, matches: int, seed: int, runner: Runner
) -> Level:
    """Halve the range with small trials, and then draw a line between two large ones."""

    def play(strength: int, purpose: str, count: int) -> Level:
        bot = with_held(dial, {STRENGTH: strength})
        slower = max(bot.slowness, against.slowness, SLOWNESS) // SLOWNESS
        count = max(count // slower, min(count, _FEWEST_MATCHES), 1)
        deals = derived_seed(f"level {seed} {purpose} {dial.options.by_name()}")
        found = runner.play(
            PairedPlay(pairing(bot, against, MATCHES, count, deals), breakdown=False)
        )
        return Level(bot, count, headline(found))

    def is_enough(strength: int) -> bool:
        return play(strength, f"trial {strength}", matches // _FEWER_AT_FIRST).won.value >= goal

    near = clip(
        bisect_left(range(WITHOUT_SEARCH), True, key=is_enough),
        _NEIGHBOURS,
        WITHOUT_SEARCH - _NEIGHBOURS,
    )
    low, high = (play(near + by, "line", matches).won.value for by in (-_NEIGHBOURS, _NEIGHBOURS))
    # Where strength hardly matters, the line is mostly noise, so it is not followed far.
    steps = (goal - (low + high) / 2) / max(high - low, NEAR_ENOUGH / 3) * 2 * _NEIGHBOURS
    reach = STRENGTHS[-1] if near + _NEIGHBOURS == WITHOUT_SEARCH else 2 * _NEIGHBOURS
    strength = clip(near + clip(round(steps), -2 * _NEIGHBOURS, reach), STRENGTHS[0], STRENGTHS[-1])
    return play(strength, "confirmation", matches)


@dataclass(frozen=True, repr=False)
class TunedLevels(Result):
    """The results of `tune` with a win rate."""

    win_rate: float
    against: str
    seed: int
    out: Path | None
    _levels: Sequence[Level]

    def __repr__(self) -> str:
        return f"<Levels: {self._finding()}>"

    @property
    def confirmed(self) -> bool:
        """Whether every level came within three points, in enough fresh matches to tell."""
        return all(map(self._is_near, self._levels))

    @property
    def bot(self) -> str:
        """The file, or with none the level for the first set of rules, as any function takes it."""
        return str(self.out or self._levels[0].bot.spelt_out)

    @property
    def settings(self) -> dict[str, Any]:
        """Under the first set of rules."""
        return self._levels[0].bot.every_setting()

    @property
    def table(self) -> pl.DataFrame:
        """A row for each set of rules."""
        return pl.DataFrame(self._rows())

    def _is_near(self, level: Level) -> bool:
        return max(abs(level.won.value - self.win_rate), reach_of(level.won)) <= NEAR_ENOUGH

    @property
    def _rules(self) -> list[str]:
        return list(
            dict.fromkeys([*FLAGGED, *varying(level.bot.options for level in self._levels)])
        )

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {name: level.bot.options.by_name()[name] for name in self._rules}
            | {STRENGTH: level.bot.settings[STRENGTH], "matches": level.matches}
            | interval_keys("win_rate", level.won)
            | {"confirmed": self._is_near(level)}
            for level in self._levels
        ]

    def _json(self) -> dict[str, Any]:
        asked = {"win_rate": self.win_rate, "against": self.against, "seed": self.seed}
        return asked | {"out": self.out, "confirmed": self.confirmed, "levels": self._rows()}

    @property
    def _is_small_scale(self) -> bool:
        return self._levels[0].bot.options.small_scale

    def _finding(self) -> str:
        near, sets = sum(map(self._is_near, self._levels)), len(self._levels)
        where = f", under {near} of {sets} sets of rules" * (sets > 1)
        return (
            f"{'Confirmed' if self.confirmed else 'Not confirmed'}: a level "
            f"{'that wins' if near else 'to win'} {100 * self.win_rate:g}% of matches against "
            f"{self.against}, to within {100 * NEAR_ENOUGH:.0f} points{where}."
        )

    def _document(self) -> Document:
        rules = self._levels[0].bot.options.by_name()
        yield Heading(
            self._finding(), [rules_line(rules, self.seed, matches=True, but=self._rules)]
        )
        rows = [
            (
                *rule_cells(bot.options, self._rules),
                str(bot.settings[STRENGTH]),
                *percent(won),
                f"{count:,}",
            )
            for bot, count, won in self._levels
        ]
        yield Grid((*self._rules, "Strength", "Won", INTERVAL, "Fresh matches"), rows, left=())
        missed = {
            level.bot.settings[STRENGTH] for level in self._levels if not self._is_near(level)
        }
        if missed & {STRENGTHS[0], STRENGTHS[-1]}:
            yield Caution(
                "A strength of 0 or 100 is the end of the dial, so no level comes nearer."
            )
        if missed - {STRENGTHS[0], STRENGTHS[-1]}:
            yield Caution("More --matches would give a nearer level, and a narrower interval.")
        yield (
            f"Saved it as {as_text(self.out)}. Any command takes that file as a bot."
            if self.out
            else ""
        )

    def _file(self) -> Iterator[str]:
        dial = self._levels[0].bot
        yield from (
            f"# {line}" for line in f"{self._finding()} The seed was {self.seed}.".splitlines()
        )
        yield from ("", f"format_version = {FORMAT_VERSION}", f'bot = "{DIAL}"')
        yield f'good_partner = "{dial.shown_settings()["good_partner"]}"'
        for bot, count, won in self._levels:
            yield from ("", f"# It won {stated(*percent(won), f'of {count:,} matches')}.")
            yield from block_for(bot.options, {STRENGTH: bot.settings[STRENGTH]})


def dial_for(bot: Bot) -> Bot:
    """Every level is a strength of `dial`, which stands in for any of pinsim's own bots."""
    if bot.kind == DIAL and not bot.helpers:
        return bot
    if bot.has_own_code or bot.helpers or bot.changes.keys() - {SKILL, "good_partner"}:
        raise InputError(
            f"Only the bot {DIAL} has a strength to tune, and it cannot play as {bot.name!r} does. "
            f"Give {DIAL}, or leave out --win-rate."
        )
    manners = {name: bot.settings[name] for name in bot.settings.keys() & {"good_partner"}}
    return with_held(built_in(DIAL, bot.options), manners)
