"""A column or an expression as people type it, tidied for polars' SQL parser.

Only known words get through. That rules out subqueries, which could read files, and aggregates,
which would see one batch of rows at a time.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from pinochle_sim._base.errors import InputError, listed, nearest, quoted
from pinochle_sim._base.values import cleaned
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS, SIDE_NAMES
from pinochle_sim._rules.text.calls import read_bid, scale_of
from pinochle_sim._rules.text.notation import SUIT_WORDS
from pinochle_sim._rules.text.parsing import plain_cards
from pinochle_sim._runs.expressions.grammar import (
    ARITHMETIC,
    COMPARISONS,
    FUNCTIONS,
    GrammarError,
    Node,
    parse,
)

MAX_TEXT = 2000

_JOINS = ("and", "or", "case", "when", "then", "else", ",")
_KEYWORDS = (*_JOINS, "not", "in", "between", "like", "ilike", "is", "null", "true", "false", "end")
_MARKS = (*COMPARISONS, *ARITHMETIC, "(", ")", ",")
_AS_IN_SQL = {
    **{"==": "=", "!=": "<>", "≠": "<>", "≤": "<=", "≥": ">=", "\u2212": "-"},
    **{"&": "and", "&&": "and", "|": "or", "||": "or", "!": "not", "~": "not"},
}
_OUTCOMES = (*SIDE_NAMES, "none")
_VALUES = {
    **{
        word.lower(): f"'{letter}'"
        for letter, name in (*SEAT_WORDS.items(), *SUIT_WORDS.items())
        for word in (letter, name)
    },
    **{symbol: f"'{letter}'" for symbol, letter in zip("♠♥♦♣", SUIT_WORDS, strict=True)},
    **{outcome.lower(): f"'{outcome}'" for outcome in _OUTCOMES},
    **{"true": "true", "yes": "true", "false": "false", "no": "false"},
}
_CHOICES = {
    **dict.fromkeys(("dealer", "bidder"), SEAT_NAMES),
    **{"trump": tuple(SUIT_WORDS), "side": SIDE_NAMES, "winner": _OUTCOMES},
}
_TOKEN = re.compile(r"""'[^']*'|"[^"]*"|\d+\.\d+|\w+|[<>=!]=|<>|&&|\|\||//|\S""")


class Vocabulary(NamedTuple):
    """The columns that an expression may name, and what to say if it names another."""

    columns: Collection[str]
    text: Collection[str]
    """Those that hold cards or calls."""
    example: str
    listing: str
    """A sentence or two that say what the columns are."""
    hints: Mapping[str, str]
    """Sentences for words that are no column here, but might be taken for one."""
    scales_bids: bool = False
    """Whether a small number beside `bid` is short for ten times as much, as in single deck."""

    @property
    def advice(self) -> str:
        return f"Write it like: {self.example}"


class Term(NamedTuple):
    name: str
    """A column's own name, or else the text as it was typed."""
    tree: Node
    columns: tuple[str, ...]
    advice: str


def read_term(typed: str, vocabulary: Vocabulary) -> Term:
    if len(typed) > MAX_TEXT:
        raise InputError(f"That is {len(typed):,} characters; an expression may take {MAX_TEXT:,}.")
    if re.search(r"\d,0\d\d\b", typed):
        raise InputError(f"In {quoted(typed)}, a comma parts two values. Write a thousand as 1000.")
    tokens = _TOKEN.findall(cleaned(typed))
    known, bare = vocabulary.columns, [token.strip('"').lower() for token in tokens]
    columns = tuple(dict.fromkeys(word for word in bare if word in known))
    words = [
        f'"{word}"' if word in known else _plain(token, typed, vocabulary)
        for token, word in zip(tokens, bare, strict=True)
    ]
    if not columns:
        raise InputError(f"{quoted(typed)} names no column. {vocabulary.advice}")
    _check_shape(words, typed)
    name = columns[0] if len(tokens) == 1 else typed.strip()
    try:
        tree = parse(list(_in_context(words, typed, vocabulary)))
        tree = _with_full_bids(tree) if vocabulary.scales_bids else tree
    except GrammarError as error:
        raise cannot_work_out(name, vocabulary.advice, error) from None
    return Term(name, tree, columns, vocabulary.advice)


