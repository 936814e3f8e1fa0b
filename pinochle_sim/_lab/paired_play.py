"""Playing each deal or match twice, with the two bots' sides swapped."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import polars as pl

from pinochle_sim._bots.seating import compile_with, seat
from pinochle_sim._engine.schedule import play_blocks
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import NO_WINNER
from pinochle_sim._rules.seats import EW, NS, SIDE_NAMES
from pinochle_sim._runs.execute.chunks import Chunk, File, batches, chunk_size, trial_numbers
from pinochle_sim._runs.execute.jobs import Job
from pinochle_sim._runs.plan import PAIRS, SUMMARY, Plan
from pinochle_sim._runs.store.manifest import COMPARISON, Manifest
from pinochle_sim._runs.tables import rows
from pinochle_sim._runs.tables.column_buffer import Columns, joined
from pinochle_sim._runs.tables.deal_facts import fact_columns, fact_in
from pinochle_sim._runs.tables.moves import MOVES, moves_in
from pinochle_sim._runs.tables.pairs import PAIR_OF_WINS, SEATINGS, WIN, most_lopsided, widest
from pinochle_sim._runs.tables.ratios import Ratio
from pinochle_sim._runs.tables.tallies import Counts, Scratch, Tallies, named, tally
from pinochle_sim._runs.tables.transcript import Transcript

SOURCES = ("bidding", "defending", "meld", "counters", "penalties")
"""Where points come from. The first two add up to the score, and so do the last three."""

OF_TABLES = "tables/"
"""What the keys of the main tables' tallies start with."""

_HANDS_IN_CHUNK = 2**16
_OF_CONTRACT = ("bidder", "bid", "trump", "made", "score_ns", "score_ew")


@dataclass(frozen=True)
class _Seating:
    """One of the two plays of a chunk, in batches."""

    hands: list[Columns]
    matches: list[Columns]
    facts: list[Columns]
    effort: Tallies
    moves: list[pl.DataFrame]
    tables: Tallies


