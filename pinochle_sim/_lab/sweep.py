"""Trying settings or rules over a range, on the same deals."""

import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import polars as pl

from pinochle_sim._base.counts import Count, read_seed, read_workers
from pinochle_sim._base.errors import InputError, note
from pinochle_sim._base.files import as_text
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._base.values import Whole
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.parse import read_bot, with_changes
from pinochle_sim._bots.seating import seat
from pinochle_sim._hands.auction import check_not_won
from pinochle_sim._hands.deal_setup import read_setup
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.document import sweep as document
from pinochle_sim._lab.figures import headline, ratio
from pinochle_sim._lab.paired_play import OF_TABLES, PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._lab.sweep_axes import bots_in, read_axes, read_pairs
from pinochle_sim._present.document import Document
from pinochle_sim._present.pictures import check_can_draw
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES
from pinochle_sim._rules.text.house import RulesSource, changed, read_options
from pinochle_sim._rules.text.rule_list import NAMES, OF_MATCHES, names_in
from pinochle_sim._runs.document import side_by_side
from pinochle_sim._runs.execute.jobs import store_tables
from pinochle_sim._runs.plan import MATCHES, SUMMARY, Plan, read_size
from pinochle_sim._runs.report.report import report as make_report
from pinochle_sim._runs.result import Stored, StoredResult
from pinochle_sim._runs.store.destination import storage_for
from pinochle_sim._runs.store.manifest import SWEEP, Manifest
from pinochle_sim._runs.store.storage import Storage
from pinochle_sim._runs.sweep_rows import AGAINST, BOT, row_as_run, tables_of
from pinochle_sim._runs.tables.tallies import Tallies

DEFAULT_DEALS = 200_000

Axes = str | Iterable[str] | Mapping[str, Any]


