"""Finding one hand of a stored run again: from its cards if they were kept, else from the seed."""

import os
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from pinochle_sim._base.errors import InputError, each_note_once, listed, note
from pinochle_sim._base.files import read_path, working_folder_kept
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import whole_number
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.protocol.program import ProgramBot, command_in
from pinochle_sim._bots.seating import seat
from pinochle_sim._bots.stored import announce, has_changed, stored_bot, why_not_to_run
from pinochle_sim._hands.deal_setup import Setup, read_setup
from pinochle_sim._hands.game import Game
from pinochle_sim._hands.records.hand import HandRecord, Origin
from pinochle_sim._hands.records.read import GameRecord, read_record
from pinochle_sim._hands.records.rows import from_row
from pinochle_sim._rules.seats import SEAT_NAMES
from pinochle_sim._rules.text.house import RulesSource
from pinochle_sim._runs.deals.search import DealSearch
from pinochle_sim._runs.plan import FULL, HANDS, MATCHES, PAIRS, Plan
from pinochle_sim._runs.result import RunSource, Stored, StoredResult, open_run
from pinochle_sim._runs.simulate import Simulation
from pinochle_sim._runs.store.manifest import COMPARISON, SIMULATION
from pinochle_sim._runs.store.storage import scan_parts
from pinochle_sim._runs.tables.moves import MOVES
from pinochle_sim._runs.tables.pairs import SEATINGS

Row = Mapping[str, Any]
ROLES = dict(zip(SEATINGS, [("A", "B"), ("B", "A")], strict=True))
"""Who is NS and who is EW, in each of a comparison's seatings."""


@dataclass(frozen=True)
class FoundHand:
    row: Row
    """The hand, at full detail."""
    stored: Row
    """What the run kept of it, if anything."""
    changed: Sequence[str]
    """The bots that are not as they were."""
    from_cards: bool = False
    differs: bool = False
    """Whether it came out unlike what the run kept."""
    has_own_bot: bool = False

    @property
    def as_stored(self) -> bool:
        return self.from_cards or not (self.changed or self.differs)


