"""The chart of limits: how high the count goes on each kind of hand, and how often that is made."""

from bisect import bisect_right
from dataclasses import replace
from itertools import product

import numpy as np
import polars as pl

from pinochle_sim._advice.strategy.study import Study
from pinochle_sim._base import intervals
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.card.bidding import count_in
from pinochle_sim._bots.card.settings import ForHand
from pinochle_sim._engine.lanes import LANES, cards_at
from pinochle_sim._engine.scoresheet import Scoresheet
from pinochle_sim._jit.bits import only_if, overlap
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Array, Struct, Structs
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import ACES, SUITS, UNBIDDABLE, Cards, length, nth_suit
from pinochle_sim._rules.decks import DOUBLE, SINGLE
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import NS, SEATS, SIDES

BANDS = {
    SINGLE: {"meld": (0, 50, 100, 150, 200), "aces": (0, 2, 4), "trumps": (0, 5, 6, 7)},
    DOUBLE: {"meld": (0, 15, 25, 35, 50), "aces": (0, 4, 6), "trumps": (0, 7, 8, 9)},
}
"""Where each band starts."""
_FIGURES = {
    **dict.fromkeys(("hands", "limit", "contracts"), pl.Int64),
    **dict.fromkeys(("make_chance", "ci_low", "ci_high"), pl.Float64),
}


class _Held(Struct):
    """A hand, with the suit that counts highest as trump."""

    count: int
    meld: int
    aces: int
    trumps: int
    bid: int
    """0 unless it won the auction."""
    total: int
    """0 unless it made that bid."""


@inline
def _describe(hand: Cards, rules: Rules, worth: ForHand, held: _Held) -> None:
    held.count = UNBIDDABLE
    for suit in range(len(SUITS)):
        trump = nth_suit(suit)
        count = count_in(hand, trump, rules, worth)
        if overlap(legal_trumps(hand, rules), trump) and count > held.count:
            held.count, held.meld = count, meld_total(hand, trump, rules)
            held.aces, held.trumps = length(hand, ACES), length(hand, trump)


@kernel
def _describe_side(
    sheets: Structs[Scoresheet], rules: Rules, worth: ForHand, hands: Structs[_Held]
) -> int:
    found = 0
    for block in range(len(sheets)):
        sheet = sheets[block]
        for lane in range(LANES):
            for seat in range(NS, SEATS if sheet.live[lane] else 0, SIDES):
                held = hands[found]
                _describe(cards_at(sheet.dealt, seat, lane), rules, worth, held)
                held.bid = only_if(sheet.bidder[lane] == seat, sheet.bid[lane])
                held.total = only_if(sheet.made[lane] != 0, sheet.score[NS, lane])
                found += held.count != UNBIDDABLE
    return found


def limits_table(count: Bot, study: Study) -> pl.DataFrame:
    """The side bids by the count against the table, and a strong player does the rest.

    A hand that won at 300 and scored 340 shows that 320 is made. One that won at 330 does not tell.
    """
    options, worth = study.options, count.record.hand

    def described(sheets: Array) -> Array:
        hands = _Held.array(len(sheets) * LANES * SEATS // SIDES)
        return hands[: _describe_side(sheets, options.rules(), worth, hands)]

    side = replace(study.strong, helpers={"bidding": count})
    slower = max(each.slowness for each in (side, *study.opponents)) // side.slowness
    (hands,) = study.against(study.opponents, [side], "limits", study.hands // slower, described)
    bands, rows = BANDS[options.deck], []
    places = np.stack([np.digitize(hands[name], bands[name]) - 1 for name in bands], axis=1)
    for cell in product(*(range(len(starts)) for starts in bands.values())):
        if len(alike := hands[(places == cell).all(axis=1)]):
            worthwhile = bisect_right(options.bids, np.median(alike["count"]) / options.deck.tenths)
            limit = options.bids[worthwhile - 1] if worthwhile else None
            won = alike[(alike["bid"] != 0) & (alike["bid"] <= (limit or 0))]
            made = intervals.rate(int((won["total"] >= (limit or 0)).sum()), len(won))
            starts = (each[at] for each, at in zip(bands.values(), cell, strict=True))
            rows.append((*starts, len(alike), limit, len(won), *made))
    schema = dict.fromkeys((f"{name}_from" for name in bands), pl.Int64) | _FIGURES
    return pl.DataFrame(rows, schema, orient="row").fill_nan(None)
