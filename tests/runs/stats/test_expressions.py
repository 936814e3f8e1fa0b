"""Expressions in `pinsim stats`, against Python's exact fractions."""

import json
import math
import operator
import random
import statistics
from collections import Counter
from fractions import Fraction
from typing import Any, NamedTuple

import polars as pl
import pytest

import pinochle_sim as ps

COLUMNS = ("bid", "aces", "meld_n", "meld_s", "score_ns", "tricks_ns", "partner_bid", "made")
CONSTANTS = ("0", "1", "2", "3", "7", "100", "0.1", "0.3", "2.5", "3.3", "100.0", "3000000000")
HUGE = 10**19  # Past 64 bits.
OPERATORS = {
    **{"+": operator.add, "-": operator.sub, "*": operator.mul},
    "/": lambda a, b: a / b if b else None,
    "//": lambda a, b: math.trunc(a / b) if b else None,
    "%": lambda a, b: a - b * math.trunc(a / b) if b else None,
}
COMPARISONS = {"=": operator.eq, "<>": operator.ne, "<=": operator.le, ">": operator.gt}
FUNCTIONS = {
    **{"abs({})": abs, "floor({})": math.floor, "ceil({})": math.ceil, "round({})": round},
    **{"round({}, 1)": lambda a: round(a, 1), "-({})": operator.neg},
}
CHOICES = {"least": min, "greatest": max, "coalesce": lambda values: values[0]}


class Expression(NamedTuple):
    text: str
    of: Any
    """From a row to its value."""


def applied(text, function, *operands):
    def value(row):
        values = [operand.of(row) for operand in operands]
        return None if None in values else function(*map(Fraction, values))

    return Expression(text, value)


def number(rng, depth, *, constant=False):
    if constant:
        text = rng.choice(CONSTANTS)
        return Expression(text, lambda _: Fraction(text))
    if not depth:
        name = rng.choice([*COLUMNS, "length(auction)"])
        return Expression(name, lambda row: row[name] if name in row else len(row["auction"]))
    a, b = number(rng, depth - 1), number(rng, rng.randrange(depth), constant=rng.random() < 0.5)
    kind = rng.random()
    if kind < 0.6:
        sign = rng.choice(list(OPERATORS))
        a, b = rng.sample([a, b], 2)
        return applied(f"({a.text} {sign} {b.text})", OPERATORS[sign], a, b)
    if kind < 0.8:
        form = rng.choice(list(FUNCTIONS))
        return applied(form.format(a.text), FUNCTIONS[form], a)
    if kind < 0.9:
        test = condition(rng, depth - 1)
        text = f"case when {test.text} then {a.text} else {b.text} end"
        return Expression(text, lambda row: (a if test.of(row) else b).of(row))
    name = rng.choice(list(CHOICES))

    def chosen(row):
        values = [value for value in (a.of(row), b.of(row)) if value is not None]
        return CHOICES[name](values) if values else None

    return Expression(f"{name}({a.text}, {b.text})", chosen)


