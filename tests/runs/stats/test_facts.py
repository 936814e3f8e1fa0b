"""Facts of the deal, against plain Python on the cards of full-detail rows."""

from collections import Counter
from pathlib import Path

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._runs.deals.facts import COLUMNS, FACTS
from pinochle_sim._runs.deals.of_rows import facts_of_rows
from pinochle_sim._runs.stats.columns import OF_DEAL, listed_columns
from tests import reference, reference_double

RANKS = dict(zip(("aces", "tens", "kings", "queens", "jacks", "nines"), "ATKQJ9", strict=True))
SUITS = dict(zip(("spades", "hearts", "diamonds", "clubs"), "SHDC", strict=True))
BY_SEAT = {"n": [0], "e": [1], "s": [2], "w": [3], "ns": [0, 2], "ew": [1, 3]}
BY_ROLE = {"bidder": [0], "defender": [1], "partner": [2], "right_defender": [3]}
BY_ROLE |= {"side": [0, 2], "defenders": [1, 3]}
FOR_TWO = {"longest": max, "run_cards": max, "shortest": min}


def facts_of(hand, trump, rules):
    held = Counter(hand)
    lengths = [sum(card[1] == suit for card in hand) for suit in "SHDC"]

    def sets(ranks, suits):
        return min(held[rank + suit] for rank in ranks for suit in suits)

    melds = {name: sets(RANKS[name], "SHDC") for name in ("aces", "kings", "queens", "jacks")}
    melds |= {
        "run": max(sets("ATKQJ", suit) for suit in "SHDC"),
        "marriage": max(sets("KQ", suit) for suit in "SHDC"),
        "pinochle": min(held["QS"], held["JD"]),
        "royal_marriage": trump and sets("KQ", trump),
        "dix": trump and sets("9", trump),
    }
    found = {
        **{name: sum(card[0] == rank for card in hand) for name, rank in RANKS.items()},
        **dict(zip(SUITS, lengths, strict=True)),
        **{(rank + suit).lower(): held[rank + suit] for rank in "ATKQJ9" for suit in "SHDC"},
        **{"longest": max(lengths), "shortest": min(lengths)},
        **{"voids": lengths.count(0), "singletons": lengths.count(1)},
        "best_meld": max(rules.meld_total(hand, suit) for suit in "SHDC"),
        "marriages": sum(sets("KQ", suit) for suit in "SHDC"),
        "run_cards": max(sum(held[rank + suit] > 0 for rank in "ATKQJ") for suit in "SHDC"),
        "pinochle_cards": held["QS"] + held["JD"],
        "trumps": trump and lengths["SHDC".index(trump)],
        "trump_aces": trump and held["A" + trump],
    }
    for name, count in melds.items():
        names = [f"{name}_around" if name in RANKS else name]
        names += [f"{level}_{name}" for level in ("double", "triple", "quadruple")]
        found |= {each: None if count is None else count > at for at, each in enumerate(names)}
    return found


def columns_of(row, rules):
    hands = [facts_of(row[f"dealt_{seat}"].split(), row["trump"], rules) for seat in "nesw"]

    def of(fact, seats):
        values = [hands[seat][fact] for seat in seats]
        if not values or None in values:
            return None
        return (any if isinstance(values[0], bool) else FOR_TWO.get(fact, sum))(values)

    found = {
        f"{fact}_{who}": of(fact, seats) for fact in hands[0] for who, seats in BY_SEAT.items()
    }
    for role, steps in BY_ROLE.items():
        seats = [("NESW".index(row["bidder"]) + step) % 4 for step in steps if row["bidder"]]
        found |= {f"{role}_{fact}": of(fact, seats) for fact in hands[0]}
        if len(steps) == 1:
            found[f"{role}_dealt"] = row[f"dealt_{'nesw'[seats[0]]}"] if seats else None
    return found | {f"dealt_{seat}": row[f"dealt_{seat}"] for seat in "nesw"}


def listed(run, names):
    some = (names[at : at + 20] for at in range(0, len(names), 20))
    return pl.DataFrame(
        [c for each in some for c in ps.stats(run, list=True, show=each).table.select(each)]
    )


