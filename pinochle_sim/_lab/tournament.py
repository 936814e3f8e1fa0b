"""A round robin on the same deals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, groupby
from math import comb, isfinite
from typing import Any

import polars as pl

from pinochle_sim._base.counts import Count, read_seed, read_workers
from pinochle_sim._base.errors import InputError, each_note_once, listed, note_stop
from pinochle_sim._base.intervals import Estimate, direction, interval_keys, reach_of
from pinochle_sim._base.values import Whole, several
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.figures import headline, headline_name
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._lab.standings import (
    LEAST_EDGE,
    OUT_OF_ORDER,
    TOO_CLOSE,
    Neighbours,
    Rounds,
    Standing,
    least_margin,
    ranking,
    steps,
)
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
from pinochle_sim._rules.text.rule_list import FLAGGED
from pinochle_sim._rules.text.rule_sets import SomeRules, SomeValues, read_rule_sets, varying
from pinochle_sim._rules.text.scale import points, written_small
from pinochle_sim._rules.text.write_rules import rule_cells, rules_line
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
    rules: SomeRules = None,
    min_bid: SomeValues = None,
    pass_cards: SomeValues = None,
    target: SomeValues = None,
) -> "Tournament":
    """Rank bots by a round robin, in which every two meet on the same deals, from both sides.

    Args:
        bots: A list of 2 to 26 bots. They may also be given one by one.
        deals, matches: How many each two play. The default is 200,000 deals.
        rules, min_bid, pass_cards, target: Each may be a list. The bots then meet under every way
            to combine them.

    The rest are as for `simulate`.
    """
    rule_sets = read_rule_sets(rules, deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    with each_note_once():
        fields = [_read_entrants([*several(bots), *more], options) for options in rule_sets]
    unit, count = read_size(DEALS, deals, matches, DEFAULT_DEALS, chain(*fields))
    drawn, cores, names = read_seed(seed), read_workers(workers), [bot.name for bot in fields[0]]
    with Meter(count * comb(len(names), 2) * len(fields), unit) as meter:
        runner = Runner(cores, meter.show)
        rounds = {
            each[0].options: _round_robin(each, names, unit, count, drawn, runner)
            for each in fields
        }
    return Tournament(rounds, unit, count, drawn)


class Tournament(Result):
    """The results of `tournament`."""

    def __init__(self, rounds: Rounds, unit: str, count: int, seed: int) -> None:
        self._standings, self._unit, self._count = ranking(rounds), unit, count
        self._seed, self._options = seed, next(iter(rounds))
        self._steps, self._sets, self._varying = (
            [*steps(rounds, unit)],
            len(rounds),
            varying(rounds),
        )

    def __repr__(self) -> str:
        return f"<Tournament of {len(self._standings)} bots, led by {self._standings[0].name}>"

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def table(self) -> pl.DataFrame:
        """A row for each bot, best first, with its mean margin or win rate against the others."""
        return pl.DataFrame([self._row(standing) for standing in self._standings])

    @property
    def steps(self) -> pl.DataFrame:
        """Under each set of rules, each bot's result against the next in rank, and any `fault`."""
        return pl.DataFrame(self._step_rows(), schema_overrides={"fault": pl.String})

    def _step_rows(self) -> list[dict[str, Any]]:
        return [
            {name: step.options.by_name()[name] for name in (*FLAGGED, *self._varying)}
            | {"higher": step.higher, "lower": step.lower, "fault": step.fault}
            | interval_keys(headline_name(self._unit), step.result)
            for step in self._steps
        ]

    def _row(self, standing: Standing) -> dict[str, Any]:
        return {"bot": standing.name, **interval_keys(headline_name(self._unit), standing.overall)}

    def _json(self) -> dict[str, Any]:
        key = headline_name(self._unit)
        ranks = [
            self._row(each)
            | {"against": {bot: interval_keys(key, e) for bot, e in each.against.items()}}
            for each in self._standings
        ]
        return {
            self._unit: self._count,
            "seed": self.seed,
            "ranking": ranks,
            "steps": self._step_rows(),
        }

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
            f"{len(standings)} bots: every two play {self._count:,} {self._unit} from both sides"
            + f", under each of {self._sets} sets of rules" * (self._sets > 1),
            [rules_line(self._options.by_name(), self.seed, matches=matches, but=self._varying)],
        )
        yield Findings(
            [
                _who_is_best(standings, measure) + " That is on average." * (self._sets > 1),
                *self._faults(),
            ]
        )
        means = [(rank, each.name, *measure.words(each.overall)) for rank, each in ranked.items()]
        brief = Grid(("", "Bot", f"{measure.title}, mean", INTERVAL), means, left=(1,))
        counts = {self._unit.capitalize(): self._count * (len(standings) - 1) * self._sets}
        dots = [Point(each.name, each.overall, counts) for each in standings]
        note = "Each bot's mean result against all the others."
        yield Chart("ranking", "The ranking", note, "Bot", measure, dots, brief=brief)
        cross = [
            (rank, *(_cell(row.against.get(column.name), measure) for column in standings))
            for rank, row in ranked.items()
        ]
        yield f"{measure.title} for each row's bot against each column's, with 95% intervals:"
        yield Grid(("", *ranked), cross)
        if self._sets > 1:
            yield f"{measure.title} for each bot against the next in rank, under each set of rules:"
            columns = (f"{rank} against {rank + 1}" for rank in range(1, len(standings)))
            rows = [
                (
                    *rule_cells(options, self._varying),
                    *(self._step_cell(step, measure) for step in row),
                )
                for options, row in groupby(self._steps, lambda step: step.options)
            ]
            yield Grid((*self._varying, *columns), rows, range(len(rows[0])))

    def _step_cell(self, step: Neighbours, measure: Measure) -> str:
        said = _cell(step.result if measure.rate else scaled(step.result), measure)
        return f"{said}, {step.fault.replace('_', ' ')}" if step.fault else said

    def _faults(self) -> Iterator[str]:
        least = f"wins under {0.5 + LEAST_EDGE:.0%} of matches"
        if self._unit != MATCHES:
            least = f"leads by under {points(least_margin(self._options))} points a hand"
        said = {
            OUT_OF_ORDER: "{} and {} are out of order{}: the second clearly beats the first.",
            TOO_CLOSE: "{} and {} are too close for a player to tell apart{}: the first "
            f"{least}, or has no clear lead.",
        }
        faults = Counter(
            (step.higher, step.lower, step.fault) for step in self._steps if step.fault
        )
        for (higher, lower, fault), times in faults.items():
            where = f" under {times} of the {self._sets} sets of rules" * (self._sets > 1)
            yield said[fault].format(higher, lower, where)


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
    bots: Sequence[Bot], names: Sequence[str], unit: str, count: int, seed: int, runner: Runner
) -> dict[str, Standing]:
    """A bot's own name may change with the rules, since it leaves out what is at its default."""
    standings = {name: Standing(name, {}) for name in names}
    whole = 1 if unit == MATCHES else 0
    so_far: list[str] = []
    for (one, a), (other, b) in combinations(zip(names, bots, strict=True), 2):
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
        standings[one].against[other], standings[other].against[one] = result, mirrored
    return standings
