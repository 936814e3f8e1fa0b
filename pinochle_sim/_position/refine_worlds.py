"""Making worlds fit the other players' choices, by swapping cards between the hands as dealt.

This is Metropolis's method. Each lane tries one swap after another, and keeps each in proportion to
how well the deal then explains the hand so far. A lane gives one world, so worlds are independent.
"""

import math
from typing import Annotated

from pinochle_sim._bots.expert.constraints import hidden_seat
from pinochle_sim._bots.expert.sampler import RETURNED, SENT, Worlds, held_in, set_held
from pinochle_sim._bots.expert.search import Search
from pinochle_sim._engine.lanes import LANES, Lane, Row, SeatCards, cards_at, cards_in, set_cards_at
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import View, random_word
from pinochle_sim._jit.bits import bit, count, has_bit, lowest_bit, overlap
from pinochle_sim._jit.compile import Index, Word, inline, kernel
from pinochle_sim._jit.random import below, low_word, scramble
from pinochle_sim._jit.records import Floats, Ints, Record
from pinochle_sim._position.deal_fit import (
    DealFit,
    fit_deals,
    known_in,
    missed_exchange,
    start_fitting,
)
from pinochle_sim._rules.cards import (
    ALL_FACES,
    FACES,
    Cards,
    minus,
    plus,
    with_one,
    without_one,
)
from pinochle_sim._rules.decks import MOST_CARDS
from pinochle_sim._rules.seats import SEATS, Seat, partner_of, side_of
from pinochle_sim._stopping import check_stop

_STEPS = 500
_FIRST_PERCENT = 20
"""At first so little of a misfit counts, so that a deal can get past poor fits to better ones."""

# How many times each fault halves a deal's weight. People differ from `standard`, so none is fatal.
_ODD_GIFT, _ODD_PLAY, _CONFLICT = 12, 6, 10
_ODD_CALL, _ODD_CASUAL_PLAY = 6, 2
"""For any other table, whose players may misjudge a hand or play with no thought."""
_NEAR_MISS, _FURTHER_POINTS = 10, 4
"""Each point by which the calls are missed halves it, and past a near miss every few points do."""

_STAYS_ON_SIDE = bit(FACES)
"""Marks a card that the bidding side surely held, though either partner may have been dealt it."""
_MOST_PICKS = 8
_LOG_OF_THREE = math.log2(3)


class Deals(Record):
    """A deal in each lane. The cards that may move are also listed, each place in a fixed hand."""

    exchanged: int
    """The set of hands that passed cards unseen."""
    fixed: SeatCards
    dealt: SeatCards
    places: int
    hand_of: Annotated[Ints, MOST_CARDS]
    cards: Annotated[Ints, (MOST_CARDS, LANES)]
    first: Row
    second: Row
    """The places of the swap that is on trial."""
    misfit: Row
    twins: Annotated[Floats, LANES]
    """Those of the deal before that swap."""


@inline
def _before_exchange(view: View, seat: Seat, cards: Cards) -> Cards:
    """Undo as much of the exchange as the view holds."""
    if side_of(seat) != side_of(view.bidder[0]):
        return cards
    sent, returned = cards_in(view.sent, 0), cards_in(view.returned, 0)
    got, gave = (sent, returned) if seat == view.bidder[0] else (returned, sent)
    return plus(minus(cards, minus(got, gave)), minus(gave, got))


@inline
def _list_cards(deals: Deals, hand: int, lane: Lane, cards: Cards, mark: int) -> None:
    while cards.once:
        face = lowest_bit(cards.once)
        deals.hand_of[deals.places], deals.cards[deals.places, lane] = hand, face | mark
        deals.places += 1
        cards = without_one(cards, face)


@inline
def _take_up_world(
    view: View, worlds: Worlds, world: int, replay: DealFit, deals: Deals, lane: Lane
) -> None:
    deals.places = deals.exchanged = 0
    for hand in range(SEATS):
        seat = hidden_seat(view.seat[0], hand)
        held = plus(held_in(worlds, world, seat), cards_at(view.played, seat, 0))
        dealt = _before_exchange(view, seat, held)
        fixed = _before_exchange(view, seat, known_in(replay.known, hand))
        set_cards_at(deals.dealt, hand, lane, dealt)
        set_cards_at(deals.fixed, hand, lane, fixed)
        _list_cards(deals, hand, lane, minus(dealt, fixed), 0)
        if missed_exchange(view) and side_of(seat) == side_of(view.bidder[0]):
            deals.exchanged |= bit(hand)
            _list_cards(deals, hand, lane, fixed, _STAYS_ON_SIDE)


@inline
def _may_go(deals: Deals, card: int, hand: int) -> bool:
    return has_bit(deals.exchanged, hand) | (not overlap(card, _STAYS_ON_SIDE))


@inline
def _pick_swap(deals: Deals, lane: Lane, luck: Word) -> None:
    """Every deal allows as many swaps, so a swap is picked as often as its reverse."""
    deals.first[lane] = deals.second[lane] = 0
    for _ in range(_MOST_PICKS):
        luck = scramble(low_word(luck + 1))
        first, second = below(luck, deals.places), below(low_word(luck << 16), deals.places)
        one, other = deals.hand_of[first], deals.hand_of[second]
        fits = _may_go(deals, deals.cards[first, lane], other)
        if (one != other) & fits & _may_go(deals, deals.cards[second, lane], one):
            deals.first[lane], deals.second[lane] = first, second
            return


