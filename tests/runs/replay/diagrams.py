"""Reading back the diagrams that `pinsim replay` draws."""

import re

SUITS = dict(zip("♠♥♦♣", "SHDC", strict=True))


def compasses(told):
    """Each diagram's four hands, by seat."""
    suits = [
        [rank + SUITS[symbol] for rank in ranks.split()]
        for symbol, ranks in re.findall(r"([♠♥♦♣])((?: [ATKQJ9]\b)*)", told)
    ]
    seats = "NNNN" + "WE" * 4 + "SSSS"
    found = []
    for start in range(0, len(suits), len(seats)):
        hands = {seat: [] for seat in "NESW"}
        for seat, cards in zip(seats, suits[start:], strict=False):
            hands[seat] += cards
        found.append({seat: " ".join(cards) for seat, cards in hands.items()})
    return found


def auction(told):
    """Each call, with the seat whose column it is in."""
    header, *rows = told.partition("The auction\n")[2].partition("\n\n")[0].splitlines()
    seats = {found.start(): found[0][0] for found in re.finditer(r"\w+", header)}
    assert [*seats.values()] == [*"WNES"]
    return [(seats[call.start()], call[0]) for row in rows for call in re.finditer(r"\w+", row)]
