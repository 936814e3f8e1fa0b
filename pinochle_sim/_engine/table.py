"""The whole truth about a block of hands. No bot is ever handed this."""

from typing import Annotated

import numpy as np

from pinochle_sim._engine.lanes import LANES, CardsRow, LongRow, Row, SeatCards, SeatRows
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.compile import Long
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import FACES, MOST_COPIES
from pinochle_sim._rules.options import Rules


class HiddenByPlace(Struct):
    """The hands in play, with the leader's in row 0."""

    hands: SeatCards
    known_to_partner: SeatCards


class Dealing(Struct):
    """The working of a deal."""

    words: SeatRows
    """The random words in use."""
    room: SeatRows
    """The free places in each hand."""
    ends: Row
    """The same as running totals, in a byte each: North's, then with East's, then with South's."""
    landed: Annotated[Ints, (MOST_COPIES, FACES // 8, LANES)]
    """For eight faces to a word, whether a copy landed before each of those ends, in its byte."""


class Table(Struct):
    seed: Long
    match: LongRow
    hand: LongRow
    live: Row
    """Whether the lane holds a hand that counts. The others compute nonsense, unchecked."""
    deciding: Row
    """Whether the lane needs a decision now. A live lane waits for other lanes' auctions to end,
    and stops for good if its hand is passed out, thrown in or has no trump."""

    has_trump: Row
    """After the auction, whether there is a bidder who has a suit that it may name."""
    dealt: SeatCards
    hands: SeatCards
    by_place: HiddenByPlace
    extent: int
    """How much of the view the bots read. Unless that is the `WHOLE_VIEW`, `hands` and the
    view's `played` and `lacks` are left as they were at the first lead."""
    legal: Row
    """In play, what the seat on turn may play. It is worked out once, to show and to check."""
    sent: CardsRow
    returned: CardsRow
    luck: SeatRows
    notes: SeatRows
    keeps_history: int
    """Whether the view's `plays` are kept up even if no bot reads them."""
    skips_raises: int
    """Whether rounds of least bids that every seat has promised are made at once. The view's
    `calls`, `call_count` and `bid_after` are then not kept up."""
    promised: Row
    least_promise: Row
    """The seats that have made a promise since the last pass, and the lowest of those."""
    meld: SeatRows
    meld_kinds: SeatRows
    """Each seat's own, whether or not its side is on the board."""
    dealing: Dealing

    answers: Answers
    """The decisions about to be applied, gathered from every bot at the table."""
    views: View


def new_table(rules: Rules, seed: int) -> Table:
    table = Table.new(seed=np.uint64(seed).view(np.int64))
    table.views.rules = rules
    return table
