"""What a user settles for every deal of a run: its cards, the dealer, the contract, the score."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import cleaned, several
from pinochle_sim._engine.preset import Preset
from pinochle_sim._engine.swap import CardSwap
from pinochle_sim._hands.auction import check_not_won, read_totals
from pinochle_sim._hands.card_swap import Swap, read_swap
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import KINGS, NO_CARDS, QUEENS, Cards, Face, Suit
from pinochle_sim._rules.decks import Deck
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS, SEATS, SIDE_NAMES, Seat
from pinochle_sim._rules.text.calls import check_contract, read_bid
from pinochle_sim._rules.text.notation import SUIT_WORDS, format_cards, gather, suit_letter
from pinochle_sim._rules.text.parsing import (
    check_copies,
    check_hand,
    read_cards,
    read_seat,
    read_suit,
)
from pinochle_sim._rules.text.scale import points

Fixed = str | Iterable[str] | Mapping[str, str | Iterable[str]] | None
"""Cards by seat, or text such as "N=AS AS". Cards with no seat are South's."""


@dataclass(frozen=True)
class Setup:
    cards: tuple[Cards, ...] = (NO_CARDS,) * SEATS
    dealer: Seat | None = None
    bidder: Seat | None = None
    bid: int = 0
    trump: Suit = 0
    given: str = ""
    """A condition that every deal must meet."""
    swap: Swap | None = None
    score: tuple[int, int] = (0, 0)
    """NS's and EW's, at the start of each match."""

    @property
    def chooses_deals(self) -> bool:
        return bool(self.given or self.swap)

    def by_name(self) -> dict[str, Any]:
        """As a manifest stores it, and as `read_setup` takes it back."""
        seats = zip(SEAT_NAMES, self.cards, strict=True)
        named = {
            "fix": {seat: format_cards(cards) for seat, cards in seats if cards.once},
            "dealer": self.dealer is not None and SEAT_NAMES[self.dealer],
            "bidder": self.bidder is not None and SEAT_NAMES[self.bidder],
            "bid": self.bid,
            "trump": self.trump and suit_letter(self.trump),
            "given": self.given,
            "swap": self.swap and self.swap.name,
            "score": any(self.score) and dict(zip(SIDE_NAMES, self.score, strict=True)),
        }
        return {name: value for name, value in named.items() if value}

    def preset(self, *, swapped: bool = False) -> Preset:
        preset: Any = Preset.new(
            fixes_cards=any(cards.once for cards in self.cards),
            fixes_dealer=self.dealer is not None,
            dealer=self.dealer or 0,
            bid=self.bid,
            bidder=self.bidder or 0,
            trump=self.trump,
            score=self.score,
        )
        if swapped and self.swap:
            preset.swap = CardSwap.new(
                seat=self.swap.seat, gives=self.swap.gives, takes=self.swap.takes
            )
        for seat, cards in enumerate(self.cards):
            for copy, faces in cards._asdict().items():
                preset.cards[copy][seat] = faces
        return preset  # type: ignore[no-any-return]


NOTHING_FIXED = Setup()


def read_setup(
    options: Options,
    fix: Fixed = None,
    dealer: object = None,
    bidder: object = None,
    bid: object = None,
    trump: Any = None,
    given: object = None,
    swap: object = None,
    score: object = None,
) -> Setup:
    cards = _read_fixed(fix, options.deck)
    setup = Setup(
        cards,
        None if dealer is None else read_seat(dealer),
        given=_read_given(given),
        swap=None if swap is None else read_swap(swap, options.deck),
        score=_read_start(score, options),
    )
    if bid is None:
        if bidder is not None or trump is not None:
            usual = options.min_bid + 8 * options.deck.counter
            raise InputError(f"A forced contract needs its bid too, such as --bid {usual}.")
        return setup
    holders = [seat for seat, held in enumerate(cards) if held.once]
    if bidder is None and len(holders) != 1:
        raise InputError("Say who holds the contract, such as --bidder S.")
    seat = holders[0] if bidder is None else read_seat(bidder)
    suit = 0 if trump is None else read_suit(trump)
    if suit & ~legal_trumps(cards[seat], options.rules()):
        marriage = f"{SEAT_NAMES[seat]}='K{suit_letter(suit)} Q{suit_letter(suit)}'"
        raise InputError(
            f"At this table trump needs a marriage. Deal the bidder one, with --fix {marriage}, "
            "or leave out --trump."
        )
    if setup.swap and suit and options.trump_needs_marriage:
        spared = setup.swap.sparing(seat, suit & (KINGS | QUEENS))
        if not (spared.gives and spared.takes):
            raise InputError(
                "That swap could break the marriage that trump needs. Leave out --trump."
            )
        setup = replace(setup, swap=spared)
    return replace(
        setup, bidder=seat, bid=check_contract(read_bid(bid, options), options), trump=suit
    )


