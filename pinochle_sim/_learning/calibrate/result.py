"""A calibration or an audit, as users read it."""

import shlex
from pathlib import Path
from typing import Any

import polars as pl

from pinochle_sim._bots.bot import Bot
from pinochle_sim._learning.calibrate.document import from_log
from pinochle_sim._learning.calibrate.document.blocks import blocks
from pinochle_sim._learning.calibrate.document.judgement import Judgement
from pinochle_sim._learning.calibrate.formula import ESTIMATE, LIMIT, as_words
from pinochle_sim._present.document import Document, Verbatim
from pinochle_sim._runs.result import StoredResult
from pinochle_sim._runs.store.calibration_names import (
    AUDITED,
    BAD_ROWS,
    CORRECTS,
    HELD_OUT,
    LOG,
    LOOKALIKE,
    SIMPLE_FILE,
)
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.storage import Source
from pinochle_sim._search.bid_model.model_file import FILE_NAME, Model


class Calibration(StoredResult):
    """The results of `calibrate`. Each table has a row for each `estimator` that was judged."""

    def __init__(
        self,
        manifest: Manifest,
        storage: Source,
        model: Model | None = None,
        simple: Bot | None = None,
    ) -> None:
        super().__init__(manifest, storage)
        self._model, self._simple = model, simple
        self._rule_flags: dict[str, object] = {}
        """What another command must be given, to play by the same rules."""

    def __repr__(self) -> str:
        kind = "Audit" if AUDITED in self._manifest.bots else "Calibration"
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
    def weights(self) -> dict[str, Any]:
        """The refitted settings of the simple estimate and its limit. An audit has none."""
        return (
            {name: self._simple.shown_settings()[name] for name in (*ESTIMATE, *LIMIT)}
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

    @property
    def held_out(self) -> dict[str, pl.DataFrame]:
        """The `reliability`, `scores` and `bias` of a model from a log, on contracts held out."""
        names = ("reliability", "scores", "bias") if CORRECTS in self._manifest.asked else ()
        return {name: self._table(HELD_OUT + name) for name in names}

    @property
    def most_like(self) -> str | None:
        """The `club` bot that bids most like a log's players, with its settings."""
        return None if self._lookalike is None else str(self._lookalike["players"][-1])

    @property
    def _lookalike(self) -> pl.DataFrame | None:
        is_kept = any(part.path == f"{LOOKALIKE}.parquet" for part in self._manifest.parts)
        return self._table(LOOKALIKE) if is_kept else None

    def _json(self) -> dict[str, Any]:
        found: dict[str, Any] = {"out": self.out, "seed": self.seed}
        found["contracts"] = self._manifest.tallies["contracts"]
        if self._manifest.detail == LOG:
            found["bad_rows"] = self.bad_rows
        if self._lookalike is not None:
            found |= {"most_like": self.most_like, LOOKALIKE: self._lookalike.to_dicts()}
        if held_out := self.held_out:
            found["held_out"] = {name: table.to_dicts() for name, table in held_out.items()}
        if self._model:
            found |= {"model": self.model, "weights": self.weights}
        return found | {name: self._table(name).to_dicts() for name in Judgement._fields}

    def _content(self) -> Document:
        judged = Judgement(*map(self._table, Judgement._fields))
        yield from blocks(self._manifest, judged)
        if held_out := self.held_out:
            yield from from_log.correction(judged._replace(**held_out))
        if self._lookalike is not None:
            yield from from_log.most_like(self._lookalike)

    def _closing(self) -> Document:
        if self.formula:
            yield Verbatim(f"The refitted formula, for your best suit:\n{self.formula}")
        if not self.model:
            yield from super()._closing()
            return
        flags = (
            str(word) for flag in self._rule_flags.items() if flag[1] is not None for word in flag
        )
        ask = shlex.join(["pinsim", "bid", "HAND", "--model", str(self.model), *flags])
        formula = f"\nThe formula as a bot: {self.model.with_name(SIMPLE_FILE)}"
        yield Verbatim(
            f"Saved in {self.out}. Ask it with: {ask}\n"
            f"The model as a bot: standard:estimator={self.model}{formula * bool(self._simple)}"
        )
