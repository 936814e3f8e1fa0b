"""A comparison's document."""

from collections.abc import Iterator
from typing import Any

from pinochle_sim._base.intervals import Estimate, rate
from pinochle_sim._hands.deal_setup import setup_words
from pinochle_sim._lab.figures import (
    bands,
    each_time,
    headline,
    lead,
    names,
    other_than,
    ratio,
    verdict,
)
from pinochle_sim._present.document import (
    FEWEST_TO_TELL,
    INTERVAL,
    Chart,
    Document,
    Findings,
    Grid,
    Heading,
    Measure,
    OnPage,
    Point,
)
from pinochle_sim._present.formats import in_points, lead_in_words, percent, plural, scaled, stated
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.document import searches
from pinochle_sim._runs.plan import MATCHES
from pinochle_sim._runs.store.manifest import Manifest
from pinochle_sim._runs.tables.deal_facts import FACTS
from pinochle_sim._runs.tables.pairs import SEATINGS

_LEAD = Measure("A's lead, in points a hand", even=0)
_RATES = {"contracts": "Auctions won", "sets": "Contracts set"}
_SOURCES = {
    "score": "In all",
    "meld": "  from meld",
    "counters": "  from counters",
    "penalties": "  from sets",
}


def blocks(manifest: Manifest) -> Document:
    yield _heading(manifest)
    yield Findings([f"{verdict(manifest)} {_margin(manifest)}".strip()])
    yield OnPage(lambda: [Findings(list(_findings(manifest)))])
    if "score" in manifest.setup:
        yield _by_starting_score(manifest)
    if manifest.unit == MATCHES:
        yield OnPage(lambda: [_wins(manifest)])
    yield from (_sources(manifest), _contracts(manifest))
    yield from (chart for fact in FACTS if (chart := _by(manifest, fact)).points)
    if manifest.standouts:
        yield _standouts(manifest)
    yield searches.sentence(manifest.tallies)


def _heading(manifest: Manifest) -> Heading:
    matches = manifest.unit == MATCHES
    played = plural(manifest.done, *(("match", "matches") if matches else ("deal",)))
    lines = [
        f"{played}, each played from both sides",
        rules_line(manifest.rules, manifest.seed, matches=matches),
        *setup_words(manifest.setup),
    ]
    return Heading(
        f"A is {manifest.bots['A']['name']}, and B is {manifest.bots['B']['name']}", lines
    )


def _label(manifest: Manifest, bot: str) -> str:
    """For a chart, which may be saved apart from the heading."""
    return f"{manifest.bots[bot]['name']} ({bot})"


def _lead_of(manifest: Manifest) -> str:
    return f"The lead is that of {_label(manifest, 'A')} over {_label(manifest, 'B')}."


def _margin(manifest: Manifest) -> str:
    (a, b), result = names(manifest).values(), headline(manifest)
    if manifest.unit != MATCHES:
        return lead_in_words(a, b, result) if lead(manifest, "score").nonzero else ""
    if result.value < 1 - result.value:
        a, b, result = b, a, Estimate(1 - result.value, 1 - result.high, 1 - result.low)
    played = f"of {len(SEATINGS) * manifest.done:,} matches against {b}"
    return f"{a} won {stated(*percent(result), played)}."


def _findings(manifest: Manifest) -> Iterator[str]:
    for bot, name in names(manifest).items():
        for role, did in (("per_contract", "held the contract"), ("per_defence", "defended")):
            bidder = bot if role == "per_contract" else other_than(bot)
            often, each = ratio(manifest, f"{bidder}/contracts"), each_time(manifest, bot, role)
            if not often.x:
                yield f"{name} never {did}."
                continue
            said = (
                f"{name} {did} in {stated(*percent(often.rate()), f'of {often.y:,} hands')}, and "
                f"scored {stated(*in_points(each.mean()), 'points each time')}."
            )
            if bidder == bot:
                sets = ratio(manifest, f"{bot}/sets")
                share = stated(*percent(sets.rate()), f"of its {plural(sets.y, 'contract')}")
                said += f" It was set in {share}."
            yield said


def _wins(manifest: Manifest) -> Chart:
    return Chart(
        "win-rate",
        "Matches won",
        "Each match is played from both sides, and one with no winner counts half.",
        "Bot",
        Measure("Matches won", rate=True, even=0.5),
        [Point(_label(manifest, "A"), headline(manifest), {"Pairs of matches": manifest.done})],
    )


def _by_starting_score(manifest: Manifest) -> Grid:
    rows = []
    for side, score in manifest.setup["score"].items():
        won = manifest.tallies[f"won_as/{side}"]
        rows.append((f"{points(score)}, as {side}", f"{won:,}", *percent(rate(won, manifest.done))))
    return Grid(("A starts on", "Matches won", "Share", INTERVAL), rows)


