"""`expert`: it imagines the hidden cards, and plays each guess to the end."""

from pinochle_sim._bots.expert.search import deciders
from pinochle_sim._bots.expert.settings import ExpertSettings, slowness

__all__ = ["ExpertSettings", "deciders", "slowness"]
