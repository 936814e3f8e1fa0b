"""A round robin on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from math import comb, isfinite
from statistics import fmean
from typing import Any

import polars as pl

from pinochle_sim._base.counts import Count, read_seed, read_workers
from pinochle_sim._base.errors import InputError, listed, note_stop
from pinochle_sim._base.intervals import Estimate, direction, interval_keys, reach_of
from pinochle_sim._base.values import Whole, several
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.figures import headline, headline_name
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._present.document import (
    INTERVAL,
    Chart,
    Document,
    Findings,
    Grid,
    Heading,
    Measure,
    Point,
)
from pinochle_sim._present.formats import edge, plural, scaled, stated
from pinochle_sim._present.progress import Meter
from pinochle_sim._present.result import Result
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.scale import written_small
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.plan import DEALS, MATCHES, read_size

DEFAULT_DEALS = 200_000
ENTRANTS = range(2, 27)
_OF_RESULT = {DEALS: "points a hand", MATCHES: "of matches"}


def tournament(
    bots: object,
    *more: object,
    deals: Count | None = None,
    matches: Count | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "Tournament":
    """Rank bots by a round robin, in which every two meet on the same deals, from both sides.

    Args:
        bots: A list of 2 to 26 bots. They may also be given one by one.
        deals, matches: How many each two play. The default is 200,000 deals.

    The rest are as for `simulate`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    entrants = _read_entrants([*several(bots), *more], options)
    unit, count = read_size(DEALS, deals, matches, DEFAULT_DEALS, entrants)
    drawn, cores = read_seed(seed), read_workers(workers)
    with Meter(count * comb(len(entrants), 2), unit) as meter:
        standings = _round_robin(entrants, unit, count, drawn, Runner(cores, meter.show))
    return Tournament(standings, unit, count, drawn, options)


@dataclass(frozen=True)
class Standing:
    name: str
    against: dict[str, Estimate]
    """Its margin, or its win rate, against each other bot."""

    @property
    def overall(self) -> Estimate:
        """The mean. Its comparisons share deals, so the interval assumes that they err alike."""
        return Estimate(*map(fmean, zip(*self.against.values(), strict=True)))

    @property
    def as_written(self) -> "Standing":
        return Standing(self.name, {bot: scaled(lead) for bot, lead in self.against.items()})


class Tournament(Result):
    """The results of `tournament`."""

    def __init__(
        self, standings: list[Standing], unit: str, count: int, seed: int, options: Options
    ) -> None:
        self._standings, self._unit, self._count = standings, unit, count
        self._seed, self._options = seed, options

    def __repr__(self) -> str:
        return f"<Tournament of {len(self._standings)} bots, led by {self._standings[0].name}>"

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def table(self) -> pl.DataFrame:
        """A row for each bot, best first, with its mean margin or win rate against the others."""
        return pl.DataFrame([self._row(standing) for standing in self._standings])

    def _row(self, standing: Standing) -> dict[str, Any]:
        return {"bot": standing.name, **interval_keys(headline_name(self._unit), standing.overall)}

    def _json(self) -> dict[str, Any]:
        key = headline_name(self._unit)
        ranking = [
            self._row(each)
            | {"against": {bot: interval_keys(key, e) for bot, e in each.against.items()}}
            for each in self._standings
        ]
        return {self._unit: self._count, "seed": self.seed, "ranking": ranking}

    @property
    def _is_small_scale(self) -> bool:
        return self._options.small_scale

    def _document(self) -> Document:
        matches, standings = self._unit == MATCHES, self._standings
        measure = (
            Measure("Matches won", rate=True, even=0.5)
            if matches
            else Measure("Points a hand", even=0)
        )
        standings = standings if matches else [each.as_written for each in standings]
        ranked = {str(rank): each for rank, each in enumerate(standings, start=1)}
        yield Heading(
            f"{len(standings)} bots: every two play {self._count:,} {self._unit} from both sides",
            [rules_line(self._options.by_name(), self.seed, matches=matches)],
        )
        yield Findings([_who_is_best(standings, measure)])
        means = [(rank, each.name, *measure.words(each.overall)) for rank, each in ranked.items()]
        brief = Grid(("", "Bot", f"{measure.title}, mean", INTERVAL), means, left=(1,))
        counts = {self._unit.capitalize(): self._count * (len(standings) - 1)}
        points = [Point(each.name, each.overall, counts) for each in standings]
        note = "Each bot's mean result against all the others."
        yield Chart("ranking", "The ranking", note, "Bot", measure, points, brief=brief)
        cross = [
            (rank, *(_cell(row.against.get(column.name), measure) for column in standings))
            for rank, row in ranked.items()
        ]
        yield f"{measure.title} for each row's bot against each column's, with 95% intervals:"
        yield Grid(("", *ranked), cross)


def _who_is_best(standings: Sequence[Standing], measure: Measure) -> str:
    first, pairs = standings[0], comb(len(standings), 2)
    rivals = [
        bot for bot, lead in first.against.items() if direction(lead, pairs, measure.even or 0) <= 0
    ]
    if not rivals:
        return f"{first.name} is the best: it clearly beats every other bot."
    return f"{first.name} comes first, but it does not clearly beat {listed(rivals)}."


def _cell(result: Estimate | None, measure: Measure) -> str:
    if result is None:
        return "-"
    error = reach_of(result) * (100 if measure.rate else 1)
    return measure.words(result)[0] + f" ±{error:.2f}" * isfinite(error)


def _read_entrants(typed: Sequence[object], options: Options) -> list[Bot]:
    if len(typed) not in ENTRANTS:
        raise InputError(
            f"A tournament takes {ENTRANTS[0]} to {ENTRANTS[-1]} bots, not {len(typed)}."
        )
    bots = [read_bot(each, options) for each in typed]
    names = [bot.name for bot in bots]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"The bot {twice[0]!r} is entered twice. Name it once.")
    return bots


def _round_robin(
    bots: Sequence[Bot], unit: str, count: int, seed: int, runner: Runner
) -> list[Standing]:
    """The standings, best first."""
    standings = {bot.name: Standing(bot.name, {}) for bot in bots}
    whole = 1 if unit == MATCHES else 0
    so_far: list[str] = []
    for a, b in combinations(bots, 2):
        try:
            paired = PairedPlay(pairing(a, b, unit, count, seed), breakdown=False)
            result = headline(runner.play(paired))
        except KeyboardInterrupt as stop:
            done = f"{len(so_far)} of {plural(comb(len(bots), 2), 'pairing')}, with seed {seed}"
            note_stop(stop, "\n".join([f"Stopped after {done}.", *so_far]))
            raise
        with written_small(a.options.small_scale):
            lead = stated(*edge(result, matches=unit == MATCHES), _OF_RESULT[unit])
        so_far.append(f"{a.name} against {b.name}: {lead}")
        mirrored = Estimate(whole - result.value, whole - result.high, whole - result.low)
        standings[a.name].against[b.name], standings[b.name].against[a.name] = result, mirrored
    return sorted(standings.values(), key=lambda standing: -standing.overall.value)
