"""What a run is to play. The plan alone fixes every row and tally."""

from dataclasses import dataclass

from pinochle_sim._bots.catalog import Bot, read_bot
from pinochle_sim._engine.schedule import Sitting
from pinochle_sim._errors import InputError, choose
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.counts import read_count, read_seed

DEFAULT_HANDS = 1_000_000
DETAILS = SUMMARY, HANDS, FULL = "summary", "hands", "full"


@dataclass(frozen=True)
class Plan:
    unit: str
    """What is counted and numbered: `hands` or `matches`."""
    count: int
    seed: int
    options: Options
    bots: tuple[Bot, ...]
    """One for each seat, North first."""
    detail: str

    @property
    def matches(self) -> bool:
        return self.unit == "matches"

    def sitting(self, numbers: range) -> Sitting:
        # Seats with the same bot share a player, and so one pass over the lanes.
        players = {bot.name: bot.player() for bot in self.bots}
        seated = [players[bot.name] for bot in self.bots]
        return Sitting(self.options.rules(), seated, self.seed, numbers, matches=self.matches)


def read_plan(
    hands: object,
    matches: object,
    ns: object,
    ew: object,
    seed: object,
    detail: object,
    options: Options,
) -> Plan:
    if hands is not None and matches is not None:
        raise InputError("Give a number of hands or a number of matches, not both.")
    unit, typed = ("hands", hands) if matches is None else ("matches", matches)
    return Plan(
        unit,
        DEFAULT_HANDS if typed is None else read_count(typed, unit),
        read_seed(seed),
        options,
        (read_bot(ns, options), read_bot(ew, options)) * 2,
        choose("detail", detail, DETAILS),
    )
