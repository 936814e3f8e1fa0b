"""Results to report on, and ways to look at their pages."""

import json
from dataclasses import replace
from pathlib import Path

from pinochle_sim._present.document import charts_in, findings_in
from pinochle_sim._runs.report.recipe import recipe
from pinochle_sim._runs.report.report import page_of
from pinochle_sim._runs.result import open_run

# Each is markup to HTML, to SVG, to Vega or to a shell, and is a fine name for a file.
ODD_NAMES = ["<script>alert(1)</script>.toml", "</svg>é \"q\" 'a' [0].b & $HOME.toml"]


def odd_bots():
    for boldness, name in enumerate(ODD_NAMES, 1):
        path = Path(f"bots{name}")
        path.parent.mkdir(exist_ok=True)
        path.write_text(f'bot = "standard"\nboldness = {20 * boldness}', encoding="utf-8")
        yield str(path)


def findings(folder):
    return findings_in(page_of(open_run(folder)))


def recipe_of(folder, **changes):
    run = open_run(folder)
    return recipe(replace(run.manifest, **changes), run.source)


def charts(folder):
    return {chart.name: chart for chart in charts_in(page_of(open_run(folder)))}


def manifest(folder):
    return json.loads(Path(folder, "manifest.json").read_text())


def amend(folder, **changes):
    Path(folder, "manifest.json").write_text(json.dumps(manifest(folder) | changes))
