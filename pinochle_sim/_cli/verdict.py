"""What `pinsim compare` prints."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from pinochle_sim._cli import effort
from pinochle_sim._cli.display import heading, number, percent, plural, rules_line, table
from pinochle_sim._lab.comparison import Comparison, bands, headline, ratio
from pinochle_sim._lab.duel import SEATINGS
from pinochle_sim._lab.facts import FACTS
from pinochle_sim._runs.manifest import Manifest
from pinochle_sim._runs.setups import setup_words

_SOURCES = {
    "bidding": "  when bidding",
    "defending": "  when defending",
    "meld": "  from meld",
    "counters": "  from counters",
    "penalties": "  lost when set",
}


def as_json(result: Comparison, manifest: Manifest) -> dict[str, Any]:
    by_matches = {"matches": result.matches, "win_rate": result.win_rate} if result.matches else {}
    return {
        "a": manifest.bots["A"]["name"],
        "b": manifest.bots["B"]["name"],
        "deals": result.deals,
        "margin": result.margin,
        **by_matches,
        "ci_low": result.ci_low,
        "ci_high": result.ci_high,
        "verdict": result.verdict,
        "seed": result.seed,
        "setup": manifest.setup,
        "out": result.out and str(result.out),
        "breakdown": result.breakdown.to_dicts(),
        "by": result.by.to_dicts(),
        "top": manifest.standouts,
        **effort.as_json(manifest.tallies),
    }


def sections(result: Comparison, manifest: Manifest) -> Iterator[RenderableType]:
    played = plural(manifest.done, *(("match", "matches") if result.matches else ("deal",)))
    yield heading(
        f"A is {manifest.bots['A']['name']}, and B is {manifest.bots['B']['name']}",
        f"{played}, each played from both sides",
        rules_line(manifest.rules, manifest.seed, matches=bool(result.matches)),
        *setup_words(manifest.setup),
    )
    if result.matches:
        finding = "A wins {} of matches (95% interval {}).".format(*percent(headline(manifest)))
    else:
        finding = "A's margin is {} points a hand (95% interval {}).".format(
            *number(headline(manifest), "+")
        )
    yield heading(result.verdict, finding)
    yield table(("Points a hand", "A", "B", "A's lead", "95% interval"), _points(manifest))
    yield table(("", "A", "95% interval", "B", "95% interval"), _contracts(manifest))
    for fact, (meaning, _) in FACTS.items():
        rows = [(at, f"{r.pairs:,}", *number(r.mean(), "+")) for at, r in bands(manifest, fact)]
        if rows:
            yield table((meaning, "Deals", "A's lead", "95% interval"), rows)
    if manifest.standouts:
        columns = (
            "Match" if result.matches else "Deal",
            "A's lead",
            "With A as NS",
            "With A as EW",
        )
        yield table(columns, map(_pair, manifest.standouts), left=(2, 3))
    yield effort.line(manifest.tallies)
    if result.out:
        yield f"Saved in {result.out}"


def _points(manifest: Manifest) -> Iterator[tuple[str, ...]]:
    for name, title in {"score": "In all", **_SOURCES}.items():
        each = (f"{ratio(manifest, f'{bot}/{name}').mean().value:z.1f}" for bot in "AB")
        lead = ratio(manifest, "margin" if name == "score" else f"lead/{name}")
        yield title, *each, *number(lead.mean(), "+")


def _contracts(manifest: Manifest) -> Iterator[tuple[str, ...]]:
    won, sets, bid = (
        [ratio(manifest, f"{bot}/{name}") for bot in "AB"] for name in ("contracts", "sets", "bid")
    )
    yield "Contracts", f"{won[0].x:,}", "", f"{won[1].x:,}", ""
    yield "Auctions won", *percent(won[0].rate()), *percent(won[1].rate())
    yield "Contracts set", *percent(sets[0].rate()), *percent(sets[1].rate())
    yield "Winning bid", *number(bid[0].mean()), *number(bid[1].mean())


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