def cannot_work_out(name: str, advice: str, error: Exception) -> InputError:
    why = str(error).splitlines()[0].partition(" at Line")[0].rstrip(".")
    advice = "Use smaller numbers." if isinstance(error, OverflowError) else advice
    return InputError(f"{quoted(name)} cannot be worked out: {why}. {advice}")


def _plain(token: str, typed: str, vocabulary: Vocabulary) -> str:
    """Any token but a column, as SQL has it."""
    word = _AS_IN_SQL.get(token, token.lower())
    if word in (*_KEYWORDS, *FUNCTIONS, *_MARKS) or re.fullmatch(r"[0-9][0-9_]*(\.[0-9]+)?", word):
        return word.replace("_", "")
    is_quoted = len(token) > 1 and token[0] in "'\""
    if (inner := word[1:-1].strip() if is_quoted else word) in _VALUES:
        return _VALUES[inner]
    if is_quoted:
        return "'{}'".format(token[1:-1].replace("'", "''"))
    if not re.match(r"[^\W\d]", word):
        raise InputError(
            f"In {quoted(typed)}, {quoted(token)} is out of place. {vocabulary.advice}"
        )
    hint = vocabulary.hints.get(word) or nearest(word, vocabulary.columns).strip()
    said = f"There is no column {quoted(token)}.", hint, vocabulary.listing
    raise InputError(" ".join(filter(None, said)))


def _in_context(words: Sequence[str], typed: str, vocabulary: Vocabulary) -> Iterator[str]:
    """Read each value as what it is compared with. SQL would just find it equal to nothing."""
    column, in_range = "", False
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        is_value = word[0] == "'" or word[0].isdigit()
        if is_value and before in ("or", "and") and not in_range and after in ("", ")", *_JOINS):
            raise InputError(f"For several values, write {quoted(typed)} like: trump in (H, S)")
        if word[0] == '"':
            column = word.strip('"')
        elif word[0] == "'" and column in vocabulary.text:
            word = (
                re.sub(r"\bPASS\b", "P", word.upper()) if column == "auction" else plain_cards(word)
            )
        elif word[0] == "'" and column in _CHOICES and word[1:-1] not in _CHOICES[column]:
            raise InputError(
                f"In {quoted(typed)}, {column} is never {word}. It is {listed(_CHOICES[column])}."
            )
        in_range = word == "between" or (in_range and before != "and")
        yield word


def _with_full_bids(node: Node) -> Node:
    """Beside the bid itself, 33 is 330. In any other comparison it is just 33."""
    parts = [part if isinstance(part, str) else _with_full_bids(part) for part in node.parts]
    texts = {
        at: part.sql.strip("( )")
        for at, part in enumerate(parts)
        if isinstance(part, Node) and not (at and parts[at - 1] in ("then", "else"))
    }
    # Only the first operand of `between`, `in` or `case` is compared with all the others.
    subjects = [*texts.values()][: 2 if {*node.words} & {*COMPARISONS} else 1]
    if '"bid"' in subjects and {*node.words} & {*COMPARISONS, "between", "in", "case"}:
        for at, text in texts.items():
            if text.isdecimal() and len(text) > 1 and scale_of(int(text), Options()) > 1:
                parts[at] = Node((str(read_bid(text, Options())),))
    return Node(tuple(parts))


def _check_shape(words: Sequence[str], typed: str) -> None:
    """SQL would take `250 < bid < 300` to compare a yes or no with 300, which is always true."""
    compared = [False]  # For each open bracket.
    for word in words:
        if word == "(":
            compared.append(False)
        elif word == ")":
            compared.pop()
        elif word in _JOINS:
            compared[-1] = False
        elif word in COMPARISONS:
            if compared[-1]:
                raise InputError(
                    f"{quoted(typed)} has two comparisons in a row. Put 'and' between them, or "
                    "write a range like: bid between 250 and 300"
                )
            compared[-1] = True
        if not compared:
            break
    if len(compared) != 1:
        raise InputError(f"The brackets in {quoted(typed)} do not match.")


def split_at_commas(typed: Sequence[str]) -> Iterator[str]:
    """The items of lists such as `bid, least(aces, 4)`."""
    for text in typed:
        depth = start = 0
        for token in _TOKEN.finditer(text):
            depth += (token[0] == "(") - (token[0] == ")")
            if token[0] == "," and not depth:
                yield text[start : token.start()]
                start = token.end()
        yield text[start:]
