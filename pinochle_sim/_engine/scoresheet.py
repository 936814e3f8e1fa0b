"""The result of a block of hands: all that outlives the table."""

from pinochle_sim._engine.lanes import (
    LANES,
    CardsRow,
    Lane,
    LongRow,
    Row,
    SeatCards,
    SeatRows,
    SideRows,
    cards_at,
    cards_in,
    of_partnership,
    of_side,
    set_cards_at,
    set_cards_in,
)
from pinochle_sim._engine.table import Table
from pinochle_sim._jit.bits import only_if, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.cards import suit_number
from pinochle_sim._rules.scoring import bidding_score, is_made, match_outcome, set_award, side_total
from pinochle_sim._rules.seats import EW, NS, SEATS, SIDES, side_of


class Scoresheet(Struct):
    live: Row
    match: LongRow
    hand: LongRow
    dealer: Row
    dealt: SeatCards

    bidder: Row
    bid: Row
    """0 if the hand was passed out. The rest of the contract then means nothing."""
    stuck: Row
    have_bid: Row
    has_trump: Row
    """If not, the trump, the exchange and the meld mean nothing."""
    trump: Row
    """As a suit number."""
    sent: CardsRow
    meld: SeatRows
    meld_kinds: SeatRows
    """Each seat's own, whether or not its side is on the board."""

    played: Row
    """Whether the tricks were played. If not, the counters and tricks mean nothing."""
    counters: SideRows
    tricks_ns: Row
    made: Row
    score: SideRows
    totals: SideRows
    outcome: Row
    """The match's totals and outcome after this hand."""


@inline
def side_total_at(table: Table, side: int, lane: Lane) -> int:
    """A hand that is thrown in is worth its meld, which cannot make the bid."""
    view = table.views
    meld = only_if(table.has_trump[lane] != 0, of_partnership(view.meld, side, lane))
    counters, tricks = of_side(view.counters, side, lane), of_side(view.tricks, side, lane)
    total = side_total(meld, counters, tricks, view.rules)
    return pick(table.deciding[lane] != 0, total, meld)


@kernel
def score_hands(table: Table, sheet: Scoresheet) -> None:
    view = table.views
    for lane in range(LANES):
        bid, bidders = view.bid[lane], side_of(view.bidder[lane])
        ns, ew = side_total_at(table, NS, lane), side_total_at(table, EW, lane)
        made = is_made(bid, pick(bidders == NS, ns, ew))
        sheet.made[lane], award = only_if(made, 1), set_award(bid, made, view.rules)
        sheet.score[NS, lane] = pick(bidders == NS, bidding_score(bid, ns), ns + award)
        sheet.score[EW, lane] = pick(bidders == EW, bidding_score(bid, ew), ew + award)
        for side in range(SIDES):
            sheet.counters[side, lane] = view.counters[side, lane]
            sheet.totals[side, lane] = view.score[side, lane] + sheet.score[side, lane]
        ns, ew = sheet.totals[NS, lane], sheet.totals[EW, lane]
        sheet.outcome[lane] = match_outcome(
            ns, ew, bidders, made & (bid != 0), table.hand[lane] + 1, view.rules
        )
    # Apart, since 64-bit rows halve the lanes in all of a loop's vectors.
    for lane in range(LANES):
        sheet.match[lane], sheet.hand[lane] = table.match[lane], table.hand[lane]
    for lane in range(LANES):
        sheet.live[lane], sheet.played[lane] = table.live[lane], table.deciding[lane]
        sheet.dealer[lane], sheet.bidder[lane] = view.dealer[lane], view.bidder[lane]
        sheet.bid[lane], sheet.stuck[lane] = view.bid[lane], only_if(view.have_bid[lane] == 0, 1)
        sheet.trump[lane] = suit_number(view.trump[lane])
        sheet.has_trump[lane] = table.has_trump[lane]
        sheet.have_bid[lane], sheet.tricks_ns[lane] = view.have_bid[lane], view.tricks[NS, lane]
        set_cards_in(sheet.sent, lane, cards_in(table.sent, lane))
    for seat in range(SEATS):
        for lane in range(LANES):
            set_cards_at(sheet.dealt, seat, lane, cards_at(table.dealt, seat, lane))
            sheet.meld[seat, lane] = table.meld[seat, lane]
            sheet.meld_kinds[seat, lane] = table.meld_kinds[seat, lane]
