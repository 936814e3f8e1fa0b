"""Which runs may be counted together: those of one experiment, on different deals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pinochle_sim._base.errors import listed, note
from pinochle_sim._bots.fingerprints import play_alike
from pinochle_sim._rules.seats import SEAT_NAMES
from pinochle_sim._runs.plan import DETAILS
from pinochle_sim._runs.result import RunSource, Stored, open_run
from pinochle_sim._runs.store.manifest import SIMULATION, SWEEP, Manifest
from pinochle_sim._runs.sweep_rows import rows_as_runs
from pinochle_sim._runs.tables.tallies import Tallies


def has_detail(run: Stored, least: str) -> bool:
    return run.manifest.detail in DETAILS[DETAILS.index(least) :]


def _are_alike(one: Manifest, two: Manifest) -> bool:
    """Whether the two are the same experiment, on whatever deals."""
    return (one.unit, one.rules, one.setup) == (two.unit, two.rules, two.setup) and all(
        play_alike(one.bots[seat], two.bots[seat]) for seat in SEAT_NAMES
    )


@dataclass(frozen=True)
class Pool:
    runs: Sequence[Stored]
    sweep: Stored | None = None
    """The one that it is a row of."""

    @property
    def swept(self) -> Mapping[str, Any]:
        return self.runs[0].swept

    @property
    def name(self) -> str:
        return " + ".join(
            run.name + " (unfinished)" * (not run.manifest.finished) for run in self.runs
        )

    @property
    def manifest(self) -> Manifest:
        """For what they have in common."""
        return self.runs[0].manifest

    @property
    def tallies(self) -> Tallies:
        return tallies_of(self.runs)


def tallies_of(runs: Iterable[Stored]) -> Tallies:
    total = Tallies()
    for run in runs:
        total.update(run.manifest.tallies)  # Unlike +, this keeps negative sums.
    return total


def open_pools(sources: Sequence[RunSource], least_detail: str) -> list[Pool]:
    opened = [
        open_run(source, SIMULATION, SWEEP, unnamed=f"run {number}")
        for number, source in enumerate(sources, start=1)
    ]
    rows = [
        Pool([replace(row, name=f"{each.name}: " * (len(opened) > 1) + row.name)], each)
        for each in opened
        if each.manifest.kind == SWEEP
        for row in rows_as_runs(each)
    ]
    runs = [each for each in opened if each.manifest.kind == SIMULATION]
    return _pooled(runs, least_detail) + list({pool.name: pool for pool in rows}.values())


def _pooled(opened: Sequence[Stored], least_detail: str) -> list[Pool]:
    experiments: list[list[Stored]] = []
    for run in opened:
        for runs in experiments:
            if all(_are_alike(run.manifest, other.manifest) for other in runs):
                runs.append(run)
                break
        else:
            experiments.append([run])
    pools = [Pool(list(_without_repeats(runs, least_detail))) for runs in experiments]
    if len(pools) > 1:
        is_one_game = len({pool.manifest.options.deck for pool in pools}) == 1
        how = "differ in their rules, bots or setup" if is_one_game else "are of different games"
        note(f"These runs {how}, so they are not pooled.")
    for seed, runs in _by_seed([run for pool in pools for run in pool.runs]).items():
        if len(runs) > len({run.options.deck for run in runs}):
            note(
                f"{listed((run.name for run in runs), 'and')} share the deals of seed {seed}, so "
                "their figures are not independent. To measure a difference, use pinsim compare "
                "or pinsim sweep."
            )
    return pools


def _without_repeats(runs: Sequence[Stored], least_detail: str) -> Iterator[Stored]:
    """With one seed, a shorter run is the start of a longer one."""

    def worth(run: Stored) -> tuple[bool, int]:
        return has_detail(run, least_detail), run.manifest.done

    for seed, twins in _by_seed(runs).items():
        kept = max(twins, key=worth)
        if len(twins) > 1:
            note(
                f"{listed((run.name for run in twins), 'and')} play the same hands, from seed "
                f"{seed}. Only {kept.name} is counted."
            )
        yield kept


def _by_seed(runs: Sequence[Stored]) -> dict[int, list[Stored]]:
    found: dict[int, list[Stored]] = {}
    for run in runs:
        found.setdefault(run.manifest.seed, []).append(run)
    return found
