"""Millions of bot-against-bot hands of partnership Pinochle a second.

The public interface is `__all__`, here and in `compiled`. Anything under an underscore may change.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from pinochle_sim._base.errors import PinsimError
from pinochle_sim._base.version import __version__

if TYPE_CHECKING:
    from pinochle_sim._advice.advise.advice import Advice
    from pinochle_sim._advice.advise.advise import advise
    from pinochle_sim._advice.bid.batch import suggest_bids
    from pinochle_sim._advice.bid.suggest import BidAdvice, suggest_bid
    from pinochle_sim._advice.export.export import export
    from pinochle_sim._advice.odds import odds
    from pinochle_sim._advice.review.review import review
    from pinochle_sim._advice.strategy.strategy import strategy
    from pinochle_sim._bots.ask import ask
    from pinochle_sim._bots.listing import bots
    from pinochle_sim._bots.protocol.serve import serve
    from pinochle_sim._hands.game import Game
    from pinochle_sim._hands.meld import meld
    from pinochle_sim._hands.meld_column import count_melds
    from pinochle_sim._hands.position import SeatView
    from pinochle_sim._hands.rules import rules
    from pinochle_sim._lab.compare import compare
    from pinochle_sim._lab.comparison import Comparison, load_comparison
    from pinochle_sim._lab.sweep import sweep
    from pinochle_sim._lab.tournament import tournament
    from pinochle_sim._lab.tune import tune
    from pinochle_sim._learning.calibrate.calibrate import calibrate
    from pinochle_sim._learning.calibrate.result import Calibration
    from pinochle_sim._learning.environment.batch import BatchEnv, pettingzoo_env
    from pinochle_sim._learning.train.train import train
    from pinochle_sim._present.cache_listing import cache
    from pinochle_sim._rules.text.queries import count_meld, legal_cards, trick_winner
    from pinochle_sim._runs.replay.replay import replay
    from pinochle_sim._runs.report.report import report
    from pinochle_sim._runs.run import Run, load_run
    from pinochle_sim._runs.simulate import simulate
    from pinochle_sim._runs.stats.stats import column, stats
    from pinochle_sim._runs.verify.verify import verify

__all__ = [
    "Advice",
    "BatchEnv",
    "BidAdvice",
    "Calibration",
    "Comparison",
    "Game",
    "PinsimError",
    "Run",
    "SeatView",
    "__version__",
    "advise",
    "ask",
    "bots",
    "cache",
    "calibrate",
    "column",
    "compare",
    "count_meld",
    "count_melds",
    "export",
    "legal_cards",
    "load_comparison",
    "load_run",
    "meld",
    "odds",
    "pettingzoo_env",
    "replay",
    "report",
    "review",
    "rules",
    "serve",
    "simulate",
    "stats",
    "strategy",
    "suggest_bid",
    "suggest_bids",
    "sweep",
    "tournament",
    "train",
    "trick_winner",
    "tune",
    "verify",
]

# Imported on first use, so that `pinsim --help` need not wait for numpy and polars.
_HOMES = {
    "suggest_bids": "_advice.bid.batch",
    "export": "_advice.export.export",
    "BidAdvice": "_advice.bid.suggest",
    "suggest_bid": "_advice.bid.suggest",
    "ask": "_bots.ask",
    "serve": "_bots.protocol.serve",
    "SeatView": "_hands.position",
    "calibrate": "_learning.calibrate.calibrate",
    "Calibration": "_learning.calibrate.result",
    "BatchEnv": "_learning.environment.batch",
    "pettingzoo_env": "_learning.environment.batch",
    "Game": "_hands.game",
    "compare": "_lab.compare",
    "Comparison": "_lab.comparison",
    "load_comparison": "_lab.comparison",
    "sweep": "_lab.sweep",
    "tournament": "_lab.tournament",
    "tune": "_lab.tune",
    "bots": "_bots.listing",
    "cache": "_present.cache_listing",
    "meld": "_hands.meld",
    "rules": "_hands.rules",
    "odds": "_advice.odds",
    "Advice": "_advice.advise.advice",
    "advise": "_advice.advise.advise",
    "replay": "_runs.replay.replay",
    "report": "_runs.report.report",
    "review": "_advice.review.review",
    "count_meld": "_rules.text.queries",
    "count_melds": "_hands.meld_column",
    "legal_cards": "_rules.text.queries",
    "trick_winner": "_rules.text.queries",
    "Run": "_runs.run",
    "load_run": "_runs.run",
    "simulate": "_runs.simulate",
    "stats": "_runs.stats.stats",
    "column": "_runs.stats.stats",
    "strategy": "_advice.strategy.strategy",
    "train": "_learning.train.train",
    "verify": "_runs.verify.verify",
}

if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
