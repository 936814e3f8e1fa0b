"""A calibration or an audit, as users read it."""

from pathlib import Path

import polars as pl

from pinochle_sim._bid_model.model_file import FILE_NAME, Model
from pinochle_sim._bots.catalog import Bot
from pinochle_sim._calibration.formula import ESTIMATE, LIMIT, as_words
from pinochle_sim._runs.result import Result
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.storage import Storage

SIMPLE_FILE = "simple.toml"
BAD_ROWS = "bad_rows"
"""The key in the manifest's `asked` for how many of a log's rows were left out."""


class Calibration(Result):
    """The results of `calibrate`. Each table has a row for each `estimator` that was judged."""

    def __init__(
        self, manifest: Manifest, storage: Storage, model: Model | None, simple: Bot | None
    ) -> None:
        super().__init__(manifest, storage)
        self._model, self._simple = model, simple

    def __repr__(self) -> str:
        kind = "Audit" if self._model is None else "Calibration"
        return f"<{kind} on {self._manifest.tallies['contracts']:,} contracts>"

    @property
    def model(self) -> Path | None:
        """The fitted model's file, if there is a folder. `suggest_bid` also takes this object."""
        return self.out / FILE_NAME if self.out and self._model else None

    @property
    def bad_rows(self) -> int:
        """How many of the log's rows `skip_bad_rows` left out."""
        return int(self._manifest.asked.get(BAD_ROWS, 0))

    @property
    def weights(self) -> dict[str, int]:
        """The refitted settings of the simple estimate and its limit. An audit has none."""
        return (
            {name: self._simple.settings[name] for name in (*ESTIMATE, *LIMIT)}
            if self._simple
            else {}
        )

    @property
    def formula(self) -> str | None:
        """The same, in words."""
        return as_words(self._simple) if self._simple else None

    @property
    def reliability(self) -> pl.DataFrame:
        """How often contracts were made, for each tenth of the chance that they were given."""
        return self._table("reliability")

    @property
    def scores(self) -> pl.DataFrame:
        """Calibration error, Brier score and log loss, for all contracts and some kinds."""
        return self._table("scores")

    @property
    def bias(self) -> pl.DataFrame:
        """The estimate less the total, and the chance less the outcome, cut in several ways."""
        return self._table("bias")

    @property
    def margins(self) -> pl.DataFrame:
        """Points a hand at the table, against the bidder that it started from."""
        return self._table("margins")

    def _table(self, name: str) -> pl.DataFrame:
        parts = [part for part in self._manifest.parts if part.path == f"{name}.parquet"]
        return pl.read_parquet(self._storage.sources(parts), glob=False)
