"""Draw the README's chart again, from a seeded run. Run this whenever `standard` changes."""

from pathlib import Path

import pinochle_sim as ps
from pinochle_sim._present import charts
from pinochle_sim._present.chart_process import draw
from pinochle_sim._report.pages.run import make_rate
from pinochle_sim._report.words.run import heading

IMAGE = Path(__file__).parents[1] / "docs" / "images" / "make-rate.svg"
HANDS, SEED = "2M", 1

if __name__ == "__main__":
    manifest = ps.simulate(HANDS, seed=SEED, detail="summary")._manifest
    (image,) = draw([charts.picture(make_rate(manifest.tallies), heading(manifest))])
    IMAGE.write_bytes(image + b"\n")
