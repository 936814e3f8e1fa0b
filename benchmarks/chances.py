"""Whether the shipped models' chances come true, on a seed that none was fitted to."""

import numpy as np

from benchmarks.report import table, target
from pinochle_sim._base.counts import usable_cores
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bidders import read_bidder
from pinochle_sim._bots.estimators import BASELINES
from pinochle_sim._bots.other_players import read_other_players
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._hands.bid_state import as_one
from pinochle_sim._learning.calibrate.context import Context
from pinochle_sim._learning.calibrate.forced_auction import (
    BID_ON,
    ForcedBlock,
    ForcedTable,
    Forcing,
)
from pinochle_sim._learning.calibrate.forecasts import Contracts, best_curve, forecast
from pinochle_sim._learning.calibrate.metrics import judge, mean_of
from pinochle_sim._rules.cards import SUITS
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options

SEED = 20261226
HANDS, FOR_BRIER, FOR_QUANTILE, DEALS_A_HAND = 8_000_000, 2_000_000, 20_000, 1000


def ordinary(options, hands, bot="standard"):
    with Threads(usable_cores()) as workers:
        context = Context(
            read_other_players(bot, options), hands, SEED, workers, usable_cores(), lambda _: None
        )
        return Contracts.of(context.ordinary("benchmark", hands))


def errors(options, hands, bot="standard"):
    contracts = ordinary(options, hands, bot)
    said = forecast(read_bidder("calibrated", options), contracts)
    return judge(contracts, {"model": said}, SINGLE)["scores"].filter(measure="calibration_error")


def error_row(name, row, most):
    met = target(f"calibration, {name}", f"at most {most}", row["value"] <= most) if most else ""
    return name, f"{row['contracts']:,}", f"{row['value']:.4f}", interval(row, ".4f"), met


def interval(row, style):
    return f"{row['ci_low']:{style}} to {row['ci_high']:{style}}"


def calibration():
    rows = [
        error_row(row["of"].capitalize(), row, 0.01 if row["of"] == "all" else 0.03)
        for row in errors(Options(), HANDS).to_dicts()
    ]
    others = {f"{n} cards passed": Options(pass_cards=n) for n in (3, 0)}
    others |= {f"Minimum bid {n}": Options(min_bid=n) for n in (150, 350)}
    for name, options in others.items():
        rows.append(error_row(name, errors(options, HANDS // 8).row(0, named=True), 0.01))
    own = errors(Options(), HANDS // 8, "standard:estimator=calibrated").row(0, named=True)
    rows.append(error_row("All four seats bid by the model", own, None))
    table("Calibration error", ("", "Contracts", "Error", "95% interval", "Target"), rows)


def quantile_limits(contracts):
    """Deal the other 36 cards a thousand times, and take the total reached in 75% of them."""
    steered = ForcedTable([read_bot("standard", Options())] * 4, Options().rules(), SEED)
    stuck, hands, limits = Forcing.new(kind=BID_ON, call_count=3), as_one(contracts.states), []
    for first in range(0, len(contracts.bid), LANES):
        block = np.arange(first, first + LANES) % len(contracts.bid)
        blocks = ForcedBlock.array(DEALS_A_HAND)
        # North deals every fourth hand, and three passes stick it whatever anyone holds.
        blocks["hand"] = 4 * np.add.outer(range(DEALS_A_HAND), block * DEALS_A_HAND)
        blocks["fixed"]["once"][:, 0] = hands.once[block]
        blocks["fixed"]["twice"][:, 0] = hands.twice[block]
        blocks["trump"] = np.array(SUITS)[contracts.trump[block]]
        totals = steered.play(stuck, blocks, DEALS_A_HAND * LANES).total
        limits.append(np.quantile(totals.reshape(DEALS_A_HAND, LANES), 0.25, axis=0))
    return np.concatenate(limits)[: len(contracts.bid)]


def brier():
    contracts = ordinary(Options(), FOR_BRIER)
    model, *chances = (
        forecast(read_bidder(name, Options()), contracts).chance
        for name in ("calibrated", "simple", *BASELINES)
    )
    rivals = dict(zip(("simple", *BASELINES), chances, strict=True))
    few = Contracts(*(each[..., :FOR_QUANTILE] for each in contracts))
    rivals["quantile"] = best_curve(quantile_limits(few) - few.bid, few.made)
    rows = []
    for name, chance in rivals.items():
        made = contracts.made[: len(chance)]
        theirs, ours = (chance - made) ** 2, (model[: len(chance)] - made) ** 2
        value, low, high = mean_of(theirs - ours)
        goal = "" if name == "quantile" else target(f"Brier, {name}", "above 0", low > 0)
        scores = f"{theirs.mean():.4f}", f"{ours.mean():.4f}"
        rows.append(
            (f"`{name}`", f"{len(made):,}", *scores, f"{value:.4f} ({low:.4f} to {high:.4f})", goal)
        )
    table("Brier score", ("", "Contracts", "Its score", "The model's", "Gap", "Target"), rows)


def main():
    calibration()
    brier()