def sweep(
    axes: Axes,
    *more: Axes,
    bot: object = None,
    against: object = None,
    deals: Count | None = None,
    matches: Count | None = None,
    score: tuple[int, int] | str | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    out: str | os.PathLike[str] | None = None,
    report: bool = False,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "Sweep":
    """Try settings or rules over a range. Every combination plays the same deals from both sides.

    Args:
        axes: What to vary, like "boldness=-40:40:20" or {"feed": ["king", "ten"]}. The bots
            may vary too, as in "bot=club,standard,learned" or "against=easy,club".
        bot: The bot whose settings are varied. The default is `standard`.
        against: Its opponent. By default it is the same bot, unvaried.
        deals, matches: How many each combination plays. The default is 200,000 deals.
        report: Also make its page of findings and charts, in `out`.

    The rest are as for `simulate`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    bots = {BOT: bot, AGAINST: None if against == "" else against}
    plan = _read_sweep([axes, *more], bots, (deals, matches, seed), score, options)
    cores = read_workers(workers)
    wanted = plan.manifest()
    if report:
        check_can_draw("A report")
        if out is None:
            raise InputError("The report goes in the sweep's folder, so give one as `out`.")
    with storage_for(out, wanted) as storage, Meter(wanted.count, wanted.unit) as meter:
        result = Sweep(plan.play(storage, Runner(cores, meter.show)), storage)
    if report:
        note(f"Saved the page as {make_report(result).out}")
    return result


class Sweep(StoredResult):
    """The results of `sweep`."""

    def __repr__(self) -> str:
        return f"<Sweep of {self._manifest.chunks_done:,} rows with seed {self.seed}>"

    @property
    def table(self) -> pl.DataFrame:
        """A row for each combination, with the varied bot's figures and their intervals."""
        return self._table("sweep")

    @property
    def bid_success(self) -> pl.DataFrame:
        """As for a run, with each row's values first. It counts the plays with the bot as NS."""
        return self._table("bid_success")

    @property
    def set_rates(self) -> pl.DataFrame:
        return self._table("set_rates")

    @property
    def meld_frequency(self) -> pl.DataFrame:
        return self._table("meld_frequency")

    def _json(self) -> dict[str, Any]:
        size = {self._manifest.unit: self._manifest.chunk_size}
        return {**size, "seed": self.seed, "out": self.out, "rows": self.table.to_dicts()}

    def _content(self) -> Document:
        return document.blocks(self._manifest, self.table)


@dataclass(frozen=True)
class SweepPoint:
    values: dict[str, Any]
    bot: Bot
    opponent: Bot

    def as_run(self, sweep: Stored, result: Manifest) -> Stored:
        seated = zip(SEAT_NAMES, seat(self.bot, self.opponent), strict=True)
        keys = (key for key in result.tallies if key.startswith(OF_TABLES))
        return row_as_run(
            sweep,
            {name: as_text(v) if isinstance(v, str) else v for name, v in self.values.items()},
            rules=result.rules,
            bots={at: bot.describe() for at, bot in seated},
            tallies=Tallies({key.removeprefix(OF_TABLES): result.tallies[key] for key in keys}),
        )


@dataclass(frozen=True)
class SweepPlan:
    plan: Plan
    """The unvaried bot against its opponent, for as long as each point is played."""
    points: list[SweepPoint]
    typed: dict[str, str]
    """The bots that are not swept. A name leaves out a default, which a swept rule may move."""

    def manifest(self) -> Manifest:
        """Each point is one chunk."""
        size, bots = self.plan.count, dict(zip("AB", self.plan.bots, strict=False))
        manifest = Manifest.of(SWEEP, self.plan, bots, SUMMARY)
        return replace(manifest, asked=self.typed, count=size * len(self.points), chunk_size=size)

    def play(self, storage: Storage, runner: Runner) -> Manifest:
        """Play every point. If it is stopped, the rows of the finished ones are still stored."""
        plan, results = self.plan, []
        try:
            for point in self.points:
                bots = seat(point.bot, point.opponent)
                own = replace(plan, options=point.bot.options, bots=bots)
                results.append(runner.play(PairedPlay(own, with_tables=True)))
        finally:
            manifest = self.manifest()
            try:
                manifest = self._with_rows(manifest, results, storage) if results else manifest
            finally:
                storage.close(manifest)
        return manifest

    def _with_rows(self, empty: Manifest, results: list[Manifest], storage: Storage) -> Manifest:
        whole = Stored("sweep", empty, storage)
        runs = [
            point.as_run(whole, each) for point, each in zip(self.points, results, strict=False)
        ]
        rows = [_row(run, result) for run, result in zip(runs, results, strict=True)]
        table = pl.DataFrame(rows, infer_schema_length=None, strict=False)
        parts = store_tables({"sweep": table, **dict(tables_of(runs))}, storage)
        manifest = replace(empty, chunks_done=len(results), parts=parts)
        return replace(manifest, finished=manifest.done == manifest.count)


def _read_sweep(
    axes: Sequence[Axes],
    named: Mapping[str, object],
    size: tuple[object, object, object],
    score: object,
    options: Options,
) -> SweepPlan:
    """Every combination of the values, all checked before any is played."""
    pairs, (deals, matches, seed) = read_pairs(axes), size
    choices = {role: bots_in(pairs, role, typed) for role, typed in named.items()}
    choices[BOT] = ["standard" if each is None else each for each in choices[BOT]]

    @cache
    def bot_under(rules: Options, role: str, number: int) -> Bot:
        return read_bot(choices[role][number], rules)

    def bots_under(rules: Options, first: int = 0, second: int = 0) -> tuple[Bot, Bot]:
        bot = bot_under(rules, BOT, first)
        is_same = any(choices[AGAINST][second] is each for each in (None, choices[BOT][first]))
        return bot, bot if is_same else bot_under(rules, AGAINST, second)

    keys = (key for at in range(len(choices[BOT])) for key in bot_under(options, BOT, at).keys)
    grid, points = read_axes(pairs, [*dict.fromkeys(keys), *names_in(options.deck)]), []
    if "deck" in grid:
        raise InputError("The two decks are different games, so sweep each with its own --deck.")
    for combination in itertools.product(*grid.values()):
        settings: dict[str, Any] = dict(zip(grid, combination, strict=True))
        rules = changed(options, {n: settings.pop(n) for n in grid if n in NAMES})
        unvaried, opponent = bots_under(rules, settings.pop(BOT, 0), settings.pop(AGAINST, 0))
        varied = with_changes(unvaried, settings.items())
        helpers = {key: helper.name for key, helper in varied.helpers.items()}
        plain = varied.every_setting() | helpers | rules.by_name()
        plain |= {BOT: unvaried.name, AGAINST: opponent.name}
        points.append(SweepPoint({name: plain[name] for name in grid}, varied, opponent))
    playing = [bot for point in points for bot in (point.bot, point.opponent)]
    unit, count = read_size("deals", deals, matches, DEFAULT_DEALS, playing)
    for name in grid.keys() & OF_MATCHES if unit != MATCHES else ():
        raise InputError(f"The {name} rule ends a match, so sweep it with a number of matches.")
    setup, (a, b) = read_setup(options, score=score), bots_under(options)
    for point in points:
        check_not_won(setup.score, point.bot.options)
    typed = {
        role: each if isinstance(each := choices[role][0], str) else bot.name
        for role, bot in ((BOT, a), (AGAINST, b))
        if role not in grid and choices[role][0] is not None
    }
    return SweepPlan(
        replace(pairing(a, b, unit, count, read_seed(seed)), setup=setup), points, typed
    )


def _row(run: Stored, result: Manifest) -> dict[str, Any]:
    sets, figures = ratio(result, "A/sets"), _figures(result)
    others = side_by_side.figures_of(run.manifest.tallies)
    figures |= {name: each for name, each in others.items() if name not in figures}
    counts = {result.unit: result.done, "contracts": sets.y, "sets": sets.x}
    return {**run.swept, **counts, **side_by_side.as_cells(figures)}


def _figures(result: Manifest) -> dict[str, Estimate]:
    """What a point's row reports. The bid and the set rate are those of the bot being varied."""
    found = {
        "margin": ratio(result, "margin").mean(),
        "mean_bid": ratio(result, "A/bid").mean(),
        "set_rate": ratio(result, "A/sets").rate(),
    }
    if result.unit == MATCHES:
        found |= {"win_rate": headline(result), "match_hands": ratio(result, "length").mean()}
    return found
