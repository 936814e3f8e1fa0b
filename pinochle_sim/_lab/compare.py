"""Is one bot better than another, by how much, and how sure is that?"""

import math
import os
from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from typing import Any

from pinochle_sim._base.counts import MAX_COUNT, Count, read_seed
from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import Whole, choose_some, number_in
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.seating import seat
from pinochle_sim._hands.deal_setup import Fixed
from pinochle_sim._lab.comparison import Comparison
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._lab.precision import PlayToPrecision
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.text.house import RulesSource
from pinochle_sim._runs.execute.executor import read_workers_or_cluster
from pinochle_sim._runs.execute.jobs import execute
from pinochle_sim._runs.plan import DEALS, MATCHES, PAIRS, SUMMARY, Plan, read_size, usual_size
from pinochle_sim._runs.request import Request
from pinochle_sim._runs.store.destination import storage_for
from pinochle_sim._runs.store.manifest import COMPARISON
from pinochle_sim._runs.store.resume import resumed
from pinochle_sim._runs.tables.deal_facts import FACTS

DEFAULT_DEALS = 1_000_000
MAX_TOP = 1000


def compare(
    a: object,
    b: object,
    *,
    deals: Count | None = None,
    matches: Count | None = None,
    precision: float | None = None,
    by: str | Iterable[str] | None = None,
    top: Whole | None = None,
    seed: Whole | None = None,
    workers: Whole | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
    scheduler: str | None = None,
    fix: Fixed = None,
    given: str | Iterable[str] | None = None,
    score: tuple[int, int] | str | None = None,
    dealer: str | None = None,
    bidder: str | None = None,
    bid: Whole | None = None,
    trump: str | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> Comparison:
    """Play every deal twice, with the two bots' sides swapped.

    Args:
        a, b: The bots: `NAME[:key=value,...]`, a file, or an object of your own.
        deals, matches: How many to play from both sides. The default is a million deals.
        precision: Stop once the interval is no wider than this, in points a hand, or with matches
            in percentage points. `deals` or `matches` is then the most to play.
        by: Facts of the deal to cut the margin by: meld, position, aces, length or run_cards.
        top: How many of the pairs on which the bots differ most to keep.
        out: A new or empty folder in which to store every pair.

    The rest are as for `simulate`.
    """
    request = Request(
        bots={"a": a, "b": b},
        separate=deals,
        matches=matches,
        seed=seed,
        rules=rules,
        rule_flags={"deck": deck, "min_bid": min_bid, "pass_cards": pass_cards, "target": target},
        setup={
            "fix": fix,
            "dealer": dealer,
            "bidder": bidder,
            "bid": bid,
            "trump": trump,
            "given": given,
            "score": score,
        },
        extras={"precision": precision, "by": by, "top": top},
    )
    request = resumed(request, out, COMPARISON) if resume else request
    paired = _read_paired_play(request, SUMMARY if out is None else PAIRS)
    where = read_workers_or_cluster(workers, scheduler)
    with (
        storage_for(out, paired.manifest(), resume=resume) as storage,
        Meter(paired.plan.count, paired.plan.unit) as meter,
    ):
        manifest = execute(
            paired, storage, where, lambda now: meter.show(now.done, paired.expected_count(now))
        )
    return Comparison(manifest, storage)


def pairing(a: Bot, b: Bot, unit: str, count: int, seed: int) -> Plan:
    return Plan(unit, count, seed, a.options, seat(a, b))


def _read_paired_play(request: Request, detail: str) -> PairedPlay:
    (options, setup), typed = request.options_and_setup(), request.extras
    if any(bot is None for bot in request.bots.values()):
        raise InputError("Name the two bots to compare, like: pinsim compare standard easy")
    a, b = (request.read_bot(request.bots[role], options) for role in "ab")
    unit, count = read_size(
        DEALS, request.separate, request.matches, usual_size(DEFAULT_DEALS, setup, options), (a, b)
    )
    width = None if typed["precision"] is None else _read_precision(typed["precision"])
    if width and not request.has_count:
        count = MAX_COUNT
    facts = choose_some("fact", typed["by"] or (), list(FACTS))
    if facts and unit == MATCHES:
        raise InputError(
            "A match has many deals, so only a comparison by deals can be cut by facts. "
            "Leave out --by or --matches."
        )
    plan = replace(pairing(a, b, unit, count, read_seed(request.seed)), setup=setup)
    top = number_in(typed["top"] or 0, range(MAX_TOP + 1), "top")
    asked: dict[str, Any] = {"detail": detail, "by": facts, "top": top}
    return PlayToPrecision(plan, width=width, **asked) if width else PairedPlay(plan, **asked)


def _read_precision(typed: object) -> float:
    if isinstance(typed, bool) or not isinstance(typed, Real) or not 0 < float(typed) < math.inf:
        raise InputError(f"The precision must be a number above 0, not {quoted(typed)}.")
    return float(typed)
