"""A comparison's figures, from its tallies."""

import math
from collections.abc import Iterator

from pinochle_sim._base.intervals import Estimate
from pinochle_sim._bots.fingerprints import play_alike
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables.deal_facts import MOST_BANDS, fact_in
from pinochle_sim._runs.tables.ratios import Ratio

ROLES = {"per_contract": "bidding", "per_defence": "defending"}


def ratio(manifest: Manifest, name: str) -> Ratio:
    return Ratio.from_tallies(manifest.tallies, name)


def lead(manifest: Manifest, source: str) -> Ratio:
    return ratio(manifest, "margin" if source == "score" else f"lead/{source}")


def each_time(manifest: Manifest, bot: str, role: str) -> Ratio:
    """A bot's points for each hand in one of `ROLES`. Earlier releases kept only the two sums."""
    kept, source = ratio(manifest, f"{bot}/{role}"), ROLES[role]
    if kept.pairs == manifest.done:
        return kept
    bidder = bot if source == "bidding" else other_than(bot)
    return ratio(manifest, f"{bot}/{source}").per(ratio(manifest, f"{bidder}/contracts"))


def other_than(bot: str) -> str:
    return "B" if bot == "A" else "A"


def names(manifest: Manifest) -> dict[str, str]:
    """What a sentence calls A and B."""
    found = {bot: manifest.bots[bot]["name"] for bot in "AB"}
    return {bot: bot for bot in found} if found["A"] == found["B"] else found


def deciding_ratio(manifest: Manifest) -> Ratio:
    """What says who is better. It is above zero if A is."""
    return ratio(manifest, "wins_over_half" if manifest.unit == MATCHES else "margin")


def headline(manifest: Manifest) -> Estimate:
    """A's margin in points a hand, or with matches its win rate."""
    edge = deciding_ratio(manifest).mean()
    if manifest.unit != MATCHES:
        return edge
    # Wilson's interval is right near 0 and 1, and Student's when few pairs differ. Cover both.
    rate = ratio(manifest, "wins").rate()
    low, high = min(rate.low, 0.5 + edge.low), max(rate.high, 0.5 + edge.high)
    return Estimate(rate.value, max(low, 0.0), min(high, 1.0))


def headline_name(unit: str) -> str:
    return "win_rate" if unit == MATCHES else "margin"


def bands(manifest: Manifest, fact: str) -> Iterator[tuple[str, Ratio]]:
    for band in range(MOST_BANDS):
        if (found := ratio(manifest, f"by/{fact}/{band}")).pairs:
            yield fact_in(manifest.options.deck, fact).label(band), found


def verdict(manifest: Manifest) -> str:
    _, low, high = headline(manifest)
    a, b, even = manifest.bots["A"], manifest.bots["B"], 0.5 * (manifest.unit == MATCHES)
    if not manifest.done:
        return "Nothing was played."
    if not deciding_ratio(manifest).nonzero:
        if play_alike(a, b):
            return "No difference: they are the same bot."
        # By the rule of three, which gives a 95% bound on what has never been seen.
        rarity = manifest.done // 3
        bound = f", so they differ on fewer than 1 in {rarity:,}" if rarity > 1 else ""
        return f"No difference seen: every pair came out level{bound}."
    if low > even or high < even:
        return f"{names(manifest)['A' if low > even else 'B']} is better."
    if math.isinf(high - low):
        return "Too few pairs differ to tell."
    return "No clear difference. More play would narrow the interval."
