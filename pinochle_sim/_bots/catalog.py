"""The list of built-in bots."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, cast

from pinochle_sim._bots import card, club, dial, easy, learned, random, searching, standard
from pinochle_sim._bots.club.settings import LEVELS_OF_PLAY
from pinochle_sim._bots.estimators import CALIBRATED, SIMPLE
from pinochle_sim._bots.settings import (
    SKILL,
    USUAL_SKILL,
    NoSettings,
    Setting,
    settings_of,
    with_skills,
)
from pinochle_sim._engine.view import BY_PLACE, BY_PLACE_WITH_LUCK
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.decks import SINGLE, Deck
from pinochle_sim._rules.options import Options


class BuiltIn(NamedTuple):
    meaning: str
    decisions: Sequence[Any]
    record: type[Struct]
    estimator: str | None = None
    """What it bids by unless told otherwise, if it can be told."""
    extent: int = BY_PLACE
    """How much of the view it reads."""
    promises: bool = False
    """Whether its bids say how far it will go, which lets the engine shorten an auction."""
    play_version: int = 1
    """Raising it makes this another bot to every stored run, so it is only for mending a fault."""
    tuned: Sequence[str] = ()
    """The only settings that `tune` changes unasked, if there are some that it should not."""
    levels: Mapping[Deck, Mapping[str, Sequence[object]]] = {}
    """The settings that vary with its skill, and their values from the lowest skill up."""

    def estimator_in(self, deck: Deck) -> str | None:
        """In double deck, the tuned weights bid a little better than the model."""
        return self.estimator if deck is SINGLE else self.estimator and SIMPLE

    def settings(self, deck: Deck) -> dict[str, Setting]:
        levels = self.levels.get(deck)
        declared = settings_of(cast(Any, self.record), deck)
        return with_skills(declared, levels) if levels else dict(declared)

    def defaults(self, options: Options, skill: int = USUAL_SKILL) -> dict[str, int]:
        declared = self.settings(options.deck)
        found = {key: each.default_at(skill, options) for key, each in declared.items()}
        return found | ({SKILL: skill} if self.levels else {})


CLUB, EXPERT, LEARNED, MASTER = "club", "expert", "learned", "master"
STRATEGY_CARD, DIAL = "card", "dial"
WEIGHTS = "weights"
"""The setting that names the networks' file."""
BUILT_IN = {
    "random": BuiltIn(
        "Any legal card, and a bid now and then.",
        random.DECISIONS,
        NoSettings,
        extent=BY_PLACE_WITH_LUCK,
    ),
    "easy": BuiltIn(
        "A beginner, who bids on what it sees and plays high.",
        easy.DECISIONS,
        NoSettings,
        promises=True,
    ),
    CLUB: BuiltIn(
        "It bids and plays as people are taught to, at a skill from 1 to 5.",
        club.DECISIONS,
        club.ClubSettings,
        extent=BY_PLACE_WITH_LUCK,
        tuned=club.TUNED,
        levels=club.LEVELS,
    ),
    STRATEGY_CARD: BuiltIn(
        "It follows a card from pinsim strategy, and otherwise plays as club does.",
        card.DECISIONS,
        card.CardSettings,
        extent=BY_PLACE_WITH_LUCK,
        tuned=("start", "each_trump", "each_ace", "partner_to_call", "partner_bidding"),
        levels=LEVELS_OF_PLAY,
    ),
    "standard": BuiltIn(
        "A strong and bold player, who counts cards.",
        standard.DECISIONS,
        standard.StandardSettings,
        SIMPLE,
        promises=True,
    ),
    EXPERT: BuiltIn(
        "It imagines the hidden cards, and plays each guess out.",
        (),
        searching.ExpertSettings,
        CALIBRATED,
        play_version=2,
        tuned=["boldness"],  # More search always wins, and only costs time.
    ),
    LEARNED: BuiltIn(
        "Small networks make its moves, with no search.",
        (),
        learned.LearnedSettings,
        CALIBRATED,
        tuned=["boldness"],
    ),
    MASTER: BuiltIn(
        "The strongest: it searches as expert does, helped by networks.",
        (),
        searching.MasterSettings,
        CALIBRATED,
        tuned=["boldness"],
    ),
    DIAL: BuiltIn(
        "Any strength from a beginner's to master's, for the levels of a table.",
        (),
        dial.DialSettings,
        tuned=[dial.STRENGTH],
    ),
}
