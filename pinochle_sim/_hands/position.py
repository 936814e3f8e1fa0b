"""One seat's view, in readable cards, for bots written in plain Python."""

import itertools
import random
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from pinochle_sim._base.errors import nearest
from pinochle_sim._engine.columns import ROW, matrix_of, view_from
from pinochle_sim._engine.view import CALL, CARD, DECISION_NAMES, TRUMP, UNTOLD, View
from pinochle_sim._present.result import as_in_json
from pinochle_sim._rules.auction import PASS, highest_bid, legal_trumps, lowest_bid, next_caller
from pinochle_sim._rules.cards import Cards, plus
from pinochle_sim._rules.decks import MOST_CARDS, MOST_TRICKS
from pinochle_sim._rules.options import MINIMUM, Options
from pinochle_sim._rules.pack import rest_of_pack
from pinochle_sim._rules.seats import SEAT_NAMES, SEATS, SIDE_NAMES, left_of, partner_of, side_of
from pinochle_sim._rules.text.notation import FACE_NAMES, card_names, suit_letter, suit_letters

# Nearly every decision reads these rows, so they are not looked up by name.
_LEGAL, _HAND = ROW["legal"], slice(ROW["hand.once"], ROW["hand.fourfold"] + 1)
_SEAT, _BID, _TRUMP, _LED, _WINNER = (ROW[n] for n in ("seat", "bid", "trump", "led", "winner"))
_PARTNERS = [SEAT_NAMES[partner_of(seat)] for seat in range(SEATS)]
_SIDES = [SIDE_NAMES[side_of(seat)] for seat in range(SEATS)]


class RulesByName(dict[str, Any]):
    """`rules.min_bid`, as a compiled bot writes it, is the same as `rules["min_bid"]`."""

    @property
    def stuck_bid(self) -> int:
        return int(self["min_bid" if self["stuck_bid"] == MINIMUM else "stuck_bid"])

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"There is no rule {name!r}.{nearest(name, self)}")
        return self[name]


