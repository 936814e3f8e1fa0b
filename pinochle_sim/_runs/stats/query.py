"""A question: which rows, how to cut them, and what to measure in each group."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from pinochle_sim._base.errors import InputError, note, quoted
from pinochle_sim._base.values import number_in, plain_name
from pinochle_sim._rules.decks import DOUBLE, Deck
from pinochle_sim._rules.options import USUAL
from pinochle_sim._runs.deals.facts import DEALT, FACES
from pinochle_sim._runs.expressions import terms
from pinochle_sim._runs.expressions.terms import Term, Vocabulary, split_at_commas
from pinochle_sim._runs.plan import HANDS, MATCHES
from pinochle_sim._runs.stats.columns import (
    IN_MATCH,
    OF_DEAL,
    OF_MATCHES,
    TEXT,
    listed_columns,
    meanings_of,
)
from pinochle_sim._runs.tables.tallies import out_of_reach

SHARE, AT_LEAST = SHARES = "share", "at_least"
"""These measure the groups themselves: each one's share of the rows, and that with all above it."""
MOST_TERMS = 20

_BANDED = re.compile(r"(?P<term>[^:]+):(?P<width>[^:']*)(?::(?P<ends>[^:']*))?")
_WORDS = {None: "-", False: "false", True: "true"}
_EXAMPLE = "bid >= {} and trump = 'H' and not stuck"
_HINTS = dict.fromkeys(
    ("avg", "count", "mean", "rate", "sum"),
    "--show gives a column's mean or rate by itself, as in --show bid.",
) | dict.fromkeys(OF_MATCHES, "It is a column of matches, for --matches.")
_HINTS |= {fact: f"Say whose, as in bidder_{fact} or {fact}_s." for fact in ("run", *FACES)}
_OF_TEXT = {*TEXT, *(name for name, column in OF_DEAL.items() if column.fact == DEALT)}
_CAPPED = "counters_needed"
_NUMBERS = range(-(10**12), 10**12 + 1)

Decks = Collection[Deck]
"""Those of the runs that are asked."""


class TypedQuery(NamedTuple):
    where: Sequence[str] = ()
    by: Sequence[str] = ()
    show: Sequence[str] = ()


def read_term(typed: str, rows: str, decks: Decks = ()) -> Term:
    """`rows` says whose columns it may use: a hand's or a match's."""
    listing = f"The columns are {', '.join(listed_columns(rows))}"
    listing += ", and facts of the deal such as aces_s or partner_pinochle" * (rows == HANDS)
    listing += ". For their meanings, add --columns."
    is_single = DOUBLE not in decks
    example = _EXAMPLE.format(300 if is_single else 60)
    return terms.read_term(
        typed, Vocabulary(meanings_of(rows), _OF_TEXT, example, listing, _HINTS, is_single)
    )


def level_text(level: Any) -> str:
    if isinstance(level, bool | float | None):
        return f"{level:.12g}" if isinstance(level, float) else _WORDS[level]
    return str(level)


class Cut(NamedTuple):
    term: Term
    width: int = 0
    """Values are grouped in bands this wide, and each is known by its lowest. 0 for no bands."""
    first: int | None = None
    last: int | None = None
    """The bands that also hold everything below, and everything above."""

    def label(self, level: Any) -> str:
        if not self.width:
            return level_text(level)
        if level == self.first:
            return f"under {level + self.width}"
        if level == self.last:
            return f"{level} and up"
        return f"{level} to {level + self.width - 1}" if self.width > 1 else str(level)


@dataclass(frozen=True)
class Query:
    rows: str
    """`HANDS` or `MATCHES`."""
    where: tuple[Term, ...]
    by: tuple[Cut, ...]
    measures: tuple[Term, ...]
    shares: tuple[str, ...]
    is_default: bool
    """Whether nobody chose the measures, so that a run may leave out those that it lacks."""

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self.where, *(cut.term for cut in self.by), *self.measures)

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for term in self.terms for name in term.columns))

    @property
    def uses_match(self) -> bool:
        """Whether it asks of each hand what only a run of matches has."""
        return self.rows == HANDS and any(name in IN_MATCH for name in self.columns)

    def spans_hands(self, unit: str) -> bool:
        """Whether the hands of one match tell about each other, in a run of that unit.

        A late hand's number comes only with all the earlier ones. That matters where it is what is
        measured or shared out, but not where it just picks the hands for another question.
        """
        counted = *self.measures, *(cut.term for cut in self.by[-1:])
        counts_hand = unit == MATCHES and any("hand" in term.columns for term in counted)
        return self.uses_match or counts_hand


