"""Running a user's bot file, and finding the bot in it."""

import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from pinochle_sim._bots.own_imports import FOLDERS
from pinochle_sim._engine.view import DECISION_NAMES
from pinochle_sim._errors import listed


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
    with FOLDERS.importing_from(folder):
        exec(compile(code, str(path), "exec", dont_inherit=True), vars(module))

    classes = {each for each in vars(module).values() if isinstance(each, type)}
    own = {each for each in classes if each.__module__ == module.__name__ and decisions_of(each)}
    final = own - {base for each in own for base in each.__mro__[1:]}
    bots = sorted(each.__name__ for each in final) + ["functions"] * bool(decisions_of(module))
    if len(bots) > 1:
        raise ValueError(f"A file holds one bot, but this has {listed(bots, 'and')}.")
    return final.pop()() if final else module
