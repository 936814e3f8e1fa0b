"""A user's own bot: a file or an object with some of the five decisions."""

import copy
import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from pinochle_sim._bots.own_compiled import CompiledDecision
from pinochle_sim._bots.own_files import bot_in, decisions_of
from pinochle_sim._bots.own_imports import FOLDERS, neighbours_of
from pinochle_sim._bots.own_python import in_python
from pinochle_sim._engine.faults import line_of
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import CALL, DECISION_NAMES
from pinochle_sim._errors import InputError, listed, note, quoted
from pinochle_sim._files import read_text, write_new
from pinochle_sim._rules.options import Options

Neighbours = tuple[tuple[str, bytes], ...]
"""The modules that a bot imports from its folder: each one's path within it, and its source."""

_LIKELY_NAMES = {
    "bid": "call",
    "trump": "name_trump",
    "choose_trump": "name_trump",
    "pass_cards": "send",
    "send_cards": "send",
    "return_cards": "give_back",
    "card": "play",
    "play_card": "play",
}


class OwnBot:
    """Every seat gets a fresh copy, so that what one remembers tells no other seat anything."""

    def __init__(self, name: str, code: str, fresh_copy: Callable[[], object]) -> None:
        self.name, self.code, self._fresh_copy = name, code, fresh_copy
        self._files: tuple[Path, str, Neighbours] | None = None
        sample = self._copy()
        self._decisions = decisions_of(sample)
        self._check_names(sample)

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes to a cluster's workers as the text of its files."""
        if self._files is None:
            raise InputError(
                f"The bot '{self.name}' is a Python object, and a cluster is sent only files. "
                "Save it in one, and give that file's path."
            )
        return _of_copied_files, self._files

    @staticmethod
    def of_file(path: Path) -> "OwnBot":
        code, file = read_text(path), path.resolve()
        neighbours = neighbours_of(file, code)
        FOLDERS.forget_if_edited(file.parent, neighbours)
        return _of_file(path, file.parent, code, tuple(neighbours.items()))

    @classmethod
    def of_object(cls, bot: Any) -> "OwnBot":
        if isinstance(bot, ModuleType) and getattr(bot, "__file__", None):
            return cls.of_file(Path(str(bot.__file__)))
        if not decisions_of(bot):
            raise InputError(
                f"A bot is a name such as 'standard', a file, or an object with any of the methods "
                f"{listed(DECISION_NAMES)}. {quoted(bot)} is none of these."
            )
        kind = bot if isinstance(bot, type) else type(bot)
        code = kind.__qualname__
        with suppress(OSError, TypeError):  # It was typed at a prompt.
            code = inspect.getsource(kind)
        code += "" if bot is kind else repr(getattr(bot, "__dict__", bot))
        return cls(kind.__name__, code, bot if bot is kind else lambda: copy.deepcopy(bot))

    @property
    def in_python(self) -> bool:
        return not all(isinstance(each, CompiledDecision) for each in self._decisions.values())

    @property
    def bids(self) -> bool:
        return CALL in self._decisions

    def with_compiled(self, deciders: Sequence[Decider]) -> list[Decider]:
        return [
            own.after(decider)
            if isinstance(own := self._decisions.get(phase), CompiledDecision)
            else decider
            for phase, decider in enumerate(deciders)
        ]

    def with_python(self, deciders: Sequence[Decider], options: Options) -> list[Decider]:
        copy_for = cache(lambda _seat: self._copy())
        mixed = list(deciders)
        for phase, decision in self._decisions.items():
            if not isinstance(decision, CompiledDecision):
                mixed[phase] = in_python(copy_for, deciders[phase], options, _source_of(decision))
        return mixed

    def _copy(self) -> object:
        try:
            return self._fresh_copy()
        except (Exception, SystemExit) as error:
            is_own_syntax = isinstance(error, SyntaxError) and error.filename == self.name
            line = getattr(error, "lineno", None) if is_own_syntax else line_of(error, self.name)
            why = f"{type(error).__name__}: {getattr(error, 'msg', None) or error}"
            where = f" at line {line}" if line else ""
            raise InputError(f"The bot '{self.name}' could not be set up{where}. {why}") from error

    def _check_names(self, sample: object) -> None:
        if not self._decisions:
            raise InputError(
                f"The bot '{self.name}' makes no decision. Define at least one of the functions "
                f"{listed(DECISION_NAMES)}."
            )
        for phase, decision in self._decisions.items():
            if not isinstance(decision, CompiledDecision) and not _takes_one_argument(decision):
                raise InputError(
                    f"In the bot '{self.name}', {DECISION_NAMES[phase]} must take just the view; "
                    "or, to take the view and the answers, be marked @decision."
                )
        unmade = [name for phase, name in enumerate(DECISION_NAMES) if phase not in self._decisions]
        for name in dir(sample):
            close = get_close_matches(name.lower(), unmade, n=1, cutoff=0.75)
            meant = _LIKELY_NAMES.get(name, close[0] if close else None)
            if (
                meant in unmade
                and name not in unmade
                and name[0] != "_"
                and callable(getattr(sample, name, None))
            ):
                note(f"The bot '{self.name}' has {name}, which is never asked. Is {meant} meant?")


def _source_of(function: Callable[..., object]) -> tuple[str, int] | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code and (code.co_filename, code.co_firstlineno)


def _takes_one_argument(function: Callable[..., object]) -> bool:
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return False
    except ValueError:  # It has no signature to check.
        pass
    return True


@lru_cache(maxsize=32)
def _of_file(path: Path, folder: Path, code: str, neighbours: Neighbours) -> OwnBot:
    """Kept, so that a compiled bot is compiled again only if its files have changed."""
    bot = OwnBot(str(path), code, lambda: bot_in(path, code, folder))
    neighbours += tuple(FOLDERS.unforeseen(folder).items())
    bot.code += repr([source for _, source in neighbours])
    bot._files = path, code, neighbours
    return bot


def _of_copied_files(path: Path, code: str, neighbours: Neighbours) -> OwnBot:
    folder = TemporaryDirectory(prefix="pinsim-bot-")  # It lasts for as long as the bot does.
    for name, data in neighbours:
        write_new(Path(folder.name, name), data)
    return OwnBot(str(path), code, lambda: bot_in(path, code, Path(folder.name)))
