"""Is one bot better than another, by how much, and how sure is that?"""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real

from pinochle_sim._bots.catalog import Bot, seat
from pinochle_sim._bots.naming import read_bot
from pinochle_sim._errors import InputError, note, quoted
from pinochle_sim._lab.comparison import Comparison, deciding_ratio, headline
from pinochle_sim._lab.duel import PAIRS, Duel
from pinochle_sim._lab.facts import FACTS
from pinochle_sim._rules.house import RulesSource, read_options
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.counts import MAX_COUNT, Count, read_seed, read_workers
from pinochle_sim._runs.jobs import carry_out
from pinochle_sim._runs.manifest import Manifest
from pinochle_sim._runs.plan import MATCHES, SUMMARY, Plan, read_size
from pinochle_sim._runs.setups import Fixed, Setup, read_setup
from pinochle_sim._runs.storage import Folder, Memory
from pinochle_sim._values import choose_some, number_in

DEFAULT_DEALS = 1_000_000
MAX_TOP = 1000
# An interval from fewer differing pairs may be narrow by luck. Bots that play alike never have
# that many, so a long enough wait counts too.
_ENOUGH_DIFFERING, _ENOUGH_CHUNKS = 200, 30


def compare(
    a: object,
    b: object,
    *,
    deals: Count | None = None,
    matches: Count | None = None,
    precision: float | None = None,
    by: str | Iterable[str] = (),
    top: int = 0,
    seed: int | None = None,
    workers: int | None = None,
    out: str | os.PathLike[str] | None = None,
    fix: Fixed = None,
    dealer: str | None = None,
    bidder: str | None = None,
    bid: int | None = None,
    trump: str | None = None,
    rules: RulesSource = None,
    min_bid: int | None = None,
    pass_cards: int | None = None,
    target: int | None = None,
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
    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    setup = read_setup(options, fix, dealer, bidder, bid, trump)
    duel = read_duel((a, b), deals, matches, seed, options, setup, open_ended=precision is not None)
    duel = with_extras(duel, precision, by or (), top, stored=out is not None)
    cores = read_workers(workers)
    storage = Memory() if out is None else Folder.claimed(out, duel.manifest())
    return Comparison(carry_out(duel, storage, cores), storage)


def pairing(a: Bot, b: Bot, unit: str, count: int, seed: int) -> Plan:
    return Plan(unit, count, seed, a.options, seat(a, b))


def read_duel(
    bots: tuple[object, object],
    deals: object,
    matches: object,
    seed: object,
    options: Options,
    setup: Setup,
    *,
    open_ended: bool,
) -> Duel:
    a, b = (read_bot(typed, options) for typed in bots)
    unit, count = read_size("deals", deals, matches, DEFAULT_DEALS, (a, b))
    if open_ended and deals is None and matches is None:
        count = MAX_COUNT
    return Duel(replace(pairing(a, b, unit, count, read_seed(seed)), setup=setup))


def with_extras(
    duel: Duel, precision: object, by: str | Iterable[str], top: object, *, stored: bool
) -> Duel:
    facts = choose_some("fact", by, list(FACTS))
    if facts and duel.plan.matches:
        raise InputError(
            "A match has many deals, so only a comparison by deals can be cut by facts."
        )
    duel = replace(
        duel,
        by=facts,
        top=number_in(top, range(MAX_TOP + 1), "top"),
        detail=PAIRS if stored else SUMMARY,
    )
    if precision is None:
        return duel
    if (
        isinstance(precision, bool)
        or not isinstance(precision, Real)
        or not 0 < float(precision) < math.inf
    ):
        raise InputError(f"The precision must be a number above 0, not {quoted(precision)}.")
    return replace(duel, until=Precision(float(precision)))


def expected_count(duel: Duel, so_far: Manifest) -> int:
    """How many pairs the duel looks like taking."""
    if not isinstance(duel.until, Precision):
        return so_far.count
    needed = duel.until.pairs_needed(so_far) or _ENOUGH_CHUNKS * so_far.chunk_size
    # Rounded, because a progress bar forgets its rate whenever its total changes.
    return min(max(int(float(f"{needed:.2g}")), so_far.done), so_far.count)


@dataclass(frozen=True)
class Precision:
    """Stops on the interval's width and never on where it lies, which keeps its error rate."""

    width: float

    def pairs_needed(self, manifest: Manifest) -> int | None:
        """None until enough pairs differ to tell."""
        differing = deciding_ratio(manifest).nonzero
        if differing < _ENOUGH_DIFFERING and (
            manifest.chunks_done < _ENOUGH_CHUNKS or differing == 1
        ):
            return None
        too_wide = min(self._width_of(manifest) / self.width, MAX_COUNT)
        return math.ceil(manifest.done * too_wide**2)

    def __call__(self, manifest: Manifest) -> bool:
        needed = self.pairs_needed(manifest)
        if needed is not None and needed > MAX_COUNT == manifest.count:
            raise InputError(
                f"A precision of {self.width:g} needs more than the limit of {MAX_COUNT:,} "
                f"{manifest.unit}. Ask for a wider interval."
            )
        if manifest.done == manifest.count and self._width_of(manifest) > self.width:
            note(
                f"{manifest.count:,} {manifest.unit} are too few for a precision of {self.width:g}."
            )
        return needed is not None and needed <= manifest.done

    @staticmethod
    def _width_of(manifest: Manifest) -> float:
        _, low, high = headline(manifest)
        return (high - low) * (100 if manifest.unit == MATCHES else 1)
