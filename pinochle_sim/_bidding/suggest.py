"""How high to bid one hand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from pinochle_sim._auctions.bidders import Figures, by_model, figures_of, read_bidder
from pinochle_sim._auctions.parse import Auction, callers, read_score
from pinochle_sim._bid_model.bid_state import (
    BidState,
    hand_of,
    is_partners_alone,
    is_stuck,
    pushed_to,
)
from pinochle_sim._bid_model.model_file import Model, check_fit
from pinochle_sim._bidding import document
from pinochle_sim._bidding.ladder import (
    LIKELY,
    SACRIFICE_UNDER,
    Rung,
    at_confidence,
    chances_of,
    highest_bids,
    read_confidence,
)
from pinochle_sim._bidding.reasons import reasons_for
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._bots.estimators import CALIBRATED
from pinochle_sim._bots.meld_bids import meld_bid
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.seat_view import SeatView
from pinochle_sim._calibration.for_table import model_for
from pinochle_sim._errors import InputError
from pinochle_sim._present.document import Document
from pinochle_sim._present.progress import Meter
from pinochle_sim._present.result import Result
from pinochle_sim._rules.auction import PASS, bid_after, legal_trumps
from pinochle_sim._rules.cards import nth_suit, suit_number
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.calls import format_calls, read_bid, read_calls
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import SUIT_LETTERS, format_cards
from pinochle_sim._rules.text.parsing import read_hand, read_suit
from pinochle_sim._runs.counts import Count, read_workers
from pinochle_sim._values import Whole, plain_name

if TYPE_CHECKING:
    from pinochle_sim._bidding.check_by_play import Checked


@dataclass(frozen=True)
class SuitAdvice:
    """A hand's prospects under one trump. What only a model can tell is None without one."""

    meld_in_hand: int
    total: int
    meld: int | None
    counters: int | None
    """What the side can expect if this seat takes the contract. The total is their sum."""
    gain: int | None
    """The points that the next bid should gain over a pass.

    It is None for a stuck dealer, against partner alone, where a sure bid overrules the model, and
    in a suit that the hand may not name.
    """
    limit: int | None
    """The highest bid that is worth making, or None to pass."""
    safe_bid: int | None
    """The highest bid that is made nine times in ten, if that can still be bid."""


def _suit_advice(figures: Figures, suit: int, state: BidState, options: Options) -> SuitAdvice:
    said = {name: int(figures[name][0, suit]) for name in _SUIT_FIELDS if name in figures}
    unweighed = is_stuck(state) or is_partners_alone(state) or figures["overruled"][0, suit]
    may_name = legal_trumps(hand_of(state), options.rules()) & nth_suit(suit)
    return SuitAdvice(
        said["meld_in_hand"],
        said["total"],
        said.get("meld"),
        said.get("counters"),
        None if unweighed or not may_name else said.get("gain"),
        said["limit"] or None,
        said.get("safe_bid") or None,
    )


_SUIT_FIELDS = tuple(SuitAdvice.__dataclass_fields__)


