import io
import sys
from pathlib import Path

import pytest

from pinochle_sim._advice import adviser


@pytest.fixture
def play(pinsim, monkeypatch):
    """Play in this process, with these lines piped in."""

    monkeypatch.setitem(adviser.WORLDS, "quick", 8)  # They only put figures to the advice.

    def run(lines, *arguments, seed=1, **rules):
        typed = b"".join((x if isinstance(x, bytes) else x.encode()) + b"\n" for x in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        if rules:
            Path("house.toml").write_text(
                "\n".join(f"{name} = {str(value)!r}" for name, value in rules.items())
            )
            arguments += "--rules", "house.toml"
        return pinsim("play", "--seed", str(seed), "--no-review", "--effort=quick", *arguments)

    return run
