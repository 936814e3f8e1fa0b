"""Trying settings or rules over a range, on the same deals."""

import itertools
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import polars as pl

from pinochle_sim._base.counts import Count, read_seed, read_workers
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import as_text
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._base.values import Whole
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.parse import read_bot, with_changes
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.document import sweep as document
from pinochle_sim._lab.figures import headline, ratio
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._lab.sweep_axes import read_axes
from pinochle_sim._present.document import Document
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, changed, read_options
from pinochle_sim._rules.text.rule_list import NAMES, OF_MATCHES, names_in
from pinochle_sim._runs.execute.jobs import store_tables
from pinochle_sim._runs.plan import MATCHES, SUMMARY, Plan, read_size
from pinochle_sim._runs.result import StoredResult
from pinochle_sim._runs.store.destination import storage_for
from pinochle_sim._runs.store.manifest import SWEEP, Manifest
from pinochle_sim._runs.store.storage import Storage

DEFAULT_DEALS = 200_000

Axes = str | Iterable[str] | Mapping[str, Any]


def sweep(
    axes: Axes,
    *more: Axes,
    bot: object = "standard",
    against: object = None,
    deals: Count | None = None,
    matches: Count | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    out: str | os.PathLike[str] | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "Sweep":
    """Try settings or rules over a range. Every combination plays the same deals from both sides.

    Args:
        axes: What to vary, like "boldness=-40:40:20" or {"feed": ["king", "ten"]}.
        bot: The bot whose settings are varied.
        against: Its opponent. By default it is the same bot, unvaried.
        deals, matches: How many each combination plays. The default is 200,000 deals.

    The rest are as for `simulate`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    bots = bot, bot if against is None or against == "" else against
    plan, cores = (
        _read_sweep([axes, *more], bots, deals, matches, seed, options),
        read_workers(workers),
    )
    wanted = plan.manifest()
    with storage_for(out, wanted) as storage, Meter(wanted.count, wanted.unit) as meter:
        return Sweep(plan.play(storage, Runner(cores, meter.show)), storage)


class Sweep(StoredResult):
    """The results of `sweep`."""

    def __repr__(self) -> str:
        return f"<Sweep of {self._manifest.chunks_done:,} rows with seed {self.seed}>"

    @property
    def table(self) -> pl.DataFrame:
        """A row for each combination, with the varied bot's figures and their intervals."""
        return self._table("sweep")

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


@dataclass(frozen=True)
class SweepPlan:
    plan: Plan
    """The unvaried bot against its opponent, for as long as each point is played."""
    points: list[SweepPoint]
    typed: tuple[str, str]
    """The two bots. A name leaves out a setting at its default, which a swept rule may move."""

    def manifest(self) -> Manifest:
        """Each point is one chunk."""
        size, bots = self.plan.count, dict(zip("AB", self.plan.bots, strict=False))
        manifest = Manifest.of(SWEEP, self.plan, bots, SUMMARY)
        asked = dict(zip(("bot", "against"), self.typed, strict=True))
        return replace(manifest, asked=asked, count=size * len(self.points), chunk_size=size)

    def play(self, storage: Storage, runner: Runner) -> Manifest:
        """Play every point. If it is stopped, the rows of the finished ones are still stored."""
        plan, results = self.plan, []
        try:
            for point in self.points:
                paired = PairedPlay(
                    pairing(point.bot, point.opponent, plan.unit, plan.count, plan.seed)
                )
                results.append(runner.play(paired))
        finally:
            manifest = self.manifest()
            try:
                manifest = self._with_rows(manifest, results, storage) if results else manifest
            finally:
                storage.close(manifest)
        return manifest

    def _with_rows(self, empty: Manifest, results: list[Manifest], storage: Storage) -> Manifest:
        parts = store_tables({"sweep": self._table(results)}, storage)
        manifest = replace(empty, chunks_done=len(results), parts=parts)
        return replace(manifest, finished=manifest.done == manifest.count)

    def _table(self, results: Sequence[Manifest]) -> pl.DataFrame:
        rows = []
        for point, result in zip(self.points, results, strict=False):
            sets = ratio(result, "A/sets")
            row = {k: as_text(v) if isinstance(v, str) else v for k, v in point.values.items()}
            row |= {result.unit: result.done, "contracts": sets.y, "sets": sets.x}
            for name, estimate in _figures(result).items():
                row |= dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))
            rows.append(row)
        return pl.DataFrame(rows, infer_schema_length=None, strict=False)


def _read_sweep(
    axes: Sequence[Axes],
    bots: tuple[object, object],
    deals: object,
    matches: object,
    seed: object,
    options: Options,
) -> SweepPlan:
    """Every combination of the values, all checked before any is played."""

    @cache
    def bots_under(rules: Options) -> tuple[Bot, Bot]:
        first = read_bot(bots[0], rules)
        return first, first if bots[1] is bots[0] else read_bot(bots[1], rules)

    a, b = bots_under(options)
    grid, points = read_axes(axes, [*a.keys, *names_in(options.deck)]), []
    if "deck" in grid:
        raise InputError("The two decks are different games, so sweep each with its own --deck.")
    for combination in itertools.product(*grid.values()):
        settings = dict(zip(grid, combination, strict=True))
        rules = changed(options, {n: settings.pop(n) for n in grid if n in NAMES})
        unvaried, opponent = bots_under(rules)
        varied = with_changes(unvaried, settings.items())
        helpers = {key: helper.name for key, helper in varied.helpers.items()}
        plain = varied.every_setting() | helpers | rules.by_name()
        points.append(SweepPoint({name: plain[name] for name in grid}, varied, opponent))
    unit, count = read_size("deals", deals, matches, DEFAULT_DEALS, [b, *(p.bot for p in points)])
    for name in grid.keys() & OF_MATCHES if unit != MATCHES else ():
        raise InputError(f"The {name} rule ends a match, so sweep it with a number of matches.")
    one, other = (
        each if isinstance(each, str) else read.name
        for each, read in zip(bots, (a, b), strict=True)
    )
    return SweepPlan(pairing(a, b, unit, count, read_seed(seed)), points, (one, other))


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
