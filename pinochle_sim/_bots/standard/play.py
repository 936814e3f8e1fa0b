"""How `standard` plays the cards."""

from pinochle_sim._bots.standard.habits import (
    CASH_ALL,
    CASH_BARE,
    COUNTING,
    COUNTS_TRUMPS,
    FEED_TEN,
    FISH,
    FISH_TO_PARTNER,
    FORGETFUL,
    HIGH,
    LEAD_ACE,
    LOW,
    NO_TRUMPS,
    TEN_FIRST,
    TRUMP_TO_EXIT,
    TRUMPS_FIRST,
    Habits,
)
from pinochle_sim._bots.standard.inference import Inference, PossibleFaces, infer_hands
from pinochle_sim._bots.suits import from_longest_suit, from_shortest_suit
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.bits import (
    avoid,
    contains,
    either,
    narrow,
    only_if,
    opaque,
    overlap,
    overwrite,
    pick,
    prefer,
)
from pinochle_sim._jit.builds import FOUR_COPIES
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import (
    ACES,
    ALL_FACES,
    COUNTER_FACES,
    QUEENS,
    TENS,
    Face,
    Faces,
    Suit,
    highest,
    in_suit,
    length,
    lowest,
    outranked_by,
    suit_lengths,
    suits_of,
)
from pinochle_sim._rules.seats import SEATS, left_of, partner_of, side_of
from pinochle_sim._rules.tricks import beaters

_TRUMPS_KEPT_BACK, _KEPT_BACK_IN_DOUBLE = 2, 4
"""The bidder loses no trick with these, so that it can ruff and win the last trick."""


@inline
def _reading(view: View, lane: Lane, place: int, habits: Habits) -> Inference:
    style = habits.play_style
    always = opaque(pick(style == COUNTING, ALL_FACES, only_if(style != FORGETFUL, ACES)))
    in_trump = opaque(only_if(style == COUNTS_TRUMPS, ALL_FACES))
    return infer_hands(view, lane, place, always | in_trump & view.trump[lane])


@inline
def ruffs_of(holding: PossibleFaces, trump: Suit) -> Faces:
    """The side suits that a seat is out of, if it may have a trump."""
    return only_if(overlap(holding.maybe, trump), ALL_FACES & ~suits_of(holding.maybe))


@inline
def tops_against(opposing: Faces) -> Faces:
    """The faces that nothing opposing outranks."""
    return ALL_FACES & ~outranked_by(opposing)


@inline
def _trumps_to_lead(view: View, lane: Lane, opposing: Faces, habits: Habits) -> tuple[Faces, Faces]:
    """With no top trump, a bidder leads the first set's highest, or else the second's lowest."""
    hand, trump = cards_in(view.hand, lane), view.trump[lane]
    trumps = only_if(view.seat[lane] == view.bidder[lane], hand.once & trump)
    held, trump_is_out = in_suit(suit_lengths(hand), trump), overlap(opposing, trump)
    drives = only_if(trump_is_out & (held > _TRUMPS_KEPT_BACK), trumps)
    # A queen makes the next player beat it with a counter, and costs nothing if it loses.
    high = pick(habits.drive_with == TEN_FIRST, drives, drives & ~COUNTER_FACES)
    # Once trumps are drawn, more of them bring in partner's counters and squeeze the defenders.
    can_spare = held >= max(length(hand, ~trump & ~tops_against(opposing)), 2)
    runs = only_if((not trump_is_out) & can_spare & (habits.run_trumps != 0), trumps)
    return high, narrow(drives | runs)


@inline
def _fishing_queen(view: View, lane: Lane, others: Inference, habits: Habits) -> Face:
    """The queen of trump, if the bidder leads it to draw out the twin of its one ace."""
    held, (left, partner, right) = view.hand.once[lane] & view.trump[lane], others
    known = pick(habits.one_ace == FISH_TO_PARTNER, partner.sure, left.sure | right.sure)
    twin = pick(habits.one_ace == FISH, left.maybe | partner.maybe | right.maybe, known)
    return only_if(
        overlap(held & twin, ACES) & (view.seat[lane] == view.bidder[lane]), held & QUEENS
    )


