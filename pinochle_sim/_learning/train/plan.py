"""What is to be trained, and against whom."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from pinochle_sim._base.errors import InputError
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.learned import SLOWNESS
from pinochle_sim._bots.parse import parse_bot
from pinochle_sim._learning.train.rounds import TrainingTable
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import read_options

_ITSELF, _SLOWEST = None, SLOWNESS
_MIX = (
    *[(_ITSELF, "standard")] * 8,
    *[(_ITSELF, _ITSELF)] * 2,
    *[(_ITSELF, "easy")] * 2,
    *[(_ITSELF, "club")] * 2,
    (_ITSELF, "club:skill=1"),
    (_ITSELF, "club:skill=5"),
    (_ITSELF, "standard:estimator=calibrated"),
    (_ITSELF, "standard:play=club"),
    ("standard", "standard"),
    ("club", "club"),
)
"""The learner's partner and opponents, at a table for each share of a round."""


@dataclass(frozen=True)
class TrainingPlan:
    """As a checkpoint stores it."""

    rules: dict[str, Any]
    seed: int
    against: list[str] = field(default_factory=list)
    rounds: int = 30
    width: int = 256
    start: str | None = None
    deals: int = 100_000
    """For each closing comparison."""

    @property
    def options(self) -> Options:
        return read_options(self.rules)

    def by_name(self) -> dict[str, Any]:
        return asdict(self)

    def of_learning(self) -> dict[str, Any]:
        """All that the networks depend on."""
        return {name: value for name, value in self.by_name().items() if name != "deals"}

    def resumed_as(self, wanted: "TrainingPlan") -> "TrainingPlan":
        was, now = ({**plan.options.by_name(), **plan.of_learning()} for plan in (self, wanted))
        for name in (name for name in was if name != "rules" and was[name] != now.get(name)):
            raise InputError(
                f"That training began with {name} {was[name] or 'unset'}, not {now.get(name)}. "
                "Leave the option out, or train afresh in another folder."
            )
        return wanted

    def tables(self) -> Sequence[TrainingTable]:
        pairs = [(_ITSELF, name) for name in self.against] or _MIX
        bots = {name: self._bot(name) for pair in pairs for name in pair if name}
        return [TrainingTable(*(bots[name] if name else None for name in pair)) for pair in pairs]

    def _bot(self, name: str) -> Bot:
        bot = parse_bot(name, self.options)
        if bot.in_python or bot.slowness > _SLOWEST:
            raise InputError(
                f"Training plays out millions of hands, and {bot.name!r} is too slow for that. "
                "Name a compiled bot with no search, such as club or standard."
            )
        return bot
