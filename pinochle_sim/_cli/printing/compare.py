"""What `pinsim compare` prints."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from pinochle_sim._cli.display import heading, table
from pinochle_sim._cli.printing import effort
from pinochle_sim._data.formats import number
from pinochle_sim._lab.comparison import Comparison, bands
from pinochle_sim._lab.facts import FACTS
from pinochle_sim._report.words import comparison as words
from pinochle_sim._runs.store.manifest import Manifest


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
    yield heading(*words.heading(manifest))
    yield heading(result.verdict, words.finding(manifest))
    yield table(*words.points(manifest))
    yield table(*words.contracts(manifest))
    for fact, (meaning, _) in FACTS.items():
        rows = [(at, f"{r.pairs:,}", *number(r.mean(), "+")) for at, r in bands(manifest, fact)]
        if rows:
            yield table((meaning, "Deals", "A's lead", "95% interval"), rows)
    if manifest.standouts:
        yield table(*words.standouts(manifest))
    yield effort.line(manifest.tallies)
    if result.out:
        yield f"Saved in {result.out}"
