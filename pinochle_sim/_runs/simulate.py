"""Simulation: hands or matches between two sides, with rows and the three main tables."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace

import polars as pl

from pinochle_sim._base.counts import Count, read_seed
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.values import Whole, choose
from pinochle_sim._bots.seating import compile_with, seat
from pinochle_sim._engine.schedule import play_blocks
from pinochle_sim._engine.traits import find_traits
from pinochle_sim._hands.deal_setup import Fixed
from pinochle_sim._jit.ahead import AnyKernel
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS
from pinochle_sim._rules.text.house import RulesSource
from pinochle_sim._runs.execute.chunks import Chunk, File, batches, chunk_size, trial_numbers
from pinochle_sim._runs.execute.executor import read_workers_or_cluster
from pinochle_sim._runs.execute.jobs import Job, execute
from pinochle_sim._runs.plan import DETAILS, FULL, HANDS, SUMMARY, Plan, read_size, usual_size
from pinochle_sim._runs.request import Request
from pinochle_sim._runs.run import Run, Timing
from pinochle_sim._runs.store.destination import storage_for
from pinochle_sim._runs.store.manifest import SIMULATION, Manifest
from pinochle_sim._runs.store.resume import resumed
from pinochle_sim._runs.tables import rows, swaps
from pinochle_sim._runs.tables.moves import MOVES, moves_in
from pinochle_sim._runs.tables.reused_memory import ReusedMemory
from pinochle_sim._runs.tables.summaries import (
    TABLES,
    contracts,
    hands_played,
    main_table,
    mean_bid,
)
from pinochle_sim._runs.tables.tallies import Counts, Scratch, Tallies, named, tally
from pinochle_sim._runs.tables.transcript import COLUMNS, Transcript, write_hands

DEFAULT_HANDS = 1_000_000
# Large enough for a good Parquet file, and small enough to be a fraction of a second's work.
_HANDS_IN_CHUNK, _HANDS_IN_FULL_CHUNK = 2**18, 2**15
_USUAL_MATCH = 10
"""In hands. Room is made for so many at first."""
_USUAL_RAISES = 50  # Longer auctions make longer rows, and so smaller chunks.
_MEMORY = ReusedMemory()
# What a run with no folder may hold: each limit is some hundreds of megabytes.
_MOST_IN_MEMORY = {
    ("hands", HANDS): 50_000_000,
    ("hands", FULL): 5_000_000,
    ("matches", SUMMARY): 50_000_000,
    ("matches", HANDS): 5_000_000,
    ("matches", FULL): 500_000,
}


def simulate(
    hands: Count | None = None,
    *,
    matches: Count | None = None,
    ns: object = None,
    ew: object = None,
    north: object = None,
    east: object = None,
    south: object = None,
    west: object = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    out: str | os.PathLike[str] | None = None,
    detail: str | None = None,
    resume: bool = False,
    scheduler: str | None = None,
    fix: Fixed = None,
    given: str | Iterable[str] | None = None,
    swap: str | None = None,
    score: tuple[int, int] | str | None = None,
    dealer: str | None = None,
    bidder: str | None = None,
    bid: Whole | None = None,
    trump: str | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> Run:
    """Play separate hands, a million unless told otherwise, or whole matches.

    Args:
        hands, matches: How many to play, as a number or as text such as "2M". Give only one.
        ns, ew: Each side's bot: `NAME[:key=value,...]`, a file, or an object of your own.
            The default is `standard`.
        north, east, south, west: A bot for one seat, in place of its side's.
        seed: Fixes every deal and decision. Without one, a fresh one is drawn.
        workers: How many cores to use; all of them by default. It changes no result.
        out: A new or empty folder for the run. Without one, the run stays in memory.
        detail: "summary" for the three main tables alone, "hands" (the default) for a row per
            hand too, or "full" to add every card and call.
        resume: Finish, mend or extend the run in `out`. Whatever is left out is as it was.
        scheduler: The address of a Dask scheduler, to play on its cluster.
        fix: Cards that a seat is always dealt, such as {"S": "A9.AATKQ.KQ9.AJ", "N": "JH"}.
        given: A condition that every deal must meet, such as "run_s and aces_n = 0".
        swap: A change of one card, such as "S:9H=AH" or "S:run". Each deal is played with it and
            without it, and the run's `gain` is what it is worth to that seat's side.
        score: NS's score and EW's at the start of each match, such as (900, 1200).
        dealer: A seat that deals every hand.
        bidder, bid, trump: A contract that is played with no auction. The bidder may be left out
            if only one seat has fixed cards, and the trump if the bot is to name it.
        deck: "single" or "double". The default is as in `rules`, or else single.
        rules: House rules, as a file or as a mapping with the same names.
        min_bid, pass_cards, target: These override `rules`. The defaults are 250, 4 and 1500,
            and in double deck 50, 0 and 500.
    """
    request = Request(
        bots={"ns": ns, "ew": ew, "north": north, "east": east, "south": south, "west": west},
        separate=hands,
        matches=matches,
        seed=seed,
        rules=rules,
        rule_flags={"deck": deck, "min_bid": min_bid, "pass_cards": pass_cards, "target": target},
        setup={
            "fix": fix,
            "dealer": dealer,
            "bidder": bidder,
            "bid": bid,
            "trump": trump,
            "given": given,
            "swap": swap,
            "score": score,
        },
        extras={"detail": detail},
    )
    job = _read_simulation(resumed(request, out, SIMULATION) if resume else request)
    where = read_workers_or_cluster(workers, scheduler)
    if out is None:
        _check_fits_in_memory(job)
    with (
        storage_for(out, job.manifest(), resume=resume) as storage,
        Meter(job.plan.count, job.plan.unit) as meter,
    ):
        manifest = execute(job, storage, where, lambda so_far: meter.show(so_far.done))
        return Run(manifest, storage, Timing(storage.resumed, meter.seconds))


@dataclass(frozen=True)
class Simulation(Job):
    plan: Plan
    detail: str

    def manifest(self) -> Manifest:
        bots = dict(zip(SEAT_NAMES, self.plan.bots, strict=True))
        return Manifest.of(SIMULATION, self.plan, bots, self.detail)

    def size_chunks(self) -> int:
        has_text = self.detail == FULL or self.plan.keeps_moves(self.detail)
        others: list[AnyKernel] = [play_blocks, tally]
        others += [find_traits] if self.detail != SUMMARY else []
        others += [write_hands] if has_text else []
        compile_with(self.plan.bots, *others)
        trial = replace(self, detail=SUMMARY).play(trial_numbers(self.plan)).tallies
        hands, deck = _HANDS_IN_CHUNK, self.plan.options.deck
        if self.detail == FULL:
            raises = mean_bid(trial).value / deck.counter if contracts(trial) else 0
            hands = int(_HANDS_IN_FULL_CHUNK / max(1, raises / _USUAL_RAISES))
        return chunk_size(self.plan, hands, hands_played(trial))

    def play(self, numbers: range) -> Chunk:
        plan, counts, scratch = self.plan, Counts.new(), Scratch.new()
        matches, effort, rules = [], Tallies(), plan.options.rules()
        expected = len(numbers) * (_USUAL_MATCH if plan.matches else 1)
        hands = transcript = None
        if self.detail != SUMMARY:
            hands = rows.HandRows(rules, expected, matches=plan.matches, memory=_MEMORY)
        if self.detail == FULL or plan.keeps_moves(self.detail):
            transcript = Transcript(rules, expected, _MEMORY)
        swap, as_dealt = plan.setup.swap, []
        for sheets in batches(plan, numbers, effort, transcript):
            tally(sheets, rules, scratch, counts, plan.matches)
            if hands:
                hands.add(sheets)
            if plan.matches:
                matches.append(rows.match_columns(sheets))
            if swap:
                as_dealt.append(swaps.results_of(sheets, swap.seat))
        changes = None
        if swap:
            again = batches(replace(plan, swapped=True), numbers, effort)
            changes = swaps.SwapResults(as_dealt, [swaps.results_of(s, swap.seat) for s in again])
            effort.update(dict(changes.tallies()))

        parts = {}
        if hands:
            table = hands.table(transcript.columns() if transcript else None)
            table = table.hstack(changes.columns()) if changes else table
            if plan.keeps_moves(self.detail):
                parts[MOVES], table = File.parquet(moves_in(table)), table.drop(COLUMNS)
            parts[HANDS] = File.parquet(table)
        if matches:
            parts["matches"] = File.parquet(rows.matches_table(matches))
        return Chunk(Tallies({**named(counts, plan.options.deck), **effort}), parts)

    def tables(self, tallies: Tallies) -> dict[str, pl.DataFrame]:
        return {name: main_table(name, tallies, self.plan.options.deck) for name in TABLES}


def _read_simulation(request: Request) -> Simulation:
    (options, setup), typed = request.options_and_setup(), request.bots
    sides = (
        request.read_bot("standard" if typed[side] is None else typed[side], options)
        for side in ("ns", "ew")
    )
    seats = (typed[word.lower()] for word in SEAT_WORDS.values())
    bots = tuple(
        sides_own if own is None else request.read_bot(own, options)
        for own, sides_own in zip(seats, seat(*sides), strict=True)
    )
    unit, count = read_size(
        HANDS, request.separate, request.matches, usual_size(DEFAULT_HANDS, setup, options), bots
    )
    plan, detail = (
        Plan(unit, count, read_seed(request.seed), options, bots, setup),
        request.extras["detail"],
    )
    return Simulation(plan, HANDS if detail is None else choose("detail", detail, DETAILS))


def _check_fits_in_memory(job: Simulation) -> None:
    most = _MOST_IN_MEMORY.get((job.plan.unit, job.detail), job.plan.count)
    if job.plan.count > most:
        less = "" if job.detail == SUMMARY else ", or ask for detail='summary'"
        raise InputError(
            f"At this detail, memory holds {most:,} {job.plan.unit}. Give a folder as `out`{less}."
        )