class BidAdvice(Result):
    """What `suggest_bid` says of a hand."""

    def __init__(
        self, bidder: Bot, state: BidState, calls: list[int], confidence: float | None = None
    ) -> None:
        self._bidder, self._state, self._calls = bidder, state, calls
        self._confidence, self._states = confidence, np.array([state], np.int32).T
        ((_, self._on_average),) = figures_of(bidder, self._states)
        self._figures = at_confidence(bidder, self._on_average, self._states, confidence)
        self._checked: Checked | None = None

    def __repr__(self) -> str:
        advice = f"up to {self.limit} in {self.trump}" if self.limit else "pass"
        return f"<Advice for {self.cards}: {advice}>"

    @property
    def cards(self) -> str:
        """The hand as it was read."""
        return format_cards(hand_of(self._state))

    @property
    def auction(self) -> str:
        return format_calls(self._calls)

    @property
    def callers(self) -> list[str]:
        """Who made each call of the auction: `you`, `left`, `partner` or `right`."""
        return callers(self._calls, self._bidder.options)

    @property
    def estimator(self) -> str:
        """What gave the advice: `calibrated`, or the model or formula that was named."""
        return self._bidder.estimator.name

    @property
    def table(self) -> str | None:
        """The players that it assumes. A formula assumes none."""
        model = self._bidder.estimator.model
        return None if model is None else str(model.bot["name"])

    @property
    def confidence(self) -> float | None:
        """The chance that was asked of the limit, if any was."""
        return self._confidence

    @property
    def stuck(self) -> bool:
        """Whether this is the dealer after three passes. Its limit is then its contract."""
        return bool(is_stuck(self._state))

    @property
    def next_bid(self) -> int:
        """The lowest bid that can be made now."""
        return self._state.price

    @property
    def trump(self) -> str:
        """The best suit, even if the advice is to pass."""
        return list(SUIT_LETTERS)[self._suit]

    @property
    def limit(self) -> int | None:
        """The highest bid that is worth making, or that has the `confidence`. None is a pass."""
        return self.suits[self.trump].limit

    @property
    def safe_bid(self) -> int | None:
        """The highest bid that is made nine times in ten, if that can still be bid."""
        return self.suits[self.trump].safe_bid

    @cached_property
    def meld_bid(self) -> int | None:
        """In double deck, the call to make now in order to show partner this hand's meld."""
        model, state = self._bidder.estimator.model, self._state
        is_first_call = len(self._calls) < SEATS and not self.stuck
        if not is_first_call or (model is not None and not model.reads_jumps):
            return None
        would_bid, rules = bool(self._on_average["limit"].any()), self._bidder.options.rules()
        return int(meld_bid(state, would_bid, rules, self._bidder.record.conventions)) or None

    @property
    def partners_meld(self) -> int | None:
        """In double deck, the meld that partner's meld bid has shown."""
        is_meld_bid = self._bidder.options.rules().meld_bids_under
        return self._state.partners_help if is_meld_bid and self._state.partners_help else None

    @cached_property
    def suits(self) -> Mapping[str, SuitAdvice]:
        state, options = self._state, self._bidder.options
        each = (_suit_advice(self._figures, n, state, options) for n in range(len(SUIT_LETTERS)))
        return MappingProxyType(dict(zip(SUIT_LETTERS, each, strict=True)))

    @cached_property
    def ladder(self) -> tuple[Rung, ...]:
        """In the best suit: the limits that are made 9 times in 10 and 7 in 10, and the best.

        There are none for a stuck dealer, or from a formula.
        """
        if self.stuck or self.table is None:
            return ()
        likely = highest_bids(self._bidder, self._figures, self._states, LIKELY)[0, self._suit]
        limits = {"sure": self.safe_bid, "likely": int(likely) or None, "best": self._best_limit}
        return tuple(
            Rung(name, bid, bid and self.make_chance(self.trump, bid), self._cost_of_stopping(bid))
            for name, bid in limits.items()
        )

    @property
    def sacrifice(self) -> bool:
        """Whether the advice is to bid, though even the next bid is more likely set than made."""
        if self.stuck or self.limit is None or self.table is None:
            return False
        return self.make_chance(self.trump, self.next_bid) < SACRIFICE_UNDER

    @property
    def reasons(self) -> tuple[str, ...]:
        """The main ones, as sentences."""
        return tuple(reasons_for(self._bidder, self._state, self._on_average, self._suit))

    @property
    def _suit(self) -> int:
        return int(self._figures["trump"][0])

    @property
    def _best_limit(self) -> int | None:
        return int(self._on_average["limit"][0, self._suit]) or None

    @property
    def _score(self) -> tuple[int, int]:
        target = self._bidder.options.winning_score
        return target - self._state.our_need, target - self._state.their_need

    def _cost_of_stopping(self, limit: int | None) -> int | None:
        """What the first bid that is given up would have gained."""
        if (limit or 0) >= (self._best_limit or 0):
            return 0
        if is_partners_alone(self._state) or self._on_average["overruled"][0, self._suit]:
            return None
        rules = self._bidder.options.rules()
        state = pushed_to(self._state, bid_after(limit, rules), rules) if limit else self._state
        ((_, figures),) = figures_of(self._bidder, np.array([state], np.int32).T)
        return max(int(figures["gain"][0, self._suit]), 0)

    def make_chance(self, trump: str, bid: int) -> float:
        """The chance of making a bid, if that is enough to win the auction."""
        suit, bid = suit_number(read_suit(trump)), read_bid(bid, self._bidder.options)
        return float(chances_of(self._bidder, self._figures, suit, np.array([min(bid, 2**30)]))[0])

    def _json(self) -> dict[str, Any]:
        return document.as_json(self, self._checked)

    @property
    def _is_small_scale(self) -> bool:
        return self._bidder.options.small_scale

    def _document(self) -> Document:
        return document.blocks(self, self._checked)


