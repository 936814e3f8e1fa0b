"""The main reasons for a piece of advice, in a player's words."""

from collections.abc import Iterator, Mapping

import numpy as np

from pinochle_sim._advice.bidders import Figures, figures_of
from pinochle_sim._advice.typed import Auction
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._errors import listed
from pinochle_sim._estimator.calls import LEAST_GAIN
from pinochle_sim._estimator.spots import (
    ME,
    PARTNER,
    Spot,
    hand_of,
    is_partners_alone,
    is_stuck,
    price_of,
)
from pinochle_sim._jit.bits import has_bit, only_if
from pinochle_sim._rules.cards import ACES, SUITS, Cards, Suit, among, length
from pinochle_sim._rules.meld import PINOCHLE_FACES, run_faces
from pinochle_sim._rules.notation import (
    SUIT_WORDS,
    card_names,
    format_cards,
    meld_title,
    suit_letter,
)
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.queries import count_meld
from pinochle_sim._rules.seats import SEATS

_WORTH_SAYING = 10
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def reasons_for(bidder: Bot, spot: Spot, figures: Figures) -> Iterator[str]:
    suit = int(figures["trump"][0])
    yield from _of_hand(hand_of(spot), SUITS[suit], bidder.options)
    yield from _of_table(bidder, spot, figures, suit)


def _counted(count: int, thing: str) -> str:
    return f"{_NUMBERS[count]} {thing}{'s' * (count != 1)}"


def _of_hand(hand: Cards, trump: Suit, options: Options) -> Iterator[str]:
    letter = suit_letter(trump)
    meld = count_meld(format_cards(hand), letter, rules=options.by_name())
    items = listed([meld_title(item.name).lower() for item in meld.items] or [""], "and")
    held = f"{meld.total} in meld: {items}" if meld.total else "no meld"
    yield f"With {SUIT_WORDS[letter]} as trump you hold {held}."

    trumps, aces = format_cards(among(hand, trump)), length(hand, ACES & ~trump)
    yield (
        f"For tricks you have {_counted(length(hand, trump), 'trump')} ({trumps or 'a void'}) and "
        f"{_counted(aces, 'side ace')}."
    )
    wants = {
        "a run": run_faces(trump) & ~hand.once,
        "aces around": ACES & ~hand.once,
        "a double pinochle": only_if(
            length(hand, PINOCHLE_FACES) == 3, PINOCHLE_FACES & ~hand.twice
        ),
    }
    near = [
        f"the {card_names(face)[0]} for {name}"
        for name, face in wants.items()
        if face.bit_count() == 1
    ]
    if near and options.pass_cards:
        yield f"Partner may send you {listed(near)}."


def _of_table(bidder: Bot, spot: Spot, figures: Figures, suit: int) -> Iterator[str]:
    said = {name: int(each[0, suit]) for name, each in figures.items() if each.ndim == 2}
    target = bidder.options.target
    first_call = Auction([], bidder.options).spot(hand_of(spot))
    level_score = spot._replace(our_need=target, their_need=target)
    ((_, others),) = figures_of(bidder, np.array([first_call, level_score], np.int32).T)

    yield _what_to_expect(spot, said["total"], int(others["total"][0, suit]))
    if is_stuck(spot):
        yield f"Everyone has passed, so as dealer you are stuck with {said['limit']}."
    elif is_partners_alone(spot):
        yield "Both opponents have passed, so a bid would only raise the price for partner."
    elif not said["limit"]:
        yield _why_pass(spot, said["total"])
    elif "gain" in said:
        yield from _why_bid(said)
    if (usual := int(others["limit"][1, suit])) != said["limit"]:
        yield f"The score matters: at 0 to 0 you would {f'go to {usual}' if usual else 'pass'}."


def _what_to_expect(spot: Spot, total: int, before: int) -> str:
    expected = f"If you take the contract, your side can expect about {total} in meld and counters"
    if total >= before + _WORTH_SAYING:
        why = ": partner has bid" * has_bit(spot.have_bid, PARTNER)
        return f"{expected}, which is {total - before} more than before the calls{why}."
    if total <= before - _WORTH_SAYING:
        why = ": partner has passed" * has_bit(spot.passed, PARTNER)
        return f"{expected}, which is {before - total} less than before the calls{why}."
    return f"{expected}."


def _why_bid(said: Mapping[str, int]) -> Iterator[str]:
    if said["gain"] < LEAST_GAIN:
        yield "For now a pass would do about as well, but the hand is too good to drop."
    if said["limit"] > said["total"]:
        yield (
            "The limit is more than you are likely to make. It pays only because the other side "
            "will often bid on, and a pass would hand it the contract."
        )
    elif said["limit"] > said["safe_bid"]:
        yield (
            "The limit is worth some risk of a set, since a pass gives the other side the contract "
            "and its choice of trump."
        )


def _why_pass(spot: Spot, total: int) -> str:
    if price_of(spot) > total:
        return f"A bid of {price_of(spot)} is more than the hand is likely to make."
    if spot.holder == ME and spot.sticks and spot.position == SEATS - 1:
        return f"It gains too little over a pass, which sticks the dealer with {spot.min_bid}."
    if not has_bit(spot.passed, PARTNER):
        return "Partner is still in, and a bid on this hand gains too little over a pass."
    return f"A bid of {price_of(spot)} gains too little over defending."
