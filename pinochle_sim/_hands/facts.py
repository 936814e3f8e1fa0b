"""From the facts that one seat knows to its position. Every source of a position comes this way."""

from typing import Any, NamedTuple, NoReturn

import numpy as np

from pinochle_sim._base.errors import InputError
from pinochle_sim._engine import facts as bare
from pinochle_sim._engine.check import check_record, take_up
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import CALL, CARD, UNTOLD
from pinochle_sim._hands.position import SeatView, seat_views
from pinochle_sim._rules.cards import NO_CARDS, Cards, Face, Suit
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS, WHO, Seat, seat_after, side_of
from pinochle_sim._rules.text.notation import FACE_NAMES, card_names
from pinochle_sim._rules.text.plays import players_of
from pinochle_sim._rules.tricks import first_leader

MELD_TOTALS = range(100_000)
Meld = Cards | int | None
"""The cards that a seat showed, or only their points, or nothing if neither is known."""


class Facts(NamedTuple):
    """They are not yet checked."""

    options: Options
    phase: int
    seat: Seat
    dealer: Seat
    hand: Cards
    """As it is now."""
    score: tuple[int, int] = (0, 0)
    calls: tuple[int, ...] = ()
    bid: int = 0
    bidder: Seat = 0
    trump: Suit = 0
    sent: Cards = NO_CARDS
    returned: Cards = NO_CARDS
    meld: tuple[Meld, ...] = (None,) * SEATS
    plays: tuple[Face, ...] = ()
    luck: int | None = None
    callers: tuple[Seat | None, ...] = ()
    players: tuple[Seat, ...] = ()
    """The seats that are said to have made the calls and the plays, if any are."""

    def turns(self) -> list[Seat]:
        """Who made each play, and then who is on turn."""
        leader = first_leader(self.bidder, self.dealer, self.options.rules())
        return players_of(self.plays, leader, self.trump)


class ImpossibleError(InputError):
    def __init__(self, message: str, fault: int = 0, seat: Seat = 0, turn: int | None = None):
        super().__init__(message)
        self.fault, self.seat, self.turn = fault, seat, turn


def position_from(facts: Facts) -> SeatView:
    table, checked = new_table(facts.options.rules(), seed=0), _bare(facts)
    if fault := take_up(checked, table):
        _refuse(fault, checked)
    ((_, view),) = seat_views(table.views, facts.options)
    return view


def check_plays(facts: Facts, held: list[Cards]) -> None:
    """Check the meld and the plays alone, given the cards that each seat surely had for them."""
    checked = _bare(facts)
    checked.cards[bare.HELD : bare.HELD + SEATS] = held
    if fault := check_record(checked, new_table(facts.options.rules(), seed=0)):
        _refuse(fault, checked)


def as_north(view: SeatView) -> SeatView:
    """The same position in one standard form: seen by North, and with no luck of its own."""
    me, row = view._row("seat"), view._row
    seats = [seat_after(me, steps) for steps in range(SEATS)]
    shown = [(view._cards("shown", seat), row("meld", seat)) for seat in seats]
    meld = (cards if cards.once else None if total == UNTOLD else total for cards, total in shown)
    facts = Facts(
        view._options,
        view._phase,
        seat=0,
        dealer=seats.index(row("dealer")),
        hand=view._cards("hand"),
        score=(row("score", side_of(me)), row("score", 1 - side_of(me))),
        calls=tuple(row("calls", turn) for turn in range(row("call_count"))),
        bid=row("bid") if view._phase > CALL else 0,
        bidder=seats.index(row("bidder")),
        trump=row("trump"),
        sent=view._cards("sent"),
        returned=view._cards("returned"),
        meld=tuple(meld),
        plays=tuple(row("plays", turn) for turn in range(view.turn * (view._phase == CARD))),
        luck=0,
    )
    return position_from(facts)


def _bare(facts: Facts) -> Any:
    made: Any = bare.BareFacts.new(
        **{name: getattr(facts, name) for name in ("phase", "seat", "dealer", "score", "trump")},
        bid=facts.bid,
        bidder=facts.bidder,
        luck=np.uint32(facts.luck or 0).view(np.int32),
        has_luck=facts.luck is not None,
        meld=[UNTOLD if m is None else 0 if isinstance(m, Cards) else m for m in facts.meld],
        call_count=len(facts.calls),
        play_count=len(facts.plays),
    )
    made.cards[:SEATS] = [meld if isinstance(meld, Cards) else NO_CARDS for meld in facts.meld]
    made.cards[[bare.HAND, bare.SENT, bare.RETURNED]] = facts.hand, facts.sent, facts.returned
    callers = facts.callers or [None] * len(facts.calls)
    made.calls[: len(callers)] = facts.calls
    made.callers[: len(callers)] = [bare.UNNAMED if seat is None else seat for seat in callers]
    if facts.plays:
        made.plays[: len(facts.plays)] = facts.plays
        made.players[: len(facts.plays)] = facts.players or facts.turns()[:-1]
    return made


def _refuse(fault: int, facts: Any) -> NoReturn:
    seat, turn = int(facts.seat_at_fault), int(facts.play_at_fault)
    cards = card_names(*map(int, facts.cards[bare.AT_FAULT]))
    said = bare.FAULTS[fault].format(who=WHO[seat], cards=" ".join(cards))
    if turn == bare.BEFORE_PLAY:
        raise ImpossibleError(said, fault, seat)
    card, who = FACE_NAMES[int(facts.plays[turn])], WHO[facts.players[turn]]
    play = f"The {card} by {who} in trick {turn // SEATS + 1}"
    raise ImpossibleError(f"{play} is impossible. {said}", fault, seat, turn)
