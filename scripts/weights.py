"""Train the shipped networks again. Name the deck. It takes up to forty minutes on two cores.

`learned` and `master` play by them, so new weights make them other bots to every stored run.
"""

import shutil
import sys
import tempfile
from pathlib import Path

import pinochle_sim as ps
from pinochle_sim._bots.learned import weights

FOLDER = Path(weights.__file__).with_name("weights_files")
PLANS = {"single": {"rounds": 220, "seed": 1901}, "double": {"rounds": 40, "seed": 1902}}

if __name__ == "__main__":
    deck = sys.argv[1]
    with tempfile.TemporaryDirectory() as folder:
        ps.train(folder, deck=deck, **PLANS[deck]).show()
        shutil.copyfile(Path(folder, weights.FILE_NAME), FOLDER / f"{deck}.npz")
