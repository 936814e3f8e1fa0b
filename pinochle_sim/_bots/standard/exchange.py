"""What `standard` sends to the bidder, and what it returns.

Each choice is built from the last resort upwards: a later line overrules an earlier one.
"""

from pinochle_sim._bots.exchange import add_to_gift, start_gifts, still_held
from pinochle_sim._bots.standard.habits import ALWAYS, FOR_MARRIAGES, WHEN_TRUMP, Habits
from pinochle_sim._bots.suits import from_shortest_suit
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.bits import avoid, count, either, narrow, only_if, overlap, pick, prefer
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import (
    ACES,
    KINGS,
    QUEENS,
    Cards,
    Face,
    Faces,
    Suit,
    cards_if,
    cards_of,
    highest,
    lowest,
    minus,
    pick_cards,
    plus,
    size,
    suits_of,
    union,
)
from pinochle_sim._rules.meld import PINOCHLE_FACES, Meld, find_meld, run_faces, shown_cards
from pinochle_sim._rules.options import Rules

_TOO_RICH = -1


@inline
def _if_double(cards: Cards) -> Cards:
    return cards_if(cards.twice != 0, cards)


@inline
def next_to_send(held: Cards, sent: Faces, trump: Suit, rules: Rules, habits: Habits) -> Face:
    """No trump is kept for a meld here. A second copy seldom completes a meld, so it waits."""
    meld = find_meld(held, trump, rules)
    spare = avoid(either(minus(held, shown_cards(meld)).once, held.once), ACES)
    trumps = held.once & trump
    aces = pick(habits.break_meld != 0, held.once, minus(held, meld.aces).once) & ACES & ~trump
    pinochle = minus(held, _if_double(meld.pinochle)).once & PINOCHLE_FACES
    pinochle_trump = (habits.send_pinochle == WHEN_TRUMP) & overlap(trump, PINOCHLE_FACES)

    choice = either(spare & PINOCHLE_FACES, prefer(spare, KINGS | QUEENS))
    choice = either(aces, choice)
    choice = either(trumps, choice)
    choice = either(aces & ~sent, choice)
    choice = either(trumps & run_faces(trump), choice)
    choice = either(only_if(habits.aces_first != 0, aces & ~sent), choice)
    choice = either(only_if(pinochle_trump | (habits.send_pinochle == ALWAYS), pinochle), choice)
    choice = either(trumps & run_faces(trump) & ~sent, choice)
    return highest(choice)


@kernel
def send(view: View, habits: Habits, answers: Answers) -> None:
    start_gifts(answers)
    for _ in range(view.rules.pass_cards):
        for lane in range(LANES):
            held, sent = still_held(view, answers, lane), answers.cards.once[lane]
            face = next_to_send(held, sent, view.trump[lane], view.rules, habits)
            add_to_gift(answers, lane, face)


@inline
def _if_room(kept: Cards, more: Cards, room: int) -> Cards:
    both = union(kept, more)
    return pick_cards(size(both) <= room, both, kept)


@inline
def _all_meld(meld: Meld) -> Cards:
    """A dix is never kept for its own sake."""
    return minus(shown_cards(meld), meld.dix)


@inline
def meld_to_keep(meld: Meld, room: int) -> Cards:
    """As much of the meld as a hand has room for, the most valuable first."""
    beside_run = plus(meld.run, plus(meld.royal_marriage, meld.spare_cards))
    kept = _if_room(_if_double(meld.run), _if_double(meld.aces), room)
    kept = _if_room(_if_room(kept, _if_double(meld.kings), room), _if_double(meld.queens), room)
    kept = _if_room(_if_room(kept, _if_double(meld.jacks), room), _if_double(meld.pinochle), room)
    kept = _if_room(_if_room(kept, meld.run, room), meld.aces, room)
    kept = _if_room(_if_room(kept, meld.kings, room), meld.queens, room)
    kept = _if_room(_if_room(kept, beside_run, room), meld.pinochle, room)
    return _if_room(_if_room(kept, meld.jacks, room), meld.marriage, room)