def _read_start(typed: object, options: Options) -> tuple[int, int]:
    """A mapping is as a manifest stores it, in full points whatever the table's scale."""
    if isinstance(typed, Mapping):
        typed, options = (
            [typed.get(side) for side in SIDE_NAMES],
            replace(options, small_scale=False),
        )
    if typed is None:
        return 0, 0
    return check_not_won(read_totals(typed, options, "", order="NS's and then EW's"), options)


def _read_given(typed: object) -> str:
    """Several conditions must all be met."""
    each = [" ".join(cleaned(text).split()) for text in several(typed)]
    if not all(each):
        raise InputError("--given is empty. Describe the deals, like: run_s and aces_n = 0")
    return " and ".join(f"({text})" for text in each) if len(each) > 1 else "".join(each)


def _read_fixed(typed: Fixed, deck: Deck) -> tuple[Cards, ...]:
    fixed: dict[Seat, list[Face]] = {}
    for who, held in _seats_and_cards(typed):
        seat = read_seat(who or "S")
        name = SEAT_WORDS[SEAT_NAMES[seat]]
        if seat in fixed:
            raise InputError(
                f"{name}'s cards are fixed twice. Give each seat once, like N='AS AS'."
            )
        try:
            fixed[seat] = read_cards(held, deck)
            check_hand(fixed[seat], range(1, deck.hand_size + 1), "A fixed hand", deck)
        except InputError as error:
            hint = "" if who else " To name another seat, write it like N='AS AS'."
            raise InputError(f"In {name}'s fixed cards: {error}{hint}") from None
    hands = {f"{who} has": fixed.get(seat, []) for seat, who in enumerate(SEAT_WORDS.values())}
    check_copies(hands, deck)
    return tuple(map(gather, hands.values()))


def _seats_and_cards(typed: Fixed) -> Iterator[tuple[object, Any]]:
    if isinstance(typed, Mapping):
        yield from typed.items()
        return
    for text in typed if isinstance(typed, list | tuple) else [] if typed is None else [typed]:
        if not isinstance(text, str) or text.count("=") > 1:
            raise InputError(f"Fix one seat's cards at a time, like N='AS AS', not {quoted(text)}.")
        who, _, held = text.rpartition("=")
        yield who, held


def setup_words(setup: Mapping[str, Any]) -> list[str]:
    """A stored setup, as a sentence for each thing that it settles."""
    said = [f"{SEAT_WORDS[seat]} is dealt {cards}" for seat, cards in setup.get("fix", {}).items()]
    if "given" in setup:
        said.append(f"Only deals where {setup['given']}")
    if "swap" in setup:
        said.append(
            f"Only deals that can be played again after {read_swap(setup['swap']).in_words}"
        )
    if "score" in setup:
        ns, ew = (points(setup["score"][side]) for side in SIDE_NAMES)
        said.append(f"Each match starts with NS on {ns} and EW on {ew}")
    if "dealer" in setup:
        said.append(f"{SEAT_WORDS[setup['dealer']]} deals")
    if "bid" in setup:
        suit = f" in {SUIT_WORDS[setup['trump']]}" if "trump" in setup else ""
        said.append(
            f"{SEAT_WORDS[setup['bidder']]} plays {points(setup['bid'])}{suit}, with no auction"
        )
    return said
