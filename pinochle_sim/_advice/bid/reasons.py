"""The main reasons for a piece of advice, in a player's words."""

from collections.abc import Iterator

import numpy as np

from pinochle_sim._advice.bid.ladder import SACRIFICE_UNDER
from pinochle_sim._advice.outlook import Outlook, SuitAdvice
from pinochle_sim._base.errors import listed
from pinochle_sim._hands.bid_state import (
    ME,
    PARTNER,
    BidState,
    hand_of,
    is_left_with_meld_bid,
    is_partners_alone,
    is_stuck,
)
from pinochle_sim._hands.jumps import FOR_MELD, MELD_FOR_A_POINT, help_shown_by
from pinochle_sim._jit.bits import has_bit, only_if
from pinochle_sim._rules.cards import ACES, SUITS, Cards, Suit, among, length, with_one
from pinochle_sim._rules.decks import SINGLE, Deck
from pinochle_sim._rules.meld import PINOCHLE_FACES, run_faces
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.notation import (
    SUIT_WORDS,
    card_names,
    format_cards,
    meld_title,
    suit_letter,
)
from pinochle_sim._rules.text.queries import count_meld
from pinochle_sim._rules.text.scale import points
from pinochle_sim._search.bid_model.bounds import most_total
from pinochle_sim._search.bid_model.decide import LEAST_GAIN

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def reasons_for(outlook: Outlook, suit: int) -> Iterator[str]:
    if not outlook.may_name(suit):
        yield "You have no marriage, and at this table a bidder with none is set without play."
        return
    yield from _of_hand(hand_of(outlook.state), SUITS[suit], outlook.options)
    yield from _of_table(outlook, suit)


def _counted(count: int, thing: str) -> str:
    return f"{_NUMBERS[count] if count < len(_NUMBERS) else count} {thing}{'s' * (count != 1)}"


def _of_hand(hand: Cards, trump: Suit, options: Options) -> Iterator[str]:
    letter = suit_letter(trump)
    meld = count_meld(format_cards(hand), letter, rules=options.by_name())
    items = listed([meld_title(item.name).lower() for item in meld.items] or [""], "and")
    held = f"{points(meld.total)} in meld: {items}" if meld.total else "no meld"
    if any(options.meld) or options.spare_cards:
        yield f"With {SUIT_WORDS[letter]} as trump you hold {held}."
    else:
        yield "No meld scores at this table, so only the counters can make a bid."

    trumps, aces = format_cards(among(hand, trump)), length(hand, ACES & ~trump)
    yield (
        f"For tricks you have {_counted(length(hand, trump), 'trump')} ({trumps or 'a void'}) and "
        f"{_counted(aces, 'side ace')}."
    )
    if options.pass_cards and (near := list(_near_melds(hand, trump, options))):
        yield f"Partner may send you {listed(near)}."


def _near_melds(hand: Cards, trump: Suit, options: Options) -> Iterator[str]:
    """The big melds that lack one card, if they would score at this table."""
    three_of_four = length(hand, PINOCHLE_FACES) == 3
    wants = (
        ("run", "a run", run_faces(trump) & ~hand.once),
        ("aces", "aces around", ACES & ~hand.once),
        (
            "double_pinochle",
            "a double pinochle",
            only_if(three_of_four, PINOCHLE_FACES & ~hand.twice),
        ),
    )
    for kind, name, face in wants:
        if face.bit_count() == 1:
            filled = format_cards(with_one(hand, face))
            meld = count_meld(filled, suit_letter(trump), rules=options.by_name())
            if any(item.name == kind and item.points for item in meld.items):
                yield f"the {card_names(face)[0]} for {name}"


def _of_table(outlook: Outlook, suit: int) -> Iterator[str]:
    state, options, said = outlook.state, outlook.options, outlook.suits[suit]
    most, sure = int(most_total(options.rules())), outlook.sure_total(suit)
    yield _what_to_expect(max(said.total, sure), most, options.deck)
    if state.partners_help and outlook.reads_jumps:
        yield from _what_partner_showed(state, options.deck)
    if (short := options.board_meld - said.meld_in_hand) > state.partners_help:
        yield f"You need {short} meld from partner to be on the board, or you are set without play."
    if sure >= state.price:
        returning = "return the cards that you are sent and " * bool(options.pass_cards)
        yield f"You are sure of {points(sure)}, if you {returning}lead your top cards first."

    def is_unlikely(bid: int) -> bool:
        """By the chance that is printed, since the mean total may fall on the other side."""
        if not outlook.has_chances:
            return bid > said.total
        return bool(outlook.chances(suit, np.array([bid]))[0] < SACRIFICE_UNDER)

    if is_stuck(state):
        yield f"Everyone has passed, so as dealer you are stuck with {points(state.price)}."
    elif state.price > most:
        yield f"No side can make more than {points(most)} under these rules."
    elif is_partners_alone(state):
        yield _against_partner(said.limit)
    elif said.limit and sure >= max(state.our_need, state.price):
        yield "That is enough to win the match."
    elif not said.limit:
        yield _why_pass(state, options, is_unlikely=is_unlikely(state.price))
    elif said.gain is not None:
        yield from _why_bid(said, options.deck, is_sacrifice=is_unlikely(said.limit))


def _what_partner_showed(state: BidState, deck: Deck) -> Iterator[str]:
    if deck is SINGLE:
        shown = "aces around" if state.partners_help > help_shown_by(FOR_MELD) else "good meld"
        yield f"Partner's jump shows {shown}, and that is counted."
        return
    is_aces = state.partners_help == MELD_FOR_A_POINT
    shown = "aces around" if is_aces else f"at least {state.partners_help} meld"
    yield f"Partner's meld bid shows {shown}, and that is counted."
    if is_left_with_meld_bid(state):
        yield "A meld bid promises no suit, so partner wants you to take the contract if you can."


def _against_partner(limit: int | None) -> str:
    if not limit:
        return "Both opponents have passed, so a bid would only raise the price for partner."
    return (
        "Both opponents have passed, but take the contract from partner: this hand is worth "
        "more with its own suit as trump."
    )


def _what_to_expect(total: int, most: int, deck: Deck) -> str:
    kinds = "meld and counters" if most > deck.all_counters else "counters"
    amount = "make at most" if total == most else "expect about"
    return f"If you take the contract, your side can {amount} {points(total)} in {kinds}."


def _why_bid(said: SuitAdvice, deck: Deck, *, is_sacrifice: bool) -> Iterator[str]:
    if (said.gain or 0) * deck.tenths < LEAST_GAIN:
        yield "For now a pass would do about as well."
    if is_sacrifice:
        yield (
            "The best limit is a sacrifice: it is more than you are likely to make. It pays "
            "because the other side will often bid on, and a pass would hand it the contract."
        )
    elif (said.limit or 0) > (said.safe_bid or 0):
        yield (
            "The best limit is worth some risk of a set, since a pass gives the other side the "
            "contract and its choice of trump."
        )
    elif (said.limit or 0) < (said.safe_bid or 0):
        yield "You could make more. But opponents who bid past your limit are likely to be set."


def _why_pass(state: BidState, options: Options, *, is_unlikely: bool) -> str:
    if is_unlikely:
        return f"A bid of {points(state.price)} is more than the hand is likely to make."
    if state.holder == ME and state.sticks and state.position == SEATS - 1:
        return (
            "It gains too little over a pass, which sticks the dealer with "
            f"{points(options.stuck_at)}."
        )
    if not has_bit(state.passed, PARTNER):
        return "Partner is still in, and a bid on this hand gains too little over a pass."
    return f"A bid of {points(state.price)} gains too little over defending."
