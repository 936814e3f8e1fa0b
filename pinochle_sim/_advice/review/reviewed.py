"""A seat's judged decisions, hand by hand, and what they add up to."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from pinochle_sim._advice.review.decision import Decision
from pinochle_sim._advice.review.habits import Contrast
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
    def net(self) -> int | None:
        result, side = result_of(self.record), side_of(self.seat)
        return result[side] - result[1 - side] if result else None


class Luck(NamedTuple):
    """The net score is the luck less the loss."""

    net: int
    loss: float
    cards: float
    """The part of the luck that the best move could expect, at the first choice in each hand."""

    @property
    def total(self) -> float:
        return self.net + self.loss


class Kind(NamedTuple):
    contrast: Contrast
    times: int
    loss: float
    cost: Estimate
    """In points a hand."""
    worst: Decision


def luck_in(hands: Sequence[ReviewedHand]) -> Luck | None:
    """Of the hands whose result is known."""
    scored = [hand for hand in hands if hand.net is not None]
    net, loss = sum(hand.net or 0 for hand in scored), sum(hand.loss for hand in scored)
    cards = sum(first._expected or 0 for hand in scored for first in hand.choices[:1])
    return Luck(net, loss, cards) if scored else None


def mean_of(values: Sequence[float]) -> Estimate:
    whole = intervals.mean_of(np.rint(np.array(values, float) * _FINE))
    return Estimate(*(each / _FINE for each in whole))


def kinds_in(hands: Sequence[ReviewedHand]) -> list[Kind]:
    """The costliest first. A loss counts however small it is, if it is beyond noise."""
    found: dict[tuple[str, str], list[tuple[int, Decision]]] = defaultdict(list)
    for index, hand in enumerate(hands):
        for each in hand.decisions:
            if each._contrast and each._is_beyond_noise:
                found[each._contrast.when, each._contrast.chosen].append((index, each))
    kinds = []
    for cases in found.values():
        by_hand = [0.0] * len(hands)
        for index, each in cases:
            by_hand[index] += each.loss
        worst = max((each for _, each in cases), key=lambda each: each.loss)
        assert worst._contrast
        kinds.append(Kind(worst._contrast, len(cases), sum(by_hand), mean_of(by_hand), worst))
    return sorted(kinds, key=lambda kind: -kind.cost.value)
