"""A run's JSON and its document."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pinochle_sim._data.formats import number, percent
from pinochle_sim._data.intervals import interval_keys, rate
from pinochle_sim._present.document import INTERVAL, Document, Findings, OnPage, TextTable
from pinochle_sim._rules.seats import SIDE_NAMES
from pinochle_sim._runs.document import findings, meld_charts, rate_charts, searches, titles
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables import summaries


def as_json(manifest: Manifest, out: Path | None) -> dict[str, Any]:
    tallies = manifest.tallies
    result = {
        "hands": summaries.hands_played(tallies),
        "seed": manifest.seed,
        "out": out,
        **{side.lower(): titles.side_name(manifest, side) for side in SIDE_NAMES},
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
    return result | searches.as_json(tallies)


def blocks(manifest: Manifest) -> Document:
    tallies = manifest.tallies
    yield titles.heading(manifest)
    yield Findings(list(findings.overall(manifest)))
    yield TextTable(("", "", INTERVAL, "Count"), list(_headlines(manifest)))
    if summaries.contracts(tallies):
        yield rate_charts.make_rate(tallies, manifest.rules["min_bid"])
        yield rate_charts.by_counters_needed(tallies)
        yield OnPage(lambda: _by_bidders_hand(manifest))
        yield meld_charts.bidders(tallies)
    yield searches.sentence(tallies)


def _by_bidders_hand(manifest: Manifest) -> Document:
    is_forced, dealt = "bid" in manifest.setup, meld_charts.dealt(manifest)
    by_bid = rate_charts.make_rate(manifest.tallies, manifest.rules["min_bid"])
    by_length = rate_charts.set_rate(
        manifest.tallies, "trump_length", "trumps", is_forced=is_forced
    )
    by_aces = rate_charts.set_rate(manifest.tallies, "aces", "aces", is_forced=is_forced)
    contrasts = findings.contrasts(by_bid, by_length, by_aces, is_forced=is_forced)
    return Findings([*contrasts, *meld_charts.findings(dealt)]), by_length, by_aces, dealt


def _headlines(manifest: Manifest) -> Iterator[tuple[str, ...]]:
    tallies, hands = manifest.tallies, summaries.hands_played(manifest.tallies)
    if manifest.unit == MATCHES:
        for side in SIDE_NAMES:
            yield _rate_row(f"Matches won by {side}", tallies[f"matches/{side}"], manifest.done)
        if tallies["matches/none"]:
            yield _rate_row("Matches with no winner", tallies["matches/none"], manifest.done)
        yield "Hands in a match", *number(summaries.match_length(tallies))
    for side in SIDE_NAMES:
        yield f"Points a hand, {side}", *number(summaries.per_hand(tallies, f"score/{side}"))
    yield "NS's lead a hand", *number(summaries.per_hand(tallies, "margin"), "+")
    yield "Winning bid", *number(summaries.mean_bid(tallies))
    yield "Bidders' meld", *number(summaries.per_hand(tallies, "meld/bidders"))
    yield "Bidders' counters", *number(summaries.per_hand(tallies, "counters/bidders"))
    yield "Defenders' meld", *number(summaries.per_hand(tallies, "meld/defenders"))
    yield _rate_row("Contracts set", tallies["sets/all/all"], summaries.contracts(tallies))
    if manifest.rules["throw_in"]:
        yield _rate_row("Contracts thrown in", tallies["thrown_in"], summaries.contracts(tallies))
    if "bid" in manifest.setup:
        return
    if manifest.rules["all_pass"] == "stick":
        yield _rate_row("Dealer stuck", tallies["contracts/stuck/true"], hands)
    else:
        yield _rate_row("Hands passed out", tallies["passed_out"], hands)


def _rate_row(title: str, count: int, trials: int) -> tuple[str, ...]:
    return title, *percent(rate(count, trials)), f"{count:,}"
