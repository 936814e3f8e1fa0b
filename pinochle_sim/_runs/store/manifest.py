"""`manifest.json`: what a run is, and how far it has come. docs/reference.md gives the format."""

import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count as numbers_from
from itertools import pairwise, takewhile
from typing import Any, NamedTuple, get_origin, get_type_hints

import polars as pl

from pinochle_sim._base.version import __version__
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.fingerprints import is_description
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES
from pinochle_sim._rules.text import house
from pinochle_sim._runs.plan import FULL, HANDS, MATCHES, PAIRS, Plan
from pinochle_sim._runs.tables.moves import MOVES
from pinochle_sim._runs.tables.tallies import Tallies

NAME = "manifest.json"
FORMAT_VERSION = 1
SIMULATION, COMPARISON, SWEEP, CALIBRATION = "simulation", "comparison", "sweep", "calibration"
ROLES = {SIMULATION: SEAT_NAMES, COMPARISON: ("A", "B"), SWEEP: ("A", "B"), CALIBRATION: ("table",)}
"""Whom each kind of run must have a bot for."""

_IF_ABSENT: dict[str, Any] = {"setup": {}, "asked": {}, "extended_at": [], "sample": {}}
_IF_ABSENT |= {"keeps_moves": False}
_PART_PATH = re.compile(r"(\w+/)?[\w-]+\.(parquet|json|toml)")


class Part(NamedTuple):
    path: str
    """From the run's folder, with forward slashes."""
    rows: int
    bytes: int
    sha256: str


def part_path(table: str, chunk: int) -> str:
    return f"{table}/part-{chunk:09}.parquet"


def chunk_in(path: str) -> int | None:
    """The reverse of `part_path`. Any other file belongs to no chunk."""
    found = re.fullmatch(r"\w+/part-([0-9]{9})\.parquet", path)
    return int(found[1]) if found else None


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
    asked: dict[str, Any] = field(default_factory=dict)
    """The options that only this kind of run has."""
    keeps_moves: bool = False
    finished: bool = False
    chunk_size: int = 0
    extended_at: list[int] = field(default_factory=list)
    """The counts at which it once ended. The chunk before each may be short."""
    chunks_done: int = 0
    """Chunks are recorded in order, so these are the first ones."""
    tallies: Tallies = field(default_factory=Counter)
    standouts: list[dict[str, Any]] = field(default_factory=list)
    sample: dict[str, Any] = field(default_factory=dict)
    """With a user's bot, the longest `chunk` and its `tallies`, to check the bot against later."""
    parts: tuple[Part, ...] = ()

    @classmethod
    def of(cls, kind: str, plan: Plan, bots: Mapping[str, Bot], detail: str) -> "Manifest":
        described = {role: bot.describe() for role, bot in bots.items()}
        asked = plan.seed, plan.unit, plan.count, detail, plan.options.by_name()
        moves = kind in (SIMULATION, COMPARISON) and plan.keeps_moves(detail)
        return cls(kind, __version__, *asked, described, plan.setup.by_name(), keeps_moves=moves)

    @property
    def options(self) -> Options:
        return house.read_options(self.rules)

    @property
    def done(self) -> int:
        """How many hands or matches are recorded."""
        return self.chunk(self.chunks_done).start if self.chunks_done else 0

    @property
    def row_tables(self) -> list[str]:
        """The tables that have a part for each chunk."""
        if self.kind == COMPARISON:
            return [PAIRS] * (self.detail == PAIRS) + [MOVES] * self.keeps_moves
        kept = {HANDS: self.detail in (HANDS, FULL), MATCHES: self.unit == MATCHES}
        kept[MOVES] = self.keeps_moves
        return [table for table in kept if kept[table] and self.kind == SIMULATION]

    @property
    def how_to_go_back(self) -> str:
        """A sentence to add when a bot has changed, if that may have come with an upgrade."""
        said = (
            f" The run was played by pinsim {self.release}. To use its bots, install that release."
        )
        return said * (self.release != __version__)

    def parts_of(self, table: str) -> list[Part]:
        """One for each chunk, in order."""
        return [part for part in self.parts if part.path.startswith(f"{table}/")]

    def chunk(self, number: int) -> range:
        """The hands or matches in a chunk. Past the last, there are none."""
        for start, stop in pairwise([0, *self.extended_at, self.count]):
            starts = range(start, stop, self.chunk_size)
            if number < len(starts):
                return range(starts[number], min(starts[number] + self.chunk_size, stop))
            number -= len(starts)
        return range(self.count, self.count)

    def chunks_left(self) -> Iterator[range]:
        return takewhile(bool, map(self.chunk, numbers_from(self.chunks_done)))

    def chunk_with(self, unit: int) -> int:
        return bisect_right(range(self.chunks_done), unit, key=lambda at: self.chunk(at).stop)

    def encode(self) -> bytes:
        document = {"format_version": FORMAT_VERSION, **vars(self)}
        document["tallies"] = dict(sorted(self.tallies.items()))
        document["parts"] = [part._asdict() for part in self.parts]
        if not self.sample:
            del document["sample"]
        return f"{json.dumps(document, indent=1)}\n".encode()


def decode(document: dict[str, Any]) -> Manifest:
    """It raises one of Python's own errors at anything that a run could not have written."""
    hints = get_type_hints(Manifest)
    values = {name: (_IF_ABSENT | document)[name] for name in hints}
    values["tallies"] = Counter({key: int(count) for key, count in values["tallies"].items()})
    values["parts"] = tuple(Part(*(part[key] for key in Part._fields)) for part in values["parts"])
    if not all(isinstance(values[name], get_origin(hint) or hint) for name, hint in hints.items()):
        raise TypeError("a value has the wrong type")
    # A rule that is newer than the run had its default.
    values["rules"] = house.read_options(values["rules"]).by_name()
    manifest = Manifest(**values)
    checks = _lists_its_parts, _says_who_played, _has_a_true_sample
    if manifest.kind in ROLES and not all(check(manifest) for check in checks):
        raise ValueError("something is left out")
    return manifest


def _lists_its_parts(manifest: Manifest) -> bool:
    """A part that was struck from the list would be skipped in silence."""
    listed = ([chunk_in(p.path) for p in manifest.parts_of(table)] for table in manifest.row_tables)
    return (
        all(_PART_PATH.fullmatch(part.path) for part in manifest.parts)
        and all(
            len(chunks) == manifest.chunks_done and chunks == [*range(len(chunks))]
            for chunks in listed
        )
        and 0 <= manifest.done <= manifest.count
    )


def _says_who_played(manifest: Manifest) -> bool:
    bots = manifest.bots
    return {*ROLES[manifest.kind]} <= bots.keys() and all(map(is_description, bots.values()))


def _has_a_true_sample(manifest: Manifest) -> bool:
    sample = manifest.sample
    return not sample or (
        type(sample["chunk"]) is int
        and 0 <= sample["chunk"] < manifest.chunks_done
        and isinstance(sample["tallies"], dict)
    )


def swept_values(manifest: Manifest, table: pl.DataFrame) -> dict[str, list[Any]]:
    """Each name of a sweep with its values, in the order played. They are its first columns."""
    names = table.columns[: table.columns.index(manifest.unit)]
    return {name: table[name].unique(maintain_order=True).to_list() for name in names}