@dataclass(frozen=True)
class PairedPlay(Job):
    plan: Plan
    """With A as NS."""
    detail: str = SUMMARY
    """`PAIRS` keeps a row for each pair."""
    breakdown: bool = True
    by: tuple[str, ...] = ()
    top: int = 0
    """How many of the most lopsided pairs to keep."""
    with_tables: bool = False
    """Whether to count for the main tables too, in the play that has A as NS."""

    def manifest(self) -> Manifest:
        bots = {"A": self.plan.bots[NS], "B": self.plan.bots[EW]}
        asked = {name: value for name, value in (("by", [*self.by]), ("top", self.top)) if value}
        return replace(Manifest.of(COMPARISON, self.plan, bots, self.detail), asked=asked)

    def size_chunks(self) -> int:
        compile_with(self.plan.bots, play_blocks, *[tally] * self.with_tables)
        hands = self.play(trial_numbers(self.plan)).tallies["margin/y"]
        return chunk_size(self.plan, _HANDS_IN_CHUNK, hands)

    def best_of(self, standouts: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return widest(standouts, self.top)

    def play(self, numbers: range) -> Chunk:
        keeps_rows = self.detail == PAIRS or self.top > 0
        with_facts = not self.plan.matches and (keeps_rows or bool(self.by))
        swapped = replace(self.plan, bots=seat(self.plan.bots[EW], self.plan.bots[NS]))
        with_moves = self.plan.keeps_moves(self.detail)
        first = _play(
            self.plan,
            numbers,
            with_facts=with_facts,
            with_moves=with_moves,
            with_tables=self.with_tables,
        )
        if self.with_tables and swapped == self.plan and not self.plan.has_own_code:
            second = first  # A sweep of rules has one bot at every seat.
        else:
            second = _play(swapped, numbers, with_moves=with_moves)
        facts = joined(first.facts)

        ratios = dict(_ratios(first, second, numbers, self.plan.options, breakdown=self.breakdown))
        lead, hands = ratios["margin"]
        for name in self.by:
            bands = fact_in(self.plan.options.deck, name).bands(facts[name])
            for band in np.unique(bands):
                ratios[f"by/{name}/{band}"] = lead[bands == band], hands[bands == band]
        tallies = Counter(
            {k: n for name, xy in ratios.items() for k, n in Ratio.of(*xy).as_tallies(name)}
        )
        tallies.update(first.effort + second.effort)
        if self.plan.matches:
            lengths = (_in_order(seating, "hands") for seating in (first, second))
            tallies["deals"] = int(np.maximum(*lengths).sum())
        if any(self.plan.setup.score):
            for side, seating in zip((NS, EW), (first, second), strict=True):
                tallies[f"won_as/{SIDE_NAMES[side]}"] = int((_wins(seating, side) == WIN).sum())
        tallies.update({f"{OF_TABLES}{key}": count for key, count in first.tables.items()})
        if not keeps_rows:
            return Chunk(tallies, {})

        pairs = _pairs_table(first, second, lead / hands, facts)
        parts = {PAIRS: File.parquet(pairs)} if self.detail == PAIRS else {}
        if with_moves:
            each = zip(SEATINGS, (*first.moves, *second.moves), strict=True)
            moves = (table.select(pl.lit(at).alias("seating"), pl.all()) for at, table in each)
            parts[MOVES] = File.parquet(pl.concat(moves))
        return Chunk(tallies, parts, most_lopsided(pairs, self.top))


def _play(
    plan: Plan,
    numbers: range,
    *,
    with_moves: bool,
    with_facts: bool = False,
    with_tables: bool = False,
) -> _Seating:
    seating, rules = _Seating([], [], [], Tallies(), [], Tallies()), plan.options.rules()
    counting = (Scratch.new(), Counts.new()) if with_tables else None
    transcript = Transcript(rules, len(numbers)) if with_moves else None
    full = rows.HandRows(rules, len(numbers), matches=plan.matches) if with_moves else None
    for sheets in batches(plan, numbers, seating.effort, transcript):
        if full:
            full.add(sheets)
        seating.hands.append(rows.result_columns(sheets))
        if plan.matches:
            seating.matches.append(rows.match_columns(sheets))
        if with_facts:
            seating.facts.append(fact_columns(sheets, rules))
        if counting:
            tally(sheets, rules, *counting, plan.matches)
    if counting:
        seating.tables.update(named(counting[1], plan.options.deck))
    if full and transcript:
        seating.moves.append(moves_in(full.table(transcript.columns())))
    return seating


def _measures(hands: Columns, side: int, options: Options, *, breakdown: bool) -> dict[str, Array]:
    """What one side got from each hand."""
    score = hands[f"score_{SIDE_NAMES[side].lower()}"]
    if not breakdown:
        return {"score": score}
    bids = (hands["bid"] != 0) & (hands["bidder"] & 1 == side)
    sets = bids & (hands["made"] == 0)
    counters = hands[f"counters_{SIDE_NAMES[side].lower()}"] * hands["played"] * ~sets
    award = hands["bid"] * (~bids & (hands["made"] == 0)) if options.set_to_defenders else 0
    return {
        "score": score,
        "bidding": score * bids,
        "defending": score * ~bids,
        "meld": score * ~sets - counters - award,
        "counters": counters,
        "penalties": score * sets + award,
        "contracts": bids,
        "sets": sets,
        "bid": hands["bid"] * bids,
    }


def _ratios(
    first: _Seating, second: _Seating, numbers: range, options: Options, *, breakdown: bool
) -> Iterator[tuple[str, tuple[Array, Array]]]:
    """Each figure's numerator and denominator, for each pair."""
    games = joined(first.hands), joined(second.hands)

    matches = np.concatenate([g["match"] for g in games]) - numbers.start if first.matches else None

    def per_pair(in_first: Array, in_second: Array) -> Array:
        if matches is None:
            return np.add(in_first, in_second, dtype=np.int64)
        return np.bincount(matches, np.concatenate([in_first, in_second])).astype(np.int64)

    def totals(*sides: int) -> dict[str, Array]:
        one, two = (
            _measures(game, side, options, breakdown=breakdown)
            for game, side in zip(games, sides, strict=True)
        )
        return {name: per_pair(one[name], two[name]) for name in one}

    a, b = totals(NS, EW), totals(EW, NS)
    hands = per_pair(*(np.ones_like(game["bid"]) for game in games))
    yield "margin", (a["score"] - b["score"], hands)
    if first.matches:
        wins, each = _wins(first, NS) + _wins(second, EW), np.ones_like(hands)
        yield "wins", (wins, PAIR_OF_WINS * each)
        yield "wins_over_half", (wins - WIN, PAIR_OF_WINS * each)
        yield "length", (hands, len(SEATINGS) * each)
    for name in SOURCES if breakdown else ():
        yield f"lead/{name}", (a[name] - b[name], hands)
    for bot, own in (("A", a), ("B", b)) if breakdown else ():
        for name in ("score", *SOURCES, "contracts"):
            yield f"{bot}/{name}", (own[name], hands)
        for name in ("sets", "bid"):
            yield f"{bot}/{name}", (own[name], own["contracts"])


def _in_order(seating: _Seating, column: str) -> Array:
    matches = joined(seating.matches)
    return matches[column][np.argsort(matches["match"])]


def _wins(seating: _Seating, side: int) -> Array:
    winner = _in_order(seating, "winner")
    return np.select([winner == side, winner == NO_WINNER], [WIN, WIN // 2]).astype(np.int64)


def _pairs_table(first: _Seating, second: _Seating, margins: Array, facts: Columns) -> pl.DataFrame:
    if first.matches:
        games = [rows.matches_table(seating.matches) for seating in (first, second)]
        front, results = games[0].select("match"), games[0].columns[1:]
    else:
        games = [rows.results_table(seating.hands) for seating in (first, second)]
        front, results = games[0].select(deal="hand", dealer="dealer"), list(_OF_CONTRACT)
    return front.with_columns(
        pl.Series("margin", margins),
        *(pl.Series(name, values, pl.Int64) for name, values in facts.items()),
        *(
            game[column].alias(f"{seating}_{column}")
            for seating, game in zip(SEATINGS, games, strict=True)
            for column in results
        ),
    )
