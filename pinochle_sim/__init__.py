"""Millions of bot-against-bot hands of partnership Pinochle a second.

The public interface is `__all__`, here and in `compiled`. Anything under an underscore may change.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from pinochle_sim._errors import PinsimError
from pinochle_sim._version import __version__

if TYPE_CHECKING:
    from pinochle_sim._bidding.batch import suggest_bids
    from pinochle_sim._bidding.export import export
    from pinochle_sim._bidding.suggest import BidAdvice, suggest_bid
    from pinochle_sim._bots.ask import ask
    from pinochle_sim._bots.protocol.serve import serve
    from pinochle_sim._bots.seat_view import SeatView
    from pinochle_sim._calibration.calibrate import calibrate
    from pinochle_sim._calibration.result import Calibration
    from pinochle_sim._environment.batch import BatchEnv, pettingzoo_env
    from pinochle_sim._game import Game
    from pinochle_sim._lab.compare import compare
    from pinochle_sim._lab.comparison import Comparison, load_comparison
    from pinochle_sim._lab.sweep import sweep
    from pinochle_sim._lab.tournament import tournament
    from pinochle_sim._lab.tune import tune
    from pinochle_sim._lookup.bots import bots
    from pinochle_sim._lookup.cache import cache
    from pinochle_sim._lookup.meld import meld
    from pinochle_sim._lookup.odds import odds
    from pinochle_sim._lookup.rules import rules
    from pinochle_sim._position.advice import Advice
    from pinochle_sim._position.advise import advise
    from pinochle_sim._replay.replay import replay
    from pinochle_sim._report.report import report
    from pinochle_sim._review.review import review
    from pinochle_sim._rules.text.queries import count_meld, legal_cards, trick_winner
    from pinochle_sim._runs.run import Run, load_run
    from pinochle_sim._runs.simulate import simulate
    from pinochle_sim._stats.stats import column, stats
    from pinochle_sim._training.train import train
    from pinochle_sim._verification.verify import verify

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
    "suggest_bids": "_bidding.batch",
    "export": "_bidding.export",
    "BidAdvice": "_bidding.suggest",
    "suggest_bid": "_bidding.suggest",
    "ask": "_bots.ask",
    "serve": "_bots.protocol.serve",
    "SeatView": "_bots.seat_view",
    "calibrate": "_calibration.calibrate",
    "Calibration": "_calibration.result",
    "BatchEnv": "_environment.batch",
    "pettingzoo_env": "_environment.batch",
    "Game": "_game",
    "compare": "_lab.compare",
    "Comparison": "_lab.comparison",
    "load_comparison": "_lab.comparison",
    "sweep": "_lab.sweep",
    "tournament": "_lab.tournament",
    "tune": "_lab.tune",
    "bots": "_lookup.bots",
    "cache": "_lookup.cache",
    "meld": "_lookup.meld",
    "rules": "_lookup.rules",
    "odds": "_lookup.odds",
    "Advice": "_position.advice",
    "advise": "_position.advise",
    "replay": "_replay.replay",
    "report": "_report.report",
    "review": "_review.review",
    "count_meld": "_rules.text.queries",
    "legal_cards": "_rules.text.queries",
    "trick_winner": "_rules.text.queries",
    "Run": "_runs.run",
    "load_run": "_runs.run",
    "simulate": "_runs.simulate",
    "stats": "_stats.stats",
    "column": "_stats.stats",
    "train": "_training.train",
    "verify": "_verification.verify",
}

if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
