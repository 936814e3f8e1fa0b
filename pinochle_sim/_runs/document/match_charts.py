"""How long matches lasted, how close they were, and what a lead was worth."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from pinochle_sim._present.document import FEWEST_TO_TELL, Chart, Document, Findings, Measure, Point
from pinochle_sim._present.formats import number, percent, plural, stated
from pinochle_sim._rules.text.scale import on_scale, points
from pinochle_sim._runs.plan import HANDS, MATCHES
from pinochle_sim._runs.result import Stored
from pinochle_sim._runs.stats.answers import Answer, answer
from pinochle_sim._runs.stats.pooling import Pool, has_detail
from pinochle_sim._runs.stats.query import SHARE, TypedQuery, read_query
from pinochle_sim._runs.store.manifest import Manifest, chunk_in
from pinochle_sim._runs.store.storage import scan_parts
from pinochle_sim._runs.tables import summaries

_MOST_CHUNKS = 8
"""They hold about two million hands, so the page of a long run takes no longer to make."""
_BANDS_IN_TARGET, _LENGTHS_DRAWN = 6, 30
_BANDS = "A band is drawn at its middle."
_SHARE = Measure("Share of matches", rate=True)


def blocks(run: Stored) -> Document:
    whole, options = run.manifest, run.options
    parts = tuple(part for part in whole.parts if (chunk_in(part.path) or 0) < _MOST_CHUNKS)
    first = replace(whole, parts=parts, chunks_done=min(whole.chunks_done, _MOST_CHUNKS))
    extent = f" These are the first {first.done:,} matches." * (first.done < whole.done)

    def ask(rows: str, by: str, show: str) -> Answer:
        query = read_query(rows, TypedQuery(by=[by], show=[show]), [options.deck])
        return answer([Pool([replace(run, manifest=first)])], query)

    width = _round_width(options.target // _BANDS_IN_TARGET, options.deck.counter)
    most = _BANDS_IN_TARGET * width
    longest = max(_LENGTHS_DRAWN, 3 * round(summaries.match_length(whole.tallies).value))
    lengths = _points(ask(MATCHES, f"hands:1:..{longest}", SHARE), SHARE, in_points=False)
    gaps = _points(ask(MATCHES, f"abs(score_ns - score_ew):{width}:..{2 * most}", SHARE), SHARE)
    note = f"The last dot also counts any longer match.{extent}"
    if not options.match_hands:
        yield Findings([_length(whole, lengths)])
        yield Chart(
            "match-length",
            "The length of a match",
            note,
            "Hands",
            _SHARE,
            lengths,
            scale="from zero",
        )
    yield Findings(list(_closeness(gaps)))
    note = f"The gap is between the two final scores. {_BANDS}{extent}"
    yield Chart(
        "final-gap", "How close matches were", note, "Final gap", _SHARE, gaps, scale="from zero"
    )
    if (
        has_detail(run, HANDS)
        and "match_score_ns" in scan_parts(run.source, first.parts_of(HANDS)[:1]).collect_schema()
    ):
        by_lead = f"match_score_ns - match_score_ew:{width}:{-most - width}..{most}"
        leads = _points(ask(HANDS, by_lead, "ns_wins"), "ns_wins")
        note = f"The lead is NS's score less EW's before a hand. {_BANDS}{extent}"
        yield Findings(list(_worth_of_a_lead(leads)))
        yield Chart(
            "win-by-lead",
            "NS's chance of winning, by their lead",
            note,
            "NS's lead",
            Measure("Matches won", rate=True, even=0.5),
            leads,
            scale="from zero",
        )


def _round_width(about: int, counter: int) -> int:
    return max(round(about / (5 * counter)), 1) * 5 * counter


def _points(found: Answer, measure: str, *, in_points: bool = True) -> list[Point]:
    (cut,), dots = found.query.by, []
    for group in found.groups:
        (level,), figure = group.levels, group.figures[measure]
        label, x = cut.label(level), level + (cut.width - 1) / 2
        if in_points:
            label, x = re.sub(r"-?\d+", lambda number: points(int(number[0])), label), on_scale(x)
        counts = {"Count": figure.true or 0, found.query.rows.capitalize(): figure.of}
        dots.append(Point(label, figure.estimate, counts, x, drawn=figure.of >= FEWEST_TO_TELL))
    return dots


def _length(manifest: Manifest, lengths: list[Point]) -> str:
    mean = stated(*number(summaries.match_length(manifest.tallies)), "hands")
    said = f"A match lasted {mean} on average."
    so_far = accumulate(point.estimate.value for point in lengths)
    median = next(point for point, share in zip(lengths, so_far, strict=True) if share >= 0.5)
    if median.drawn and median.level.isdigit():
        said += f" At least half were over within {plural(int(median.level), 'hand')}."
    return said


def _closeness(gaps: list[Point]) -> Iterator[str]:
    if (closest := gaps[0]).drawn:
        share = stated(*percent(closest.estimate), f"of {closest.counts['Matches']:,} matches")
        yield f"The final gap was {closest.level} points in {share}."


def _worth_of_a_lead(leads: list[Point]) -> Iterator[str]:
    """For the second band above a level score."""
    for point in [each for each in leads if each.drawn and (each.x or 0) > 0][1:2]:
        share = stated(*percent(point.estimate), f"of {point.counts['Hands']:,} such hands")
        yield f"With a lead of {point.level} before a hand, NS went on to win after {share}."
