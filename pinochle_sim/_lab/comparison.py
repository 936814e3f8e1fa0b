"""A comparison as users read it."""

import math
import os
from collections.abc import Iterator

import polars as pl

from pinochle_sim._bots.fingerprints import play_alike
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._errors import InputError
from pinochle_sim._lab.facts import FACTS, MOST_BANDS
from pinochle_sim._lab.paired_play import SOURCES
from pinochle_sim._lab.ratios import Ratio
from pinochle_sim._runs.plan import MATCHES, PAIRS
from pinochle_sim._runs.result import Result
from pinochle_sim._runs.store.manifest import COMPARISON, Manifest
from pinochle_sim._runs.store.reader import open_folder
from pinochle_sim._runs.store.storage import scan

_ESTIMATE = dict.fromkeys(("value", "ci_low", "ci_high"), pl.Float64)


def ratio(manifest: Manifest, name: str) -> Ratio:
    return Ratio.from_tallies(manifest.tallies, name)


def lead(manifest: Manifest, source: str) -> Ratio:
    return ratio(manifest, "margin" if source == "score" else f"lead/{source}")


def deciding_ratio(manifest: Manifest) -> Ratio:
    """What says who is better. It is above zero if A is."""
    return ratio(manifest, "wins_over_half" if manifest.unit == MATCHES else "margin")


def headline(manifest: Manifest) -> Estimate:
    """A's margin in points a hand, or with matches its win rate."""
    edge = deciding_ratio(manifest).mean()
    if manifest.unit != MATCHES:
        return edge
    # Wilson's interval is right near 0 and 1, and Student's when few pairs differ. Cover both.
    rate = ratio(manifest, "wins").rate()
    low, high = min(rate.low, 0.5 + edge.low), max(rate.high, 0.5 + edge.high)
    return Estimate(rate.value, max(low, 0.0), min(high, 1.0))


def bands(manifest: Manifest, fact: str) -> Iterator[tuple[str, Ratio]]:
    for band in range(MOST_BANDS):
        if (found := ratio(manifest, f"by/{fact}/{band}")).pairs:
            yield FACTS[fact].label(band), found


class Comparison(Result):
    """The results of `compare`, from A's side. Get one from there or from `load_comparison`."""

    def __repr__(self) -> str:
        state = "Comparison" if self.finished else "Unfinished comparison"
        return f"<{state} over {self._manifest.done:,} {self._manifest.unit}: {self.verdict}>"

    @property
    def matches(self) -> int | None:
        """How many matches were played from both sides, if it was by matches."""
        return self._manifest.done if self._manifest.unit == MATCHES else None

    @property
    def deals(self) -> int:
        """How many different deals were played."""
        return self._manifest.tallies["deals"] if self.matches else self._manifest.done

    @property
    def margin(self) -> float:
        """A's score less B's, in points a hand, over both seatings."""
        return ratio(self._manifest, "margin").mean().value

    @property
    def win_rate(self) -> float | None:
        """A's share of the matches, if it was by matches. One with no winner counts half."""
        return headline(self._manifest).value if self.matches else None

    @property
    def ci_low(self) -> float:
        """The 95% interval is that of the margin, or with matches that of the win rate."""
        return headline(self._manifest).low

    @property
    def ci_high(self) -> float:
        return headline(self._manifest).high

    @property
    def verdict(self) -> str:
        manifest, low, high = self._manifest, self.ci_low, self.ci_high
        a, b, even = manifest.bots["A"], manifest.bots["B"], 0.5 if self.matches else 0.0
        if not manifest.done:
            return "Nothing was played."
        if not deciding_ratio(manifest).nonzero:
            if play_alike(a, b):
                return "No difference: they are the same bot."
            # By the rule of three, which gives a 95% bound on what has never been seen.
            rarity = manifest.done // 3
            bound = f", so they differ on fewer than 1 in {rarity:,}" if rarity > 1 else ""
            return f"No difference seen: every pair came out level{bound}."
        if low > even or high < even:
            names = "AB" if a["name"] == b["name"] else (a["name"], b["name"])
            return f"{names[high < even]} is better."
        if math.isinf(high - low):
            return "Too few pairs differ to tell."
        return "No clear difference. More play would narrow the interval."

    @property
    def breakdown(self) -> pl.DataFrame:
        """Where the margin comes from: each `measure` for `A`, for `B`, and as A's `lead`."""
        manifest, rows = self._manifest, []
        for measure in ("score", *SOURCES, "contracts", "sets", "bid"):
            for bot in "AB":
                found = ratio(manifest, f"{bot}/{measure}")
                estimate = found.rate() if measure in ("contracts", "sets") else found.mean()
                rows.append((measure, bot, found.x, found.y, *estimate))
            if (found := lead(manifest, measure)).pairs:
                rows.append((measure, "lead", found.x, found.y, *found.mean()))
        keys = {"measure": pl.String, "of": pl.String, "total": pl.Int64, "count": pl.Int64}
        return pl.DataFrame(rows, keys | _ESTIMATE, orient="row")

    @property
    def by(self) -> pl.DataFrame:
        """The margin at each level of the facts that `by` asked for."""
        rows = [
            (fact, level, found.pairs, *found.mean())
            for fact in FACTS
            for level, found in bands(self._manifest, fact)
        ]
        keys = {"by": pl.String, "level": pl.String, "deals": pl.Int64}
        return pl.DataFrame(rows, keys | _ESTIMATE, orient="row").rename({"value": "margin"})

    @property
    def top(self) -> pl.DataFrame:
        """The pairs on which the bots differ most, as many as `top` asked for."""
        return pl.DataFrame(self._manifest.standouts, infer_schema_length=None)

    @property
    def pairs(self) -> pl.LazyFrame:
        """A row for each deal or match, with both of its plays."""
        if self._manifest.detail != PAIRS:
            raise InputError(f"The pairs were not kept. Compare with seed {self.seed} and `out`.")
        return scan(self._storage, self._manifest, PAIRS, pl.Schema())


def load_comparison(path: str | os.PathLike[str]) -> Comparison:
    """Open the folder that `compare` wrote."""
    return Comparison(*open_folder(path, COMPARISON))
