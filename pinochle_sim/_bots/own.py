"""A user's own bot: a file or an object with some of the five decisions."""

import copy
import inspect
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from types import ModuleType
from typing import Any, Self

from pinochle_sim._bots.own_compiled import CompiledDecision
from pinochle_sim._bots.own_python import in_python
from pinochle_sim._engine.faults import line_of
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import DECISION_NAMES
from pinochle_sim._errors import InputError, listed, note, quoted
from pinochle_sim._files import read_text
from pinochle_sim._rules.options import Options


class OwnBot:
    """Every seat gets a fresh copy, so that what one remembers tells no other seat anything."""

    def __init__(self, name: str, code: str, fresh_copy: Callable[[], object]) -> None:
        self.name, self.code, self._fresh_copy = name, code, fresh_copy
        sample = self._copy()
        self._decisions = {
            phase: decision
            for phase, called in enumerate(DECISION_NAMES)
            if callable(decision := getattr(sample, called, None))
        }
        self._check_names(sample)

    @classmethod
    def of_file(cls, path: Path) -> Self:
        code = read_text(path)
        return cls(str(path), code, lambda: _bot_in(_run_file(path, code)))

    @classmethod
    def of_object(cls, bot: Any) -> Self:
        if isinstance(bot, ModuleType) and getattr(bot, "__file__", None):
            return cls.of_file(Path(str(bot.__file__)))
        if not any(callable(getattr(bot, called, None)) for called in DECISION_NAMES):
            raise InputError(
                f"A bot is a name such as 'standard', a file, or an object with any of the methods "
                f"{listed(DECISION_NAMES)}. {quoted(bot)} is none of these."
            )
        kind = bot if isinstance(bot, type) else type(bot)
        code = kind.__qualname__
        with suppress(OSError, TypeError):  # It was typed at a prompt.
            code = inspect.getsource(kind)
        return cls(kind.__name__, code, bot if bot is kind else lambda: copy.deepcopy(bot))

    @property
    def in_python(self) -> bool:
        return not all(isinstance(each, CompiledDecision) for each in self._decisions.values())

    def with_compiled(self, deciders: Sequence[Decider]) -> list[Decider]:
        return [
            own.after(decider)
            if isinstance(own := self._decisions.get(phase), CompiledDecision)
            else decider
            for phase, decider in enumerate(deciders)
        ]

    def with_python(self, deciders: Sequence[Decider], options: Options) -> list[Decider]:
        mine, mixed = self._copy() if self.in_python else None, list(deciders)
        for phase, decision in self._decisions.items():
            if not isinstance(decision, CompiledDecision):
                decide = getattr(mine, DECISION_NAMES[phase])
                mixed[phase] = in_python(decide, deciders[phase], options)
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
        unmade = [name for phase, name in enumerate(DECISION_NAMES) if phase not in self._decisions]
        for name in dir(sample):
            meant = get_close_matches(name.lower(), unmade, n=1, cutoff=0.75)
            if meant and not name.startswith("_") and callable(getattr(sample, name, None)):
                note(
                    f"The bot '{self.name}' has {name}, which is never asked. Is {meant[0]} meant?"
                )


def _run_file(path: Path, code: str) -> ModuleType:
    module = ModuleType(f"pinsim_bot_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # So that it can import its neighbours.
    exec(compile(code, str(path), "exec", dont_inherit=True), vars(module))
    return module


def _bot_in(module: ModuleType) -> object:
    """The module itself, unless its decisions are the methods of a class."""

    def decides(thing: object) -> bool:
        return any(callable(getattr(thing, called, None)) for called in DECISION_NAMES)

    classes = [each for each in vars(module).values() if isinstance(each, type) and decides(each)]
    own = [each for each in classes if each.__module__ == module.__name__]
    return module if decides(module) or not own else own[-1]()
