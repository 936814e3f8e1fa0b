"""From a folder to its page, and to pictures of its charts."""

import math
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from pinochle_sim._errors import InputError
from pinochle_sim._files import read_path, write_over
from pinochle_sim._present import html
from pinochle_sim._present.chart_process import draw
from pinochle_sim._present.document import Chart, Page, Recipe
from pinochle_sim._report import files
from pinochle_sim._report.pages import calibration, comparison, run, sweep
from pinochle_sim._report.recipe import recipe
from pinochle_sim._report.stored import open_any
from pinochle_sim._runs.store.manifest import CALIBRATION, COMPARISON, SIMULATION, SWEEP, Manifest
from pinochle_sim._runs.store.reader import Folder
from pinochle_sim._values import one_word

FILE_NAME = "report.html"
FORMATS = PNG, SVG = "png", "svg"

_PAGES = {
    SIMULATION: run.page,
    COMPARISON: comparison.page,
    SWEEP: sweep.page,
    CALIBRATION: calibration.page,
}


@dataclass(frozen=True)
class Report:
    manifest: Manifest
    page: Page
    recipe: Recipe
    path: Path
    pictures: list[Path]


def write_report(typed: object, out: object, charts: object, form: object) -> Report:
    """`out` is the page's file, and `charts` a folder for pictures in the format `form`."""
    if form is not None and charts is None:
        raise InputError("--format is for pictures. Name a folder for them, with --charts DIR.")
    suffix = PNG if form is None else one_word(form, FORMATS, "The format")
    manifest, folder = open_any(typed)
    _check_extra()
    page, again = page_of(manifest, folder), recipe(manifest, folder)
    path = folder.path / FILE_NAME if out is None else read_path(out, "file")
    gallery = None if charts is None else read_path(charts, "folder")
    pictures = {gallery / f"{c.name}.{suffix}": c for c in page.charts} if gallery else {}
    for each in (path, *pictures):
        files.check_free(each)

    warning = _warning(manifest)
    contents = [
        _html(page, manifest.kind, warning, again),
        *_pictures([*pictures.values()], [*page.heading, warning], suffix),
    ]
    for each, content in zip((path, *pictures), contents, strict=True):
        write_over(each, content)
    return Report(manifest, page, again, path, list(pictures))


def page_of(manifest: Manifest, folder: Folder) -> Page:
    page = _PAGES[manifest.kind](manifest, folder)
    return replace(page, charts=list(filter(_has_something_to_draw, page.charts)))


def _has_something_to_draw(chart: Chart) -> bool:
    return any(point.drawn and not math.isnan(point.estimate.value) for point in chart.points)


def _check_extra() -> None:
    if not all(map(find_spec, ("altair", "vl_convert"))):
        raise InputError(
            "A report needs the plots extra, which is not installed. In pinsim's checkout, run: "
            'pip install ".[plots]"'
        )


def _warning(manifest: Manifest) -> str:
    if manifest.finished:
        return ""
    return (
        f"Unfinished: this covers the first {manifest.done:,} of {manifest.count:,} "
        f"{manifest.unit}."
    )


def _html(page: Page, kind: str, warning: str, again: Recipe) -> bytes:
    from pinochle_sim._present.charts import NARROW, WIDE, on_page

    widths = {"wide": WIDE, "narrow": NARROW}
    images = iter(draw([on_page(c, width) for c in page.charts for width in widths.values()]))
    drawings = {c.name: {size: next(images).decode() for size in widths} for c in page.charts}
    return files.signed_html(html.document(page, kind, warning, drawings, again))


def _pictures(charts: list[Chart], context: list[str], suffix: str) -> list[bytes]:
    from pinochle_sim._present.charts import picture

    images = draw([picture(chart, context) for chart in charts], as_png=suffix == PNG)
    return list(map(files.signed_png if suffix == PNG else files.signed_svg, images))
