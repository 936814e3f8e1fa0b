"""The modules in a bot's own folder: which files they are, and giving each bot its own."""

import ast
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import cache_from_source
from pathlib import Path
from types import ModuleType

_NEVER_A_BOTS = {*sys.stdlib_module_names, __name__.partition(".")[0]}


def neighbours_of(path: Path, code: str) -> dict[str, bytes]:
    """The files in its folder that a bot's import statements lead to, by their paths within it.

    They are found by reading, since a decision may import one long after the bot has loaded.
    """
    folder, found = path.parent, dict[Path, bytes]()
    if folder == Path(sysconfig.get_path("purelib")).resolve():  # Its neighbours are packages.
        return {}
    unread: list[tuple[Path, str | bytes]] = [(path, code)]
    while unread:
        for file in _files_imported(*unread.pop(), folder):
            if file not in found and file.is_relative_to(folder):
                with suppress(OSError):  # Most are only places where a module might have been.
                    found[file] = file.read_bytes()
                    unread.append((file, found[file]))
    return {file.relative_to(folder).as_posix(): found[file] for file in sorted(found)}


def _files_imported(file: Path, code: str | bytes, folder: Path) -> Iterator[Path]:
    for level, name in _imports_in(code):
        if level > len(file.parents) or (not level and name.partition(".")[0] in _NEVER_A_BOTS):
            continue
        place = file.parents[level - 1] if level else folder
        for part in filter(None, name.split(".")):
            yield from (place / f"{part}.py", place / part / "__init__.py")
            place /= part


def _imports_in(code: str | bytes) -> Iterator[tuple[int, str]]:
    """Each dotted name, with how many folders up it starts if it is relative."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # Running it says why.
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import):
                yield from ((0, each.name) for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((node.level, f"{node.module or ''}.{each.name}") for each in node.names)


class _Folders:
    """Two bots' folders may each hold a module of one name, and each bot must get its own."""

    def __init__(self) -> None:
        self._modules: dict[Path, dict[str, ModuleType]] = {}
        """What has been imported from each. The folder that was used last comes last."""
        self._sources: dict[Path, bytes] = {}
        self._known: set[str] = set()

    @contextmanager
    def importing_from(self, folder: Path) -> Iterator[None]:
        self._take_stock()
        own = self._modules.pop(folder, {})
        for modules in self._modules.values():
            _unload({name: each for name, each in modules.items() if _is_in(folder, name)})
        self._modules[folder] = own
        sys.modules.update(own)
        self._known = set(sys.modules)
        if self not in sys.meta_path:
            sys.meta_path.append(self)
        sys.path.insert(0, str(folder))
        try:
            yield
        finally:
            sys.path.remove(str(folder))

    def find_spec(self, name: str, package: object, _: object = None) -> ModuleSpec | None:
        """Python asks this last, for an import that a decision makes."""
        folders = [str(folder) for folder in reversed([*self._modules])]
        return PathFinder.find_spec(name, folders) if package is None else None

    def forget_if_edited(self, folder: Path, neighbours: Mapping[str, bytes]) -> None:
        now = {folder / name: source for name, source in neighbours.items()}
        edited = [file for file, source in now.items() if self._sources.get(file, source) != source]
        if edited:
            self._take_stock()
            _unload(self._modules.pop(folder, {}))
        for file in edited:
            with suppress(OSError):  # Python trusts its bytecode if the size and the second agree.
                Path(cache_from_source(file)).unlink()
        self._sources |= now

    def unforeseen(self, folder: Path) -> dict[str, bytes]:
        """As `neighbours_of`, for what was imported with no import statement, as by importlib."""
        self._take_stock()
        found = (getattr(each, "__file__", None) for each in self._modules[folder].values())
        files = filter(Path.is_file, {*map(Path, filter(None, found))} - self._sources.keys())
        return {file.relative_to(folder).as_posix(): file.read_bytes() for file in sorted(files)}

    def _take_stock(self) -> None:
        new = {name: each for name, each in sys.modules.copy().items() if name not in self._known}
        for folder, own in self._modules.items():
            for name, module in new.items():
                package = name.partition(".")[0]
                if (package in new or package in own) and _lies_at(folder / package, module):
                    own[name] = module
        self._known.update(new)


def _unload(modules: Mapping[str, ModuleType]) -> None:
    for name, module in modules.items():
        if sys.modules.get(name) is module:
            del sys.modules[name]


def _is_in(folder: Path, module: str) -> bool:
    package = module.partition(".")[0]
    return (folder / f"{package}.py").is_file() or (folder / package).is_dir()


def _lies_at(place: Path, module: ModuleType) -> bool:
    """Whether it is the file of that name, or is in the package of that name."""
    spec = getattr(module, "__spec__", None)
    where = spec and (spec.origin or next(iter(spec.submodule_search_locations or ()), None))
    return bool(where) and Path(str(where).removesuffix(".py")).is_relative_to(place)


FOLDERS = _Folders()
