"""Reading one hand of a record from its tags."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import product
from typing import NamedTuple, TypeVar

from pinochle_sim._base.counts import MAX_COUNT, read_seed
from pinochle_sim._base.errors import InputError, listed, note, quoted
from pinochle_sim._base.values import number_in, plain_name
from pinochle_sim._hands.auction import check_not_won, read_totals
from pinochle_sim._hands.records.hand import BySeat, HandRecord, Origin
from pinochle_sim._hands.records.lines import SEAT, SUIT_WORD, SYMBOL, LineError, at_line
from pinochle_sim._hands.records.read_moves import (
    NONE,
    Labels,
    NotedPlays,
    faces_named,
    read_auction,
    read_plays,
)
from pinochle_sim._hands.records.rows import result_of
from pinochle_sim._hands.records.tags import DEALT_TAGS, Tag
from pinochle_sim._hands.records.work_out import MELD_TAGS, worked_out
from pinochle_sim._rules.cards import SUITS, Cards, Suit, size
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS, WHO, Seat, left_of, right_of, seat_after, side_of
from pinochle_sim._rules.text.calls import check_contract, read_bid
from pinochle_sim._rules.text.notation import SUIT_WORDS, faces_in, gather, suit_letter
from pinochle_sim._rules.text.parsing import check_copies, read_hand, read_seat, read_suit
from pinochle_sim._rules.text.scale import points

T = TypeVar("T")

UNKNOWN = ("", "?")
_IN_DEAL = re.compile(rf"(?:({SEAT})\s*:\s*)?([^\s,;/|]+)", re.IGNORECASE)
_SIDE = re.compile(r"(?:(n)(?:orth)?\W?s(?:outh)?|e(?:ast)?\W?w(?:est)?)\s*[:=]?", re.IGNORECASE)
_CONTRACT = re.compile(
    rf"(?P<Bid>\d[\d,]*)\W*?(?:in\s+)?(?P<Trump>{SUIT_WORD}|[SHDC](?![a-z])|{SYMBOL})?"
    rf"\W*(?:by\s+)?(?P<Bidder>{SEAT})?\W*",
    re.IGNORECASE,
)
_IN_ORDER = ("Trump", "Sent", "Returned", *MELD_TAGS, "Play")


class Defaults(NamedTuple):
    """What the hands before one tell of it."""

    number: int
    names: Mapping[str, str]
    dealer: Seat | None
    score: tuple[int, int]


class HandReader:
    def __init__(self, tags: Mapping[str, Tag], options: Options, *, is_pbn: bool) -> None:
        self._options, self._is_pbn = options, is_pbn
        self._first_line = min(tag.line for tag in tags.values())
        self._tags = {
            name: tag
            for name, tag in tags.items()
            if tag.text not in UNKNOWN or (name in MELD_TAGS and not tag.text)
        }
        self._split_contract()
        self._calls = read_auction(self._tags.get("Auction", Tag("Auction")), options)
        self._plays = read_plays(self._tags.get("Play", Tag("Play")), options.deck)

    def read(self, defaults: Defaults) -> HandRecord:
        trump = self._read("Trump", self._trump)
        noted = HandRecord(
            self._options,
            number=defaults.number,
            dealer=0,
            score=self._read("Score", self.score_before) or defaults.score,
            origin=self._read("Seed", _origin),
            names=defaults.names,
            dealt=self._dealt(),
            trump=trump or 0,
            names_no_trump=trump == 0,
            sent=self._read("Sent", self._gift),
            returned=self._read("Returned", self._gift),
            noted_meld=tuple(self._read(tag, self._cards) for tag in MELD_TAGS),
            noted_result=self._read("Result", self.totals),
        )
        noted = self._with_auction(noted, defaults.dealer)
        needs_trump = self._check_order(noted)
        hand = self._only_reading(noted, SUITS if needs_trump else (noted.trump,))
        with self._blame("Result"):
            check_result(hand)
        return hand

    def _blame(self, name: str) -> AbstractContextManager[None]:
        return at_line(self._tags[name].line if name in self._tags else self._first_line)

    def _read(self, name: str, parse: Callable[[str], T]) -> T | None:
        with self._blame(name):
            return parse(self._tags[name].text) if name in self._tags else None

    def _split_contract(self) -> None:
        """Like `270D` or `270 in diamonds by West`. PBN has `Pass` where there is none."""
        tag = self._tags.get("Bid")
        if tag and plain_name(tag.text) == "pass":
            del self._tags["Bid"]
        elif tag and (found := _CONTRACT.fullmatch(tag.text)):
            for name, parse in (("Trump", self._trump), ("Bidder", read_seat)):
                if found[name] and self._read(name, parse) not in (None, parse(found[name])):
                    raise LineError(tag.line, f"That does not fit the {name} that is given.")
            parts = found.groupdict().items()
            self._tags |= {name: Tag(name, [(tag.line, text)]) for name, text in parts if text}

    def totals(self, text: str) -> tuple[int, int]:
        """NS's and then EW's, unless they are labelled the other way round."""
        label, bids = _SIDE.search(text), self._calls.typed or self._read("Bid", str) or ""
        try:
            first, second = read_totals(_SIDE.sub(" ", text), self._options, bids)
        except InputError:
            raise InputError(f"Write it like 'NS 450 EW -300', not {quoted(text)}.") from None
        return (second, first) if label and not label[1] else (first, second)

    def score_before(self, text: str) -> tuple[int, int]:
        return check_not_won(self.totals(text), self._options)

    def _trump(self, text: str) -> int:
        return 0 if plain_name(text) in NONE else read_suit(text)

    def _cards(self, text: str) -> Cards:
        return gather(faces_named(text, self._options.deck))

    def _gift(self, text: str) -> Cards | None:
        gift, passed = self._cards(text), self._options.pass_cards
        if size(gift) != passed:
            raise InputError(f"This table passes {passed or 'no'} cards, not {size(gift)}.")
        return gift if passed else None

    def _dealt(self) -> BySeat:
        hands: dict[Seat, Cards] = {}
        for line, seat, text in typed_hands(self._tags):
            with at_line(line):
                if seat in hands:
                    raise InputError(f"{WHO[seat]}'s hand is given twice.")
                try:
                    hands[seat] = read_hand(text, self._options.deck)
                except InputError as error:
                    raise InputError(f"In {WHO[seat]}'s hand: {error}") from None
                places = {f"{WHO[at]} has": faces_in(cards) for at, cards in hands.items()}
                check_copies(places, self._options.deck)
        return tuple(map(hands.get, range(SEATS)))

    def _with_auction(self, hand: HandRecord, in_turn: Seat | None) -> HandRecord:
        """Fill in the dealer, the calls and the contract. Any of them may tell another."""
        options, auction, calls = self._options, self._calls.auction, self._calls.calls
        bidder = self._read("Bidder", read_seat)
        bid = self._read("Bid", lambda text: check_contract(read_bid(text, options), options))
        turn, won_at = (
            auction.contract() if auction.is_over and not auction.is_passed_out else (0, 0)
        )
        by_bidder = None if bidder is None or not won_at else seat_after(bidder, -turn - 1)
        dealer = self._dealer(by_bidder, in_turn)
        winner = seat_after(left_of(dealer), turn)
        with self._blame("Bid" if bid else "Bidder"):
            if not calls and (bidder is None) != (bid is None):
                raise InputError(
                    "A contract needs both its Bidder and its Bid, or else the Auction."
                )
            if calls and (bid not in (None, won_at) or bidder not in (None, winner)):
                who = WHO[winner]
                ends = f"goes to {who} at {points(won_at)}" if won_at else "gives no contract"
                raise InputError(f"That does not fit the auction, which {ends}.")
        bidder, bid = (winner, won_at) if won_at else (bidder or 0, bid or 0)
        hand = replace(hand, dealer=dealer, calls=tuple(calls), bidder=bidder, bid=bid)
        _check_turns(self._calls.callers, hand.callers)
        return hand

    def _dealer(self, by_bidder: Seat | None, in_turn: Seat | None) -> Seat:
        named, first = self._read("Dealer", read_seat), self._calls.callers.get(0)
        by_first_call = first and right_of(first[0])
        for dealer in (named, by_first_call, by_bidder, in_turn):
            if dealer is not None:
                return dealer
        if (
            "Bid" in self._tags
            and "Auction" not in self._tags
            and self._options.first_lead == "bidder"
        ):
            return 0  # It makes no difference.
        with self._blame("Dealer"):
            raise InputError('The hand needs its dealer, like [Dealer "N"].')

    def _check_order(self, hand: HandRecord) -> bool:
        """Return whether it goes on past the naming of trump without saying what that was."""
        later = [n for n in _IN_ORDER if n in self._tags and (n != "Play" or self._plays.cards)]
        with self._blame("Auction"):
            if hand.is_misdealt and (hand.calls or hand.bid):
                raise InputError("A seat was dealt so many nines that the hand is thrown in.")
        for name in later:
            with self._blame(name):
                if not hand.bid:
                    raise InputError(
                        f"There can be no {name} without a contract. Give the Auction to its end, "
                        "or else the Bidder and the Bid."
                    )
                if name != "Trump" and hand.names_no_trump:
                    raise InputError(f"There can be no {name} without a Trump.")
        return bool(later) and "Trump" not in later

    def _only_reading(self, noted: HandRecord, trumps: tuple[Suit, ...]) -> HandRecord:
        """Try each trump, and each way of laying tricks out. Only the true one keeps the rules."""
        layouts = [False, True] if self._plays.may_be_in_columns else [False]
        layouts.sort(reverse=self._is_pbn or bool(self._plays.columns))
        found, faults = dict[Suit, tuple[HandRecord, bool]](), dict[LineError, Suit]()
        for trump, in_columns in product(trumps, layouts):
            try:
                if trump not in found:
                    found[trump] = self._played(replace(noted, trump=trump), in_columns), in_columns
            except LineError as fault:
                faults[fault] = trump
        if not found:
            furthest = max(faults, key=lambda fault: fault.line)
            guess = f"No Trump is given, and no suit fits. With {_suit_word(faults[furthest])}"
            raise LineError(furthest.line, f"{guess}: " * (len(trumps) > 1) + furthest.fault)
        if len(found) > 1:
            suits = listed(map(_suit_word, found))
            raise LineError(
                self._first_line,
                f'Trump could be {suits} in this hand. Add a line like "Trump: H".',
            )
        ((hand, in_columns),) = found.values()
        if in_columns and not layouts[0]:
            note("The tricks fit only if each column is one seat's, so they are read that way.")
        return hand

    def _played(self, noted: HandRecord, in_columns: bool) -> HandRecord:
        plays = (
            self._plays.from_columns(noted.players[0], noted.trump) if in_columns else self._plays
        )
        noted = replace(noted, plays=tuple(plays.cards))
        if noted.trump:
            _check_turns(plays.players, noted.players)
        for turn, (seat, line) in plays.winners.items():
            if turn < len(noted.players) and seat != (winner := noted.players[turn]):
                raise LineError(line, f"{WHO[winner]} wins that trick, not {WHO[seat]}.")

        def blame(name: str, turn: int) -> AbstractContextManager[None]:
            return at_line(plays.lines[turn]) if name == "Play" else self._blame(name)

        try:
            return worked_out(noted, blame)
        except LineError as error:
            raise LineError(error.line, error.fault + _short_trick(plays)) from None


def _suit_word(suit: Suit) -> str:
    return SUIT_WORDS[suit_letter(suit)] if suit else "no trump"


def _check_turns(labels: Labels, seats: Sequence[Seat]) -> None:
    for turn, (seat, line) in labels.items():
        if turn < len(seats) and seat != seats[turn]:
            raise LineError(line, f"It is {WHO[seats[turn]]}'s turn there, not {WHO[seat]}'s.")


def _short_trick(plays: NotedPlays) -> str:
    """A card that is left out shows as an impossible one, some way further on."""
    *counts, _ = Counter(plays.lines).items() or [(0, 0)]
    odd = [(line, count) for line, count in counts if count % SEATS]
    return " Line {} has {} cards.".format(*odd[0]) if len(odd) == 1 < len(counts) else ""


def typed_hands(tags: Mapping[str, Tag]) -> Iterator[tuple[int, Seat, str]]:
    seat = None
    for line, text in tags.get("Deal", Tag("Deal")).parts:
        for label, cards in _IN_DEAL.findall(text):
            with at_line(line):
                if not label and seat is None:
                    raise InputError("A deal starts with a seat, like S:A9.AATKQ.KQ9.AJ.")
                if cards not in ("-", "?") and "." not in cards:
                    raise InputError(
                        f"In Deal, write each hand like A9.AATKQ.KQ9.AJ, not {quoted(cards)}. "
                        "For any other way, use DealtN, DealtE, DealtS and DealtW."
                    )
            seat = read_seat(label) if label else left_of(seat or 0)
            if "." in cards:
                yield line, seat, cards
    for seat, name in enumerate(DEALT_TAGS):
        if (tag := tags.get(name)) and tag.text not in UNKNOWN:
            yield tag.line, seat, tag.text


def check_result(hand: HandRecord) -> None:
    result, noted = result_of(hand), hand.noted_result
    if noted is None or result is None:
        return
    if noted != result:
        raise InputError(
            f"By the cards, the result is NS {points(result[0])} EW {points(result[1])}. "
            "If your table scores in another way, give its Rules."
        )
    if not hand.bid and any(noted):
        raise InputError("Nobody scores without a contract. Give the Auction to its end.")
    side, meld = side_of(hand.bidder), hand.side_meld(hand.bidder)
    most = hand.options.max_bid if meld is None else meld + hand.options.deck.all_counters
    could_make = hand.bid <= noted[side] <= most and not hand.is_thrown_in
    if not (could_make or noted[side] == -hand.bid):
        raise InputError(
            f"With that contract and meld, the bidders cannot score {points(noted[side])}."
        )
    if not 0 <= noted[1 - side] <= 2 * hand.options.max_bid:
        raise InputError(f"The defenders cannot score {points(noted[1 - side])}.")


def _origin(text: str) -> Origin:
    seed, *numbers = text.split("/", 2)
    each = (number_in(number.strip(), range(MAX_COUNT), "A number in Seed") for number in numbers)
    return Origin(read_seed(seed.strip()), *each)
