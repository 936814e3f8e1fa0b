"""Telling a hand as it goes: its calls, exchange, meld and tricks. Nothing here asks or prints."""

from collections.abc import Iterable, Iterator, Sequence

from pinochle_sim._bots.moves import Move
from pinochle_sim._bots.seat_view import SeatView
from pinochle_sim._data.formats import plural
from pinochle_sim._game import Game
from pinochle_sim._present.document import TextTable
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import card_points, is_on_board
from pinochle_sim._rules.seats import SEAT_WORDS, SEATS, SIDE_NAMES
from pinochle_sim._rules.text.notation import SUIT_WORDS
from pinochle_sim._rules.text.parsing import read_cards
from pinochle_sim._rules.text.queries import count_meld, melds_in, trick_winner
from pinochle_sim._rules.text.scale import points


class Story:
    """One hand. It tells what is hidden only as far as the `open_seats` would know it."""

    def __init__(self, game: Game, options: Options, open_seats: Sequence[str]) -> None:
        self._game, self._options, self._open_seats = game, options, open_seats
        self.meld: TextTable | None = None
        self.last_trick: str | None = None

    def advance(self, move: Move) -> list[str | TextTable]:
        """Make the move for the seat on turn, and return the lines that tell what came of it."""
        view = self._game.view()
        self._game.apply(move)
        return list(self._told(view, move))

    def _told(self, view: SeatView, move: Move) -> Iterator[str | TextTable]:
        who = SEAT_WORDS[view.seat]
        after = None if self._game.over else self._game.view()
        if view.phase == "call":
            yield f"{who} passes." if move == "P" else f"{who} bids {points(int(str(move)))}."
            if not after or after.phase != "call":
                yield from self._contract(is_stuck=not view.bid and move == "P")
        elif view.phase == "play":
            if len(view.trick) == SEATS - 1:
                self.last_trick = self._trick((*view.plays, (view.seat, str(move))), view)
                yield self.last_trick
        else:
            if isinstance(move, tuple):
                yield self._gift(move, view)
            else:
                yield f"{who} names {SUIT_WORDS[str(move)]} as trump."
            if after is None or after.phase == "play":
                self.meld = self._meld(view.trump or str(move))
                yield from ("", self.meld)

    def _contract(self, *, is_stuck: bool) -> Iterator[str]:
        bidder, bid = self._game._contract()
        if bid:
            how = "deals, and is stuck" if is_stuck else "wins the auction"
            yield f"{SEAT_WORDS[bidder]} {how} at {points(bid)}."

    def _gift(self, cards: Sequence[str], view: SeatView) -> str:
        is_seen = any(seat in self._open_seats for seat in view.side)
        seen = " ".join(cards) if is_seen else plural(len(cards), "card")
        verb = "sends" if view.phase == "send" else "returns"
        return f"{SEAT_WORDS[view.seat]} {verb} {seen} to {SEAT_WORDS[view.partner]}."

    def _meld(self, trump: str) -> TextTable:
        rules = self._options.by_name()
        counts = {s: count_meld(self._game._held(s), trump, rules=rules) for s in SEAT_WORDS}
        rows = []
        for seat, count in counts.items():
            (side,) = (side for side in SIDE_NAMES if seat in side)
            if is_on_board(sum(counts[each].total for each in side), self._options.rules()):
                cells = points(count.total), count.shown or "-", melds_in(count)
            elif seat in self._open_seats:
                cells = f"({count.total})", "-", f"off the board: {melds_in(count)}"
            else:
                cells = (
                    "-",
                    "-",
                    f"off the board, with under {self._options.board_meld} for the side",
                )
            rows.append((SEAT_WORDS[seat], *cells))
        return TextTable(("Seat", "Meld", "Shown", "For"), rows, left=(0, 2, 3))

    def _trick(self, plays: Sequence[tuple[str, str]], view: SeatView) -> str:
        seats, cards = zip(*plays[-SEATS:], strict=True)
        winner, deck = seats[trick_winner(cards, str(view.trump))], self._options.deck
        taken = sum(card_points(face, self._options.rules()) for face in read_cards(cards, deck))
        bonus = f" + {points(deck.last_trick)} for last" if len(plays) == deck.pack_size else ""
        return (
            f"Trick {len(plays) // SEATS}: {played(plays[-SEATS:])}. "
            f"{SEAT_WORDS[winner]} takes {points(taken)}{bonus}."
        )


def played(plays: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{SEAT_WORDS[seat]} {card}" for seat, card in plays)
