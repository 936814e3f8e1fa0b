"""A run as users read it."""

import os

import polars as pl

from pinochle_sim._errors import InputError
from pinochle_sim._runs.plan import FULL, MATCHES, SUMMARY
from pinochle_sim._runs.result import Result
from pinochle_sim._runs.store.manifest import SIMULATION
from pinochle_sim._runs.store.reader import open_folder
from pinochle_sim._runs.store.storage import scan
from pinochle_sim._runs.tables import rows, summaries


class Run(Result):
    """The results of `simulate`. Get one from there or from `load_run`."""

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
        return summaries.meld_frequency(self._manifest.tallies)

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


def load_run(path: str | os.PathLike[str]) -> Run:
    """Open the folder that `simulate` wrote."""
    return Run(*open_folder(path, SIMULATION))
