"""A comparison that plays until its interval is narrow enough."""

import math
from dataclasses import dataclass, replace

from pinochle_sim._base.counts import MAX_COUNT
from pinochle_sim._base.errors import InputError, note
from pinochle_sim._lab.figures import deciding_ratio, headline
from pinochle_sim._lab.paired_play import PairedPlay
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest

# An interval from fewer differing pairs may be narrow by luck. Bots that play alike never have
# that many, so a long enough wait counts too.
_ENOUGH_DIFFERING, _ENOUGH_CHUNKS = 200, 30


@dataclass(frozen=True, kw_only=True)
class PlayToPrecision(PairedPlay):
    """It stops on the interval's width and never on where it lies, which keeps its error rate."""

    width: float

    def manifest(self) -> Manifest:
        manifest = super().manifest()
        return replace(manifest, asked=manifest.asked | {"precision": self.width})

    def has_enough(self, manifest: Manifest) -> bool:
        needed = self._pairs_needed(manifest)
        if needed is not None and needed > MAX_COUNT == manifest.count:
            raise InputError(
                f"A precision of {self.width:g} needs more than the limit of {MAX_COUNT:,} "
                f"{manifest.unit}. Ask for a wider interval."
            )
        if manifest.done == manifest.count and _width_of(manifest) > self.width:
            note(
                f"{manifest.count:,} {manifest.unit} are too few for a precision of {self.width:g}."
            )
        return needed is not None and needed <= manifest.done

    def expected_count(self, manifest: Manifest) -> int:
        needed = self._pairs_needed(manifest) or _ENOUGH_CHUNKS * manifest.chunk_size
        # Rounded, because a progress bar forgets its rate whenever its total changes.
        return min(max(int(float(f"{needed:.2g}")), manifest.done), manifest.count)

    def _pairs_needed(self, manifest: Manifest) -> int | None:
        """None until enough pairs differ to tell."""
        differing = deciding_ratio(manifest).nonzero
        if differing < _ENOUGH_DIFFERING and (
            manifest.chunks_done < _ENOUGH_CHUNKS or differing == 1
        ):
            return None
        too_wide = min(_width_of(manifest) / self.width, MAX_COUNT)
        return math.ceil(manifest.done * too_wide**2)


def _width_of(manifest: Manifest) -> float:
    _, low, high = headline(manifest)
    return (high - low) * (100 if manifest.unit == MATCHES else 1)
