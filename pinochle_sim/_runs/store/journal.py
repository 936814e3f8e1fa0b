"""The chunks recorded since the manifest was last saved, a line of JSON each.

A long run's manifest is too large to save after every chunk, and a line is not.
"""

import json
from collections.abc import Sequence
from typing import Any

from pinochle_sim._runs.store.manifest import Manifest, Part

JOURNAL = ".journal"
_MOVING = ("chunks_done", "tallies", "standouts", "sample")


def line_for(manifest: Manifest, new_parts: Sequence[Part]) -> bytes:
    entry = {name: getattr(manifest, name) for name in _MOVING}
    return f"{json.dumps(entry | {'parts': [part._asdict() for part in new_parts]})}\n".encode()


def caught_up(document: dict[str, Any], journal: bytes) -> dict[str, Any]:
    """A saved manifest, with each chunk that follows on from it."""
    for line in journal.split(b"\n")[:-1]:  # A crash or a full disk may cut the last one short.
        try:
            entry = json.loads(line)
        except ValueError:  # A power cut may leave anything.
            break
        if entry["chunks_done"] == document["chunks_done"] + 1:
            document["parts"] += entry.pop("parts")
            document |= entry
    return document
