"""The suggested bid, the hints and the warnings, from what the person's seat knows."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from pinochle_sim._advice.adviser import Adviser
from pinochle_sim._advice.bid.document import what_it_shows
from pinochle_sim._advice.bid.suggest import BidAdvice, advice_in
from pinochle_sim._advice.differences import differences, in_words
from pinochle_sim._advice.review.decision import decision_at
from pinochle_sim._advice.review.document import loss_in_words
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bot import Bot
from pinochle_sim._cli.play.computers import Computer
from pinochle_sim._hands.moves import Move, spoken
from pinochle_sim._hands.position import SeatView
from pinochle_sim._rules.text.notation import SUIT_WORDS
from pinochle_sim._rules.text.scale import points

T = TypeVar("T")
_VERBS = {"name_trump": "name", "send": "send", "give_back": "return", "play": "play"}


class Coach:
    def __init__(self, adviser: Adviser, hints: Bot | None, confidence: float | None) -> None:
        """`hints` is a bot whose moves are given in place of the judge's."""
        self.adviser, self._hints, self._confidence = adviser, hints, confidence

    def warm_up(self, second_call: SeatView) -> None:
        """A decision that follows a call needs nearly every kernel."""
        self.hint(second_call)
        self._ask(self.adviser.best_move, second_call)
        if self._hints:
            self._computer.move(second_call)

    def suggestion(self, view: SeatView) -> str:
        return f"Suggested: {_call(self._advice(view))}"

    def hint(self, view: SeatView) -> str:
        if view.phase == "call":
            advice = self._advice(view)
            return "\n- ".join([f"Hint: {_call(advice)}", *advice.reasons])
        move = self._computer.move(view) if self._hints else self._ask(self.adviser.best_move, view)
        reason = self._ask(self._reason, view, move)
        return f"Hint: {_VERBS[view.phase]} {spoken(move)}. {reason}".rstrip()

    def warning(self, view: SeatView, move: Move) -> str | None:
        if not (decision := self._ask(decision_at, 0, view, move, self.adviser)).grade:
            return None
        return (
            f"Careful: {spoken(decision.best)} looks better, by about {loss_in_words(decision)} "
            f"points. {decision.reason}".rstrip()
            + "\nType the same move again to make it, or choose another."
        )

    def _reason(self, view: SeatView, move: Move) -> str:
        if len(view.legal) == 1:
            return "It is your only choice."
        found = self.adviser.evaluate(view)
        hinted = self.adviser.option(found, move)
        told = (differences(view, found, hinted, other) for other in found.options)
        is_best = hinted.plan.move == found.best
        return in_words(next(filter(None, told), ())) or "No other is clearly worse." * is_best

    @cached_property
    def _computer(self) -> Computer:
        assert self._hints is not None
        return Computer(self._hints)

    def _advice(self, view: SeatView) -> BidAdvice:
        return self._ask(advice_in, view, self.adviser, self._confidence)

    def _ask(self, question: Callable[..., T], *arguments: object) -> T:
        with Threads(1) as worker:
            return worker.run(lambda: question(*arguments))


def _call(advice: BidAdvice) -> str:
    if advice.meld_bid:
        return f"bid {points(advice.meld_bid)}, to show partner {what_it_shows(advice)}."
    if advice.limit is None:
        return "pass."
    further = "no higher" if advice.limit == advice.next_bid else f"up to {points(advice.limit)}"
    how = " as a sacrifice" * advice.sacrifice
    said = f"bid {points(advice.next_bid)} for {SUIT_WORDS[advice.trump]}{how}, and go {further}."
    return said + " A pass is better on average." * (advice._best_limit is None)