def _sources(manifest: Manifest) -> Chart:
    dots = []
    for source, title in _SOURCES.items():
        found = lead(manifest, source)
        dots.append(Point(title.strip().capitalize(), scaled(found.mean()), {"Hands": found.y}))
    note = f"{_lead_of(manifest)} Meld, counters and sets add up to the whole."
    return Chart(
        "lead",
        "Where the lead comes from",
        note,
        "Source",
        _LEAD,
        dots,
        brief=_points_table(manifest),
    )


def _contracts(manifest: Manifest) -> Chart:
    dots = []
    for bot in "AB":
        for name, title in _RATES.items():
            found = ratio(manifest, f"{bot}/{name}")
            counts = {"Count": found.x, "Out of": found.y}
            dots.append(Point(title, found.rate(), counts, series=_label(manifest, bot)))
    return Chart(
        "contracts",
        "Auctions won and contracts set",
        "Auctions are a share of all the hands, and sets a share of the bot's own contracts.",
        "Measure",
        Measure("Share", rate=True),
        dots,
        series="Bot",
        scale="from zero",
        brief=_contracts_table(manifest),
    )


def _by(manifest: Manifest, fact: str) -> Chart:
    dots = [
        Point(at, scaled(band.mean()), {"Deals": band.pairs}, drawn=band.pairs >= FEWEST_TO_TELL)
        for at, band in bands(manifest, fact)
    ]
    rows = [(p.level, f"{p.counts['Deals']:,}", *_LEAD.words(p.estimate)) for p in dots]
    return Chart(
        f"lead-by-{fact.replace('_', '-')}",
        f"The lead by {fact.replace('_', ' ')}",
        f"{FACTS[fact].meaning}. It is fixed before either bot decides anything. "
        + _lead_of(manifest),
        fact.replace("_", " ").capitalize(),
        _LEAD,
        dots,
        brief=Grid((FACTS[fact].meaning, "Deals", "A's lead", INTERVAL), rows),
    )


def _points_table(manifest: Manifest) -> Grid:
    rows = [
        (
            title,
            *(points(ratio(manifest, f"{bot}/{source}").mean().value, digits=1) for bot in "AB"),
            *in_points(lead(manifest, source).mean(), "+"),
        )
        for source, title in _SOURCES.items()
    ]
    return Grid(("Points a hand", "A", "B", "A's lead", INTERVAL), rows)


def _contracts_table(manifest: Manifest) -> Grid:
    won, sets, bid = (
        [ratio(manifest, f"{bot}/{name}") for bot in "AB"] for name in ("contracts", "sets", "bid")
    )

    def scored(role: str) -> list[str]:
        return [cell for bot in "AB" for cell in in_points(each_time(manifest, bot, role).mean())]

    rows = [
        ("Contracts", f"{won[0].x:,}", "", f"{won[1].x:,}", ""),
        ("Auctions won", *percent(won[0].rate()), *percent(won[1].rate())),
        ("Contracts set", *percent(sets[0].rate()), *percent(sets[1].rate())),
        ("Winning bid", *in_points(bid[0].mean()), *in_points(bid[1].mean())),
        ("Points a contract", *scored("per_contract")),
        ("Hands defended", *percent(won[1].rate()), *percent(won[0].rate())),
        ("Points a hand defended", *scored("per_defence")),
    ]
    return Grid(("", "A", INTERVAL, "B", INTERVAL), rows)


def _standouts(manifest: Manifest) -> Grid:
    unit = "Match" if manifest.unit == MATCHES else "Deal"
    columns = unit, "A's lead", "With A as NS", "With A as EW"
    return Grid(
        columns,
        [_pair(pair) for pair in manifest.standouts],
        left=(2, 3),
        title="Where the bots differ most",
    )


def _pair(pair: dict[str, Any]) -> tuple[str, ...]:
    def told(seating: str) -> str:
        game = {key.removeprefix(f"{seating}_"): value for key, value in pair.items()}
        scores = f"NS {points(game['score_ns'])}, EW {points(game['score_ew'])}"
        if "match" in game:
            return f"{scores} in {plural(game['hands'], 'hand')}"
        if game["bid"] is None:
            return "passed out"
        outcome = "made" if game["made"] else "set"
        return (
            f"{game['bidder']} {points(game['bid'])} {game['trump'] or 'with no marriage,'} "
            f"{outcome}: "
            f"{scores}"
        )

    return (
        str(pair.get("deal", pair.get("match"))),
        points(pair["margin"], "+"),
        *map(told, SEATINGS),
    )
