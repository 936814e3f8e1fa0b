"""Over many seeded runs, each sentence says what its own figures say."""

import re
from itertools import product

import pytest

import pinochle_sim as ps
from pinochle_sim._present.document import findings_in
from pinochle_sim._runs.report.report import page_of
from pinochle_sim._runs.result import open_run

NUMBER = r"([+-]?\d[\d,]*(?:\.\d+)?)%?"
FIGURE = re.compile(rf"{NUMBER} [^(:]*?\(95% interval {NUMBER} to {NUMBER}\)")
BOTS = [("standard", "club"), ("easy", "standard"), ("standard", "standard:boldness=10")]


def sentences(result):
    return findings_in(page_of(open_run(result)))


def figures(sentence):
    found = FIGURE.findall(sentence.rpartition(": ")[2])
    return [[float(number.replace(",", "")) for number in each] for each in found]


@pytest.mark.parametrize(("ns", "ew"), BOTS)
def test_a_runs_sentences(ns, ew):
    seen = set()
    for seed, hands in product(range(8), (40, 300, 5000)):
        run = ps.simulate(hands, ns=ns, ew=ew, seed=seed)
        rows, said = run.hands.collect(), sentences(run)
        lead = (rows["score_ns"] - rows["score_ew"]).mean()
        for sentence in said:
            found, in_doubt = figures(sentence), "cannot tell" in sentence
            assert all(low <= value <= high for value, low, high in found)
            assert "about as often" not in sentence
            if " outscored " in sentence:
                ((value, low, _),) = found
                assert sentence.startswith(f"{ns} (NS)" if lead >= 0 else f"{ew} (EW)")
                assert value == pytest.approx(abs(lead), abs=0.051)
                is_clear = low > 0
            elif "made more often" in sentence:
                (more, low, _), (less, _, high) = found
                assert more >= less
                is_clear = low > high
            else:
                continue
            assert is_clear or in_doubt
            assert not (is_clear and in_doubt) or "luck alone could give" in sentence
            seen.add(in_doubt)
    assert seen == {True, False}


@pytest.mark.parametrize(("a", "b"), BOTS)
def test_a_comparisons_sentences(a, b):
    for seed, deals in product(range(6), (50, 3000)):
        found = ps.compare(a, b, deals=deals, seed=seed, out=f"{seed}-{deals}")
        verdict, *roles = sentences(found)
        winner = a if found.ci_low > 0 else b if found.ci_high < 0 else None
        assert verdict.startswith(f"{winner} is better" if winner else ("No ", "Too few"))
        assert f"{a if found.margin >= 0 else b} outscored" in verdict or not found.margin
        points = []
        for sentence in roles:
            said = re.search(rf" in {NUMBER} of .* scored {NUMBER} points", sentence)
            points.append(float(said[1]) / 100 * float(said[2]) if said else 0)
        assert sum(points[:2]) - sum(points[2:]) == pytest.approx(found.margin, abs=1)


def test_the_commonest_meld_is_that_of_all_seats():
    (said,) = (s for s in sentences(ps.simulate(20_000, seed=1)) if "commonest" in s)
    assert said.startswith("The commonest meld was the marriage")
    assert figures(said)[0][0] == pytest.approx(49.6, abs=0.6)
