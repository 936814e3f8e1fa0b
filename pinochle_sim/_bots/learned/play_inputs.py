"""What the networks for card play are told."""

from pinochle_sim._bots.learned.inputs import (
    HAND,
    HIGHEST,
    LEGAL,
    LOWEST,
    USUAL,
    Inputs,
    in_counters,
    level,
    order_of_suits,
    sort_planes,
    write_extremes,
    write_hand,
    write_needs,
)
from pinochle_sim._bots.learned.move_inputs import MovePlanes
from pinochle_sim._bots.standard.inference import infer_hands, unplaced_cards
from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    cards_at,
    cards_in,
    of_partnership,
    of_seat,
    of_side,
)
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._hands.bid_state import seen_from
from pinochle_sim._jit.bits import bit, narrow, only_if, overlap, pick
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import (
    ALL_FACES,
    JACKS,
    NINES,
    QUEENS,
    Cards,
    Faces,
    Suit,
    outranked_by,
    plus,
    suits_of,
    without_one,
)
from pinochle_sim._rules.seats import (
    SEATS,
    Seat,
    left_of,
    partner_of,
    right_of,
    seat_after,
    side_of,
)
from pinochle_sim._rules.tricks import beaters

UNPLACED, _SURE, _LACKS, _PLAYED = 7, 12, 15, 18
_WINNING, _WINNERS, _TOPS, _VOIDS, _SENT = range(21, 26)
_TURN, _TRICK, _NEEDED, _TO_SPARE, _STAKES, _AUCTION = range(26, 32)
_RETURNED, _SAFE, _DOOMED, _NEEDS = range(32, 36)
_UNDER_TWO, _UNDER_THREE, _UNDER_PARTNER, _TOUCHING = range(LOWEST + 1, LOWEST + 5)
READ_WHEN_QUICK: tuple[int, ...] = (LEGAL, HAND, HAND + 3, UNPLACED + 3, _WINNING, _TOPS, _VOIDS)
READ_WHEN_QUICK += (_TURN, _TRICK, _NEEDED, _TO_SPARE, _STAKES, _SAFE, _NEEDS, _NEEDS + 1)
"""By a small network's first layer. The rest of what matters, it sees in each move."""
OF_A_CARD = MovePlanes(
    by_face=(
        *(USUAL, HAND + 1, HAND + 2, *range(UNPLACED, UNPLACED + 3), *range(_SURE, _VOIDS), _SENT),
        *(_RETURNED, _SAFE, _DOOMED, *range(HIGHEST, _TOUCHING + 1)),
    ),
    by_suit=(
        *(start + plane for start in (HAND, UNPLACED) for plane in (0, 1, 3, 4)),
        *(*range(_SURE, _LACKS), _VOIDS),
    ),
)


@inline
def _write_others(view: View, lane: Lane, place: int, inputs: Inputs) -> None:
    planes, unplaced = inputs.planes, unplaced_cards(view, lane, place, ALL_FACES).once
    left, partner, right = infer_hands(view, lane, place, ALL_FACES)
    planes[_SURE, lane], planes[_SURE + 1, lane] = left.sure, partner.sure
    planes[_SURE + 2, lane] = right.sure
    planes[_LACKS, lane], planes[_LACKS + 1, lane] = (
        unplaced & ~left.maybe,
        unplaced & ~partner.maybe,
    )
    planes[_LACKS + 2, lane] = unplaced & ~right.maybe
    planes[_TOPS, lane] = view.hand.once[lane] & ~outranked_by(left.maybe | right.maybe)
    planes[_VOIDS, lane] = (
        NINES & ~suits_of(left.maybe)
        | JACKS & ~suits_of(partner.maybe)
        | QUEENS & ~suits_of(right.maybe)
    )


@inline
def _beaten_by(faces: Faces, others: Faces, trump: Suit, led: Suit) -> Faces:
    """The faces that fall to a seat with some `faces`, if it has no suit but those of `others`."""
    trumps = narrow(faces & trump)
    is_out = narrow(~suits_of(others))
    by_trump = only_if(
        trumps != 0, pick(led != 0, only_if(overlap(is_out, led), led), is_out) & ~trump
    )
    return outranked_by(faces) | by_trump


@inline
def _write_threats(view: View, lane: Lane, place: int, inputs: Inputs) -> None:
    """What the opponents who have yet to play can do to each card, and to the one now winning."""
    left, _, right = infer_hands(view, lane, place, ALL_FACES)
    trump, led = view.trump[lane], view.led[lane]
    cards = narrow(view.legal[lane] | view.winning[lane])
    left_plays, right_plays = place < SEATS - 1, place == 0
    may_fall = only_if(left_plays, _beaten_by(left.maybe, left.maybe, trump, led))
    may_fall |= only_if(right_plays, _beaten_by(right.maybe, right.maybe, trump, led))
    falls = only_if(left_plays, _beaten_by(left.sure, left.maybe, trump, led))
    falls |= only_if(right_plays, _beaten_by(right.sure, right.maybe, trump, led))
    inputs.planes[_SAFE, lane] = only_if(left_plays, cards & ~may_fall)
    inputs.planes[_DOOMED, lane] = cards & falls


@inline
def _less_the_highest(cards: Cards) -> Cards:
    return without_one(cards, cards.once & ~outranked_by(cards.once))


