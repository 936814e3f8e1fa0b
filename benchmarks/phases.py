"""Where a hand's time goes, for `standard` against `standard`."""

import time
from collections import Counter

import numpy as np

from benchmarks.report import table as print_table
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.deal import deal
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Lineup, line_up
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import accept, apply, begin, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, CARD, DONE, RETURN, SEND, TRUMP
from pinochle_sim._jit.compile import call_at, kernel
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import EVERY_SEAT
from pinochle_sim._runs.tables.tallies import Counts, Scratch, tally_block

PHASES = {CALL: "Auction", TRUMP: "Trump", SEND: "Exchange and meld", RETURN: "Exchange and meld"}
PHASES[CARD] = "Twelve tricks"
BLOCKS = 2000


class Kit(Record):
    """One record, so that every timed call costs Python the same."""

    lineup: Lineup
    sheet: Scoresheet
    scratch: Scratch
    counts: Counts


@kernel
def run_phase(table: Table, kit: Kit) -> None:
    view, phase, lineup = table.views, table.views.phase, kit.lineup
    while view.phase == phase:
        observe(table, EVERY_SEAT)
        call_at(lineup.decide[phase, 0], view, lineup.settings[phase, 0], lineup.answers)
        accept(table, lineup.answers)
        apply(table)


@kernel
def start(table: Table, kit: Kit) -> None:
    deal(table)
    begin(table)


@kernel
def finish(table: Table, kit: Kit) -> None:
    score_hands(table, kit.sheet)
    tally_block(kit.sheet, table.views.rules, kit.scratch, kit.counts)


@kernel
def nothing(table: Table, kit: Kit) -> None:
    pass


def main():
    player = read_bot("standard", Options()).player()
    table, kit = Table.new(seed=1, live=1), Kit.new(lineup=line_up([player] * 4))
    table.views.rules = Options().rules()
    spent = Counter()

    def timed(name, step):
        # Less the cost of calling from Python, which a real run pays once in 4,096 hands.
        call, empty = step.compile(), nothing.compile()
        first = time.thread_time_ns()
        empty(table, kit)
        second = time.thread_time_ns()
        call(table, kit)
        spent[name] += time.thread_time_ns() - second - (second - first)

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