@dataclass(frozen=True)
class Wanted:
    run: Stored
    match: int | None
    hand: int
    allowed: Sequence[Path | ProgramBot] = ()
    """The programs and files that the user has named. They are run even if they have changed."""

    @property
    def number(self) -> int:
        """In the run's own unit."""
        return self.hand if self.match is None else self.match

    def find(self) -> dict[str, FoundHand]:
        """By seating: a comparison has two, and a simulation one with no name."""
        manifest = self.run.manifest
        if manifest.kind == SIMULATION:
            self._check_hand(self._kept(MATCHES).get("hands"))
        if self._has_moves:
            return self._from_moves()
        if manifest.kind == COMPARISON:
            return self._both_seatings()
        bots, stored, result = self._bots(), self._kept(HANDS), self._kept(MATCHES)
        return {"": self._played(bots, [bots[seat] for seat in SEAT_NAMES], stored, result)}

    @property
    def seatings(self) -> Sequence[str]:
        return SEATINGS if self.run.manifest.kind == COMPARISON else [""]

    def records(self, numbers: range, most: int, seating: str | None = None) -> list[HandRecord]:
        """Up to so many hands of those hands or matches. A comparison has A as NS unless told."""
        seating = seating or self.seatings[0]
        if self._has_moves:
            rows = self._stored_rows(numbers, seating, most)
        else:
            bots = self._bots()
            if changed := self._changed(bots):
                note(
                    f"These hands are as {listed(changed, 'and')} would play now, after a change."
                    + self.run.manifest.how_to_go_back
                )
            sides = [bots[role] for role in ROLES[seating]] if seating else None
            seated = seat(*sides) if sides else [bots[at] for at in SEAT_NAMES]
            rows = [*self._play(seated, numbers)[HANDS].head(most).to_dicts()]
        return [self.record_of(seating, row) for row in rows]

    def record_of(self, seating: str, row: Row) -> HandRecord:
        manifest, roles = self.run.manifest, 2 * ROLES[seating] if seating else SEAT_NAMES
        names = {
            at: manifest.bots[role]["name"] for at, role in zip(SEAT_NAMES, roles, strict=True)
        }
        return from_row(row, self.run.options, self._origin(row), names)

    @cached_property
    def _setup(self) -> Setup:
        return read_setup(self.run.options, **self.run.manifest.setup)

    def _origin(self, row: Row) -> Origin:
        seed, match, hand = self.run.manifest.seed, row.get("match", 0), row["hand"]
        if self._setup.chooses_deals:
            search = DealSearch(self._setup, self.run.options, seed)
            match = int(search.matches_for(np.array([hand]))[0])
        return Origin(seed, match, hand)

    @property
    def _has_moves(self) -> bool:
        return self.run.manifest.detail == FULL or self.run.manifest.keeps_moves

    def _from_moves(self) -> dict[str, FoundHand]:
        try:
            changed = self._changed(self._stored_bots())
        except InputError:  # They are not needed.
            changed = []
        numbers = range(self.number, self.number + 1)
        found = {
            seating: FoundHand(row, row, changed, from_cards=True)
            for seating in self.seatings
            for row in self._stored_rows(numbers, seating, 1, hand=self.hand)
        }
        if not found:  # One match of a pair may outlast the other.
            self._check_hand(max(self._kept(PAIRS)[f"{seating}_hands"] for seating in SEATINGS))
        return found

    def _stored_rows(self, numbers: range, seating: str, most: int, **only: int) -> list[Row]:
        """At full detail, with no bot run."""
        manifest, number = self.run.manifest, pl.col("hand" if self.match is None else "match")
        parts = manifest.parts_of(MOVES if manifest.keeps_moves else HANDS)
        first, last = manifest.chunk_with(numbers[0]), manifest.chunk_with(numbers[-1])
        rows = scan_parts(self.run.source, parts[first : last + 1])
        rows = rows.filter(number.is_between(numbers[0], numbers[-1]), **only)
        found = (rows.filter(seating=seating) if seating else rows).head(most).collect().to_dicts()
        return [self._made_again(row) if manifest.keeps_moves else row for row in found]

    def _made_again(self, moves: Row) -> Row:
        """The seed gives the deal, and the engine all that follows from the moves."""
        seed, match, hand = self._origin(moves)
        in_match = {name: moves[name] for name in moves if name.startswith("match")}
        score = moves.get("match_score_ns", 0), moves.get("match_score_ew", 0)
        game = Game(seed, hand=hand, match=match, score=score, rules=self.run.manifest.rules)
        game._start(self._setup)
        calls, plays = (iter((moves[name] or "").split()) for name in ("auction", "plays"))
        each = calls, *(iter([moves[name]]) for name in ("trump", "sent", "returned")), plays
        while not game.over:
            game.apply(next(each[game._table.views.phase]))
        return in_match | game.result()

    def _both_seatings(self) -> dict[str, FoundHand]:
        bots, pair, found = self._bots(), self._kept(PAIRS), {}
        for seating, (ns, ew) in ROLES.items():
            start = f"{seating}_"
            kept = {key.removeprefix(start): pair[key] for key in pair if key.startswith(start)}
            stored, result = (kept, {}) if self.match is None else ({}, kept)
            if self.hand < result.get("hands", self.hand + 1):  # One match may outlast the other.
                found[seating] = self._played(bots, seat(bots[ns], bots[ew]), stored, result)
        if not found:
            self._check_hand(max(pair[f"{seating}_hands"] for seating in SEATINGS))
        return found

    def _kept(self, table: str) -> Row:
        parts = self.run.manifest.parts_of(table)
        if not parts:
            return {}
        rows = scan_parts(self.run.source, [parts[self.run.manifest.chunk_with(self.number)]])
        numbers = {"match": self.match, "hand": self.hand, "deal": self.hand}
        found = rows.filter(
            **{key: n for key, n in numbers.items() if key in rows.collect_schema()}
        )
        return next(found.collect().iter_rows(named=True), {})

    def _stored_bots(self) -> dict[str, Bot]:
        """None of them is run yet."""
        remedy = (
            "The hand must be played again, so replay it from the folder where it was played. "
            "A run with --detail full can be replayed without its bots."
        )
        bots, options = self.run.manifest.bots, self.run.options
        with each_note_once():
            return {role: stored_bot(then, options, remedy) for role, then in bots.items()}

    def _bots(self) -> dict[str, Bot]:
        """The same, once it is known that they may be run."""
        bots, run = self._stored_bots(), self.run
        for role, bot in bots.items():
            if why := why_not_to_run(bot, run.manifest.bots[role], run.source.path, self.allowed):
                flags = shlex.join(word for own in bot.own_bots for word in ("--bot", own.name))
                raise InputError(
                    f"The hand must be played again, but {why}, so it was not run. "
                    f"If you trust it, add: {flags}"
                )
        announce(bots.values())
        for own in (own for bot in bots.values() for own in bot.own_bots):
            own.load()
        return bots

    def _changed(self, bots: Mapping[str, Bot]) -> list[str]:
        then = self.run.manifest.bots
        names = (then[role]["name"] for role, bot in bots.items() if has_changed(bot, then[role]))
        return list(dict.fromkeys(names))

    def _played(
        self, bots: Mapping[str, Bot], seated: Sequence[Bot], stored: Row, result: Row
    ) -> FoundHand:
        changed = self._changed(bots)
        now = self._play(seated, range(self.number, self.number + 1))
        rows = now[HANDS].filter(hand=self.hand).to_dicts()
        if not rows:
            why = f"The bots have changed since the run: {listed(changed, 'and')}. " * bool(changed)
            raise InputError(
                f"{why}Played again, match {self.match} has no hand {self.hand}. "
                f"Choose one from 0 to {now[HANDS].height - 1}."
            )
        ending = now[MATCHES].row(0, named=True) if result else {}
        differs = not (stored.items() <= rows[0].items() and result.items() <= ending.items())
        has_own_bot = any(bot.has_own_code for bot in seated)
        return FoundHand(rows[0], stored, changed, differs=differs, has_own_bot=has_own_bot)

    def _play(self, seated: Sequence[Bot], numbers: range) -> dict[str, pl.DataFrame]:
        manifest, options = self.run.manifest, self.run.options
        setup = self._setup
        plan = Plan(manifest.unit, manifest.count, manifest.seed, options, tuple(seated), setup)
        with working_folder_kept(), Threads(1) as worker:
            chunk = worker.run(lambda: Simulation(plan, FULL).play(numbers))
        return {table: pl.read_parquet(file.data) for table, file in chunk.parts.items()}

    def _check_hand(self, length: int | None) -> None:
        if length is not None:
            _check_number("hand", self.hand, length, f"Match {self.match}")


