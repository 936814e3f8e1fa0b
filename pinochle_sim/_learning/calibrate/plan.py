"""Carrying out a calibration: the fit, the judging on fresh deals, and what is stored."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from pinochle_sim._base.errors import note
from pinochle_sim._base.files import working_folder_kept
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bidders import bidding_as, by_model
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.other_players import OtherPlayers
from pinochle_sim._bots.parse import as_file
from pinochle_sim._bots.seating import seat
from pinochle_sim._learning.calibrate.context import Context
from pinochle_sim._learning.calibrate.contract_log import Log
from pinochle_sim._learning.calibrate.correct import corrected, held_out, nearest_model
from pinochle_sim._learning.calibrate.fit_model import STAGES, Fitted, correct_nearest, fit
from pinochle_sim._learning.calibrate.forced_auction import bids_in_python
from pinochle_sim._learning.calibrate.forecasts import Contracts, forecast
from pinochle_sim._learning.calibrate.lookalike import lookalike
from pinochle_sim._learning.calibrate.metrics import judge
from pinochle_sim._learning.calibrate.result import Calibration
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.execute.chunks import File
from pinochle_sim._runs.execute.jobs import store, store_tables
from pinochle_sim._runs.plan import SUMMARY, Plan
from pinochle_sim._runs.store.calibration_names import (
    AUDITED,
    BAD_ROWS,
    BEFORE,
    CORRECTS,
    HELD_OUT,
    LOG,
    LOOKALIKE,
    MODEL,
    PLAYERS,
    SIMPLE,
    SIMPLE_FILE,
    SKIP_BAD_ROWS,
    TABLE,
)
from pinochle_sim._runs.store.manifest import CALIBRATION, Manifest, Part
from pinochle_sim._runs.store.storage import Storage
from pinochle_sim._search.bid_model.model_file import FILE_NAME

_SLIGHT_LOSS = 1
_MARGINS = {"estimator": pl.String, "deals": pl.Int64} | dict.fromkeys(
    ("margin", "ci_low", "ci_high"), pl.Float64
)


@dataclass(frozen=True)
class CalibrationPlan:
    players: OtherPlayers
    hands: int
    seed: int
    audited: Bot | None = None
    log: Log | None = None
    corrects: bool = False
    """Whether a model is made from the log."""
    table: OtherPlayers | None = None
    """Whose model is audited, if that was named."""

    @property
    def bot(self) -> Bot:
        return self.players.typical

    @property
    def stages(self) -> int:
        return 2 if self.audited else STAGES + 2

    def manifest(self) -> Manifest:
        plan = Plan("hands", self.hands, self.seed, self.bot.options, seat(self.bot, self.bot))
        bots = {"table": self.bot} | ({AUDITED: self.audited} if self.audited else {})
        manifest = Manifest.of(CALIBRATION, plan, bots, SUMMARY)
        asked = {TABLE: self.table.name} if self.table else {}
        manifest = replace(manifest, asked=asked | {PLAYERS: self.players.name})
        if not self.log:
            return manifest
        _, path, bad_rows = self.log
        skipped = {} if bad_rows is None else {SKIP_BAD_ROWS: True, BAD_ROWS: bad_rows}
        return replace(
            manifest,
            detail=LOG,
            asked=manifest.asked
            | {LOG: path, **skipped}
            | ({CORRECTS: True} if self.corrects else {}),
        )

    def execute(self, storage: Storage, cores: int, watch: Callable[[int], None]) -> Calibration:
        manifest = self.manifest()
        try:
            # More threads would add up in another order, and so give another model.
            with (
                threadpool_limits(1, "blas"),
                working_folder_kept(needed=self.bot.has_own_code),
                Threads(cores) as workers,
            ):
                context = Context(self.players, self.hands, self.seed, workers, cores, watch)
                fitted, bidders, contracts = self._prepare(context)
                tables = _judge(context, bidders, contracts)
                watch(self.stages - 1)
                tables["margins"] = _margins(context, {} if self.log else bidders)
                if self.log:
                    tables[LOOKALIKE] = lookalike(contracts, context)
                if self.corrects:
                    fitted, held_out = context.run(partial(_correct, contracts, context.options))
                    tables |= held_out
            _warn_of_losses(tables["margins"], self.bot)
            manifest = replace(
                manifest,
                finished=True,
                chunk_size=manifest.count,
                chunks_done=1,
                tallies=Counter(contracts=len(contracts.bid)),
                parts=store_tables(tables, storage) + (_store(fitted, storage) if fitted else ()),
            )
        finally:
            storage.close(manifest)
        return Calibration(manifest, storage, *fitted or (None, None))

    def _prepare(self, context: Context) -> tuple[Fitted | None, dict[str, Bot], Contracts]:
        """Fit whatever is fitted by play. Give that, the estimators to judge, and the contracts."""
        if self.audited and self.log:
            return None, {AUDITED: self.audited}, self.log.contracts
        if self.audited:
            return (
                None,
                {AUDITED: self.audited},
                Contracts.of(context.ordinary("judging", self.hands)),
            )
        if bids_in_python(self.bot):
            start, model = correct_nearest(context)
            fitted, bidders = Fitted(model), {BEFORE: by_model(start, context.options)}
        else:
            fitted = fit(context)
            bidders = {BEFORE: context.bidder, SIMPLE: fitted.simple or context.bidder}
        bidders[MODEL] = by_model(fitted.model, context.options)
        return fitted, bidders, Contracts.of(context.ordinary("judging", self.hands // 2))


def _correct(logged: Contracts, options: Options) -> tuple[Fitted, dict[str, pl.DataFrame]]:
    start = nearest_model(logged, options)
    tables = judge(logged, {MODEL: held_out(start, logged, options)}, options.deck)
    model = corrected(start, logged, options, {"name": "the players in a log"})
    return Fitted(model), {HELD_OUT + name: table for name, table in tables.items()}


def _judge(
    context: Context, bidders: Mapping[str, Bot], contracts: Contracts
) -> dict[str, pl.DataFrame]:
    forecasts = context.map(partial(forecast, contracts=contracts), bidders.values())
    by_name = dict(zip(bidders, forecasts, strict=True))
    return context.run(partial(judge, contracts, by_name, context.options.deck))


def _margins(context: Context, bidders: Mapping[str, Bot]) -> pl.DataFrame:
    deals = context.hands // 4
    rows = [
        (
            name,
            deals,
            *context.margin("judging", bidding_as(context.bot, bidder), context.bot, deals),
        )
        for name, bidder in bidders.items()
        if name != BEFORE
    ]
    return pl.DataFrame(rows, _MARGINS, orient="row")


def _warn_of_losses(margins: pl.DataFrame, bot: Bot) -> None:
    for name, _, margin, _, high in margins.iter_rows():
        if name != AUDITED and high < -_SLIGHT_LOSS:
            note(
                f"Warning: the {'model' if name == MODEL else 'refitted formula'} loses "
                f"{-margin:,.1f} points a hand to {bot.name}, so do not bid by it. More hands may "
                "help, unless the rules are very far from the usual."
            )


def _store(fitted: Fitted, storage: Storage) -> tuple[Part, ...]:
    model, simple = fitted
    texts = {FILE_NAME: model.encode()}
    if simple:
        remark = f"The simple estimate, refitted by pinsim calibrate with seed {model.fit['seed']}."
        texts[SIMPLE_FILE] = as_file(simple, Path(SIMPLE_FILE), [remark])
    return tuple(store(name, File.of(text.encode()), storage) for name, text in texts.items())
