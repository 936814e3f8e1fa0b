"""Millions of bot-against-bot hands of partnership Pinochle a second.

The public interface is `__all__`, here and in `compiled`. Anything under an underscore may change.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from pinochle_sim._errors import PinsimError
from pinochle_sim._version import __version__

if TYPE_CHECKING:
    from pinochle_sim._bidding.suggest import BidAdvice, suggest_bid
    from pinochle_sim._bots.ask import ask
    from pinochle_sim._bots.seat_view import SeatView
    from pinochle_sim._calibration.calibrate import calibrate
    from pinochle_sim._calibration.result import Calibration
    from pinochle_sim._game import Game
    from pinochle_sim._lab.compare import compare
    from pinochle_sim._lab.comparison import Comparison, load_comparison
    from pinochle_sim._position.rank import Advice, advise
    from pinochle_sim._rules.text.queries import count_meld, legal_cards, trick_winner
    from pinochle_sim._runs.run import Run, load_run
    from pinochle_sim._runs.simulate import simulate

__all__ = [
    "Advice",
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
    "calibrate",
    "compare",
    "count_meld",
    "legal_cards",
    "load_comparison",
    "load_run",
    "simulate",
    "suggest_bid",
    "trick_winner",
]

# Imported on first use, so that `pinsim --help` need not wait for numpy and polars.
_HOMES = {
    "Advice": "_position.rank",
    "advise": "_position.rank",
    "BidAdvice": "_bidding.suggest",
    "suggest_bid": "_bidding.suggest",
    "calibrate": "_calibration.calibrate",
    "Calibration": "_calibration.result",
    "ask": "_bots.ask",
    "SeatView": "_bots.seat_view",
    "Game": "_game",
    "compare": "_lab.compare",
    "Comparison": "_lab.comparison",
    "load_comparison": "_lab.comparison",
    "count_meld": "_rules.text.queries",
    "legal_cards": "_rules.text.queries",
    "trick_winner": "_rules.text.queries",
    "Run": "_runs.run",
    "load_run": "_runs.run",
    "simulate": "_runs.simulate",
}

if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(_import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
