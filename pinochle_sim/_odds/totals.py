"""The distribution of a hand's meld.

Holdings are joined into halves of a hand, and those into hands. A row of a frame stands for all
the cards that would add the same to any hand, so a few thousand rows do for each half.
"""

import polars as pl

from pinochle_sim._odds.counting import Distribution
from pinochle_sim._odds.holdings import ACROSS_SUITS, NO_TRUMP, Holding, holdings
from pinochle_sim._rules.cards import ALL_FACES, HAND_SIZE, SUITS, Cards, Faces, Suit
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.notation import SUIT_LETTERS

Trumps = Faces
"""The suits from which a hand takes the trump that melds most: none, one, or all four."""
BEST_TRUMP: Trumps = ALL_FACES
TRUMPS = {"none": NO_TRUMP, **SUIT_LETTERS, "best": BEST_TRUMP}

# How two parts of a hand combine. `side_meld` counts every suit as a side suit, and `gain` is what
# the best trump adds to that: null where no suit may be trump, and below zero at some tables.
_JOINED = {
    "length": pl.sum_horizontal,
    "side_meld": pl.sum_horizontal,
    "gain": pl.max_horizontal,
    **dict.fromkeys(ACROSS_SUITS, pl.min_horizontal),
}


def best_total(cards: Cards, trumps: Trumps, options: Options) -> tuple[Suit, int]:
    """The trump that melds most for one hand, the first among equals, and that meld."""
    suits = [suit for suit in SUITS if suit & trumps] or [NO_TRUMP]
    totals = {suit: int(meld_total(cards, suit, options.rules())) for suit in suits}
    return max(totals.items(), key=lambda item: item[1])


def meld_distribution(trumps: Trumps, options: Options) -> Distribution:
    spades, hearts, diamonds, clubs = (
        _suit(possible, may_be_trump=bool(suit & trumps))
        for suit, possible in holdings(options).items()
    )
    majors, minors = _half(spades, hearts), _half(diamonds, clubs)
    hands = _joined(majors.join(minors, left_on="length", right_on=HAND_SIZE - pl.col("length")))
    meld = pl.sum_horizontal("side_meld", "gain", *ACROSS_SUITS)
    return Distribution(dict(hands.group_by(meld).agg(pl.sum("ways")).collect().iter_rows()))


def _suit(possible: list[Holding], *, may_be_trump: bool) -> pl.LazyFrame:
    rows = [
        {
            "length": each.length,
            "side_meld": each.as_side_suit.points,
            "gain": each.as_trump.points - each.as_side_suit.points if may_be_trump else None,
            **each.allows.points,
            "ways": each.ways,
        }
        for each in possible
    ]
    return _merged(pl.LazyFrame(rows, schema=dict.fromkeys(_JOINED, pl.Int32) | {"ways": pl.Int64}))


def _half(first: pl.LazyFrame, second: pl.LazyFrame) -> pl.LazyFrame:
    return _merged(_joined(first.join(second, how="cross")).filter(pl.col("length") <= HAND_SIZE))


def _joined(pairs: pl.LazyFrame) -> pl.LazyFrame:
    return pairs.select(
        *(combine(name, f"{name}_right") for name, combine in _JOINED.items()),
        pl.col("ways") * pl.col("ways_right"),
    )


def _merged(parts: pl.LazyFrame) -> pl.LazyFrame:
    return parts.group_by(*_JOINED).agg(pl.sum("ways"))
