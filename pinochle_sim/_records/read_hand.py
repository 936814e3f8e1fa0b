"""Reading one hand of a record from its tags."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sized
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TypeVar

from pinochle_sim._auctions.parse import Auction, check_not_won, read_totals
from pinochle_sim._errors import InputError, quoted
from pinochle_sim._records.hand import BySeat, HandRecord, Origin
from pinochle_sim._records.rows import result_of
from pinochle_sim._records.tags import DEALT_TAGS, Tag, at_line
from pinochle_sim._records.work_out import MELD_TAGS, worked_out
from pinochle_sim._rules.auction import PASS
from pinochle_sim._rules.cards import Cards, Face, size
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import (
    SEAT_WORDS,
    SEATS,
    WHO,
    Seat,
    left_of,
    right_of,
    seat_after,
    side_of,
)
from pinochle_sim._rules.text.calls import check_contract, read_bid, read_calls
from pinochle_sim._rules.text.notation import faces_in, gather
from pinochle_sim._rules.text.parsing import (
    check_copies,
    names_no_suit,
    read_cards,
    read_hand,
    read_seat,
    read_suit,
)
from pinochle_sim._rules.text.scale import points
from pinochle_sim._runs.counts import MAX_COUNT, read_seed
from pinochle_sim._values import number_in, plain_name

T = TypeVar("T")

_NONE = ("", "_", "none", "nothing", "0")
_UNKNOWN = ("", "?")
_SEAT = r"(north|east|south|west|[nesw])"
_LABEL = re.compile(rf"\b{_SEAT}\s*:|^\s*{_SEAT}\s*$", re.IGNORECASE)
_ALL_PASS = re.compile(r"\b(?:AP|all pass)\W*$", re.IGNORECASE)
_IN_DEAL = re.compile(rf"(?:{_SEAT}\s*:\s*)?([^\s,;/|]+)", re.IGNORECASE)
_TRICK_NUMBER = re.compile(
    r"^\s*(?:trick\s*\d{1,2}[.:)]?|\d{1,2}(?:\s*[.:)]|(?=\s+(?:[ATKQJ9]|10)\S)))", re.IGNORECASE
)
_SIDE = re.compile(r"(?:(n)(?:orth)?\W?s(?:outh)?|e(?:ast)?\W?w(?:est)?)\s*[:=]?", re.IGNORECASE)
_LIKE_A_HAND = re.compile(r"(?:[ATKQJ910-]*\.){3}|(?:\b[ATKQJ9][SHDC]\b.*){6}", re.IGNORECASE)
_IN_ORDER = ("Trump", "Sent", "Returned", *MELD_TAGS, "Play")


class HandReader:
    def __init__(
        self,
        tags: Mapping[str, Tag],
        options: Options,
        last: HandRecord | None,
        score: tuple[int, int],
    ) -> None:
        """`last` is the hand before, and `score` what that left."""
        self._options, self._last, self._score = options, last, score
        self._first_line = min(tag.line for tag in tags.values())
        self._tags = {
            name: tag
            for name, tag in tags.items()
            if tag.text not in _UNKNOWN or (name in MELD_TAGS and not tag.text)
        }
        self._play_lines: list[int] = []
        self._labels: dict[str, dict[int, tuple[Seat, int]]] = {"Auction": {}, "Play": {}}
        """For the moves that say who made them: that seat and the line, by turn."""

    def read(self) -> HandRecord:
        last, trump = self._last, self._read("Trump", self._trump)
        number = self._read("Hand", lambda text: number_in(text, range(MAX_COUNT), "Hand"))
        noted = HandRecord(
            self._options,
            number=(last.number + 1 if last else 1) if number is None else number,
            dealer=0,
            score=self._read("Score", self._score_before) or self._score,
            origin=self._read("Seed", _origin),
            names={**(last.names if last else {}), **dict(self._names())},
            dealt=self._dealt(),
            trump=trump or 0,
            names_no_trump=trump == 0,
            sent=self._read("Sent", self._gift),
            returned=self._read("Returned", self._gift),
            noted_meld=tuple(self._read(tag, self._cards) for tag in MELD_TAGS),
            plays=tuple(self._plays()),
            noted_result=self._read("Result", self._totals),
        )
        noted = self._with_auction(noted)
        self._check_order(noted)
        self._check_labels(noted)
        hand = self._worked_out(noted)
        self._check_result(hand)
        return hand

    def _blame(self, name: str, turn: int = 0) -> AbstractContextManager[None]:
        if name == "Play" and self._play_lines:
            return at_line(self._play_lines[turn])
        return at_line(self._tags[name].line if name in self._tags else self._first_line)

    def _read(self, name: str, parse: Callable[[str], T]) -> T | None:
        with self._blame(name):
            return parse(self._tags[name].text) if name in self._tags else None

    def _names(self) -> Iterator[tuple[str, str]]:
        for seat, word in SEAT_WORDS.items():
            if name := self._read(word, str):
                with self._blame(word):
                    if _LIKE_A_HAND.match(name):
                        raise InputError(f"{word} is a player's name. Give cards as Dealt{seat}.")
                yield seat, name

    def _totals(self, text: str) -> tuple[int, int]:
        """NS's and then EW's, unless they are labelled the other way round."""
        label, bids = _SIDE.search(text), self._tags.get("Auction") or self._tags.get("Bid")
        calls = (
            _ALL_PASS.sub("", " ".join(_LABEL.sub(" ", t) for t in bids.lines.values()))
            if bids
            else ""
        )
        try:
            first, second = read_totals(_SIDE.sub(" ", text), self._options, calls)
        except InputError:
            raise InputError(f"Write it like 'NS 450 EW -300', not {quoted(text)}.") from None
        return (second, first) if label and not label[1] else (first, second)

    def _score_before(self, text: str) -> tuple[int, int]:
        return check_not_won(self._totals(text), self._options)

    def _trump(self, text: str) -> int:
        return 0 if plain_name(text) in _NONE else read_suit(text)

    def _faces(self, text: str) -> list[Face]:
        if plain_name(text) in _NONE:
            return []
        if names_no_suit(text):
            raise InputError(f"{quoted(text)} names no suit. Write cards like 'KS QS'.")
        return read_cards(text, self._options.deck)

    def _cards(self, text: str) -> Cards:
        return gather(self._faces(text))

    def _gift(self, text: str) -> Cards | None:
        gift, passed = self._cards(text), self._options.pass_cards
        if size(gift) != passed:
            raise InputError(f"This table passes {passed or 'no'} cards, not {size(gift)}.")
        return gift if passed else None

    def _dealt(self) -> BySeat:
        hands: dict[Seat, Cards] = {}
        for line, seat, text in self._typed_hands():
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

    def _typed_hands(self) -> Iterator[tuple[int, Seat, str]]:
        seat = None
        for line, text in self._tags.get("Deal", Tag("Deal")).lines.items():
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
            if tag := self._tags.get(name):
                yield tag.line, seat, tag.text

    def _parts(self, name: str, so_far: Sized) -> Iterator[tuple[int, str]]:
        """The calls or the plays, by line. A seat's name before some says who made the first."""
        for line, text in self._tags.get(name, Tag(name)).lines.items():
            text = _TRICK_NUMBER.sub("", text) if name == "Play" else text
            start = 0
            for label in _LABEL.finditer(text):
                yield line, text[start : label.start()]
                self._labels[name][len(so_far)] = read_seat(label[1] or label[2]), line
                start = label.end()
            yield line, text[start:]

    def _plays(self) -> Iterator[Face]:
        most = self._options.deck.pack_size
        for line, text in self._parts("Play", self._play_lines):
            with at_line(line):
                cards = self._faces(text.replace("*", ""))
                self._play_lines += [line] * len(cards)
                if len(self._play_lines) > most:
                    raise InputError(f"That makes more than the pack's {most} cards.")
            yield from cards

    def _auction(self) -> tuple[Auction, list[int]]:
        auction, calls = Auction([], self._options), list[int]()
        for line, text in self._parts("Auction", calls):
            with at_line(line):
                for call in read_calls(_ALL_PASS.sub("", text), self._options):
                    auction.add(call)
                    calls.append(call)
            while _ALL_PASS.search(text) and not auction.is_over:
                auction.add(PASS)
                calls.append(PASS)
        return auction, calls

    def _with_auction(self, hand: HandRecord) -> HandRecord:
        """Fill in the dealer, the calls and the contract. Any of them may tell another."""
        options, (auction, calls) = self._options, self._auction()
        bidder = self._read("Bidder", read_seat)
        bid = self._read("Bid", lambda text: check_contract(read_bid(text, options), options))
        turn, won_at = (
            auction.contract() if auction.is_over and not auction.is_passed_out else (0, 0)
        )
        dealer = self._dealer(
            None if bidder is None or not won_at else seat_after(bidder, -turn - 1)
        )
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
        return replace(hand, dealer=dealer, calls=tuple(calls), bidder=bidder, bid=bid)

    def _dealer(self, by_bidder: Seat | None) -> Seat:
        named, first = self._read("Dealer", read_seat), self._labels["Auction"].get(0)
        by_first_call = first and right_of(first[0])
        in_turn = left_of(self._last.dealer) if self._last else None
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

    def _check_order(self, hand: HandRecord) -> None:
        later = [
            name for name in _IN_ORDER if name in self._tags and (name != "Play" or hand.plays)
        ]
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
                if name != "Trump" and not hand.trump:
                    raise InputError(f"There can be no {name} without a Trump.")

    def _check_labels(self, hand: HandRecord) -> None:
        for name, seats in (("Auction", hand.callers), ("Play", hand.players)):
            for turn, (seat, line) in self._labels[name].items():
                with at_line(line):
                    if seat != seats[turn] and (name == "Auction" or hand.trump):
                        raise InputError(
                            f"It is {WHO[seats[turn]]}'s turn there, not {WHO[seat]}'s."
                        )

    def _worked_out(self, noted: HandRecord) -> HandRecord:
        """A card that is left out shows as an impossible one, some way further on."""
        try:
            return worked_out(noted, self._blame)
        except InputError as error:
            *counts, _ = Counter(self._play_lines).items() or [(0, 0)]
            odd = [(line, count) for line, count in counts if count != SEATS]
            if len(odd) != 1 or len(counts) == 1:
                raise
            raise InputError("{} Line {} has {} cards.".format(error, *odd[0])) from None

    def _check_result(self, hand: HandRecord) -> None:
        result, noted = result_of(hand), hand.noted_result
        if noted is None or result is None:
            return
        with self._blame("Result"):
            if noted != result:
                raise InputError(
                    f"By the cards, the result is NS {points(result[0])} EW {points(result[1])}. "
                    "If your table scores in another way, give its Rules."
                )
            if not hand.bid and any(noted):
                raise InputError("Nobody scores without a contract. Give the Auction to its end.")
            side, meld = side_of(hand.bidder), hand.side_meld(hand.bidder)
            most = self._options.max_bid if meld is None else meld + self._options.deck.all_counters
            could_make = hand.bid <= noted[side] <= most and not hand.is_thrown_in
            if not (could_make or noted[side] == -hand.bid):
                raise InputError(
                    f"With that contract and meld, the bidders cannot score {points(noted[side])}."
                )
            if not 0 <= noted[1 - side] <= 2 * self._options.max_bid:
                raise InputError(f"The defenders cannot score {points(noted[1 - side])}.")


def _origin(text: str) -> Origin:
    seed, *numbers = text.split("/", 2)
    each = (number_in(number.strip(), range(MAX_COUNT), "A number in Seed") for number in numbers)
    return Origin(read_seed(seed.strip()), *each)
