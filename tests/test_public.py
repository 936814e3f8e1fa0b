"""The reference names all that programs can rely on, so it changes only on purpose."""

import doctest

import pinochle_sim as ps
from pinochle_sim._rules.text import queries
from scripts import reference


def test_the_reference_is_that_of_the_code():
    page = reference.PAGE.read_text(encoding="utf-8")
    assert page == reference.written(), "run python -m scripts.reference"
    assert dir(ps) == sorted(ps.__all__)


def test_the_examples_in_docstrings():
    failed, attempted = doctest.testmod(queries)
    assert (failed, attempted) == (0, 3)
