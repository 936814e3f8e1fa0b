"""Which settings of `club` bid most like the players in a log."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.catalog import CLUB
from pinochle_sim._bots.other_players import all_like
from pinochle_sim._bots.parse import with_changes, with_held
from pinochle_sim._bots.settings import SKILL, SKILLS
from pinochle_sim._hands.bid_state import as_one, is_stuck
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.calibrate.context import Context
from pinochle_sim._learning.calibrate.forecasts import Contracts
from pinochle_sim._learning.calibrate.metrics import mean_of
from pinochle_sim._rules.cards import QUEENS, SUITS
from pinochle_sim._rules.decks import SINGLE

LOGGED = "log"
MEASURES = {
    "bid": "Winning bid",
    "set": "Contracts set",
    "married": "Trump had a marriage",
    "jumped": "Partner showed meld",
    "stuck": "Dealer stuck",
}
_SCHEMA = {"players": pl.String, "measure": pl.String, "contracts": pl.Int64} | dict.fromkeys(
    ("value", "ci_low", "ci_high"), pl.Float64
)
_HANDS, _SEED = 16_384, 1
_MOSTLY, _AT_TIMES = 0.85, 0.01
"""Halfway between how often `club` does a thing with its habit on, and with it off."""
_TRIES, _MOST_BOLDNESS, _BID_FOR_BOLDNESS = 3, 300, 0.7


def lookalike(logged: Contracts, context: Context) -> pl.DataFrame:
    """The log's figures, and then those of the `club` that comes nearest to them.

    Two habits can be read from the log. At each skill, the boldness is then set to give the log's
    mean bid, and the skill with the nearest set rate is chosen.
    """
    theirs, deck = _facts(logged), context.options.deck
    by_choice = theirs["married"][~theirs["stuck"]]
    habits = [
        ("needs_marriage", bool(by_choice.size and by_choice.mean() > _MOSTLY)),
        ("jumps" if deck is SINGLE else "meld_bids", bool(theirs["jumped"].mean() > _AT_TIMES)),
    ]
    club = built_in(CLUB, context.options)
    starts = (with_changes(club, [(SKILL, skill), *habits]) for skill in SKILLS)
    tried = [_bidding_as_high(bot, theirs["bid"].mean(), context) for bot in starts]
    bot, its = min(tried, key=lambda each: abs(each[1]["set"].mean() - theirs["set"].mean()))
    return pl.DataFrame([*_rows(LOGGED, theirs), *_rows(bot.name, its)], _SCHEMA, orient="row")


def _bidding_as_high(start: Bot, bid: float, context: Context) -> tuple[Bot, dict[str, Array]]:
    boldness = start.settings["boldness"]
    for _ in range(_TRIES):
        bot = with_held(start, {"boldness": boldness})
        table = Context(all_like(bot), _HANDS, _SEED, context.workers, context.cores, context.watch)
        facts = _facts(Contracts.of(table.ordinary("lookalike", _HANDS)))
        wanted = (
            boldness + (bid - facts["bid"].mean()) * start.options.deck.tenths / _BID_FOR_BOLDNESS
        )
        boldness = int(np.clip(5 * round(wanted / 5), -_MOST_BOLDNESS, _MOST_BOLDNESS))
    return bot, facts


def _facts(contracts: Contracts) -> dict[str, Array]:
    every, trump = as_one(contracts.states), np.array(SUITS)[contracts.trump]
    return {
        "bid": contracts.bid,
        "set": ~contracts.made,
        "married": every.once & every.once >> 1 & QUEENS & trump != 0,
        "jumped": every.partners_help != 0,
        "stuck": np.asarray(is_stuck(every)),
    }


def _rows(players: str, facts: dict[str, Array]) -> Iterator[tuple[object, ...]]:
    for name, values in facts.items():
        found: Estimate = (
            mean_of(values) if name == "bid" else intervals.rate(int(values.sum()), len(values))
        )
        yield players, name, len(values), *found
