"""Each bot's results in a round robin, and where two that are next in rank do not stand apart."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from pinochle_sim._base.intervals import Estimate, direction
from pinochle_sim._present.formats import scaled
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.plan import MATCHES

OUT_OF_ORDER, TOO_CLOSE = "out_of_order", "too_close"
LEAST_EDGE, _LEAST_MARGIN = 0.05, 0.06
"""A player would notice no less: in matches won over half, and as a share of the counters."""


def _mean(results: Iterable[Estimate]) -> Estimate:
    """The comparisons share deals, so the interval assumes that they err alike."""
    return Estimate(*map(fmean, zip(*results, strict=True)))


@dataclass(frozen=True)
class Standing:
    name: str
    against: dict[str, Estimate]
    """Its margin, or its win rate, against each other bot."""

    @property
    def overall(self) -> Estimate:
        return _mean(self.against.values())

    @property
    def as_written(self) -> "Standing":
        return Standing(self.name, {bot: scaled(lead) for bot, lead in self.against.items()})


Rounds = Mapping[Options, Mapping[str, Standing]]
"""Under each set of rules, each bot's standing."""


class Neighbours(NamedTuple):
    """Between two bots that are next in the ranking, under one set of rules."""

    options: Options
    higher: str
    lower: str
    result: Estimate
    fault: str | None


def ranking(rounds: Rounds) -> list[Standing]:
    """By each result's mean over the sets of rules, the best first."""

    def mean_of(name: str, other: str) -> Estimate:
        return _mean(each[name].against[other] for each in rounds.values())

    first = next(iter(rounds.values()))
    means = [Standing(n, {other: mean_of(n, other) for other in first[n].against}) for n in first]
    return sorted(means, key=lambda standing: -standing.overall.value)


def least_margin(options: Options) -> float:
    return _LEAST_MARGIN * options.deck.all_counters


def steps(rounds: Rounds, unit: str) -> Iterator[Neighbours]:
    neighbours = [*pairwise(each.name for each in ranking(rounds))]
    for options, standings in rounds.items():
        even, least = (0.5, LEAST_EDGE) if unit == MATCHES else (0.0, least_margin(options))
        for higher, lower in neighbours:
            result = standings[higher].against[lower]
            lead = direction(result, len(rounds) * len(neighbours), even)
            is_close = lead == 0 or result.value < even + least
            fault = OUT_OF_ORDER if lead < 0 else TOO_CLOSE if is_close else None
            yield Neighbours(options, higher, lower, result, fault)
