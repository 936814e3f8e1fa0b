"""`verify` counts the rows again, since every summary comes from the manifest's tallies."""

import json
from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._lab import paired_play
from pinochle_sim._runs import simulate

ODD = {"rules": {"all_pass": "pass_out", "throw_in": True}, "seed": 1, "out": "run"}
RUNS = {
    "hands": lambda: ps.simulate(300, ns="easy", ew="random", **ODD),
    "matches": lambda: ps.simulate(matches=20, ew="easy", **ODD),
    "deals": lambda: ps.compare("easy", "random", deals=300, by="aces,meld", top=3, **ODD),
    "paired matches": lambda: ps.compare("standard", "standard:boldness=30", matches=20, **ODD),
}
MANIFEST = Path("run/manifest.json")


@pytest.fixture(autouse=True)
def _small_chunks(monkeypatch):
    monkeypatch.setattr(simulate, "_HANDS_IN_CHUNK", 128)
    monkeypatch.setattr(paired_play, "_HANDS_IN_CHUNK", 256)


def edit(change):
    change(run := json.loads(MANIFEST.read_text()))
    MANIFEST.write_text(json.dumps(run))


@pytest.mark.parametrize(
    ("kind", "unchecked"),
    [
        ("hands", ("melds/",)),
        ("matches", ("melds/",)),
        ("deals", ("/meld/", "/counters/")),
        ("paired matches", ("lead/", "/bid", "/def", "/meld/", "/coun", "/pen", "/con", "/sets/")),
    ],
)
def test_every_tally_that_the_rows_can_tell_is_checked(kind, unchecked):
    tallies = RUNS[kind]()._manifest.tallies
    assert ps.verify("run").faults == {}
    wrong = {key: count + 1 for key, count in tallies.items()}
    if kind == "matches":  # The sums by match count only if they cover every match.
        wrong["by_match/margin/matches"] = sum(n for k, n in wrong.items() if k[:8] == "matches/")
    edit(lambda run: run.update(tallies=wrong))
    found = " ".join(ps.verify("run").miscounts)
    checked = [
        key for key in tallies if key.startswith("by/") or not any(u in key for u in unchecked)
    ]
    assert len(checked) > 30
    assert [key for key in checked if f"it gives {key} as" not in found] == []


@pytest.mark.parametrize(
    ("kind", "change", "said"),
    [
        ("hands", lambda run: run["tallies"].update({"sets/all/all": 1}), "sets/all/all as 1,"),
        ("hands", lambda run: run["tallies"].pop("thrown_in"), "thrown_in as 0,"),
        ("hands", lambda run: run["tallies"].update({"contracts/bid/x": 1}), "bid/x as 1,"),
        ("hands", lambda run: run["tallies"].pop("melds/dix/dealt/bidder"), "meld_frequency.par"),
        ("hands", lambda run: run["parts"][0].update(rows=5), "has 128 rows, not 5"),
        ("hands", lambda run: run.update(count=301), "claims 301 hands, and tallies 300"),
        ("deals", lambda run: run["standouts"].pop(), "standouts are not the pairs"),
    ],
)
def test_an_edited_manifest_is_damage(pinsim, kind, change, said):
    RUNS[kind]()
    edit(change)
    code, out, _ = pinsim("verify", "run")
    assert (code, "manifest.json  miscounted" in out, said in out) == (1, True, True)
    assert not json.loads(pinsim("verify", "run", "--json").out)["ok"]


def test_a_summary_is_checked_against_its_main_tables():
    ps.simulate(300, detail="summary", seed=1, out="run")
    edit(lambda run: run["tallies"].update({"sets/trump/H": 0}))
    assert ps.verify("run").miscounts == ["set_rates.parquet is not the table that it describes"]
