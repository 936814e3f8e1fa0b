"""The model for a table: a shipped one if it fits, or else one that is fitted once and kept."""

import json
from dataclasses import replace

from threadpoolctl import threadpool_limits

from pinochle_sim._base.counts import read_workers
from pinochle_sim._base.errors import note
from pinochle_sim._base.files import working_folder_kept
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.other_players import MIXED, OtherPlayers
from pinochle_sim._jit import key
from pinochle_sim._jit.cache import Slot
from pinochle_sim._search.bid_model.model_file import SHIPPED_TABLES, Model, decode, nearest_shipped

_SEED = 1
_HANDS, _HANDS_IN_PYTHON, _HANDS_WITH_SEARCH = 250_000, 20_000, 4000
_fitted: dict[str, Model] = {}


def model_for(others: OtherPlayers) -> Model:
    """For advice among these players, under their rules."""
    table, described = others.typical, others.describe()
    options, kind = table.options, MIXED if len(others.like) > 1 else table.kind
    start = nearest_shipped(kind if kind in SHIPPED_TABLES else "standard", options)
    called = described["name"]
    if called == start.bot["name"] and not start.poor_fits(options):
        return start
    for own in table.own_bots:
        own.load()  # Its data files are known only once it has read them.
    rules = replace(options, target=options.usual.target, small_scale=False).by_name()
    name = key.digest(json.dumps([described, rules], sort_keys=True), start.fingerprint)
    if name not in _fitted:
        from pinochle_sim._base.source_hash import (
            SOURCE_HASH,  # It reads every file of the package.
        )

        slot = Slot("models.bid", name, SOURCE_HASH)
        if table.programs:  # It could change unseen, so its model is not kept.
            note(f"Fitting a bid model to {called} under these rules.")
            text = fit_for(others, start).encode().encode()
        elif not (text := slot.read() or b""):
            note(f"Fitting a bid model to {called} under these rules. It is kept for next time.")
            slot.write(text := fit_for(others, start).encode().encode())
        _fitted[name] = decode(text.decode(), name)
    return _fitted[name]


def fit_for(others: OtherPlayers, start: Model) -> Model:
    # These are slow to import, and most advice needs none of them.
    from pinochle_sim._learning.calibrate.context import Context
    from pinochle_sim._learning.calibrate.fit_model import correct_nearest, refit

    table, cores, hands = others.typical, read_workers(None), _HANDS
    if table.is_slow:
        hands = _HANDS_IN_PYTHON if table.in_python else _HANDS_WITH_SEARCH
    with (
        threadpool_limits(1, "blas"),
        working_folder_kept(needed=table.has_own_code),
        Threads(cores) as workers,
    ):
        context = Context(others, hands, _SEED, workers, cores, lambda _: None)
        return correct_nearest(context)[1] if table.is_slow else refit(context, start)
