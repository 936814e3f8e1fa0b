"""How hard `expert` thinks, and about what."""

from pinochle_sim._bots.manners import GOOD_PARTNER
from pinochle_sim._bots.settings import amount, points, switch
from pinochle_sim._jit.records import Record

MOST_WORLDS = 4096
DECISION_SWITCHES = ("search_call", "search_trump", "search_send", "search_return", "search_play")


def slowness(worlds: int) -> int:
    """A decision takes at least one block of the engine, however few the worlds."""
    return 16 * max(worlds, 32)


class ExpertSettings(Record):
    worlds: int = amount(
        "The most deals of the hidden cards that it tries for one decision.",
        range(1, MOST_WORLDS + 1),
        128,
    )
    boldness: int = points("Points added to its highest bid on every hand.", 0, double=0)
    good_partner: int = switch(GOOD_PARTNER, False)
    infer: int = switch("Favour the deals that best explain what the others have done.", True)
    hedge: int = switch("In a quarter of the deals, expect opponents to play high cards.", True)
    search_call: int = switch(
        "Search for its calls too. That scores worse than the estimator.", False
    )
    search_trump: int = switch("Search for the trump to name.", True)
    search_send: int = switch("Search for the cards to send.", True)
    search_return: int = switch("Search for the cards to return.", True)
    search_play: int = switch("Search for each card to play.", True)
