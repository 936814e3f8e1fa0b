"""A seat's judged decisions, hand by hand, and what they add up to."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pinochle_sim._advice.review.decision import Decision
from pinochle_sim._advice.review.purposes import Contrast, contrast
from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._hands.records.hand import HandRecord
from pinochle_sim._hands.records.rows import result_of
from pinochle_sim._rules.seats import Seat, side_of

_FINE = 1000
"""Intervals are worked out from integers, so points are counted in such small parts."""


class ReviewedHand(NamedTuple):
    record: HandRecord
    seat: Seat
    decisions: Sequence[Decision]
    skipped: int = 0
    """The decisions for which the record does not tell the seat's cards or its move."""

    @property
    def choices(self) -> list[Decision]:
        return [each for each in self.decisions if not each.forced]

    @property
    def loss(self) -> float:
        return sum(each.loss for each in self.decisions)

    @property
    def skill(self) -> float:
        return sum(each._gain for each in self.decisions)

    @property
    def net(self) -> int | None:
        result, side = result_of(self.record), side_of(self.seat)
        return result[side] - result[1 - side] if result else None


class Luck(NamedTuple):
    """The first is the sum of the others."""

    net: int
    cards: float
    """What the table's bot would expect, at the seat's first choice in each hand."""
    skill: float
    """What the seat's moves gained over that bot's."""
    rest: float


class Kind(NamedTuple):
    contrast: Contrast
    times: int
    cost: Estimate
    """In points a hand."""
    worst: Decision


def luck_in(hands: Sequence[ReviewedHand]) -> Luck | None:
    """Of the hands whose result is known."""
    scored = [hand for hand in hands if hand.net is not None]
    net, skill = sum(hand.net or 0 for hand in scored), sum(hand.skill for hand in scored)
    cards = sum(first._expected or 0 for hand in scored for first in hand.choices[:1])
    return Luck(net, cards, skill, net - cards - skill) if scored else None


def mean_of(values: Sequence[float]) -> Estimate:
    whole = intervals.mean_of(np.rint(np.array(values, float) * _FINE))
    return Estimate(*(each / _FINE for each in whole))


def kinds_in(hands: Sequence[ReviewedHand]) -> list[Kind]:
    """The costliest first. A loss counts however small it is, if it is beyond noise."""
    found: dict[Contrast, list[tuple[int, Decision]]] = defaultdict(list)
    for index, hand in enumerate(hands):
        for each in (each for each in hand.decisions if each._is_beyond_noise):
            found[contrast(each.view, each.chosen, each.best)].append((index, each))
    kinds = []
    for kind, cases in found.items():
        by_hand = [0.0] * len(hands)
        for index, each in cases:
            by_hand[index] += each.loss
        worst = max((each for _, each in cases), key=lambda each: each.loss)
        kinds.append(Kind(kind, len(cases), mean_of(by_hand), worst))
    return sorted(kinds, key=lambda kind: -kind.cost.value)