@inline
def _write_ranks(view: View, lane: Lane, place: int, inputs: Inputs) -> None:
    """How many of the cards that opponents may hold are above each face."""
    planes, shown = inputs.planes, view.by_place.unplayed_meld
    known = plus(cards_at(shown, left_of(place), lane), cards_at(shown, right_of(place), lane))
    others = plus(unplaced_cards(view, lane, place, ALL_FACES), known)
    lower = _less_the_highest(others)
    planes[_UNDER_TWO, lane] = outranked_by(lower.once)
    planes[_UNDER_THREE, lane] = outranked_by(_less_the_highest(lower).once)
    planes[_UNDER_PARTNER, lane] = outranked_by(view.with_partner.once[lane])
    planes[_TOUCHING, lane] = view.hand.once[lane] << 1 & ALL_FACES & ~NINES


@inline
def _write_table(view: View, lane: Lane, inputs: Inputs) -> None:
    planes, seat, winning = inputs.planes, view.seat[lane], view.winning[lane]
    planes[_PLAYED, lane] = of_seat(view.played.once, left_of(seat), lane)
    planes[_PLAYED + 1, lane] = of_seat(view.played.once, partner_of(seat), lane)
    planes[_PLAYED + 2, lane] = of_seat(view.played.once, right_of(seat), lane)
    planes[_WINNING, lane], planes[_SENT, lane] = winning, view.sent.once[lane]
    planes[_RETURNED, lane] = view.returned.once[lane]
    planes[_WINNERS, lane] = only_if(
        winning != 0, view.legal[lane] & beaters(winning, view.trump[lane])
    )


@inline
def _write_score(view: View, lane: Lane, inputs: Inputs) -> None:
    """How near the contract is to being made or set, and each side to losing its meld."""
    planes, rules, bidder = inputs.planes, view.rules, view.bidder[lane]
    taken = of_side(view.counters, side_of(bidder), lane)
    given = of_side(view.counters, side_of(left_of(bidder)), lane)
    wanted = narrow(view.bid[lane] - max(of_partnership(view.meld, bidder, lane), 0))
    needed = narrow(max(wanted, rules.save_counters) - taken)
    left = narrow(rules.all_counters - taken - given)
    is_open = (needed > 0) & (needed <= left)
    # The double deck has twice the counters, so its larger numbers are told less finely.
    planes[_NEEDED, lane] = level(_finely_at_first(in_counters(needed, rules), rules.copies), 0, 24)
    to_spare = level(_finely_at_first(in_counters(left - needed, rules), rules.copies), 1, 23)
    planes[_TO_SPARE, lane] = only_if(needed > 0, pick(is_open, to_spare, 1))
    their_meld = in_counters(of_partnership(view.meld, left_of(bidder), lane), rules)
    has_trick = of_side(view.tricks, side_of(left_of(bidder)), lane) != 0
    to_save = in_counters(rules.save_counters - given, rules)
    is_at_stake = (to_save > 0) | (not has_trick)
    planes[_STAKES, lane] = only_if(
        is_at_stake,
        level(their_meld >> pick(rules.copies > 2, 3, 2), 0, 6)
        | level(_finely_at_first(to_save, rules.copies), 6, 18),
    )


@inline
def _finely_at_first(counters: int, copies: int) -> int:
    return pick((copies > 2) & (counters > 12), 6 + (counters >> 1), counters)


@inline
def _write_seats(view: View, lane: Lane, turn: int, inputs: Inputs) -> None:
    planes, rules, seat = inputs.planes, view.rules, view.seat[lane]
    planes[_TURN, lane] = bit(turn // SEATS) | bit(20 + turn % SEATS)
    winner = only_if(view.led[lane] != 0, bit(4 + seat_after(view.winner[lane], -seat)))
    planes[_TRICK, lane] = (
        bit(seat_after(view.bidder[lane], -seat))
        | winner
        | level(in_counters(view.trick_points[lane], rules), 8, 4)
        | level(rules.pass_cards, 12, 5)
    )
    over_least = in_counters(view.bid[lane] - rules.min_bid, rules)
    planes[_AUCTION, lane] = seen_from(seat, view.have_bid[lane]) | level(over_least + 2 >> 2, 4, 8)


@inline
def _in_hand(view: View, lane: Lane, seat: Seat) -> int:
    meld = max(of_partnership(view.meld, seat, lane), 0)
    return meld + of_side(view.counters, side_of(seat), lane)


@kernel
def describe_play(view: View, usual: Answers, inputs: Inputs) -> None:
    turn, place = view.turn, narrow(view.turn % SEATS)
    for lane in range(LANES):
        hand = cards_in(view.hand, lane)
        inputs.order[lane] = order_of_suits(hand, view.trump[lane], view.led[lane])
        inputs.planes[LEGAL, lane], inputs.planes[USUAL, lane] = (
            view.legal[lane],
            usual.choice[lane],
        )
        write_hand(inputs, lane, HAND, hand)
    for lane in range(LANES):
        write_hand(inputs, lane, UNPLACED, unplaced_cards(view, lane, place, ALL_FACES))
    for lane in range(LANES):
        _write_others(view, lane, place, inputs)
    for lane in range(LANES):
        _write_table(view, lane, inputs)
    for lane in range(LANES):
        _write_threats(view, lane, place, inputs)
    sort_planes(inputs, 0, _TURN)
    sort_planes(inputs, _RETURNED, _NEEDS)
    for lane in range(LANES):
        _write_ranks(view, lane, place, inputs)
    sort_planes(inputs, _UNDER_TWO, _TOUCHING + 1)
    write_extremes(inputs)
    for lane in range(LANES):
        _write_score(view, lane, inputs)
    for lane in range(LANES):
        _write_seats(view, lane, turn, inputs)
    for lane in range(LANES):
        seat = view.seat[lane]
        ours, theirs = _in_hand(view, lane, seat), _in_hand(view, lane, left_of(seat))
        write_needs(view, lane, ours, theirs, inputs, _NEEDS)
