"""What one decision cost, knowing only what its seat knew."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from pinochle_sim._advice.adviser import Adviser
from pinochle_sim._advice.differences import (
    Difference,
    differences,
    digits_in,
    in_words,
    trick_chance,
)
from pinochle_sim._advice.review.habits import Contrast, contrast
from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._hands.moves import Move, decode
from pinochle_sim._hands.position import SeatView

GRADES = {"blunder": 10, "mistake": 4, "slip": 2}
"""The least loss for each, in counters."""
_LOOKS = 20
"""About the decisions in a hand. A loss must stand out among so many."""
_NO_LOSS = Estimate(0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Decision:
    """One move, beside the best that was open. Points are the side's, less the other side's."""

    hand: int
    """Its hand's number."""
    view: SeatView
    chosen: Move
    best: Move
    _loss: Estimate = _NO_LOSS
    _expected: float | None = field(default=None, repr=False)
    """The hand's net score after the best move. None if there was no choice."""
    _differences: tuple[Difference, ...] = field(default=(), repr=False)
    _contrast: Contrast | None = field(default=None, repr=False)

    @property
    def loss(self) -> float:
        return self._loss.value

    @property
    def reason(self) -> str:
        """Why the best move was better. It is empty if their play-outs hardly differ."""
        return in_words(self._differences)

    @property
    def forced(self) -> bool:
        return self._expected is None

    @property
    def grade(self) -> str | None:
        """One of "slip", "mistake" and "blunder", if the loss is large and is beyond noise."""
        counters = self.loss / self.view._options.deck.counter * self._is_beyond_noise
        return next((name for name, least in GRADES.items() if counters >= least), None)

    @property
    def _is_beyond_noise(self) -> bool:
        return intervals.direction(self._loss, _LOOKS) > 0


def decision_at(hand: int, position: SeatView, chosen: Move, adviser: Adviser) -> Decision:
    if len(position.legal) == 1:
        return Decision(hand, position, chosen, chosen)
    found = adviser.evaluate(position)
    best, made = found.options[0], adviser.option(found, chosen)
    expected = float((best.outcomes["ours"] - best.outcomes["theirs"]).mean())
    loss = _NO_LOSS if made.plan.move == found.best else adviser.judge.loss(found, made.plan)
    if (loss := _rounded(loss, position)).value <= 0:
        return Decision(hand, position, chosen, chosen, _NO_LOSS, expected)
    better, why = decode(position._phase, found.best), differences(position, found, best, made)
    kind = contrast(position, chosen, better, [trick_chance(made), trick_chance(best)])
    return Decision(hand, position, chosen, better, loss, expected, why, kind)


def _rounded(loss: Estimate, view: SeatView) -> Estimate:
    """A loss is kept as it is printed, so that printed losses add up."""
    value = round(loss.value, digits_in(view))
    return Estimate(value, min(loss.low, value), max(loss.high, value))


def charged_once(decisions: Iterable[Decision]) -> Iterator[Decision]:
    """To go on with a hand that should have been passed is one error, however many bids it takes.

    So each of those raises is charged only with what it adds to the loss.
    """
    charged = 0.0
    for each in decisions:
        if each.best == "P" and each.chosen != "P":
            already, charged = min(charged, each.loss), max(charged, each.loss)
            each = replace(
                each, _loss=_rounded(Estimate(*(end - already for end in each._loss)), each.view)
            )
        yield each
