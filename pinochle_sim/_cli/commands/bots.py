"""`pinsim bots`."""

import pinochle_sim as ps
from pinochle_sim._cli.options import Deck, Json, PassCards, Rules
from pinochle_sim._cli.output import show


def bots(
    deck: Deck = None, rules: Rules = None, pass_cards: PassCards = None, json: Json = False
) -> None:
    """List the bots, and their settings with the defaults under the rules in force."""
    result = ps.bots(deck=deck, rules=rules, pass_cards=pass_cards)
    show(result, json=json)
