"""What one decision cost, knowing only what its seat knew."""

import threading
from dataclasses import dataclass, field

from pinochle_sim._auctions.bidders import by_model
from pinochle_sim._bid_model.model_file import nearest_shipped
from pinochle_sim._bidding.suggest import advice_in
from pinochle_sim._bots.ask import ask_player
from pinochle_sim._bots.catalog import CLUB, Bot
from pinochle_sim._bots.expert.candidates import MOST_MOVES
from pinochle_sim._bots.expert.settings import MOST_WORLDS
from pinochle_sim._bots.moves import Move, decode, encode
from pinochle_sim._bots.seat_view import SeatView, as_block
from pinochle_sim._data import intervals
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._engine.view import CARD, TRUMP, View
from pinochle_sim._position.try_moves import MoveTester
from pinochle_sim._rules.cards import Cards

USUAL_WORLDS = 256
GRADES = {"blunder": 10, "mistake": 4, "slip": 2}
"""The least loss for each, in counters."""
_LOOKS = 20
"""About the decisions in a hand. A loss must stand out among so many."""
_BEFORE_TRUMP = 4
"""Outcomes differ far more until trump is named, so those moves get so many times the worlds."""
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
    """The hand's net score, if the table's bot played on from here. None if there was no choice."""
    _gain: float = field(default=0.0, repr=False)
    """What the move added to that."""
    _is_disputed: bool = field(default=False, repr=False)
    """Whether it is the call that `pinsim bid` suggests, so that the two methods disagree."""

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
        return intervals.direction(self._loss, _LOOKS) > 0 and not self._is_disputed


class Judge:
    """Any thread may ask it, and the answer depends only on the seed and the question."""

    def __init__(self, table: Bot, worlds: int, seed: int, adviser: Bot | None = None) -> None:
        """`adviser` suggests bids. By default it has the nearest shipped model, and fits none."""
        self.table, self.worlds, self.seed = table, worlds, seed
        model = nearest_shipped(CLUB if table.kind == CLUB else "standard", table.options)
        self._adviser = adviser or by_model(model, table.options)
        self._own = threading.local()

    @property
    def _tester(self) -> MoveTester:
        if not hasattr(self._own, "tester"):
            self._own.tester = MoveTester(self.table)
        return self._own.tester  # type: ignore[no-any-return]

    @property
    def player_name(self) -> str:
        """Who plays the moves out."""
        return self._tester.player.name

    def judge(self, hand: int, seen: SeatView, chosen: Move) -> Decision:
        if len(seen.legal) == 1:
            return Decision(hand, seen, chosen, chosen)
        view, tester = as_block(seen), self._tester
        tester.check(view, "The hand is impossible.")
        made, usual = (encoded(seen, move) for move in (chosen, ask_player(tester.player, seen)))
        least_bid = [encoded(seen, seen.legal[1])] if seen.phase == "call" else []
        # The chosen move comes first, and so wins a tie.
        moves = [*dict.fromkeys([made, usual, *least_bid, *tester.candidates(view)])][:MOST_MOVES]
        worlds = self.worlds * (_BEFORE_TRUMP if view.phase <= TRUMP else 1)
        purpose = f"{self.seed} {seen.hand} {seen.phase} {seen.turn}"
        first = tester.play_out(view, moves, min(worlds, MOST_WORLDS), f"choose {purpose}")
        best, loss = moves[first.worth.sum(axis=1).argmax()], _NO_LOSS
        if best != made:
            loss = self._measure(view, best, made, min(2 * worlds, MOST_WORLDS), purpose)
        if loss.value <= 0:
            best, loss = made, _NO_LOSS
        net = (first.ours - first.theirs).mean(axis=1).tolist()
        expected = net[moves.index(usual)]
        is_disputed = seen.phase == "call" and best != made and self._suggested(seen) == chosen
        better, gain = decode(view.phase, best), net[0] - expected
        return Decision(hand, seen, chosen, better, loss, expected, gain, is_disputed)

    def _suggested(self, seen: SeatView) -> Move:
        advice = advice_in(seen, self._adviser)
        return advice.meld_bid or (advice.next_bid if advice.limit else "P")

    def _measure(self, view: View, best: Cards, made: Cards, worlds: int, purpose: str) -> Estimate:
        """In fresh worlds, since the best of many looks better than it is.

        A good lead is not lost by being put off, so the chosen card is also tried with that one
        to follow. Otherwise one chance would be charged again at every trick until it was gone.
        """
        plans = [0, 0, best.once] if view.phase == CARD else [0, 0]
        moves = [best, made, made][: len(plans)]
        better, *ways = self._tester.play_out(
            view, moves, worlds, f"measure {purpose}", plans
        ).worth
        return min(intervals.mean_of(better - way) for way in ways)


def encoded(seen: SeatView, move: Move) -> Cards:
    """As the search holds it."""
    plain = encode(seen._phase, move, seen._options.deck)
    return plain if isinstance(plain, Cards) else Cards(plain)
