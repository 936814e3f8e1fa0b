"""Saying who played, and how much."""

from collections.abc import Iterable

from pinochle_sim._hands.deal_setup import setup_words
from pinochle_sim._present.document import Heading
from pinochle_sim._present.formats import plural
from pinochle_sim._rules.seats import SIDE_NAMES
from pinochle_sim._rules.text.write_rules import rules_line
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


def heading(manifest: Manifest) -> Heading:
    rules = rules_line(manifest.rules, manifest.seed, matches=manifest.unit == MATCHES)
    title = f"{played(manifest.unit, manifest.tallies)}: {sides(manifest)}"
    return Heading(title, [rules, *setup_words(manifest.setup)])
