"""All that passes between the engine and a bot: a block of views in, a block of answers out."""

from typing import Annotated

from pinochle_sim._engine.lanes import LANES, CardsRow, Lane, Row, SeatCards, SeatRows, SideRows
from pinochle_sim._jit.bits import as_index, narrow, only_if
from pinochle_sim._jit.compile import Word, inline, kernel
from pinochle_sim._jit.random import below, low_word, scramble
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.decks import MOST_CARDS, MOST_TRICKS, SINGLE
from pinochle_sim._rules.options import MAX_BID_EVER, MIN_BIDS, Rules
from pinochle_sim._rules.seats import SEATS, Seat, partner_of

DECISION_NAMES = ("call", "name_trump", "send", "give_back", "play")
DECISIONS = len(DECISION_NAMES)
CALL, TRUMP, SEND, RETURN, CARD, DONE = range(DECISIONS + 1)

UNTOLD = -1
"""In place of a seat's meld, where a typed position leaves it out. It may then be anything."""

# The longest auction: every bid from the lowest minimum to the limit, and three passes.
# Few of these rows are ever touched, so they take neither time nor memory.
MAX_CALLS = (MAX_BID_EVER - MIN_BIDS[SINGLE].start) // SINGLE.counter + SEATS


# How much of the view a bot reads. The engine keeps up no more than that.
WHOLE_VIEW, BY_PLACE_WITH_LUCK, BY_PLACE = range(3)


class PublicByPlace(Struct):
    """What all know of the four hands in play. Row 0 is the leader's, and the rest follow in turn.

    So the seat on turn has the same row in every lane, and nothing need be chosen lane by lane.
    """

    unplayed_meld: SeatCards
    lacks: SeatRows
    gone: CardsRow
    """Every card that has been played, by anyone."""


class View(Struct):
    """What the seat on turn knows, in each lane. Bots only read it."""

    rules: Rules
    phase: int
    turn: int
    """Decisions made so far in this phase. Like the phase, it is the same in every lane."""

    # The seat's own knowledge. These rows are blank in the lanes that the bot is not asked about.
    asked: Row
    hand: CardsRow
    legal: Row
    """In play, the faces that the seat may play."""
    sent: CardsRow
    returned: CardsRow
    """The exchange, if the seat took part."""
    with_partner: CardsRow
    """In play, the cards that partner is known to hold, from its meld and from the exchange."""
    luck: Row
    """The key of the seat's random stream: see `roll`."""
    note: Row
    """In the auction, what the seat noted at its last call; 0 at its first."""

    # What the whole table knows. The engine keeps this here, so that it is never copied.
    seat: Row
    dealer: Row
    score: SideRows
    """The match totals before this hand."""

    bid: Row
    bidder: Row
    """The high bid and its maker, then the contract. The bidder is the dealer until a bid."""
    passed: Row
    have_bid: Row
    """The sets of seats that have passed, and that have made a bid."""
    bid_after: SeatRows
    """The high bid as each seat's last call left it: its own, or the one that it passed over."""

    trump: Row
    meld: SeatRows
    shown: SeatCards
    """A side that is not on the board has no meld here, and shows nothing."""

    led: Row
    winning: Row
    winner: Row
    """The suit led to this trick, the face now winning it, and the seat that played that."""
    trick_points: Row
    counters: SideRows
    tricks: SideRows
    played: SeatCards
    lacks: SeatRows
    """The faces that each seat's plays prove that it does not hold."""

    by_place: PublicByPlace
    leaders: Annotated[Ints, (MOST_TRICKS, LANES)]
    plays: Annotated[Ints, (MOST_CARDS, LANES)]
    call_count: Row
    calls: Annotated[Ints, (MAX_CALLS, LANES)]
    """The history, in order. Entries beyond the present are left over and mean nothing."""


class Answers(Struct):
    """A bot's decisions. The engine takes only those of the lanes that it asked about."""

    choice: Row
    """The call, the trump suit, or the face to play."""
    cards: CardsRow
    """The cards to send or return."""
    note: Row
    """With a call: a number that this seat alone gets back at its next call, to save work."""
    goes_to: Row
    """With a bid, from a bot that makes promises: it will go on making the least bid up to this,
    for as long as nobody passes. 0 promises nothing."""


@kernel
def record_choices(view: View, answers: Answers) -> None:
    """Add calls or cards to the history. Only in a kernel can LLVM see that the rows are apart."""
    turn = as_index(view.turn)
    if view.phase == CALL:
        for lane in range(LANES):
            view.calls[turn, lane] = answers.choice[lane]
    else:
        for lane in range(LANES):
            view.plays[turn, lane] = answers.choice[lane]


@inline
def random_word(view: View, lane: Lane, draw: int) -> Word:
    """It is fixed by the seat's stream, the decision and `draw`."""
    occasion = scramble(low_word(view.phase << 24 | view.turn << 8 | draw))
    return scramble(low_word(view.luck[lane]) ^ occasion)


@inline
def roll(view: View, lane: Lane, draw: int, bound: int) -> int:
    """A random number under `bound`, fixed by the seat's stream, the decision and `draw`."""
    return below(random_word(view, lane, draw), bound)


@inline
def recall_notes(view: View, answers: Answers) -> bool:
    """Carry each seat's note into its answer. Return whether every seat asked had made one."""
    missing = narrow(0)
    for lane in range(LANES):
        answers.note[lane] = view.note[lane]
        missing = narrow(missing | only_if(view.note[lane] == 0, view.asked[lane]))
    return missing == 0


@inline
def is_off_board(view: View, lane: Lane, seat: Seat) -> bool:
    """Then all that is known of the side's meld is that it is too little."""
    shows_none = view.meld[seat, lane] == view.meld[partner_of(seat), lane] == 0
    return view.phase == CARD and shows_none and view.rules.board_meld > 0


@inline
def has_shown(view: View, lane: Lane, seat: Seat) -> bool:
    """A seat that showed nothing, beside one whose meld is not told, may be off the board."""
    meld, partners = view.meld[seat, lane], view.meld[partner_of(seat), lane]
    may_be_hidden = view.rules.board_meld > 0 and meld == 0 and partners <= 0
    return view.phase == CARD and meld != UNTOLD and not may_be_hidden
