"""How high to bid one hand."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from pinochle_sim._advice.adviser import QUICK, Adviser, read_adviser
from pinochle_sim._advice.bid import document
from pinochle_sim._advice.bid.ladder import LIKELY, SACRIFICE_UNDER, Rung, read_confidence
from pinochle_sim._advice.bid.reasons import reasons_for
from pinochle_sim._advice.outlook import (
    ModelOutlook,
    Outlook,
    PlayedOutlook,
    SuitAdvice,
    bid_state_in,
)
from pinochle_sim._base.counts import Count, read_workers
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import Whole
from pinochle_sim._engine.view import CALL, TRUMP
from pinochle_sim._hands.auction import Auction, callers, read_score
from pinochle_sim._hands.bid_state import BidState, hand_of, is_stuck
from pinochle_sim._hands.facts import Facts, position_from
from pinochle_sim._hands.position import SeatView
from pinochle_sim._present.document import Document
from pinochle_sim._present.progress import Meter
from pinochle_sim._present.result import Result
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import SUITS, suit_number
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import NORTH, seat_after
from pinochle_sim._rules.text.calls import format_calls, read_bid, read_calls
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import SUIT_LETTERS, format_cards
from pinochle_sim._rules.text.parsing import read_hand, read_suit

if TYPE_CHECKING:
    from pinochle_sim._advice.bid.check_by_play import Checked


class BidAdvice(Result):
    """What `suggest_bid` says of a hand."""

    def __init__(self, adviser: Adviser, outlook: Outlook, confidence: float | None = None) -> None:
        self._adviser, self._outlook, self._confidence = adviser, outlook, confidence
        self._options, self._state, self._calls = outlook.options, outlook.state, outlook.calls
        self._checked: Checked | None = None
        self._suits, self._suit = outlook.suits, outlook.trump
        if confidence is not None and not self.stuck:
            limits = [outlook.highest_bid(suit, confidence) for suit in range(len(SUITS))]
            self._suits = [replace(each, limit=limits[at]) for at, each in enumerate(outlook.suits)]
            self._suit = max(range(len(SUITS)), key=lambda s: (limits[s] or 0, s == outlook.trump))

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
        return callers(self._calls, self._options)

    @property
    def effort(self) -> str:
        return self._adviser.effort

    @property
    def estimator(self) -> str:
        """What gave the advice: `playouts`, `calibrated`, or a model or formula of your own."""
        return self._adviser.bidder.estimator.name if self.effort == QUICK else "playouts"

    @property
    def table(self) -> str | None:
        """The players that it assumes. A formula assumes none."""
        if self._adviser.own_bidder is None:
            return self._adviser.table.name
        model = self._adviser.own_bidder.estimator.model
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

    @property
    def meld_bid(self) -> int | None:
        """A jump to make now, in order to show partner this hand's meld."""
        return self._outlook.meld_bid or None

    @property
    def call(self) -> int | str:
        """The call to make now: a bid, or "P"."""
        return self.meld_bid or (self.next_bid if self.limit else "P")

    @property
    def partners_meld(self) -> int | None:
        """In double deck, the meld that partner's meld bid has shown."""
        is_meld_bid = self._options.rules().meld_bids_under
        return self._state.partners_help if is_meld_bid and self._state.partners_help else None

    @property
    def suits(self) -> Mapping[str, SuitAdvice]:
        return MappingProxyType(dict(zip(SUIT_LETTERS, self._suits, strict=True)))

    @cached_property
    def ladder(self) -> tuple[Rung, ...]:
        """In the best suit: the limits that are made 9 times in 10 and 7 in 10, and the best.

        There are none for a stuck dealer, or from a formula.
        """
        if self.stuck or not self._outlook.has_chances:
            return ()
        likely = self._outlook.highest_bid(self._suit, LIKELY)
        limits = {"sure": self.safe_bid, "likely": likely, "best": self._best_limit}
        return tuple(
            Rung(name, bid, bid and self.make_chance(self.trump, bid), self._cost_of_stopping(bid))
            for name, bid in limits.items()
        )

    @property
    def sacrifice(self) -> bool:
        """Whether the advice is to bid, though even the next bid is more likely set than made."""
        if self.stuck or self.limit is None or not self._outlook.has_chances:
            return False
        return self.make_chance(self.trump, self.next_bid) < SACRIFICE_UNDER

    @property
    def reasons(self) -> tuple[str, ...]:
        """The main ones, as sentences."""
        return tuple(reasons_for(self._outlook, self._suit))

    @property
    def _best_limit(self) -> int | None:
        return self._outlook.suits[self._suit].limit

    @property
    def _score(self) -> tuple[int, int]:
        return _score_in(self._state, self._options)

    def _cost_of_stopping(self, limit: int | None) -> int | None:
        if (limit or 0) >= (self._best_limit or 0):
            return 0
        return self._outlook.cost_of_stopping(self._suit, limit or 0)

    def make_chance(self, trump: str, bid: int) -> float:
        """The chance of making a bid, if that is enough to win the auction."""
        suit, bid = suit_number(read_suit(trump)), read_bid(bid, self._options)
        return float(self._outlook.chances(suit, np.array([min(bid, 2**30)]))[0])

    def _json(self) -> dict[str, Any]:
        return document.as_json(self, self._checked)

    @property
    def _is_small_scale(self) -> bool:
        return self._options.small_scale

    def _document(self) -> Document:
        return document.blocks(self, self._checked)


