"""The folder of a training: its checkpoint while it goes on, and then its bot."""

import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import check_new, read_bytes, write_over
from pinochle_sim._bots.learned.weights import FILE_NAME, LAYERS, NETWORKS, LearnedWeights
from pinochle_sim._bots.parse import FORMAT_VERSION
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train.fit import Fit
from pinochle_sim._learning.train.plan import TrainingPlan

CHECKPOINT, BOT_FILE = "checkpoint.npz", "bot.toml"
_VERSION, _MOST_BYTES = 1, 100_000_000


def check_free(folder: Path) -> None:
    if (folder / CHECKPOINT).exists():
        raise InputError(
            f"'{folder}' holds a training that was stopped. Add --resume to go on with it, or "
            "name another folder."
        )
    for name in (FILE_NAME, BOT_FILE):
        check_new(folder / name)


def _arrays(name: str, fit: Fit) -> dict[str, Array]:
    """Under the keys that they have in the file."""
    kinds = {"": fit.layers, ".slope": fit.adam.means, ".square": fit.adam.squares}
    return {f"{name}/{layer}{end}": kinds[end][layer] for end in kinds for layer in LAYERS}


def save_checkpoint(folder: Path, plan: TrainingPlan, done: int, fits: Mapping[str, Fit]) -> None:
    about = json.dumps({"format_version": _VERSION, "plan": plan.by_name(), "done": done})
    arrays = {f"{name}/steps": np.array(fit.adam.steps) for name, fit in fits.items()}
    for name, fit in fits.items():
        arrays |= _arrays(name, fit)
    file = io.BytesIO()
    np.savez(file, about=np.array(about), allow_pickle=False, **arrays)
    write_over(folder / CHECKPOINT, file.getvalue())


def load_checkpoint(folder: Path) -> tuple[TrainingPlan, int, dict[str, Fit]]:
    path = folder / CHECKPOINT
    if not path.exists():
        why = "That training is finished" if (folder / BOT_FILE).exists() else "There is none"
        raise InputError(f"--resume needs a checkpoint in '{folder}'. {why}.")
    data, fits = read_bytes(path, _MOST_BYTES), {}
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            about = json.loads(str(archive["about"]))
            if about["format_version"] != _VERSION:
                raise KeyError
            for name in NETWORKS:
                fit = fits[name] = Fit({layer: archive[f"{name}/{layer}"] for layer in LAYERS})
                fit.adam.steps = int(archive[f"{name}/steps"])
                for key, array in _arrays(name, fit).items():
                    array[:] = archive[key]
        return TrainingPlan(**about["plan"]), int(about["done"]), fits
    except (ValueError, KeyError, TypeError, OSError, EOFError, zipfile.BadZipFile):
        raise InputError(
            f"'{path}' is damaged, or is from a newer pinsim. Start again in another folder."
        ) from None


def save_bot(folder: Path, weights: LearnedWeights) -> None:
    lines = [
        f"format_version = {FORMAT_VERSION}",
        'bot = "learned"',
        f'weights = "{FILE_NAME}"',
        "",
    ]
    write_over(folder / FILE_NAME, weights.encode())
    write_over(folder / BOT_FILE, "\n".join(["# Made by pinsim train.", *lines]).encode())
