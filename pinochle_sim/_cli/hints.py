"""Typer's guesses at a mistyped command or option, held to the closeness of our own."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from typer import TyperException

from pinochle_sim._base.errors import likely_meant, nearest
from pinochle_sim._base.values import plain_name


@contextmanager
def hinting_at_command(typed: str, commands: Iterable[str]) -> Iterator[None]:
    try:
        yield
    except TyperException as error:
        error.message += nearest(typed, commands)
        raise


@contextmanager
def hinting_at_option() -> Iterator[None]:
    """Typer counts the two dashes as a likeness, and so offers `--ew` for `--deck`."""
    try:
        yield
    except TyperException as error:
        unknown: Any = error  # Typer does not export its class.
        if guesses := getattr(unknown, "possibilities", None):
            options = {plain_name(guess.lstrip("-")): guess for guess in guesses}
            meant = likely_meant(plain_name(unknown.option_name.lstrip("-")), options)
            unknown.possibilities = [options[meant]] if meant else None
        raise
