"""Fit the shipped bid models again. Run this whenever `standard` changes."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pinochle_sim._bid_model import model_file
from scripts import signature

MODELS = Path(model_file.__file__).with_name("models")
FITTED_TO = signature.PINNED.with_name("fitted_to.json")
HANDS, SEED = "4M", 1


def standards_part(play: dict[str, str]) -> dict[str, str]:
    return {name: digest for name, digest in play.items() if "standard" in name}


if __name__ == "__main__":
    for passed in model_file.SHIPPED_EXCHANGES:
        with tempfile.TemporaryDirectory() as folder:
            # With no exchange, a minimum of 250 leaves few auctions to learn from.
            rules = f"--pass-cards {passed} --min-bid {250 if passed else 200}"
            command = f"calibrate {rules} --hands {HANDS} --seed {SEED}".split()
            subprocess.run(
                [sys.executable, "-m", "pinochle_sim", *command, "--out", folder], check=True
            )
            shutil.copyfile(
                Path(folder, model_file.FILE_NAME), MODELS / model_file.shipped_name(passed)
            )
    FITTED_TO.write_text(json.dumps(standards_part(signature.play()), indent=2) + "\n")
