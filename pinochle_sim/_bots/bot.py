"""A bot as a user has put it together."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import Any

from pinochle_sim._bots import dial, learned, searching
from pinochle_sim._bots.catalog import BUILT_IN, DIAL, EXPERT, LEARNED, MASTER, WEIGHTS
from pinochle_sim._bots.estimators import BASELINES, ESTIMATOR, Estimator, default_estimator
from pinochle_sim._bots.fingerprints import fingerprint
from pinochle_sim._bots.learned.weights import SHIPPED, LearnedWeights
from pinochle_sim._bots.learned.weights_file import shipped_weights
from pinochle_sim._bots.protocol.program import ProgramBot
from pinochle_sim._bots.settings import SKILL, USUAL_SKILL, Setting, filled
from pinochle_sim._bots.standard import DECISIONS as STANDARD_DECISIONS
from pinochle_sim._bots.standard import baselines, calibrated
from pinochle_sim._bots.user.bot import UserBot
from pinochle_sim._bots.user.settings import Value
from pinochle_sim._engine.lineup import Decider, Player
from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP
from pinochle_sim._jit.ahead import AnyKernel
from pinochle_sim._jit.structs import dtype_of
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._search import search
from pinochle_sim._search.match_table import MatchTable

PARTS_OF_PLAY = {"bidding": (CALL, TRUMP), "exchange": (SEND, RETURN), "play": (CARD,)}
PARTNER = "partner"
HELPERS = {
    "bidding": "Another bot that makes the calls and names trump for it.",
    "exchange": "Another bot that sends and returns cards for it.",
    "play": "Another bot that plays the cards for it.",
    PARTNER: "Another bot for the side's second seat, South or West.",
}
"""The settings that every bot takes."""
_OF_BIDDING = ("boldness", "good_partner")
"""The settings that apply whatever the estimator."""
_PYTHON_SLOWNESS = 128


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
    own: UserBot | None = None
    estimator: Estimator = Estimator()  # noqa: RUF009 - It is frozen.
    own_changes: Collection[str] = ()
    """Which of a user's own settings are not as its code has them."""
    own_weights: LearnedWeights | None = None
    """In place of the shipped ones."""
    typed: frozenset[str] = field(default=frozenset(), compare=False)
    """The settings that were typed after its name, even at their defaults."""

    def __getstate__(self) -> dict[str, Any]:
        """What is cached holds kernels, which a cluster's worker must compile for itself."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def name(self) -> str:
        changes = ",".join(f"{key}={value}" for key, value in self.changes.items())
        return f"{self.base}:{changes}" if changes else self.base

    @property
    def spelt_out(self) -> str:
        """Its name with no file in it, if its settings are all that there is to it."""
        if (
            self.helpers
            or self.own
            or self.own_weights
            or self.estimator != built_in(self.kind, self.options).estimator
        ):
            return self.name
        usual = self.defaults | ({SKILL: USUAL_SKILL} if SKILL in self.settings else {})
        changed = (name for name in self.settings if self.settings[name] != usual[name])
        shown = {name: str(self.declared[name].show(self.settings[name])) for name in changed}
        return replace(self, base=self.kind, changes=shown).name

    @cached_property
    def declared(self) -> dict[str, Setting]:
        return BUILT_IN[self.kind].settings(self.options.deck)

    @property
    def keys(self) -> list[str]:
        """All that may follow its name."""
        return [*self.every_setting(), *HELPERS]

    @property
    def own_settings(self) -> dict[str, Value]:
        """A user's own. A name that the built-in bot has too means the built-in bot's."""
        found = self.own.settings if self.own else {}
        return {
            name: found[name] for name in found if name not in (*self.declared, *HELPERS, ESTIMATOR)
        }

    @property
    def partner(self) -> "Bot":
        return self.helpers.get(PARTNER, self)

    @property
    def in_python(self) -> bool:
        """Whether any decision on its side is plain Python, or is asked of a program by Python."""
        own = self.own is not None and self.own.in_python
        return own or any(helper.in_python for helper in self.helpers.values())

    @property
    def may_improve(self) -> bool:
        """Whether a later release may play it otherwise, so that a run must keep its moves."""
        helpers = self.helpers.values()
        return not BUILT_IN[self.kind].decisions or any(each.may_improve for each in helpers)

    @property
    def shows_meld(self) -> bool:
        """Whether its jumps are a code for its meld."""
        if "bidding" in self.helpers:
            return self.helpers["bidding"].shows_meld
        settings = self.without_search.settings
        return bool(settings.get("jumps") or settings.get("meld_bids"))

    @property
    def own_bots(self) -> Iterator[UserBot]:
        """Users' code, in it and in its helpers."""
        if self.own is not None:
            yield self.own
        for helper in self.helpers.values():
            yield from helper.own_bots

    @property
    def programs(self) -> list[ProgramBot]:
        return [own for own in self.own_bots if isinstance(own, ProgramBot)]

    @property
    def has_own_code(self) -> bool:
        return any(self.own_bots)

    @property
    def slowness(self) -> int:
        """Roughly how many times as long as `standard` its side takes, to size the work by."""
        own = _PYTHON_SLOWNESS if self.own is not None and self.own.in_python else 1
        if self.kind == DIAL:
            own = max(own, *(mark.slowness for mark in self.marks))
        elif not BUILT_IN[self.kind].decisions:
            own = learned.SLOWNESS if self.kind == LEARNED else searching.slowness(self.settings)
        return max([own, *(helper.slowness for helper in self.helpers.values())])

    @property
    def is_slow(self) -> bool:
        return self.slowness > 1

    @property
    def kernels(self) -> list[AnyKernel]:
        """Those of pinsim's own that it and its helpers play by, in no deck's build."""
        found = list(BUILT_IN[self.kind].decisions or STANDARD_DECISIONS)
        found += (calibrated.call, calibrated.name_trump) if self.estimator.model else ()
        found += learned.KERNELS if self.has_networks or self.calls_by_networks else ()
        found += (search.decide,) if self.kind in (EXPERT, MASTER) else ()
        found += (searching.call_or_take_over,) if self.kind == EXPERT else ()
        found += (searching.give_opinion,) if self.kind == MASTER else ()
        found += (dial.decide_by_either,) if len(self.marks) > 1 else ()
        return found + [
            each for bot in (*self.marks, *self.helpers.values()) for each in bot.kernels
        ]

    @cached_property
    def marks(self) -> list["Bot"]:
        """For `dial`, the one or two bots that make its decisions, the weaker first."""
        if self.kind != DIAL:
            return []
        weaker, stronger, share = dial.marks_around(self.settings[dial.STRENGTH], self.options)

        def made(mark: dial.Mark) -> Bot:
            bot = built_in(mark.kind, self.options)
            bot = bot.at_skill(mark.skill) if mark.skill else bot
            manners = {name: self.settings[name] for name in self.settings.keys() & bot.settings}
            return replace(bot, settings={**bot.settings, **mark.settings, **manners})

        return [made(weaker), made(stronger)] if share else [made(weaker)]

    @property
    def _stronger_share(self) -> float:
        return dial.marks_around(self.settings[dial.STRENGTH], self.options)[2]

    @property
    def parts(self) -> Iterator["Bot"]:
        """Itself, and every bot that decides for it or for its partner."""
        yield self
        for bot in (*self.marks, *self.helpers.values()):
            yield from bot.parts

    def player(self) -> Player:
        """A fresh player. It may take several seats, and no memory passes between them."""
        deciders = self._built_in()
        if self.own is not None:
            deciders = self.own.with_python(
                self.own.with_compiled(self.options.deck.copies, deciders), self.options
            )
        for part, phases in PARTS_OF_PLAY.items():
            if part in self.helpers:
                theirs = self.helpers[part].player().deciders
                deciders = [theirs[at] if at in phases else own for at, own in enumerate(deciders)]
        return Player(self.name, deciders)

    @cached_property
    def record(self) -> Any:
        """Its settings, as its kernels read them."""
        record: Any = filled(BUILT_IN[self.kind].record, self.settings)
        if "baseline" in record.dtype.names and self.estimator.name in BASELINES:
            record.baseline = BASELINES.index(self.estimator.name) + 1
        return record

    @cached_property
    def without_search(self) -> "Bot":
        """For a bot with a search or networks, the `standard` that has the same estimator."""
        if BUILT_IN[self.kind].decisions:
            return self
        if self.kind == DIAL:
            return self.marks[self._stronger_share > 0.5].without_search
        standard = _standard(self.options)
        settings = {**standard.settings, **{name: self.settings[name] for name in _OF_BIDDING}}
        return replace(standard, base=self.name, settings=settings, estimator=self.estimator)

    def _built_in(self) -> Sequence[Decider]:
        if self.kind == DIAL:
            share = self._stronger_share
            weaker, *stronger = (mark.player() for mark in self.marks)
            return (
                dial.blended(weaker, stronger[0], share, self.options) if share else weaker.deciders
            )
        if self.kind == EXPERT:
            usual, standard = self.without_search.player(), _standard(self.options).player()
            if self.calls_by_networks:
                bidding = self.by_networks().deciders[:SEND]
                usual = replace(usual, deciders=[*bidding, *usual.deciders[SEND:]])
            return searching.expert(self.record, self.match_table, usual, standard, self.options)
        if self.kind == MASTER:
            own, quick = self.by_networks(), self.by_networks(quick=True)
            standard = _standard(self.options).player()
            return searching.master(self.record, self.weights, own, quick, standard, self.options)
        if self.kind == LEARNED:
            return self.by_networks().deciders
        if self.estimator.model is None:
            return self._by_rules
        bidding = calibrated.deciders(self.estimator.model, self.record, self.options)
        return [*bidding, *self._by_rules[SEND:]]

    @property
    def has_networks(self) -> bool:
        return self.kind in (LEARNED, MASTER)

    @property
    def weights(self) -> LearnedWeights:
        return self.own_weights or shipped_weights(self.options.deck)

    @property
    def calls_by_networks(self) -> bool:
        if self.has_networks:
            is_wanted = bool(self.settings["own_calls"])
        else:
            is_wanted = self.kind == EXPERT and self.estimator.lacks_model
        is_wanted = is_wanted and not self.settings["good_partner"]
        return is_wanted and self.weights.makes_calls_under(self.options)

    @property
    def match_table(self) -> MatchTable:
        return self.weights.match_table(self.options)

    def by_networks(self, *, quick: bool = False) -> Player:
        """A fresh player that has its networks and its calls, but no search and no helpers."""
        weights, standard = self.weights.quick if quick else self.weights, _standard(self.options)
        learner = learned.new_learner(weights, standard.record, self.settings["boldness"])
        own = learned.deciders(learner, self.options)
        if not self.calls_by_networks:
            own[:SEND] = self.without_search.player().deciders[:SEND]
        return Player(self.name if self.kind == LEARNED else LEARNED, own)

    @cached_property
    def _by_rules(self) -> list[Decider]:
        """These remember nothing, so every player can share them."""
        entry, is_baseline = BUILT_IN[self.kind], self.estimator.name in BASELINES
        deck, decisions = self.options.deck, list(entry.decisions)
        promises = entry.promises and not is_baseline and deck is SINGLE
        if is_baseline:
            decisions[:SEND] = baselines.call, baselines.name_trump
        return [
            Decider(
                each.built_for(deck.copies),
                self._settings_for(each),
                extent=entry.extent,
                promises=promises,
            )
            for each in decisions
        ]

    def _settings_for(self, decide: Any) -> Any:
        """A kernel may take just a part of the record."""
        _, kind, *_ = decide.function.__annotations__.values()
        parts = (self.record[name] for name in self.record.dtype.names)
        return next((part for part in parts if part.dtype == dtype_of(kind)), self.record)

    @property
    def defaults(self) -> dict[str, int]:
        return BUILT_IN[self.kind].defaults(self.options, self.settings.get(SKILL, USUAL_SKILL))

    def at_skill(self, skill: int) -> "Bot":
        """Each setting that was left at its default moves to the default for that skill."""
        old, new = self.defaults, BUILT_IN[self.kind].defaults(self.options, skill)
        differ = [name for name in new if self.settings[name] == old[name] != new[name]]
        held = [name for name in differ if name in self.typed - {SKILL}]
        moved = {name: new[name] for name in differ if name not in held}
        shown = {name: str(self.declared[name].show(old[name])) for name in held}
        return replace(self, settings={**self.settings, **moved}, changes={**self.changes, **shown})

    @property
    def takes_estimator(self) -> bool:
        return BUILT_IN[self.kind].estimator is not None

    def every_setting(self) -> dict[str, Value]:
        return self.own_settings | self.shown_settings()

    def shown_settings(self) -> dict[str, Value]:
        """A user's own are here only if they were changed."""
        shown = {
            name: value for name, value in self.own_settings.items() if name in self.own_changes
        }
        shown |= {
            name: setting.show(self.settings[name]) for name, setting in self.declared.items()
        }
        if self.has_networks:
            shown = {WEIGHTS: self.own_weights.name if self.own_weights else SHIPPED, **shown}
        return {ESTIMATOR: self.estimator.name, **shown} if self.takes_estimator else shown

    def describe(self) -> dict[str, Any]:
        """What a run records. `play_alike` compares two of these."""
        helpers = {key: helper.describe() for key, helper in sorted(self.helpers.items())}
        described = {
            "name": self.name,
            "fingerprint": self._fingerprint(as_run=False),
            "settings": self.shown_settings() | helpers,
        }
        if (as_run := self._fingerprint(as_run=True)) != described["fingerprint"]:
            described["fingerprint_as_run"] = as_run
        if not BUILT_IN[self.kind].decisions and self.kind != DIAL:
            described["calls_by"] = "networks" if self.calls_by_networks else self.estimator.name
        if self.programs:
            described["programs"] = [own.name for own in self.programs]
            described["program_files"] = [found for p in self.programs for found in p.file_hashes()]
        return described | ({"data": self.own.data} if self.own and self.own.data else {})

    def _fingerprint(self, *, as_run: bool) -> str:
        entry, model, own = BUILT_IN[self.kind], self.estimator.model, self.own
        # `expert` takes its match table from the weights too.
        networks = "" if entry.decisions else self.weights.fingerprint
        networks += "calls" * (self.kind == EXPERT and self.calls_by_networks)
        return fingerprint(
            self.kind,
            entry.play_version,
            estimator=(model.fingerprint if model else self.estimator.name) + networks,
            settings=self.settings,
            defaults=self.defaults,
            own_code=(own.code_as_run if as_run else own.code) if own else None,
            helpers={key: bot._fingerprint(as_run=as_run) for key, bot in self.helpers.items()},
        )


def built_in(kind: str, options: Options) -> Bot:
    entry = BUILT_IN[kind]
    estimator = default_estimator(entry.estimator_in(options.deck), options)
    return Bot(kind, kind, options, entry.defaults(options), {}, {}, estimator=estimator)


@lru_cache(maxsize=64)
def _standard(options: Options) -> Bot:
    return built_in("standard", options)
