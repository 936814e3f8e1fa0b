"""Draw the README's chart again, from a seeded run. Run this whenever `standard` changes."""

from pathlib import Path

import pinochle_sim as ps
from pinochle_sim._present import charts
from pinochle_sim._present.chart_process import draw
from pinochle_sim._runs.document.rate_charts import make_rate
from pinochle_sim._runs.document.titles import heading

IMAGE = Path(__file__).parents[1] / "docs" / "images" / "make-rate.svg"
HANDS, SEED = "2M", 1

if __name__ == "__main__":
    manifest = ps.simulate(HANDS, seed=SEED, detail="summary")._manifest
    chart, said = make_rate(manifest.tallies, manifest.rules["min_bid"]), heading(manifest)
    (image,) = draw([charts.picture(chart, [said.title, *said.lines])])
    IMAGE.write_bytes(image + b"\n")
