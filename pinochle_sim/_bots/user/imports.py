"""Giving each bot the modules of its own folder, though another's may have the same names."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType
from weakref import WeakSet

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._bots.user.data_files import changed_files, file_hash

_POLL_SECONDS = 0.05
_lock = ContextVar("lock", default=threading.Lock())  # noqa: B039 - All threads must share it.
_folders: dict[Path, "BotFolder"] = {}
_importing: list["BotFolder"] = []
_bots_modules: WeakSet[ModuleType] = WeakSet()


@contextmanager
def one_bot_at_a_time() -> Iterator[None]:
    """A process has one list of modules and one working folder, so threads take turns with them.

    Whatever the holder starts, such as a run of its own, takes turns by a new lock.
    """
    lock = _lock.get()
    while not lock.acquire(timeout=_POLL_SECONDS):
        check_stop()
    token = _lock.set(threading.Lock())
    try:
        yield
    finally:
        _lock.reset(token)
        lock.release()


class BotFolder:
    """What bots have imported from one folder, for as long as none of their files changes."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._modules: dict[str, ModuleType] = {}
        self._foreseen: set[str] = set()
        """The files that import statements lead to."""
        self._hashes: dict[Path, str] = {}

    @staticmethod
    def at(path: Path, modules: Iterable[str]) -> "BotFolder":
        with one_bot_at_a_time():
            folder = _folders.pop(path, None) or BotFolder(path)
            if edited := changed_files(folder._hashes):
                folder = BotFolder(path)
            for file in edited:
                with suppress(OSError):  # Python trusts bytecode if the size and the second agree.
                    Path(cache_from_source(file)).unlink()
            _folders[path] = folder
            folder._foreseen.update(modules)
            folder.watch(path / name for name in folder._foreseen)
            if _LateFinder not in sys.meta_path:
                sys.meta_path.append(_LateFinder)
        return folder

    def watch(self, files: Iterable[Path]) -> None:
        """If one of these changes, bots that are read afterwards import everything afresh."""
        for file in files:
            if found := file_hash(file):
                self._hashes.setdefault(file, found)

    def unforeseen(self) -> list[Path]:
        """What has been imported with no import statement, as by importlib."""
        found = (getattr(module, "__file__", None) for module in self._modules.values())
        files = {*map(Path, filter(None, found))} - {self.path / name for name in self._foreseen}
        return sorted(filter(Path.is_file, files))

    @contextmanager
    def importing(self) -> Iterator[None]:
        """Use it within `one_bot_at_a_time`."""
        hosts = self._hide_others()
        sys.modules.update(self._modules)
        known = set(sys.modules)
        sys.path.insert(0, str(self.path))
        _importing.append(self)
        try:
            yield
        finally:
            _importing.remove(self)
            self._adopt(set(sys.modules) - known)
            sys.path.remove(str(self.path))
            sys.modules.update(hosts)
            for outer in _importing:  # One bot may ask another.
                sys.modules.update(outer._modules)

    def _hide_others(self) -> dict[str, ModuleType]:
        """Unload what has the name of one of ours. Give the host program's, to be put back."""
        named = {Path(name).parts[0].removesuffix(".py") for name in self._foreseen}
        of_bots = {_package_of(module.__name__) for module in _bots_modules}
        taken = {name for name in named | of_bots if self._is_taken(name, is_named=name in named)}
        names = [name for name in [*sys.modules] if _package_of(name) in taken] if taken else []
        hidden = {name: sys.modules.pop(name) for name in names}
        return {name: module for name, module in hidden.items() if module not in _bots_modules}

    def _is_taken(self, package: str, *, is_named: bool) -> bool:
        module, place = sys.modules.get(package), self.path / package
        if module is None or module is self._modules.get(package):
            return False
        if module in _bots_modules:
            return place.with_suffix(".py").is_file() or place.is_dir()
        return is_named and not _lies_at(place, module)

    def _adopt(self, new: set[str]) -> None:
        for name in new:
            module, package = sys.modules.get(name), _package_of(name)
            is_ours = package in new or package in self._modules
            if is_ours and module and _lies_at(self.path / package, module):
                self._modules[name] = module
                _bots_modules.add(module)


class _LateFinder:
    """Python asks this last, for an import that nothing foretold, such as one by pickle."""

    @staticmethod
    def find_spec(name: str, package: object, _: object = None) -> ModuleSpec | None:
        folders = [str(folder) for folder in reversed([*_folders])]
        return PathFinder.find_spec(name, folders) if package is None else None


def _package_of(module: str) -> str:
    return module.partition(".")[0]


def _lies_at(place: Path, module: ModuleType) -> bool:
    """Whether it is the file of that name, or is in the package of that name."""
    spec = getattr(module, "__spec__", None)
    where = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), None))
    found = Path(str(where).removesuffix(".py")).resolve()
    return bool(where) and found.is_relative_to(place.resolve())
