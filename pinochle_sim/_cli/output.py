"""Printing a command's result."""

from json import dumps
from typing import TYPE_CHECKING

from pinochle_sim._cli import streams

if TYPE_CHECKING:
    from pinochle_sim._present.result import Result


def show(result: "Result", *, json: bool) -> None:
    if json:
        print(dumps(result.to_dict()), file=streams.results(), flush=True)
    else:
        from pinochle_sim._present.terminal import Terminal

        result._show_on(Terminal(streams.results()))
