"""The card itself, which is to fit on one sheet of paper."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

import polars as pl

from pinochle_sim._advice.strategy.limits import BANDS
from pinochle_sim._advice.strategy.orders import LAST_RULE, OCCASIONS
from pinochle_sim._advice.strategy.worked_out import WorkedOut
from pinochle_sim._base.errors import listed
from pinochle_sim._base.intervals import Estimate, reach_of
from pinochle_sim._present.document import (
    FEWEST_TO_TELL,
    Block,
    Caution,
    Document,
    Grid,
    Heading,
    OnOneSheet,
)
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.text.write_rules import rules_line

_NEEDS = ("far", "close", "out")
_SCORES_SHOWN = 5


def card(found: WorkedOut) -> Document:
    options, strong = found.study.options, found.study.strong
    yield Heading("A Pinochle strategy card", [rules_line(options.by_name(), None, matches=True)])
    if unmet := strong.weights.untrained_rules(options):
        yield Caution(f"The strong player learnt with another {listed(unmet, 'and')}.")
    yield OnOneSheet([*_count(found), *_chart(found), *_orders(found), *_match(found)])


def _signed(added: int) -> str:
    return points(added, "+" * bool(added))


def _count(found: WorkedOut) -> Iterator[Block]:
    def rows(part: str) -> list[tuple[str, str]]:
        return [(points(line["points"], "+"), line["meaning"]) for line in found.lines(part)]

    yield Grid(
        ("Add", "With your best suit as trump"),
        [("Meld", "in your hand"), *rows("hand")],
        (1,),
        "Count your hand",
    )
    yield Grid(("Add", "For the calls so far"), rows("calls"), (1,))
    meld_bids = " Show your meld at your first call, as usual." * found.card.shows_meld
    yield f"The sum is your limit. Make the least bid for as long as that is within it.{meld_bids}"


def _band(starts: Sequence[int], start: int, step: int = 0) -> str:
    """With a `step`, the numbers are points."""
    said = points if step else str
    if start == starts[-1]:
        return f"{said(start)}+"
    end = starts[starts.index(start) + 1] - (step or 1)
    return said(start) if end == start else f"{said(start)}-{said(end)}"


def _percent(row: Mapping[str, Any], name: str) -> str:
    estimate = Estimate(row[name], row["ci_low"], row["ci_high"])
    return f"{estimate.value:.0%}±{max(100 * reach_of(estimate), 1):.0f}"


def _chart(found: WorkedOut) -> Iterator[Block]:
    def cell(row: Mapping[str, Any] | None) -> str:
        if row is None or row["hands"] < FEWEST_TO_TELL:
            return ""
        limit = points(row["limit"]) if row["limit"] else "pass"
        return (
            limit + f" {_percent(row, 'make_chance')}"
            if row["contracts"] >= FEWEST_TO_TELL
            else limit
        )

    deck, rows = found.study.options.deck, []
    bands, every = BANDS[deck], found.limits.to_dicts()
    for (meld, aces), alike in groupby(every, lambda row: (row["meld_from"], row["aces_from"])):
        by_trumps = {row["trumps_from"]: row for row in alike}
        if any(cells := [cell(by_trumps.get(trumps)) for trumps in bands["trumps"]]):
            rows.append(
                (_band(bands["meld"], meld, deck.counter), _band(bands["aces"], aces), *cells)
            )
    first, *lengths = (_band(bands["trumps"], start) for start in bands["trumps"])
    yield Grid(("Meld", "Aces", f"{first} trumps", *lengths), rows, (0, 1), "Or look it up")
    yield (
        "Each entry is the count of a typical hand, and how often a strong player makes that bid "
        f"if it wins the auction, from {found.limits['contracts'].sum():,} contracts in all. "
        "A low chance can still pay, since a pass gives the contract away."
    )


def worth_in_words(gain: Estimate, found: WorkedOut) -> str:
    digits = 1 + (found.study.options.deck.tenths > 1)
    return f"{points(gain.value, '+', digits=digits)}±{points(reach_of(gain), digits=digits)}"


def _orders(found: WorkedOut) -> Iterator[Block]:
    for setting, worths in groupby(found.worths, lambda worth: worth.setting):
        occasion = OCCASIONS[setting]
        rows = [(occasion.words[w.rule], worth_in_words(w.gain, found)) for w in worths if w.rule]
        numbered = [
            (str(n), *row) for n, row in enumerate([*rows, (occasion.words[LAST_RULE], "")], 1)
        ]
        yield Grid(
            ("", "Use the first rule that applies", "Worth"), numbered, (0, 1), occasion.title
        )
    for worth in found.worths[:1]:
        yield (
            "A side card is one that is not a trump, and a spare card is in none of your meld. "
            "Lead no side winner that an opponent is known to trump. A rule's worth is what it "
            f"adds in points a hand, over {worth.hands:,} hands. Each ± is a 95% interval."
        )


def _match(found: WorkedOut) -> Iterator[Block]:
    if (table := found.match_chances).is_empty():
        return
    scores = table.filter(pl.col("score_us") >= 0)["score_us"].unique().sort().to_list()
    shown = [*scores[: -1 : -(-len(scores) // _SCORES_SHOWN)], scores[-1]]
    cells = {(row["score_us"], row["score_them"]): row for row in table.to_dicts()}
    rows = [
        (
            points(us),
            *("50%" if us == them else _percent(cells[us, them], "win_chance") for them in shown),
        )
        for us in shown
    ]
    yield Grid(("You, them", *map(points, shown)), rows, title="Your chance of winning the match")
    tenths, added = (
        found.study.options.deck.tenths,
        {line["term"]: line["points"] for line in found.lines("score")},
    )
    close, out = (
        points(found.card.settings[name] / tenths) for name in ("within_reach", "nearly_out")
    )
    needs = (f"over {close}", f"up to {close}", f"up to {out}")
    rows = [
        (need, *(_signed(added.get(f"{ours}_{theirs}", 0)) for theirs in _NEEDS))
        for ours, need in zip(_NEEDS, needs, strict=True)
    ]
    columns = ("You need", f"They need {needs[0]}", *needs[1:])
    yield Grid(columns, rows, title="Near the end, add to your limit")
