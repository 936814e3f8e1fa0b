import random
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pinochle_sim as ps
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import read_options
from pinochle_sim._rules.text.write_rules import as_file
from tests import reference

CLEAN = '# Café rules\nmin_bid = 200\nthrow_in = true\nmust_beat = "trump"\ndouble_run = 1200\n'
MEANT = {"min_bid": 200, "throw_in": True, "must_beat": "trump", "double_run": 1200}


def read(data):
    Path("table.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_options("table.toml")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.title(),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace('"', ""),
        CLEAN.replace('"trump"', "\u201ctrump\u201d  # as we play it"),
        CLEAN.replace("_", "-").replace("1200", "1,200").replace("true", "yes"),
        CLEAN.replace("_", " ").replace(" = ", "\u00a0=\t").replace("200\nt", "20\nt"),
        "[Meld]\n" + CLEAN,
        "[rules]\n" + CLEAN,
        f"```toml\n{CLEAN}```\n",
        CLEAN.replace("Café", "ルール、").encode("shift_jis"),
        *(
            CLEAN.replace("\n", "\r\n").encode(encoding)
            for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
        ),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert read(data).by_name() == Options().by_name() | MEANT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("trow_in = true", "table.toml.*no rule 'trow_in'. Did you mean 'throw_in'"),
        ("must_beat = 'trumps'", "must_beat must be .* Did you mean 'trump'"),
        ("throw_in = maybe", "throw_in must be true or false"),
        ("min_bid = 254", "min_bid must be .* The nearest is 250"),
        ("min_bid = 2.5", "min_bid must be a whole number"),
        ("min_bid =", "min_bid must be a whole number"),
        ("target = 150", "You probably mean 1500"),
        ("stuck_bid = 260", "stuck_bid is 260, and cannot be above min_bid, which is 250"),
        ("stuck_bid = 19", "You probably mean 190"),
        ("misdeal_nines = 4", "misdeal_nines must be 0, 5 or 6"),
        ("small_scale = true\ntarget = 1500", "target must be a whole number from 50 to 1000"),
        ("run = 3001", "run must be from 0 to 3,000.* The nearest is 3000"),
        ("run = [150, 1500]", "run must be a whole number"),
        ("run = 1\nRun = 2", "Line 2 .* already set"),
        ("run = 1\n[meld]\nrun = 2", "run is set twice"),
        ("\nthrow_in: true", "Line 2 of 'table.toml' is not of the form name = value"),
        (b"PK\x03\x04\0\0", "not a text file"),
        pytest.param("#" * 1_000_001, "over the limit", id="huge"),
    ],
)
def test_a_bad_file_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "meant", "said"),
    [
        ("min_bid = 25\nrun = 15\naces = 10", {}, "min_bid = 250, run = 150 and aces = 100"),
        (
            "run = 25\ndouble_run = 50\ndix = 0\npinochle = 15\nmin_bid = 20",
            {"min_bid": 200, "run": 250, "double_run": 500, "dix": 0, "pinochle": 150},
            "divide scores by ten",
        ),
        (
            "min_bid = 25\nrun = 25\naces = 100\nkings = 90\ntarget = 1000",
            {"run": 250, "kings": 90, "target": 1000},
            "Taking kings = 90 as written",
        ),
        ("min_bid = 20\ndouble_run = 300", {"min_bid": 200, "double_run": 300}, "20 as 200"),
        ("min_bid = 250\nrun = 15", {"run": 15}, "Taking run = 15 as written"),
        ("run = 15", {"run": 15}, "write run = 150"),
    ],
)
def test_a_file_ends_up_on_one_scale_and_says_which(caplog, text, meant, said):
    assert read(text).by_name() == Options().by_name() | meant
    assert said in caplog.text


