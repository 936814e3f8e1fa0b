"""A comparison as users read it."""

import os
from itertools import product
from typing import Any

import polars as pl

from pinochle_sim._base.errors import InputError
from pinochle_sim._lab.document import comparison as document
from pinochle_sim._lab.figures import ROLES, bands, each_time, headline, lead, ratio, verdict
from pinochle_sim._lab.paired_play import SOURCES
from pinochle_sim._present.document import Document
from pinochle_sim._runs.document import searches
from pinochle_sim._runs.plan import MATCHES, PAIRS
from pinochle_sim._runs.result import StoredResult
from pinochle_sim._runs.store.manifest import COMPARISON
from pinochle_sim._runs.store.reader import open_folder
from pinochle_sim._runs.store.storage import scan
from pinochle_sim._runs.tables.deal_facts import FACTS

_ESTIMATE = dict.fromkeys(("value", "ci_low", "ci_high"), pl.Float64)


class Comparison(StoredResult):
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
        return verdict(self._manifest)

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
        for role, bot in product(ROLES, "AB"):
            found = each_time(manifest, bot, role)
            rows.append((role, bot, found.x, found.y, *found.mean()))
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

    def _json(self) -> dict[str, Any]:
        manifest = self._manifest
        by_matches = {"matches": self.matches, "win_rate": self.win_rate} if self.matches else {}
        return {
            "a": manifest.bots["A"]["name"],
            "b": manifest.bots["B"]["name"],
            "deals": self.deals,
            "margin": self.margin,
            **by_matches,
            "ci_low": self.ci_low,
            "ci_high": self.ci_high,
            "verdict": self.verdict,
            "seed": self.seed,
            "setup": manifest.setup,
            "out": self.out,
            "breakdown": self.breakdown.to_dicts(),
            "by": self.by.to_dicts(),
            "top": manifest.standouts,
            **searches.as_json(manifest.tallies),
        }

    def _content(self) -> Document:
        return document.blocks(self._manifest)


def load_comparison(path: str | os.PathLike[str]) -> Comparison:
    """Open the folder that `compare` wrote."""
    return Comparison(*open_folder(path, COMPARISON))
