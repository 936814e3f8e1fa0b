"""Where a hand's time goes, for `standard` against `standard`."""

import time
from collections import Counter

import numpy as np

from benchmarks.report import table as print_table
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.deal import deal
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Lineup, ask_seats, can_skip_raises, extent_read_by, line_up
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import apply, begin
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD, DONE, RETURN, SEND, TRUMP
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Struct, Structs, as_array
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.tables.tallies import Counts, Scratch, tally_block

PHASES = {CALL: "Auction", TRUMP: "Trump", SEND: "Exchange and meld", RETURN: "Exchange and meld"}
PHASES[CARD] = "Twelve tricks"
BLOCKS = 4000


class Kit(Struct):
    """One record, so that every timed call costs Python the same."""

    table: Table
    lineup: Lineup
    sheet: Scoresheet
    scratch: Scratch
    counts: Counts


@kernel
def run_phase(kits: Structs[Kit]) -> None:
    table, phase = kits[0].table, kits[0].table.views.phase
    while table.views.phase == phase:
        ask_seats(table, kits[0].lineup)
        apply(table)


@kernel
def start(kits: Structs[Kit]) -> None:
    deal(kits[0].table, kits[0].table.views.rules)
    begin(kits[0].table)


@kernel
def finish(kits: Structs[Kit]) -> None:
    kit = kits[0]
    score_hands(kit.table, kit.sheet)
    tally_block(kit.sheet, kit.table.views.rules, kit.scratch, kit.counts)


@kernel
def nothing(kits: Structs[Kit]) -> None:
    pass


def main():
    seated = [read_bot("standard", Options()).player()] * 4
    kit = Kit.new(lineup=line_up(seated))
    table, kits, spent = kit.table, as_array(kit), Counter()
    table.seed, table.live, table.extent = 1, 1, extent_read_by(seated)
    table.skips_raises = can_skip_raises(seated)
    table.views.rules = Options().rules()

    def timed(name, step):
        # Less the cost of calling from Python, which a real run pays once in 4,096 hands.
        call, empty = step.for_two_copies.compile(), nothing.compile()
        first = time.thread_time_ns()
        empty(kits)
        second = time.thread_time_ns()
        call(kits)
        spent[name] += time.thread_time_ns() - second - (second - first)

    nothing(kits)
    for block in range(BLOCKS):
        table.hand = np.arange(LANES) + block * LANES
        timed("Deal", start)
        while table.views.phase != DONE:
            timed(PHASES[table.views.phase], run_phase)
        timed("Score and tallies", finish)
    rows = [
        (n, f"{ns / BLOCKS / LANES:.0f}", f"{ns / spent.total():.0%}") for n, ns in spent.items()
    ]
    print_table("Phases", ("", "Nanoseconds a hand", "Share"), rows)
