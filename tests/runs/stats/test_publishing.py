"""`stats` as Markdown and as a chart."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

import pinochle_sim as ps
from pinochle_sim._present.document import Grid, charts_in, in_full
from pinochle_sim._present.markdown import as_markdown


def cells_in(markdown):
    """As a reader of Markdown finds them. None of them may hold markup."""
    page = ElementTree.fromstring(
        f"<p>{MarkdownIt().enable(['table', 'strikethrough']).render(markdown)}</p>"
    )
    assert not any(len(cell) for row in page.iter("tr") for cell in row)
    return [[cell.text for cell in row] for row in page.iter("tr")]


def test_markdown_has_the_figures_of_the_table(pinsim):
    run = ps.simulate(2000, seed=1, out="a")
    question = "stats", "a", "--by", "trump", "--show", "made | stuck,share"
    printed = pinsim(*question, "--format", "md").out
    assert pinsim(*question, "--out", "table.md").out.startswith("Saved 4 rows")
    assert Path("table.md").read_text() == printed
    header, spades, *_ = cells_in(printed)
    hands = run.hands.collect().filter(trump="S")
    assert header[4] == "made | stuck"
    assert spades[:2] == ["S", str(hands.height)]
    assert spades[4] == f"{(hands['made'] | hands['stuck']).mean():.1%}"


def test_a_users_words_stay_text_in_markdown():
    words = ["<b>x</b>", "*a* _b_ `c`", "[d](e)", "f|g\\", "~~h~~ &amp;", "__i__ run_cards"]
    assert cells_in(as_markdown([Grid(words, [words])])) == [words, words]


@pytest.mark.parametrize(
    ("question", "charts", "series"),
    [
        ({"by": "aces", "show": "made"}, 1, 1),
        ({"by": "side,bid:50", "show": "made,points"}, 2, 2),
        ({"by": "aces_s,trump", "show": "made"}, 1, 1),
        ({"where": "aces_around"}, 2, 1),
        ({}, 3, 1),
    ],
)
def test_a_chart_is_drawn_from_the_table(question, charts, series):
    found = ps.stats(ps.simulate(5000, seed=1), **question, out="chart.svg")
    drawn, words = (
        charts_in(in_full(found._content())),
        "".join(ElementTree.parse("chart.svg").getroot().itertext()),
    )
    assert (len(drawn), len({point.series for point in drawn[0].points})) == (charts, series)
    assert all(chart.title in words for chart in drawn)
    assert "5,000 hands" in words
    if "by" in question:
        assert [point.estimate.value for point in drawn[0].points] == found.table[
            "made_rate"
        ].to_list()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--format png", "A chart is not text, so it needs a file"),
        ("--list --out a.png", "cannot be drawn"),
        ("--by hand --show made --out a.png", "cannot be drawn"),
        ("--format markdown --out a.svg", "must end in .md"),
    ],
)
def test_what_cannot_be_drawn_is_refused(pinsim, options, message):
    ps.simulate(200, seed=1, out="a")
    code, _, err = pinsim("stats", "a", *options.split())
    assert (code, message in " ".join(err.split()), [*Path().glob("a.*")]) == (2, True, [])