@pytest.mark.parametrize(
    ("rules", "played"),
    [
        (reference, {"matches": 12, "ns": "easy", "ew": "easy", "rules": {"all_pass": "pass_out"}}),
        (reference_double, {"hands": 140, "deck": "double", "ew": "random"}),
        (
            reference,
            {"hands": 30, "given": "double_pinochle_e", "fix": "N=AS AS AH AH AD AD AC AC"},
        ),
        (reference, {"hands": 30, "swap": "W:void"}),
    ],
    ids=["matches with no bidder", "double deck", "given and fixed", "swapped"],
)
def test_every_fact_is_that_of_the_cards(rules, played):
    full = ps.simulate(seed=5, detail="full", **played).hands.collect().to_dicts()
    expected = [columns_of(row, rules) for row in full]
    assert set(expected[0]) == set(COLUMNS)
    run, some = ps.simulate(seed=5, **played), [*COLUMNS][::53]
    found = run.hands.select(facts_of_rows(COLUMNS, run._manifest).struct.unnest()).collect()
    assert found.to_dicts() == expected
    assert listed(run, some).equals(found.select(some))


def test_a_fact_with_no_owner_is_the_bidders_and_hides_no_other_column():
    run, bare = ps.simulate(200, seed=1), [name for name in OF_DEAL if name in FACTS]
    assert listed(run, bare).rows() == listed(run, [f"bidder_{name}" for name in bare]).rows()
    assert "aces_around" in bare
    assert not OF_DEAL.keys() & listed_columns("hands")
    by_word = ps.stats(run, where="trump = hearts", show="trump_length = bidder_hearts").table
    assert by_word["trump_length = bidder_hearts_rate"].item() == 1


def test_it_works_for_runs_that_are_already_stored():
    samples = Path(__file__).parents[2] / "formats" / "1"
    for folder in (samples / "simulation", samples / "extended", samples / "a066e90" / "strong"):
        hands = ps.load_run(folder).hands
        found = hands.select("aces", ps.column("bidder_aces", folder)).collect()
        assert found["aces"].equals(found["bidder_aces"])


@pytest.mark.parametrize("kind", [pl.String, pl.Categorical, pl.Enum([*"WSNHEDC"])])
def test_a_column_is_the_same_on_rows_from_another_reader(kind):
    run = ps.simulate(200, seed=1)
    columns = [ps.column(name, run) for name in ("partner_trumps", "side", "position", "total")]
    others = run.hands.with_columns(pl.col("dealer", "bidder", "trump").cast(pl.String).cast(kind))
    assert others.select(columns).collect().equals(run.hands.select(columns).collect())


def test_a_column_needs_its_run_and_then_works_on_any_rows():
    run = ps.simulate(300, seed=2, given="aces_s = 4", detail="full")
    odd = run.hands.filter(pl.col("hand") % 7 == 3).reverse()
    found = odd.select(
        "dealt_s", ps.column("Aces_S", run), again=ps.column("dealt_s", rules=run)
    ).collect()
    assert found["aces_s"].to_list() == [4] * 43
    assert found["dealt_s"].equals(found["again"])
    assert odd.select(ps.column("dealt_s")).collect().height == 43
    with pytest.raises(ValueError, match=r"give the run too: ps.column\('aces_s', run\)"):
        ps.column("aces_s")
    with pytest.raises(ValueError, match="Did you mean 'aces_s'"):
        ps.column("acess_s", run)


@pytest.mark.parametrize(
    ("options", "heading", "has_caution"),
    [
        ("--by run_cards --show points", "Contracts that won the auction, by run_cards", True),
        ("--by dealer,partner_aces", "Contracts that won the auction, by partner_aces", True),
        ("--by bid:50 --show share", "Contracts that won the auction, by bid", False),
        ("--by aces_s,dealer", None, False),
    ],
)
def test_a_table_says_when_the_auction_chose_its_rows(pinsim, options, heading, has_caution):
    ps.simulate(200, seed=1, out="a")
    said = " ".join(pinsim("stats", "a", *options.split()).out.split())
    assert heading in said if heading else "auction" not in said
    assert ("simulate --swap" in said) == has_caution


def test_a_forced_contract_won_no_auction(pinsim):
    ps.simulate(200, seed=1, bid=300, bidder="S", out="a")
    assert (
        "won the auction" not in pinsim("stats", "a", "--by", "aces").out + pinsim("stats", "a").out
    )
