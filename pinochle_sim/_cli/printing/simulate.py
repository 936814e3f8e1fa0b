"""What `pinsim simulate` prints at the end."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rich.console import RenderableType

from pinochle_sim._cli.display import bar, heading, interval_keys, table
from pinochle_sim._cli.printing import effort
from pinochle_sim._cli.progress import short
from pinochle_sim._data.formats import percent
from pinochle_sim._data.intervals import rate
from pinochle_sim._report.words import run as words
from pinochle_sim._rules.options import ALL_COUNTERS, BID_STEP
from pinochle_sim._rules.seats import SIDE_NAMES
from pinochle_sim._rules.text.notation import meld_title
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables import summaries
from pinochle_sim._runs.tables.tallies import Tallies

_BAND, _BID_BANDS = 50, 5
_FAMOUS_MELDS = ("run", "aces", "pinochle", "double_pinochle", "double_aces", "double_run")


def as_json(manifest: Manifest, out: Path) -> dict[str, Any]:
    tallies = manifest.tallies
    result = {
        "hands": summaries.hands_played(tallies),
        "seed": manifest.seed,
        "out": str(out),
        **{side.lower(): words.side_name(manifest, side) for side in SIDE_NAMES},
        "setup": manifest.setup,
        "contracts": summaries.contracts(tallies),
        "sets": tallies["sets/all/all"],
        **interval_keys("set_rate", summaries.set_rate(tallies)),
        "mean_bid": summaries.mean_bid(tallies).value,
        **{
            f"score_{s.lower()}": summaries.per_hand(tallies, f"score/{s}").value
            for s in SIDE_NAMES
        },
    }
    if manifest.unit == "matches":
        result["matches"] = manifest.count
        result |= {f"wins_{side.lower()}": tallies[f"matches/{side}"] for side in SIDE_NAMES}
    return result | effort.as_json(tallies)


def sections(
    manifest: Manifest, resumed: Manifest | None, out: Path, seconds: float
) -> Iterator[RenderableType]:
    tallies, hands = manifest.tallies, summaries.hands_played(manifest.tallies)
    yield heading(*words.heading(manifest))
    yield table(*words.headlines(manifest))
    yield _make_rates(tallies, "Bid", "bid", lambda bid: _bid_band(bid, manifest.rules["min_bid"]))
    yield _make_rates(tallies, "Counters needed", "counters_needed", _counters_band)
    columns = ("Bidder's meld", "Dealt", "95% interval", "Shown", "95% interval")
    yield table(columns, _melds(tallies))
    yield effort.line(tallies)
    hands -= summaries.hands_played(resumed.tallies) if resumed else 0
    if hands:
        played = f"Played {hands:,} more hands" if resumed else "Played"
        speed = f"{short(hands / seconds)} hands a second"
        yield f"{played} in {seconds:.1f} s, at {speed}. Saved in {out}"
    else:
        yield f"No hands were left to play. Saved in {out}"


def _bid_band(bid: int, min_bid: int) -> str:
    band = min((bid - min_bid) // _BAND, _BID_BANDS)
    low = min_bid + band * _BAND
    return f"{low} and up" if band == _BID_BANDS else f"{low} to {low + _BAND - BID_STEP}"


def _counters_band(needed: int) -> str:
    if not 0 < needed <= ALL_COUNTERS:
        return f"over {ALL_COUNTERS}" if needed else "none"
    high = -(-needed // _BAND) * _BAND
    return f"{high - _BAND + 1} to {high}"


def _make_rates(
    tallies: Tallies, title: str, by: str, band: Callable[[int], str]
) -> RenderableType:
    bands: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for level, (contracts, sets) in summaries.levels(tallies, by).items():
        bands[band(int(level))][0] += contracts - sets
        bands[band(int(level))][1] += contracts
    rows = (
        (name, f"{contracts:,}", *percent(rate(made, contracts)), bar(made / contracts))
        for name, (made, contracts) in bands.items()
    )
    return table((title, "Contracts", "Made", "95% interval", ""), rows, left=(0, 4))


def _melds(tallies: Tallies) -> Iterator[tuple[str, ...]]:
    hands = summaries.contracts(tallies)
    for meld in _FAMOUS_MELDS:
        dealt, shown = (tallies[f"melds/{meld}/{stage}/bidder"] for stage in ("dealt", "shown"))
        yield meld_title(meld), *percent(rate(dealt, hands)), *percent(rate(shown, hands))
