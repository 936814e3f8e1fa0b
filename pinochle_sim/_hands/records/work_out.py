"""Checking that a hand's record is possible, and working out the cards that it leaves unsaid."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from pinochle_sim._base.errors import InputError
from pinochle_sim._engine.facts import THROWN_IN
from pinochle_sim._engine.view import CARD
from pinochle_sim._hands.facts import Facts, ImpossibleError, check_plays
from pinochle_sim._hands.records.hand import HandRecord
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import NO_CARDS, Cards, minus, plus, size, union, with_one
from pinochle_sim._rules.pack import rest_of_pack
from pinochle_sim._rules.seats import SEAT_WORDS, SEATS, WHO, Seat
from pinochle_sim._rules.text.notation import SUIT_WORDS, faces_in, format_cards, suit_letter
from pinochle_sim._rules.text.parsing import check_copies

MELD_TAGS = tuple(f"Meld{seat}" for seat in SEAT_WORDS)
Blame = Callable[[str, int], AbstractContextManager[None]]
"""It adds a line's number to any error, from a tag's name and which of its cards is meant."""


def worked_out(noted: HandRecord, blame: Blame) -> HandRecord:
    return _Deal(noted, blame).completed()


def from_engine(whole: HandRecord) -> HandRecord:
    """For a hand that the engine played. Its plays tell nothing new, and need no check."""
    return replace(
        worked_out(replace(whole, plays=()), lambda *_: nullcontext()), plays=whole.plays
    )


class _Deal:
    """What is known of where the cards lay. It grows as the record is gone through."""

    def __init__(self, noted: HandRecord, blame: Blame) -> None:
        self._noted, self._blame, self._rules = noted, blame, noted.options.rules()
        self._dealt, self._held = list(noted.dealt), list(noted.held)
        self._sent, self._returned = noted.sent, noted.returned
        self._seen = [NO_CARDS] * SEATS  # In a seat's meld or its plays.
        self._exchangers = (noted.bidder, noted.partner) if noted.options.pass_cards else ()

    def completed(self) -> HandRecord:
        noted = self._noted
        self._fill_last_hand(self._dealt)
        for tag, giver, gift in self._gifts():
            with self._blame(tag, 0):
                self._check_gift(giver, gift)
        self._settle()
        self._check_trump()
        self._check_play()
        self._check_shown_and_played()
        if noted.is_played_out and not all(self._held):
            self._held = [held or seen for held, seen in zip(self._held, self._seen, strict=True)]
            self._settle()
            self._check_trump()
            self._check_play()
        return self._so_far()

    def _so_far(self) -> HandRecord:
        dealt, held = tuple(self._dealt), tuple(self._held)
        return replace(
            self._noted, dealt=dealt, held=held, sent=self._sent, returned=self._returned
        )

    def _gifts(self) -> Iterator[tuple[str, Seat, Cards]]:
        if self._sent:
            yield "Sent", self._noted.partner, self._sent
        if self._returned:
            yield "Returned", self._noted.bidder, self._returned

    def _check_gift(self, giver: Seat, gift: Cards) -> None:
        hand = self._dealt[giver]
        if hand and giver == self._noted.bidder:
            hand = self._sent and plus(hand, self._sent)
        if hand and (lacking := format_cards(minus(gift, hand))):
            raise InputError(f"{WHO[giver]} cannot pass {lacking}, which it does not hold.")
        self._check_copies()

    def _fill_last_hand(self, hands: list[Cards | None]) -> None:
        if hands.count(None) == 1:
            one, other, third = filter(None, hands)
            rest = rest_of_pack(plus(one, plus(other, third)), self._rules)
            hands[hands.index(None)] = Cards(*map(int, rest))

    def _settle(self) -> None:
        """Fill in whatever follows from the rest, until nothing more does."""
        before = None
        while self._noted.has_reached_meld and before != self._so_far():
            before = self._so_far()
            for seat in range(SEATS):
                if seat in self._exchangers:
                    self._settle_exchange(seat)
                else:
                    self._dealt[seat] = self._held[seat] = self._held[seat] or self._dealt[seat]
            self._fill_last_hand(self._dealt)
            self._fill_last_hand(self._held)

    def _settle_exchange(self, seat: Seat) -> None:
        """A hand as dealt, with what it got, is the hand as played, with what it gave."""
        declares = seat == self._noted.bidder
        got, gave = (self._sent, self._returned) if declares else (self._returned, self._sent)
        dealt, held = self._dealt[seat], self._held[seat]
        if dealt and got and (gave or held):
            gave = gave or minus(plus(dealt, got), held or NO_CARDS)
            held = held or minus(plus(dealt, got), gave)
        elif held and gave and (dealt or got):
            got = got or minus(plus(held, gave), dealt or NO_CARDS)
            dealt = dealt or minus(plus(held, gave), got)
        self._dealt[seat], self._held[seat] = dealt, held
        self._sent, self._returned = (got, gave) if declares else (gave, got)

    def _sure_of(self, seat: Seat) -> Cards:
        """The cards that a seat is known to have had for the tricks."""
        noted, sent, returned = self._noted, self._sent, self._returned
        sure = union(self._seen[seat], self._held[seat] or NO_CARDS)
        if seat not in self._exchangers:
            return union(sure, self._dealt[seat] or NO_CARDS)
        dealt = self._dealt[seat] or NO_CARDS
        if seat == noted.bidder:
            return union(sure, minus(plus(dealt, sent or NO_CARDS), returned)) if returned else sure
        return union(sure, plus(minus(dealt, sent) if sent else NO_CARDS, returned or NO_CARDS))

    def _check_copies(self) -> None:
        """Until the whole exchange is known, a card of the bidding side's may be in either hand."""
        deck, sure = self._noted.options.deck, [self._sure_of(seat) for seat in range(SEATS)]
        for seat in (seat for seat in range(SEATS) if size(sure[seat]) > deck.hand_size):
            raise InputError(
                f"{WHO[seat]} would have had more than {deck.hand_size} cards: "
                f"{format_cards(sure[seat])}."
            )
        places = {f"{WHO[at]} has": sure[at] for at in range(SEATS) if at not in self._exchangers}
        if self._exchangers:
            bidder, partner = self._exchangers
            sent = union(self._dealt[partner] or NO_CARDS, self._sent or NO_CARDS)
            dealt = plus(self._dealt[bidder] or NO_CARDS, sent)
            side = union(dealt, plus(sure[bidder], sure[partner]))
            places[f"{WHO[bidder]} and {WHO[partner]} have"] = side
            if size(side) > 2 * deck.hand_size:
                raise InputError(
                    f"The bidding side was not dealt {format_cards(minus(side, dealt))}."
                )
        check_copies({place: faces_in(cards) for place, cards in places.items()}, deck)
        for seat in self._exchangers:
            self._check_received(seat, sure[seat])

    def _check_received(self, seat: Seat, sure: Cards) -> None:
        got = self._sent if seat == self._noted.bidder else self._returned
        new = minus(sure, self._dealt[seat] or sure)
        if size(new) > self._noted.options.pass_cards or (got and size(minus(new, got))):
            cards = format_cards(minus(new, got or NO_CARDS))
            raise InputError(f"{WHO[seat]} cannot have had {cards}, by the deal and the exchange.")

    def _check_play(self) -> None:
        hand = self._so_far()
        if not hand.plays and not any(hand.noted_meld):
            return
        facts = Facts(
            hand.options, CARD, 0, hand.dealer, NO_CARDS, bid=hand.bid, bidder=hand.bidder
        )
        facts = facts._replace(trump=hand.trump, meld=hand.noted_meld, plays=hand.plays)
        try:
            check_plays(facts, [self._sure_of(seat) for seat in range(SEATS)])
        except ImpossibleError as error:
            if error.fault == THROWN_IN and not hand.plays:
                return
            is_of_play = error.turn is not None or error.fault == THROWN_IN
            with self._blame("Play" if is_of_play else MELD_TAGS[error.seat], error.turn or 0):
                raise

    def _check_shown_and_played(self) -> None:
        """Against the deal and the exchange, which may tell only what a side held between them."""
        noted = self._noted
        for seat in (seat for seat in range(SEATS) if noted.noted_meld[seat]):
            with self._blame(MELD_TAGS[seat], 0):
                self._seen[seat] = noted.noted_meld[seat] or NO_CARDS
                self._check_copies()
        played = [NO_CARDS] * SEATS
        for turn, (seat, card) in enumerate(zip(noted.players, noted.plays, strict=False)):
            if not self._held[seat]:
                played[seat] = with_one(played[seat], card)
                self._seen[seat] = union(self._seen[seat], played[seat])
                with self._blame("Play", turn):
                    self._check_copies()

    def _check_trump(self) -> None:
        noted, dealt = self._noted, self._dealt[self._noted.bidder]
        suits, who = legal_trumps(dealt or NO_CARDS, self._rules), WHO[noted.bidder]
        with self._blame("Trump", 0):
            if noted.names_no_trump and suits:
                raise InputError(f"{who} has a suit that it may name, and so must name one.")
            if dealt and noted.trump and not noted.trump & suits:
                suit = SUIT_WORDS[suit_letter(noted.trump)]
                raise InputError(f"Trump needs a marriage here, and {who} has none in {suit}.")
