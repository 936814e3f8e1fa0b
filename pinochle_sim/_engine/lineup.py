"""Who decides for each seat, and the loop that asks them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pinochle_sim._engine.steps import ALL_LEGAL, accept, apply, observe
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import DECISIONS, DONE, Answers, View
from pinochle_sim._jit.bits import bit
from pinochle_sim._jit.compile import Kernel, call_at, kernel
from pinochle_sim._jit.records import Ints, Record, address_of
from pinochle_sim._rules.seats import SEATS


@dataclass(frozen=True, eq=False)
class Player:
    """A bot that is ready to play."""

    name: str
    decisions: Sequence[Kernel[[View, Any, Answers], None]]
    """A kernel for each phase, from `CALL` to `CARD`."""
    settings: Record
    """The record that its kernels take between the view and the answers."""


class Lineup(Record):
    """For each phase, the distinct players at the table. Each costs a pass over the lanes."""

    players: int
    seats: Annotated[Ints, SEATS]
    settings: Annotated[Ints, SEATS, "int64"]
    decide: Annotated[Ints, (SEATS, DECISIONS), "int64"]
    answers: Answers


def line_up(seated: Sequence[Player]) -> Lineup:
    """Seat four players, North first. The lineup is good only while they are kept alive."""
    players = list(dict.fromkeys(seated))
    lineup = Lineup.new(players=len(players))
    for slot, player in enumerate(players):
        lineup.seats[slot] = sum(bit(seat) for seat in range(SEATS) if seated[seat] is player)
        lineup.settings[slot] = address_of(player.settings)
        for phase, decision in enumerate(player.decisions):
            lineup.decide[slot, phase] = decision.address
    return lineup


@kernel
def play_out(table: Table, lineup: Lineup) -> int:
    """Play every lane to the end of its hand, or return the lane of an illegal decision."""
    view, answers = table.views, lineup.answers
    while view.phase != DONE:
        for slot in range(lineup.players):
            observe(table, lineup.seats[slot])
            call_at(lineup.decide[slot, view.phase], view, lineup.settings[slot], answers)
            accept(table, answers)
        fault = apply(table)
        if fault != ALL_LEGAL:
            return fault
    return ALL_LEGAL
