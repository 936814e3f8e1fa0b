"""A fitted model and its file. docs/reference.md gives the format."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from pinochle_sim._base.errors import InputError, listed, quoted
from pinochle_sim._base.files import read_text
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.decks import DOUBLE, SINGLE, Deck
from pinochle_sim._rules.options import MAX_BID_EVER, Options
from pinochle_sim._rules.text.rule_list import OF_MATCHES
from pinochle_sim._search.bid_model.decide import MOST_KNOTS, Networks
from pinochle_sim._search.bid_model.features import (
    AUCTION_INPUTS,
    CALL_INPUTS,
    HAND_INPUTS,
    MATCH_INPUTS,
)
from pinochle_sim._search.bid_model.network import NetworkWeights
from pinochle_sim._search.bid_model.predict import FIRST_ODDS

FILE_NAME = "model.json"
SHIPPED_TABLES = ("standard", "club", "mixed")
SHIPPED_EXCHANGES = {SINGLE: (4, 3, 0), DOUBLE: (0,)}
KIND, FORMAT_VERSION = "pinsim bid model", 1
ANY_VALUE_FITS = (
    *("min_bid", "opening_bid", "all_pass", "stuck_bid", "misdeal_nines", "small_scale"),
    *OF_MATCHES,
)
"""The rules that a model takes as inputs, or can do without. It is fitted to all the others."""
HARDLY_MATTER = {
    SINGLE: (
        *("throw_in", "keep_meld"),
        *(f"double_{kind}" for kind in ("run", "aces", "kings", "queens", "jacks")),
    ),
    DOUBLE: (
        *("throw_in", "keep_meld"),
        *(name for name, (_, sets) in DOUBLE.melds.items() if sets > 2),
    ),
}
"""These move the chances by too little to need a new fit. `benchmarks/tables.py` measures that."""


@dataclass(frozen=True, eq=False)
class Model:
    rules: Mapping[str, Any]
    """By name, those that it was fitted to."""
    bot: Mapping[str, Any]
    """The bot that played its training hands, as a run describes one."""
    fit: Mapping[str, Any]
    """The release, seed and size of the fit."""
    knots: Array
    band: tuple[int, int]
    """How far under a hand's total a bid is usually made, and how far over it never."""
    weights: Mapping[str, NetworkWeights]
    reads_jumps: bool = False
    """Whether jumps showed meld at the table that it was fitted to."""

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes to a cluster's workers as the text of its file."""
        return decode, (self.encode(), self.fingerprint)

    @cached_property
    def networks(self) -> Networks:
        knots = np.pad(self.knots, (0, MOST_KNOTS - len(self.knots)))
        records: dict[str, object] = {
            name: weights.record() for name, weights in self.weights.items()
        }
        records |= dict(zip(("usually_under", "never_over"), self.band, strict=True))
        return Networks.new(
            reads_jumps=self.reads_jumps, knot_count=len(self.knots), knots=knots, **records
        )

    @cached_property
    def document(self) -> dict[str, Any]:
        networks = {
            name: {
                **{key: getattr(weights, key).tolist() for key in ("low", "high", "stretch")},
                "layers": [
                    {"weights": w.tolist(), "biases": b.tolist()} for w, b in weights.layers
                ],
            }
            for name, weights in self.weights.items()
        }
        about = {"rules": dict(self.rules), "bot": dict(self.bot), "fit": dict(self.fit)}
        content = about | {
            "knots": self.knots.tolist(),
            "band": list(self.band),
            "networks": networks,
        }
        content |= {"reads_jumps": True} if self.reads_jumps else {}
        return {
            "kind": KIND,
            "format_version": FORMAT_VERSION,
            "sha256": _digest(content),
        } | content

    @property
    def fingerprint(self) -> str:
        return str(self.document["sha256"])[:16]

    def encode(self) -> str:
        spread = json.dumps(self.document, indent=1)
        return re.sub(r"(?<=[\d\[,])\n +(?=-?\d)|(?<=\d)\n +(?=\])", "", spread) + "\n"

    def misfits(self, options: Options) -> list[str]:
        """The rules in force that differ from those that it was fitted to."""
        if self.rules.get("deck", SINGLE.name) != options.deck.name:
            return ["deck"]
        usual = fitted_rules(options.usual)  # A rule that is newer than the model had its default.
        in_force = fitted_rules(options)
        return [name for name in in_force if in_force[name] != self.rules.get(name, usual[name])]

    def poor_fits(self, options: Options) -> list[str]:
        slight = HARDLY_MATTER[options.deck]
        return [name for name in self.misfits(options) if name not in slight]


def fitted_rules(options: Options) -> dict[str, int | str]:
    return {name: value for name, value in options.by_name().items() if name not in ANY_VALUE_FITS}


