"""The built-in bots, and a bot as a user has put it together."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from pinochle_sim._bots import easy, random, standard
from pinochle_sim._bots.estimators import BASELINES, ESTIMATOR, Estimator
from pinochle_sim._bots.own import OwnBot
from pinochle_sim._bots.settings import NoSettings, Setting, settings_of
from pinochle_sim._bots.standard import baselines, calibrated
from pinochle_sim._engine.lineup import Decider, Player
from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP
from pinochle_sim._jit.cache import layer_digest
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.options import Options


class BuiltIn(NamedTuple):
    meaning: str
    decisions: Sequence[Any]
    record: type[Record]
    takes_estimator: bool = False

    @property
    def settings(self) -> dict[str, Setting]:
        return settings_of(self.record)


BUILT_IN = {
    "random": BuiltIn("Any legal card, and a bid now and then.", random.DECISIONS, NoSettings),
    "easy": BuiltIn(
        "A beginner, who bids on what it sees and plays high.", easy.DECISIONS, NoSettings
    ),
    "standard": BuiltIn(
        "A good club player, who counts cards.", standard.DECISIONS, standard.Settings, True
    ),
}

SKILLS = {"bidding": (CALL, TRUMP), "exchange": (SEND, RETURN), "play": (CARD,)}
PARTNER = "partner"
HELPERS = {
    "bidding": "Another bot that makes the calls and names trump for it.",
    "exchange": "Another bot that sends and returns cards for it.",
    "play": "Another bot that plays the cards for it.",
    PARTNER: "Another bot for the side's second seat, South or West.",
}
"""The settings that every bot takes."""


@dataclass(frozen=True)
class Bot:
    """A bot under one table's rules."""

    base: str
    """What its name starts with: a built-in bot, a file or an object's class."""
    kind: str
    """The built-in bot that makes whatever decisions are left to it."""
    options: Options
    settings: Mapping[str, int]
    """All of that bot's settings."""
    helpers: Mapping[str, "Bot"]
    changes: Mapping[str, str]
    """What was typed after the colon, in its plainest form."""
    own: OwnBot | None = None
    estimator: Estimator = Estimator()  # noqa: RUF009 - It is frozen.

    @property
    def name(self) -> str:
        changes = ",".join(f"{key}={value}" for key, value in self.changes.items())
        return f"{self.base}:{changes}" if changes else self.base

    @property
    def declared(self) -> dict[str, Setting]:
        return BUILT_IN[self.kind].settings

    @property
    def keys(self) -> list[str]:
        """All that may follow its name."""
        return [*self.shown_settings(), *HELPERS]

    @property
    def partner(self) -> "Bot":
        return self.helpers.get(PARTNER, self)

    @property
    def in_python(self) -> bool:
        """Whether any decision on its side is plain Python, and so hundreds of times as slow."""
        own = self.own is not None and self.own.in_python
        return own or any(helper.in_python for helper in self.helpers.values())

    def player(self) -> Player:
        """A fresh player. It may take several seats, and no memory passes between them."""
        deciders = self._built_in
        if self.estimator.model is not None:
            bidding = calibrated.deciders(self.estimator.model, self.settings["boldness"])
            deciders = [*bidding, *self._built_in[SEND:]]
        if self.own is not None:
            deciders = self.own.with_python(self.own.with_compiled(deciders), self.options)
        for skill, phases in SKILLS.items():
            if skill in self.helpers:
                theirs = self.helpers[skill].player().deciders
                deciders = [theirs[at] if at in phases else own for at, own in enumerate(deciders)]
        return Player(self.name, deciders)

    @cached_property
    def record(self) -> Any:
        """Its settings, as its kernels read them."""
        record: Any = BUILT_IN[self.kind].record.new(**self.settings)
        if self.estimator.name in BASELINES:
            record.baseline = BASELINES.index(self.estimator.name) + 1
        return record

    @cached_property
    def _built_in(self) -> list[Decider]:
        """These remember nothing, so every player can share them."""
        decisions = list(BUILT_IN[self.kind].decisions)
        if self.estimator.name in BASELINES:
            decisions[:SEND] = baselines.call, baselines.name_trump
        return [Decider(decision, self.record) for decision in decisions]

    @property
    def takes_estimator(self) -> bool:
        return BUILT_IN[self.kind].takes_estimator

    def shown_settings(self) -> dict[str, int | str]:
        shown = {name: setting.show(self.settings[name]) for name, setting in self.declared.items()}
        return {ESTIMATOR: self.estimator.name, **shown} if self.takes_estimator else shown

    def describe(self) -> dict[str, Any]:
        """What a run records. Two bots with one fingerprint play alike."""
        helpers = {key: helper.describe() for key, helper in sorted(self.helpers.items())}
        model = self.estimator.model
        bids_by = model.fingerprint if model else self.estimator.name
        code = layer_digest("_bots"), self.kind, bids_by, self.own and self.own.code
        identity = code, dict(self.settings), [(k, h["fingerprint"]) for k, h in helpers.items()]
        fingerprint = hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
        settings = self.shown_settings() | helpers
        return {"name": self.name, "fingerprint": fingerprint, "settings": settings}


def seat(ns: Bot, ew: Bot) -> tuple[Bot, ...]:
    return ns, ew, ns.partner, ew.partner


def players(bots: Sequence[Bot]) -> list[Player]:
    """Seats with the same bot share a player, and so one pass over the lanes."""
    firsts = [bots.index(bot) for bot in bots]
    made = {first: bots[first].player() for first in dict.fromkeys(firsts)}
    return [made[first] for first in firsts]
