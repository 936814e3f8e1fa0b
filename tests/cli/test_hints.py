"""A guess at what was meant is close, or there is none."""

import re

import pytest

from pinochle_sim._base.errors import likely_meant
from pinochle_sim._rules.text.rule_list import NAMES


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *{"trow_in": "throw_in", "minbid": "min_bid", "minimum_bid": "min_bid"}.items(),
        *{"ace": "aces", "pass": "pass_cards", "pinnocle": "pinochle", "traget": "target"}.items(),
        *((far, None) for far in ("last_trick", "set_penalty", "eps", "max_bid", "double_nines")),
    ],
)
def test_names(typed, meant):
    assert likely_meant(typed, NAMES) == meant


@pytest.mark.parametrize(
    ("arguments", "guess"),
    [
        ("simulat", "'simulate'"),
        ("import", None),
        ("--verison", "--version"),
        ("simulate --minbid 200", "--min-bid"),
        ("simulate --eps 3", None),
        ("simulate --jokers 2", None),
    ],
)
def test_commands_and_options(pinsim, arguments, guess):
    code, _, err = pinsim(*arguments.split())
    plain = re.sub(r"\x1b\[[\d;]*m", "", err)
    guesses = re.findall(r"(?:Did you mean|Possible options:) ([^?)]*)", plain)
    assert (code, guesses) == (2, [guess] if guess else [])