def condition(rng, depth):
    a, b = number(rng, depth), number(rng, 1, constant=rng.random() < 0.5)
    sign = rng.choice(list(COMPARISONS))
    return applied(f"{a.text} {sign} {b.text}", COMPARISONS[sign], a, b)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Some of its hands are passed out, and so have no values."""
    out, rules = tmp_path_factory.mktemp("run"), {"all_pass": "pass_out"}
    return ps.simulate(150, seed=1, ns="easy", ew="easy", detail="full", rules=rules, out=out)


@pytest.fixture(scope="module")
def rows(run):
    rows = run.hands.collect().to_dicts()
    assert {None, 0} <= {row["meld_s"] for row in rows}
    return rows


@pytest.fixture
def stats(pinsim, run):
    def answer(*arguments, of=run.out):
        result = pinsim("stats", str(of), *arguments, "--json")
        if "matches none" in result.err or "There are no hands" in result.err:
            return []
        assert result.code == 0, result.err
        return json.loads(result.out)["rows"]

    return answer


def as_floats(values):
    return [value if value is None else float(value) for value in values]


@pytest.mark.parametrize("seed", range(4))
def test_generated_expressions_have_their_exact_values(stats, rows, seed):
    rng = random.Random(seed)
    numbers = [number(rng, rng.randint(1, 3)) for _ in range(20)]
    shown = [f"--show={each.text}" for each in numbers]
    listed, (means,) = stats("--list", *shown), stats(*shown)
    for text, of in numbers:
        expected = as_floats(map(of, rows))
        known = [value for value in expected if value is not None]
        assert [row[text] is None for row in listed] == [each is None for each in expected], text
        found = [row[text] for row in listed if row[text] is not None]
        assert found == pytest.approx(known, rel=1e-15, abs=0), text
        mean = means.get(f"{text}_mean", means.get(f"{text}_rate"))
        assert means[f"{text}_of"] == len(known), text
        assert mean == (pytest.approx(statistics.fmean(known)) if known else None), text
    for text, of in (condition(rng, 2) for _ in range(3)):
        found = stats(f"--where={text}", "--list")
        assert [row["hand"] for row in found] == [row["hand"] for row in rows if of(row)], text
    for text, of in (number(rng, 2) for _ in range(2)):
        counts = Counter(value for value in as_floats(map(of, rows)) if value is not None)
        assert {row[text]: row["hands"] for row in stats(f"--by={text}")} == counts, text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bid / 100 = 2.8", "bid = 280"),
        ("bid / 100 + 0.1 in (2.9, 3)", "bid in (280, 290)"),
        ("aces / 10 <= 0.3", "aces <= 3"),
        ("aces * 0.1 between 0.1 + 0.2 and 1 / 2", "aces between 3 and 5"),
        ("case aces / 10 when 0.3 then true else false end", "aces = 3"),
        ("partner_bid + defenders_bid - 1 < 0", "not partner_bid and not defenders_bid"),
        ("100.0 * meld_n / meld_s >= 0", "meld_s > 0"),
        ("bid is not null and meld_n / meld_s is null", "meld_s = 0"),
        ("not aces - 1 - 1 = 2 * 3 % 4 - 1 or made and stuck", "aces <> 3 or (made and stuck)"),
        ("sent + returned like '%JD%'", "sent like '%JD%' or returned like '%JD%'"),
        ("bid > 250 and 50 < meld_n", "bid > 250 and meld_n > 50"),
        ("meld_n between 50 and bid", "meld_n >= 50 and meld_n <= bid"),
        (f"round(aces * {HUGE} / (meld_s * {HUGE})) >= 0", "meld_s > 0"),
        (f"least(-aces * {HUGE} % 7, ceil(aces / {HUGE})) in (0, {HUGE})", "aces in (0, 7)"),
        ("28 = bid", "bid = 280"),
        ("bid * 1_000 = 280000", "bid = 280"),
    ],
)
def test_a_filter_finds_the_hands_that_it_means(stats, rows, typed, meant):
    found, expected = (stats("--where", each, "--list", "--show", "bid") for each in (typed, meant))
    assert found == expected
    assert 0 < len(found) < len(rows)


def test_a_sum_of_flags_may_be_below_zero(stats, rows):
    typed, played = "partner_bid + defenders_bid - 1", [row for row in rows if row["bid"]]
    expected = [row["partner_bid"] + row["defenders_bid"] - 1 for row in played]
    assert -1 in expected
    assert stats("--show", typed)[0][f"{typed}_mean"] == pytest.approx(statistics.mean(expected))


def test_large_products_do_not_wrap(stats, rows):
    power, mixed = " * ".join(["bid"] * 9), "bid * 6364136223846793005 % 1000"
    bids = [row["bid"] for row in rows if row["bid"]]
    (found,) = stats("--show", f"{power}, {mixed}")
    assert found[f"{power}_mean"] == pytest.approx(statistics.mean(bid**9 for bid in bids))
    assert found[f"{mixed}_mean"] == pytest.approx(
        statistics.mean(bid * 6364136223846793005 % 1000 for bid in bids)
    )


def test_a_fraction_at_the_edge_of_a_band_is_in_it(stats):
    found = stats("--by", "aces * 49.0:49")
    assert [row["aces * 49.0"] for row in found] == [49 * r["aces"] for r in stats("--by", "aces")]


@pytest.mark.parametrize(
    ("option", "typed", "cause"),
    [
        ("--show", " * ".join(["bid"] * 20), "more than 38 digits"),
        ("--by", " * ".join(["bid"] * 9), "too large to cut by"),
        ("--by", "bid * 99999999999999999999.5:10", "too large to cut by"),
        ("--show", "trump + 1", "'+' needs numbers"),
        ("--show", "round(bid / 7, aces)", "decimal places"),
        ("--show", "abs(bid, 1)", "too many"),
        ("--show", "made and aces * 2", "joins comparisons"),
        ("--show", "bid +", "ends too soon"),
        ("--show", "(" * 900 + "bid" + ")" * 900, "nested more than"),
        ("--show", "bid" + " is null" * 200, "nested more than"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_worked_out_is_refused(pinsim, run, option, typed, cause):
    code, _, err = pinsim("stats", str(run.out), option, typed)
    assert (code, cause in err) == (2, True), err


def test_a_hands_number_has_its_interval_over_matches(stats):
    run = ps.simulate(matches=300, seed=1, out="m")
    sums = run.hands.group_by("match").agg(x=pl.sum("hand"), y=pl.len()).collect()
    mean = sums["x"].sum() / sums["y"].sum()
    error = (sums["x"] - mean * sums["y"]).std() / sums["y"].mean() / 300**0.5
    (found,) = stats("--show", "hand", of="m")
    assert found["hand_ci_high"] - mean == pytest.approx(1.968 * error, rel=1e-3)
    alone, with_match = (
        stats("--by", "hand:5", *more, of="m") for more in ([], ["--where=match>=0"])
    )
    assert alone == with_match
