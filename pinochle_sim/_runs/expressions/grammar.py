"""The words of an expression as a tree. Polars parses SQL too, but does not show what it found."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from pinochle_sim._base.errors import quoted

FUNCTIONS = ("abs", "ceil", "coalesce", "floor", "greatest", "least", "length", "round")
COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
ARITHMETIC = ("+", "-", "*", "/", "//", "%")
CONSTANTS = ("null", "true", "false")
MOST_DEPTH = 50

_TESTS = (*COMPARISONS, "is", "not", "in", "between", "like", "ilike")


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
    parser = _Parser(words)
    tree = parser.expression()
    if parser.next:
        raise parser.out_of_place()
    return tree


class _Parser:
    """A method for each level of SQL's precedence, from the loosest."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words, self._at, self._depth = [*words, ""], 0, 0

    @property
    def next(self) -> str:
        return self._words[self._at]

    def out_of_place(self) -> GrammarError:
        word = quoted(self.next.strip("\"'"))
        return GrammarError(f"{word} is out of place" if self.next else "it ends too soon")

    def _take(self, *allowed: str) -> str:
        word = self.next
        if not word or (allowed and word not in allowed):
            raise self.out_of_place()
        self._at += 1
        return word

    def _chain(self, operand: Callable[[], Node], *joins: str) -> Node:
        parts: list[Node | str] = [first := operand()]
        while self.next in joins:
            parts += self._take(), operand()
        return Node(tuple(parts)) if len(parts) > 1 else first

    def _deeper(self) -> None:
        self._depth += 1
        if self._depth > MOST_DEPTH:
            raise GrammarError(f"it is nested more than {MOST_DEPTH} deep")

    def expression(self) -> Node:
        return self._chain(self._test, "and", "or")  # Polars orders these two itself.

    def _test(self) -> Node:
        depth, node = self._depth, self._sum()
        while self.next in _TESTS:
            node = Node((node, *self._rest_of_test()))
            self._deeper()
        self._depth = depth
        return node

    def _rest_of_test(self) -> Iterator[Node | str]:
        yield (word := self._take())
        if word == "not":
            yield (word := self._take("in", "between", "like", "ilike"))
        if word == "is":
            if self.next == "not":
                yield self._take()
            yield self._take(*CONSTANTS)
        elif word == "in":
            yield from self._list()
        elif word == "between":
            yield from (self._sum(), self._take("and"), self._sum())
        else:
            yield self._sum()

    def _sum(self) -> Node:
        return self._chain(self._product, "+", "-")

    def _product(self) -> Node:
        return self._chain(self._operand, "*", "/", "//", "%")

    def _operand(self) -> Node:
        self._deeper()
        node = Node(tuple(self._parts_of_operand()))
        self._depth -= 1
        return node

    def _parts_of_operand(self) -> Iterator[Node | str]:
        word = self.next
        if word in ("+", "-", "not"):
            yield from (self._take(), self._test() if word == "not" else self._operand())
        elif word == "(":
            yield from (self._take(), self.expression(), self._take(")"))
        elif word in FUNCTIONS:
            yield from (self._take(), *self._list())
        elif word == "case":
            yield from self._case()
        elif word in CONSTANTS or word.startswith(("'", '"')) or word[:1].isdigit():
            yield self._take()
        else:
            raise self.out_of_place()

    def _list(self) -> Iterator[Node | str]:
        yield from (self._take("("), self.expression())
        while self.next == ",":
            yield from (self._take(), self.expression())
        yield self._take(")")

    def _case(self) -> Iterator[Node | str]:
        yield self._take()
        if self.next != "when":
            yield self.expression()
        while True:
            yield from (self._take("when"), self.expression())
            yield from (self._take("then"), self.expression())
            if self.next != "when":
                break
        if self.next == "else":
            yield from (self._take(), self.expression())
        yield self._take("end")
