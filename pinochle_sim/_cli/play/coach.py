"""The suggested bid, the hints and the warnings, from what the person's seat knows."""

from collections.abc import Mapping
from functools import cached_property

from pinochle_sim._auctions.bidders import bidding_as
from pinochle_sim._bidding.document import what_it_shows
from pinochle_sim._bidding.ladder import read_confidence
from pinochle_sim._bidding.suggest import BidAdvice, advice_in, read_adviser
from pinochle_sim._bots.catalog import CLUB, EXPERT, LEARNED, MASTER, Bot
from pinochle_sim._bots.moves import Move, spoken
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.seat_view import SeatView
from pinochle_sim._cli.play.computers import Computer
from pinochle_sim._position.try_moves import read_table
from pinochle_sim._review.document import loss_in_words
from pinochle_sim._review.judge import USUAL_WORLDS, Decision, Judge
from pinochle_sim._review.purposes import reason_for
from pinochle_sim._rules.text.notation import SUIT_WORDS
from pinochle_sim._rules.text.scale import points
from pinochle_sim._runs.execute.threads import Threads

EXPERT_HINTS = "expert:worlds=1024"
_HINTS = {MASTER: "master:worlds=1024", EXPERT: EXPERT_HINTS, LEARNED: LEARNED}
"""By the strongest bot at the table, so that no other table waits for it to compile."""
_VERBS = {"name_trump": "name", "send": "send", "give_back": "return", "play": "play"}


class Coach:
    def __init__(
        self, hints: str | None, bots: Mapping[str, Bot], confidence: object, seed: int
    ) -> None:
        options, table = bots["E"].options, CLUB if bots["E"].kind == CLUB else None
        self._confidence, self._is_checked = read_confidence(confidence), hints is None
        self._adviser = read_adviser(None, table, options)
        self.judge = Judge(read_table(table, options), USUAL_WORLDS, seed, self._adviser)
        kinds = {bot.kind for bot in bots.values()}
        usual = next((_HINTS[kind] for kind in _HINTS if kind in kinds), "standard")
        # It names trump by the estimate that suggested the bid.
        self._bot = bidding_as(read_bot(hints or usual, options), self._adviser)

    def warm_up(self, second_call: SeatView) -> None:
        """A decision that follows a call needs every kernel."""
        self._computer.move(second_call)
        self.hint(second_call)
        self.judge.judge(0, second_call, "P")

    def suggestion(self, view: SeatView) -> str:
        return f"Suggested: {_call(self._advice(view))}"

    def hint(self, view: SeatView) -> str:
        if view.phase == "call":
            advice = self._advice(view)
            return "\n- ".join([f"Hint: {_call(advice)}", *advice.reasons])
        move = self._computer.move(view)
        if self._is_checked and (judged := self._judged(view, move)).grade:
            move = judged.best  # Or the review would find fault with the hint.
        return f"Hint: {_VERBS[view.phase]} {spoken(move)}. {reason_for(view, move)}"

    def warning(self, view: SeatView, move: Move) -> str | None:
        if not (decision := self._judged(view, move)).grade:
            return None
        return (
            f"Careful: {spoken(decision.best)} looks better, by about {loss_in_words(decision)} "
            "points. Type the same move again to make it, or choose another."
        )

    @cached_property
    def _computer(self) -> Computer:
        return Computer(self._bot)

    def _advice(self, view: SeatView) -> BidAdvice:
        return advice_in(view, self._adviser, self._confidence)

    def _judged(self, view: SeatView, move: Move) -> Decision:
        with Threads(1) as worker:
            return worker.run(lambda: self.judge.judge(0, view, move))


def _call(advice: BidAdvice) -> str:
    if advice.meld_bid:
        return f"bid {advice.meld_bid}, to show partner {what_it_shows(advice)}."
    if advice.limit is None:
        return "pass."
    further = "no higher" if advice.limit == advice.next_bid else f"up to {points(advice.limit)}"
    how = " as a sacrifice" * advice.sacrifice
    said = f"bid {points(advice.next_bid)} for {SUIT_WORDS[advice.trump]}{how}, and go {further}."
    return said + " A pass is better on average." * (advice._best_limit is None)
