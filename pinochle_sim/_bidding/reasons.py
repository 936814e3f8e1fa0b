"""The main reasons for a piece of advice, in a player's words."""

from collections.abc import Iterator, Mapping

import numpy as np

from pinochle_sim._auctions.bidders import Figures, figures_of
from pinochle_sim._auctions.parse import Auction
from pinochle_sim._bid_model.bid_state import (
    ME,
    PARTNER,
    BidState,
    hand_of,
    is_left_with_meld_bid,
    is_partners_alone,
    is_stuck,
)
from pinochle_sim._bid_model.bounds import most_total
from pinochle_sim._bid_model.decide import LEAST_GAIN
from pinochle_sim._bid_model.jumps import FOR_MELD, MELD_FOR_A_POINT, help_shown_by
from pinochle_sim._bidding.ladder import SACRIFICE_UNDER, chances_of
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._errors import listed
from pinochle_sim._jit.bits import has_bit, only_if
from pinochle_sim._rules.auction import legal_trumps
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

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def reasons_for(bidder: Bot, state: BidState, figures: Figures, suit: int) -> Iterator[str]:
    if not legal_trumps(hand_of(state), bidder.options.rules()):
        yield "You have no marriage, and at this table a bidder with none is set without play."
        return
    yield from _of_hand(hand_of(state), SUITS[suit], bidder.options)
    yield from _of_table(bidder, state, figures, suit)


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


def _of_table(bidder: Bot, state: BidState, figures: Figures, suit: int) -> Iterator[str]:
    said = {name: int(each[0, suit]) for name, each in figures.items() if each.ndim == 2}
    target, most = bidder.options.winning_score, int(most_total(bidder.options.rules()))
    first_call = Auction([], bidder.options).state(hand_of(state))
    level_score = state._replace(our_need=target, their_need=target)
    ((_, others),) = figures_of(bidder, np.array([first_call, level_score], np.int32).T)

    total, before = (max(int(each["total"][0, suit]), said["sure"]) for each in (figures, others))
    deck = bidder.options.deck
    yield _what_to_expect(state, total, before, most, deck)
    if state.partners_help and (model := bidder.estimator.model) and model.reads_jumps:
        yield from _what_partner_showed(state, deck)
    if (short := bidder.options.board_meld - said["meld_in_hand"]) > state.partners_help:
        yield f"You need {short} meld from partner to be on the board, or you are set without play."
    if said["sure"] >= state.price:
        returning = "return the cards that you are sent and " * bool(bidder.options.pass_cards)
        yield (
            f"You are sure of {points(said['sure'])}, if you {returning}lead your top cards first."
        )

    def is_unlikely(bid: int) -> bool:
        """By the chance that is printed, since the mean total may fall on the other side."""
        if bidder.estimator.model is None:
            return bid > said["total"]
        return bool(chances_of(bidder, figures, suit, np.array([bid]))[0] < SACRIFICE_UNDER)

    if is_stuck(state):
        yield f"Everyone has passed, so as dealer you are stuck with {points(said['limit'])}."
    elif state.price > most:
        yield f"No side can make more than {points(most)} under these rules."
    elif is_partners_alone(state):
        yield _against_partner(said["limit"])
    elif said["limit"] and said["sure"] >= max(state.our_need, state.price):
        yield "That is enough to win the match."
    elif not said["limit"]:
        yield _why_pass(state, bidder.options, is_unlikely=is_unlikely(state.price))
    elif "gain" in said and not said["overruled"]:
        yield from _why_bid(said, deck, is_sacrifice=is_unlikely(said["limit"]))
    if (usual := int(others["limit"][1, suit])) != said["limit"]:
        yield (
            "The score matters: at 0 to 0 you would "
            f"{f'go to {points(usual)}' if usual else 'pass'}."
        )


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


def _against_partner(limit: int) -> str:
    if not limit:
        return "Both opponents have passed, so a bid would only raise the price for partner."
    return (
        "Both opponents have passed, but take the contract from partner: this hand is worth much "
        "more with its own suit as trump."
    )


def _what_to_expect(state: BidState, total: int, before: int, most: int, deck: Deck) -> str:
    kinds = "meld and counters" if most > deck.all_counters else "counters"
    expected = f"If you take the contract, your side can expect about {points(total)} in {kinds}"
    if total == most:
        return f"If you take the contract, your side can make at most {points(total)} in {kinds}."
    if total >= before + deck.counter:
        why = ": partner has bid" * has_bit(state.have_bid, PARTNER)
        return f"{expected}, which is {points(total - before)} more than before the calls{why}."
    if total <= before - deck.counter:
        why = ": partner has passed" * has_bit(state.passed, PARTNER)
        return f"{expected}, which is {points(before - total)} less than before the calls{why}."
    return f"{expected}."


def _why_bid(said: Mapping[str, int], deck: Deck, *, is_sacrifice: bool) -> Iterator[str]:
    if said["gain"] * deck.tenths < LEAST_GAIN:
        yield "For now a pass would do about as well, but the hand is too good to drop."
    if is_sacrifice:
        yield (
            "The best limit is a sacrifice: it is more than you are likely to make. It pays "
            "because the other side will often bid on, and a pass would hand it the contract."
        )
    elif said["limit"] > said["safe_bid"]:
        yield (
            "The best limit is worth some risk of a set, since a pass gives the other side the "
            "contract and its choice of trump."
        )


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
