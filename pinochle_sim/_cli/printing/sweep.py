"""What `pinsim sweep` prints."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from rich.console import RenderableType

from pinochle_sim._cli.display import heading, table
from pinochle_sim._lab.sweep import Sweep, SweepPoint, figures
from pinochle_sim._report.words import sweep as words
from pinochle_sim._report.words.sweep import MEASURES, as_typed
from pinochle_sim._runs.store.manifest import Manifest


def as_json(sweep: Sweep, results: Sequence[Manifest], out: Path) -> dict[str, Any]:
    plan, rows = sweep.plan, sweep.table(results).to_dicts()
    return {plan.unit: plan.count, "seed": plan.seed, "out": str(out), "rows": rows}


def sections(sweep: Sweep, results: Sequence[Manifest], out: Path) -> Iterator[RenderableType]:
    yield heading(*words.heading(sweep.manifest(), sweep.points[0].values))
    yield _table(sweep.points, results)
    yield f"Saved in {out}"


def _table(points: Sequence[SweepPoint], results: Sequence[Manifest]) -> RenderableType:
    # As much as fits in a terminal. A bot has no lead over itself, so that leaves room for more.
    found = [figures(result) for result in results]
    shown = ["win_rate" if "win_rate" in found[0] else "margin", "set_rate"]
    if all(point.bot == point.opponent for point in points):
        shown = ["set_rate", "match_hands" if "match_hands" in found[0] else "mean_bid"]
    rows = [
        [*map(as_typed, point.values.values())]
        + [cell for name in shown for cell in MEASURES[name].words(each[name])]
        for point, each in zip(points, found, strict=True)
    ]
    titles = [title for name in shown for title in (MEASURES[name].title, "95% interval")]
    return table((*points[0].values, *titles), rows, left=())
