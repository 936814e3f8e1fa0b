"""A comparison's title, its finding and its tables."""

from typing import Any

from pinochle_sim._data.formats import number, percent, plural, rules_line, stated
from pinochle_sim._lab.comparison import headline, lead, ratio
from pinochle_sim._lab.paired_play import SEATINGS
from pinochle_sim._present.document import INTERVAL, TextTable
from pinochle_sim._runs.deal_setup import setup_words
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest

SOURCES = {
    "score": "In all",
    "bidding": "  when bidding",
    "defending": "  when defending",
    "meld": "  from meld",
    "counters": "  from counters",
    "penalties": "  lost when set",
}


def heading(manifest: Manifest) -> list[str]:
    matches = manifest.unit == MATCHES
    played = plural(manifest.done, *(("match", "matches") if matches else ("deal",)))
    return [
        f"A is {manifest.bots['A']['name']}, and B is {manifest.bots['B']['name']}",
        f"{played}, each played from both sides",
        rules_line(manifest.rules, manifest.seed, matches=matches),
        *setup_words(manifest.setup),
    ]


def finding(manifest: Manifest) -> str:
    if manifest.unit == MATCHES:
        return f"A wins {stated(*percent(headline(manifest)), 'of matches')}."
    return f"A's margin is {stated(*number(headline(manifest), '+'), 'points a hand')}."


def points(manifest: Manifest) -> TextTable:
    rows = [
        (
            title,
            *(f"{ratio(manifest, f'{bot}/{source}').mean().value:z.1f}" for bot in "AB"),
            *number(lead(manifest, source).mean(), "+"),
        )
        for source, title in SOURCES.items()
    ]
    return TextTable(("Points a hand", "A", "B", "A's lead", INTERVAL), rows)


def contracts(manifest: Manifest) -> TextTable:
    won, sets, bid = (
        [ratio(manifest, f"{bot}/{name}") for bot in "AB"] for name in ("contracts", "sets", "bid")
    )
    rows = [
        ("Contracts", f"{won[0].x:,}", "", f"{won[1].x:,}", ""),
        ("Auctions won", *percent(won[0].rate()), *percent(won[1].rate())),
        ("Contracts set", *percent(sets[0].rate()), *percent(sets[1].rate())),
        ("Winning bid", *number(bid[0].mean()), *number(bid[1].mean())),
    ]
    return TextTable(("", "A", INTERVAL, "B", INTERVAL), rows)


def standouts(manifest: Manifest) -> TextTable:
    unit = "Match" if manifest.unit == MATCHES else "Deal"
    columns = unit, "A's lead", "With A as NS", "With A as EW"
    return TextTable(columns, [_pair(pair) for pair in manifest.standouts], left=(2, 3))


def _pair(pair: dict[str, Any]) -> tuple[str, ...]:
    def told(seating: str) -> str:
        game = {key.removeprefix(f"{seating}_"): value for key, value in pair.items()}
        scores = f"NS {game['score_ns']}, EW {game['score_ew']}"
        if "match" in game:
            return f"{scores} in {plural(game['hands'], 'hand')}"
        if game["bid"] is None:
            return "passed out"
        outcome = "made" if game["made"] else "set"
        return f"{game['bidder']} {game['bid']} {game['trump']} {outcome}: {scores}"

    return str(pair.get("deal", pair.get("match"))), f"{pair['margin']:+.0f}", *map(told, SEATINGS)
