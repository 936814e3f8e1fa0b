"""Train the shipped networks again. Name the deck. Single takes two hours on two cores.

Each stage starts from the one before. It keeps its work in `build/weights`, and goes on from there
if it is stopped.
"""

import os
import shutil
import sys
from pathlib import Path

import pinochle_sim as ps
from pinochle_sim._bots.learned import weights_file
from pinochle_sim._learning.train.checkpoint import BOT_FILE, CHECKPOINT

SHIPPED = Path(weights_file.__file__).with_name("weights_files")
FIRST = {"single": None, "double": "learned:weights=benchmarks/first_weights/double.npz"}
STAGES = {
    "single": [
        {"rounds": 150, "seed": 2601, "vary_rules": True},
        {"rounds": 100, "seed": 2603, "vary_rules": True},
    ],
    "double": [{"rounds": 13, "seed": 2602}, {"rounds": 36, "seed": 2604, "vary_rules": True}],
}

if __name__ == "__main__":
    os.chdir(Path(__file__).parents[1])  # The weights record the path of their start.
    deck = sys.argv[1]
    start = FIRST[deck]
    for number, stage in enumerate(STAGES[deck], start=1):
        folder = Path("build", "weights", f"{deck}-{number}")
        if not (folder / BOT_FILE).exists():
            resume = (folder / CHECKPOINT).exists()
            ps.train(folder, deck=deck, start=start, resume=resume, deals=20_000, **stage).show()
        start = (folder / BOT_FILE).as_posix()
    shutil.copyfile(folder / weights_file.FILE_NAME, SHIPPED / f"{deck}.npz")