@inline
def _lead(view: View, lane: Lane, habits: Habits) -> Face:
    hand, trump, seat = cards_in(view.hand, lane), view.trump[lane], view.seat[lane]
    left, partner, right = _reading(view, lane, 0, habits)
    opposing = narrow(left.maybe | right.maybe)
    tops, ruffed = tops_against(opposing), ruffs_of(left, trump) | ruffs_of(right, trump)
    trumps, side_cards = hand.once & trump, hand.once & ~trump

    pulls = (side_of(seat) == side_of(view.bidder[lane])) | (habits.defender_trump != 0)
    pull = only_if(overlap(opposing, trump) & pulls, trumps & tops)
    high_trumps, low_trumps = _trumps_to_lead(view, lane, opposing, habits)

    # A bare ace falls to its twin once the lead is lost, so the shortest suit is cashed first.
    cash = from_shortest_suit(side_cards & tops & ~ruffed, hand)
    is_bare = in_suit(suit_lengths(hand), suits_of(cash)) == 1
    pull = either(only_if(habits.cash_first == CASH_ALL, cash), pull)
    pull = either(pull, only_if(is_bare & (habits.cash_first == CASH_BARE), cash))

    # With nothing to win, put partner in, or else make an opponent spend a trump.
    exits = either(side_cards, trumps)
    partner_takes = suits_of(partner.sure & tops & ~left.sure) | ruffs_of(partner, trump)
    to_partner = prefer(exits & partner_takes & ~ruffed, COUNTER_FACES)
    give_up = either(to_partner, from_shortest_suit(prefer(exits, ruffed), hand))

    high = either(either(pull, high_trumps), only_if(low_trumps == 0, cash))
    return either(highest(high), lowest(either(low_trumps, give_up)))


@inline
def _way_with_trumps(view: View, lane: Lane, habits: Habits) -> int:
    seat, bidder = view.seat[lane], view.bidder[lane]
    helping = pick(seat == bidder, habits.bidder_leads_trump, habits.partner_leads_trump)
    return pick(side_of(seat) == side_of(bidder), helping, habits.defender_leads_trump)


@inline
def _lead_in_double_deck(view: View, lane: Lane, habits: Habits) -> Face:
    """Twenty trumps can seldom be drawn, and side aces are soon ruffed, so those come first."""
    hand, trump, way = (
        cards_in(view.hand, lane),
        view.trump[lane],
        _way_with_trumps(view, lane, habits),
    )
    left, partner, right = _reading(view, lane, 0, habits)
    opposing = narrow(left.maybe | right.maybe)
    tops, ruffed = tops_against(opposing), ruffs_of(left, trump) | ruffs_of(right, trump)
    trumps, side_cards = only_if(overlap(opposing, trump), hand.once & trump), hand.once & ~trump
    held = in_suit(suit_lengths(hand), trump)
    gone = in_suit(suit_lengths(cards_in(view.by_place.gone, lane)), trump)

    cash = highest(from_longest_suit(side_cards & tops & ~ruffed, hand))
    # Top trumps are kept for control, until it has as many as the other three together.
    pulls = (way != NO_TRUMPS) & (way != TRUMP_TO_EXIT) | (2 * held + gone >= view.rules.hand_size)
    pull = highest(only_if(pulls, trumps & tops))
    low_trumps = pick(habits.drive_with == TEN_FIRST, trumps & ~tops, trumps & ~COUNTER_FACES)
    drive = highest(only_if((way >= TRUMP_TO_EXIT) & (held > _KEPT_BACK_IN_DOUBLE), low_trumps))

    exits = either(side_cards, hand.once)
    partner_takes = suits_of(partner.sure & tops & ~left.sure) | ruffs_of(partner, trump)
    to_partner = either(
        highest(hand.once & suits_of(partner.sure & tops & trump) & ~COUNTER_FACES),
        lowest(prefer(exits & partner_takes & ~ruffed, COUNTER_FACES)),
    )
    give_up = lowest(prefer(from_longest_suit(prefer(exits, ruffed), hand), QUEENS))

    first = only_if(way == TRUMPS_FIRST, either(pull, drive))
    return either(either(first, either(cash, pull)), either(to_partner, either(drive, give_up)))


