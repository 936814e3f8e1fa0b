"""`manifest.json`: what a run is, and how far it has come. docs/output.md gives the format."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, get_origin, get_type_hints

from pinochle_sim._bots.catalog import Bot
from pinochle_sim._errors import InputError, quoted
from pinochle_sim._runs.plan import Plan
from pinochle_sim._runs.tallies import Tallies
from pinochle_sim._version import __version__

NAME = "manifest.json"
FORMAT_VERSION = 1
SIMULATION, COMPARISON, SWEEP, CALIBRATION = "simulation", "comparison", "sweep", "calibration"

_IF_ABSENT: dict[str, Any] = {"setup": {}}
_PART_PATH = re.compile(r"(\w+/)?[\w-]+\.(parquet|json|toml)")


class Part(NamedTuple):
    path: str
    """From the run's folder, with forward slashes."""
    rows: int
    bytes: int
    sha256: str


@dataclass(frozen=True)
class Manifest:
    kind: str
    release: str
    seed: int
    unit: str
    count: int
    detail: str
    rules: dict[str, Any]
    bots: dict[str, dict[str, Any]]
    setup: dict[str, Any] = field(default_factory=dict)
    """What was fixed for every deal, as `Setup.by_name` gives it."""
    finished: bool = False
    chunk_size: int = 0
    chunks_done: int = 0
    """Chunks are recorded in order, so these are the first ones."""
    tallies: Tallies = field(default_factory=Counter)
    standouts: list[dict[str, Any]] = field(default_factory=list)
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, kind: str, plan: Plan, bots: Mapping[str, Bot], detail: str) -> "Manifest":
        described = {role: bot.describe() for role, bot in bots.items()}
        asked = plan.seed, plan.unit, plan.count, detail, plan.options.by_name()
        return cls(kind, __version__, *asked, described, plan.setup.by_name())

    @property
    def done(self) -> int:
        """How many hands or matches are recorded."""
        return min(self.chunks_done * self.chunk_size, self.count)

    def encode(self) -> bytes:
        document = {"format_version": FORMAT_VERSION, **vars(self)}
        document["tallies"] = dict(sorted(self.tallies.items()))
        document["parts"] = [part._asdict() for part in self.parts]
        return f"{json.dumps(document, indent=1)}\n".encode()


def read_manifest(folder: Path) -> Manifest:
    path = folder / NAME
    try:
        document = json.loads(path.read_bytes())
        version = document["format_version"]
        if version == FORMAT_VERSION:
            return _decode(document)
    except (FileNotFoundError, NotADirectoryError):
        why = f"it has no {NAME}" if folder.is_dir() else "there is no such folder"
        why = "it is a file, and a run is a whole folder" if folder.is_file() else why
        raise InputError(
            f"'{folder}' is not a pinsim run: {why}. Name the folder that was given as --out."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read '{path}': {error.strerror}.") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError(f"'{path}' is damaged, or is not a pinsim run's manifest.") from None
    raise InputError(
        f"The run in '{folder}' has format version {quoted(version)}, and this release reads "
        f"version {FORMAT_VERSION}. Upgrade pinochle-sim."
    )


def _decode(document: dict[str, Any]) -> Manifest:
    hints = get_type_hints(Manifest)
    values = {name: (_IF_ABSENT | document)[name] for name in hints}
    values["tallies"] = Counter({key: int(count) for key, count in values["tallies"].items()})
    values["parts"] = tuple(Part(*(part[key] for key in Part._fields)) for part in values["parts"])
    if not all(isinstance(values[name], get_origin(hint) or hint) for name, hint in hints.items()):
        raise TypeError("a value has the wrong type")
    if not all(_PART_PATH.fullmatch(part.path) for part in values["parts"]):
        raise ValueError("a part lies outside the run's folder")
    return Manifest(**values)
