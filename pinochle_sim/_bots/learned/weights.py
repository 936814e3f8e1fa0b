"""All that `learned` has learnt: its networks and match tables, and the rules they are for."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from pinochle_sim._bots.learned.call_inputs import OF_A_CALL, OF_A_TRUMP
from pinochle_sim._bots.learned.gift_inputs import OF_A_GIFT
from pinochle_sim._bots.learned.inputs import INPUTS
from pinochle_sim._bots.learned.move_inputs import MOVE_INPUTS
from pinochle_sim._bots.learned.network import (
    MOVE_UNITS,
    BitNetwork,
    add_move_layer,
    new_bit_network,
)
from pinochle_sim._bots.learned.play_inputs import OF_A_CARD
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.cards import FACES
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.rule_list import OF_MATCHES
from pinochle_sim._search.match_table import MatchTable

SHIPPED = "shipped"
OF_MOVES = ("call", "name_trump", "send", "give_back", "lead", "follow")
QUICK = {"lead": "quick_lead", "follow": "quick_follow"}
"""Small networks that imitate these two, for play-outs."""
PLACE = "place"
"""It places the hidden cards, for `master`."""
NETWORKS = (*OF_MOVES, *QUICK.values(), PLACE)
MOVE_PLANES = {
    "call": OF_A_CALL,
    "name_trump": OF_A_TRUMP,
    **dict.fromkeys(("send", "give_back"), OF_A_GIFT),
    **dict.fromkeys((*QUICK, *QUICK.values()), OF_A_CARD),
}
LAYERS = ("first", "second", "second_biases", "third", "third_biases")
MOVE_LAYERS = ("move_first", "move_second")
"""A network may lack these. Any matrix has a row for each of its inputs."""
_EVERYDAY_MELDS = tuple(SINGLE.meld_values)

Layers = Mapping[str, Array]


@dataclass(frozen=True, eq=False)
class LearnedWeights:
    networks: Mapping[str, Layers]
    match_tables: Array
    about: Mapping[str, Any]
    """Its `rules`, whether it `makes_calls`, and how it was trained. Its `rule_sets` give the
    minimum bid and the cards passed, for each match table."""
    name: str = field(default=SHIPPED)
    """Or the path of its file."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LearnedWeights) and self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("networks", "match_tables", "about", "name")}

    @cached_property
    def fingerprint(self) -> str:
        facts = [self.about[key] for key in ("rules", "rule_sets", "makes_calls")]
        digest = hashlib.sha256(json.dumps(facts, sort_keys=True).encode())
        for array in (self.match_tables, *(a for n in NETWORKS for a in self.networks[n].values())):
            digest.update(array.astype("<i4").tobytes())
        return digest.hexdigest()

    def untrained_rules(self, options: Options) -> list[str]:
        """The names of the rules in force that it never met."""
        rules, sets = rules_of_a_hand(options), self.about["rule_sets"]
        least, most = (bound(min_bid for min_bid, _ in sets) for bound in (min, max))
        met = dict(self.about["rules"])
        met |= {"min_bid": min(max(options.min_bid, least), most)}
        met |= {"pass_cards": min(sets, key=lambda each: abs(each[1] - options.pass_cards))[1]}
        return [name for name in rules if met.get(name) != rules[name]]

    def makes_calls_under(self, options: Options) -> bool:
        """Its calls hold up under most rules that it never met. Under these, an estimator's win."""
        decisive = {"min_bid", "pass_cards", *_EVERYDAY_MELDS * (options.deck is SINGLE)}
        decisive |= {"trump_needs_marriage"} if options.trump_needs_marriage else set()
        is_lost = decisive.intersection(self.untrained_rules(options))
        return bool(self.about["makes_calls"]) and not is_lost

    def match_table(self, options: Options) -> MatchTable:
        """That of the nearest rules."""
        gaps = [
            (abs(pass_cards - options.pass_cards), abs(min_bid - options.min_bid))
            for min_bid, pass_cards in self.about["rule_sets"]
        ]
        return MatchTable.new(log_odds=self.match_tables[gaps.index(min(gaps))])

    @cached_property
    def quick(self) -> "LearnedWeights":
        """With the small networks in place of those that they imitate."""
        small = {name: self.networks[quick] for name, quick in QUICK.items()}
        return replace(self, networks={**self.networks, **small})

    def record(self, name: str) -> BitNetwork:
        return self._records[name]

    @cached_property
    def _records(self) -> dict[str, BitNetwork]:
        return {name: _as_record(name, layers) for name, layers in self.networks.items()}


def shapes_of_layers(network: str, width: int, middle: int, *, by_move: bool) -> dict[str, Any]:
    outputs = 2 * FACES if network == PLACE else FACES + MOVE_UNITS * by_move
    shapes = [(INPUTS, width), (width, middle), (middle,), (middle, outputs), (outputs,)]
    shapes += [(MOVE_INPUTS, MOVE_UNITS), (MOVE_UNITS,)] if by_move and network != PLACE else []
    return dict(zip((*LAYERS, *MOVE_LAYERS), shapes, strict=False))


def rules_of_a_hand(options: Options) -> dict[str, int | str]:
    values = options.by_name()
    return {name: values[name] for name in values if name not in (*OF_MATCHES, "small_scale")}


def _as_record(name: str, layers: Layers) -> BitNetwork:
    later = [(layers[each].T, layers[f"{each}_biases"]) for each in ("second", "third")]
    network = new_bit_network(layers["first"], later)
    if "move_first" in layers:
        add_move_layer(network, MOVE_PLANES[name], layers["move_first"], layers["move_second"])
    return network
