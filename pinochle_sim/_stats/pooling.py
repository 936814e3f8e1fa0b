"""Which runs may be counted together: those of one experiment, on different deals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pinochle_sim._bots.fingerprints import play_alike
from pinochle_sim._errors import listed, note
from pinochle_sim._files import as_text
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._runs.plan import DETAILS
from pinochle_sim._runs.store.manifest import SIMULATION, Manifest
from pinochle_sim._runs.store.reader import Folder, open_folder
from pinochle_sim._runs.tables.tallies import Tallies


class Stored(NamedTuple):
    manifest: Manifest
    folder: Folder

    @property
    def name(self) -> str:
        return as_text(self.folder.path)

    @property
    def label(self) -> str:
        return self.name if self.manifest.finished else f"{self.name} (unfinished)"

    @property
    def options(self) -> Options:
        return read_options(self.manifest.rules)

    def has_detail(self, least: str) -> bool:
        return self.manifest.detail in DETAILS[DETAILS.index(least) :]

    def is_like(self, other: "Stored") -> bool:
        """Whether the two are the same experiment, on whatever deals."""
        one, two = self.manifest, other.manifest
        return (one.unit, one.rules, one.setup) == (two.unit, two.rules, two.setup) and all(
            play_alike(one.bots[seat], two.bots[seat]) for seat in SEAT_NAMES
        )


@dataclass(frozen=True)
class Pool:
    runs: Sequence[Stored]

    @property
    def name(self) -> str:
        return " + ".join(run.label for run in self.runs)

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


def open_pools(paths: Sequence[str], least_detail: str) -> list[Pool]:
    experiments: list[list[Stored]] = []
    for run in (Stored(*open_folder(path, SIMULATION)) for path in paths):
        alike = next((runs for runs in experiments if all(map(run.is_like, runs))), None)
        if alike is None:
            experiments.append([run])
        else:
            alike.append(run)
    pools = [Pool(list(_without_repeats(runs, least_detail))) for runs in experiments]
    if len(pools) > 1:
        note("These runs differ in their rules, bots or setup, so they are not pooled.")
    for seed, runs in _by_seed([run for pool in pools for run in pool.runs]).items():
        if len(runs) > 1:
            note(
                f"{listed((run.name for run in runs), 'and')} share the deals of seed {seed}, so "
                "their figures are not independent. To measure a difference, use pinsim compare "
                "or pinsim sweep."
            )
    return pools


def _without_repeats(runs: Sequence[Stored], least_detail: str) -> Iterator[Stored]:
    """With one seed, a shorter run is the start of a longer one."""

    def worth(run: Stored) -> tuple[bool, int]:
        return run.has_detail(least_detail), run.manifest.done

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