def record_in(
    source: RunSource, match: object, rules: RulesSource, **flags: object
) -> GameRecord | None:
    """For a command that takes either a run or a record. A run is a folder."""
    path = None if isinstance(source, StoredResult) else read_path(source, "run or game record")
    if path is not None and not os.path.exists(path):  # noqa: PTH110
        raise InputError(f"There is no game record or run called '{path}'. Check the name.")
    if path is None or not os.path.isfile(path) or path.suffix in (".json", ".parquet"):  # noqa: PTH113
        if rules is not None or any(value is not None for value in flags.values()):
            open_run(source)  # It may be no run at all.
            raise InputError("A run has its own rules. Leave out the options for rules.")
        return None
    if match is not None:
        raise InputError("A game record has no match numbers. Leave out --match.")
    return read_record(path, rules, **flags)


def read_wanted(
    source: RunSource,
    match: object,
    hand: object,
    bots: Sequence[object],
    *,
    from_start: bool = False,
) -> Wanted:
    """With `from_start`, a run of matches needs no match to be named."""
    allowed = [_trusted(typed) for typed in bots]
    run = open_run(source, SIMULATION, COMPARISON)
    manifest, number = run.manifest, whole_number(hand, "The hand's number")
    in_match = None if match is None else whole_number(match, "The match's number")
    if manifest.unit != MATCHES:
        if in_match:  # Separate hands are dealt as match 0.
            raise InputError(f"'{run.name}' played separate hands. Leave out --match.")
        _check_number("hand", number, manifest.done, f"'{run.name}'")
        return Wanted(run, None, number, allowed)
    if in_match is None and not from_start:
        raise InputError(f"'{run.name}' played matches. Say which with --match, counting from 0.")
    in_match = in_match or 0
    _check_number("match", in_match, manifest.done, f"'{run.name}'")
    if number < 0:
        raise InputError(f"There is no hand {number}. Hands are counted from 0.")
    return Wanted(run, in_match, number, allowed)


def _trusted(typed: object) -> Path | ProgramBot:
    command = command_in(typed)
    return read_path(typed, "bot file") if command is None else ProgramBot(command, Path())


def _check_number(what: str, number: int, count: int, owner: str) -> None:
    if not 0 <= number < count:
        remedy = f"Choose one from 0 to {count - 1:,}." if count else "It was stopped too soon."
        raise InputError(f"{owner} has no {what} {number:,}. {remedy}")
