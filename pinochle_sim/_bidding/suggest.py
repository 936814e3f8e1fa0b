"""How high to bid one hand."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

import numpy as np

from pinochle_sim._auctions.bidders import Figures, by_model, figures_of, read_bidder
from pinochle_sim._auctions.parse import Auction, read_score
from pinochle_sim._bid_model.bid_state import (
    BidState,
    hand_of,
    is_partners_alone,
    is_stuck,
    price_of,
)
from pinochle_sim._bid_model.model_file import Model, calibrate_command, check_fit
from pinochle_sim._bid_model.predict import chances
from pinochle_sim._bidding import document
from pinochle_sim._bidding.reasons import reasons_for
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._bots.estimators import CALIBRATED
from pinochle_sim._errors import InputError
from pinochle_sim._present.document import Document
from pinochle_sim._present.progress import Meter
from pinochle_sim._present.result import Result
from pinochle_sim._rules.cards import suit_number
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.calls import format_calls, read_bid, read_calls
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import SUIT_LETTERS, format_cards
from pinochle_sim._rules.text.parsing import read_hand, read_suit
from pinochle_sim._runs.counts import Count, read_workers
from pinochle_sim._values import Whole

if TYPE_CHECKING:
    from pinochle_sim._bidding.check_by_play import Checked

CHANCE_DIGITS = 4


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

    It is None for a stuck dealer, against partner alone, and where a sure bid overrules the model.
    """
    limit: int | None
    """The highest bid that is worth making, or None to pass."""
    safe_bid: int | None
    """The highest bid that is made nine times in ten, if that can still be bid."""


def _suit_advice(figures: Figures, suit: int, state: BidState) -> SuitAdvice:
    said = {name: int(figures[name][0, suit]) for name in _SUIT_FIELDS if name in figures}
    unweighed = is_stuck(state) or is_partners_alone(state) or figures["overruled"][0, suit]
    return SuitAdvice(
        said["meld_in_hand"],
        said["total"],
        said.get("meld"),
        said.get("counters"),
        None if unweighed else said.get("gain"),
        said["limit"] or None,
        said.get("safe_bid") or None,
    )


_SUIT_FIELDS = tuple(SuitAdvice.__dataclass_fields__)


class BidAdvice(Result):
    """What `suggest_bid` says of a hand."""

    def __init__(self, bidder: Bot, state: BidState, calls: list[int]) -> None:
        self._bidder, self._state, self._calls = bidder, state, calls
        ((_, self._figures),) = figures_of(bidder, np.array([state], np.int32).T)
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
    def estimator(self) -> str:
        """What gave the advice. It is `simple` where no model fits the rules."""
        return self._bidder.estimator.name

    @property
    def stuck(self) -> bool:
        """Whether this is the dealer after three passes. Its limit is then the minimum bid."""
        return bool(is_stuck(self._state))

    @property
    def next_bid(self) -> int:
        """The lowest bid that can be made now."""
        return price_of(self._state)

    @property
    def trump(self) -> str:
        """The best suit, even if the advice is to pass."""
        return list(SUIT_LETTERS)[int(self._figures["trump"][0])]

    @property
    def limit(self) -> int | None:
        """The highest bid that is worth making, or None to pass."""
        return self.suits[self.trump].limit

    @property
    def safe_bid(self) -> int | None:
        """The highest bid that is made nine times in ten, if that can still be bid."""
        return self.suits[self.trump].safe_bid

    @cached_property
    def suits(self) -> Mapping[str, SuitAdvice]:
        each = (_suit_advice(self._figures, n, self._state) for n in range(len(SUIT_LETTERS)))
        return MappingProxyType(dict(zip(SUIT_LETTERS, each, strict=True)))

    @cached_property
    def reasons(self) -> tuple[str, ...]:
        """The main ones, as sentences."""
        return tuple(reasons_for(self._bidder, self._state, self._figures))

    def make_chance(self, trump: str, bid: int) -> float:
        """The chance of making a bid, if that is enough to win the auction."""
        suit, bid, model = (
            suit_number(read_suit(trump)),
            read_bid(bid, self._bidder.options),
            self._bidder.estimator.model,
        )
        if model is None:
            raise InputError(
                f"The {self.estimator} estimate gives no chances. They need a model, from: "
                f"{calibrate_command(self._bidder.options)}"
            )
        over_meld = min(bid, 2**30) - self._figures["meld_in_hand"][:, suit]
        chance = chances(model.knots, self._figures["odds"], suit, over_meld)
        return round(float(chance[0]), CHANCE_DIGITS)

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
    model: object = None,
    simulate: Count | None = None,
    bot: object = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> BidAdvice:
    """Advise on the next call.

    Args:
        hand: Twelve cards.
        auction: The calls before this seat's turn, from the seat after the dealer.
        score: This side's total in the match, and the other side's.
        model: A model's file, a `Calibration`, or an estimator's name. By default, the shipped one.
        simulate: Check the advice by playing the hand on so many deals that fit the calls.
        bot: Who plays those deals. The default is `standard`.

    The rest are as for `simulate`.
    """
    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    if bot is not None and simulate is None:
        raise InputError("--bot goes only with --simulate. To change the advice, use --model.")
    advice = advise_on_bid(hand, auction, score, read_adviser(model, options))
    if simulate is not None:
        from pinochle_sim._bidding.check_by_play import read_check  # It is slow to import.

        check = read_check(advice, simulate, "standard" if bot is None else bot, seed)
        with Meter(check.deals, "deals") as meter:
            advice._checked = check.play(read_workers(workers), meter.show)
    return advice


def advise_on_bid(
    hand: str | Iterable[str], auction: object, score: object, bidder: Bot
) -> BidAdvice:
    options = bidder.options
    cards, calls = read_hand(hand), read_calls(auction, options)
    score = read_score(score, options, auction)
    return BidAdvice(bidder, Auction(calls, options).state(cards, score), calls)


def read_adviser(model: object, options: Options) -> Bot:
    fitted = getattr(model, "_model", None)
    if isinstance(fitted, Model):
        check_fit(fitted, "that was just fitted", options)
        return by_model(fitted, options)
    return read_bidder(CALIBRATED if model is None else model, options)