def test_a_whole_table_divided_by_ten_is_the_usual_one():
    usual = Options().by_name()
    assert (
        read_options({name: usual[name] // 10 for name in ("min_bid", *SINGLE.melds)}) == Options()
    )


def test_a_stored_runs_small_melds_stay_as_they_were_played(caplog):
    stored = Options().by_name() | {"run": 15, "aces": 10}
    assert read_options(stored).by_name() == stored
    assert not caplog.text
    assert read_options(stored, min_bid=25).by_name() == stored
    assert "Taking run = 15 and aces = 10 as written" in caplog.text


def test_an_empty_file_is_pointed_out(caplog):
    assert read("") == Options()
    assert "sets no rule" in caplog.text


def test_a_missing_file_is_refused():
    with pytest.raises(ValueError, match=r"Cannot read 'nowhere\.toml'"):
        ps.simulate(1, rules="nowhere.toml")


def test_a_preset_is_taken_unless_a_file_has_its_name():
    assert read_options("racehorse") == Options()
    pagat = {"spare_cards": True, "throw_in": True, "keep_meld": "points", "opening_bid": "any"}
    assert read_options(" Pagat") == Options(**pagat)
    assert read_options("bicycle") == Options(
        min_bid=100, pass_cards=0, target=1000, opening_bid="any", first_lead="after_dealer"
    )
    with pytest.raises(ValueError, match=r"no rules file or preset 'bicyle'.* Did you mean"):
        read_options("bicyle")
    Path("pagat").write_text("min_bid = 200")
    Path("bicycle").mkdir()
    assert (read_options("pagat"), read_options("bicycle").min_bid) == (Options(min_bid=200), 100)


@pytest.mark.parametrize(
    ("text", "stuck_at"),
    [
        ("min_bid = 200", 200),
        ("min_bid = 200\nstuck_bid = Minimum", 200),
        ("min_bid = 200\nstuck_bid = 190", 190),
        ("min_bid = 20\nstuck_bid = 19", 190),
        ("min_bid = 25\nstuck_bid = 20", 200),
        ("small_scale = yes\nstuck_bid = 19", 190),
    ],
)
def test_a_stuck_dealers_bid(text, stuck_at):
    assert read(text).stuck_at == stuck_at


def test_on_the_small_scale_a_files_numbers_are_tenths(caplog):
    options = read("small_scale = true\nmin_bid = 20\ntarget = 100\nrun = 25\npinochle = 4.5")
    meant = {"small_scale": True, "min_bid": 200, "target": 1000, "run": 250, "pinochle": 45}
    assert options.by_name() == Options().by_name() | meant
    assert "\nrun = 25\n" in as_file(options)
    assert read(as_file(options)) == options == read_options(options.by_name())
    assert read_options("table.toml", min_bid=15, target=150) == replace(
        options, min_bid=150, target=1500
    )
    assert not caplog.text


def test_the_small_scale_may_just_be_switched_on_in_a_printed_file():
    text = as_file(Options()).replace("small_scale = false", "small_scale = true")
    assert read(text) == Options(small_scale=True)


def test_flags_override_the_file_and_the_manifest_records_all():
    read(CLEAN)
    ps.simulate(1, rules="table.toml", min_bid=150, out="a")
    assert ps.load_run("a")._manifest.rules == Options().by_name() | MEANT | {"min_bid": 150}


def test_the_printed_file_is_strict_toml_and_reads_back():
    options = read_options(MEANT)
    assert tomllib.loads(as_file(options)) == options.by_name()
    assert read(as_file(options)) == options


@pytest.mark.parametrize(
    ("hand", "rules", "total", "shown"),
    [
        (".ATKKQJ..", {"spare_cards": True}, 190, "AH TH KH KH QH JH"),
        (".ATKKQQJ..", {"spare_cards": True}, 230, "AH TH KH KH QH QH JH"),
        (".AATTKKQQJJ..", {"spare_cards": True}, 1500, "AH AH TH TH KH KH QH QH JH JH"),
        (".ATKQJ..", {"run": 0}, 40, "KH QH"),
        (".9..", {"dix": 0}, 0, ""),
        ("KKQQ...", {"marriage": 30}, 60, "KS KS QS QS"),
    ],
)
def test_meld_cases(hand, rules, total, shown):
    count = ps.count_meld(hand, "H", rules=rules)
    assert (count.total, count.shown) == (total, shown)
    assert sum(item.points for item in count.items) == total


values = st.dictionaries(
    st.sampled_from([*SINGLE.melds]), st.sampled_from([0, 15, 40, 80, 150, 3000])
)


@given(values, st.booleans(), st.integers(0, 10**6))
def test_any_meld_values_agree_with_the_reference(meld, spare_cards, seed):
    rules, rng = reference.Rules(meld=meld, spare_cards=spare_cards), random.Random(seed)
    for ranks in ("", "KQ", "AJ", "QJ"):
        pool = [card for card in reference.PACK if card[0] in ranks or card[1] == "S"]
        hand = rng.sample(pool, min(16, len(pool) - rng.randrange(4)))
        count = ps.count_meld(hand, "S", rules=vars(rules))
        assert count.total == reference.meld_total(hand, "S", rules)
        assert count.shown.split() == reference.shown(hand, "S", rules)
        assert count.total + 250 < read_options(vars(rules)).max_bid


def test_the_bid_limit_rises_with_meld_values():
    assert Options().max_bid == read_options({"run": 0}).max_bid == 3000
    assert read_options({"double_run": 3000}).max_bid == 4500
