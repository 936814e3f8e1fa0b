"""Fit the shipped bid models again, for the tables that are named: `standard`, `club` or both.

Bots bid by `standard`'s, so fitting those again changes their play.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from pinochle_sim._bid_model import model_file
from scripts import signature

MODELS = Path(model_file.__file__).with_name("models")
FITTED_TO = signature.PINNED.with_name("fitted_to.json")
HANDS, SEED = "4M", 1


def tables_part(play: dict[str, str]) -> dict[str, str]:
    return {name: digest for name, digest in play.items() if "standard" in name or name == "club"}


if __name__ == "__main__":
    for table, passed in product(sys.argv[1:], model_file.SHIPPED_EXCHANGES):
        with tempfile.TemporaryDirectory() as folder:
            # With no exchange, a minimum of 250 leaves few auctions to learn from.
            rules = f"--pass-cards {passed} --min-bid {250 if passed else 200}"
            command = f"calibrate --bot {table} {rules} --hands {HANDS} --seed {SEED}".split()
            subprocess.run(
                [sys.executable, "-m", "pinochle_sim", *command, "--out", folder], check=True
            )
            shutil.copyfile(
                Path(folder, model_file.FILE_NAME), MODELS / model_file.shipped_name(passed, table)
            )
    FITTED_TO.write_text(json.dumps(tables_part(signature.play()), indent=2) + "\n")
