"""Moving worlds about by Metropolis's method, so that copies of one world grow apart.

Each step swaps cards between two hidden hands as dealt, and keeps the swap in proportion to how
well the new deal explains the hand so far.
"""

import math

from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    Row,
    SeatCards,
    SeatRows,
    cards_at,
    cards_in,
    overwrite_cards,
    set_cards_at,
)
from pinochle_sim._engine.lineup import Lineup
from pinochle_sim._engine.view import View
from pinochle_sim._jit.bits import only_if, overlap, pick
from pinochle_sim._jit.compile import Word, inline, kernel
from pinochle_sim._jit.random import below, low_word, scramble
from pinochle_sim._jit.structs import Struct, Structs
from pinochle_sim._rules.cards import (
    Cards,
    Faces,
    cards_if,
    minus,
    pick_cards,
    plus,
    with_one,
    without_one,
)
from pinochle_sim._rules.drawing import nth_card
from pinochle_sim._rules.seats import NORTH, SEATS, Seat, partner_of, side_of
from pinochle_sim._search.worlds.constraints import HIDDEN, Constraints, hidden_seat
from pinochle_sim._search.worlds.replay import ReplayedDeals, missed_exchange, replay_hand
from pinochle_sim._search.worlds.world import (
    DEALT,
    LEFT_OVER,
    RETURNED,
    SENT,
    World,
    cards_in_world,
    set_in_world,
)

_MOST_TRIES, _SHUFFLES = 24, 40
_NEW_LUCK_ONE_IN = 4
"""A bot's luck is how it misjudges a hand, and that may explain a call as well as its cards do."""


class Chains(Struct):
    """The deals in `replay` are on trial, and these are the last that were kept."""

    steps: int
    percent: int
    """How much of a deal's oddness counts so far."""
    shuffles: int
    """Whether to start by mixing the two hands that passed cards unseen."""
    luck: Word
    dealt: SeatCards
    seats_luck: SeatRows
    oddness: Row
    is_kept: Row


@inline
def _passed_unseen(view: View, seat: Seat) -> bool:
    return missed_exchange(view) and side_of(seat) == side_of(view.bidder[0])


@inline
def _draw(chain: Chains) -> Word:
    chain.luck = scramble(low_word(chain.luck + 1))
    return chain.luck


@inline
def _known_of(view: View, constraints: Constraints, seat: Seat) -> tuple[Cards, Faces]:
    """The cards that it was surely dealt, and the faces that none of its others can be.

    After an exchange that was not seen, that is known only of it and its partner together.
    """
    sure, barred = cards_in(constraints.dealt, seat - 1), constraints.barred[seat - 1]
    if _passed_unseen(view, seat):
        partner = partner_of(seat) - 1
        return plus(sure, cards_in(constraints.dealt, partner)), barred & constraints.barred[
            partner
        ]
    return sure, barred


@inline
def _fits(cards: Cards, known: tuple[Cards, Faces]) -> bool:
    return (minus(known[0], cards).once == 0) & (not overlap(minus(cards, known[0]).once, known[1]))


@kernel
def _try_swaps(view: View, replay: ReplayedDeals, one: Seat, other: Seat, luck: Word) -> None:
    """Trade any card of one hand for any of the other's, in the lanes where that is possible."""
    dealt, held = replay.dealt, view.rules.hand_size
    pools_one, pools_other = _passed_unseen(view, one), _passed_unseen(view, other)
    of_one, of_other = (
        _known_of(view, replay.constraints, one),
        _known_of(view, replay.constraints, other),
    )
    for lane in range(LANES):
        here, there = cards_at(dealt, one, lane), cards_at(dealt, other, lane)
        word = scramble(low_word(luck + lane))
        given = nth_card(here, below(word, held))
        taken = nth_card(there, below(low_word(word << 12), held))
        new_here = with_one(without_one(here, given), taken)
        new_there = with_one(without_one(there, taken), given)
        with_one_hand = cards_if(pools_one, cards_at(dealt, partner_of(one), lane))
        with_other = cards_if(pools_other, cards_at(dealt, partner_of(other), lane))
        fits = _fits(plus(new_here, with_one_hand), of_one)
        fits = fits & _fits(plus(new_there, with_other), of_other) | pools_one & pools_other
        set_cards_at(dealt, one, lane, overwrite_cards(fits, new_here, here))
        set_cards_at(dealt, other, lane, overwrite_cards(fits, new_there, there))


