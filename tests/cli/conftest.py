import sys
from typing import NamedTuple

import pytest

from pinochle_sim._cli.main import main


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def pinsim(monkeypatch, capsys):
    """Run a command in this process."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["pinsim", *arguments])
        with pytest.raises(SystemExit) as leaving:
            main()
        return Result(leaving.value.code, *capsys.readouterr())

    return run
