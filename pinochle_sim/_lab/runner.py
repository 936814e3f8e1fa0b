"""Playing many comparisons in a row, under one progress count."""

from collections.abc import Callable

from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._runs.execute.jobs import execute
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.storage import Memory


class Runner:
    def __init__(self, cores: int, watch: Callable[[int], None] = lambda _: None) -> None:
        self.played = 0
        """How many deals or matches the finished comparisons had."""
        self._cores, self._watch = cores, watch

    def play(self, paired: PairedPlay) -> Manifest:
        manifest = execute(
            paired, Memory(), self._cores, lambda so_far: self._watch(self.played + so_far.done)
        )
        self.played += manifest.done
        return manifest
