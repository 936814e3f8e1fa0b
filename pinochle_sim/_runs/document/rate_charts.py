"""How often contracts were made: by the bid, by the need, and by the bidder's cards."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping

from pinochle_sim._base.errors import listed
from pinochle_sim._present.document import (
    FEWEST_TO_TELL,
    INTERVAL,
    Bar,
    Chart,
    Grid,
    Measure,
    Point,
)
from pinochle_sim._present.formats import percent
from pinochle_sim._rules.auction import whole_steps
from pinochle_sim._rules.decks import SINGLE, Deck
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.scale import on_scale, points
from pinochle_sim._runs.tables import summaries
from pinochle_sim._runs.tables.tallies import NO_LEVEL, Tallies

Levels = Mapping[int, tuple[int, int]]
"""The contracts and the sets at each level, in order."""

_MADE = Measure("Made", rate=True)
_MOST_BANDS = 30
_BRIEF_BAND, _BRIEF_BID_BANDS = 5, 5
"""A band of the brief tables is so many counters wide, and the bids have so many bands."""
_ONE_IN_RARE = 1000
"""The highest bid in so many is left off the chart, or one double run would stretch its axis."""
_ONE_IN_THIN = 500
"""A level with less than one contract in so many joins its neighbour."""


def make_rate(tallies: Tallies, options: Options) -> Chart:
    bids = _levels(tallies, "bid")
    lowest, highest = min(bids), _highest_drawn(bids)
    step = next(
        step for step in _round_steps(options.deck) if highest - lowest < step * _MOST_BANDS
    )
    bands = _pooled(_bands({bid: bids[bid] for bid in bids if bid <= highest}, lambda b: b // step))
    dots = [_bid_point(tallies, band) for band in bands]
    note = (
        "Each dot counts the hands that won the auction at that bid. Higher bids come from "
        "better hands."
    )
    if any(len(band) > 1 for band in bands):
        note += " Where several bids are counted together, the dot is drawn at their mean."
    if rare := {bid: bids[bid] for bid in bids if bid > highest}:
        dots.append(_bid_point(tallies, rare)._replace(drawn=False))
        note += f" The rare bids over {points(highest)} are not drawn."
    brief = _bars(tallies, "bid", lambda bid: _bid_band(bid, options))
    title = "Make rate by bid"
    return Chart(
        "make-rate", title, note, "Winning bid", _MADE, dots, scale="from zero", brief=brief
    )


def by_counters_needed(tallies: Tallies, deck: Deck) -> Grid:
    return _bars(tallies, "counters_needed", lambda needed: _counters_band(needed, deck))


def by_cards(tallies: Tallies, by: str, cards: str, *, is_forced: bool) -> Chart:
    bands = _pooled({level: counts} for level, counts in _levels(tallies, by).items())
    exact = (_point(tallies, by, band) for band in bands)
    dots = [point._replace(x=round(point.x or 0)) for point in exact]
    note = f"The bidder's {cards} are counted as dealt, before any exchange."
    if not is_forced:
        note += (
            f" Hands with more {cards} are usually bid higher, which uses up much of their edge."
        )
    if pools := [point.level for point in dots if " to " in point.level]:
        note += f" Rare hands share a dot: those with {listed(pools, 'and')}."
    name, title = f"make-rate-by-{by.replace('_', '-')}", f"Make rate by {by.replace('_', ' ')}"
    return Chart(name, title, note, f"Bidder's {cards}", _MADE, dots, scale="from zero")


def _levels(tallies: Tallies, by: str) -> Levels:
    found = summaries.levels(tallies, by)
    return {int(level): found[level] for level in found if level != NO_LEVEL}


def _contracts_in(band: Levels) -> int:
    return sum(contracts for contracts, _ in band.values())


def _bands(levels: Levels, band_of: Callable[[int], object]) -> list[Levels]:
    return [{at: levels[at] for at in band} for _, band in itertools.groupby(levels, band_of)]


def _pooled(bands: Iterable[Levels]) -> list[Levels]:
    """Thin bands are joined, or their wide intervals would drown the rest."""
    bands = list(bands)
    enough = max(FEWEST_TO_TELL, sum(map(_contracts_in, bands)) // _ONE_IN_THIN)
    pools: list[Levels] = []
    for band in bands:
        is_open = pools and _contracts_in(pools[-1]) < enough
        pools.append({**pools.pop(), **band} if is_open else band)
    if len(pools) > 1 and _contracts_in(pools[-1]) < enough:
        pools[-2:] = [{**pools[-2], **pools[-1]}]
    return pools


def _point(tallies: Tallies, by: str, band: Levels) -> Point:
    contracts, sets = map(sum, zip(*band.values(), strict=True))
    return Point(
        " to ".join(map(str, sorted({min(band), max(band)}))),
        summaries.make_rate(tallies, by, band),
        {"Count": contracts - sets, "Contracts": contracts},
        x=sum(level * won for level, (won, _) in band.items()) / contracts,
        drawn=contracts >= FEWEST_TO_TELL,
    )


def _bid_point(tallies: Tallies, band: Levels) -> Point:
    point, ends = _point(tallies, "bid", band), sorted({min(band), max(band)})
    return point._replace(level=" to ".join(map(points, ends)), x=on_scale(point.x or 0))


def _highest_drawn(bids: Levels) -> int:
    so_far = list(itertools.accumulate(contracts for contracts, _ in bids.values()))
    enough = so_far[-1] - so_far[-1] // _ONE_IN_RARE
    return next(bid for bid, count in zip(bids, so_far, strict=True) if count >= enough)


def _round_steps(deck: Deck) -> Iterator[int]:
    return (deck.counter * step * 10**power for power in itertools.count() for step in (1, 2, 5))


def _bars(tallies: Tallies, by: str, band_of: Callable[[int], str]) -> Grid:
    bands, title = _bands(_levels(tallies, by), band_of), by.replace("_", " ")
    made = {band_of(min(band)): _point(tallies, by, band) for band in bands}
    rows = [
        (
            name,
            f"{point.counts['Contracts']:,}",
            *percent(point.estimate),
            Bar(point.estimate.value),
        )
        for name, point in made.items()
    ]
    return Grid(
        (title.capitalize(), "Contracts", "Made", INTERVAL, ""),
        rows,
        (0, 4),
        f"Make rate by {title}",
    )


def _bid_band(bid: int, options: Options) -> str:
    width = _BRIEF_BAND * options.deck.counter
    band = min((bid - options.stuck_at) // width, _BRIEF_BID_BANDS)
    low = options.stuck_at + band * width
    high = max(whole_steps(low + width - 1, options.rules()), low)
    rest = " and up" if band == _BRIEF_BID_BANDS else f" to {points(high)}" * (high > low)
    return f"{points(low)}{rest}"


def _counters_band(needed: int, deck: Deck) -> str:
    if not needed:
        return "none"
    if needed > deck.all_counters:
        return f"over {points(deck.all_counters)}" if deck is SINGLE else "board set"
    width = _BRIEF_BAND * deck.counter
    high = -(-needed // width) * width
    return f"{points(high - width + 1)} to {points(high)}"
