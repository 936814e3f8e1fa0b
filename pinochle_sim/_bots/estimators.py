"""What `standard` bids by: its own weights, a fitted model, or another program's formula."""

import re
from dataclasses import dataclass
from pathlib import Path

from pinochle_sim._base.errors import InputError, note
from pinochle_sim._base.files import read_path
from pinochle_sim._base.values import choose, plain_name
from pinochle_sim._rules.decks import SINGLE, Deck
from pinochle_sim._rules.options import Options
from pinochle_sim._search.bid_model.model_file import (
    Model,
    calibrate_command,
    load_model,
    shipped_model,
)

ESTIMATOR = "estimator"
SIMPLE, CALIBRATED = "simple", "calibrated"
BASELINES = ("winners", "aces", "points")
NAMES = (SIMPLE, CALIBRATED, *BASELINES)
MEANING = "How it values a hand: by the weights below, a fitted model, or another formula."


@dataclass(frozen=True)
class Estimator:
    name: str = SIMPLE
    """One of `NAMES`, or the path of a model."""
    model: Model | None = None
    lacks_model: bool = False
    """Whether it is `simple` only because no shipped model fits the rules."""


def names_in(deck: Deck) -> tuple[str, ...]:
    return NAMES if deck is SINGLE else (SIMPLE, CALIBRATED)


def default_estimator(name: str | None, options: Options) -> Estimator:
    model = shipped_model(options) if name == CALIBRATED else None
    return Estimator(CALIBRATED, model) if model else Estimator(lacks_model=name == CALIBRATED)


def read_estimator(typed: object, options: Options, folder: Path = Path()) -> Estimator:
    """A path is taken from `folder`."""
    if plain_name(typed) not in NAMES:
        path = folder / read_path(typed, "model file")
        if re.search(r"[./\\]", str(typed)) or path.exists():
            return Estimator(str(path), load_model(path, options))
    name = choose("model file or estimator", typed, NAMES)
    if name not in names_in(options.deck):
        raise InputError(
            f"{name} is another program's formula for a hand of twelve cards. "
            f"With twenty, use {SIMPLE} or {CALIBRATED}."
        )
    if name != CALIBRATED:
        return Estimator(name)
    if shipped_model(options) is None:
        note(
            "No shipped model fits these house rules, so the simple estimate is used. "
            f"Fit one with: {calibrate_command(options)}",
        )
        return Estimator()
    return default_estimator(name, options)
