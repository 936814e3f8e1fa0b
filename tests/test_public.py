"""Programs written against a release keep working, so the surface changes only on purpose."""

import doctest

import pytest

import pinochle_sim as ps
from pinochle_sim import compiled
from pinochle_sim._engine.lanes import CardsRow
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.text import queries
from scripts import surface


def test_every_name_signature_field_and_flag_is_the_pinned_one():
    advice = "to add to the public surface, run python -m scripts.surface"
    assert surface.surface() == surface.PINNED.read_text().splitlines(), advice
    assert dir(ps) == sorted(ps.__all__)


@pytest.mark.parametrize(
    ("changed", "breaks"),
    [
        (lambda hand, trump="S", *, seed=None, more=None: 0, False),
        (lambda hand=None, trump="S", *, seed=None: 0, False),
        (lambda cards, trump="S", *, seed=None: 0, True),
        (lambda hand, more=None, trump="S", *, seed=None: 0, True),
        (lambda hand, *, trump="S", seed=None: 0, True),
        (lambda hand, trump="H", *, seed=None: 0, True),
        (lambda hand, trump="S", *, seed=None, more: 0, True),
        (lambda hand, trump="S": 0, True),
    ],
)
def test_a_signature_that_would_break_a_caller_loses_a_pinned_line(changed, breaks):
    released = {*surface.of_function("f", lambda hand, trump="S", *, seed=None: 0)}
    assert bool(surface.lost_lines(released, [*surface.of_function("f", changed)])) == breaks


def test_so_does_a_name_or_a_field_that_compiled_bots_use(monkeypatch):
    class Renamed(Struct):
        held: CardsRow

    monkeypatch.setattr(compiled, "__all__", [name for name in compiled.__all__ if name != "roll"])
    monkeypatch.setattr(compiled, "View", Renamed)
    lost = {*surface.PINNED.read_text().splitlines()} - {*surface.surface()}
    assert {"compiled.roll", "compiled.View.hand.once[128] is int32"} <= lost


def test_the_examples_in_docstrings():
    failed, attempted = doctest.testmod(queries)
    assert (failed, attempted) == (0, 3)
