"""Fitting a bid model and judging it, or only judging an estimator that there already is."""

import os
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import polars as pl
from threadpoolctl import threadpool_limits

from pinochle_sim._base.counts import Count, read_count, read_seed, read_workers
from pinochle_sim._base.errors import InputError, note
from pinochle_sim._base.files import read_path, working_folder_kept
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import Whole, plain_name, yes_or_no
from pinochle_sim._bots.bidders import bidding_as, by_model, read_bidder
from pinochle_sim._bots.catalog import Bot, seat
from pinochle_sim._bots.estimators import CALIBRATED, ESTIMATOR, Estimator
from pinochle_sim._bots.other_players import read_other_players
from pinochle_sim._bots.parse import as_file, read_bot
from pinochle_sim._hands.records.read import GameRecord, read_record
from pinochle_sim._hands.records.tags import is_record
from pinochle_sim._learning.calibrate.context import Context
from pinochle_sim._learning.calibrate.contract_log import Log, log_in, read_log
from pinochle_sim._learning.calibrate.correct import corrected, held_out, nearest_model
from pinochle_sim._learning.calibrate.fit_model import STAGES, Fitted, correct_nearest, fit
from pinochle_sim._learning.calibrate.for_table import model_for
from pinochle_sim._learning.calibrate.forced_auction import bids_in_python
from pinochle_sim._learning.calibrate.forecasts import FEWEST_CONTRACTS, Contracts, forecast
from pinochle_sim._learning.calibrate.lookalike import lookalike
from pinochle_sim._learning.calibrate.metrics import judge
from pinochle_sim._learning.calibrate.result import Calibration
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, read_options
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
    SIMPLE,
    SIMPLE_FILE,
    SKIP_BAD_ROWS,
    TABLE,
)
from pinochle_sim._runs.store.destination import storage_for
from pinochle_sim._runs.store.manifest import CALIBRATION, Manifest, Part
from pinochle_sim._runs.store.storage import Storage
from pinochle_sim._search.bid_model.model_file import FILE_NAME

DEFAULT_HANDS, FEWEST_TO_FIT, MOST_HANDS = 1_500_000, 200_000, 10_000_000
HANDS_IN_PYTHON, FEWEST_IN_PYTHON = 30_000, 1000
"""A bot that bids in plain Python is too slow for a whole fit, so a shipped model is corrected."""
_SLIGHT_LOSS = 1
_MARGINS = {"estimator": pl.String, "deals": pl.Int64} | dict.fromkeys(
    ("margin", "ci_low", "ci_high"), pl.Float64
)