@inline
def _replace(deals: Deals, place: Index, lane: Lane, card: int) -> None:
    hand, old = deals.hand_of[place], deals.cards[place, lane]
    kept = without_one(cards_at(deals.dealt, hand, lane), old & ALL_FACES)
    set_cards_at(deals.dealt, hand, lane, with_one(kept, card & ALL_FACES))
    deals.cards[place, lane] = card


@inline
def _swap(deals: Deals, lane: Lane) -> None:
    first, second = deals.first[lane], deals.second[lane]
    one, other = deals.cards[first, lane], deals.cards[second, lane]
    _replace(deals, first, lane, other)
    _replace(deals, second, lane, one)


@inline
def _orders(cards: Cards) -> float:
    """In how many orders the copies of each face could come, as a power of two."""
    return count(cards.twice) + _LOG_OF_THREE * count(cards.thrice) + 2 * count(cards.fourfold)


@inline
def _joined(dealt: Cards, fixed: Cards) -> float:
    return _orders(dealt) - _orders(minus(dealt, fixed))


@inline
def _twins(deals: Deals, lane: Lane) -> float:
    """How many times the deal's weight is halved, for the cards that have joined a fixed twin."""
    twins = 0.0
    for hand in range(SEATS // 2):
        partner = partner_of(hand)
        one, other = cards_at(deals.dealt, hand, lane), cards_at(deals.dealt, partner, lane)
        these, those = cards_at(deals.fixed, hand, lane), cards_at(deals.fixed, partner, lane)
        if has_bit(deals.exchanged, hand):
            twins += _joined(plus(one, other), plus(these, those))
        else:
            twins += _joined(one, these) + _joined(other, those)
    return twins


@inline
def _misfit(replay: DealFit, lane: Lane) -> int:
    """How many times the deal's weight is halved."""
    points = replay.auction_evidence.misfit[lane]
    return (
        min(points, _NEAR_MISS + points // _FURTHER_POINTS)
        + _ODD_GIFT * replay.odd_gifts[lane]
        + _ODD_CALL * replay.odd_calls[lane]
        + (_ODD_PLAY if replay.is_standard else _ODD_CASUAL_PLAY) * replay.odd_plays[lane]
        + _CONFLICT * replay.conflicts[lane]
    )


@inline
def _keep_world(table: Table, lane: Lane, worlds: Worlds, world: Index) -> None:
    for seat in range(SEATS):
        set_held(worlds, world, seat, cards_at(table.hands, seat, lane))
    set_held(worlds, world, SENT, cards_in(table.sent, lane))
    set_held(worlds, world, RETURNED, cards_in(table.returned, lane))


@inline
def _is_kept(deals: Deals, lane: Lane, misfit: int, twins: float, step: int, luck: Word) -> bool:
    """A swap that halves the weight is kept half the time, and so on."""
    percent = min(_FIRST_PERCENT + 100 * step // _STEPS, 100)
    worse = misfit * percent // 100 - deals.misfit[lane] * percent // 100
    return worse + twins - deals.twins[lane] <= -math.log2((scramble(luck) + 1) / 2**32)


@kernel
def _refine_block(
    view: View, start: int, stop: int, replay: DealFit, deals: Deals, worlds: Worlds
) -> None:
    for lane in range(LANES):  # Lanes to spare repeat the last world.
        _take_up_world(view, worlds, min(start + lane, stop - 1), replay, deals, lane)
    block_luck = scramble(low_word(random_word(view, 0, 1) + start))
    for seat in range(SEATS):
        for lane in range(LANES):
            replay.table.luck[seat, lane] = scramble(low_word(~block_luck + lane * SEATS + seat))
    for step in range(_STEPS):
        fit_deals(view, deals.dealt, replay)
        step_luck = scramble(low_word(block_luck + step))
        for lane in range(stop - start):
            luck = scramble(low_word(step_luck + lane))
            misfit, twins = _misfit(replay, lane), _twins(deals, lane)
            if step == 0 or _is_kept(deals, lane, misfit, twins, step, luck):
                deals.misfit[lane], deals.twins[lane] = misfit, twins
                if not replay.conflicts[lane]:
                    _keep_world(replay.table, lane, worlds, start + lane)
            else:
                _swap(deals, lane)
            _pick_swap(deals, lane, luck)
            _swap(deals, lane)


def refine_worlds(view: View, search: Search, found: int, *, is_standard: bool) -> None:
    """Replace each of the search's worlds with the last possible deal that its swaps reach.

    Where they reach none, as when `standard`'s exchange never leaves such hands, the world stays.
    """
    sampler, deals = search.sampler, Deals.new()
    replay = DealFit.new(
        is_standard=is_standard, standard=sampler.standard, lineup=search.playouts.lineup
    )
    replay.table.views.rules = view.rules
    # A lane whose bidder lacks the marriage is a misfit, and must not stop the others.
    replay.table.views.rules.any_trump = ALL_FACES
    start_fitting(view, sampler.constraints, replay)
    sampler.worlds.has_exchanges = True
    for start in range(0, found, LANES):
        check_stop()
        _refine_block(view, start, min(start + LANES, found), replay, deals, sampler.worlds)
