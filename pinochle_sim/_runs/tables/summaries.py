"""The three main tables, and the headline figures, from a run's tallies."""

from collections.abc import Collection
from itertools import product

import polars as pl

from pinochle_sim._base import intervals
from pinochle_sim._base.intervals import ByMatch, Estimate
from pinochle_sim._rules.decks import Deck
from pinochle_sim._runs.tables.tallies import CUTS, NO_LEVEL, OUTCOMES, ROLES, STAGES, Tallies

_INTERVAL = {"ci_low": pl.Float64, "ci_high": pl.Float64}


def contracts(tallies: Tallies) -> int:
    return tallies["contracts/all/all"]


def with_trump(tallies: Tallies) -> int:
    """The contracts in which meld was shown."""
    return contracts(tallies) - tallies[f"contracts/trump/{NO_LEVEL}"]


def hands_played(tallies: Tallies) -> int:
    return contracts(tallies) + tallies["passed_out"]


def matches_played(tallies: Tallies) -> int:
    return sum(tallies[f"matches/{outcome}"] for outcome in OUTCOMES)


def levels(tallies: Tallies, by: str) -> dict[str, tuple[int, int]]:
    """The contracts and sets at each level of a cut that has any, in the game's order."""
    found = [key.rpartition("/")[2] for key in tallies if key.startswith(f"contracts/{by}/")]
    found.sort(key=lambda at: (-1, int(at)) if at.isdigit() else (_WORDS.index(at), 0))
    return {at: (tallies[f"contracts/{by}/{at}"], tallies[f"sets/{by}/{at}"]) for at in found}


_WORDS = ("all", "NS", "EW", "false", "true", "S", "H", "D", "C", NO_LEVEL)


def by_match(tallies: Tallies, name: str) -> ByMatch | None:
    """None for separate hands, and where an earlier release played any of the matches."""
    sums = ByMatch(*(tallies[f"by_match/{name}/{field}"] for field in ByMatch._fields))
    is_whole = tallies["by_match/margin/matches"] == matches_played(tallies)
    return sums if sums.matches and is_whole else None


def _mean(tallies: Tallies, name: str, total: int, squares: int, hands: int) -> Estimate:
    effect = intervals.match_effect(total, squares, hands, by_match(tallies, name))
    return intervals.mean(total, squares, hands, effect)


def per_hand(tallies: Tallies, measure: str) -> Estimate:
    """A mean over the hands that have the measure: only a contract has meld, for one."""
    having = {"meld": with_trump(tallies), "counters": contracts(tallies) - tallies["thrown_in"]}
    hands = having.get(measure.partition("/")[0], hands_played(tallies))
    return _mean(tallies, measure, tallies[f"sum/{measure}"], tallies[f"squares/{measure}"], hands)


def _effect(tallies: Tallies, by: str, level: object) -> float:
    sets, won = tallies[f"sets/{by}/{level}"], tallies[f"contracts/{by}/{level}"]
    return intervals.match_effect(sets, sets, won, by_match(tallies, f"sets/{by}/{level}"))


def set_rate(tallies: Tallies, by: str = "all", level: str = "all") -> Estimate:
    sets, won = tallies[f"sets/{by}/{level}"], tallies[f"contracts/{by}/{level}"]
    return intervals.rate(sets, won, _effect(tallies, by, level))


def make_rate(tallies: Tallies, by: str = "all", band: Collection[object] = ("all",)) -> Estimate:
    """Over some levels of a cut. The tallies know the effect of matches only level by level."""
    sizes = {level: tallies[f"contracts/{by}/{level}"] for level in band}
    won, sets = sum(sizes.values()), sum(tallies[f"sets/{by}/{level}"] for level in band)
    effect = sum(size / won * (_effect(tallies, by, at) - 1) for at, size in sizes.items() if size)
    return intervals.rate(won - sets, won, 1 + effect)


def share(tallies: Tallies, event: str, count: int, hands: int) -> Estimate:
    """How often one of `EVENTS` came, among the hands in which it could."""
    effect = intervals.match_effect(count, count, hands, by_match(tallies, event))
    return intervals.rate(count, hands, effect)


def mean_bid(tallies: Tallies) -> Estimate:
    bids = {int(bid): won for bid, (won, _) in levels(tallies, "bid").items()}
    total, squares = (sum(bid**power * n for bid, n in bids.items()) for power in (1, 2))
    return _mean(tallies, "bid", total, squares, contracts(tallies))


def match_length(tallies: Tallies) -> Estimate:
    squares = tallies["squares/match_hands"]
    return intervals.mean(hands_played(tallies), squares, matches_played(tallies))


def bid_success(tallies: Tallies) -> pl.DataFrame:
    rows = [
        (int(bid), contracts, contracts - sets, *make_rate(tallies, "bid", [bid]))
        for bid, (contracts, sets) in levels(tallies, "bid").items()
    ]
    schema = {"bid": pl.Int64, "contracts": pl.Int64, "made": pl.Int64, "make_rate": pl.Float64}
    return pl.DataFrame(rows, schema | _INTERVAL, orient="row")


def set_rates(tallies: Tallies) -> pl.DataFrame:
    rows = [
        (by, level, contracts, sets, *set_rate(tallies, by, level))
        for by in CUTS
        if by != "bid"
        for level, (contracts, sets) in levels(tallies, by).items()
    ]
    keys = {"by": pl.String, "level": pl.String}
    schema = {"contracts": pl.Int64, "sets": pl.Int64, "set_rate": pl.Float64}
    return pl.DataFrame(rows, keys | schema | _INTERVAL, orient="row")


def meld_frequency(tallies: Tallies, deck: Deck) -> pl.DataFrame:
    deals, rows = with_trump(tallies), []
    for meld, stage, role in product(deck.melds, STAGES, ROLES) if deals else ():
        count = tallies[f"melds/{meld}/{stage}/{role}"]
        if role == "defender":
            both = tallies[f"melds/{meld}/{stage}/both_defenders"]
            seats, frequency = 2 * deals, intervals.rate_in_pairs(count, both, deals)
        else:
            seats, frequency = deals, intervals.rate(count, deals)
        rows.append((meld, stage, role, seats, count, *frequency))
    keys = {"meld": pl.String, "stage": pl.String, "role": pl.String}
    schema = {"hands": pl.Int64, "count": pl.Int64, "frequency": pl.Float64}
    return pl.DataFrame(rows, keys | schema | _INTERVAL, orient="row")


TABLES = ("bid_success", "set_rates", "meld_frequency")


def main_table(name: str, tallies: Tallies, deck: Deck) -> pl.DataFrame:
    if name == "meld_frequency":
        return meld_frequency(tallies, deck)
    return bid_success(tallies) if name == "bid_success" else set_rates(tallies)
