"""Running a user's bot file, and finding the bot in it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any

from pinochle_sim._engine.view import DECISION_NAMES
from pinochle_sim._errors import listed

# The modules that bots have imported from their own folders.
_neighbours: dict[Path, dict[str, ModuleType]] = {}


def decisions_of(bot: object) -> dict[int, Any]:
    """By phase. A name imported from the standard library, like subprocess's `call`, is not one."""
    found = {phase: getattr(bot, name, None) for phase, name in enumerate(DECISION_NAMES)}
    return {
        phase: decision
        for phase, decision in found.items()
        if callable(decision) and not (isinstance(bot, ModuleType) and _is_standard(decision))
    }


def _is_standard(function: object) -> bool:
    return str(getattr(function, "__module__", "")).partition(".")[0] in sys.stdlib_module_names


def bot_in(path: Path, code: str, folder: Path) -> object:
    """A fresh run of the file, with its imports from `folder`.

    The bot is the module itself, unless its decisions are a class's methods.
    """
    module = ModuleType(f"pinsim_bot_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    with _importing_from(folder):
        exec(compile(code, str(path), "exec", dont_inherit=True), vars(module))

    classes = {each for each in vars(module).values() if isinstance(each, type)}
    own = {each for each in classes if each.__module__ == module.__name__ and decisions_of(each)}
    final = own - {base for each in own for base in each.__mro__[1:]}
    bots = sorted(each.__name__ for each in final) + ["functions"] * bool(decisions_of(module))
    if len(bots) > 1:
        raise ValueError(f"A file holds one bot, but this has {listed(bots, 'and')}.")
    return final.pop()() if final else module


def neighbours_of(path: Path) -> dict[str, bytes]:
    """The modules that were imported from a bot's folder, by their paths within it."""
    folder = path.resolve().parent
    found = (getattr(each, "__file__", None) for each in _neighbours.get(folder, {}).values())
    files = (file for file in sorted(map(Path, filter(None, found))) if file.is_relative_to(folder))
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in files if file.is_file()
    }


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """Two bots' folders may each hold a module of one name, and each bot must get its own."""
    own = _neighbours.setdefault(folder, {})
    for modules in _neighbours.values():
        for name, module in modules.items():
            if sys.modules.get(name) is module and _is_in(folder, name):
                del sys.modules[name]
    known = set(sys.modules)
    sys.modules.update(own)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        if str(folder) not in sys.path:
            sys.path.append(str(folder))  # For imports that a decision makes later.
        new = [name for name in list(sys.modules) if name.partition(".")[0] not in known]
        own.update({name: sys.modules[name] for name in new if _is_in(folder, name)})


def _is_in(folder: Path, module: str) -> bool:
    package = module.partition(".")[0]
    return (folder / f"{package}.py").is_file() or (folder / package).is_dir()