@inline
def _propose(view: View, replay: ReplayedDeals, chain: Chains) -> None:
    """Late in a hand few cards are free to move, so it takes more tries to move one."""
    first = below(_draw(chain), HIDDEN)
    one, other = hidden_seat(NORTH, first), hidden_seat(NORTH, (first + 1) % HIDDEN)
    free = replay.constraints.room[one - 1] * replay.constraints.room[other - 1]
    tries = min(view.rules.hand_size**2 // max(free, 1), _MOST_TRIES)
    tries = pick(_passed_unseen(view, one) and _passed_unseen(view, other), 1, tries)
    for _ in range(tries * (1 + below(_draw(chain), 2))):
        _try_swaps(view, replay, one, other, _draw(chain))
    if below(_draw(chain), _NEW_LUCK_ONE_IN) == 0:
        luck = _draw(chain)
        for lane in range(LANES):
            replay.luck[one, lane] = scramble(low_word(luck + lane))


@inline
def _keep_or_undo(replay: ReplayedDeals, chain: Chains) -> None:
    """A step that halves the weight is kept half the time, and so on."""
    luck = _draw(chain)
    for lane in range(LANES):
        worse = (replay.oddness[lane] - chain.oddness[lane]) * chain.percent
        chance = (scramble(low_word(luck + lane)) + 1) / 2**32
        is_kept = worse <= 0 or worse <= -100 * math.log2(chance)
        chain.oddness[lane] = pick(is_kept, replay.oddness[lane], chain.oddness[lane])
        chain.is_kept[lane] = only_if(is_kept, 1)
    for seat in range(1, SEATS):
        for lane in range(LANES):
            is_kept, new = chain.is_kept[lane] != 0, cards_at(replay.dealt, seat, lane)
            cards = pick_cards(is_kept, new, cards_at(chain.dealt, seat, lane))
            set_cards_at(chain.dealt, seat, lane, cards)
            set_cards_at(replay.dealt, seat, lane, cards)
            own = pick(is_kept, replay.luck[seat, lane], chain.seats_luck[seat, lane])
            replay.luck[seat, lane] = chain.seats_luck[seat, lane] = own


@inline
def _load(world: World, replay: ReplayedDeals, chain: Chains, lane: Lane) -> None:
    chain.oddness[lane] = world.oddness
    for seat in range(SEATS):
        set_cards_at(replay.dealt, seat, lane, cards_in_world(world, DEALT + seat))
        set_cards_at(chain.dealt, seat, lane, cards_in_world(world, DEALT + seat))
        replay.luck[seat, lane] = chain.seats_luck[seat, lane] = world.luck[seat]


@inline
def _store(world: World, view: View, replay: ReplayedDeals, lane: Lane) -> None:
    world.oddness, world.conflicts = replay.oddness[lane], replay.conflicts[lane]
    set_in_world(world, SENT, cards_in(replay.table.sent, lane))
    set_in_world(world, RETURNED, cards_in(replay.table.returned, lane))
    for seat in range(SEATS):
        left_over = minus(cards_at(replay.held, seat, lane), cards_at(view.played, seat, 0))
        set_in_world(world, LEFT_OVER + seat, left_over)
        set_in_world(world, DEALT + seat, cards_at(replay.dealt, seat, lane))
        world.luck[seat] = replay.luck[seat, lane]


@kernel
def move_worlds(
    view: View, replay: ReplayedDeals, lineup: Lineup, chain: Chains, worlds: Structs[World]
) -> None:
    """Take the chain's steps, if any, from each world. Then weigh it where it stands."""
    for start in range(0, len(worlds), LANES):
        for lane in range(LANES):  # Lanes to spare repeat the last world.
            _load(worlds[min(start + lane, len(worlds) - 1)], replay, chain, lane)
        for _ in range(_SHUFFLES if chain.shuffles else 0):
            _try_swaps(view, replay, view.bidder[0], partner_of(view.bidder[0]), _draw(chain))
        for _ in range(chain.steps):
            _propose(view, replay, chain)
            replay_hand(view, replay, lineup)
            _keep_or_undo(replay, chain)
        replay_hand(view, replay, lineup)
        for lane in range(min(LANES, len(worlds) - start)):
            _store(worlds[start + lane], view, replay, lane)
