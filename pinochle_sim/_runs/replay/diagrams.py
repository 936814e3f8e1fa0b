"""A deal and an auction, laid out as in a book on cards."""

from collections.abc import Mapping, Sequence

from pinochle_sim._present.document import Grid
from pinochle_sim._rules.seats import SEAT_WORDS
from pinochle_sim._rules.text.notation import SUIT_SYMBOLS
from pinochle_sim._rules.text.scale import points

_COMPASS = ((None, "N", None), ("W", None, "E"), (None, "S", None))
_COLUMNS = "WNES"


def compass(title: str, hands: Mapping[str, Sequence[str] | None]) -> Grid:
    """North's cards at the top, and so on round the table, with a line for each suit."""

    def lines(seat: str | None) -> list[str]:
        if seat is None:
            return [""] * (1 + len(SUIT_SYMBOLS))
        if (cards := hands[seat]) is None:
            return [SEAT_WORDS[seat], *(f"{symbol} ?" for symbol in SUIT_SYMBOLS.values())]
        ranks = ([card[0] for card in cards if card[1] == suit] for suit in SUIT_SYMBOLS)
        suits = zip(SUIT_SYMBOLS.values(), ranks, strict=True)
        return [SEAT_WORDS[seat], *(f"{symbol} {' '.join(held) or '-'}" for symbol, held in suits)]

    rows = [row for seats in _COMPASS for row in zip(*map(lines, seats), strict=True)]
    return Grid(("", "", ""), rows, left=range(3), title=title)


def auction_table(calls: Sequence[tuple[str, object]]) -> Grid:
    """A column for each seat. One that has passed has no more turns, so its cells are blank."""
    rows, last = list[list[str]](), len(_COLUMNS)
    for seat, call in calls:
        if (column := _COLUMNS.index(seat)) <= last:
            rows.append([""] * len(_COLUMNS))
        rows[-1][column], last = "Pass" if call == "P" else points(int(str(call))), column
    return Grid([SEAT_WORDS[seat] for seat in _COLUMNS], rows, range(4), "The auction")
