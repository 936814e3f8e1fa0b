"""The other end of the protocol: one of pinsim's bots answers another program's requests."""

import json
import math
import sys
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import IO, Any

from pinochle_sim._base.children import ending_children
from pinochle_sim._base.errors import InputError, PinsimError, each_note_once
from pinochle_sim._base.files import working_folder_kept
from pinochle_sim._base.values import Whole
from pinochle_sim._bots.ask import ask_player
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.protocol.requests import LONGEST_REQUEST
from pinochle_sim._engine.lineup import Player
from pinochle_sim._hands.position import SeatView
from pinochle_sim._hands.views import read_view
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, read_options

_FORM = 'A request is one line such as {"id": 7, "decision": "play", "view": {...}}.'


def serve(
    bot: object = "standard",
    *,
    requests: IO[bytes] | None = None,
    answers: IO[str] | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> None:
    """Answer each line of JSON with the bot's move, until the requests end.

    A request that cannot be answered gets an `error` in place of a `move`, and the rest go on.

    Args:
        bot: Anything that `simulate` takes.
        requests, answers: The streams to read and write. By default, stdin and stdout.

    The rest are as for `simulate`, and hold for any view that does not give its own rules.
    """
    usual = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)

    @lru_cache(maxsize=16)
    def players_under(options: Options) -> Callable[[bool], Player]:
        chosen = read_bot(bot, options)
        return cache(lambda is_second: (chosen.partner if is_second else chosen).player())

    def move_for(view: SeatView) -> object:
        return ask_player(players_under(view._options)(view.seat in "SW"), view)

    with ending_children(), each_note_once(), working_folder_kept():
        players_under(usual)  # A misnamed bot is refused before any request comes.
        for line in _lines(requests or sys.stdin.buffer):
            print(json.dumps(_answer(line, usual, move_for)), file=answers, flush=True)


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Those that are not blank. One that is too long is cut short."""
    while line := (rest := stream.readline(LONGEST_REQUEST + 1)):
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(LONGEST_REQUEST)
        if line.strip():
            yield line


def _answer(line: bytes, usual: Options, move_for: Callable[[SeatView], object]) -> dict[str, Any]:
    request: dict[str, Any] = {}
    try:
        request = _request_in(line)
        view = read_view(request.get("view"), usual, request.get("decision"))
        return {"id": request.get("id"), "move": move_for(view)}
    except PinsimError as error:
        return {"id": request.get("id"), "error": str(error)}


def _request_in(line: bytes) -> dict[str, Any]:
    if len(line) > LONGEST_REQUEST:
        raise InputError(f"That request is over the limit of {LONGEST_REQUEST:,} bytes.")
    try:
        request = json.loads(line, parse_constant=str, parse_float=_finite)
    except (ValueError, RecursionError):
        raise InputError(f"That is not JSON. {_FORM}") from None
    if not isinstance(request, dict):
        raise InputError(_FORM)
    return request


def _finite(number: str) -> float | str:
    """One like 1e999 stays text, since its id is written back and JSON has no infinity."""
    return float(number) if math.isfinite(float(number)) else number
