"""Setting a typed position up on the engine's table, and refusing one that cannot happen."""

from dataclasses import replace

from pinochle_sim._bots.expert.constraints import given_to_partner, has_shown
from pinochle_sim._engine.lanes import cards_at, set_cards_at, set_cards_in
from pinochle_sim._engine.steps import observe
from pinochle_sim._engine.table import Table, new_table
from pinochle_sim._engine.tricks import play_cards, take_up_play
from pinochle_sim._engine.view import CARD, RETURN, SEND, TRUMP, UNTOLD, View
from pinochle_sim._errors import InputError, note
from pinochle_sim._jit.bits import bit
from pinochle_sim._position.parse import Position
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import (
    ALL_FACES,
    Cards,
    Face,
    minus,
    plus,
    size,
    union,
)
from pinochle_sim._rules.meld import find_meld, meld_total, shown_cards
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import is_on_board, is_thrown_in
from pinochle_sim._rules.seats import (
    SEAT_NAMES,
    SEATS,
    Seat,
    left_of,
    partner_of,
    right_of,
    seat_after,
    side_of,
)
from pinochle_sim._rules.text.notation import FACE_NAMES, faces_in, format_cards, gather
from pinochle_sim._rules.text.parsing import check_copies, check_size
from pinochle_sim._rules.text.plays import broken_duty, players_of
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.tricks import first_leader

TO_REVIEW = "To learn from a hand that has been played, give its record to pinsim review."
_NOTHING = Cards(0, 0)


def phase_of(position: Position, options: Options) -> int:
    """The decision that the seat faces, from the facts that are given."""
    declares, helps = (position.seat == s for s in (position.bidder, partner_of(position.bidder)))
    sent, returned = size(position.sent), size(position.returned)
    if (sent or returned) and not (declares or helps):
        raise InputError("A defender does not see the exchange. Leave out sent and returned.")
    in_play = position.plays or position.shown or returned
    if not position.trump:
        if in_play or sent or not declares:
            raise InputError("Give the trump. Only the bidder, before the exchange, has none yet.")
        return TRUMP
    if in_play and sent != returned:
        raise InputError("Once the exchange is over, give both sent and returned, or neither.")
    if in_play or not options.pass_cards:
        return CARD
    if declares and (sent or size(position.hand) > options.deck.hand_size):
        return RETURN
    if helps and sent:
        raise InputError("The bidder has yet to return cards. Leave out sent to ask what to send.")
    if declares:
        note("Taking the exchange to be over. To ask what to return, give the cards sent.")
    return SEND if helps else CARD


