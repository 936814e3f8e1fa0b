"""A kernel's key changes with all that its machine code is made from, and with nothing else."""

import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from benchmarks.vectors import kernels
from pinochle_sim._jit import key

SOURCE = """
from typing import Annotated, NamedTuple
import numpy as np
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Ints, Struct

STEP, STEPS, TABLE = 10, (1, 2), np.array([3, 4])
MESSAGE = "That is illegal."

class Inner(Struct):
    row: Annotated[Ints, 128]

class Outer(Struct):
    inner: Inner
    spare: int

class Pair(NamedTuple):
    low: int

@inline
def deep(value: int) -> Pair:
    return Pair(value + STEP + 5)

@inline
def helper(value: int) -> int:
    "It helps."
    return deep(value).low * STEPS[1] + TABLE[0]

@kernel
def callee(outer: Outer, small: Annotated[int, "int8"]) -> None:
    outer.spare = 7

@kernel
def probe(outer: Outer) -> int:
    callee(outer, 1)
    return helper(outer.inner.row[0])
"""


def key_of(source):
    exec(source, names := {"__name__": "probe"})
    return key.of_function(names["probe"].function)


@pytest.mark.parametrize(
    ("old", "new", "matters"),
    [
        ("= 10,", "= 20,", True),
        ("= 10,", "= 10.0,", True),
        ("(1, 2)", "(1, 3)", True),
        ("[3, 4]", "[5, 4]", True),
        ("STEP + 5", "STEP + 6", True),
        ("STEP + 5", "STEP - 5", True),
        ("Ints, 128", "Ints, 256", True),
        ("    inner: Inner\n    spare: int", "    spare: int\n    inner: Inner", True),
        ("low: int", "low: bool", True),
        ("def deep(value: int)", "def deep(value: bool)", True),
        ('"int8"', '"int16"', True),
        ("outer.inner.row", "outer.other.row", True),
        ("That is illegal.", "You cannot do that.", False),
        ("It helps.", "It helps a lot.", False),
        ("MESSAGE", "# A comment.\n\nMESSAGE", False),
        ("outer.spare = 7", "outer.spare = 8", False),  # A kernel is called, and not copied in.
    ],
)
def test_what_changes_a_key(old, new, matters):
    assert old in SOURCE
    assert (key_of(SOURCE.replace(old, new)) != key_of(SOURCE)) == matters


def test_what_cannot_be_described_is_refused():
    with pytest.raises(TypeError, match="cannot tell when"):
        key_of(SOURCE.replace("np.array([3, 4])", "object()"))


def test_every_kernel_has_a_key_of_its_own():
    assert len({key.of_function(each.function) for each in kernels()}) == len(kernels())


def test_only_the_tested_minor_version_of_numba_is_allowed():
    """The compiler and its cache use Numba's private classes."""
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())
    needs = map(Requirement, project["project"]["dependencies"])
    (allowed,) = (each.specifier for each in needs if each.name == "numba")
    major, minor, *_ = map(int, version("numba").split("."))
    assert [f"{major}.{minor + step}.0" in allowed for step in (-1, 0, 1)] == [False, True, False]
