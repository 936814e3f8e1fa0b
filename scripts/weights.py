"""Train the shipped networks again. Name the deck. It takes up to 80 minutes on two cores.

It keeps its work in `build/weights`, and goes on from there if it is stopped.
"""

import shutil
import sys
from pathlib import Path

import pinochle_sim as ps
from pinochle_sim._bots.learned import weights_file
from pinochle_sim._learning.train.checkpoint import CHECKPOINT

SHIPPED = Path(weights_file.__file__).with_name("weights_files")
FIRST = "learned:weights=benchmarks/first_weights/double.npz"
PLANS = {
    "single": {"rounds": 150, "seed": 2601, "vary_rules": True},
    "double": {"rounds": 13, "seed": 2602, "start": FIRST, "deals": 3000},
}

if __name__ == "__main__":
    deck = sys.argv[1]
    folder = Path(__file__).parents[1] / "build" / "weights" / deck
    resume = (folder / CHECKPOINT).exists()
    ps.train(folder, deck=deck, resume=resume, **PLANS[deck]).show()
    shutil.copyfile(folder / weights_file.FILE_NAME, SHIPPED / f"{deck}.npz")