class PositionTable:
    """A table whose first lane holds the position, with no cards in the hidden hands."""

    def __init__(self, position: Position, options: Options) -> None:
        self.phase, self._deck = phase_of(position, options), options.deck
        self._rules = options.rules()
        leader = first_leader(position.bidder, position.dealer, self._rules)
        self._players = players_of(position.plays, leader, position.trump)
        self._position = replace(position, hand=self._whole_hand(position))
        self._table = self._laid_out()
        self._check_cards()
        self._check_marriage()

    @property
    def next_player(self) -> Seat:
        return self._players[-1] if self.phase == CARD else self._position.seat

    def view(self) -> View:
        """What the seat knows now, whether or not it is on turn."""
        table, seat = self._table, self._position.seat
        table.views.seat[0] = seat
        if self.phase == CARD:
            take_up_play(table, self._rules)
        observe(table, bit(seat))
        return table.views

    def play_next(self) -> None:
        """Make the next of the position's plays, if all that is known allows it."""
        table, view = self._table, self._table.views
        turn = int(view.turn)
        seat, card = self._players[turn], self._position.plays[turn]
        view.seat[0], table.answers.choice[0] = seat, card
        try:
            self._check_play(seat, card)
            play_cards(table, self._rules)
            view.turn += 1
            self._check_cards()
        except InputError as error:
            raise InputError(f"{self.play_name(turn)} is impossible. {error}") from None

    def play_name(self, turn: int) -> str:
        who, card = SEAT_NAMES[self._players[turn]], FACE_NAMES[self._position.plays[turn]]
        return f"Play {turn + 1}, the {card} by {who} in trick {turn // SEATS + 1},"

    def _whole_hand(self, position: Position) -> Cards:
        """In play, the hand before the first trick. It may be typed as it was then, or is now."""
        hand, who = position.hand, SEAT_NAMES[position.seat]
        if len(position.plays) >= self._deck.pack_size:
            raise InputError(
                f"All {self._deck.pack_size} cards have been played, so no choice is left. "
                + TO_REVIEW
            )
        gone = position.sent if self.phase == RETURN else _NOTHING
        if self.phase == CARD:
            plays = zip(self._players, position.plays, strict=False)
            gone = gather(card for seat, card in plays if seat == position.seat)
        whole = self._deck.hand_size + int(self._rules.pass_cards) * (self.phase == RETURN)
        if size(hand) == whole:
            return hand
        check_size(size(hand), sorted({whole - size(gone), whole}), f"At this point {who}'s hand")
        done = "was sent" if self.phase == RETURN else "has played"
        check_copies({f"{who} holds": faces_in(hand), f"{who} {done}": faces_in(gone)}, self._deck)
        return plus(hand, gone)

    def _laid_out(self) -> Table:
        position, table = self._position, new_table(self._rules, seed=0)
        view, me = table.views, position.seat
        view.phase, table.live[0], table.deciding[0] = self.phase, 1, 1
        view.dealer[0], view.bidder[0], view.bid[0] = position.dealer, position.bidder, position.bid
        view.trump[0], view.call_count[0] = position.trump, len(position.calls)
        for turn, call in enumerate(position.calls):
            view.calls[turn, 0] = call
        view.score[side_of(me), 0], view.score[side_of(left_of(me)), 0] = position.score
        set_cards_at(table.hands, me, 0, position.hand)
        set_cards_in(table.sent, 0, position.sent)
        set_cards_in(table.returned, 0, position.returned)
        if self.phase == CARD:
            self._show_meld(view)
        return table

    def _meld_in(self, cards: Cards) -> Cards:
        return Cards(*map(int, shown_cards(find_meld(cards, self._position.trump, self._rules))))

    def _show_meld(self, view: View) -> None:
        position = self._position
        for seat, who in enumerate(SEAT_NAMES):
            typed = position.shown.get(seat)
            shown = self._meld_in(position.hand if seat == position.seat else typed or _NOTHING)
            may_be_hidden = typed == _NOTHING and self._rules.board_meld
            if seat == position.seat and typed not in (None, shown) and not may_be_hidden:
                raise InputError(
                    f"{who}'s hand melds {format_cards(shown) or 'nothing'}, not what was given. "
                    "Your own meld can be left out."
                )
            if idle := format_cards(minus(typed or _NOTHING, shown)):
                raise InputError(f"{who} cannot have shown {idle}, which is no part of a meld.")
            set_cards_at(view.shown, seat, 0, shown)
            told = seat == position.seat or typed is not None
            view.meld[seat, 0] = meld_total(shown, position.trump, self._rules) if told else UNTOLD
        meld = sum(max(view.meld[s, 0], 0) for s in (position.bidder, partner_of(position.bidder)))
        if is_thrown_in(position.bid, meld, self._rules):
            raise InputError(
                f"With {points(meld)} in meld, {points(position.bid)} is thrown in and not played. "
                "Give all of the bidding side's meld."
            )
        self._hide_meld_off_board(view)

    def _hide_meld_off_board(self, view: View) -> None:
        """Only the defenders can be, and they then show nothing."""
        position = self._position
        defenders = left_of(position.bidder), right_of(position.bidder)
        melds = [view.meld[seat, 0] for seat in defenders]
        if UNTOLD in melds or is_on_board(sum(melds), self._rules):
            return
        for seat in defenders:
            if seat != position.seat and view.meld[seat, 0]:
                raise InputError(
                    f"The defenders' meld comes to {sum(melds)}, and with under "
                    f"{self._rules.board_meld} they show none. Give all of it, or give none."
                )
            view.meld[seat, 0] = 0
            set_cards_at(view.shown, seat, 0, _NOTHING)

    def _sure_of(self, seat: Seat) -> Cards:
        """The cards that a seat is known to have, or to have played."""
        view, me = self.view(), self._position.seat
        if seat == me:
            return self._position.hand
        sure = union(cards_at(view.shown, seat, 0), cards_at(view.played, seat, 0))
        return union(sure, given_to_partner(view, 0)) if seat == partner_of(me) else sure

    def _check_cards(self) -> None:
        position, sure = self._position, [self._sure_of(seat) for seat in range(SEATS)]
        me, declares = position.seat, position.seat == position.bidder
        received = minus(position.sent, position.returned) if declares else position.returned
        if missing := format_cards(minus(received, position.hand)):
            raise InputError(
                f"{SEAT_NAMES[me]} was given {missing}, which its hand lacks. "
                "Type the hand as it is after the exchange."
            )
        check_copies(
            {f"{who} has": faces_in(sure[at]) for at, who in enumerate(SEAT_NAMES)}, self._deck
        )
        for seat in (seat_after(me, steps) for steps in range(1, SEATS) if self.phase == CARD):
            who, shown = SEAT_NAMES[seat], cards_at(self._table.views.shown, seat, 0)
            if size(sure[seat]) > self._deck.hand_size:
                cards = format_cards(sure[seat])
                raise InputError(
                    f"{who} would have had more than {self._deck.hand_size} cards: {cards}."
                )
            unshown = format_cards(minus(self._meld_in(sure[seat]), shown))
            if unshown and has_shown(self._table.views, 0, seat):
                showed = format_cards(shown) or "nothing"
                raise InputError(f"{who} would have melded {unshown}, but showed {showed}.")

    def _check_marriage(self) -> None:
        position = self._position
        if position.seat != position.bidder or (self.phase == CARD and self._rules.pass_cards):
            return  # Its hand as dealt is not known.
        suits = legal_trumps(minus(position.hand, position.sent), self._rules)
        if not suits & (position.trump or ALL_FACES):
            where = " in that suit" * bool(suits)
            raise InputError(f"Trump needs a marriage here, and that hand was dealt none{where}.")

    def _check_play(self, seat: Seat, card: Face) -> None:
        held = minus(self._sure_of(seat), cards_at(self._table.views.played, seat, 0)).once
        view, who = self._table.views, SEAT_NAMES[seat]
        view.seat[0] = seat
        if seat == self._position.seat and not card & held:
            raise InputError(f"{who} does not hold it.")
        if card & view.lacks[seat, 0]:
            raise InputError(f"{who} would have had to play it to an earlier trick.")
        led, trump = view.led[0], view.trump[0]
        if duty := broken_duty(held, card, led, view.winning[0], trump, self._rules):
            raise InputError(f"{who} {duty}.")
