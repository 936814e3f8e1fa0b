"""What can be told of a bot's file without running it."""

import ast
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pinochle_sim._base.files import read_text

Modules = tuple[tuple[str, bytes], ...]
"""Files in a bot's folder: each one's path within it, and its source."""

_NEVER_A_BOTS = {*sys.stdlib_module_names, __name__.partition(".")[0]}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_IMPORTERS = ("import_module", "__import__")


class BotSource(NamedTuple):
    path: Path
    """As it was typed."""
    folder: Path
    code: str
    modules: Modules
    """What its import statements lead to."""
    imports_late: bool
    """Whether a decision may import one, long after the bot has loaded."""

    @property
    def files(self) -> list[Path]:
        return [self.path, *(self.folder / name for name, _ in self.modules)]


def read_source(path: Path) -> BotSource:
    code, file = read_text(path), path.resolve()
    folder, found, imports_late = file.parent, dict[Path, bytes](), False
    among_packages = folder == Path(sysconfig.get_path("purelib")).resolve()
    unread = [] if among_packages else [(file, parsed(code))]
    while unread:
        importer, tree = unread.pop()
        for module in _files_imported(importer, tree, folder):
            if module not in found:
                with suppress(OSError):  # Running it says why.
                    found[module] = module.read_bytes()
                    unread.append((module, parsed(found[module])))
        imports_late |= any(
            _imports_by_name(node) or any(_files_imported(importer, node, folder))
            for node in ast.walk(tree)
            if isinstance(node, _FUNCTIONS)
        )
    modules = tuple((each.relative_to(folder).as_posix(), found[each]) for each in sorted(found))
    return BotSource(path, folder, code, modules, imports_late)


def parsed(code: str | bytes) -> ast.Module:
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # Running it says why.
        return ast.parse(code)
    return ast.Module([], [])


def _files_imported(importer: Path, tree: ast.AST, folder: Path) -> Iterator[Path]:
    for level, name in _imports_in(tree):
        if level > len(importer.parents) or (not level and name.partition(".")[0] in _NEVER_A_BOTS):
            continue
        place = importer.parents[level - 1] if level else folder
        for part in filter(None, name.split(".")):
            for file in (place / f"{part}.py", place / part / "__init__.py"):
                if file.is_relative_to(folder) and file.is_file():
                    yield file
            place /= part


def _imports_in(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """Each dotted name, with how many folders up it starts if it is relative."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, each.name) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((node.level, f"{node.module or ''}.{each.name}") for each in node.names)


def _imports_by_name(tree: ast.AST) -> bool:
    names = (getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree))
    return any(name in _IMPORTERS for name in names)
