"""A run as users read it."""

import os
from typing import Any, NamedTuple

import polars as pl

from pinochle_sim._base.errors import InputError
from pinochle_sim._present.document import Document
from pinochle_sim._present.progress import short
from pinochle_sim._runs.document import run as document
from pinochle_sim._runs.plan import FULL, MATCHES, SUMMARY
from pinochle_sim._runs.result import Stored, StoredResult
from pinochle_sim._runs.store.manifest import SIMULATION, Manifest
from pinochle_sim._runs.store.reader import open_folder
from pinochle_sim._runs.store.storage import Source, scan
from pinochle_sim._runs.tables import rows, summaries
from pinochle_sim._runs.tables.swaps import swap_ratio


class Timing(NamedTuple):
    """Of the call that has just played a run."""

    resumed: Manifest | None
    seconds: float


class Run(StoredResult):
    """The results of `simulate`. Get one from there or from `load_run`."""

    def __init__(self, manifest: Manifest, storage: Source, timing: Timing | None = None) -> None:
        super().__init__(manifest, storage)
        self._timing = timing

    def __repr__(self) -> str:
        manifest = self._manifest
        extent = f"{manifest.done:,}" + ("" if self.finished else f" of {manifest.count:,}")
        state = "Run" if self.finished else "Unfinished run"
        return f"<{state} of {extent} {manifest.unit} with seed {self.seed}>"

    @property
    def hand_count(self) -> int:
        return summaries.hands_played(self._manifest.tallies)

    @property
    def set_rate(self) -> float:
        """The share of contracts that were set. `set_rates` has its interval."""
        return summaries.set_rate(self._manifest.tallies).value

    @property
    def mean_bid(self) -> float:
        return summaries.mean_bid(self._manifest.tallies).value

    @property
    def gain(self) -> float | None:
        """With `swap`, its worth in points a hand. `to_dict` has its interval."""
        return (
            swap_ratio(self._manifest.tallies).mean().value
            if "swap" in self._manifest.setup
            else None
        )

    @property
    def bid_success(self) -> pl.DataFrame:
        """How often each bid was made."""
        return summaries.bid_success(self._manifest.tallies)

    @property
    def set_rates(self) -> pl.DataFrame:
        """How often contracts were set, cut in several ways."""
        return summaries.set_rates(self._manifest.tallies)

    @property
    def meld_frequency(self) -> pl.DataFrame:
        """How often each role held each meld, as dealt and as shown."""
        return summaries.meld_frequency(self._manifest.tallies, self._manifest.options.deck)

    @property
    def hands(self) -> pl.LazyFrame:
        """A row for each hand, in order."""
        manifest = self._manifest
        if manifest.detail == SUMMARY:
            raise InputError(
                "This run kept only its summary. For a row per hand, play it again with "
                f"seed {self.seed} and the detail 'hands'."
            )
        schema = rows.hands_schema(matches=manifest.unit == MATCHES, full=manifest.detail == FULL)
        return scan(self._storage, self._manifest, "hands", schema)

    @property
    def matches(self) -> pl.LazyFrame:
        """A row for each match, in order."""
        if self._manifest.unit != MATCHES:
            raise InputError("This run played separate hands, so it has no table of matches.")
        return scan(self._storage, self._manifest, "matches", rows.MATCHES)

    def _json(self) -> dict[str, Any]:
        return document.as_json(self._manifest, self.out)

    def _content(self) -> Document:
        return document.blocks(Stored("run", self._manifest, self._storage))

    def _closing(self) -> Document:
        if self._timing is None:
            return super()._closing()
        before, seconds = self._timing
        hands = self.hand_count - (summaries.hands_played(before.tallies) if before else 0)
        said = "No hands were left to play."
        if hands:
            played = f"Played {hands:,} more hands" if before else "Played"
            said = f"{played} in {seconds:.1f} s, at {short(hands / seconds)} hands a second."
        return [f"{said} Saved in {self.out}" if self.out else said]


def load_run(path: str | os.PathLike[str]) -> Run:
    """Open the folder that `simulate` wrote."""
    return Run(*open_folder(path, SIMULATION))
