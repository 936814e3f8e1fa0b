"""What each swept rule changes, and whether that holds whichever bot plays."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

from pinochle_sim._base.errors import listed
from pinochle_sim._base.intervals import Estimate, apart, direction, reach_of
from pinochle_sim._present.document import INTERVAL, Grid
from pinochle_sim._present.formats import number, stated
from pinochle_sim._rules.text.rule_list import NAMES
from pinochle_sim._rules.text.write_rules import written
from pinochle_sim._runs.document.side_by_side import QUANTITIES, Row, estimate_in, label
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.sweep_rows import BOT

Swept = Mapping[str, Sequence[Any]]

_MOVES = {1: "rises", -1: "falls", 0: "shows no clear change"}


class _Change(NamedTuple):
    """A rule going from its first value to its last, with the other axes held still."""

    words: str
    ends: dict[str, tuple[Row, Row]]
    """By bot."""

    def effects(self, name: str) -> dict[str, Estimate]:
        """As if the two rows were independent. They share their deals, so this errs wide."""
        scale, found = 100 if QUANTITIES[name].measure.rate else 1, {}
        for bot, rows in self.ends.items():
            before, after = (estimate_in(row, name) for row in rows)
            gap, reach = after.value - before.value, math.hypot(reach_of(before), reach_of(after))
            found[bot] = Estimate(scale * gap, scale * (gap - reach), scale * (gap + reach))
        return found


def _changes(manifest: Manifest, swept: Swept, rows: Sequence[Row]) -> Iterator[_Change]:
    usual = {
        name: manifest.rules[name]
        if name in NAMES and manifest.rules[name] in values
        else values[0]
        for name, values in swept.items()
        if name != BOT
    }
    for rule in (name for name in swept if name in NAMES and len(swept[name]) > 1):
        held = {name: value for name, value in usual.items() if name != rule}
        first, last = swept[rule][0], swept[rule][-1]
        found = {
            (row.get(BOT, manifest.bots["A"]["name"]), row[rule]): row
            for row in rows
            if held.items() <= row.items()
        }
        ends = {
            bot: (found[bot, first], row)
            for (bot, at), row in found.items()
            if at == last and (bot, first) in found
        }
        words = f"{rule} goes from {written(rule, first)} to {written(rule, last)}"
        if ends:
            yield _Change(words + f", with {label(held, [*held])}" * bool(held), ends)


def findings(
    manifest: Manifest, swept: Swept, rows: Sequence[Row], names: Sequence[str]
) -> Iterator[str]:
    changes = list(_changes(manifest, swept, rows))
    for change, name in product(changes, names):
        effects, looks = change.effects(name), len(changes) * len(names) * len(change.ends)
        unit = (
            "percentage points"
            if QUANTITIES[name].measure.rate
            else QUANTITIES[name].unit or "points"
        )
        moves = {bot: direction(each, looks) for bot, each in effects.items()}
        figures = (f"{stated(*number(each, '+'))} under {bot}" for bot, each in effects.items())
        said = f"When {change.words}, the {QUANTITIES[name].title.lower()} {_in_words(moves)}."
        differ = any(apart(*pair, looks) for pair in combinations(effects.values(), 2))
        said += " So it depends on who plays." * (differ and len({*moves.values()}) > 1)
        yield f"{said} In {unit}, the change is {listed(figures, 'and')}."
    if changes and len(changes[0].ends) == 1:
        yield "That may be one bot's habit. To check, sweep bot=club,standard,learned as well."


def _in_words(moves: Mapping[str, int]) -> str:
    bots = {move: [bot for bot in moves if moves[bot] == move] for move in moves.values()}
    if len(bots) > 1:
        return ", and ".join(f"{_MOVES[move]} under {listed(bots[move], 'and')}" for move in bots)
    (move,) = bots
    return _MOVES[move] + f" under {'every' if move else 'any'} bot" * (len(moves) > 1)


def grids(
    manifest: Manifest, swept: Swept, rows: Sequence[Row], names: Sequence[str]
) -> Iterator[Grid]:
    for change in _changes(manifest, swept, rows):
        cells = [
            (
                QUANTITIES[name].title + ", in percent" * QUANTITIES[name].measure.rate,
                *(cell for each in change.effects(name).values() for cell in number(each, "+")),
            )
            for name in names
        ]
        columns = ["Change in", *(title for bot in change.ends for title in (bot, INTERVAL))]
        yield Grid(columns, cells, title=f"When {change.words}")
