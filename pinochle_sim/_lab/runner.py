"""Playing many duels in a row, under one progress count."""

from collections.abc import Callable

from pinochle_sim._lab.paired_play import Duel
from pinochle_sim._runs.execute.jobs import carry_out
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.store.storage import Memory


class Series:
    def __init__(self, cores: int, watch: Callable[[int], None] = lambda _: None) -> None:
        self.played = 0
        """How many deals or matches the finished duels had."""
        self._cores, self._watch = cores, watch

    def play(self, duel: Duel) -> Manifest:
        manifest = carry_out(
            duel, Memory(), self._cores, lambda so_far: self._watch(self.played + so_far.done)
        )
        self.played += manifest.done
        return manifest
