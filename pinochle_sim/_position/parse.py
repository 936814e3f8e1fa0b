"""A position as it is typed: what one seat knows, each fact read and checked by itself."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pinochle_sim._auctions.parse import Auction, read_score
from pinochle_sim._errors import InputError, blaming, quoted
from pinochle_sim._files import entries, read_toml
from pinochle_sim._rules.cards import Cards, Face, Suit, size
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES, Seat, left_of, seat_after
from pinochle_sim._rules.text import house
from pinochle_sim._rules.text.calls import check_contract, read_bid, read_calls
from pinochle_sim._rules.text.notation import gather
from pinochle_sim._rules.text.parsing import names_no_suit, read_cards, read_seat, read_suit
from pinochle_sim._rules.text.scale import points
from pinochle_sim._values import choose, plain_name, whole_number

MELD_KEYS = tuple(f"meld_{seat.lower()}" for seat in SEAT_NAMES)
KEYS = (
    *("hand", "seat", "trump", "bid", "bidder", "dealer", "auction", "sent", "returned"),
    *MELD_KEYS,
    *("plays", "score"),
)
_SOUTH = SEAT_NAMES.index("S")
_NO_CARDS = ("", "_", "none", "nothing", "0")
_REMEDIES = {
    **dict.fromkeys(MELD_KEYS, " Give the cards that were shown, like 'KS QS', not their points."),
    "plays": " Give just the cards in order, like 'AS QS KS', with no seats.",
}


@dataclass(frozen=True)
class Position:
    seat: Seat
    hand: Cards
    bidder: Seat
    bid: int
    dealer: Seat
    calls: list[int]
    """Empty if the auction was not given."""
    trump: Suit
    """0 if it has yet to be named."""
    sent: Cards
    returned: Cards
    shown: dict[Seat, Cards]
    """For the seats whose meld was given."""
    plays: list[Face]
    score: tuple[int, int]
    """This side's total in the match, and the other's."""


def read_position_file(path: Path) -> dict[str, Any]:
    document = read_toml(path)
    with blaming(path):
        lines = list(entries(document, "position"))
        for key in (key for key, _ in lines if plain_name(key) in house.NAMES):
            raise InputError(f"{key} is a rule, and goes in a file for --rules.")
        return {choose("fact of a position called", key, KEYS): value for key, value in lines}


@contextmanager
def _reading(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"In {key}: {error}{_REMEDIES.get(key, '')}") from None


def read_position(typed: Mapping[str, Any], options: Options) -> Position:
    """From any of `KEYS`. One that is None or blank is left out, but a blank meld is no meld."""
    given = {
        key: value
        for key, value in typed.items()
        if value is not None and (plain_name(value) or key in MELD_KEYS)
    }

    def faces(key: str) -> list[Face]:
        if plain_name(given.get(key, "")) in _NO_CARDS:
            return []
        with _reading(key):
            if key != "hand" and names_no_suit(given[key]):
                raise InputError(f"{quoted(given[key])} names no suit.")
            return read_cards(given[key], options.deck)

    def seat(key: str) -> Seat | None:
        with _reading(key):
            return read_seat(given[key]) if key in given else None

    if "hand" not in given:
        raise InputError("A position needs a hand, like A9.AATKQ.KQ9.AJ.")
    me = _SOUTH if "seat" not in given else read_seat(given["seat"])
    calls = read_calls(given.get("auction"), options)
    bid = read_bid(given["bid"], options) if "bid" in given else None
    if calls:
        dealer, bidder, bid = _from_auction(calls, seat("dealer"), seat("bidder"), bid, options)
    else:
        named = seat("bidder")
        if named is None or bid is None:
            raise InputError(
                "A position needs the contract: give the bidder and the bid, or else the dealer "
                "and the auction. For advice during the auction, use pinsim bid."
            )
        if options.first_lead != "bidder" and "dealer" not in given:
            raise InputError("At this table the seat after the dealer leads, so give the dealer.")
        bidder, dealer = named, seat("dealer") or 0
        check_contract(bid, options)
    # They show whether the score too is on the scale where a run is 15.
    bids_as_typed = given["auction"] if any(calls) else [whole_number(given.get("bid", bid), "bid")]
    gifts = {key: gather(faces(key)) for key in ("sent", "returned")}
    for key, gift in gifts.items():
        if size(gift) not in (0, options.pass_cards):
            passed = options.pass_cards or "no"
            raise InputError(f"This table passes {passed} cards, but {key} has {size(gift)}.")
    return Position(
        seat=me,
        hand=gather(faces("hand")),
        bidder=bidder,
        bid=bid,
        dealer=dealer,
        calls=calls,
        trump=read_suit(given["trump"]) if "trump" in given else 0,
        shown={at: gather(faces(key)) for at, key in enumerate(MELD_KEYS) if key in given},
        plays=faces("plays"),
        score=read_score(given.get("score"), options, bids_as_typed),
        **gifts,
    )


def _from_auction(
    calls: list[int], dealer: Seat | None, bidder: Seat | None, bid: int | None, options: Options
) -> tuple[Seat, Seat, int]:
    """The dealer, the bidder and the bid. Either seat tells the other."""
    turn, won_at = Auction(calls, options).contract()
    if dealer is None:
        if bidder is None:
            raise InputError("The calls do not say who made them. Give the dealer or the bidder.")
        dealer = seat_after(bidder, -turn - 1)
    winner = seat_after(left_of(dealer), turn)
    if bidder not in (None, winner) or bid not in (None, won_at):
        raise InputError(
            f"With {SEAT_NAMES[dealer]} dealing, that auction goes to {SEAT_NAMES[winner]} at "
            f"{points(won_at)}, which is not the bidder and the bid that were given."
        )
    return dealer, winner, won_at
