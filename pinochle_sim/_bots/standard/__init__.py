"""`standard`: a good club player."""

from pinochle_sim._bots.standard.bidding import call, name_trump
from pinochle_sim._bots.standard.exchange import give_back, send
from pinochle_sim._bots.standard.play import play
from pinochle_sim._bots.standard.settings import StandardSettings

__all__ = ["DECISIONS", "StandardSettings"]

DECISIONS = call, name_trump, send, give_back, play