def suggest_bid(
    hand: str | Iterable[str],
    auction: str | Iterable[str | int] = "",
    *,
    score: tuple[int, int] | str | None = None,
    confidence: float | str | None = None,
    table: object = None,
    model: object = None,
    simulate: Count | None = None,
    bot: object = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> BidAdvice:
    """Advise on the next call.

    Args:
        hand: The cards as dealt.
        auction: The calls before this seat's turn, from the seat after the dealer.
        score: This side's total in the match, and the other side's.
        confidence: Make the limit the highest bid with at least this chance, such as 0.7.
        table: The bot that the other players are like, such as "club". The default is `standard`.
        model: In place of `table`: a model's file, a `Calibration`, or an estimator's name.
        simulate: Check the advice by playing the hand on so many deals that fit the calls.
        bot: Who plays those deals. The default is the `table`.

    The rest are as for `simulate`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    if bot is not None and simulate is None:
        raise InputError("--bot goes only with --simulate. To change the advice, use --table.")
    state, calls = read_state(hand, auction, score, options)
    chance = read_confidence(confidence)
    advice = BidAdvice(read_adviser(model, table, options), state, calls, chance)
    if simulate is not None:
        from pinochle_sim._bidding.check_by_play import read_check  # It is slow to import.

        check = read_check(
            advice,
            simulate,
            next(each for each in (bot, table, "standard") if each is not None),
            seed,
        )
        with Meter(check.deals, "deals") as meter:
            advice._checked = check.play(read_workers(workers), meter.show)
    return advice


def advice_in(view: SeatView, adviser: Bot, confidence: float | None = None) -> BidAdvice:
    totals, calls = view.score, [PASS if call == "P" else int(call) for _, call in view.calls]
    score = totals.pop(view.side), sum(totals.values())
    state = Auction(calls, adviser.options).state(read_hand(view.hand, adviser.options.deck), score)
    return BidAdvice(adviser, state, calls, confidence)


def read_state(
    hand: str | Iterable[str], auction: object, score: object, options: Options
) -> tuple[BidState, list[int]]:
    cards, calls = read_hand(hand, options.deck), read_calls(auction, options)
    return Auction(calls, options).state(cards, read_score(score, options, auction)), calls


def read_adviser(model: object, table: object, options: Options) -> Bot:
    if model is None or plain_name(model) == CALIBRATED:
        found = model_for(read_bot("standard" if table is None else table, options))
        return by_model(found, options, CALIBRATED)
    if table is not None:
        raise InputError(
            "A model is fitted to a table of its own. Give --model or --table, not both."
        )
    fitted = getattr(model, "_model", None)
    if isinstance(fitted, Model):
        check_fit(fitted, "that was just fitted", options)
        return by_model(fitted, options)
    return read_bidder(model, options)