@inline
def movable_pairs(meld: Meld, trump: Suit) -> Faces:
    """The two-card melds that would score as well in partner's hand, and serve no other meld."""
    around = meld.kings.once | meld.queens.once | meld.jacks.once
    marriages, pinochle = meld.marriage.once, meld.pinochle.once
    tied = overlap(pinochle, around | marriages | trump | meld.pinochle.twice)
    return marriages & ~suits_of(marriages & (around | pinochle)) | only_if(not tied, pinochle)


@inline
def mates_of(given: Cards) -> Faces:
    """The faces that would pair up with a card that has been given alone."""
    spouses = cards_of(_spouses(given.once), _spouses(given.twice), _spouses(given.thrice), 0)
    half_a_pinochle = count(given.once & PINOCHLE_FACES) == 1
    return minus(spouses, given).once | only_if(half_a_pinochle, PINOCHLE_FACES & ~given.once)


@inline
def _spouses(faces: Faces) -> Faces:
    return (faces & KINGS) >> 1 | (faces & QUEENS) << 1


@inline
def next_to_return(
    held: Cards,
    given: Cards,
    to_go: int,
    trump: Suit,
    meld: Meld,
    kept: Cards,
    shape: Cards,
    habits: Habits,
) -> Face:
    """Keep meld, trumps and winners, and empty the suit that is shortest in `shape`."""
    spare = minus(held, kept).once
    backed_tens = (held.twice & ACES) >> 1
    losers = spare & ~trump & ~ACES | only_if(to_go >= 2, movable_pairs(meld, trump))
    losers = avoid(losers, backed_tens)
    losers = pick(habits.return_for == FOR_MARRIAGES, prefer(losers, KINGS | QUEENS), losers)

    choice = lowest(avoid(spare, trump))
    choice = either(highest(prefer(from_shortest_suit(losers, shape), KINGS | QUEENS)), choice)
    return either(lowest(mates_of(given) & spare & ~trump), choice)


@inline
def usual_return(view: View, habits: Habits, gift: Answers, lane: Lane, to_go: int) -> Face:
    """The next card, after those that are in the gift already."""
    held, trump = still_held(view, gift, lane), view.trump[lane]
    meld = find_meld(held, trump, view.rules)
    kept, given = meld_to_keep(meld, view.rules.hand_size), cards_in(gift.cards, lane)
    return next_to_return(held, given, to_go, trump, meld, kept, held, habits)


@inline
def _choose_return(
    view: View,
    habits: Habits,
    answers: Answers,
    lane: Lane,
    to_go: int,
    weighs_melds: bool,
) -> None:
    """Few hands have more meld than they can keep, so the rest are spared the weighing."""
    held, given, trump = (
        still_held(view, answers, lane),
        cards_in(answers.cards, lane),
        view.trump[lane],
    )
    meld = find_meld(held, trump, view.rules)
    kept = meld_to_keep(meld, view.rules.hand_size) if weighs_melds else _all_meld(meld)
    face = next_to_return(held, given, to_go, trump, meld, kept, held, habits)
    answers.choice[lane] = pick(size(kept) > view.rules.hand_size, _TOO_RICH, face)


@kernel
def _choose_from_rich_hand(
    view: View, habits: Habits, answers: Answers, lane: Lane, to_go: int
) -> None:
    """A kernel of its own, or LLVM would work it out for every lane."""
    _choose_return(view, habits, answers, lane, to_go, True)


@kernel
def give_back(view: View, habits: Habits, answers: Answers) -> None:
    start_gifts(answers)
    for to_go in range(view.rules.pass_cards, 0, -1):
        any_too_rich = narrow(0)
        for lane in range(LANES):
            _choose_return(view, habits, answers, lane, to_go, False)
            any_too_rich = narrow(any_too_rich | only_if(answers.choice[lane] == _TOO_RICH, 1))
        for lane in range(LANES if any_too_rich else 0):
            if answers.choice[lane] == _TOO_RICH:
                _choose_from_rich_hand(view, habits, answers, lane, to_go)
        for lane in range(LANES):
            add_to_gift(answers, lane, answers.choice[lane])
