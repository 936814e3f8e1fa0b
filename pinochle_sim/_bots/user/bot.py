"""A user's own bot: a file or an object with some of the five decisions."""

import copy
import hashlib
import inspect
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, suppress
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from pinochle_sim._base.errors import InputError, listed, quoted
from pinochle_sim._base.files import working_folder_kept, write_new
from pinochle_sim._bots.user.compiled import CompiledDecision
from pinochle_sim._bots.user.data_files import DataChangedError, data_read, file_hash
from pinochle_sim._bots.user.decision_names import could_decide, decisions_of, misnamed
from pinochle_sim._bots.user.imports import BotFolder, one_bot_at_a_time
from pinochle_sim._bots.user.loading import bot_in, compiled
from pinochle_sim._bots.user.objects import built, inherited_code, rebuilt
from pinochle_sim._bots.user.plain import in_python
from pinochle_sim._bots.user.settings import Value, rewritten, settings_in_file, settings_in_object
from pinochle_sim._bots.user.source import BotSource, Modules, read_source
from pinochle_sim._engine.faults import line_of
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import CALL, DECISION_NAMES
from pinochle_sim._rules.options import Options


class UserBot:
    """Every seat gets a fresh copy, so that what one remembers tells no other seat anything.

    None of its code runs until it is loaded.
    """

    def __init__(self, name: str, code: str) -> None:
        self.name = name
        self.code = self.code_as_run = code
        """What its fingerprint covers; and the same with any modules that it imported by name."""
        self.data: dict[str, str] = {}
        """A hash of each other thing that its play depends on, as far as is known."""
        self._decisions: dict[int, Any] = {}
        self._misnamed: dict[str, str] = {}

    @property
    def settings(self) -> dict[str, Value]:
        """Those that it declares itself, in lower case."""
        raise NotImplementedError

    def with_settings(self, changes: Mapping[str, Value]) -> "UserBot":
        raise NotImplementedError

    def load(self) -> dict[int, Any]:
        """Run it, once, and give its decisions by phase."""
        if not self._decisions:
            sample = self._copy()
            decisions, self._misnamed = decisions_of(sample), misnamed(sample, self._file_code())
            self._check(decisions)
            self._decisions = decisions
        return self._decisions

    def refuse_misnamed(self) -> None:
        """`standard` would make that decision, and be measured under the user's name."""
        self.load()
        for name, meant in self._misnamed.items():
            raise InputError(
                f"The bot '{self.name}' has a function called {name}, which pinsim would never "
                f"ask. Rename it {meant}, or start its name with _ if it is not a decision."
            )

    @property
    def in_python(self) -> bool:
        return not all(isinstance(each, CompiledDecision) for each in self.load().values())

    @property
    def bids(self) -> bool:
        return CALL in self.load()

    def with_compiled(self, copies: int, deciders: Sequence[Decider]) -> list[Decider]:
        decisions = self.load()
        return [
            own.after(decider, copies)
            if isinstance(own := decisions.get(phase), CompiledDecision)
            else decider
            for phase, decider in enumerate(deciders)
        ]

    def with_python(self, deciders: Sequence[Decider], options: Options) -> list[Decider]:
        copy_for = cache(lambda _seat: self._copy())
        mixed = list(deciders)
        for phase, decision in self.load().items():
            if not isinstance(decision, CompiledDecision):
                decider = in_python(copy_for, deciders[phase], options, _source_of(decision))
                mixed[phase] = self._in_its_place(decider)
        return mixed

    def _set_up(self) -> object:
        raise NotImplementedError

    def _file_code(self) -> CodeType | None:
        return None

    def _in_its_place(self, decider: Decider) -> Decider:
        return decider

    def _copy(self) -> object:
        with one_bot_at_a_time(), working_folder_kept():
            try:
                return self._set_up()
            except DataChangedError:
                raise
            except (Exception, SystemExit) as error:
                raise self._failure(error) from error

    def _failure(self, error: BaseException) -> InputError:
        is_own_syntax = isinstance(error, SyntaxError) and error.filename == self.name
        line = getattr(error, "lineno", None) if is_own_syntax else line_of(error, self.name)
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        why = f"{kind}{getattr(error, 'msg', None) or error}"
        where = f" at line {line}" if line else ""
        return InputError(f"The bot '{self.name}' could not be set up{where}. {why}")

    def _check(self, decisions: dict[int, Any]) -> None:
        if not decisions:
            hints = (f" Rename {name} to {meant}." for name, meant in self._misnamed.items())
            raise InputError(
                f"The bot '{self.name}' makes no decision. Define at least one of the functions "
                f"{listed(DECISION_NAMES)}.{''.join(hints)}"
            )
        for phase, decision in decisions.items():
            if not could_decide(decision):
                raise InputError(
                    f"In the bot '{self.name}', {DECISION_NAMES[phase]} must take just the view; "
                    "or, to take the view and the answers, be marked @decision."
                )


