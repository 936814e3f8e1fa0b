"""The bare facts of a hand, as far as they are known, and each way in which they can be wrong."""

from typing import Annotated

from pinochle_sim._engine.view import MAX_CALLS
from pinochle_sim._jit.compile import inline
from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import MOST_COPIES, Cards, cards_of
from pinochle_sim._rules.decks import MOST_CARDS
from pinochle_sim._rules.seats import SEATS, SIDES, Seat

FAULTS = (
    "",
    "One of the calls is not legal.",
    "One of the calls names a seat whose turn it was not. Calls start at the dealer's left.",
    "The calls do not fit the decision: the auction should be over, unless a call is wanted.",
    "The trump is missing.",
    "Trump needs a marriage here, and {who} was dealt none that would do.",
    "The exchange has too many or too few cards, or is one that {who} would not see.",
    "{who} was given {cards}, which its hand lacks.",
    "The hand has too many or too few cards for that point in the deal.",
    "{who} cannot have shown {cards}, which is in no meld.",
    "{who} cannot have shown {cards}, which it lacks.",
    "{who} would have melded {cards}, but did not.",
    "{who}'s cards do not meld the points that were given.",
    "The bidders have too little meld for their bid, so the hand is thrown in and not played.",
    "It was {who}'s turn.",
    "{who} does not hold it.",
    "{who} would have had to play it to an earlier trick.",
    "{who} holds {cards}, and must follow suit.",
    "{who} holds {cards}, and must trump.",
    "{who} holds {cards}, and must beat the trick.",
    "{who} would have had more cards than a hand holds: {cards}.",
    "That makes more copies of the {cards} than the pack has.",
    "Whoever held the {cards} would have had to meld or play it.",
    "No deal of the hidden cards would allow it.",
    "It is {who}'s turn. Give every card played so far, and your own seat.",
)
"""In the order of the names below. Python and JavaScript fill in the blanks from `BareFacts`."""
(
    SOUND, BAD_CALL, BAD_CALLER, BAD_AUCTION, NO_TRUMP_NAMED, NO_MARRIAGE, BAD_GIFT, LACKS_GIFT,
    BAD_HAND, IDLE_MELD, LACKS_MELD, UNSHOWN_MELD, WRONG_TOTAL, THROWN_IN, BAD_PLAYER, NOT_HELD,
    HELD_BACK, MUST_FOLLOW, MUST_TRUMP, MUST_BEAT, OVERFULL, EXTRA_COPY, NO_HOLDER, NO_DEAL,
    NOT_ON_TURN,
) = range(len(FAULTS))  # fmt: skip

SHOWN, HELD = 0, SEATS
"""Rows of `BareFacts.cards`, for each seat: its meld, and all that it surely had for the tricks."""
HAND, SENT, RETURNED, AT_FAULT = range(2 * SEATS, 2 * SEATS + 4)
UNNAMED = -1
"""In place of the seat that made a call."""
BEFORE_PLAY = -1


class BareFacts(Struct):
    phase: int
    seat: int
    dealer: int
    luck: int
    has_luck: int
    score: Annotated[Ints, SIDES]
    cards: Annotated[Ints, (AT_FAULT + 1, MOST_COPIES)]
    meld: Annotated[Ints, SEATS]
    """For a seat that showed no cards: its points, which may be 0 or `UNTOLD`."""
    bid: int
    bidder: int
    """These two are for a contract that came of no auction."""
    trump: int
    play_count: int
    plays: Annotated[Ints, MOST_CARDS]
    players: Annotated[Ints, MOST_CARDS]
    call_count: int
    calls: Annotated[Ints, MAX_CALLS]
    callers: Annotated[Ints, MAX_CALLS]
    seat_at_fault: int
    play_at_fault: int
    """The turn of the play that made the facts impossible, or `BEFORE_PLAY`."""


@inline
def cards_in_row(facts: BareFacts, row: int) -> Cards:
    cards = facts.cards
    return cards_of(cards[row, 0], cards[row, 1], cards[row, 2], cards[row, 3])


@inline
def set_row(facts: BareFacts, row: int, cards: Cards) -> None:
    for copy in range(MOST_COPIES):
        facts.cards[row, copy] = cards[copy]


@inline
def blame(facts: BareFacts, fault: int, seat: Seat, cards: Cards) -> int:
    facts.seat_at_fault = seat
    set_row(facts, AT_FAULT, cards)
    return fault
