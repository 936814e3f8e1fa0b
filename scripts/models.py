"""Fit the shipped bid models again. Name the deck, and then any of `standard`, `club`, `mixed`.

Bots bid by `standard`'s, so fitting those again changes their play.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

from pinochle_sim._rules.decks import DECKS, SINGLE
from pinochle_sim._search.bid_model import model_file
from scripts import signature

MODELS = Path(model_file.__file__).with_name("models")
FITTED_TO = signature.PINNED.with_name("fitted_to.json")
HANDS, SEED = {"single": "4M", "double": "2M"}, 1


def tables_part(play: dict[str, str]) -> dict[str, str]:
    fitted = ("club", "double deck, club")
    return {name: digest for name, digest in play.items() if "standard" in name or name in fitted}


if __name__ == "__main__":
    deck = DECKS[sys.argv[1]]
    for table, passed in product(sys.argv[2:], model_file.SHIPPED_EXCHANGES[deck]):
        with tempfile.TemporaryDirectory() as folder:
            # With no exchange, a minimum of 250 leaves few auctions to learn from.
            rules = f"--deck {deck.name} --pass-cards {passed}"
            rules += " --min-bid 200" * (deck is SINGLE and not passed)
            command = (
                f"calibrate --bot {table} {rules} --hands {HANDS[deck.name]} --seed {SEED}".split()
            )
            subprocess.run(
                [sys.executable, "-m", "pinochle_sim", *command, "--out", folder], check=True
            )
            shutil.copyfile(
                Path(folder, model_file.FILE_NAME),
                MODELS / model_file.shipped_name(deck, passed, table),
            )
    FITTED_TO.write_text(json.dumps(tables_part(signature.play()), indent=2) + "\n")
