"""Refitting the simple estimate, and writing it out for a person to do at the table."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._bots.bidders import bidding_as, figures_in_tenths
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.estimators import Estimator
from pinochle_sim._bots.parse import with_held
from pinochle_sim._bots.settings import POINTS
from pinochle_sim._bots.standard.settings import WEIGHTS_OF_LIMIT
from pinochle_sim._jit.bits import clip
from pinochle_sim._jit.structs import Array
from pinochle_sim._lab.runner import Runner
from pinochle_sim._lab.search_settings import search_settings
from pinochle_sim._learning.calibrate.context import Context
from pinochle_sim._learning.calibrate.forced_auction import Outcomes
from pinochle_sim._learning.calibrate.targets import without_windfalls

ESTIMATE = {
    "any_hand": "",
    "trump_card": "for each trump",
    "trump_ace": "more for each trump ace",
    "trump_ten": "more for each trump ten",
    "side_ace": "for each side ace",
    "tied_card": "for each other side card in your meld",
    "run_but_one": "if a run lacks one card",
    "run_but_two": "if a run lacks two",
    "aces_but_one": "for aces in just three suits",
    "double_pinochle_but_one": "for three of the four pinochle cards",
}
LIMIT = {
    "any_limit": "",
    "long_suit": "for each trump",
    "defensive_ace": "for each ace",
    "near_run": "if a run lacks one card",
    "near_pinochle": "for three of the four pinochle cards",
    "to_open": "if nobody has bid",
    "partner_still_in": "if partner has not passed",
    "partner_bid": "if partner has bid",
    "over_partner": "if the high bid is partner's",
}
_TWINS = {
    "long_suit": "trump_card",
    "defensive_ace": "side_ace",
    "near_run": "run_but_one",
    "near_pinochle": "double_pinochle_but_one",
}
_TUNING = 5
"""Deals at the table, for each hand of the calibration."""


def _counts(bidder: Bot, contracts: Outcomes) -> Array:
    """How often each weight counts in each hand, found by asking with that weight at 1."""

    def added_by(name: str) -> Array:
        alone = with_held(bidder, {each: int(each == name) for each in ESTIMATE})
        ((_, said),) = figures_in_tenths(alone, contracts.states)
        return _in_trump(said["total"] - said["meld_in_hand"], contracts)

    return np.stack([added_by(name) for name in ESTIMATE], axis=1)


def _in_trump(by_suit: Array, contracts: Outcomes) -> Array:
    return by_suit[np.arange(len(by_suit)), contracts.trump]


def with_refitted_estimate(start: Bot, contracts: Outcomes) -> Bot:
    """Least squares, with the limit's own weights moved so that the bidding changes little."""
    start = replace(start, estimator=Estimator(), helpers={}, own=None, base="standard", changes={})
    ((_, said),) = figures_in_tenths(start, contracts.states)
    added = contracts.earned - _in_trump(said["meld_in_hand"], contracts)
    added = without_windfalls(added)
    counts = _counts(start, contracts)
    weights = np.rint(np.linalg.lstsq(counts, added)[0])
    weights[0] += np.rint((added - counts @ weights).mean())  # The constant mends the rounding.
    old, new = start.settings, dict(zip(ESTIMATE, map(int, weights), strict=True))

    lost = {name: old[name] - new[name] for name in ESTIMATE}
    lost["trump_ace"] -= lost["side_ace"]  # The limit's weight is for every ace.
    for in_limit, in_estimate in _TWINS.items():
        new[in_limit], lost[in_estimate] = old[in_limit] + lost[in_estimate], 0
    new["any_limit"] = old["any_limit"] + round((counts @ list(lost.values())).mean())
    return with_held(start, {k: clip(v, POINTS[0], POINTS[-1]) for k, v in new.items()})


def with_tuned_limit(bidder: Bot, context: Context) -> Bot:
    """A limit also weighs what a pass is worth, which only play at the table can tell."""
    deals = context.hands // 2 if context.bot.is_slow else context.hands * _TUNING
    runner = Runner(1, lambda _: check_stop())
    tuning = search_settings(
        bidder,
        WEIGHTS_OF_LIMIT,
        ("deals", deals),
        context.seed_for("tuning"),
        runner,
        seated=lambda candidate: bidding_as(context.bot, candidate),
    )
    return tuning.best if tuning.confirmed else bidder


def as_words(bidder: Bot) -> str:
    def terms(words: dict[str, str]) -> Iterator[str]:
        for name, when in words.items():
            if (
                points := bidder.settings[name]
                + (name == "any_limit") * bidder.settings["boldness"]
            ):
                size = bidder.declared[name].show(abs(points))
                yield f"  {'+' if points > 0 else '-'} {size:>3} {when}".rstrip()

    return "\n".join(
        ["Estimate = your meld", *terms(ESTIMATE), "Limit = the estimate", *terms(LIMIT)]
    )
