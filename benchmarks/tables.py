"""Do the chances come true at other tables: `club`'s, under house rules, and from a log?"""

import tempfile
import time
from pathlib import Path

import polars as pl

import pinochle_sim as ps
from benchmarks.report import run_command, table, target
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bidders import by_model
from pinochle_sim._bots.other_players import read_other_players
from pinochle_sim._learning.calibrate import for_table
from pinochle_sim._learning.calibrate.context import Context
from pinochle_sim._learning.calibrate.forecasts import Contracts, forecast
from pinochle_sim._learning.calibrate.metrics import calibration_error
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._search.bid_model.model_file import nearest_shipped

SEED, HANDS, LOGGED, FRESH = 1617, 300_000, 5000, 200_000
COMMON, RARE = 0.05, 0.005
"""Shares of the contracts. A rare band has only 25 of them in the log."""
TABLES = [
    ("club", {}),
    ("club", {"pass_cards": 3}),
    ("club", {"pass_cards": 0, "min_bid": 150}),
    ("standard", "pagat"),
    ("standard", {"keep_meld": "points", "throw_in": True}),
    ("standard", {"counters": "11/10/4/3/2"}),
    ("standard", {"double_run": 300, "double_aces": 200, "double_kings": 160}),
    ("standard", {"stuck_bid": 200, "misdeal_nines": 5}),
    ("standard", {"must_beat": "trump"}),
    ("standard", {"run": 250}),
    ("standard", {"pass_cards": 2, "min_bid": 200}),
    ("standard", {"trump_needs_marriage": True}),
    ("standard", {"set_to_defenders": True}),
    ("standard", "bicycle"),
    ("club:skill=1", {}),
    ("club:skill=5", {}),
]
STRANGERS = [
    ("standard:estimator=aces,play_style=forgetful,return_for=marriage", 3),
    ("standard:estimator=winners,play=easy", 4),
    ("club:skill=2,needs_marriage=no,jumps=no,boldness=20", 4),
]
"""Bots that no model was fitted to, and the cards that they pass."""


def error_of(model, contracts, options):
    return calibration_error(forecast(by_model(model, options), contracts).chance, contracts.made)


def at_table(name, rules):
    players = read_other_players(name, read_options(rules))
    bot = players.typical
    with Threads(2) as workers:
        context = Context(players, HANDS, SEED, workers, 2, lambda _: None)
        contracts = Contracts.of(context.ordinary("judging", HANDS))
    model = shipped = nearest_shipped(name.partition(":")[0], bot.options)
    seconds = "none"
    if (
        for_table.model_for(players) is not shipped
    ):  # It is fitted again, since that one may be cached.
        start = time.perf_counter()
        model = for_table.fit_for(players, shipped)
        seconds = f"{time.perf_counter() - start:.1f}"
    before, after = (error_of(each, contracts, bot.options) for each in (shipped, model))
    said = rules if isinstance(rules, str) else ", ".join(f"{k}={v}" for k, v in rules.items())
    error = f"{after.value:.4f} ({after.low:.4f} to {after.high:.4f})"
    error = target(f"{name} under {said}", error, after.value <= 0.01)
    return f"`{name}`", said or "the defaults", f"{before.value:.4f}", seconds, error


def write_log(bot, hands, seed, path, **rules):
    rows = ps.simulate(hands, seed=seed, ns=bot, ew=bot, detail="full", **rules).hands
    dealt = pl.coalesce(pl.when(bidder=seat).then(f"dealt_{seat.lower()}") for seat in "NESW")
    rows.select("trump", "bid", "made", hand=dealt, calls="auction").sink_csv(path)


def gaps(model, bot, passed):
    """Stated less made, in percentage points: overall, and in the band where it is widest."""
    audit = ps.calibrate(bot, audit=model, hands=FRESH, seed=SEED + 1, pass_cards=passed)
    bands = audit.reliability.with_columns(gap=100 * (pl.col("chance") - pl.col("make_rate")))
    overall = (bands["gap"] * bands["contracts"]).sum() / bands["contracts"].sum()
    each = (bands.filter(pl.col("contracts") >= share * FRESH) for share in (COMMON, RARE))
    return overall, *(some["gap"].abs().max() for some in each)


def from_log(bot, passed):
    with tempfile.TemporaryDirectory() as folder:
        log, out = Path(folder, "log.csv"), Path(folder, "model")
        write_log(bot, LOGGED, SEED, log, pass_cards=passed)
        ps.calibrate(log=log, pass_cards=passed)  # So that nothing is left to compile.
        seconds, _ = run_command(f"calibrate --log {log} --pass-cards {passed} --out {out}")
        before, (overall, common, widest) = (
            gaps("calibrated", bot, passed)[0],
            gaps(out, bot, passed),
        )
    return (
        f"`{bot}`, passing {passed}",
        f"{before:+.1f}",
        target(f"{bot}, overall", f"{overall:+.1f}", abs(overall) <= 1.5),
        f"{common:.1f}",
        target(f"{bot}, by band", f"{widest:.1f}", widest <= 3),
        target(f"{bot}, seconds", f"{seconds:.1f}", seconds < 20),
    )


def main():
    columns = "Table", "Rules", "Nearest shipped model", "Seconds to fit", "The model that advises"
    table("Calibration error, at most 0.01", columns, [at_table(*each) for each in TABLES])
    columns = (
        "Before",
        "After (within 1.5)",
        "Worst common band",
        "Worst band (within 3)",
        "Seconds (under 20)",
    )
    table(f"From a log of {LOGGED:,}", ("", *columns), [from_log(*each) for each in STRANGERS])