def calibrate(
    bot: object = None,
    *,
    hands: Count | None = None,
    audit: object = None,
    table: object = None,
    log: str | os.PathLike[str] | None = None,
    skip_bad_rows: bool = False,
    seed: Whole | None = None,
    workers: Whole | None = None,
    out: str | os.PathLike[str] | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> Calibration:
    """Fit a bid model and the simple estimate's weights, and judge both on fresh deals.

    Args:
        bot: It plays every hand, and its bidding is where the fit starts. The default is the
            `table`, or else `standard`.
        hands: The size of the fit, 1.5 million by default. An audit plays just so many.
        audit: Fit nothing, and judge this: an estimator's name, a model, or `standard` with
            weights of your own.
        table: Audit the model that advice uses at a table of this bot, such as "club".
        log: Real contracts, in place of simulated play: a CSV, .xlsx, JSON Lines or Parquet file,
            or a game record. The shipped model is audited against them. Without `audit`, a model
            is also corrected by them.
        skip_bad_rows: Leave out the log's rows that cannot be read, and count them in `bad_rows`.
            Otherwise any such row stops the audit.
        out: A new or empty folder for the model and the tables. Without one, they stay in memory.

    The rest are as for `simulate`.
    """
    flags = {"deck": deck, "min_bid": min_bid, "pass_cards": pass_cards, "target": target}
    is_recorded = log is not None and is_record(read_path(log, "log"))
    record = read_record(log, rules, **flags) if is_recorded else None
    options = record.options if record else read_options(rules, **flags)
    skip = yes_or_no(skip_bad_rows, SKIP_BAD_ROWS)
    job = _read_calibration(
        bot, hands, audit, record or log, seed, options, table=table, skip_bad_rows=skip
    )
    cores = read_workers(workers)
    with (
        storage_for(out, job.manifest()) as storage,
        Meter(job.stages, "stages", rate=False) as meter,
    ):
        meter.show(0)
        result = job.execute(storage, cores, meter.show)
    result._rule_flags = {
        "--deck": None if options.deck is SINGLE else options.deck.name,
        "--rules": None if isinstance(rules, Mapping) else rules,
        "--pass-cards": pass_cards,
    }
    return result


@dataclass(frozen=True)
class CalibrationPlan:
    bot: Bot
    hands: int
    seed: int
    audited: Bot | None = None
    log: Log | None = None
    corrects: bool = False
    """Whether a model is made from the log."""
    table: Bot | None = None
    """Whose model is audited, if that was named."""

    @property
    def stages(self) -> int:
        return 2 if self.audited else STAGES + 2

    def manifest(self) -> Manifest:
        plan = Plan("hands", self.hands, self.seed, self.bot.options, seat(self.bot, self.bot))
        bots = {"table": self.bot} | ({AUDITED: self.audited} if self.audited else {})
        manifest = Manifest.of(CALIBRATION, plan, bots, SUMMARY)
        manifest = replace(manifest, asked={TABLE: self.table.name} if self.table else {})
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
                context = Context(self.bot, self.hands, self.seed, workers, cores, watch)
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


def _read_audited(typed: object, table: Bot | None, options: Options) -> Bot:
    """`calibrated` is the model that gives advice at that table, under these rules."""
    if plain_name(typed) != CALIBRATED:
        if table:
            raise InputError(
                "--table picks the model to audit, so it goes only with --audit calibrated. "
                "To choose who plays the contracts, use --bot."
            )
        return read_bidder(typed, options)
    standard = read_bot("standard", options)
    estimator = Estimator(CALIBRATED, model_for(read_other_players(table or standard, options)))
    return replace(standard, estimator=estimator, changes={ESTIMATOR: CALIBRATED})


def _read_calibration(
    bot: object,
    hands: object,
    audit: object,
    log: object,
    seed: object,
    options: Options,
    *,
    table: object = None,
    skip_bad_rows: bool = False,
) -> CalibrationPlan:
    like, drawn = None if table is None else read_bot(table, options), read_seed(seed)
    player = like if like and bot is None else read_bot("standard" if bot is None else bot, options)
    if log is not None:
        if hands is not None:
            raise InputError("An audit against a log plays no hands. Give one or the other.")
        found = (
            log_in(log)
            if isinstance(log, GameRecord)
            else read_log(log, options, skip_bad_rows=skip_bad_rows)
        )
        audited = _read_audited(audit or CALIBRATED, like, options)
        count = len(found.contracts.bid)
        return CalibrationPlan(player, count, drawn, audited, found, not audit, like)
    if like and audit is None:
        raise InputError(
            "--table picks the model to audit. Add --audit calibrated, or to fit a model to those "
            "players, name them with --bot."
        )
    if skip_bad_rows:
        raise InputError("Only a log has bad rows to skip. Give one, or leave that option out.")
    usual, least = FEWEST_TO_FIT if player.is_slow else DEFAULT_HANDS, FEWEST_TO_FIT
    if bids_in_python(player):
        usual, least = HANDS_IN_PYTHON, FEWEST_IN_PYTHON
    count = usual if hands is None else read_count(hands, "hands")
    job, fewest = ("audit", FEWEST_CONTRACTS) if audit is not None else ("fit", least)
    if not fewest <= count <= MOST_HANDS:
        fault = "too few" if count < fewest else "too many"
        raise InputError(
            f"{count:,} hands are {fault} to {job}. Ask for {fewest:,} to {MOST_HANDS:,}."
        )
    judged = None if audit is None else _read_audited(audit, like, options)
    return CalibrationPlan(player, count, drawn, judged, table=like)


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
