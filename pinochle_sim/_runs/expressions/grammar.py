"""The words of an expression as a tree. Polars parses SQL too, but does not show what it found."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from pinochle_sim._base.errors import quoted

FUNCTIONS = ("abs", "ceil", "coalesce", "floor", "greatest", "least", "length", "round")
COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
ARITHMETIC = ("+", "-", "*", "/", "//", "%")
CONSTANTS = ("null", "true", "false")
MOST_DEPTH = 100


def _one_of(words: Sequence[str]) -> str:
    return " | ".join(f'"{word}"' for word in words)


# From the loosest of SQL's operators to the tightest. Polars orders `and` and `or` itself.
_GRAMMAR = rf"""
    ?start: test (("and" | "or") test)*
    ?test: sum
        | test ({_one_of(COMPARISONS)} | "not"? ("like" | "ilike")) sum
        | test "not"? ("in" _list | "between" sum "and" sum)
        | test "is" "not"? ({_one_of(CONSTANTS)})
    ?sum: product (("+" | "-") product)*
    ?product: operand (("*" | "/" | "//" | "%") operand)*
    operand: ("+" | "-") operand
        | "not" test
        | "(" start ")"
        | ({_one_of(FUNCTIONS)}) _list
        | "case" start? ("when" start "then" start)+ ("else" start)? "end"
        | {_one_of(CONSTANTS)} | /('[^']*')+|"\w+"|[0-9.]+/
    _list: "(" start ("," start)* ")"
    %ignore " "
"""


class GrammarError(Exception):
    """Its message is a clause that says what is wrong."""


class Node(NamedTuple):
    parts: tuple["Node | str", ...]
    """Words and operands, in the order typed. A column or a value is one word."""

    @property
    def sql(self) -> str:
        return " ".join(part if isinstance(part, str) else part.sql for part in self.parts)

    @property
    def words(self) -> list[str]:
        return [part for part in self.parts if isinstance(part, str)]

    @property
    def operands(self) -> list["Node"]:
        return [part for part in self.parts if isinstance(part, Node)]


def parse(words: Sequence[str]) -> Node:
    if len(words) == 1 and words[0].startswith('"'):  # A bare column needs no parser built.
        return Node(tuple(words))
    from lark import UnexpectedToken

    try:
        return _as_node(_parser().parse(" ".join(words)), depth=1)
    except UnexpectedToken as error:
        word = quoted(error.token.strip("\"'"))
        raise GrammarError(
            f"{word} is out of place" if error.token else "it ends too soon"
        ) from None


@cache
def _parser() -> Any:
    from lark import Lark  # Only a question that has an expression pays for the import.

    return Lark(
        _GRAMMAR, parser="lalr", lexer="basic", keep_all_tokens=True, maybe_placeholders=False
    )


def _as_node(tree: Any, depth: int) -> Node:
    if depth > MOST_DEPTH:
        raise GrammarError(f"it is nested more than {MOST_DEPTH} deep")
    parts = (str(p) if isinstance(p, str) else _as_node(p, depth + 1) for p in tree.children)
    return Node(tuple(parts))
