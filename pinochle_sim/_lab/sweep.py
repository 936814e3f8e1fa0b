"""Trying settings or rules over a range, on the same deals."""

import itertools
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import polars as pl

from pinochle_sim._bots.catalog import Bot
from pinochle_sim._bots.parse import read_bot, with_changes
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._errors import InputError, quoted
from pinochle_sim._files import as_text
from pinochle_sim._lab.compare import pairing
from pinochle_sim._lab.comparison import headline, ratio
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.runner import Runner
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text import house
from pinochle_sim._runs.counts import read_seed
from pinochle_sim._runs.execute.jobs import store_tables
from pinochle_sim._runs.plan import MATCHES, SUMMARY, Plan, read_size
from pinochle_sim._runs.store.manifest import SWEEP, Manifest
from pinochle_sim._runs.store.storage import Storage
from pinochle_sim._values import choose, whole_number

DEFAULT_DEALS = 200_000
MAX_POINTS = 1000

_RANGE = re.compile(r"([+-]?\d+)(?::|\.\.)([+-]?\d+)(?::([+-]?\d+))?")
_DEFAULT_STEP = 10


@dataclass(frozen=True)
class SweepPoint:
    values: dict[str, Any]
    bot: Bot
    opponent: Bot


@dataclass(frozen=True)
class Sweep:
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

    def play(self, storage: Storage, runner: Runner) -> list[Manifest]:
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
        return results

    def _with_rows(self, empty: Manifest, results: list[Manifest], storage: Storage) -> Manifest:
        parts = store_tables({"sweep": self.table(results)}, storage)
        manifest = replace(empty, chunks_done=len(results), parts=parts)
        return replace(manifest, finished=manifest.done == manifest.count)

    def table(self, results: Sequence[Manifest]) -> pl.DataFrame:
        rows = []
        for point, result in zip(self.points, results, strict=False):
            sets = ratio(result, "A/sets")
            row = {k: as_text(v) if isinstance(v, str) else v for k, v in point.values.items()}
            row |= {result.unit: result.done, "contracts": sets.y, "sets": sets.x}
            for name, estimate in figures(result).items():
                row |= dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))
            rows.append(row)
        return pl.DataFrame(rows)


def read_sweep(
    axes: Sequence[str],
    bots: tuple[str, str | None],
    deals: object,
    matches: object,
    seed: object,
    options: Options,
) -> Sweep:
    """Every combination of the values, all checked before any is played."""
    read, bot, against = cache(read_bot), bots[0], bots[1] or bots[0]
    grid = _read_grid(axes, read(bot, options))
    points = []
    for combination in itertools.product(*grid.values()):
        settings = dict(zip(grid, combination, strict=True))
        rules = house.changed(options, {n: settings.pop(n) for n in grid if n in house.NAMES})
        varied = with_changes(read(bot, rules), settings.items())
        helpers = {key: helper.name for key, helper in varied.helpers.items()}
        plain = rules.by_name() | varied.shown_settings() | helpers
        points.append(
            SweepPoint({name: plain[name] for name in grid}, varied, read(against, rules))
        )
    a, b = read(bot, options), read(against, options)
    unit, count = read_size("deals", deals, matches, DEFAULT_DEALS, [b, *(p.bot for p in points)])
    if "target" in grid and unit != MATCHES:
        raise InputError("The target ends a match, so sweep it with a number of matches.")
    return Sweep(pairing(a, b, unit, count, read_seed(seed)), points, (bot, against))


def _read_grid(axes: Sequence[str], bot: Bot) -> dict[str, Sequence[object]]:
    names = [*bot.keys, *house.NAMES]
    grid: dict[str, Sequence[object]] = {}
    for axis in axes:
        typed, _, values = axis.partition("=")
        name = choose("setting or rule", typed, names)
        if name in grid:
            raise InputError(f"{name} is swept twice. Give all its values in one list.")
        grid[name] = _read_values(name, values)
    if math.prod(map(len, grid.values())) > MAX_POINTS:
        raise InputError(f"A sweep has at most {MAX_POINTS:,} points. Take larger steps.")
    return grid


def _read_values(name: str, typed: str) -> Sequence[object]:
    if found := _RANGE.fullmatch(typed.strip()):
        first, last = (whole_number(end, name) for end in found.groups()[:2])
        usual = 1 if (last - first) % _DEFAULT_STEP else _DEFAULT_STEP
        step, direction = abs(whole_number(found[3] or usual, name)), 1 if first <= last else -1
        if step and (last - first) % step:
            raise InputError(f"Steps of {step} from {first} miss {last}, in {name}'s range.")
        if step:
            return range(first, last + direction, step * direction)[: MAX_POINTS + 1]
    elif values := [value for value in typed.split(",") if value.strip()]:
        return values
    raise InputError(
        f"Give {name} a list, as in {name}=A,B,C, or a range, as in {name}=FIRST:LAST:STEP, "
        f"not {quoted(typed)}."
    )


def figures(result: Manifest) -> dict[str, Estimate]:
    """What a point's row reports. The bid and the set rate are those of the bot being varied."""
    found = {
        "margin": ratio(result, "margin").mean(),
        "mean_bid": ratio(result, "A/bid").mean(),
        "set_rate": ratio(result, "A/sets").rate(),
    }
    if result.unit == MATCHES:
        found |= {"win_rate": headline(result), "match_hands": ratio(result, "length").mean()}
    return found
