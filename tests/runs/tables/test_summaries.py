"""The three main tables, counted again the slow way from the rows."""

from collections import Counter

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._base.intervals import rate
from pinochle_sim._runs.tables import summaries
from tests import reference


@pytest.fixture(
    scope="module",
    params=[{"hands": 2001}, {"hands": 1001, "ns": "easy", "ew": "random"}, {"matches": 150}],
)
def run(request):
    return ps.simulate(seed=5, detail="full", **request.param)


@pytest.fixture(scope="module")
def rows(run):
    return run.hands.collect().to_dicts()


def seats(row):
    """The bidder, its partner and the defenders."""
    return ["nesw"[("NESW".index(row["bidder"]) + steps) % 4] for steps in (0, 2, 1, 3)]


def levels(row):
    bidder, partner, *_ = seats(row)
    dealt = row[f"dealt_{bidder}"]
    needed = row["bid"] - row[f"meld_{bidder}"] - row[f"meld_{partner}"]
    return {
        "all": "all",
        "side": "NS" if bidder in "ns" else "EW",
        "stuck": str(row["stuck"]).lower(),
        "position": ("NESW".index(row["bidder"]) - "NESW".index(row["dealer"]) - 1) % 4 + 1,
        "trump": row["trump"],
        "trump_length": dealt.count(row["trump"]),
        "aces": dealt.count("A"),
        "counters_needed": min(max(needed, 0), 260),
    }


def check_rates(run, found, expected):
    """Each row ends in a rate's interval, which may be wider where hands share a match."""
    assert [row[:-2] for row in found] == [row[:-2] for row in expected]
    for (*_, low, high), (*_, least, most) in zip(found, expected, strict=True):
        assert (low, high) == (least, most) or (is_of_matches(run) and low < least <= most <= high)


def is_of_matches(run):
    return run._manifest.unit == "matches"


def test_bid_success(run, rows):
    contracts = Counter(row["bid"] for row in rows)
    made = Counter(row["bid"] for row in rows if row["made"])
    assert run.bid_success.columns == ["bid", "contracts", "made", "make_rate", "ci_low", "ci_high"]
    expected = [(bid, n, made[bid], *rate(made[bid], n)) for bid, n in sorted(contracts.items())]
    check_rates(run, run.bid_success.rows(), expected)


def test_set_rates(run, rows):
    contracts, sets = Counter(), Counter()
    for row in rows:
        keys = [(by, str(level)) for by, level in levels(row).items()]
        contracts.update(keys)
        sets.update([] if row["made"] else keys)
    columns = ["by", "level", "contracts", "sets", "set_rate", "ci_low", "ci_high"]
    assert run.set_rates.columns == columns
    expected = [(*key, n, sets[key], *rate(sets[key], n)) for key, n in sorted(contracts.items())]
    check_rates(run, sorted(run.set_rates.rows()), expected)


def test_meld_frequency(run, rows):
    expected = Counter()
    for row in rows:
        hands = [Counter(row[f"dealt_{seat}"].split()) for seat in seats(row)]
        sent, returned = Counter(row["sent"].split()), Counter(row["returned"].split())
        shown = [hands[0] + sent - returned, hands[1] - sent + returned, *hands[2:]]
        for stage, held in (("dealt", hands), ("shown", shown)):
            for role, hand in zip(("bidder", "partner", "defender", "defender"), held, strict=True):
                found = reference.meld_names(list(hand.elements()), row["trump"])
                expected.update((name, stage, role) for name in found)

    table = run.meld_frequency
    assert table.columns == [
        "meld",
        "stage",
        "role",
        "hands",
        "count",
        "frequency",
        "ci_low",
        "ci_high",
    ]
    assert table.height == 18 * 2 * 3
    assert {row[:3]: row[4] for row in table.rows() if row[4]} == expected
    for _, _, role, hands, count, frequency, low, high in table.rows():
        assert hands == len(rows) * (2 if role == "defender" else 1)
        assert 0 <= low <= frequency == count / hands <= high <= 1


def test_headline_figures(run):
    hands, tallies = run.hands.collect(), run._manifest.tallies
    assert run.hand_count == hands.height
    assert run.set_rate == pytest.approx(1 - hands["made"].mean())
    assert run.mean_bid == pytest.approx(hands["bid"].mean())

    ns_bid = pl.col("bidder").is_in(["N", "S"])
    ns_meld, ew_meld = pl.col("meld_n") + pl.col("meld_s"), pl.col("meld_e") + pl.col("meld_w")
    measures = {
        "score/NS": pl.col("score_ns"),
        "score/EW": pl.col("score_ew"),
        "margin": pl.col("score_ns") - pl.col("score_ew"),
        "meld/bidders": pl.when(ns_bid).then(ns_meld).otherwise(ew_meld),
        "meld/defenders": pl.when(ns_bid).then(ew_meld).otherwise(ns_meld),
        "counters/bidders": pl.when(ns_bid).then("counters_ns").otherwise("counters_ew"),
    }
    for values in hands.select(**measures):
        mean, _, high = summaries.per_hand(tallies, values.name)
        assert mean == pytest.approx(values.mean())
        error = values.std() / hands.height**0.5
        if is_of_matches(run):
            each = pl.DataFrame([hands["match"], (values - mean).alias("x")]).group_by("match")
            error = max(error, each.sum()["x"].pow(2).sum() ** 0.5 / hands.height)
        assert high - mean == pytest.approx(1.96 * error, rel=0.02 if is_of_matches(run) else 0.002)


def test_match_figures():
    run = ps.simulate(matches=2000, seed=1)
    matches, tallies = run.matches.collect(), run._manifest.tallies
    assert (
        tallies["matches/NS"] == (matches["winner"] == "NS").sum() == 2000 - tallies["matches/EW"]
    )
    mean, _, high = summaries.match_length(tallies)
    assert mean == matches["hands"].mean()
    assert high - mean == pytest.approx(1.96 * matches["hands"].std() / 2000**0.5, rel=0.002)
