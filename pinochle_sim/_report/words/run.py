"""A simulation's title and main figures."""

from collections.abc import Iterable, Iterator

from pinochle_sim._data.formats import number, percent, plural, rules_line
from pinochle_sim._data.intervals import rate
from pinochle_sim._present.document import INTERVAL, TextTable
from pinochle_sim._rules.seats import SIDE_NAMES
from pinochle_sim._runs.deal_setup import setup_words
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables import summaries
from pinochle_sim._runs.tables.tallies import Tallies


def side_name(manifest: Manifest, side: str) -> str:
    return " with ".join(dict.fromkeys(manifest.bots[seat]["name"] for seat in side))


def against(names: Iterable[str]) -> str:
    """From the names of NS's bots and EW's."""
    pairs = zip(names, SIDE_NAMES, strict=True)
    return " against ".join(f"{name} ({side})" for name, side in pairs)


def sides(manifest: Manifest) -> str:
    return against(side_name(manifest, side) for side in SIDE_NAMES)


def played(unit: str, tallies: Tallies) -> str:
    hands = plural(summaries.hands_played(tallies), "hand")
    matches = plural(summaries.matches_played(tallies), "match", "matches")
    return f"{matches} ({hands})" if unit == MATCHES else hands


def heading(manifest: Manifest) -> list[str]:
    return [
        f"{played(manifest.unit, manifest.tallies)}: {sides(manifest)}",
        rules_line(manifest.rules, manifest.seed, matches=manifest.unit == MATCHES),
        *setup_words(manifest.setup),
    ]


def headlines(manifest: Manifest) -> TextTable:
    return TextTable(("", "", INTERVAL, "Count"), list(_headlines(manifest)))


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
