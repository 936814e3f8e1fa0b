"""What happens when all four players are strong."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from pinochle_sim._advice.strategy.study import StrongTable, Study
from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Lineup, ask_seats, play_out, play_until
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import apply
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import TRUMP
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._runs.run import Run
from pinochle_sim._runs.simulate import simulate

_SHARE_OF_HANDS = 10


class StrongFigure(NamedTuple):
    measure: str
    position: int | None
    """A seat's turn in the auction, from 1 to 4 for the dealer."""
    hands: int
    estimate: Estimate


def strong_run(study: Study) -> Run:
    strong, seed, rules = study.strong, study.seed_for("run"), study.options.by_name()
    return simulate(study.hands, ns=strong, ew=strong, seed=seed, workers=study.cores, rules=rules)


def usual_scores(run: Run) -> tuple[float, float]:
    """The median scores of a side that makes its contract, and of one that defends."""
    ns_bids = pl.col("bidder").is_in(["N", "S"])
    bidders = pl.when(ns_bids).then("score_ns").otherwise("score_ew")
    defenders = pl.when(ns_bids).then("score_ew").otherwise("score_ns")
    medians = run.hands.select(a=bidders.filter("made").median(), b=defenders.median())
    making, defending = medians.fill_null(0).collect().row(0)
    return making, defending


def figures(run: Run, study: Study) -> Iterator[StrongFigure]:
    seats = (pl.col(name).cat.physical().cast(int) for name in ("bidder", "dealer"))
    hands = run.hands.select(*seats, "made", ns=pl.col("score_ns") - pl.col("score_ew")).collect()

    def lead_of(seat: str, rows: pl.DataFrame) -> Estimate:
        return intervals.mean_of((rows["ns"] * (1 - rows[seat] % 2 * 2)).to_numpy())

    yield StrongFigure("deal", None, len(hands), lead_of("dealer", hands))
    for position in range(1, SEATS + 1):
        won = hands.filter(pl.col("bidder") == (pl.col("dealer") + position) % SEATS)
        yield StrongFigure("contracts", position, len(hands), intervals.rate(len(won), len(hands)))
        yield StrongFigure(
            "made", position, len(won), intervals.rate(int(won["made"].sum()), len(won))
        )
        yield StrongFigure("lead", position, len(won), lead_of("bidder", won))
    if study.options.pass_cards:
        parts = study.at_strong_tables("exchange", study.hands // _SHARE_OF_HANDS, _exchange_gains)
        gains = np.concatenate(parts, axis=1)
        for measure, each in zip(("meld", "counters", "lead"), gains, strict=True):
            yield StrongFigure(f"exchange_{measure}", None, len(each), intervals.mean_of(each))


@kernel
def _play_passing(table: Table, lineup: Lineup, pass_cards: int, sheet: Scoresheet) -> None:
    """The contract and trump are chosen under the table's own rule."""
    usual = table.views.rules.pass_cards
    play_until(table, lineup, TRUMP)
    ask_seats(table, lineup)
    table.views.rules.pass_cards = pass_cards
    apply(table)
    play_out(table, lineup)
    score_hands(table, sheet)
    table.views.rules.pass_cards = usual


def _exchange_gains(strong: StrongTable, hands: int) -> Array:
    """The same contracts are played with the exchange and without it."""
    found = []
    for pass_cards in (int(strong.table.views.rules.pass_cards), 0):
        sheets = Scoresheet.array(-(-hands // LANES))
        for sheet, _ in zip(sheets, strong.deal(hands), strict=True):
            _play_passing(strong.table, strong.lineup, pass_cards, sheet)
        found.append(_for_bidders(sheets))
    return np.asarray(found[0] - found[1])


def _for_bidders(sheets: Array) -> Array:
    side, meld = (
        (sheets["bidder"] % 2)[:, None],
        sheets["meld"].reshape(-1, 2, 2, LANES).sum(axis=1),
    )
    counters = sheets["counters"] * sheets["played"][:, None]
    lead = sheets["score"] - sheets["score"][:, ::-1]
    own = (np.take_along_axis(each, side, axis=1)[:, 0] for each in (meld, counters, lead))
    return np.stack([each[sheets["has_trump"] != 0] for each in own])