def suggest_bid(
    hand: str | Iterable[str],
    auction: str | Iterable[str | int] = "",
    *,
    score: tuple[int, int] | str | None = None,
    confidence: float | str | None = None,
    table: object = None,
    you: object = None,
    effort: str | None = None,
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
        table: The bot that the other three are like, such as "club". The default is "mixed".
        you: The bot that exchanges and plays for you. By default you play as the table does.
        effort: "quick", "normal" or "deep". The default is normal, or with a `model` quick.
        model: In place of `table`: a model's file, a `Calibration`, or an estimator's name.
        simulate: Check the advice by playing the hand on so many deals that fit the calls.
        bot: Who plays those deals. The default is the `table`.

    The rest are as for `simulate`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    if bot is not None and simulate is None:
        raise InputError("--bot goes only with --simulate. To change the advice, use --table.")
    cards, calls = read_hand(hand, options.deck), read_calls(auction, options)
    totals, chance = read_score(score, options, auction), read_confidence(confidence)
    state = Auction(calls, options).state(cards, totals)
    adviser = read_adviser(options, table, you=you, effort=effort, model=model)
    with Threads(1) as worker:
        advice = worker.run(lambda: advice_for(adviser, state, calls, chance))
    if simulate is not None:
        from pinochle_sim._advice.bid.check_by_play import read_check  # It is slow to import.

        check = read_check(advice, simulate, table if bot is None else bot, seed)
        with Meter(check.deals, "deals") as meter:
            advice._checked = check.play(read_workers(workers), meter.show)
    return advice


def advice_in(position: SeatView, adviser: Adviser, confidence: float | None = None) -> BidAdvice:
    return advice_for(adviser, *bid_state_in(position), confidence)


def advice_for(
    adviser: Adviser, state: BidState, calls: list[int], confidence: float | None
) -> BidAdvice:
    options, hand = adviser.options, hand_of(state)
    has_no_choice = is_stuck(state) and not legal_trumps(hand, options.rules())
    if adviser.effort == QUICK or has_no_choice:
        return BidAdvice(adviser, ModelOutlook(adviser.bidder, state, calls), confidence)
    phase, dealer = TRUMP if is_stuck(state) else CALL, seat_after(NORTH, -state.position)
    facts = Facts(options, phase, NORTH, dealer, hand, _score_in(state, options), tuple(calls))
    found = adviser.evaluate(position_from(facts))
    return BidAdvice(
        adviser, PlayedOutlook(options, state, calls, adviser.judge, found), confidence
    )


def _score_in(state: BidState, options: Options) -> tuple[int, int]:
    return options.winning_score - state.our_need, options.winning_score - state.their_need
