"""Changing a setting of a bot that is a Python object, and all that its `__init__` makes of it."""

import copy
import dis
import hashlib
import inspect
import pickle
from collections.abc import Mapping
from contextlib import suppress
from types import CodeType
from typing import Any

from pinochle_sim._base.errors import InputError, listed
from pinochle_sim._bots.user.settings import Value, constructor_defaults


def built(kind: type, arguments: Mapping[str, Any], changes: Mapping[str, Value]) -> Any:
    """As if the changed values were written in the class, wherever it has them."""
    taken = {name: changes[name] for name in constructor_defaults(kind) if name in changes}
    others = {name: changes[name] for name in changes if name not in taken}
    if not others:
        return kind(**{**arguments, **taken})

    def assign(bot: Any, name: str, value: object) -> None:
        kind.__setattr__(bot, name, others.get(name, value))  # type: ignore[call-arg]

    changed = type(kind.__name__, (kind,), {**others, "__setattr__": assign, "__slots__": ()})
    bot = changed(**{**arguments, **taken})
    object.__setattr__(bot, "__class__", kind)
    return _with_attributes(bot, others)


def rebuilt(bot: Any, changes: Mapping[str, Value]) -> Any:
    """It is made again from its attributes, and keeps whatever has changed in it since."""
    kind, own = type(bot), vars(bot)
    arguments = {name: own[name] for name in constructor_defaults(kind) if name in own}
    try:
        old, again, new = (
            built(kind, copy.deepcopy(arguments), each) for each in ({}, {}, changes)
        )
    except TypeError:  # It does not keep all that its constructor takes.
        if any(_is_worked_with(name, kind) for name in changes):
            raise _cannot_change(changes) from None
        return _with_attributes(copy.deepcopy(bot), changes)
    was, repeat, now = vars(old), vars(again), vars(new)
    kept = [n for n in own if n not in changes and not (n in was and _same(own[n], was[n]))]
    for name in (name for name in kept if name in was and name in now):
        if _same(was[name], repeat[name]) and not _same(was[name], now[name]):
            raise _cannot_change(changes)
    return _with_attributes(new, {name: copy.deepcopy(own[name]) for name in kept} | {**changes})


def inherited_code(kind: type) -> str | None:
    """A hash of the code that the class's own source leaves out, if there is any."""
    found: list[object] = []
    for each in kind.__mro__[:-1]:
        try:
            found += [inspect.getsource(each)][each is kind :]
        except (OSError, TypeError):  # It was typed at a prompt.
            codes = (getattr(member, "__code__", None) for member in vars(each).values())
            found += (_described(code) for code in codes if isinstance(code, CodeType))
    return hashlib.sha256(repr(found).encode()).hexdigest() if found else None


def _described(value: object) -> object:
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, [*map(_described, value.co_consts)]
    return sorted(map(repr, value)) if isinstance(value, frozenset) else value


def _with_attributes(bot: Any, values: Mapping[str, object]) -> Any:
    for name, value in values.items():
        object.__setattr__(bot, name, value)  # Even if it is a frozen dataclass.
    return bot


def _same(one: object, other: object) -> bool:
    with suppress(pickle.PickleError, TypeError, AttributeError):
        return pickle.dumps(one) == pickle.dumps(other)
    return getattr(one, "__code__", one) is getattr(other, "__code__", other)


def _is_worked_with(name: str, kind: type) -> bool:
    """Whether `__init__` does more with it than `self.name = name`."""
    init = vars(next(each for each in kind.__mro__ if "__init__" in vars(each)))["__init__"]
    steps = [*dis.get_instructions(init)] if inspect.isfunction(init) else []
    loaded = (step.argval for step in steps if step.opname.startswith("LOAD"))
    uses = sum(name in (each if isinstance(each, tuple) else (each,)) for each in loaded)
    is_kept = any(step.opname == "STORE_ATTR" and step.argval == name for step in steps)
    return uses > (is_kept and name in constructor_defaults(kind))


def _cannot_change(changes: Mapping[str, Value]) -> InputError:
    return InputError(
        f"Its __init__ works other values out from {listed(changes, 'and')}, and the object does "
        "not tell how to call that again. Keep each argument as an attribute of the same name, or "
        "give the class in place of the object."
    )
