"""The folder of a training: its checkpoint while it goes on, and then its bot."""

import io
import json
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import check_new, read_bytes, write_over
from pinochle_sim._bots.learned.weights import NETWORKS, LearnedWeights
from pinochle_sim._bots.learned.weights_file import FILE_NAME, decode, encode
from pinochle_sim._bots.parse import FORMAT_VERSION
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.train.fit import Fit
from pinochle_sim._learning.train.generations import Trainee
from pinochle_sim._learning.train.plan import TrainingPlan

CHECKPOINT, BOT_FILE = "checkpoint.npz", "bot.toml"
_VERSION, _MOST_BYTES = 2, 200_000_000


def check_free(folder: Path) -> None:
    if (folder / CHECKPOINT).exists():
        raise InputError(
            f"'{folder}' holds a training that was stopped. Add --resume to go on with it, or "
            "name another folder."
        )
    for name in (FILE_NAME, BOT_FILE):
        check_new(folder / name)


def save_checkpoint(folder: Path, trainee: Trainee) -> None:
    about = {"format_version": _VERSION, "plan": trainee.plan.by_name(), "done": trainee.done}
    arrays = {"about": np.array(json.dumps(about)), "match_tables": trainee.match_tables}
    for number, weights in enumerate(trainee.earlier):
        arrays[f"earlier/{number}"] = np.frombuffer(encode(weights), np.uint8)
    for name, fit in trainee.fits.items():
        arrays |= {f"{name}/layers/{key}": each for key, each in fit.layers.items()}
        for key, method in fit.methods.items():
            parts = {"mean": fit.means[key], **method.state}
            arrays |= {f"{name}/{key}/{part}": each for part, each in parts.items()}
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **arrays)
    write_over(folder / CHECKPOINT, file.getvalue())


def load_checkpoint(folder: Path) -> Trainee:
    path = folder / CHECKPOINT
    if not path.exists():
        why = "That training is finished" if (folder / BOT_FILE).exists() else "There is none"
        raise InputError(f"--resume needs a checkpoint in '{folder}'. {why}.")
    data, is_older = read_bytes(path, _MOST_BYTES), False
    with (
        suppress(ValueError, KeyError, TypeError, OSError, EOFError, zipfile.BadZipFile),
        np.load(io.BytesIO(data), allow_pickle=False) as archive,
    ):
        about = json.loads(str(archive["about"]))
        if about["format_version"] == _VERSION:
            return _trainee_in(archive, about)
        is_older = about["format_version"] < _VERSION
    if is_older:
        raise InputError(
            f"'{path}' needs pinsim 0.1.0, which trained in another way. Finish it with that, "
            "or start again in another folder."
        )
    raise InputError(f"'{path}' is damaged, or is from a newer pinsim. Start again elsewhere.")


def _trainee_in(archive: Mapping[str, Array], about: Mapping[str, Any]) -> Trainee:
    fits = {name: _fit_in(archive, name) for name in NETWORKS}
    earlier = [decode(each.tobytes(), CHECKPOINT) for each in _under(archive, "earlier/").values()]
    plan = TrainingPlan(**about["plan"])
    return Trainee(plan, fits, archive["match_tables"], earlier, int(about["done"]))


def _under(archive: Mapping[str, Array], start: str) -> dict[str, Array]:
    return {key.removeprefix(start): archive[key] for key in archive if key.startswith(start)}


def _fit_in(archive: Mapping[str, Array], name: str) -> Fit:
    fit = Fit(name, _under(archive, f"{name}/layers/"))
    for key, method in fit.methods.items():
        fit.means[key] = archive[f"{name}/{key}/mean"]
        method.state = {part: archive[f"{name}/{key}/{part}"] for part in method.state}
    return fit


def save_bot(folder: Path, weights: LearnedWeights) -> None:
    lines = [
        f"format_version = {FORMAT_VERSION}",
        'bot = "learned"',
        f'weights = "{FILE_NAME}"',
        "",
    ]
    write_over(folder / FILE_NAME, encode(weights))
    write_over(folder / BOT_FILE, "\n".join(["# Made by pinsim train.", *lines]).encode())
