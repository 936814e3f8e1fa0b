"""Who decides for each seat, and the compiled loop that asks them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pinochle_sim._engine.steps import ALL_LEGAL, accept, apply, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import CALL, DECISIONS, DONE, WHOLE_VIEW, Answers, View
from pinochle_sim._jit.bits import bit
from pinochle_sim._jit.compile import Kernel, Long, call_at, inline, kernel
from pinochle_sim._jit.structs import Ints, Struct, address_of
from pinochle_sim._rules.seats import EVERY_SEAT, SEATS, Seats


class SearchCounts(Struct):
    """How many decisions a bot has searched, and in how many it had to do without."""

    searches: Long
    fallbacks: Long


@dataclass(frozen=True, eq=False)
class Decider:
    """One of a bot's five decisions, for a block of views."""

    decide: Callable[[View, Any, Answers], None]
    """A kernel or, at far less speed, any Python function."""
    settings: Any
    """What it takes between the view and the answers: a record, if it is a kernel."""
    source: tuple[str, int] | None = None
    """The file and line where a user wrote it."""
    is_program: bool = False
    """Whether it asks another program."""
    uses: object = None
    """Whatever the settings hold only the address of, to keep it alive."""
    counts: SearchCounts | None = None
    extent: int = WHOLE_VIEW
    """How much of the view it reads."""
    promises: bool = False
    """Whether it fills in `goes_to`, if it makes the calls. The steps must all be one size."""


@dataclass(frozen=True)
class Player:
    name: str
    deciders: Sequence[Decider]
    """One for each phase, from `CALL` to `CARD`."""


def passes(seated: Sequence[Player], phase: int) -> dict[Decider, Seats]:
    """The distinct deciders in a phase, and their seats. Each costs a pass over the lanes."""
    found: dict[Decider, Seats] = {}
    for seat, player in enumerate(seated):
        found[player.deciders[phase]] = found.get(player.deciders[phase], 0) | bit(seat)
    return found


def extent_read_by(seated: Sequence[Player]) -> int:
    return min(decider.extent for player in seated for decider in player.deciders)


def can_skip_raises(seated: Sequence[Player]) -> bool:
    """Whether every seat makes promises, and none reads the history of the calls."""
    return extent_read_by(seated) != WHOLE_VIEW and all(p.deciders[CALL].promises for p in seated)


class Lineup(Struct):
    """The passes of every phase, as the compiled loop reads them."""

    extent: int
    """How much of the view any of its bots reads."""
    passes: Annotated[Ints, DECISIONS]
    seats: Annotated[Ints, (DECISIONS, SEATS)]
    settings: Annotated[Ints, (DECISIONS, SEATS), "int64"]
    decide: Annotated[Ints, (DECISIONS, SEATS), "int64"]
    answers: Answers


def line_up(seated: Sequence[Player], phases: Iterable[int] = range(DECISIONS)) -> Lineup | None:
    """Seat four players, North first, if all are compiled. They must then be kept alive."""
    lineup = Lineup.new(extent=extent_read_by(seated))
    for phase in phases:
        for slot, (decider, seats) in enumerate(passes(seated, phase).items()):
            if not isinstance(decider.decide, Kernel):
                return None
            lineup.passes[phase] += 1
            lineup.seats[phase, slot] = seats
            lineup.settings[phase, slot] = address_of(decider.settings)
            lineup.decide[phase, slot] = decider.decide.address
    return lineup


def compiled_lineup(seated: Sequence[Player]) -> Lineup:
    lineup = line_up(seated)
    assert lineup is not None
    return lineup


@inline
def ask_seats(table: Table, lineup: Lineup) -> None:
    """Gather every lane's next decision on the table, ready to be applied."""
    view, answers, phase = table.views, lineup.answers, table.views.phase
    if lineup.passes[phase] == 1:  # With no other bot's answers to keep, none need be copied.
        observe(table, EVERY_SEAT)
        call_at(lineup.decide[phase, 0], view, lineup.settings[phase, 0], table.answers)
        return
    for slot in range(lineup.passes[phase]):
        observe(table, lineup.seats[phase, slot])
        call_at(lineup.decide[phase, slot], view, lineup.settings[phase, slot], answers)
        accept(table, answers)


@kernel
def play_until(table: Table, lineup: Lineup, phase: int) -> bool:
    """Play every lane to the start of a phase, or stop short at an illegal decision."""
    while table.views.phase < phase:
        ask_seats(table, lineup)
        if apply(table) != ALL_LEGAL:
            return False
    return True


@kernel
def play_out(table: Table, lineup: Lineup) -> bool:
    return play_until(table, lineup, DONE)
