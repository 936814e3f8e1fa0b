"""The suggested bid and the hints, from what the person's seat knows."""

from collections.abc import Iterable
from functools import cached_property

from pinochle_sim._auctions.bidders import bidding_as
from pinochle_sim._auctions.parse import Auction
from pinochle_sim._bidding.document import what_it_shows
from pinochle_sim._bidding.ladder import read_confidence
from pinochle_sim._bidding.suggest import BidAdvice, read_adviser
from pinochle_sim._bots.catalog import CLUB, EXPERT, Bot
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.seat_view import SeatView
from pinochle_sim._cli.play.computers import Computer
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.notation import SUIT_WORDS
from pinochle_sim._rules.text.parsing import read_hand
from pinochle_sim._rules.text.scale import points

EXPERT_HINTS = "expert:worlds=1024"


def hint_bot(typed: str | None, at_table: Iterable[Bot], options: Options) -> Bot:
    """By default `expert` only where it plays, so that no other table waits for it to compile."""
    usual = EXPERT_HINTS if any(bot.kind == EXPERT for bot in at_table) else "standard"
    return read_bot(typed or usual, options)


class Coach:
    def __init__(self, hints: Bot, opponents: Bot, confidence: object = None) -> None:
        self._confidence = read_confidence(confidence)
        self._adviser = read_adviser(None, CLUB if opponents.kind == CLUB else None, hints.options)
        # It names trump by the estimate that suggested the bid.
        self._bot = bidding_as(hints, self._adviser)

    def warm_up(self, first_call: SeatView) -> None:
        self._computer.move(first_call)
        self.hint(first_call)

    def suggestion(self, view: SeatView) -> str:
        return f"Suggested: {_call(self._advice(view))}"

    def hint(self, view: SeatView) -> str:
        if view.phase == "call":
            advice = self._advice(view)
            return "\n- ".join([f"Hint: {_call(advice)}", *advice.reasons])
        move = self._computer.move(view)
        if isinstance(move, tuple):
            return f"Hint: {'send' if view.phase == 'send' else 'return'} {' '.join(move)}."
        return f"Hint: play {move}." if view.trump else f"Hint: name {SUIT_WORDS[str(move)]}."

    @cached_property
    def _computer(self) -> Computer:
        return Computer(self._bot)

    def _advice(self, view: SeatView) -> BidAdvice:
        totals = view.score
        ours = totals.pop(view.side)
        calls = [PASS if call == "P" else int(call) for _, call in view.calls]
        auction = Auction(calls, self._adviser.options)
        state = auction.state(
            read_hand(view.hand, view._options.deck), (ours, sum(totals.values()))
        )
        return BidAdvice(self._adviser, state, calls, self._confidence)


def _call(advice: BidAdvice) -> str:
    if advice.meld_bid:
        return f"bid {advice.meld_bid}, to show partner {what_it_shows(advice)}."
    if advice.limit is None:
        return "pass."
    further = "no higher" if advice.limit == advice.next_bid else f"up to {points(advice.limit)}"
    how = " as a sacrifice" * advice.sacrifice
    said = f"bid {points(advice.next_bid)} for {SUIT_WORDS[advice.trump]}{how}, and go {further}."
    return said + " A pass is better on average." * (advice._best_limit is None)
