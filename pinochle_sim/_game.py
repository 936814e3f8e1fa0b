"""One hand, a decision at a time, for programs that drive the game themselves."""

from typing import Any

from pinochle_sim._bots.moves import encode, write_moves
from pinochle_sim._bots.seat_view import SeatView, seat_views
from pinochle_sim._engine.faults import illegal_decision
from pinochle_sim._engine.lanes import cards_at
from pinochle_sim._engine.preset import start_hands
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import ALL_LEGAL, apply, observe
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import CALL, DONE
from pinochle_sim._errors import InputError, quoted
from pinochle_sim._jit.records import as_array
from pinochle_sim._rules.scoring import SCORES
from pinochle_sim._rules.seats import EVERY_SEAT, SEAT_NAMES, SIDE_NAMES
from pinochle_sim._rules.text.calls import read_bid, scale_of
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import card_names
from pinochle_sim._runs.counts import MAX_COUNT, read_seed
from pinochle_sim._runs.deal_setup import NOTHING_FIXED, Setup
from pinochle_sim._runs.tables import rows
from pinochle_sim._runs.tables.transcript import Transcript
from pinochle_sim._values import exact_number, number_in


class Game:
    """A hand on the engine that `simulate` uses, dealt just as `simulate` would deal it.

    Args:
        seed, hand, match: Which deal. Without a seed, a fresh one is drawn.
        score: The totals of NS and EW before this hand, for bots that look at them.
        rules: A rules file, or a mapping with the same names.
        deck: "single" or "double". The default is as in `rules`, or else single.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        hand: int = 0,
        match: int = 0,
        score: tuple[int, int] = (0, 0),
        rules: RulesSource = None,
        deck: str | None = None,
    ) -> None:
        self._seed, self._options = read_seed(seed), read_options(rules, deck=deck)
        self._table = table = new_table(self._options.rules(), self._seed)
        table.hand[0] = number_in(hand, range(MAX_COUNT), "hand")
        table.match[0] = number_in(match, range(MAX_COUNT), "match")
        if not isinstance(score, tuple | list) or len(score) != len(SIDE_NAMES):
            raise InputError(f"The score is a pair, for NS and EW, not {quoted(score)}.")
        for side, total in enumerate(score):
            table.views.score[side, 0] = number_in(total, SCORES, "A score")
        table.live[0] = 1
        self._start(NOTHING_FIXED)

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def over(self) -> bool:
        return bool(self._table.views.phase == DONE)

    def view(self) -> SeatView:
        """What the seat on turn knows."""
        self._check_in_play()
        observe(self._table, EVERY_SEAT)
        ((_, view),) = seat_views(self._table.views, self._options)
        return view

    def legal_moves(self) -> tuple[Any, ...]:
        return () if self.over else self.view().legal

    def apply(self, move: object) -> None:
        """Make the move for the seat on turn. An illegal move is refused and changes nothing."""
        self._check_in_play()
        table = self._table
        if table.views.phase == CALL and scale_of(exact_number(move) or 0, self._options.usual) > 1:
            move = read_bid(move, self._options)
        phase = table.views.phase
        write_moves(table.answers, phase, {0: encode(phase, move, self._options.deck)})
        if apply(table) != ALL_LEGAL:
            fault = illegal_decision(table, 0)
            raise InputError(f"Seat {self.view().seat} {fault.did}. {fault.remark}")
        self._end_if_unplayed()

    def result(self) -> dict[str, Any]:
        """The finished hand, as its row of a run's `hands` table at full detail."""
        if not self.over:
            raise InputError("The hand has no result until it is over.")
        sheets, transcript = Scoresheet.array(1), Transcript(self._options.rules(), 1)
        score_hands(self._table, sheets[0])
        transcript.add(as_array(self._table), sheets)
        row = rows.HandRows(self._options.rules(), 1, matches=False)
        row.add(sheets)
        return row.table(transcript.columns()).row(0, named=True)

    def _start(self, setup: Setup) -> None:
        """Deal, or deal again as a run with fixed hands did."""
        start_hands(self._table, setup.preset())
        self._end_if_unplayed()

    def _end_if_unplayed(self) -> None:
        if not self._table.deciding[0]:  # It was passed out, thrown in, or has no trump.
            self._table.views.phase = DONE

    def _held(self, seat: str) -> tuple[str, ...]:
        """Any seat's cards, for showing its meld: a hand that is thrown in has no view of that."""
        return card_names(*cards_at(self._table.hands, SEAT_NAMES.index(seat), 0))

    def _contract(self) -> tuple[str, int]:
        """The bidder and the bid, which is 0 if the hand was passed out."""
        return SEAT_NAMES[self._table.views.bidder[0]], int(self._table.views.bid[0])

    def _check_in_play(self) -> None:
        if self.over:
            raise InputError("The hand is over. See its result, or start a new Game.")