class ObjectBot(UserBot):
    """A class, which is called for each copy, or an object, which is deep-copied."""

    def __init__(self, bot: Any, changes: Mapping[str, Value] | None = None) -> None:
        if not decisions_of(bot):
            raise InputError(
                f"A bot is a name such as 'standard', a file, or an object with any of the methods "
                f"{listed(DECISION_NAMES)}. {quoted(bot)} is none of these."
            )
        kind = bot if isinstance(bot, type) else type(bot)
        code = kind.__qualname__
        with suppress(OSError, TypeError):  # It was typed at a prompt.
            code = inspect.getsource(kind)
        state = "" if bot is kind else repr(getattr(bot, "__dict__", bot))
        super().__init__(kind.__name__, code + state + (repr(changes) if changes else ""))
        self._bot, self._changes = bot, dict(changes or {})
        if bot is not kind and (arrays := _hash_of_arrays(getattr(bot, "__dict__", bot))):
            self.data["arrays"] = arrays
        if inherited := inherited_code(kind):
            self.data["methods"] = inherited

    def __reduce__(self) -> tuple[Any, ...]:
        raise InputError(
            f"The bot '{self.name}' is a Python object, and a cluster is sent only files. "
            "Save it in one, and give that file's path."
        )

    def _set_up(self) -> object:
        if isinstance(self._bot, type):
            return built(self._bot, {}, self._changes)
        return copy.deepcopy(self._changed_object)

    @cached_property
    def _changed_object(self) -> object:
        return rebuilt(self._bot, self._changes) if self._changes else self._bot

    @property
    def settings(self) -> dict[str, Value]:
        found = settings_in_object(self._bot) | self._changes
        return {name.lower(): value for name, value in found.items()}

    def with_settings(self, changes: Mapping[str, Value]) -> "ObjectBot":
        names = (name for name in settings_in_object(self._bot) if name.lower() in changes)
        return ObjectBot(self._bot, self._changes | {name: changes[name.lower()] for name in names})