def read_query(rows: str, typed: TypedQuery, decks: Decks, last_by: str = "") -> Query:
    """`last_by` is a topic's own cuts, which give way to any by the same column."""
    where, by, show = typed
    cuts: dict[str, Cut] = {}
    for cut in (_read_cut(text, rows, decks) for text in _items(by)):
        if cuts.setdefault(cut.term.name, cut) != cut:
            raise InputError(f"--by has {quoted(cut.term.name)} twice. Give it once.")
    for cut in (_read_cut(text, rows, decks) for text in _items([last_by])):
        cuts[cut.term.name] = cuts.pop(cut.term.name, cut)
    shown = _items(show) or _usual_measures(rows, is_cut=bool(cuts))
    shares = tuple(name for name in SHARES if name in map(plain_name, shown))
    if shares and not cuts:
        raise InputError(f"{shares[0]} is a part of all the rows, so it needs --by.")
    wanted = (read_term(text, rows, decks) for text in shown if plain_name(text) not in SHARES)
    # Within a group, what it was cut by is the same for all.
    measures = {term.name: term for term in wanted if term.name not in cuts}
    if any(_CAPPED in term.columns for term in measures.values()):
        note(f"{_CAPPED} stops at {_cap(decks)}. For the plain difference, use bid - side_meld.")
    filters = tuple(read_term(text, rows, decks) for text in where)
    return Query(rows, filters, (*cuts.values(),), (*measures.values(),), shares, not _items(show))


def _usual_measures(rows: str, *, is_cut: bool) -> list[str]:
    if rows == MATCHES:
        return [SHARE, "ns_wins", "hands"] if is_cut else ["ns_wins", "hands"]
    if is_cut:
        return [SHARE, "made", "points"]
    return ["made", "set", "bid", "side_meld", "counters", "points", "defenders_points"]


def _items(typed: Sequence[str]) -> list[str]:
    items = [item for item in split_at_commas(typed) if item.strip()]
    if len(items) > MOST_TERMS:
        raise InputError(f"--by and --show may each take {MOST_TERMS} items, not {len(items):,}.")
    return items


def _cap(decks: Decks) -> int:
    return max(int(out_of_reach(USUAL[deck].rules())) for deck in decks)


def _read_cut(typed: str, rows: str, decks: Decks) -> Cut:
    cut = _read_bands(typed, rows, decks)
    if cut.term.name != _CAPPED:
        return cut
    width = cut.width or 1
    top = _cap(decks) // width * width
    return cut._replace(width=width, last=top if cut.last is None else min(cut.last, top))


def _read_bands(typed: str, rows: str, decks: Decks) -> Cut:
    banded = _BANDED.fullmatch(typed)
    if not banded:
        return Cut(read_term(typed, rows, decks))
    width = number_in(banded["width"], range(1, _NUMBERS.stop), "The width of a band")
    low, dots, high = (banded["ends"] or "..").partition("..")
    if not dots:
        raise InputError(f"Write bands like bid:50 or bid:50:300..500, not {quoted(typed)}.")
    first, last = (_read_end(end, width) if end.strip() else None for end in (low, high))
    if first is not None and last is not None and first >= last:
        raise InputError(f"In {quoted(typed)}, the first band must be below the last.")
    return Cut(read_term(banded["term"], rows, decks), width, first, last)


def _read_end(typed: str, width: int) -> int:
    end = number_in(typed, _NUMBERS, "The start of a band")
    if end % width:
        raise InputError(f"Bands of {width} start at multiples of {width}, and {end} is not one.")
    return end
