"""What a reason claims is true of the position: here, of the deal that the seat cannot see."""

import re
from collections import defaultdict
from statistics import fmean

import pytest

import pinochle_sim as ps

SEED = 11


def played_on(hand, moves, move):
    """The hand's row, and the first view after the trick, once `standard` has finished it."""
    game, views = ps.Game(SEED, hand=hand), []
    for each in (*moves, move):
        game.apply(each)
    while not game.over:
        views.append(game.view())
        game.apply(ps.ask("standard", views[-1]))
    return game.result(), views


def true_value(measure, view, row, later):
    us, them = view.side.lower(), "ns" if view.side == "EW" else "ew"
    ours = row["bidder"] in view.side
    values = {
        "made": row["made"],
        "we_make": ours and row["made"],
        "we_are_set": ours and not row["made"],
        "they_make": not ours and row["made"],
        "they_are_set": not ours and not row["made"],
        "score": row[f"score_{us}"],
        "meld": sum(row[f"meld_{seat}"] for seat in us),
        "partners_meld": row[f"meld_{view.partner.lower()}"],
        "counters": row[f"counters_{us}"],
        "meld_saved": row["tricks_ns"] != (0 if us == "ns" else 12),
    }
    if view.phase == "play":
        after = next(each for each in later if not each.trick)
        values["trick"] = after.seat in view.side
        values["later_counters"] = row[f"counters_{us}"] - after.counters[view.side]
        for whose, side in (("our", view.side), ("their", them.upper())):
            values[f"{whose}_points_in_trick"] = after.counters[side] - view.counters[side]
    return values[measure]


@pytest.fixture(scope="module")
def reasons():
    """The reason against the worst move at each decision, and what follows in the true deal."""
    found = []
    for hand in range(6):
        game, moves = ps.Game(SEED, hand=hand), []
        while len((view := game.view()).hand) > 1:
            if len(view.legal) > 1 and (view.phase != "call" or view.turn < 1):
                told = ps.advise(view, table="standard", you="standard", worlds=128).to_dict()
                best, *_, worst = told["choices"]
                if worst["differences"]:
                    ends = [played_on(hand, moves, each["move"]) for each in (best, worst)]
                    found.append((view, worst, ends))
            moves.append(ps.ask("standard", view))
            game.apply(moves[-1])
    return found


def test_the_chances_and_averages_come_true(reasons):
    gaps, misses = defaultdict(list), []
    for view, worst, ends in reasons:
        for each in worst["differences"] if view.phase != "call" else ():
            best, other = (true_value(each["measure"], view, *end) for end in ends)
            gaps[each["measure"]].append((each["best"] - each["other"], best - other))
            if each["measure"] in ("made", "trick", "meld_saved"):
                misses += [(each["best"] - best) ** 2, (each["other"] - other) ** 2]
                assert (
                    f"{each['best']:.0%} of the time, against {each['other']:.0%}" in each["words"]
                )
    assert fmean(misses) < 0.15  # Guessing would give 0.25, and the wrong side's chances 0.6.
    for measure in ("trick", "later_counters", "meld", "their_points_in_trick"):
        claimed, true = map(fmean, zip(*gaps[measure], strict=True))
        assert true == pytest.approx(claimed, rel=0.5), measure


def test_what_is_said_of_a_hidden_hand_is_so(reasons):
    sure, likely = [], []
    for view, worst, (_, (row, _)) in reasons:
        cards, seats = row["plays"].split(), [seat for seat, _ in players_from(row, view)]
        said = re.search(r"(North|East|South|West) (?:trumps|takes) it(.*)", worst["reason"])
        if said:
            held = [c for s, c in zip(seats, cards[view.turn :], strict=True) if s == said[1][0]]
            card, suit = (
                re.search(r"with the (\w\w)|$", said[2])[1],
                (view.trick or [worst["move"]])[0][1],
            )
            is_so = card in held if card else suit not in (each[1] for each in held)
            chance = re.search(r"(\d+)% of the deals", said[2])
            (likely if chance else sure).append((is_so, int(chance[1]) / 100 if chance else 1))
            assert card or re.search(r"(?:out of|follow in) (\w+)", said[2])[1][0].upper() == suit
    assert len(sure) > 3
    assert all(is_so for is_so, _ in sure)
    true, claimed = map(fmean, zip(*likely, strict=True))
    assert true == pytest.approx(claimed, abs=0.25)


def players_from(row, view):
    """Who plays each card from here on."""
    cards, leader = row["plays"].split(), "NESW".index(row["bidder"])
    for start in range(0, len(cards), 4):
        for place in range(max(view.turn - start, 0), 4):
            yield "NESW"[(leader + place) % 4], cards[start + place]
        leader += ps.trick_winner(cards[start : start + 4], row["trump"])


def test_no_reason_argues_against_the_advice(reasons):
    for view, worst, _ in reasons:
        for each in worst["differences"]:
            defends = each["measure"] == "made" and view.bidder not in view.side
            is_bad = each["measure"] in ("we_are_set", "they_make", "their_points_in_trick")
            assert (each["best"] < each["other"]) == (is_bad or defends)


def test_advice_on_a_gift_tells_of_the_meld_that_arrives(pinsim):
    told = pinsim("advise", "J9.J9.ATKJ.JT99", "--trump", "D", "--bidder", "N", "--bid", "330").out
    assert re.search(
        r"melds \d+ on average, against \d+ with .* chance of a run is", " ".join(told.split())
    )
