"""A bot that is another program: `exec:COMMAND`."""

import json
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._bots.protocol.connection import Connection, ProgramError, seconds_allowed
from pinochle_sim._bots.protocol.requests import Requests, new_requests, requests_for
from pinochle_sim._bots.user.bot import UserBot
from pinochle_sim._bots.user.data_files import file_hash
from pinochle_sim._bots.user.settings import Value
from pinochle_sim._engine.faults import BotError
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import DECISIONS, Answers, View
from pinochle_sim._hands.moves import encode, write_moves
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS, Seat

_NAME = re.compile(r"\s*exec\s*:(.*)", re.IGNORECASE | re.DOTALL)
_FORM = 'An answer is one line such as {"id": 7, "move": "AS"}. Write anything else to stderr.'

MOST_AT_ONCE = 4
"""How many threads may ask programs for moves. More would only wait for the GIL."""

Waiting = dict[int, int]
"""The lane of each request that has had no answer yet, by its id."""


def command_in(name: object) -> str | None:
    found = _NAME.fullmatch(name) if isinstance(name, str) else None
    return found and found[1].strip()


class ProgramBot(UserBot):
    """Its fingerprint covers only its command, so a program that crashed can be mended."""

    def __init__(self, command: str, folder: Path) -> None:
        try:
            words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
        except ValueError as error:
            raise InputError(f"Cannot read the command {quoted(command)}: {error}.") from None
        if not words or "\0" in command:
            raise InputError("Give a command after exec:, as in 'exec:node bot.mjs'.")
        super().__init__(f"exec:{command}", repr(words))
        self.words, self.folder = tuple(words), folder.resolve()

    @property
    def settings(self) -> dict[str, Value]:
        return {}

    def file_hashes(self) -> list[str]:
        """Of the program and the files that its command names, by which to tell that it changed."""
        files = [self._found() or "", *self.words[1:]]
        paths = (self.folder / file for file in files if os.path.isfile(self.folder / file))  # noqa: PTH113
        return [file_hash(path) or "" for path in paths]

    def _found(self) -> str | None:
        program = self.words[0]
        return shutil.which(program if Path(program).name == program else self.folder / program)

    def load(self) -> dict[int, Any]:
        """It is only looked for. It is started when it is first asked for a move."""
        seconds_allowed()
        if not self._found():
            raise InputError(
                f"The bot '{self.name}' does not start, since {quoted(self.words[0])} cannot be "
                "run. Name a program first, as in 'exec:node bot.mjs' or 'exec:./bot'."
            )
        return dict.fromkeys(range(DECISIONS), self)

    def with_python(self, deciders: Sequence[Decider], options: Options) -> list[Decider]:
        requests = new_requests(options)

        def decide(view: View, usual: Decider, answers: Answers) -> None:
            phase, moves = int(view.phase), {}
            replies = self._ask(view, requests)
            for lane, move in replies.items():
                try:
                    if move is not None:
                        moves[lane] = encode(phase, move, options.deck)
                except InputError as error:
                    raise BotError(lane, f"answered {quoted(move)}", str(error)) from None
            if len(moves) < len(replies):
                usual.decide(view, usual.settings, answers)
            write_moves(answers, phase, moves)

        return [Decider(decide, usual, is_program=True) for usual in deciders]

    def _ask(self, view: View, requests: Requests) -> dict[int, Any]:
        idle = _idle.setdefault((self.words, self.folder), [])
        try:
            copies = idle.pop()
        except IndexError:
            copies = _Copies(self.words, self.folder)
        moves = copies.ask(view, requests)
        idle.append(copies)
        return moves


class _Copies:
    """A process for each seat, so that none is told two seats' cards. One thread uses them."""

    def __init__(self, words: Sequence[str], folder: Path) -> None:
        self._words, self._folder, self._next_id = words, folder, 1
        self._connections: dict[Seat, Connection] = {}

    def ask(self, view: View, requests: Requests) -> dict[int, Any]:
        """Each lane's move. Every seat has its requests before any is waited for."""
        asked, seats = np.asarray(view.asked) != 0, np.asarray(view.seat)
        waiting, moves = dict[Seat, Waiting](), dict[int, Any]()
        for seat in range(SEATS):
            if lanes := np.flatnonzero(asked & (seats == seat)).tolist():
                waiting[seat] = dict(enumerate(lanes, self._next_id))
                requests.id, self._next_id = self._next_id, self._next_id + len(lanes)
                with self._closing_on_failure(waiting[seat]):
                    for lines in requests_for(view, seat, requests):
                        self._connection(seat).send(lines)
        for seat, left in waiting.items():
            with self._closing_on_failure(left):
                while left:
                    _take_answers(self._connections[seat].lines(), left, moves)
        return moves

    def _connection(self, seat: Seat) -> Connection:
        if seat not in self._connections or not self._connections[seat].is_open:
            self._connections[seat] = Connection(self._words, self._folder)
        return self._connections[seat]

    @contextmanager
    def _closing_on_failure(self, waiting: Waiting) -> Iterator[None]:
        """Answers may still be on their way, and would be taken for those of later requests."""
        last = max(waiting.values())
        try:
            yield
        except BaseException as error:
            Connection.close_all(self._connections.values())
            if isinstance(error, ProgramError):
                raise BotError(min(waiting.values(), default=last), *error.args) from None
            raise


_idle: dict[tuple[Sequence[str], Path], list[_Copies]] = {}
"""By command and folder. They outlast a chunk, since a program may be slow to start."""


def _take_answers(lines: Sequence[bytes], waiting: Waiting, moves: dict[int, Any]) -> None:
    answers = _parsed(b"[%s]" % b",".join(lines))  # That is five times as fast as one by one.
    if not isinstance(answers, list) or len(answers) != len(lines):
        answers = list(map(_parsed, lines))
    for line, answer in zip(lines, answers, strict=True):
        if type(answer) is not dict or type(answer.get("id")) is not int:
            raise ProgramError(f"wrote {quoted(line.strip().decode(errors='replace'))}", _FORM)
        if (lane := waiting.pop(answer["id"], None)) is None:
            raise ProgramError(
                f"answered request {quoted(answer['id'])}, which was not waiting,",
                "It must answer each request once, with that request's id.",
            )
        if "move" not in answer:
            said = f"It said: {str(answer['error'])[:500]!r}" if "error" in answer else _FORM
            raise BotError(lane, "gave no move", said)
        moves[lane] = answer["move"]


def _parsed(text: bytes) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
