"""The settings of a user's bot: the plain constants and defaults that it declares.

In a file they are found, and changed, in its text. So no code is run to read a stored run's bots,
a compiled decision sees the new value, and a fingerprint covers it.
"""

import ast
import inspect
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import exact_number, yes_or_no
from pinochle_sim._bots.user.source import parsed
from pinochle_sim._engine.view import DECISION_NAMES

Value = bool | int | float | str

_WORD = re.compile(r"[\w.+-]{1,100}")
_TAKE_SETTINGS = ("__init__", *DECISION_NAMES)


def read_value(name: str, typed: object, now: Value) -> Value:
    """It is of the same kind as the value that it replaces."""
    if isinstance(now, bool):
        return yes_or_no(typed, name)
    if isinstance(now, str):
        if not _WORD.fullmatch(word := str(typed).strip()):
            raise InputError(f"{name} must be one word, such as {now}, not {quoted(typed)}.")
        return word
    number = exact_number(typed)
    if number is None or abs(number) > 1e300:
        raise InputError(f"{name} must be a number, such as {now}, not {quoted(typed)}.")
    return int(number) if isinstance(now, int) and number.denominator == 1 else float(number)


def settings_in_file(code: str) -> dict[str, Value]:
    found: dict[str, Value] = {}
    for name, node in _literals(code):
        found.setdefault(name, ast.literal_eval(node))
    return found


def rewritten(code: str, changes: Mapping[str, Value]) -> str:
    """Every line keeps its number, for the sake of error messages."""
    lines = code.encode().split(b"\n")  # A node's columns count bytes.
    places = [
        (node.lineno - 1, node.col_offset, node.end_col_offset, name)
        for name, node in _literals(code)
    ]
    for line, start, end, name in sorted(places, reverse=True):
        if name in changes:
            lines[line] = lines[line][:start] + repr(changes[name]).encode() + lines[line][end:]
    return b"\n".join(lines).decode()


def settings_in_object(bot: Any) -> dict[str, Value]:
    """By their own names. A class has the defaults of its constructor too."""
    kind = bot if isinstance(bot, type) else type(bot)
    found = {name: value for each in reversed(kind.__mro__) for name, value in vars(each).items()}
    found |= constructor_defaults(bot) if bot is kind else getattr(bot, "__dict__", {})
    return {name: value for name, value in found.items() if _is_setting(name, value)}


def constructor_defaults(kind: type) -> dict[str, Any]:
    with suppress(TypeError, ValueError):  # Some built-in classes have no signature.
        return {name: each.default for name, each in inspect.signature(kind).parameters.items()}
    return {}


def _is_setting(name: str, value: object) -> bool:
    is_plain = type(value) in (bool, int, float) or (type(value) is str and _WORD.fullmatch(value))
    return bool(is_plain) and not name.startswith("_")


def _literals(code: str) -> Iterator[tuple[str, ast.expr]]:
    tree = parsed(code)
    changing = set(_changed_in_play(tree))
    for name, node in _declared(tree):
        with suppress(ValueError, TypeError, RecursionError):  # It is not a literal.
            is_fixed = name not in changing and node.lineno == node.end_lineno
            if is_fixed and _is_setting(name, ast.literal_eval(node)):
                yield name.lower(), node


def _declared(scope: ast.Module | ast.ClassDef) -> Iterator[tuple[str, ast.expr]]:
    for statement in scope.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(
                ast.Name(name), _, ast.expr() as value
            ):
                yield name, value
            case ast.ClassDef():
                yield from _declared(statement)
            case ast.FunctionDef(name, given) if name in _TAKE_SETTINGS:
                last = given.args[len(given.args) - len(given.defaults) :]
                pairs = zip(
                    [*last, *given.kwonlyargs], [*given.defaults, *given.kw_defaults], strict=False
                )
                yield from ((each.arg, default) for each, default in pairs if default)


def _changed_in_play(tree: ast.AST) -> Iterator[str]:
    """A counter is the bot's memory, and not a setting."""
    for node in ast.walk(tree):
        match node:
            case ast.Global(names):
                yield from names
            case ast.AugAssign(ast.Attribute(attr=name)):
                yield name
