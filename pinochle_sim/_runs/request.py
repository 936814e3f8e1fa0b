"""What `simulate` or `compare` was asked for, as it was typed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._hands.deal_setup import Setup, read_setup
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, read_options

Arguments = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Request:
    """None stands for whatever was left out, which a resumed run takes from its folder."""

    bots: Arguments
    separate: object
    """How many separate hands or deals."""
    matches: object
    seed: object
    rules: RulesSource
    rule_flags: Arguments
    setup: Arguments
    extras: Arguments
    """The options that only this kind of run has."""
    read_bot: Callable[[object, Options], Bot] = read_bot

    @property
    def has_count(self) -> bool:
        return self.separate is not None or self.matches is not None

    def options_and_setup(self) -> tuple[Options, Setup]:
        options = read_options(self.rules, **self.rule_flags)
        return options, read_setup(options, **self.setup)
