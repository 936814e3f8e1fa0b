"""Working out an expression with arithmetic. Its numbers are exact, and polars does the rest."""

import operator
import re
from collections.abc import Callable, Sequence

import polars as pl

from pinochle_sim._runs.expressions.exact import MOST_DIGITS, Exact, over_one_denominator, spread
from pinochle_sim._runs.expressions.grammar import ARITHMETIC, GrammarError, Node

Value = Exact | pl.Series
"""A number; or else text, seats, suits, or true and false."""

_OPERATORS: dict[str, Callable[[Exact, Exact], Exact]] = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul},
    **{"/": operator.truediv, "//": operator.floordiv, "%": operator.mod},
}
_FUNCTIONS: dict[str, Callable[[Exact], Exact]] = {
    **{"abs": operator.abs, "floor": Exact.floor, "ceil": Exact.ceil, "round": Exact.round},
    **{"-": operator.neg, "+": lambda number: number},
}
_SMALL_NUMBER = re.compile(r"(- )?\d{1,6}")  # All that an expression can hold add up in 32 bits.


def needs_exact(node: Node, columns: pl.Schema) -> bool:
    """If not, polars' SQL gives the right value, and sooner."""

    def is_plain(each: Node) -> bool:
        is_column = each.sql[0] == '"' and columns.get(each.sql[1:-1]) == pl.Int64
        return is_column or bool(_SMALL_NUMBER.fullmatch(each.sql))

    is_sum = len(node.operands) > 1 and node.words[0] in ("+", "-")
    if all(map(is_plain, node.operands if is_sum else [node])):
        return False
    is_own = any(word in (*ARITHMETIC, *_FUNCTIONS) or word[0].isdigit() for word in node.words)
    return is_own or any(needs_exact(operand, columns) for operand in node.operands)


def worked_out(node: Node, rows: pl.DataFrame) -> pl.Series:
    value = _value(node, rows)
    return value.values(rows.height) if isinstance(value, Exact) else spread(value, rows.height)


def _value(node: Node, rows: pl.DataFrame) -> Value:
    if not needs_exact(node, rows.schema):
        return _as_value(rows.select(pl.sql_expr(node.sql)).to_series())
    word, operands = node.words[0], node.operands
    if not operands:
        return Exact.of(word)
    if word == "(":
        return _value(operands[0], rows)
    if word in _OPERATORS and len(operands) > 1:
        value = _value(operands[0], rows)
        for sign, operand in zip(node.words, operands[1:], strict=True):
            value = _apply(sign, value, _value(operand, rows))
        return value
    if word == "round" and len(operands) == 2:
        return _number(_value(operands[0], rows), word).round(_places(operands[1]))
    if word in _FUNCTIONS:
        if len(operands) > 1:
            raise GrammarError(f"{word} is given {len(operands)} values, which is too many")
        return _FUNCTIONS[word](_number(_value(operands[0], rows), word))
    return _by_polars(node, rows)


def _apply(sign: str, a: Value, b: Value) -> Value:
    if sign == "+" and isinstance(a, pl.Series) and isinstance(b, pl.Series) and _is_text(a, b):
        return a + b
    return _OPERATORS[sign](_number(a, sign), _number(b, sign))


def _is_text(*columns: pl.Series) -> bool:
    return all(column.dtype == pl.String for column in columns)


def _places(node: Node) -> int:
    if not node.sql.isdigit() or int(node.sql) >= MOST_DIGITS:
        raise GrammarError(f"round takes from 0 to {MOST_DIGITS - 1} decimal places")
    return int(node.sql)


def _as_value(values: pl.Series, denominator: pl.Series | None = None) -> Value:
    if not values.dtype.is_integer():
        return values
    return Exact(values if values.dtype == pl.Int128 else values.cast(pl.Int64), denominator)


def _number(value: Value, word: str) -> Exact:
    """True counts as 1, and false as 0."""
    if isinstance(value, Exact):
        return value
    if value.dtype not in (pl.Boolean, pl.Null):
        raise GrammarError(f"{word!r} needs numbers there, not a seat, a suit or text")
    return Exact(value.cast(pl.Int64))


def _by_polars(node: Node, rows: pl.DataFrame) -> Value:
    """Whatever only compares numbers or chooses among them can do so by their numerators."""
    words: list[str] = []
    conditions: dict[str, Value] = {}
    others: dict[str, Value] = {}
    for at, part in enumerate(node.parts):
        if isinstance(part, str) or (not part.operands and part.sql.startswith("'")):
            words.append(part if isinstance(part, str) else part.sql)  # `like` wants plain text.
            continue
        is_condition = bool(words) and words[-1] in ("case", "when")
        words.append(f"operand_{at}")
        (conditions if is_condition else others)[words[-1]] = _value(part, rows)
    if node.words[0] in ("and", "or") and any(isinstance(v, Exact) for v in others.values()):
        raise GrammarError(f"{node.words[0]!r} joins comparisons, not numbers")
    tested, _ = _comparable([*conditions.values()], node)
    chosen, denominator = _comparable([*others.values()], node)
    columns = zip([*conditions, *others], [*tested, *chosen], strict=True)
    operands = pl.DataFrame({name: spread(values, rows.height) for name, values in columns})
    return _as_value(operands.select(pl.sql_expr(" ".join(words))).to_series(), denominator)


def _comparable(values: Sequence[Value], node: Node) -> tuple[list[pl.Series], pl.Series | None]:
    if any(isinstance(value, Exact) for value in values):
        return over_one_denominator([_number(value, node.words[0]) for value in values])
    return [value for value in values if isinstance(value, pl.Series)], None
