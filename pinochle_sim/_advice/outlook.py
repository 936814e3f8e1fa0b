"""A hand's prospects in the auction, as the judge finds them or as a model estimates them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pinochle_sim._bots.bidders import Figures, chances_in, figures_of
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.meld_bids import meld_bid
from pinochle_sim._hands.bid_state import BidState, hand_of, is_stuck, pushed_to, state_in
from pinochle_sim._hands.position import SeatView, as_block
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.auction import PASS, bid_after, legal_trumps
from pinochle_sim._rules.cards import SUITS
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._search.bid_model.bounds import most_total, sure_total
from pinochle_sim._search.bid_model.predict import has_gain
from pinochle_sim._search.judge import Evaluation, Judge

CHANCE_DIGITS, SAFE = 4, 0.9


@dataclass(frozen=True)
class SuitAdvice:
    """A hand's prospects under one trump. What a formula cannot tell is None."""

    meld_in_hand: int
    total: int
    meld: int | None
    counters: int | None
    """What the side can expect if this seat takes the contract. The total is their sum."""
    gain: int | None
    """The points that the next bid should gain over a pass, where that is known."""
    limit: int | None
    """The highest bid that is worth making, or None to pass."""
    safe_bid: int | None
    """The highest bid that is made nine times in ten, if that can still be bid."""


class Outlook(ABC):
    """Suits go by their numbers."""

    trump: int
    suits: Sequence[SuitAdvice]
    meld_bid: int = 0
    """A jump to make now, in order to show partner this hand's meld."""
    has_chances = True
    reads_jumps = True

    def __init__(self, options: Options, state: BidState, calls: Sequence[int]) -> None:
        self.options, self.state, self.calls = options, state, calls

    @property
    def call(self) -> int:
        return self.meld_bid or (self.state.price if self.suits[self.trump].limit else PASS)

    @abstractmethod
    def chances(self, suit: int, bids: Array) -> Array:
        """Of making each bid, if that is enough to win the auction."""

    @abstractmethod
    def cost_of_stopping(self, suit: int, limit: int) -> int | None:
        """For a limit under the best, or 0 for a pass."""

    def may_name(self, suit: int) -> bool:
        return bool(legal_trumps(hand_of(self.state), self.options.rules()) & SUITS[suit])

    def meld_in_hand(self, suit: int) -> int:
        return int(meld_total(hand_of(self.state), SUITS[suit], self.options.rules()))

    def sure_total(self, suit: int) -> int:
        rules, hand = self.options.rules(), hand_of(self.state)
        leads = not rules.dealers_left_leads or self.state.position == 1
        sure = sure_total(hand, self.meld_in_hand(suit), SUITS[suit], leads, rules)
        return int(sure) * self.may_name(suit)

    def highest_bid(self, suit: int, chance: float) -> int | None:
        """Of those that can still be made, and have at least that chance."""
        bids = np.array(self.options.bids)
        bids = bids[(bids >= self.state.price) & (self.chances(suit, bids) >= chance)]
        return int(bids[-1]) if len(bids) else None


