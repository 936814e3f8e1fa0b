"""A match to type into `pinsim play`, and the check of what the screen told of it."""

import re

import pinochle_sim as ps
from tests import reference

SEATS = {"N": "North", "E": "East", "S": "South", "W": "West"}
SIDES = {"NS": "North-South", "EW": "East-West"}
CARD = r"[ATKQJ9][SHDC]"


def simulated(seed, others="standard", good_partner="yes", **rules):
    """The hands of match 0, as `simulate` plays them."""
    seats = {"north": others, "ew": others, "south": "standard"}
    if others.startswith(("standard", "expert")):
        seats["north"] += f"{',' if ':' in others else ':'}good_partner={good_partner}"
    run = ps.simulate(matches=1, seed=seed, detail="full", rules=rules, **seats)
    return run.hands.collect().to_dicts()


def souths_turns(rows, seed, **rules):
    """South's view at each of its turns, and its move as it would be typed."""
    for row in rows:
        game = ps.Game(seed, hand=row["hand"], rules=rules)
        moves = [*row["auction"].split(), row["trump"], row["sent"], row["returned"]]
        for move in filter(None, [*moves, *(row["plays"] or "").split()]):
            if game.view().seat == "S":
                yield game.view(), move
            game.apply(move)


def souths_moves(rows, seed, **rules):
    return [move for _, move in souths_turns(rows, seed, **rules)]


def flat(screen):
    return " ".join(screen.split())


def check_match(screen, rows, seed, **rules):
    house, totals = reference.Rules(**rules), [0, 0]
    assert max(map(len, screen.splitlines())) <= 80
    for row, told in zip(rows, re.split(r"Hand \d+\. ", screen)[1:], strict=True):
        assert reference.replay(row, seed, house) == row
        score = [row["score_ns"], row["score_ew"]]
        totals = [totals[0] + score[0], totals[1] + score[1]]
        card = re.search(
            r"Meld kept(.*)Counters(.*)Won or lost(.*)Match score( \S+ \S+)", flat(told)
        )
        assert [[*map(int, line.split())] for line in card.groups()] == [
            [meld_kept(row, side, house) for side in SIDES],
            [row["counters_ns"] or 0, row["counters_ew"] or 0],
            score,
            totals,
        ]
        if row["bid"]:
            check_hand(told, row, house)
    winner = SIDES[reference.match_result(rows, house)["winner"]]
    assert f"{winner} win the match, after {len(rows)} hand" in screen
    assert screen.endswith("Final score: North-South {}, East-West {}.\n".format(*totals))


def meld_kept(row, side, house):
    if row["bid"] is None or (row["bidder"] in side and not row["made"]):
        return 0
    if row["plays"] is None:
        keeps = row["bidder"] not in side
    else:
        tricks = row["tricks_ns"] if side == "NS" else 12 - row["tricks_ns"]
        counters = row[f"counters_{side.lower()}"]
        keeps = {"trick": tricks, "points": counters, "always": True}[house.keep_meld]
    return sum(row[f"meld_{seat.lower()}"] for seat in side) if keeps else 0


def check_hand(told, row, house):
    for seat, name in SEATS.items():
        assert re.search(rf"^{name} +{row[f'meld_{seat.lower()}']} ", told, re.MULTILINE)
    gifts = (
        [row["sent"], row["returned"]]
        if row["bidder"] in "NS"
        else 2 * [f"{house.pass_cards} cards"]
    )
    assert re.findall(r"(?:sends|returns) (.*) to", told) == gifts * bool(house.pass_cards)
    assert ("is stuck" in told) == row["stuck"]
    assert f"{SEATS[row['bidder']]} {'makes' if row['made'] else 'is set'}" in told
    tricks = re.findall(r"Trick \d+: (.*)\. (\w+) takes (.*)\.", told)
    assert re.findall(CARD, str(tricks)) == (row["plays"] or "").split()
    for side, names in SIDES.items():
        taken = " ".join(points for _, winner, points in tricks if winner in names)
        assert sum(map(int, re.findall(r"\d+", taken))) == (row[f"counters_{side.lower()}"] or 0)
