"""Finding a user's decisions by their names, and those that have the wrong name."""

import dis
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import pairwise
from types import CodeType, ModuleType
from typing import Any

from pinochle_sim._bots.user.compiled import CompiledDecision
from pinochle_sim._engine.view import DECISION_NAMES

_OTHER_NAMES = {
    "call": "bid auction bidding",
    "name_trump": "trump trumps trump_suit call_trump declare_trump set_trump",
    "send": "pass pass_cards send_cards cards_to_pass cards_to_send pass_to_bidder",
    "give_back": "return return_cards cards_to_return pass_back send_back discard",
    "play": "card play_card card_to_play play_trick",
}
_MEANINGS = {
    other.replace("_", ""): name
    for name, others in _OTHER_NAMES.items()
    for other in (name, *others.split())
}
_VERB = re.compile(r"^(choose|decide|do|get|make|on|pick|select)")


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


def could_decide(function: Callable[..., object]) -> bool:
    """Whether it is compiled as a decision, or takes one argument."""
    try:
        inspect.signature(function).bind(None)
    except TypeError:
        return isinstance(function, CompiledDecision)
    except ValueError:  # It has no signature to check.
        pass
    return True


def misnamed(bot: object, file_code: CodeType | None) -> dict[str, str]:
    """Each function that nothing calls and that looks like a missing decision, and which one."""
    made = decisions_of(bot)
    missing = [name for phase, name in enumerate(DECISION_NAMES) if phase not in made]
    members = {name: inspect.getattr_static(bot, name, None) for name in dir(bot)}
    codes = [getattr(inspect.unwrap(each), "__code__", None) for each in members.values()]
    used = {*_names_used(code for code in (file_code, *codes) if isinstance(code, CodeType))}
    found = {}
    for name, member in members.items():
        is_function = inspect.isroutine(member) or isinstance(member, CompiledDecision)
        if is_function and name[0] != "_" and name not in used and not _is_standard(member):
            function = getattr(bot, name)
            if could_decide(function) and (meant := _meaning(name, function)) in missing:
                found[name] = str(meant)
    return found


def _meaning(name: str, function: Callable[..., object]) -> str | None:
    letters = name.lower().replace("_", "")
    if meant := _MEANINGS.get(letters) or _MEANINGS.get(_VERB.sub("", letters)):
        return meant
    # A name such as `calc` may be no slip, so it counts only if the function takes a view.
    code = getattr(function, "__code__", None)
    if code is None or {"view", "v"} & {*code.co_varnames[: code.co_argcount]}:
        return next(iter(get_close_matches(name.lower(), DECISION_NAMES, cutoff=0.75)), None)
    return None


def _names_used(codes: Iterable[CodeType]) -> Iterator[str]:
    """Globals, and attributes of `self`. So `view.bid` is no use of a function called `bid`."""
    for code in codes:
        for before, step in pairwise(dis.get_instructions(code)):
            of_self = step.opname in ("LOAD_ATTR", "LOAD_METHOD") and _ends_with_self(before.argval)
            if of_self or step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                yield step.argval
        yield from _names_used(each for each in code.co_consts if isinstance(each, CodeType))


def _ends_with_self(loaded: object) -> bool:
    """Newer Pythons load two variables in one step."""
    return (loaded[-1] if isinstance(loaded, tuple) and loaded else loaded) in ("self", "cls")
