"""A sweep's document."""

from collections.abc import Container, Iterator, Sequence

import polars as pl

from pinochle_sim._base.intervals import apart, direction
from pinochle_sim._hands.deal_setup import setup_words
from pinochle_sim._lab.document import rule_effects
from pinochle_sim._present.document import Chart, Document, Findings, Heading, OnPage
from pinochle_sim._present.formats import plural
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.document.side_by_side import (
    QUANTITIES,
    Layout,
    Row,
    estimate_in,
    grid,
    label,
    spread,
    stated_at,
)
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest, swept_values
from pinochle_sim._runs.sweep_rows import AGAINST, BOT

_OF_THE_BOT = ("win_rate", "margin", "set_rate", "mean_bid")


def blocks(manifest: Manifest, table: pl.DataFrame) -> Document:
    swept, rows = swept_values(manifest, table), table.unique(maintain_order=True).to_dicts()
    is_level, has_score = all(map(_is_level, rows)), "score" in manifest.setup
    kept = QUANTITIES if is_level else (*_OF_THE_BOT, "match_hands")
    names = [name for name in kept if name in table.columns and name != "ns_wins"]
    if is_level:
        names, ranked = [n for n in names if QUANTITIES[n].measure.even is None], rows
        shown = ["set_rate", "match_hands" if "match_hands" in names else "mean_bid"]
        findings = list(rule_effects.findings(manifest, swept, rows, shown))
        findings = findings or ["Every pair came out level, as it does for a bot against itself."]
    else:
        findings, shown = (
            list(_leads(manifest, rows, list(swept), names[0])),
            [names[0], "set_rate"],
        )
        findings += rule_effects.findings(manifest, swept, rows, shown)
        ranked = sorted(rows, key=lambda row: -row[names[0]])
    if has_score:
        names, shown = ["ns_wins", *names], ["ns_wins", shown[0]]
        findings.insert(0, _from_the_score(manifest, rows, list(swept)))
    spreads = [said for name in names for said in spread(rows, list(swept), name, "sweep")]
    layout = Layout.of(swept, ranked)

    def chart(name: str) -> Chart:
        note = "Every row plays the same deals." + " The figure is the varied bot's." * (
            name in _OF_THE_BOT
        )
        return layout.chart(rows, name, manifest.unit, note)

    yield _heading(manifest, list(swept))
    yield Findings(findings)
    yield grid(table.to_dicts(), list(swept), shown)
    yield "The set rate is that of the varied bot's own contracts." * (
        not is_level and "set_rate" in shown
    )
    yield OnPage(lambda: [*rule_effects.grids(manifest, swept, rows, names)])
    yield OnPage(lambda: [Findings(spreads), *map(chart, names)])


def _sides(manifest: Manifest, swept: Container[str]) -> tuple[str, str]:
    a = "each bot" if BOT in swept else manifest.bots["A"]["name"]
    if AGAINST in swept or (BOT in swept and AGAINST not in manifest.asked):
        return a, "each opponent" if AGAINST in swept else "itself"
    return a, manifest.bots["B"]["name"]


def _heading(manifest: Manifest, swept: Sequence[str]) -> Heading:
    a, b = _sides(manifest, swept)
    a = a.capitalize() if BOT in swept else a
    rules = rules_line(manifest.rules, manifest.seed, matches=manifest.unit == MATCHES, but=swept)
    return Heading(
        f"{a} against {b}: {manifest.chunk_size:,} {manifest.unit} from both sides for each row",
        [rules, *setup_words(manifest.setup)],
    )


def _from_the_score(manifest: Manifest, rows: Sequence[Row], swept: Sequence[str]) -> str:
    best = max(rows, key=lambda row: row["ns_wins"])
    ns, ew = map(points, manifest.setup["score"].values())
    said = f"As NS, from {ns} against {ew}, the best row wins {stated_at(best, swept, 'ns_wins')}."
    return said + _overlaps(rows, best, "ns_wins")


def _overlaps(rows: Sequence[Row], best: Row, name: str) -> str:
    rivals = sum(not apart(estimate_in(row, name), estimate_in(best, name)) for row in rows) - 1
    return f" Its interval overlaps that of {plural(rivals, 'other row')}." * bool(rivals)


def _is_level(row: Row) -> bool:
    return not any(estimate_in(row, "margin"))


def _leads(
    manifest: Manifest, rows: Sequence[Row], swept: Sequence[str], name: str
) -> Iterator[str]:
    best, even = max(rows, key=lambda row: row[name]), QUANTITIES[name].measure.even or 0
    estimates = [estimate_in(row, name) for row in rows]
    said = f"The best row has a {QUANTITIES[name].title.lower()} of {stated_at(best, swept, name)}."
    if _is_level(best):
        said = f"No row is above {label(best, swept)}, which scores exactly what its opponent does."
    elif best[name] > even and not direction(estimate_in(best, name), len(rows), even):
        said += " That could well be luck."
    yield said + _overlaps(rows, best, name)
    signs = [direction(each, len(rows), even) for each in estimates]
    a, b = _sides(manifest, swept)
    a = "bot" if BOT in swept else a
    yield (
        f"Of {plural(len(rows), 'row')} against {b}, the varied {a} is clearly ahead in "
        f"{signs.count(1):,} and clearly behind in {signs.count(-1):,}."
        + " That allows for the luck of having tried so many."
        * (len(rows) > 1)
    )
