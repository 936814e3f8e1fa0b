"""What a swap of cards changes, for the side that makes it."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.seats import Seat, partner_of, side_of
from pinochle_sim._runs.tables.column_buffer import NUMBER, Columns, joined
from pinochle_sim._runs.tables.ratios import Ratio
from pinochle_sim._runs.tables.tallies import Tallies

SCHEMA = pl.Schema({"gain": NUMBER, "swapped_with_partner": pl.Boolean()})
"""What the `hands` table has besides."""
SOURCES = PARTNER, OPPONENT = "partner", "opponent"
"""Whom the card is swapped with."""
_PARTNERS_CARDS = "partners_cards"


def results_of(sheets: Array, seat: Seat) -> Columns:
    side, dealt = side_of(seat), sheets["dealt"]
    ours, theirs = sheets["score"][:, side], sheets["score"][:, 1 - side]
    bids = (sheets["bid"] != 0) & (sheets["bidder"] & 1 == side)
    meld = sheets["meld"][:, seat] + sheets["meld"][:, partner_of(seat)]
    found = {
        "lead": ours - theirs,
        "ours": ours,
        "theirs": theirs,
        "meld": meld * ((sheets["has_trump"] != 0) & (sheets["bid"] != 0)),
        "counters": sheets["counters"][:, side] * sheets["played"],
        "contracts": bids,
        "sets": bids & (sheets["made"] == 0),
        _PARTNERS_CARDS: np.sum([dealt[copy][:, partner_of(seat)] for copy in Cards._fields], 0),
    }
    return {name: rows[sheets["live"] != 0].astype(np.int64) for name, rows in found.items()}


class SwapResults:
    """From batches of the two plays of the same deals."""

    def __init__(self, as_dealt: Sequence[Columns], swapped: Sequence[Columns]) -> None:
        self._before, after = joined(as_dealt), joined(swapped)
        self._change = {name: after[name] - self._before[name] for name in after}
        self._with_partner = self._change.pop(_PARTNERS_CARDS) != 0

    def tallies(self) -> Iterator[tuple[str, int]]:
        found = {f"as_dealt/{name}": self._before[name] for name in self._change}
        found |= {f"change/{name}": each for name, each in self._change.items()}
        for source in SOURCES:
            found[f"with/{source}"] = self._change["lead"][
                self._with_partner == (source == PARTNER)
            ]
        for name, values in found.items():
            yield from Ratio.of(values, np.ones_like(values)).as_tallies(f"swap/{name}")

    def columns(self) -> pl.DataFrame:
        return pl.DataFrame([self._change["lead"], self._with_partner], SCHEMA, orient="col")


def swap_ratio(tallies: Tallies, name: str = "change/lead") -> Ratio:
    """By default, the gain."""
    return Ratio.from_tallies(tallies, f"swap/{name}")
