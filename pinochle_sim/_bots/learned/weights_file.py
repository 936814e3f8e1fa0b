"""A file of weights: a NumPy archive of integers, with a note in JSON."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import read_bytes, read_path
from pinochle_sim._bots.learned.call_inputs import CALLS
from pinochle_sim._bots.learned.inputs import INPUTS
from pinochle_sim._bots.learned.network import MOST_UNITS, PAIRS_IN_PART, PART
from pinochle_sim._bots.learned.weights import (
    LAYERS,
    MOVE_LAYERS,
    NETWORKS,
    PLACE,
    QUICK,
    SHIPPED,
    Layers,
    LearnedWeights,
    shapes_of_layers,
)
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.cards import FACES
from pinochle_sim._rules.decks import Deck
from pinochle_sim._rules.options import Options
from pinochle_sim._search.match_table import KNOTS, even_table
from pinochle_sim._search.network import WIDEST

KIND, FORMAT_VERSION = "pinsim weights", 2
FILE_NAME = "weights.npz"
WIDTHS = range(PART, MOST_UNITS + 1, PART)
_MOST_BYTES = 8_000_000
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, OSError, EOFError, MemoryError)


@cache
def shipped_weights(deck: Deck) -> LearnedWeights:
    return decode((files(__package__) / "weights_files" / f"{deck.name}.npz").read_bytes(), SHIPPED)


def read_weights(typed: object, options: Options, folder: Path = Path()) -> LearnedWeights:
    """From a file or the folder that `train` wrote. A path is taken from `folder`."""
    path = folder / read_path(typed, "file of weights")
    path = path / FILE_NAME if path.is_dir() else path
    weights = decode(read_bytes(path, _MOST_BYTES), str(path))
    if (deck := weights.about["rules"]["deck"]) != options.deck.name:
        raise InputError(f"The weights in '{path}' are for {deck} deck. Add --deck {deck}.")
    return weights


def encode(weights: LearnedWeights) -> bytes:
    about = json.dumps({"kind": KIND, "format_version": FORMAT_VERSION, **weights.about})
    arrays = {f"{n}.{key}": array for n in NETWORKS for key, array in weights.networks[n].items()}
    arrays |= {"match_tables": weights.match_tables, "about": np.array(about)}
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


@lru_cache(maxsize=8)
def decode(data: bytes, name: str) -> LearnedWeights:
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            if sum(each.file_size for each in archive.zip.infolist()) > _MOST_BYTES:
                raise ValueError
            about = json.loads(str(archive["about"]))
            kind, version = about.pop("kind"), about.pop("format_version")
            is_newer = kind == KIND and version > FORMAT_VERSION
            if kind == KIND and version in _READERS:
                weights = LearnedWeights(*_READERS[version](archive, about), name)
                if _is_sound(weights):
                    return weights
    except (*_DAMAGE, zipfile.BadZipFile, zlib.error):
        is_newer = False
    if is_newer:
        raise InputError(f"'{name}' has format version {version}. Upgrade pinochle-sim.")
    raise InputError(f"'{name}' is not a file of weights from pinsim train, or it is damaged.")


Contents = tuple[dict[str, Layers], Array, dict[str, Any]]


def _layers_in(archive: Mapping[str, Array], network: str) -> dict[str, Array]:
    keys = LAYERS + MOVE_LAYERS * (f"{network}.{MOVE_LAYERS[0]}" in archive)
    return {key: archive[f"{network}.{key}"] for key in keys}


def _read_version_2(archive: Mapping[str, Array], about: dict[str, Any]) -> Contents:
    return {name: _layers_in(archive, name) for name in NETWORKS}, archive["match_tables"], about


def _read_version_1(archive: Mapping[str, Array], about: dict[str, Any]) -> Contents:
    """New inputs have no weight, since it is padded or never used them. So it plays the same."""
    networks: dict[str, Layers] = {}
    for name in set(NETWORKS) - {"name_trump", *QUICK.values()}:
        layers, outputs = (
            _layers_in(archive, name),
            np.arange(2 * FACES if name == PLACE else FACES),
        )
        if name == "call":  # Each new jump ties with the least bid, which wins a tie.
            outputs[3:CALLS] = 1
        first = np.pad(layers["first"], ((0, INPUTS - len(layers["first"])), (0, 0)))
        last = {key: layers[key][..., outputs] for key in ("third", "third_biases")}
        networks[name] = layers | last | {"first": first}
    networks |= {quick: networks[name] for name, quick in QUICK.items()}
    networks["name_trump"] = {key: 0 * array for key, array in networks["call"].items()}
    rule_set = [about["rules"]["min_bid"], about["rules"]["pass_cards"]]
    return networks, even_table()[None], about | {"rule_sets": [rule_set]}


_READERS = {1: _read_version_1, 2: _read_version_2}


def _is_sound(weights: LearnedWeights) -> bool:
    about, rule_sets = weights.about, np.array(weights.about["rule_sets"])
    return (
        isinstance(about["rules"]["deck"], str)
        and isinstance(about["makes_calls"], bool)
        and _has_shape(rule_sets, len(rule_sets), 2)
        and _has_shape(weights.match_tables, len(rule_sets), KNOTS, KNOTS)
        and all(_layers_fit(name, each) for name, each in weights.networks.items())
    )


def _layers_fit(network: str, layers: Layers) -> bool:
    width, middle = layers["second"].shape
    shapes = shapes_of_layers(network, width, middle, by_move=MOVE_LAYERS[0] in layers)
    is_usual = width in WIDTHS and middle in (PAIRS_IN_PART, WIDEST)
    return is_usual and all(_has_shape(array, *shapes[key]) for key, array in layers.items())


def _has_shape(array: Array, *shape: int) -> bool:
    return bool(array.shape == shape and array.dtype.kind == "i")
