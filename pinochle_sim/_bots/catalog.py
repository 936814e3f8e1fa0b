"""The built-in bots, and reading `NAME[:key=value,...]`."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pinochle_sim._bots import easy, random, standard
from pinochle_sim._bots.settings import NoSettings, settings_of
from pinochle_sim._engine.lineup import Player
from pinochle_sim._errors import InputError, choose, quoted
from pinochle_sim._jit.cache import layer_digest
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.options import Options

_BUILT_IN: dict[str, tuple[Any, type[Record]]] = {
    "random": (random.DECISIONS, NoSettings),
    "easy": (easy.DECISIONS, NoSettings),
    "standard": (standard.DECISIONS, standard.Settings),
}


@dataclass(frozen=True)
class Bot:
    """A bot as a user chose it, under one table's rules."""

    name: str
    """The choice in its plainest form: lower case, and only the settings that were changed."""
    kind: str
    settings: Mapping[str, int]
    """Every setting, defaults included."""

    def player(self) -> Player:
        decisions, record = _BUILT_IN[self.kind]
        return Player(self.name, decisions, record.new(**self.settings))

    def describe(self) -> dict[str, Any]:
        """What a run records. Two bots with one fingerprint play alike."""
        declared = settings_of(_BUILT_IN[self.kind][1])
        settings = {name: declared[name].show(value) for name, value in self.settings.items()}
        identity = repr((layer_digest("_bots"), self.kind, settings))
        fingerprint = hashlib.sha256(identity.encode()).hexdigest()[:16]
        return {"name": self.name, "fingerprint": fingerprint, "settings": settings}


def read_bot(typed: object, options: Options) -> Bot:
    if not isinstance(typed, str):
        raise InputError(f"A bot is named by text, such as 'standard', not {quoted(typed)}.")
    name, _, changes = typed.partition(":")
    kind = choose("bot", name, _BUILT_IN)
    declared = settings_of(_BUILT_IN[kind][1])
    chosen: dict[str, int] = {}
    for change in filter(str.strip, changes.split(",")):
        key, equals, value = change.partition("=")
        if not declared:
            raise InputError(f"The bot {kind!r} has no settings, so leave out {quoted(changes)}.")
        key = choose("setting", key.replace("-", "_"), declared)
        if not equals or key in chosen:
            raise InputError(f"Give the setting {key} one value, as in {kind}:{key}=VALUE.")
        chosen[key] = declared[key].read(key, value.strip())

    defaults = {key: setting.defaults[options.pass_cards] for key, setting in declared.items()}
    settings = defaults | chosen
    changed = [f"{k}={declared[k].show(v)}" for k, v in settings.items() if v != defaults[k]]
    return Bot(f"{kind}:{','.join(changed)}" if changed else kind, kind, settings)
