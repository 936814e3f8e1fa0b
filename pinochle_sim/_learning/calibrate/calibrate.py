"""The `calibrate` function, and reading what it is asked to fit or to audit."""

import os
from collections.abc import Mapping
from dataclasses import replace

from pinochle_sim._base.counts import Count, read_count, read_seed, read_workers
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import read_path
from pinochle_sim._base.values import Whole, plain_name, yes_or_no
from pinochle_sim._bots.bidders import read_bidder
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.estimators import CALIBRATED, ESTIMATOR, Estimator
from pinochle_sim._bots.other_players import MIXED, OtherPlayers, all_like, read_other_players
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._hands.records.read import GameRecord, read_record
from pinochle_sim._hands.records.tags import is_record
from pinochle_sim._learning.calibrate.contract_log import log_in, read_log
from pinochle_sim._learning.calibrate.for_table import model_for
from pinochle_sim._learning.calibrate.forced_auction import bids_in_python
from pinochle_sim._learning.calibrate.forecasts import FEWEST_CONTRACTS
from pinochle_sim._learning.calibrate.plan import CalibrationPlan
from pinochle_sim._learning.calibrate.result import Calibration
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._runs.store.calibration_names import SKIP_BAD_ROWS
from pinochle_sim._runs.store.destination import storage_for

DEFAULT_HANDS, FEWEST_TO_FIT, MOST_HANDS = 1_500_000, 200_000, 10_000_000
HANDS_IN_PYTHON, FEWEST_IN_PYTHON = 30_000, 1000
"""A bot that bids in plain Python is too slow for a whole fit, so a shipped model is corrected."""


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
        bot: It plays every hand, and its bidding is where the fit starts. It may be "mixed".
            The default is the `table`, or else `standard`.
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


def _read_audited(typed: object, table: OtherPlayers | None, options: Options) -> Bot:
    """`calibrated` is the model that gives advice at that table, under these rules."""
    if plain_name(typed) != CALIBRATED:
        if table:
            raise InputError(
                "--table picks the model to audit, so it goes only with --audit calibrated. "
                "To choose who plays the contracts, use --bot."
            )
        return read_bidder(typed, options)
    standard = read_bot("standard", options)
    estimator = Estimator(CALIBRATED, model_for(table or all_like(standard)))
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
    like, drawn = None if table is None else read_other_players(table, options), read_seed(seed)
    players = like if like and bot is None else read_other_players(bot or "standard", options)
    player = players.typical
    if log is not None:
        if hands is not None:
            raise InputError("An audit against a log plays no hands. Give one or the other.")
        found = (
            log_in(log)
            if isinstance(log, GameRecord)
            else read_log(log, options, skip_bad_rows=skip_bad_rows)
        )
        if (
            plain_name(audit or CALIBRATED) == CALIBRATED
        ):  # People played it, so judge their advice.
            like = like or read_other_players(MIXED, options)
        audited = _read_audited(audit or CALIBRATED, like, options)
        count = len(found.contracts.bid)
        return CalibrationPlan(players, count, drawn, audited, found, not audit, like)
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
    return CalibrationPlan(players, count, drawn, judged, table=like)
