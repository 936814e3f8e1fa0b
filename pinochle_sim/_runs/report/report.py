"""From a stored result to its page, and to pictures of its charts."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import read_path, write_over
from pinochle_sim._base.values import one_word, several
from pinochle_sim._present import html, page_files
from pinochle_sim._present.document import (
    Block,
    Document,
    Findings,
    Heading,
    charts_in,
    findings_in,
    in_full,
)
from pinochle_sim._present.formats import plural
from pinochle_sim._present.pictures import FORMATS, PNG, check_can_draw, pictures
from pinochle_sim._present.result import Result
from pinochle_sim._rules.text.scale import written_small
from pinochle_sim._runs.plan import SUMMARY
from pinochle_sim._runs.report.recipe import Recipe, recipe
from pinochle_sim._runs.result import RunSource, Stored, open_run, result_in
from pinochle_sim._runs.stats import document
from pinochle_sim._runs.stats.pooling import open_pools
from pinochle_sim._runs.stats.topics import MAIN_TABLES
from pinochle_sim._runs.store.manifest import SIMULATION, SWEEP
from pinochle_sim._runs.store.reader import Folder

FILE_NAME = "report.html"
_SEVERAL = "runs"


def report(
    run: RunSource | Iterable[RunSource],
    out: str | os.PathLike[str] | None = None,
    *,
    charts: str | os.PathLike[str] | None = None,
    format: str | None = None,
) -> "Report":
    """Make one HTML page of a result, with findings and charts, that opens with no network.

    Args:
        run: A result of `simulate`, `compare`, `sweep` or `calibrate`, or its folder. With a list
            of simulations and sweeps, they are shown side by side.
        out: The page. By default it is report.html in that folder, or for a list in this one.
        charts, format: A folder in which to save each chart too, as "png" or "svg".
    """
    if format is not None and charts is None:
        raise InputError("--format is for pictures. Name a folder for them, with --charts DIR.")
    suffix = PNG if format is None else one_word(format, FORMATS, "The format")
    sources = several(run)
    if not sources:
        raise InputError("Name the folder of a run, like: pinsim report runs/a")
    opened = [_open(each, f"run {number}") for number, each in enumerate(sources, start=1)]
    if len(opened) > 1:
        _check_comparable(opened)
    check_can_draw("A report")
    home = opened[0].source.path if len(opened) == 1 else Path()
    if out is None and home is None:
        raise InputError("That result has no folder, so name a file for the page as `out`.")
    recipes = [recipe(each.manifest, each.source) for each in opened]
    if len(opened) == 1:
        kind, blocks, endings = opened[0].manifest.kind, page_of(opened[0]), [recipes[0].html()]
    else:
        kind, blocks = _SEVERAL, _side_by_side(sources)
        endings = [again.html(each.name) for again, each in zip(recipes, opened, strict=True)]
    path = home / FILE_NAME if home and out is None else read_path(out, "file")
    gallery = None if charts is None else read_path(charts, "folder")
    drawn = {gallery / f"{c.name}.{suffix}": [c] for c in charts_in(blocks)} if gallery else {}
    for each in (path, *drawn):
        page_files.check_free(each)
    page = page_files.signed_html(html.page(blocks, f"pinsim {kind}", *endings))
    contents = [page, *pictures([*drawn.values()], blocks, suffix)]
    for each, content in zip((path, *drawn), contents, strict=True):
        write_over(each, content)
    is_finished = all(each.manifest.finished for each in opened)
    return Report(kind, blocks, recipes, path, list(drawn), is_finished)


def _check_comparable(opened: Sequence[Stored]) -> None:
    for run in (each for each in opened if each.manifest.kind not in (SIMULATION, SWEEP)):
        raise InputError(
            f"Only simulations and sweeps stand side by side, and '{run.name}' is a "
            f"{run.manifest.kind}. Make its report alone."
        )


def _side_by_side(sources: Sequence[RunSource]) -> list[Block]:
    """Like `stats`, it writes points at full size."""
    pools = open_pools(sources, SUMMARY)
    about = [
        ". ".join(filter(None, (each.title, *each.lines))) for each in document.headings(pools)
    ]
    tables = [document.overview(pools), *(document.main_table(name, pools) for name in MAIN_TABLES)]
    overview, *main = (list(in_full(each.document())) for each in tables)
    heading = Heading(f"{plural(len(pools), 'run')} side by side", about)
    return [heading, *overview, *(chart for blocks in main for chart in charts_in(blocks))]


def page_of(stored: Stored) -> list[Block]:
    result = result_in(stored.manifest, stored.source)
    with written_small(result._is_small_scale):
        return list(in_full(result._report()))


@dataclass(frozen=True, repr=False)
class Report(Result):
    """What `report` wrote."""

    _kind: str
    _blocks: list[Block]
    _recipes: list[Recipe]
    out: Path
    charts: list[Path]
    _is_finished: bool

    def __repr__(self) -> str:
        return f"<Report in {self.out}>"

    @property
    def findings(self) -> list[str]:
        return findings_in(self._blocks)

    def _json(self) -> dict[str, Any]:
        only = self._recipes[0] if len(self._recipes) == 1 else None
        return {
            "out": self.out,
            "kind": self._kind,
            "finished": self._is_finished,
            "findings": self.findings,
            "charts": self.charts,
            "command": "\n".join(each.command for each in self._recipes),
            "rules": (only and only.rules) or None,
        }

    def _document(self) -> Document:
        saved = f"Saved the page as {self.out}"
        if self.charts:
            saved += f", and {plural(len(self.charts), 'chart')} in {self.charts[0].parent}"
        return self._blocks[0], Findings(self.findings), saved


def _open(run: RunSource, unnamed: str) -> Stored:
    stored = open_run(run, unnamed=unnamed)
    if not stored.manifest.done:
        raise InputError(
            f"The {stored.manifest.kind} in '{stored.name}' has no results yet. Wait, or play it "
            "again."
        )
    if isinstance(stored.source, Folder):  # A report reads only the small tables.
        stored.source.check(stored.manifest.parts, by_size=True)
    return stored