@inline
def _follow(view: View, lane: Lane, place: int, habits: Habits) -> Face:
    legal, trump, led = view.legal[lane], view.trump[lane], view.led[lane]
    left, partner, right = _reading(view, lane, place, habits)
    would_win = beaters(view.winning[lane], trump)
    must_beat = contains(would_win, legal)

    # The only opponent still to play is on the left. Trust it to follow suit while it may.
    threats = only_if(place < SEATS - 1, either(left.maybe & led, left.maybe & trump))
    safe = tops_against(threats) & pick(overlap(threats, trump), trump, ALL_FACES)
    partner_winning = view.winner[lane] == partner_of(view.seat[lane])
    partner_holds = partner_winning & (not must_beat) & overlap(view.winning[lane], safe)
    partner_has = pick(overlap(partner.maybe, led), partner.sure & led, partner.maybe & trump)
    partner_takes = (place == 1) & overlap(partner_has & safe & ~left.sure, would_win)

    # The bidding side leads an ace when it has one, so after a lower lead partner probably has it.
    defends = side_of(view.seat[lane]) != side_of(view.bidder[lane])
    low_lead = (place == 1) & (not overlap(view.winning[lane], ACES))
    would_lose = left.sure | outranked_by(left.sure) | ruffs_of(left, trump)
    partner_may = overlap(partner.maybe & led & ~would_lose, would_win)
    partner_takes |= defends & low_lead & partner_may & (habits.feed_low_lead != 0)

    # Bring counters home, but keep back the aces and top trumps that can win later tricks.
    tops = tops_against(left.maybe | right.maybe)
    feed = only_if(partner_holds | partner_takes, legal & COUNTER_FACES & ~(tops & (trump | ACES)))
    feed = pick(habits.feed == FEED_TEN, prefer(feed, TENS), feed)
    win = prefer(
        only_if(not partner_holds, legal & would_win & safe), COUNTER_FACES & ~(tops & trump)
    )

    # A card in a suit that the bidder still holds may win a trick, or guard one that does.
    bidder_has = pick(left_of(view.seat[lane]) == view.bidder[lane], left.sure, right.sure)
    guards = only_if(defends & (habits.keep_guards != 0), suits_of(bidder_has))
    return lowest(either(feed, either(win, avoid(avoid(legal, COUNTER_FACES), guards))))


@kernel
def play(view: View, habits: Habits, answers: Answers) -> None:
    place = view.turn % SEATS
    if view.turn >= view.rules.pack_size - SEATS:  # The last trick leaves no choice.
        for lane in range(LANES):
            answers.choice[lane] = view.legal[lane]
    elif habits.play_style in (LOW, HIGH):
        for lane in range(LANES):
            legal = view.legal[lane]
            answers.choice[lane] = pick(habits.play_style == LOW, lowest(legal), highest(legal))
    elif FOUR_COPIES and place == 0 and view.rules.copies > 2:
        for lane in range(LANES):
            answers.choice[lane] = _lead_in_double_deck(view, lane, habits)
    elif place == 0:
        for lane in range(LANES):
            answers.choice[lane] = _lead(view, lane, habits)
        for lane in range(LANES if habits.one_ace != LEAD_ACE else 0):
            queen = _fishing_queen(view, lane, _reading(view, lane, 0, habits), habits)
            answers.choice[lane] = overwrite(queen != 0, queen, answers.choice[lane])
    # A loop for each place, so that each works out only what that place needs.
    elif place == 1:
        for lane in range(LANES):
            answers.choice[lane] = _follow(view, lane, 1, habits)
    elif place == 2:
        for lane in range(LANES):
            answers.choice[lane] = _follow(view, lane, 2, habits)
    else:
        for lane in range(LANES):
            answers.choice[lane] = _follow(view, lane, 3, habits)
