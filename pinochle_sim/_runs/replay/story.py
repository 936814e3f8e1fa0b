"""Telling a hand's calls, exchange, meld and tricks. Nothing here asks or prints."""

from collections.abc import Iterable, Iterator, Sequence

from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, TRUMP
from pinochle_sim._hands.records.hand import BySeat, HandRecord, Step
from pinochle_sim._hands.records.rows import score_after, to_row, totals_of
from pinochle_sim._present.document import Block, Grid
from pinochle_sim._present.formats import plural
from pinochle_sim._rules.scoring import card_points, is_on_board
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS, SEATS, WHO, Seat, partner_of
from pinochle_sim._rules.text.notation import FACE_NAMES, SUIT_WORDS, card_names
from pinochle_sim._rules.text.queries import meld_in, melds_in
from pinochle_sim._rules.text.scale import points
from pinochle_sim._runs.replay.diagrams import auction_table, compass
from pinochle_sim._runs.replay.scorecard import scorecard, standing


class Story:
    """One hand so far. It tells what is hidden only as far as the `open_seats` would know it."""

    def __init__(self, hand: HandRecord, open_seats: Sequence[Seat] = range(SEATS)) -> None:
        self._hand, self._open_seats = hand, open_seats

    def whole(self, *, in_match: bool) -> Iterator[Block]:
        """From the deal to the scorecard."""
        hand = self._hand
        score = f" The score is {standing(hand.score)}." * in_match
        yield compass(f"{WHO[hand.dealer]} deals.{score}", _by_name(hand.dealt))
        yield from self.auction()
        yield from self.exchange_and_meld(with_hands=True)
        yield "\n".join(map(self.trick, range(-(-len(hand.plays) // SEATS))))
        yield from self.ending(in_match=in_match)

    def auction(self) -> Iterator[Block]:
        hand, steps = self._hand, list(self._hand.steps())
        calls = [(SEAT_NAMES[step.seat], step.move) for step in steps if step.phase == CALL]
        yield auction_table(calls) if calls else ""
        trump = (self._decision(step) for step in steps if step.phase == TRUMP)
        yield "\n".join([*[self._contract()] * bool(hand.bid), *trump])

    def exchange_and_meld(self, *, with_hands: bool = False) -> Iterator[Block]:
        hand = self._hand
        yield "\n".join(self._decision(step) for step in hand.steps() if TRUMP < step.phase < CARD)
        if with_hands and hand.options.pass_cards and any(hand.held):
            yield compass("After the exchange", _by_name(hand.held))
        yield self.meld or ""

    def ending(self, *, in_match: bool) -> Iterator[Block]:
        hand, row = self._hand, to_row(self._hand)
        if totals_of(hand) is not None:
            totals = score_after(hand) if in_match else None
            yield from scorecard(row, f"Hand {hand.number}", totals, hand.options)
        elif hand.noted_result:
            yield f"The record gives the result as {standing(hand.noted_result)}."
        else:
            yield "The record stops here."

    def after(self, step: Step) -> Iterator[Block]:
        """The lines that tell a decision, and what came of it."""
        hand = self._hand
        if step.phase != CARD:
            yield self._decision(step)
        elif step.turn % SEATS == SEATS - 1:
            yield self.trick(step.turn // SEATS)
        if step.phase == CALL and hand.bid and step.turn == len(hand.calls) - 1:
            yield self._contract()
        if self.meld and step.phase == (RETURN if hand.options.pass_cards else TRUMP):
            yield from ("", self.meld)

    @property
    def last_trick(self) -> str | None:
        finished = len(self._hand.plays) // SEATS
        return self.trick(finished - 1) if finished else None

    @property
    def meld(self) -> Grid | None:
        if not self._hand.has_reached_meld:
            return None
        rows = [(WHO[seat], *self._meld_of(seat)) for seat in range(SEATS)]
        return Grid(("Seat", "Meld", "Shown", "For"), rows, left=(0, 2, 3))

    def trick(self, index: int) -> str:
        hand, start, end = self._hand, index * SEATS, (index + 1) * SEATS
        cards, deck = hand.plays[start:end], hand.options.deck
        each = zip(hand.players[start:end], cards, strict=False)
        said = f"Trick {index + 1}: {played((SEAT_NAMES[s], FACE_NAMES[c]) for s, c in each)}."
        if len(cards) < SEATS:
            return said
        taken = sum(card_points(card, hand.options.rules()) for card in cards)
        bonus = f" + {points(deck.last_trick)} for last" if end == deck.pack_size else ""
        return f"{said} {WHO[hand.players[end]]} takes {points(taken)}{bonus}."

    def _decision(self, step: Step) -> str:
        who, move = WHO[step.seat], step.move
        if step.phase == CALL:
            return f"{who} passes." if move == "P" else f"{who} bids {points(int(str(move)))}."
        if step.phase == TRUMP:
            return f"{who} names {SUIT_WORDS[str(move)]} as trump."
        cards, partner = plural(self._hand.options.pass_cards, "card"), partner_of(step.seat)
        if isinstance(move, tuple) and {step.seat, partner} & {*self._open_seats}:
            cards = " ".join(move)
        return f"{who} {'sends' if step.phase == SEND else 'returns'} {cards} to {WHO[partner]}."

    def _contract(self) -> str:
        hand = self._hand
        how = "wins the auction" if any(hand.calls) else "deals, and is stuck"
        how = how if hand.calls else "holds the contract"
        return f"{WHO[hand.bidder]} {how} at {points(hand.bid)}."

    def _meld_of(self, seat: Seat) -> tuple[str, str, str]:
        hand, side = self._hand, self._hand.side_meld(seat)
        if (cards := hand.held[seat] or hand.noted_meld[seat]) is None:
            return "?", "?", "not in the record"
        count = meld_in(cards, hand.trump, hand.options)
        if side is None or is_on_board(side, hand.options.rules()):
            return points(count.total), count.shown or "-", melds_in(count)
        if seat in self._open_seats and hand.held[seat]:
            return f"({count.total})", "-", f"off the board: {melds_in(count)}"
        return "-", "-", f"off the board, with under {hand.options.board_meld} for the side"


def _by_name(hands: BySeat) -> dict[str, Sequence[str] | None]:
    return {
        seat: cards and card_names(*cards) for seat, cards in zip(SEAT_NAMES, hands, strict=True)
    }


def played(plays: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{SEAT_WORDS[seat]} {card}" for seat, card in plays)
