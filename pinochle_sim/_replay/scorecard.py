"""Telling how a hand and a match came out. Nothing here asks or prints."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pinochle_sim._data.formats import plural
from pinochle_sim._present.document import Block, Heading, TextTable
from pinochle_sim._rules.options import ALL_COUNTERS, Options
from pinochle_sim._rules.scoring import NO_WINNER, side_total
from pinochle_sim._rules.seats import EW, NS, SEAT_NAMES, SEAT_WORDS, SIDE_NAMES, side_of
from pinochle_sim._rules.text.notation import SUIT_WORDS
from pinochle_sim._rules.tricks import TRICKS

Row = Mapping[str, Any]
"""A finished hand, from `Game.result` or a run's `hands` table."""

_SIDE_WORDS = ("North-South", "East-West")


def by_side(row: Row, column: str) -> list[int]:
    return [row[f"{column}_{side.lower()}"] or 0 for side in SIDE_NAMES]


def bidding_side(row: Row) -> int:
    """A passed-out hand has none, and gives the dealer's."""
    return side_of(SEAT_NAMES.index(row["bidder"] or row["dealer"]))


def scorecard(
    row: Row, title: str, totals: Sequence[int] | None, options: Options
) -> Iterator[Block]:
    """`totals` are those of its match, if it has one, after this hand."""
    meld = [sum(row[f"meld_{seat.lower()}"] or 0 for seat in side) for side in SIDE_NAMES]
    counters, score, bidders = by_side(row, "counters"), by_side(row, "score"), bidding_side(row)
    if row["tricks_ns"] is None:
        kept = [0 if side == bidders else score[side] for side in (NS, EW)]
        yield Heading(_why_unplayed(row, meld[bidders]))
    else:
        tricks = row["tricks_ns"], TRICKS - row["tricks_ns"]
        earned = [side_total(meld[s], counters[s], tricks[s], options.rules()) for s in (NS, EW)]
        kept = [earned[side] - counters[side] for side in (NS, EW)]
        yield Heading(_verdict(row, earned[bidders]))
        for side in (NS, EW):
            if kept[side] < meld[side]:
                lack = "counter" if tricks[side] else "trick"
                yield f"{_SIDE_WORDS[side]} took no {lack}, and lose their meld of {meld[side]}."
    yield TextTable(
        (title, *_SIDE_WORDS),
        [
            ("Meld kept", *map(str, kept)),
            ("Counters", *map(str, counters)),
            ("Won or lost", *(f"{points:+}" if points else "0" for points in score)),
            *([] if totals is None else [("Match score", *map(str, totals))]),
        ],
    )


def _why_unplayed(row: Row, meld: int) -> str:
    if row["bid"] is None:
        return "The hand is passed out, and nobody scores."
    return (
        f"{SEAT_WORDS[row['bidder']]} is set, and the hand is thrown in: "
        f"{meld} meld plus {ALL_COUNTERS} cannot reach {row['bid']}."
    )


def _verdict(row: Row, earned: int) -> str:
    who, contract = SEAT_WORDS[row["bidder"]], f"{row['bid']} in {SUIT_WORDS[row['trump']]}"
    if row["made"]:
        return f"{who} makes {contract}, with {earned}."
    return f"{who} is set at {contract}, with only {earned}."


def standing(totals: Sequence[int]) -> str:
    return ", ".join(f"{side} {total}" for side, total in zip(_SIDE_WORDS, totals, strict=True))


def ending(outcome: int, totals: Sequence[int], hands: int, options: Options) -> Iterator[Block]:
    if min(totals) >= options.target:
        yield f"Both sides have reached {options.target}, so the bidding side wins."
    length = plural(hands, "hand")
    yield Heading(
        f"The match stops at its limit of {length}, with no winner."
        if outcome == NO_WINNER
        else f"{_SIDE_WORDS[outcome]} win the match, after {length}.",
        [f"Final score: {standing(totals)}."],
    )