class SeatView:
    """All that a seat knows when it must decide, and nothing else. It never changes.

    Cards are text such as "AS", seats are "N", "E", "S" and "W", and sides are "NS" and "EW".
    """

    def __init__(self, column: "array[int]", phase: int, turn: int, options: Options) -> None:
        # Most bots read few of the facts, so each is worked out only when it is asked for.
        self._column, self._phase, self._turn, self._options = column, phase, turn, options

    def __repr__(self) -> str:
        return f"<SeatView: {self.seat} to {self.phase}, holding {' '.join(self.hand)}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SeatView) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> object:
        return self._column.tobytes(), self._phase, self._turn, self._options

    def _row(self, name: str, offset: int = 0) -> int:
        return self._column[ROW[name] + offset]

    def _cards(self, name: str, seat: int = 0) -> Cards:
        return Cards._make(self._row(f"{name}.{copy}", seat) for copy in Cards._fields)

    def _by_side(self, name: str) -> dict[str, int]:
        return {side: self._row(name, index) for index, side in enumerate(SIDE_NAMES)}

    @property
    def phase(self) -> str:
        """The decision to make: "call", "name_trump", "send", "give_back" or "play"."""
        return DECISION_NAMES[self._phase]

    @property
    def legal(self) -> tuple[Any, ...]:
        """Every distinct legal move. In the auction, "P" and then the bids from the lowest."""
        if self._phase == CARD:
            return card_names(self._column[_LEGAL])
        if self._phase == CALL:
            return _legal_calls(self._column[_BID], self._options)
        if self._phase == TRUMP:
            return suit_letters(legal_trumps(self._cards("hand"), self._options.rules()))
        return tuple(dict.fromkeys(itertools.combinations(self.hand, self._options.pass_cards)))

    @property
    def rules(self) -> RulesByName:
        """The rules in force, under the names of a rules file."""
        return RulesByName(self._options.by_name())

    @property
    def seat(self) -> str:
        return SEAT_NAMES[self._column[_SEAT]]

    @property
    def partner(self) -> str:
        return _PARTNERS[self._column[_SEAT]]

    @property
    def side(self) -> str:
        return _SIDES[self._column[_SEAT]]

    @property
    def dealer(self) -> str:
        return SEAT_NAMES[self._row("dealer")]

    @property
    def score(self) -> dict[str, int]:
        """Each side's total in the match, before this hand."""
        return self._by_side("score")

    @property
    def hand(self) -> tuple[str, ...]:
        """The cards held now, sorted S H D C and high to low."""
        return card_names(*self._column[_HAND])

    @property
    def calls(self) -> tuple[tuple[str, int | str], ...]:
        """The auction so far, as pairs of a seat and its call."""
        seat, passed, calls = left_of(self._row("dealer")), 0, []
        for turn in range(self._row("call_count")):
            call = self._row("calls", turn)
            calls.append((SEAT_NAMES[seat], "P" if call == PASS else call))
            passed |= (call == PASS) << seat
            seat = next_caller(seat, passed)
        return tuple(calls)

    @property
    def bid(self) -> int | None:
        """The high bid, and after the auction the contract."""
        return self._column[_BID] or None

    @property
    def bidder(self) -> str | None:
        return SEAT_NAMES[self._row("bidder")] if self.bid else None

    @property
    def trump(self) -> str | None:
        return suit_letter(self._column[_TRUMP]) if self._phase > TRUMP else None

    @property
    def sent(self) -> tuple[str, ...]:
        """The cards that the bidder was sent. A defender sees none."""
        return card_names(*self._cards("sent"))

    @property
    def returned(self) -> tuple[str, ...]:
        """The cards that the bidder gave back. A defender sees none."""
        return card_names(*self._cards("returned"))

    @property
    def meld(self) -> dict[str, int]:
        """Each seat's points in meld, once play has begun. Off the board, they count as 0."""
        each = ((seat, self._row("meld", index)) for index, seat in enumerate(SEAT_NAMES))
        return {seat: meld for seat, meld in each if meld != UNTOLD}

    @property
    def shown(self) -> dict[str, tuple[str, ...]]:
        """The cards that each seat showed as meld."""
        return {seat: card_names(*self._cards("shown", at)) for at, seat in enumerate(SEAT_NAMES)}

    @property
    def plays(self) -> tuple[tuple[str, str], ...]:
        """Every card played so far, as pairs of a seat and its card."""
        return tuple(
            (
                SEAT_NAMES[(self._row("leaders", turn // SEATS) + turn) % SEATS],
                FACE_NAMES[self._row("plays", turn)],
            )
            for turn in range(self._turn if self._phase == CARD else 0)
        )

    @property
    def trick(self) -> tuple[str, ...]:
        """The cards in the present trick, from the lead."""
        end = self._turn if self._phase == CARD else 0
        return tuple(FACE_NAMES[self._row("plays", turn)] for turn in range(end - end % SEATS, end))

    @property
    def winner(self) -> str | None:
        """The seat that is winning the present trick."""
        return SEAT_NAMES[self._column[_WINNER]] if self._column[_LED] else None

    @property
    def counters(self) -> dict[str, int]:
        """Each side's points from finished tricks."""
        return self._by_side("counters")

    @property
    def tricks(self) -> dict[str, int]:
        return self._by_side("tricks")

    @property
    def lacks(self) -> dict[str, tuple[str, ...]]:
        """The faces that each seat's plays prove that it does not hold."""
        lacking = (self._row("lacks", seat) & self._options.deck.faces for seat in range(SEATS))
        return dict(zip(SEAT_NAMES, map(card_names, lacking), strict=True))

    @property
    def unseen(self) -> tuple[str, ...]:
        """The cards still in the other three hands."""
        seen = self._cards("hand")
        for seat in range(SEATS):
            seen = plus(seen, self._cards("played", seat))
        return card_names(*rest_of_pack(seen, self._options.rules()))

    @cached_property
    def random(self) -> random.Random:
        """A generator fixed by the seed, the hand, the seat and the decision, so runs repeat."""
        return random.Random(self.luck << 32 | self._phase << 24 | self._turn)

    @property
    def luck(self) -> int:
        """A random number under 2**32, which is the seat's own and lasts for the hand."""
        return self._row("luck") % 2**32

    @property
    def turn(self) -> int:
        """How many calls have been made, or in play how many cards. Otherwise it is 0."""
        return self._turn

    def to_dict(self) -> dict[str, Any]:
        """Every fact but `random`, as the protocol's JSON has it."""
        return {name: as_in_json(getattr(self, name)) for name in _FACTS}


_FACTS = [name for name, each in vars(SeatView).items() if isinstance(each, property)]


@lru_cache(maxsize=256)
def _legal_calls(high_bid: int, options: Options) -> tuple[int | str, ...]:
    low, high = lowest_bid(high_bid, options.rules()), highest_bid(high_bid, options.rules())
    return "P", *options.bids[bisect_left(options.bids, low) : bisect_right(options.bids, high)]


def seat_views(view: View, options: Options) -> Iterator[tuple[int, SeatView]]:
    """Each lane that is asked about, with a copy of that lane alone."""
    matrix, phase, turn = matrix_of(view), int(view.phase), int(view.turn)
    lanes = np.flatnonzero(matrix[ROW["asked"]])
    columns = matrix.T[lanes]
    # The history holds leftovers from other deals, and the note is some other bot's working.
    played = turn if phase == CARD else 0
    columns[:, ROW["plays"] + played : ROW["plays"] + MOST_CARDS] = 0
    columns[:, ROW["leaders"] + -(-played // SEATS) : ROW["leaders"] + MOST_TRICKS] = 0
    columns[:, ROW["note"]] = 0
    if phase != CARD:
        columns[:, ROW["by_place"] : ROW["leaders"]] = 0
    everything, starts = array("i", columns.tobytes()), np.arange(len(lanes)) * len(matrix)
    ends = starts + ROW["calls"] + columns[:, ROW["call_count"]]
    for lane, start, end in zip(lanes.tolist(), starts.tolist(), ends.tolist(), strict=True):
        yield lane, SeatView(everything[start:end], phase, turn, options)


def as_block(seat_view: SeatView) -> View:
    """A block that asks about this view in its first lane."""
    options, column = seat_view._options, np.frombuffer(seat_view._column, np.int32)
    return view_from(column, options.rules(), seat_view._phase, seat_view._turn)
