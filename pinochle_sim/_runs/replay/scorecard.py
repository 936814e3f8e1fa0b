"""Telling how a hand and a match came out. Nothing here asks or prints."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pinochle_sim._present.document import Block, Grid, Heading
from pinochle_sim._present.formats import plural
from pinochle_sim._rules.auction import is_misdeal
from pinochle_sim._rules.cards import NINES, length
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import NO_WINNER, is_on_board, side_total
from pinochle_sim._rules.seats import EW, NS, SEAT_NAMES, SEAT_WORDS, SIDE_NAMES, side_of
from pinochle_sim._rules.text.notation import SUIT_WORDS
from pinochle_sim._rules.text.parsing import read_hand
from pinochle_sim._rules.text.scale import points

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
        counts = [side != bidders and is_on_board(meld[side], options.rules()) for side in (NS, EW)]
        kept = [meld[side] * counts[side] for side in (NS, EW)]
        yield Heading(_why_unplayed(row, meld[bidders], options))
    else:
        tricks = row["tricks_ns"], options.deck.hand_size - row["tricks_ns"]
        earned = [side_total(meld[s], counters[s], tricks[s], options.rules()) for s in (NS, EW)]
        kept = [max(earned[side] - counters[side], 0) for side in (NS, EW)]
        yield Heading(_verdict(row, earned[bidders], counters[bidders], options))
        for side in (NS, EW):
            if counters[side] < options.save_counters:
                yield (
                    f"{_SIDE_WORDS[side]} took fewer than {options.save_counters} counters, so "
                    "neither those nor their meld count."
                )
            elif kept[side] < meld[side] and is_on_board(meld[side], options.rules()):
                lack = "counter" if tricks[side] else "trick"
                yield (
                    f"{_SIDE_WORDS[side]} took no {lack}, and lose their meld of "
                    f"{points(meld[side])}."
                )
        if kept[bidders] and not row["made"]:
            yield f"{_SIDE_WORDS[bidders]} lose the bid, and their meld of {points(kept[bidders])}."
            kept[bidders] = 0
    if options.set_to_defenders and row["made"] is False:
        yield f"{_SIDE_WORDS[1 - bidders]} score the bid of {points(row['bid'])} for the set."
    yield Grid(
        (title, *_SIDE_WORDS),
        [
            ("Meld kept", *map(points, kept)),
            ("Counters", *map(points, counters)),
            ("Won or lost", *(points(won, "+") if won else "0" for won in score)),
            *([] if totals is None else [("Match score", *map(points, totals))]),
        ],
    )


def _why_unplayed(row: Row, meld: int, options: Options) -> str:
    if row["bid"] is None:
        return _why_no_contract(row, options)
    if row["trump"] is None:
        return f"{SEAT_WORDS[row['bidder']]} has no marriage to name as trump, and is set."
    if not is_on_board(meld, options.rules()):
        return (
            f"{SEAT_WORDS[row['bidder']]} is board set, and the hand is not played: the side "
            f"has under {options.board_meld} meld."
        )
    return (
        f"{SEAT_WORDS[row['bidder']]} is set, and the hand is thrown in: "
        f"{points(meld)} meld plus {points(options.deck.all_counters)} cannot reach "
        f"{points(row['bid'])}."
    )


def _why_no_contract(row: Row, options: Options) -> str:
    for seat, who in SEAT_WORDS.items() if options.misdeal_nines else ():
        hand = read_hand(row[f"dealt_{seat.lower()}"], options.deck)
        if is_misdeal(hand, options.rules()):
            nines = length(hand, NINES)
            return f"{who} was dealt {nines} nines, and throws the hand in. Nobody scores."
    return "The hand is passed out, and nobody scores."


def contract_in(row: Row) -> str:
    trump = f"in {SUIT_WORDS[row['trump']]}" if row["trump"] else "with no marriage"
    return f"{points(row['bid'])} {trump}"


def _verdict(row: Row, earned: int, counters: int, options: Options) -> str:
    who, contract = SEAT_WORDS[row["bidder"]], contract_in(row)
    if row["made"]:
        return f"{who} makes {contract}, with {points(earned)}."
    if counters < options.save_counters:
        return f"{who} is set at {contract}, with only {counters} counters."
    return f"{who} is set at {contract}, with only {points(earned)}."


def standing(totals: Sequence[int]) -> str:
    return ", ".join(
        f"{side} {points(total)}" for side, total in zip(_SIDE_WORDS, totals, strict=True)
    )


def ending(outcome: int, totals: Sequence[int], hands: int, options: Options) -> Iterator[Block]:
    if min(totals) >= options.winning_score and outcome != NO_WINNER:
        by_score = options.both_out == "higher" and not options.must_bid_to_win
        who = "higher score" if by_score and len(set(totals)) > 1 else "bidding side"
        yield f"Both sides have reached {points(options.target)}, so the {who} wins."
    played = plural(hands, "hand")
    drawn = "ends level after" if options.match_hands else "stops at its limit of"
    yield Heading(
        f"The match {drawn} {played}, with no winner."
        if outcome == NO_WINNER
        else f"{_SIDE_WORDS[outcome]} win the match, after {played}.",
        [f"Final score: {standing(totals)}."],
    )