def calibrate_command(options: Options) -> str:
    """The command that fits a model to these rules."""
    usual = fitted_rules(options.usual)
    unusual = {name for name, value in fitted_rules(options).items() if value != usual[name]}
    flags = " --deck double" * (options.deck is DOUBLE)
    flags += " --rules FILE" if unusual - {"pass_cards"} else ""
    flags += f" --pass-cards {options.pass_cards}" if "pass_cards" in unusual else ""
    return f"pinsim calibrate{flags} --out DIR"


def load_model(path: Path, options: Options) -> Model:
    """A model that the user named, as its file or as the folder that `calibrate` wrote."""
    path = path / FILE_NAME if path.is_dir() else path
    model = decode(read_text(path), str(path))
    check_fit(model, f"'{path}'", options)
    return model


def check_fit(model: Model, name: str, options: Options) -> None:
    if misfits := model.poor_fits(options):
        was, now = (
            listed([f"{rule}={json.dumps(rules.get(rule))}" for rule in misfits], "and")
            for rules in (
                {**options.usual.by_name(), "deck": SINGLE.name, **model.rules},
                options.by_name(),
            )
        )
        raise InputError(
            f"The model {name} was fitted to {was}, and this table has {now}. "
            f"Give its rules, or make one that fits these with: {calibrate_command(options)}"
        )


def shipped_model(options: Options) -> Model | None:
    """The one that bots bid by. Their play is fixed, so they take no model that nearly fits."""
    model = nearest_shipped(SHIPPED_TABLES[0], options)
    return None if model.misfits(options) else model


def nearest_shipped(table: str, options: Options) -> Model:
    passed = min(SHIPPED_EXCHANGES[options.deck], key=lambda each: abs(each - options.pass_cards))
    return _shipped(shipped_name(options.deck, passed, table))


def shipped_name(deck: Deck, pass_cards: int, table: str) -> str:
    name = f"{table}-pass-{pass_cards}.json".removeprefix(f"{SHIPPED_TABLES[0]}-")
    return name if deck is SINGLE else f"{deck.name}-{name}"


@cache
def _shipped(name: str) -> Model:
    file = files(__package__) / "models" / name
    return decode(file.read_text(encoding="utf-8"), str(file))


def _digest(content: Mapping[str, Any]) -> str:
    """Of the values, so that a file may be laid out afresh or saved on any system."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


@lru_cache(maxsize=16)
def decode(text: str, name: str) -> Model:
    try:
        document = json.loads(text)
        if document.pop("kind") != KIND:
            raise ValueError
        version = document.pop("format_version")
        if version == FORMAT_VERSION:
            return _checked(document)
        if not version > FORMAT_VERSION:
            raise ValueError
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError(
            f"'{name}' is damaged, or is not a pinsim bid model. pinsim calibrate makes one."
        ) from None
    raise InputError(
        f"The model '{name}' has format version {quoted(version)}, and this release reads "
        "version "
        f"{FORMAT_VERSION}. Upgrade pinochle-sim."
    )


def _checked(content: dict[str, Any]) -> Model:
    """Kernels trust every size and bound, so a right checksum is not enough."""
    if content.pop("sha256") != _digest(content):
        raise ValueError("the checksum differs")
    knots, (under, over) = _whole(content["knots"]), _whole(content["band"]).tolist()
    ends = {
        "worth": (HAND_INPUTS, 3),
        "gain": (CALL_INPUTS, 1),
        "endgame": (CALL_INPUTS + MATCH_INPUTS, 1),
        "outcome": (HAND_INPUTS + AUCTION_INPUTS, FIRST_ODDS + len(knots)),
    }
    weights = {name: _weights(content["networks"][name]) for name in ends}
    sound = (
        knots.ndim == 1
        and 2 <= len(knots) <= MOST_KNOTS
        and 0 <= knots[0] < knots[-1] <= MAX_BID_EVER
        and 0 <= min(under, over) <= max(under, over) <= MAX_BID_EVER
        and (np.diff(knots) > 0).all()
        and all(w.is_sound() and (w.widths[0], w.widths[-1]) == ends[n] for n, w in weights.items())
        and isinstance(content["bot"]["name"], str)
    )
    if not sound:
        raise ValueError("a size or a number is out of range")
    about = dict(content["rules"]), content["bot"], dict(content["fit"])
    return Model(*about, knots, (under, over), weights, bool(content.get("reads_jumps")))


def _weights(stored: Mapping[str, Any]) -> NetworkWeights:
    layers = tuple((_whole(each["weights"]), _whole(each["biases"])) for each in stored["layers"])
    return NetworkWeights(
        _whole(stored["low"]), _whole(stored["high"]), _whole(stored["stretch"]), layers
    )


def _whole(numbers: Any) -> Array:
    array = np.array(numbers)
    if array.dtype.kind != "i" or not -(2**31) < array.min() <= array.max() < 2**31:
        raise ValueError("these are not 32-bit whole numbers")
    return array.astype(np.int64)
