"""A comparison's tallies, counted again from its pairs. Meld and counters are in no row."""

from collections.abc import Iterator, Sequence

import polars as pl

from pinochle_sim._rules.options import Options
from pinochle_sim._runs.tables.deal_facts import FACTS, fact_in
from pinochle_sim._runs.tables.pairs import PAIR_OF_WINS, SEATINGS, WIN
from pinochle_sim._runs.tables.ratios import Ratio

FROM_DEALS = r"(?!(A|B|lead)/(meld|counters|per_contract|per_defence)/|searches|fallbacks)"
FROM_MATCHES = r"margin/|wins/|wins_over_half/|length/|[AB]/score/|deals"
"""Patterns for the start of every key that the rows can tell."""

_SIDES = {"A": ("ns", "ew"), "B": ("ew", "ns")}
"""Where each bot sits, in the two seatings."""

Counts = Iterator[tuple[str, int]]


def of_deals(pairs: pl.DataFrame, by: Sequence[str], options: Options) -> Counts:
    hands = pl.lit(len(SEATINGS))
    a, b = (_totals(sides, options) for sides in _SIDES.values())
    margin = a["score"] - b["score"]
    yield from _ratio(pairs, "margin", margin, hands)
    for name in ("bidding", "defending", "penalties"):
        yield from _ratio(pairs, f"lead/{name}", a[name] - b[name], hands)
    for bot, own in zip(_SIDES, (a, b), strict=True):
        for name, total in own.items():
            of = own["contracts"] if name in ("sets", "bid") else hands
            yield from _ratio(pairs, f"{bot}/{name}", total, of)
    for name in FACTS.keys() & by:
        bands = pl.Series(fact_in(options.deck, name).bands(pairs[name].to_numpy()))
        for band in bands.unique():
            yield from _ratio(pairs.filter(bands == band), f"by/{name}/{band}", margin, hands)


def _totals(sides: Sequence[str], options: Options) -> dict[str, pl.Expr]:
    first, second = (_measures(*each, options) for each in zip(SEATINGS, sides, strict=True))
    return {name: first[name] + second[name] for name in first}


def _measures(seating: str, side: str, options: Options) -> dict[str, pl.Expr]:
    bidder, bid, made, score = (
        pl.col(f"{seating}_{name}") for name in ("bidder", "bid", "made", f"score_{side}")
    )
    bids = bidder.is_in([*side.upper()]).fill_null(False).cast(pl.Int64)
    sets = bids * ~made.fill_null(True)
    award = (bid * (1 - bids) * ~made).fill_null(0) * int(options.set_to_defenders)
    return {
        "score": score,
        "bidding": score * bids,
        "defending": score * (1 - bids),
        "penalties": score * sets + award,
        "contracts": bids,
        "sets": sets,
        "bid": bid.fill_null(0) * bids,
    }


def of_matches(pairs: pl.DataFrame, start: int, options: Options) -> Counts:
    """`start` is the two sides' starting scores together. Each bot has one in each seating."""
    lengths = [pl.col(f"{seating}_hands") for seating in SEATINGS]
    hands = pl.sum_horizontal(lengths)
    a, b = (_totals(sides, options)["score"] - start for sides in _SIDES.values())
    wins = pl.sum_horizontal(
        (WIN * (pl.col(f"{seating}_winner") == side.upper())).fill_null(WIN // 2)
        for seating, side in zip(SEATINGS, _SIDES["A"], strict=True)
    ).cast(pl.Int64)
    for name, x, y in (
        ("margin", a - b, hands),
        ("A/score", a, hands),
        ("B/score", b, hands),
        ("wins", wins, pl.lit(PAIR_OF_WINS)),
        ("wins_over_half", wins - WIN, pl.lit(PAIR_OF_WINS)),
        ("length", hands, pl.lit(len(SEATINGS))),
    ):
        yield from _ratio(pairs, name, x, y)
    yield "deals", pairs.select(pl.max_horizontal(lengths).sum()).item()


def _ratio(pairs: pl.DataFrame, name: str, x: pl.Expr, y: pl.Expr) -> Counts:
    columns = pairs.select(x=x, y=y).cast(pl.Int64)
    return Ratio.of(*(column.to_numpy() for column in columns)).as_tallies(name)
