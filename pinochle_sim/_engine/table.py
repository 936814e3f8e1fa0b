"""The whole truth about a block of hands. No bot is ever handed this."""

import numpy as np

from pinochle_sim._engine.lanes import CardsRow, LongRow, Row, SeatCards, SeatRows
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.compile import Long
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.options import Rules


class HiddenByPlace(Record):
    """The hands in play, with the leader's in row 0."""

    hands: SeatCards
    known_to_partner: SeatCards


class Table(Record):
    seed: Long
    match: LongRow
    hand: LongRow
    live: Row
    """Whether the lane holds a hand that counts. The others compute nonsense, unchecked."""
    deciding: Row
    """Whether the lane needs a decision now. A live lane waits for other lanes' auctions to end,
    and stops for good if its hand is passed out or thrown in."""

    dealt: SeatCards
    hands: SeatCards
    by_place: HiddenByPlace
    extent: int
    """How much of the view the bots read in play. Unless that is the `WHOLE_VIEW`, `hands` and the
    view's `played` and `lacks` are left as they were at the first lead."""
    legal: Row
    """In play, what the seat on turn may play. It is worked out once, to show and to check."""
    sent: CardsRow
    returned: CardsRow
    luck: SeatRows
    notes: SeatRows
    meld_kinds: SeatRows
    room: SeatRows
    words: SeatRows
    """For the deal: the free places in each hand, and the random words in use."""

    answers: Answers
    """The decisions about to be applied, gathered from every bot at the table."""
    views: View


def new_table(rules: Rules, seed: int) -> Table:
    table = Table.new(seed=np.uint64(seed).view(np.int64))
    table.views.rules = rules
    return table
