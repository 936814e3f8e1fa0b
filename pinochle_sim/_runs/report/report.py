"""From a stored result to its page, and to pictures of its charts."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import read_path, write_over
from pinochle_sim._base.values import one_word
from pinochle_sim._present import html, page_files
from pinochle_sim._present.chart_process import draw
from pinochle_sim._present.document import (
    Block,
    Caution,
    Chart,
    Document,
    Findings,
    Heading,
    charts_in,
    findings_in,
    in_full,
)
from pinochle_sim._present.formats import plural
from pinochle_sim._present.result import Result
from pinochle_sim._rules.text.scale import written_small
from pinochle_sim._runs.report.recipe import Recipe, recipe
from pinochle_sim._runs.result import RunSource, Stored, open_run, result_in
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.reader import Folder

FILE_NAME = "report.html"
FORMATS = PNG, SVG = "png", "svg"


def report(
    run: RunSource,
    out: str | os.PathLike[str] | None = None,
    *,
    charts: str | os.PathLike[str] | None = None,
    format: str | None = None,
) -> "Report":
    """Make one HTML page of a result, with findings and charts, that opens with no network.

    Args:
        run: A result of `simulate`, `compare`, `sweep` or `calibrate`, or its folder.
        out: The page. By default it is report.html in that folder.
        charts, format: A folder in which to save each chart too, as "png" or "svg".
    """
    if format is not None and charts is None:
        raise InputError("--format is for pictures. Name a folder for them, with --charts DIR.")
    suffix = PNG if format is None else one_word(format, FORMATS, "The format")
    stored = _open(run)
    manifest, home = stored.manifest, stored.source.path
    if out is None and home is None:
        raise InputError("That result has no folder, so name a file for the page as `out`.")
    blocks, again = page_of(stored), recipe(manifest, stored.source)
    path = home / FILE_NAME if home and out is None else read_path(out, "file")
    gallery = None if charts is None else read_path(charts, "folder")
    pictures = {gallery / f"{c.name}.{suffix}": c for c in charts_in(blocks)} if gallery else {}
    for each in (path, *pictures):
        page_files.check_free(each)
    page = page_files.signed_html(html.page(blocks, f"pinsim {manifest.kind}", again.html()))
    contents = [page, *_pictures([*pictures.values()], blocks, suffix)]
    for each, content in zip((path, *pictures), contents, strict=True):
        write_over(each, content)
    return Report(manifest, blocks, again, path, list(pictures))


def page_of(stored: Stored) -> list[Block]:
    result = result_in(stored.manifest, stored.source)
    with written_small(result._is_small_scale):
        return list(in_full(result._report()))


class Report(Result):
    """What `report` wrote."""

    def __init__(
        self, manifest: Manifest, blocks: list[Block], again: Recipe, out: Path, charts: list[Path]
    ) -> None:
        self._manifest, self._blocks, self._again = manifest, blocks, again
        self._out, self._charts = out, charts

    def __repr__(self) -> str:
        return f"<Report in {self._out}>"

    @property
    def out(self) -> Path:
        return self._out

    @property
    def charts(self) -> list[Path]:
        return list(self._charts)

    @property
    def findings(self) -> list[str]:
        return findings_in(self._blocks)

    def _json(self) -> dict[str, Any]:
        return {
            "out": self.out,
            "kind": self._manifest.kind,
            "finished": self._manifest.finished,
            "findings": self.findings,
            "charts": self.charts,
            "command": self._again.command,
            "rules": self._again.rules or None,
        }

    def _document(self) -> Document:
        saved = f"Saved the page as {self.out}"
        if self.charts:
            saved += f", and {plural(len(self.charts), 'chart')} in {self.charts[0].parent}"
        return self._blocks[0], Findings(self.findings), saved


def _open(run: RunSource) -> Stored:
    stored = open_run(run)
    if not stored.manifest.done:
        raise InputError(
            f"The {stored.manifest.kind} in '{stored.name}' has no results yet. Wait, or play it "
            "again."
        )
    if isinstance(stored.source, Folder):  # A report reads only the small tables.
        stored.source.check(stored.manifest.parts, by_size=True)
    if not html.can_draw():
        raise InputError(
            "A report needs the plots extra, which is not installed. In pinsim's checkout, run: "
            'pip install ".[plots]"'
        )
    return stored


def _pictures(charts: Sequence[Chart], blocks: Sequence[Block], suffix: str) -> list[bytes]:
    from pinochle_sim._present.charts import picture

    heading = blocks[0]
    assert isinstance(heading, Heading)
    context = [heading.title, *heading.lines, *(b.text for b in blocks if isinstance(b, Caution))]
    images = draw([picture(chart, context) for chart in charts], as_png=suffix == PNG)
    return list(map(page_files.signed_png if suffix == PNG else page_files.signed_svg, images))
