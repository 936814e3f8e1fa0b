"""`pinsim rules`."""

import pinochle_sim as ps
from pinochle_sim._cli.options import Deck, Json, MinBid, PassCards, Rules, Target
from pinochle_sim._cli.output import show


def rules(
    deck: Deck = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Print the rules in force, as a file to edit and give to --rules."""
    result = ps.rules(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    show(result, json=json)
