"""One hand as far as it is known, from its deal to its last play."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP
from pinochle_sim._hands.moves import Move
from pinochle_sim._jit.bits import bit
from pinochle_sim._rules.auction import PASS, is_misdeal, is_over, legal_trumps, next_caller
from pinochle_sim._rules.cards import NO_CARDS, Cards, Face, Suit
from pinochle_sim._rules.meld import find_meld, meld_total, shown_cards
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import is_on_board, is_thrown_in
from pinochle_sim._rules.seats import SEATS, Seat, left_of, partner_of
from pinochle_sim._rules.text.notation import FACE_NAMES, card_names, suit_letter
from pinochle_sim._rules.text.plays import players_of
from pinochle_sim._rules.tricks import first_leader

BySeat = tuple[Cards | None, ...]
"""None where a seat's cards are not known."""
NOBODYS: BySeat = (None,) * SEATS


class Origin(NamedTuple):
    """What fixes a deal, and the bots' random choices in it."""

    seed: int
    match: int = 0
    hand: int = 0


class Step(NamedTuple):
    """One decision. `turn` counts the calls or the plays before it."""

    phase: int
    turn: int
    seat: Seat
    move: Move | None
    """None for cards that were passed, but were not noted."""


@dataclass(frozen=True)
class HandRecord:
    options: Options
    number: int
    dealer: Seat
    score: tuple[int, int] = (0, 0)
    """The totals of NS and EW before it."""
    origin: Origin | None = None
    names: Mapping[str, str] = field(default_factory=dict)
    dealt: BySeat = NOBODYS
    calls: tuple[int, ...] = ()
    bidder: Seat = 0
    bid: int = 0
    """0 until there is a contract."""
    trump: Suit = 0
    names_no_trump: bool = False
    """Whether the bidder is said to have had no marriage."""
    sent: Cards | None = None
    returned: Cards | None = None
    held: BySeat = NOBODYS
    """The hands after the exchange."""
    noted_meld: BySeat = NOBODYS
    plays: tuple[Face, ...] = ()
    noted_result: tuple[int, int] | None = None

    @property
    def partner(self) -> Seat:
        """The bidder's."""
        return partner_of(self.bidder)

    @cached_property
    def callers(self) -> list[Seat]:
        """Who made each call, and then who is on turn."""
        seats, passed = [left_of(self.dealer)], 0
        for call in self.calls:
            passed |= bit(seats[-1]) * (call == PASS)
            seats.append(next_caller(seats[-1], passed))
        return seats

    @cached_property
    def players(self) -> list[Seat]:
        """Who made each play, and then who is on turn."""
        leader = first_leader(self.bidder, self.dealer, self.options.rules())
        return players_of(self.plays, leader, self.trump)

    @property
    def has_reached_meld(self) -> bool:
        is_noted = self.plays or self.returned or any(self.noted_meld) or self.noted_result
        return bool(self.trump and (is_noted or not self.options.pass_cards))

    def meld_cards(self, cards: Cards) -> Cards:
        return Cards(*map(int, shown_cards(find_meld(cards, self.trump, self.options.rules()))))

    @cached_property
    def meld(self) -> list[int | None]:
        """Each seat's points, on the board or not. Without its hand, those that it showed."""
        rules, each = self.options.rules(), zip(self.held, self.noted_meld, strict=True)
        known = [(held or noted) if self.has_reached_meld else None for held, noted in each]
        return [
            None if cards is None else int(meld_total(cards, self.trump, rules)) for cards in known
        ]

    def side_meld(self, seat: Seat) -> int | None:
        own, partners = self.meld[seat], self.meld[partner_of(seat)]
        return None if own is None or partners is None else own + partners

    @cached_property
    def shown(self) -> BySeat:
        """What the whole table saw of each seat's meld."""
        return tuple(map(self._shown_by, range(SEATS)))

    def _shown_by(self, seat: Seat) -> Cards | None:
        held, own, side = self.held[seat], self.meld[seat], self.side_meld(seat)
        if held is None or own is None:
            return self.noted_meld[seat]
        if is_on_board(own if side is None else side, self.options.rules()):
            return self.meld_cards(held)
        return self.noted_meld[seat] if side is None else NO_CARDS

    @property
    def is_misdealt(self) -> bool:
        return any(cards and is_misdeal(cards, self.options.rules()) for cards in self.dealt)

    @property
    def is_passed_out(self) -> bool:
        each = zip(self.callers, self.calls, strict=False)
        passed = sum(bit(seat) for seat, call in each if call == PASS)
        return not self.bid and (self.is_misdealt or is_over(passed, 0, self.options.rules()))

    @property
    def has_no_trump(self) -> bool:
        cards = self.dealt[self.bidder]
        lacks_marriage = cards is not None and not legal_trumps(cards, self.options.rules())
        return bool(self.bid) and (self.names_no_trump or lacks_marriage)

    @property
    def is_thrown_in(self) -> bool:
        meld = self.side_meld(self.bidder)
        return meld is not None and bool(is_thrown_in(self.bid, meld, self.options.rules()))

    @property
    def is_played_out(self) -> bool:
        return len(self.plays) == self.options.deck.pack_size

    @property
    def is_over(self) -> bool:
        return self.is_played_out or self.is_passed_out or self.has_no_trump or self.is_thrown_in

    def steps(self) -> Iterator[Step]:
        """Every decision that has been made, in order."""
        for turn, call in enumerate(self.calls):
            yield Step(CALL, turn, self.callers[turn], call or "P")
        if self.trump:
            yield Step(TRUMP, 0, self.bidder, suit_letter(self.trump))
        gifts = (SEND, self.partner, self.sent), (RETURN, self.bidder, self.returned)
        for phase, seat, gift in gifts if self.options.pass_cards else ():
            if gift or self.has_reached_meld:
                yield Step(phase, 0, seat, gift and card_names(*gift))
        for turn, card in enumerate(self.plays):
            yield Step(CARD, turn, self.players[turn], FACE_NAMES[card])

    def next_step(self) -> Step:
        """The decision that is due, in a hand that is not over."""
        if not self.bid:
            return Step(CALL, len(self.calls), self.callers[-1], None)
        if not self.trump:
            return Step(TRUMP, 0, self.bidder, None)
        if self.has_reached_meld:
            return Step(CARD, len(self.plays), self.players[-1], None)
        return (
            Step(RETURN, 0, self.bidder, None) if self.sent else Step(SEND, 0, self.partner, None)
        )
