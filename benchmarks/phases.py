"""Where a hand's time goes, for `standard` against `standard`."""

import time
from collections import Counter

import numpy as np

from benchmarks.report import table as print_table
from pinochle_sim._bots.catalog import read_bot
from pinochle_sim._engine.deal import deal
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Lineup, line_up
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import accept, apply, begin, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD, DONE, RETURN, SEND, TRUMP
from pinochle_sim._jit.compile import call_at, kernel
from pinochle_sim._jit.records import Records
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import EVERY_SEAT
from pinochle_sim._runs.tallies import Counts, Scratch, tally

PHASES = {CALL: "Auction", TRUMP: "Trump", SEND: "Exchange and meld", RETURN: "Exchange and meld"}
PHASES[CARD] = "Twelve tricks"
BLOCKS = 2000


@kernel
def run_phase(table: Table, lineup: Lineup) -> None:
    view, phase = table.views, table.views.phase
    while view.phase == phase:
        observe(table, EVERY_SEAT)
        call_at(lineup.decide[0, phase], view, lineup.settings[0], lineup.answers)
        accept(table, lineup.answers)
        apply(table)


@kernel
def start(table: Table, lineup: Lineup) -> None:
    deal(table)
    begin(table)


@kernel
def finish(table: Table, sheets: Records[Scoresheet], scratch: Scratch, counts: Counts) -> None:
    score_hands(table, sheets[0])
    tally(sheets, scratch, counts, False)


@kernel
def nothing(table: Table, lineup: Lineup) -> None:
    pass


def main():
    player = read_bot("standard", Options()).player()
    table, lineup = Table.new(seed=1, live=1), line_up([player] * 4)
    table.views.rules = Options().rules()
    outputs = Scoresheet.array(1), Scratch.new(), Counts.new()
    spent = Counter()

    def timed(name, step, *arguments):
        # Less the cost of calling from Python, which a real run pays once in 4,096 hands.
        call, empty = step.compile(), nothing.compile()
        first = time.thread_time_ns()
        empty(table, lineup)
        second = time.thread_time_ns()
        call(table, *arguments)
        spent[name] += time.thread_time_ns() - second - (second - first)

    for block in range(BLOCKS):
        table.hand = np.arange(LANES) + block * LANES
        timed("Deal", start, lineup)
        while table.views.phase != DONE:
            timed(PHASES[table.views.phase], run_phase, lineup)
        timed("Score and tallies", finish, *outputs)
    rows = [
        (n, f"{ns / BLOCKS / LANES:.0f}", f"{ns / spent.total():.0%}") for n, ns in spent.items()
    ]
    print_table("Phases", ("", "Nanoseconds a hand", "Share"), rows)
