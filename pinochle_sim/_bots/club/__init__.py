"""`club`: it bids and plays as people are taught to, at five levels of skill."""

from pinochle_sim._bots.club.bidding import call, name_trump
from pinochle_sim._bots.club.exchange import give_back, send
from pinochle_sim._bots.club.play import play
from pinochle_sim._bots.club.settings import LEVELS, TUNED, ClubSettings

__all__ = ["DECISIONS", "LEVELS", "TUNED", "ClubSettings"]

DECISIONS = call, name_trump, send, give_back, play
