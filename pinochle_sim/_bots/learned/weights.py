"""The networks' weights, and their file: a NumPy archive of integers, with a note in JSON."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from pinochle_sim._base.errors import InputError, listed, note
from pinochle_sim._base.files import read_bytes, read_path
from pinochle_sim._bots.learned.inputs import INPUTS
from pinochle_sim._bots.learned.network import MAX_SIGNAL, MIDDLE, OUTPUTS, PART, BitNetwork
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.cards import FACES
from pinochle_sim._rules.decks import Deck
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.rule_list import OF_MATCHES
from pinochle_sim._search.network import MOST_INPUTS, new_network

KIND, FORMAT_VERSION = "pinsim weights", 1
FILE_NAME, SHIPPED = "weights.npz", "shipped"
NETWORKS = ("call", "send", "give_back", "lead", "follow", "place")
"""The last places the hidden cards, for `master`."""
LAYERS = ("first", "second", "second_biases", "third", "third_biases")
WIDTHS = range(PART, MOST_INPUTS + 1, PART)
_MOST_BYTES = 8_000_000

Layers = Mapping[str, Array]


@dataclass(frozen=True, eq=False)
class LearnedWeights:
    networks: Mapping[str, Layers]
    about: Mapping[str, Any]
    """Its `rules`, whether it `makes_calls`, and how it was trained."""
    name: str = field(default=SHIPPED)
    """Or the path of its file."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LearnedWeights) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __getstate__(self) -> dict[str, Any]:
        return {"networks": self.networks, "about": self.about, "name": self.name}

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256(
            json.dumps([self.about["rules"], self.about["makes_calls"]], sort_keys=True).encode()
        )
        for name in NETWORKS:
            for layer in LAYERS:
                digest.update(self.networks[name][layer].astype("<i4").tobytes())
        return digest.hexdigest()

    def makes_calls_under(self, options: Options) -> bool:
        """A call's worth depends closely on the rules, so under others a bid model does better."""
        return bool(self.about["makes_calls"]) and self.about["rules"] == rules_of_a_hand(options)

    def record(self, name: str) -> BitNetwork:
        return self._records[name]

    @cached_property
    def _records(self) -> dict[str, BitNetwork]:
        return {
            name: _as_record(layers, outputs=2 * FACES if name == "place" else FACES)
            for name, layers in self.networks.items()
        }

    def encode(self) -> bytes:
        about = json.dumps({"kind": KIND, "format_version": FORMAT_VERSION, **self.about})
        arrays = {f"{n}.{layer}": self.networks[n][layer] for n in NETWORKS for layer in LAYERS}
        file = io.BytesIO()
        np.savez_compressed(file, about=np.array(about), allow_pickle=False, **arrays)
        return file.getvalue()


def rules_of_a_hand(options: Options) -> dict[str, int | str]:
    values = options.by_name()
    return {name: values[name] for name in values if name not in (*OF_MATCHES, "small_scale")}


def _as_record(layers: Layers, outputs: int) -> BitNetwork:
    later = [
        (layers["second"].T, layers["second_biases"]),
        (layers["third"].T[:outputs], layers["third_biases"][:outputs]),
    ]
    network: Any = BitNetwork.new(later=new_network(later, MAX_SIGNAL))
    first = layers["first"].reshape(INPUTS, -1, PART).swapaxes(0, 1)
    network.first[: len(first)] = first
    return network  # type: ignore[no-any-return]


@cache
def shipped_weights(deck: Deck) -> LearnedWeights:
    return _decode(
        (files(__package__) / "weights_files" / f"{deck.name}.npz").read_bytes(), SHIPPED
    )


def read_weights(typed: object, options: Options, folder: Path = Path()) -> LearnedWeights:
    """From a file or the folder that `train` wrote. A path is taken from `folder`."""
    path = folder / read_path(typed, "file of weights")
    path = path / FILE_NAME if path.is_dir() else path
    weights = _decode(read_bytes(path, _MOST_BYTES), str(path))
    trained, now = weights.about["rules"], rules_of_a_hand(options)
    if trained["deck"] != now["deck"]:
        raise InputError(
            f"The weights in '{path}' are for {trained['deck']} deck. Add --deck {trained['deck']}."
        )
    if others := [name for name in now if trained.get(name) != now[name]]:
        note(f"The weights in '{path}' were trained with another {listed(others, 'and')}.")
    return weights


@lru_cache(maxsize=8)
def _decode(data: bytes, name: str) -> LearnedWeights:
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as archive:
            if sum(each.file_size for each in archive.zip.infolist()) > _MOST_BYTES:
                raise ValueError
            about = json.loads(str(archive["about"]))
            kind, version = about.pop("kind"), about.pop("format_version")
            if kind == KIND and version == FORMAT_VERSION:
                networks = {n: {each: archive[f"{n}.{each}"] for each in LAYERS} for n in NETWORKS}
                if all(map(_is_sound, networks.values())) and about["rules"]["deck"]:
                    return LearnedWeights(
                        networks, about | {"makes_calls": bool(about["makes_calls"])}, name
                    )
            is_newer = kind == KIND and version > FORMAT_VERSION
    except (
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        OSError,
        EOFError,
        MemoryError,
        zipfile.BadZipFile,
        zlib.error,
    ):
        is_newer = False
    if is_newer:
        raise InputError(f"'{name}' has format version {version}. Upgrade pinochle-sim.")
    raise InputError(f"'{name}' is not a file of weights from pinsim train, or it is damaged.")


def shapes_of_layers(width: int) -> dict[str, tuple[int, ...]]:
    shapes = (INPUTS, width), (width, MIDDLE), (MIDDLE,), (MIDDLE, OUTPUTS), (OUTPUTS,)
    return dict(zip(LAYERS, shapes, strict=True))


def _is_sound(layers: Layers) -> bool:
    width = len(layers["second"])
    return width in WIDTHS and all(
        layers[name].shape == shape and layers[name].dtype.kind == "i"
        for name, shape in shapes_of_layers(width).items()
    )