class FileBot(UserBot):
    """A file, which is run again for each copy."""

    def __init__(
        self, source: BotSource, folder: BotFolder, home: Path, uses: object = None
    ) -> None:
        """Every copy is set up with `home` as its working folder, wherever the last has moved."""
        super().__init__(str(source.path), _whole_code(source.code, source.modules))
        self.source, self._folder, self._home, self._uses = source, folder, home, uses
        self._modules = source.modules
        self._has_run = False
        self._moved_to: Path | None = None
        """The working folder that it chose as it was set up, if it chose one."""

    @staticmethod
    def at(path: Path) -> "FileBot":
        source = read_source(path)
        return _file_bot(source, BotFolder.at(source.folder, dict(source.modules)), Path.cwd())

    def __reduce__(self) -> tuple[Any, ...]:
        """It goes to a cluster's workers as the text of its files."""
        self.load()
        return _from_copied_files, (self.source._replace(modules=self._modules), self.data)

    @cached_property
    def settings(self) -> dict[str, Value]:
        return settings_in_file(self.source.code)

    def with_settings(self, changes: Mapping[str, Value]) -> "FileBot":
        source = self.source._replace(code=rewritten(self.source.code, changes))
        return _file_bot(source, self._folder, self._home)

    def _file_code(self) -> CodeType:
        return compiled(self.source)

    def _set_up(self) -> object:
        os.chdir(self._home)
        with data_read(self._folder.path) as read, self._folder.importing():
            bot = bot_in(self.source)
        if not self._has_run:
            self._has_run = True
            self._moved_to = None if Path.cwd() == self._home else Path.cwd()
            self._record(read)
        for file, found in read.items():
            if self.data.get(self._name_of(file), found) != found:
                raise DataChangedError(file)
        return bot

    def _record(self, read: dict[Path, str]) -> None:
        by_name = self._folder.unforeseen()
        self._folder.watch([*read, *by_name])
        hashes = read | {file: found for file in by_name if (found := file_hash(file))}
        self.data = {self._name_of(file): found for file, found in hashes.items()}
        more = ((self._name_of(file), file.read_bytes()) for file in by_name)
        self._modules = (*self.source.modules, *more)
        self.code_as_run = _whole_code(self.source.code, self._modules)

    def _name_of(self, file: Path) -> str:
        inside = file.is_relative_to(self._folder.path)
        return (file.relative_to(self._folder.path) if inside else file).as_posix()

    def _in_its_place(self, decider: Decider) -> Decider:
        """Most bots need nothing of the kind, and so need not take turns with other threads."""
        if self.source.imports_late or self._moved_to:
            return replace(decider, decide=self._as_it_was_set_up()(decider.decide))
        return decider

    @contextmanager
    def _as_it_was_set_up(self) -> Iterator[None]:
        with one_bot_at_a_time(), self._folder.importing(), chdir(self._moved_to or "."):
            yield


def user_bot(bot: Any) -> UserBot:
    if isinstance(bot, ModuleType) and getattr(bot, "__file__", None):
        return FileBot.at(Path(str(bot.__file__)))
    return ObjectBot(bot)


@lru_cache(maxsize=32)
def _file_bot(source: BotSource, folder: BotFolder, home: Path) -> FileBot:
    """Kept, so that a compiled bot is compiled again only if its files have changed."""
    return FileBot(source, folder, home)


def _from_copied_files(source: BotSource, data: Mapping[str, str]) -> FileBot:
    copies = TemporaryDirectory(prefix="pinsim-bot-")  # It lasts for as long as the bot does.
    path = Path(copies.name).resolve()
    for name, code in source.modules:
        write_new(path / name, code)
    folder = BotFolder.at(path, dict(source.modules))
    bot = FileBot(source._replace(folder=path), folder, Path.cwd(), copies)
    bot.load()
    unsent = {name: found for name, found in data.items() if not name.endswith(".py")}
    if differ := [name for name, found in unsent.items() if found not in bot.data.values()]:
        raise InputError(
            f"A worker does not have the same {listed(differ, 'and')} as the bot '{bot.name}' "
            "reads here. Copy each data file to the folder that the worker runs in."
        )
    return bot


def _whole_code(code: str, modules: Modules) -> str:
    return code + repr([text for _, text in modules])


def _hash_of_arrays(state: object) -> str | None:
    """An array's repr leaves out most of its numbers."""
    hashes = []

    def hashed(array: Any) -> str:
        hashes.append(hashlib.sha256(array.tobytes() * (array.dtype != object)).hexdigest())
        return ""

    with np.printoptions(override_repr=hashed):
        repr(state)
    return hashlib.sha256(repr(hashes).encode()).hexdigest() if hashes else None


def _source_of(function: Callable[..., object]) -> tuple[str, int] | None:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code and (code.co_filename, code.co_firstlineno)
