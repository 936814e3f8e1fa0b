"""A position as it is typed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pinochle_sim._base.errors import InputError, blaming, note, quoted
from pinochle_sim._base.files import entries, read_toml
from pinochle_sim._base.values import choose, exact_number, number_in, plain_name, whole_number
from pinochle_sim._engine.facts import LACKS_GIFT
from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP
from pinochle_sim._hands.auction import Auction, read_score
from pinochle_sim._hands.facts import MELD_TOTALS, Facts, ImpossibleError, Meld, position_from
from pinochle_sim._hands.forgotten import FORGOTTEN, positions_from
from pinochle_sim._hands.position import SeatView
from pinochle_sim._rules.cards import NO_CARDS, Cards, Face, minus, plus, size
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import (
    SEAT_NAMES,
    WHO,
    Seat,
    left_of,
    partner_of,
    right_of,
    seat_after,
    side_of,
)
from pinochle_sim._rules.text import rule_list
from pinochle_sim._rules.text.calls import check_contract, read_bid, read_calls, scale_of_auction
from pinochle_sim._rules.text.notation import faces_in, format_cards, gather
from pinochle_sim._rules.text.parsing import (
    check_copies,
    check_size,
    names_no_suit,
    read_cards,
    read_seat,
    read_suit,
)
from pinochle_sim._rules.text.scale import DIVISOR, points

MELD_KEYS = tuple(f"meld_{seat.lower()}" for seat in SEAT_NAMES)
KEYS = (
    *("hand", "seat", "trump", "bid", "bidder", "dealer", "auction", "sent", "returned"),
    *MELD_KEYS,
    *("plays", "score"),
)
_OF_AUCTION = {"hand", "seat", "dealer", "auction", "score"}
_SOUTH = SEAT_NAMES.index("S")
_NO_CARDS = ("", "_", "none", "nothing", "0")
_FOR_PLAYS = " Give just the cards in order, like 'AS QS x KS', with no seats."
_FORGOTTEN = re.compile(r"(?<![^\s,])[x?](?![^\s,])", re.IGNORECASE)
TO_REVIEW = "To learn from a hand that has been played, give its record to pinsim review."


def read_position_file(path: Path) -> dict[str, Any]:
    document = read_toml(path)
    with blaming(path):
        lines = list(entries(document, "position"))
        for key in (key for key, _ in lines if plain_name(key) in rule_list.NAMES):
            raise InputError(f"{key} is a rule, and goes in a file for --rules.")
        return {choose("fact of a position called", key, KEYS): value for key, value in lines}


def read_position(typed: Mapping[str, Any], options: Options) -> list[SeatView]:
    """From any of `KEYS`. Forgotten plays give a position for each way that they may have gone."""
    given = _Given(typed, options)
    facts = given.after_auction(given.auction()) if given.is_after_auction else given.auction()
    if FORGOTTEN in facts.plays:
        return positions_from(facts)
    faults = []
    for hand in _readings_of_hand(facts):
        try:
            return [position_from(facts._replace(hand=hand))]
        except ImpossibleError as fault:
            faults.append(fault)
    raise next((each for each in faults if each.fault != LACKS_GIFT), faults[0])


class _Given:
    """A fact that is None or blank is left out, but a blank meld is no meld."""

    def __init__(self, typed: Mapping[str, Any], options: Options) -> None:
        self._options = options
        self._typed = {
            key: value
            for key, value in typed.items()
            if value is not None
            and (key in MELD_KEYS or (value not in ((), []) and plain_name(value)))
        }
        if "hand" not in self._typed:
            raise InputError("A position needs a hand, like A9.AATKQ.KQ9.AJ.")
        self._auction = Auction(read_calls(self._typed.get("auction"), options), options)
        self.is_after_auction = self._auction.is_over or bool(self._typed.keys() - _OF_AUCTION)

    def auction(self) -> Facts:
        """The facts as they stand at a call."""
        given, options, me = self._typed, self._options, self._seat("seat")
        me, calls = _SOUTH if me is None else me, read_calls(given.get("auction"), options)
        ours, theirs = read_score(given.get("score"), options, self._bids_as_typed(calls))
        dealer = self._seat("dealer")
        return Facts(
            options,
            CALL,
            me,
            seat_after(me, -self._auction.position) if dealer is None else dealer,
            gather(self._cards("hand")),
            (theirs, ours) if side_of(me) else (ours, theirs),
            tuple(calls),
            luck=0,
        )

    def after_auction(self, facts: Facts) -> Facts:
        given, (dealer, bidder, bid) = self._typed, self._contract(facts.calls)
        sent, returned = self._gift("sent"), self._gift("returned")
        facts = facts._replace(
            dealer=dealer,
            bidder=bidder,
            bid=bid,
            trump=read_suit(given["trump"]) if "trump" in given else 0,
            sent=sent or NO_CARDS,
            returned=returned or NO_CARDS,
            meld=tuple(self._meld(key, facts.calls) for key in MELD_KEYS),
            plays=tuple(self._cards("plays")),
        )
        facts = facts._replace(phase=_phase_of(facts, "sent" in given, "returned" in given))
        if sent is None or returned is None:
            note("Part of the exchange is forgotten, so the advice goes without any of it.")
            return facts._replace(sent=NO_CARDS, returned=NO_CARDS)
        return facts

    def _bids_as_typed(self, calls: Sequence[int]) -> object:
        """They show whether the other figures too are on the scale where a run is 15."""
        if any(calls) or "bid" not in self._typed:
            return self._typed.get("auction", "")
        return [whole_number(self._typed["bid"], "bid")]

    @contextmanager
    def _reading(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise InputError(f"In {key}: {error}{_FOR_PLAYS * (key == 'plays')}") from None

    def _seat(self, key: str) -> Seat | None:
        with self._reading(key):
            return read_seat(self._typed[key]) if key in self._typed else None

    def _cards(self, key: str) -> list[Face]:
        """With `FORGOTTEN` for each x."""
        typed, cards = self._typed.get(key, ""), list[Face]()
        if plain_name(typed) in _NO_CARDS:
            return []
        with self._reading(key):
            is_list = isinstance(typed, list | tuple) and all(isinstance(c, str) for c in typed)
            text = " ".join(typed) if is_list else typed
            parts = _FORGOTTEN.split(text) if isinstance(text, str) else [text]
            if len(parts) > 1 and key not in ("plays", "sent", "returned"):
                raise InputError("An x stands only for a card that was played or passed.")
            for part in parts:
                if plain_name(part).strip(",_"):
                    if key != "hand" and names_no_suit(part):
                        raise InputError(f"{quoted(part)} names no suit.")
                    cards += read_cards(part, self._options.deck)
                cards.append(FORGOTTEN)
        return cards[:-1]

    def _gift(self, key: str) -> Cards | None:
        """None if some of it is forgotten."""
        cards, passed = self._cards(key), self._options.pass_cards
        if len(cards) not in (0, passed):
            raise InputError(
                f"This table passes {passed or 'no'} cards, but {key} has {len(cards)}."
            )
        return None if FORGOTTEN in cards else gather(cards)

    def _meld(self, key: str, calls: Sequence[int]) -> Meld:
        if key not in self._typed:
            return None
        if (total := exact_number(self._typed[key])) is None:
            return gather(self._cards(key))
        options = self._options
        is_short = options.small_scale or scale_of_auction(self._bids_as_typed(calls), options) > 1
        return number_in(float(total * (DIVISOR if is_short else 1)), MELD_TOTALS, "A meld's total")

    def _contract(self, calls: Sequence[int]) -> tuple[Seat, Seat, int]:
        """The dealer, the bidder and the bid."""
        options, dealer, bidder = self._options, self._seat("dealer"), self._seat("bidder")
        bid = read_bid(self._typed["bid"], options) if "bid" in self._typed else None
        if calls:
            return _from_auction(self._auction, dealer, bidder, bid)
        if bidder is None or bid is None:
            raise InputError(
                "A position needs the contract: give the bidder and the bid, or else the dealer "
                "and the auction."
            )
        if options.first_lead != "bidder" and dealer is None:
            raise InputError("At this table the seat after the dealer leads, so give the dealer.")
        return right_of(bidder) if dealer is None else dealer, bidder, check_contract(bid, options)


def _phase_of(facts: Facts, has_sent: bool, has_returned: bool) -> int:
    """The decision that the seat faces, from the facts that are given."""
    declares, helps = (facts.seat == seat for seat in (facts.bidder, partner_of(facts.bidder)))
    if (facts.sent.once or facts.returned.once) and not (declares or helps):
        raise InputError("A defender does not see the exchange. Leave out sent and returned.")
    in_play = facts.plays or has_returned or any(meld is not None for meld in facts.meld)
    if not facts.trump:
        if in_play or has_sent or not declares:
            raise InputError("Give the trump. Only the bidder, before the exchange, has none yet.")
        return TRUMP
    if in_play and has_sent != has_returned:
        raise InputError("Once the exchange is over, give both sent and returned, or neither.")
    if len(facts.plays) >= (pack := facts.options.deck.pack_size):
        raise InputError(f"All {pack} cards have been played, so no choice is left. {TO_REVIEW}")
    if in_play or not facts.options.pass_cards:
        return CARD
    if declares and (has_sent or size(facts.hand) > facts.options.deck.hand_size):
        return RETURN
    if helps and has_sent:
        raise InputError("The bidder has yet to return cards. Leave out sent to ask what to send.")
    if declares:
        note("Taking the exchange to be over. To ask what to return, give the cards sent.")
    return SEND if helps else CARD


def _readings_of_hand(facts: Facts) -> Iterator[Cards]:
    """The hand as it is now. It may be typed so, or as it was after the exchange, or as dealt."""
    deck, hand = facts.options.deck, facts.hand
    plays = zip(facts.turns(), facts.plays, strict=False)
    played = [card for seat, card in plays if seat == facts.seat]
    now = deck.hand_size - len(played) + facts.options.pass_cards * (facts.phase == RETURN)
    sizes = {now, deck.hand_size} if facts.sent.once or played else {now}
    check_size(size(hand), sorted(sizes), f"At this point {WHO[facts.seat]}'s hand")
    if size(hand) != deck.hand_size:
        yield hand
        return
    got, gave = (facts.sent, facts.returned)[:: 1 if facts.seat == facts.bidder else -1]
    if facts.phase == RETURN:
        check_copies({"it holds": faces_in(hand), "it was sent": faces_in(got)}, deck)
    wholes = [hand] * (facts.phase != RETURN)
    wholes += [minus(plus(hand, got), gave)] * bool(got.once)
    wholes = [whole for whole in wholes if size(whole) == now + len(played)]
    if not (fitting := [whole for whole in wholes if not minus(gather(played), whole).once]):
        unheld = format_cards(minus(gather(played), wholes[0]))
        raise InputError(f"By the order of play {WHO[facts.seat]} played {unheld}, which it lacks.")
    yield from (minus(whole, gather(played)) for whole in fitting)


def _from_auction(
    auction: Auction, dealer: Seat | None, bidder: Seat | None, bid: int | None
) -> tuple[Seat, Seat, int]:
    """The dealer, the bidder and the bid. Either seat tells the other."""
    turn, won_at = auction.contract()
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
