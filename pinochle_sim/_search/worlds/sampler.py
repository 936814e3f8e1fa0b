"""The sampler: deals of the hidden cards that agree with all that one seat has seen."""

from typing import Any, cast

from pinochle_sim._engine.lanes import LANES, Lane
from pinochle_sim._engine.view import CARD, TRUMP, View, random_word
from pinochle_sim._jit.compile import Word, inline, kernel
from pinochle_sim._jit.random import low_word, scramble
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.cards import FACES
from pinochle_sim._rules.options import Rules
from pinochle_sim._search.worlds.card_weights import PERCENT, SIGN_PERCENT, CardWeights, weigh_faces
from pinochle_sim._search.worlds.constraints import HIDDEN, Constraints, read_constraints
from pinochle_sim._search.worlds.deal_hidden import (
    FaceWeights,
    HiddenDeals,
    count_hidden_deals,
    deal_hidden_hands,
)
from pinochle_sim._search.worlds.unshown_meld import MeldFit, fit_meld

_BLOCKS_TO_START = 32
"""The effort is bounded: so many blocks of deals, and then the draws for each world."""


class Sampler(Struct):
    infer: int
    """Whether to favour likely places for the cards. If not, each possible deal is as likely."""
    is_told: int
    """Whether the `weights` are filled in already, for a decision in play."""
    draws: int
    """The most deals to try for each world that is wanted."""
    card_weights: CardWeights
    luck: Word
    blocks: int
    """How many blocks have been dealt for this decision."""
    constraints: Constraints
    weights: FaceWeights
    hidden_deals: HiddenDeals
    fit: MeldFit


def new_sampler(rules: Rules, draws: int, *, infer: bool) -> Sampler:
    sampler: Any = Sampler.new(infer=infer, draws=draws)
    sampler.card_weights.percent = PERCENT
    sampler.card_weights.sign_percent = SIGN_PERCENT[rules.copies]
    return cast(Sampler, sampler)


@kernel
def start_sampling(view: View, lane: Lane, sampler: Sampler) -> bool:
    """Take up a lane's view. Return False if no deal of the cards can agree with it."""
    sampler.luck, sampler.blocks = random_word(view, lane, 0), 0
    read_constraints(view, lane, sampler.constraints)
    if not (sampler.is_told and view.phase == CARD):
        for hand in range(HIDDEN):
            for face in range(FACES):
                sampler.weights.of[hand, face] = 1.0
        if sampler.infer and view.phase > TRUMP:
            weigh_faces(view, lane, sampler.card_weights, sampler.weights)
    return count_hidden_deals(sampler.constraints, sampler.weights, sampler.hidden_deals)


@inline
def may_go_on(sampler: Sampler, wanted: int) -> bool:
    return sampler.blocks < _BLOCKS_TO_START + wanted * sampler.draws // LANES


@kernel
def deal_block(view: View, lane: Lane, sampler: Sampler) -> None:
    """Leave a deal in each lane of `hidden_deals`, and in `fit` whether it agrees with the meld."""
    sampler.blocks += 1
    luck, hands = scramble(low_word(sampler.luck + sampler.blocks)), sampler.hidden_deals.hands
    deal_hidden_hands(sampler.constraints, sampler.hidden_deals, luck)
    fit_meld(view, lane, hands, sampler.constraints, sampler.fit, scramble(low_word(~luck)))
