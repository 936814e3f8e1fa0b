"""Sampling worlds: whole deals that agree with all that one seat knows."""

from typing import Annotated

from pinochle_sim._bots.expert.auction_evidence import (
    AuctionEvidence,
    find_misfits,
    read_auction_evidence,
)
from pinochle_sim._bots.expert.card_weights import CardWeights, weigh_faces
from pinochle_sim._bots.expert.constraints import (
    HIDDEN,
    Constraints,
    hidden_seat,
    read_constraints,
)
from pinochle_sim._bots.expert.deal_hidden import (
    FaceWeights,
    HiddenDeals,
    count_hidden_deals,
    deal_hidden_hands,
)
from pinochle_sim._bots.expert.settings import MOST_WORLDS
from pinochle_sim._bots.expert.unshown_meld import MeldFit, fit_meld
from pinochle_sim._bots.standard.settings import StandardSettings
from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    SeatCards,
    cards_at,
    cards_in,
    overwrite_cards,
    set_cards_at,
)
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CARD, RETURN, View, random_word
from pinochle_sim._jit.bits import bit
from pinochle_sim._jit.compile import Index, Word, inline, kernel
from pinochle_sim._jit.random import below, low_word, scramble
from pinochle_sim._jit.records import Ints, Record
from pinochle_sim._rules.cards import FACES, MOST_COPIES, Cards, cards_of, minus
from pinochle_sim._rules.seats import SEATS

FEWEST_DRAWS, MOST_DRAWS = 16, 256

_BLOCKS_TO_START = 32
"""The effort is bounded: so many blocks of deals, and the draws for each world."""
_POINTS_TO_HALVE, _MOST_HALVINGS = 8, 22
"""How a deal's weight falls as it misfits the calls. `MOST_DRAWS` weights sum within 31 bits."""


SENT, RETURNED = SEATS, SEATS + 1


class Worlds(Record):
    count: int
    has_exchanges: int
    """For advice, each world has an exchange of its own, which its bidding side remembers."""
    cards: Annotated[Ints, (MOST_WORLDS + LANES, RETURNED + 1, MOST_COPIES)]
    """Those that each seat holds now, and then those that were `SENT` and `RETURNED`."""


class Sampler(Record):
    infer: int
    """Without it, all deals that are possible are equally likely."""
    is_told: int
    """Whether the `weights` are filled in already, for a decision in play."""
    draws: int
    """The deals to spend on a world: so many to fit the calls, or up to that to fit meld."""
    standard: StandardSettings
    card_weights: CardWeights

    luck: Word
    blocks: int
    """How many blocks of deals have been dealt for this decision."""
    constraints: Constraints
    auction_evidence: AuctionEvidence
    weights: FaceWeights
    hidden_deals: HiddenDeals
    fit: MeldFit
    chosen: SeatCards
    worlds: Worlds


@inline
def held_in(worlds: Worlds, world: Index, holder: Index) -> Cards:
    cards = worlds.cards
    once, twice = cards[world, holder, 0], cards[world, holder, 1]
    return cards_of(once, twice, cards[world, holder, 2], cards[world, holder, 3])


@inline
def set_held(worlds: Worlds, world: Index, holder: Index, held: Cards) -> None:
    for copy in range(MOST_COPIES):
        worlds.cards[world, holder, copy] = held[copy]


@inline
def _goes_by_calls(view: View, sampler: Sampler) -> bool:
    """Until cards have been sent, the calls are all that there is to go by.

    They are read as `standard`'s limits, which the meld bids of double deck are not.
    """
    return sampler.infer != 0 and view.phase < RETURN and not view.rules.meld_bids_under


@inline
def _weigh_evidence(view: View, lane: Lane, sampler: Sampler, spare: Table) -> None:
    for hand in range(HIDDEN):
        for face in range(FACES):
            sampler.weights.of[hand, face] = 1.0
    if _goes_by_calls(view, sampler):
        read_auction_evidence(view, lane, sampler.standard, spare, sampler.auction_evidence)
    elif sampler.infer and view.phase >= RETURN:
        weigh_faces(view, lane, sampler.card_weights, sampler.weights)


@kernel
def start_sampling(view: View, lane: Lane, sampler: Sampler, spare: Table) -> bool:
    """Take up a lane's view. Return False if no deal of the cards can agree with it."""
    sampler.luck, sampler.blocks, sampler.worlds.count = random_word(view, lane, 0), 0, 0
    read_constraints(view, lane, sampler.constraints)
    if not (sampler.is_told and view.phase == CARD):
        _weigh_evidence(view, lane, sampler, spare)
    return count_hidden_deals(sampler.constraints, sampler.weights, sampler.hidden_deals)


@inline
def _deal(sampler: Sampler) -> Word:
    """Deal the next block of deals, and give a random word to go with it."""
    sampler.blocks += 1
    luck = scramble(low_word(sampler.luck + sampler.blocks))
    deal_hidden_hands(sampler.constraints, sampler.hidden_deals, luck)
    return scramble(low_word(~luck))


@inline
def _deal_to_fit_calls(view: View, sampler: Sampler) -> None:
    """Each lane keeps one of many deals, in proportion to their weights. So none is rejected."""
    hands, total = sampler.hidden_deals.hands, sampler.fit.fits
    for each in range(LANES):
        total[each] = 0
    for _ in range(sampler.draws):
        luck = _deal(sampler)
        find_misfits(hands, view.rules, sampler.standard, sampler.auction_evidence)
        for each in range(LANES):
            weight = bit(
                max(_MOST_HALVINGS - sampler.auction_evidence.misfit[each] // _POINTS_TO_HALVE, 0)
            )
            total[each] += weight
            is_taken = below(scramble(low_word(luck + each)), total[each]) < weight
            for hand in range(HIDDEN):
                new, old = cards_at(hands, hand, each), cards_at(sampler.chosen, hand, each)
                set_cards_at(sampler.chosen, hand, each, overwrite_cards(is_taken, new, old))


@inline
def _keep_those_that_fit(view: View, lane: Lane, hands: SeatCards, sampler: Sampler) -> None:
    me, worlds = view.seat[lane], sampler.worlds
    for each in range(LANES):
        if sampler.fit.fits[each]:
            world = worlds.count
            worlds.count += 1
            set_held(worlds, world, me, cards_in(view.hand, lane))
            for hand in range(HIDDEN):
                seat = hidden_seat(me, hand)
                held = minus(cards_at(hands, hand, each), cards_at(view.played, seat, lane))
                set_held(worlds, world, seat, held)


@kernel
def sample(view: View, lane: Lane, sampler: Sampler, wanted: int) -> int:
    """Add worlds until there are as many as wanted, or the effort is spent. Say how many."""
    while sampler.worlds.count < wanted:
        if _goes_by_calls(view, sampler):
            _deal_to_fit_calls(view, sampler)
            _keep_those_that_fit(view, lane, sampler.chosen, sampler)
        elif sampler.blocks < _BLOCKS_TO_START + wanted * sampler.draws // LANES:
            hands, luck = sampler.hidden_deals.hands, _deal(sampler)
            fit_meld(view, lane, hands, sampler.constraints, sampler.fit, luck)
            _keep_those_that_fit(view, lane, hands, sampler)
        else:
            break
    return min(sampler.worlds.count, wanted)
