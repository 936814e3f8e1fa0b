"""What is to be trained, and against whom."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache, cached_property
from typing import Any, TypeVar

import numpy as np

from pinochle_sim._base.errors import InputError
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.catalog import LEARNED
from pinochle_sim._bots.learned import SLOWNESS
from pinochle_sim._bots.learned.weights import LearnedWeights
from pinochle_sim._bots.parse import parse_bot
from pinochle_sim._learning.train.league import TrainingTable
from pinochle_sim._rules.decks import DOUBLE, SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._search.bid_model.model_file import shipped_model

T = TypeVar("T")

_ITSELF, _EARLIER = "itself", "an earlier generation"
_BY_MODEL = "standard:estimator=calibrated"
_LEAGUE = {
    (_ITSELF, _ITSELF): 4.5,
    (_ITSELF, _EARLIER): 2,
    (_ITSELF, "standard"): 4.5,
    (_ITSELF, _BY_MODEL): 1,
    (_ITSELF, "easy"): 1,
    (_ITSELF, "club"): 3,
    (_ITSELF, "club:skill=1"): 0.5,
    (_ITSELF, "club:skill=5"): 0.5,
    ("club", "club"): 1,
    ("club", _ITSELF): 1,
    ("club:skill=5", "standard"): 0.5,
    ("standard", "standard"): 0.5,
}
"""The learner's partner and opponents, and their share of the tables. With only itself as partner,
it would invent signals that no person gives or reads."""
_VARIED = {
    SINGLE: {
        **{(250, 4): 30, (200, 4): 7, (150, 4): 7, (300, 4): 2},
        **{(250, 3): 10, (200, 3): 7, (150, 3): 6, (200, 2): 2, (200, 1): 2},
        **{(250, 0): 10, (200, 0): 8, (150, 0): 8, (100, 0): 1},
    },
    DOUBLE: {(50, 0): 86, (50, 3): 7, (50, 4): 7},
}
"""Minimum bids and numbers of cards passed, and their share of the tables."""


@dataclass(frozen=True)
class TrainingPlan:
    """As a checkpoint stores it."""

    rules: dict[str, Any]
    seed: int
    against: list[str] = field(default_factory=list)
    rounds: int = 30
    width: int = 256
    start: str | None = None
    vary_rules: bool = False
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

    @cached_property
    def rule_sets(self) -> dict[Options, float]:
        """Each with its share of the tables."""
        options = self.options
        shares = _VARIED[options.deck] if self.vary_rules else {}
        varied = {replace(options, min_bid=bid, pass_cards=n): shares[bid, n] for bid, n in shares}
        return {options: max(shares.values(), default=1), **varied}

    def tables(
        self, count: int, earlier: Sequence[LearnedWeights], chance: np.random.Generator
    ) -> list[TrainingTable]:
        pairs = {(_ITSELF, name): 1.0 for name in self.against} or _LEAGUE

        def seated(name: str, options: Options) -> Bot | None:
            if name == _EARLIER and earlier:
                weights = earlier[int(chance.integers(len(earlier)))]
                return replace(built_in(LEARNED, options), own_weights=weights)
            if name == _BY_MODEL and not self.against and not shipped_model(options):
                name = "standard"
            return None if name in (_ITSELF, _EARLIER) else self._bot(name, options)

        each = (_in_proportion(shares, count, chance) for shares in (self.rule_sets, pairs))
        return [
            TrainingTable(options, seated(partner, options), seated(opponents, options))
            for options, (partner, opponents) in zip(*each, strict=True)
        ]

    def check_opponents(self) -> None:
        for name in self.against:
            bot = self._bot(name, self.options)
            if bot.in_python or bot.slowness > SLOWNESS:
                raise InputError(
                    f"Training plays out millions of hands, and {bot.name!r} is too slow for that. "
                    "Name a compiled bot with no search, such as club or standard."
                )

    @cached_property
    def _bot(self) -> Callable[[str, Options], Bot]:
        return cache(parse_bot)


def _in_proportion(shares: Mapping[T, float], count: int, chance: np.random.Generator) -> list[T]:
    """So many of the keys, shuffled. Each comes as often as its share says, to within one."""
    keys, ends = list(shares), np.cumsum(list(shares.values()))
    places = (chance.permutation(count) + chance.random()) / count * ends[-1]
    return [keys[at] for at in np.searchsorted(ends, places)]
