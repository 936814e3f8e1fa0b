"""What one decision cost, knowing only what its seat knew."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from pinochle_sim._advice.adviser import Adviser
from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._hands.moves import Move, decode
from pinochle_sim._hands.position import SeatView
from pinochle_sim._search.judge import TriedPlan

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
    """The hand's net score after the table's usual move. None if there was no choice."""
    _gain: float = field(default=0.0, repr=False)
    """What the move added to that."""

    @property
    def loss(self) -> float:
        return self._loss.value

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
    found, judge = adviser.evaluate(position), adviser.judge
    made = adviser.option(found, chosen)
    usual = judge.option(found, judge.usual_move(found))
    best, loss = chosen, _NO_LOSS
    if made.plan.move != found.best and (behind := judge.loss(found, made.plan)).value > 0:
        best, loss = decode(position._phase, found.best), behind
    expected = _net(usual)
    return Decision(hand, position, chosen, best, loss, expected, _net(made) - expected)


def _net(option: TriedPlan) -> float:
    return float((option.outcomes["ours"] - option.outcomes["theirs"]).mean())


def charged_once(decisions: Iterable[Decision]) -> Iterator[Decision]:
    """To go on with a hand that should have been passed is one error, however many bids it takes.

    So each of those raises is charged only with what it adds to the loss.
    """
    charged = 0.0
    for each in decisions:
        if each.best == "P" and each.chosen != "P":
            already, charged = min(charged, each.loss), max(charged, each.loss)
            each = replace(each, _loss=Estimate(*(end - already for end in each._loss)))
        yield each
