"""A run's JSON and its document."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pinochle_sim._base.intervals import interval_keys, rate
from pinochle_sim._present.document import INTERVAL, Document, Findings, Grid, Heading, OnPage
from pinochle_sim._present.formats import in_points, number, percent
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.seats import SIDE_NAMES
from pinochle_sim._runs.document import (
    findings,
    match_charts,
    meld_charts,
    rate_charts,
    searches,
    swap,
    titles,
)
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.result import Stored
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables import summaries
from pinochle_sim._runs.tables.swaps import swap_ratio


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
    if "swap" in manifest.setup:
        result |= {f"set_rate_{end}": result.pop(f"ci_{end}") for end in ("low", "high")}
        result |= interval_keys("gain", swap_ratio(tallies).mean())
    return result | searches.as_json(tallies)


def blocks(run: Stored) -> Document:
    manifest = run.manifest
    yield titles.heading(manifest)
    if "swap" in manifest.setup:
        yield from swap.blocks(manifest)
        yield OnPage(lambda: [Heading("The hands as they were dealt"), *_of_play(run)])
    else:
        yield from _of_play(run)
    yield searches.sentence(manifest.tallies)


def _of_play(run: Stored) -> Document:
    manifest, tallies = run.manifest, run.manifest.tallies
    yield Findings([*findings.overall(manifest), *meld_charts.commonest(manifest)])
    yield Grid(("", "", INTERVAL, "Count"), list(_headlines(manifest)))
    if manifest.unit == MATCHES:
        yield OnPage(lambda: match_charts.blocks(run))
    if summaries.contracts(tallies):
        yield rate_charts.make_rate(tallies, manifest.options)
    if summaries.with_trump(tallies):
        yield rate_charts.by_counters_needed(tallies, manifest.options.deck)
        yield OnPage(lambda: _by_bidders_hand(manifest))
        yield meld_charts.bidders(tallies, manifest.options.deck)


def _by_bidders_hand(manifest: Manifest) -> Document:
    is_forced, dealt = "bid" in manifest.setup, meld_charts.dealt(manifest)
    by_bid = rate_charts.make_rate(manifest.tallies, manifest.options)
    by_length, by_aces = (
        rate_charts.by_cards(manifest.tallies, by, cards, is_forced=is_forced)
        for by, cards in (("trump_length", "trumps"), ("aces", "aces"))
    )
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
        yield f"Points a hand, {side}", *in_points(summaries.per_hand(tallies, f"score/{side}"))
    yield "NS's lead a hand", *in_points(summaries.per_hand(tallies, "margin"), "+")
    yield "Winning bid", *in_points(summaries.mean_bid(tallies))
    yield "Bidders' meld", *in_points(summaries.per_hand(tallies, "meld/bidders"))
    yield "Bidders' counters", *in_points(summaries.per_hand(tallies, "counters/bidders"))
    yield "Defenders' meld", *in_points(summaries.per_hand(tallies, "meld/defenders"))
    yield "Contracts set", *percent(summaries.set_rate(tallies)), f"{tallies['sets/all/all']:,}"

    def event_row(title: str, event: str, count: int, trials: int) -> tuple[str, ...]:
        return title, *percent(summaries.share(tallies, event, count, trials)), f"{count:,}"

    options, contracts = manifest.options, summaries.contracts(tallies)
    no_trump, has_auction = contracts - summaries.with_trump(tallies), "bid" not in manifest.setup
    if options.throw_in or options.board_meld:
        title = "Contracts thrown in" if options.deck is SINGLE else "Board sets"
        yield event_row(title, "thrown_in", tallies["thrown_in"] - no_trump, contracts)
    if options.trump_needs_marriage:
        yield event_row("Set for want of a marriage", "no_trump", no_trump, contracts)
    if has_auction and options.all_pass == "stick":
        yield event_row("Dealer stuck", "stuck", tallies["contracts/stuck/true"], hands)
    if options.misdeal_nines or (has_auction and options.all_pass != "stick"):
        yield event_row("Hands passed out", "passed_out", tallies["passed_out"], hands)


def _rate_row(title: str, count: int, trials: int) -> tuple[str, ...]:
    return title, *percent(rate(count, trials)), f"{count:,}"
