"""`card`: it does what a strategy card says, and otherwise plays as `club` does."""

from pinochle_sim._bots.card.bidding import call, name_trump
from pinochle_sim._bots.card.exchange import give
from pinochle_sim._bots.card.play import play
from pinochle_sim._bots.card.settings import CardSettings

__all__ = ["DECISIONS", "CardSettings"]

DECISIONS = call, name_trump, give, give, play