class PlayedOutlook(Outlook):
    def __init__(
        self,
        options: Options,
        state: BidState,
        calls: Sequence[int],
        judge: Judge,
        found: Evaluation,
    ) -> None:
        """For a stuck dealer, the evaluation is that of naming trump."""
        super().__init__(options, state, calls)
        self.reads_jumps = judge.reads_sizes
        best, self._least = found.best.once, found.biddings.get(state.price)
        self._bidding, self._contracts = found.biddings.get(best, self._least), {}
        if is_stuck(state):
            self._contracts, self.trump = judge.contracts(found), SUITS.index(best)
        else:
            self._contracts = self._least.contracts if self._least else {}
            self.trump = SUITS.index(self._bidding.trump) if self._bidding else 0
            self.meld_bid = best if best > state.price else 0
        self._bids = is_stuck(state) or best != PASS
        found_by_suit = [self._suit_advice(suit) for suit in range(len(SUITS))]
        # Few worlds go so high, and their noise must not put a lesser suit's limit on top.
        most = found_by_suit[self.trump].limit or 0
        self.suits = [
            replace(each, limit=min(each.limit or 0, most) or None) for each in found_by_suit
        ]

    def _suit_advice(self, suit: int) -> SuitAdvice:
        in_hand, trump, bidding = self.meld_in_hand(suit), SUITS[suit], self._bidding
        if not self.may_name(suit) or trump not in self._contracts:
            return SuitAdvice(in_hand, in_hand, in_hand, 0, None, None, None)
        gain, limit = None, self.state.price
        if bidding:
            gain = bidding.gain(trump)
            limit = bidding.limit(trump) * (self._bids and (gain > 0 or suit == self.trump))
        won = self._contracts[trump].won_by(limit)
        meld, counters = (round(won[name].mean()) for name in ("meld", "counters"))
        gain, safe = gain if gain is None else round(gain), self.highest_bid(suit, SAFE)
        return SuitAdvice(in_hand, meld + counters, meld, counters, gain, limit or None, safe)

    def chances(self, suit: int, bids: Array) -> Array:
        """Only what the rules make certain is 0 or 1."""
        if not self.may_name(suit) or SUITS[suit] not in self._contracts:
            return np.zeros(len(bids))
        least = 10.0**-CHANCE_DIGITS
        found = self._contracts[SUITS[suit]].chances(bids).clip(least, 1 - least)
        certain = bids <= self.sure_total(suit), bids > most_total(self.options.rules())
        return np.select(certain, (1.0, 0.0), found.round(CHANCE_DIGITS))

    def cost_of_stopping(self, suit: int, limit: int) -> int | None:
        assert self._bidding is not None
        return max(round(self._bidding.cost_of_stopping(SUITS[suit], limit)), 0)


class ModelOutlook(Outlook):
    """From a bid model, or from a formula, which gives no chances."""

    def __init__(self, bidder: Bot, state: BidState, calls: Sequence[int]) -> None:
        super().__init__(bidder.options, state, calls)
        self._bidder, self._figures = bidder, _figures(bidder, state)
        model, rules = bidder.estimator.model, bidder.options.rules()
        self.trump, self.has_chances = int(self._figures["trump"][0]), model is not None
        self.reads_jumps = model is not None and model.reads_jumps
        self.suits = [self._suit_advice(suit) for suit in range(len(SUITS))]
        if len(calls) < SEATS and not is_stuck(state) and (model is None or model.reads_jumps):
            would_bid = bool(self._figures["limit"].any())
            self.meld_bid = int(meld_bid(state, would_bid, rules, bidder.record.conventions))

    def _is_weighed(self, suit: int) -> bool:
        overruled = self._figures["overruled"][0, suit]
        return has_gain(self.state, suit, self.options.rules()) and not overruled

    def _suit_advice(self, suit: int) -> SuitAdvice:
        names = (name for name in SuitAdvice.__dataclass_fields__ if name in self._figures)
        said = {name: int(self._figures[name][0, suit]) for name in names}
        return SuitAdvice(
            said["meld_in_hand"],
            said["total"],
            said.get("meld"),
            said.get("counters"),
            said.get("gain") if self._is_weighed(suit) else None,
            said["limit"] or None,
            said.get("safe_bid") or None,
        )

    def chances(self, suit: int, bids: Array) -> Array:
        return chances_in(self._bidder, self._figures, suit, bids[:, None])[:, 0].round(
            CHANCE_DIGITS
        )

    def cost_of_stopping(self, suit: int, limit: int) -> int | None:
        """What the first bid that is given up would have gained."""
        if not self._is_weighed(suit):
            return None
        rules = self.options.rules()
        state = pushed_to(self.state, bid_after(limit, rules), rules) if limit else self.state
        return max(int(_figures(self._bidder, state)["gain"][0, suit]), 0)


def _figures(bidder: Bot, state: BidState) -> Figures:
    ((_, figures),) = figures_of(bidder, np.array([state], np.int32).T)
    return figures


def bid_state_in(position: SeatView) -> tuple[BidState, list[int]]:
    """With the calls that led to it."""
    calls = [PASS if call == "P" else int(call) for _, call in position.calls]
    return BidState._make(map(int, state_in(as_block(position), 0))), calls
