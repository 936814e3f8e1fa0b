"""Leading by a list of rules. The lead is the pick of the first rule that has one."""

from pinochle_sim._bots.card.rules import LeadRules
from pinochle_sim._bots.card.settings import CardSettings
from pinochle_sim._bots.club.play import play as play_like_club
from pinochle_sim._bots.settings import ORDER_BITS
from pinochle_sim._bots.standard.inference import infer_hands
from pinochle_sim._bots.standard.play import ruffs_of, tops_against
from pinochle_sim._bots.suits import from_longest_suit, from_shortest_suit
from pinochle_sim._engine.lanes import LANES, Lane, cards_in
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.bits import either, narrow, only_if, overlap, pick, prefer
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._rules.cards import (
    ACES,
    ALL_FACES,
    COUNTER_FACES,
    QUEENS,
    highest,
    length,
    lowest,
    suits_of,
)
from pinochle_sim._rules.seats import SEATS, side_of

_TO_DRIVE = 3


@inline
def lead_picks(view: View, lane: Lane) -> LeadRules:
    hand, trump = cards_in(view.hand, lane), view.trump[lane]
    left, partner, right = infer_hands(view, lane, 0, ALL_FACES)
    opposing = narrow(left.maybe | right.maybe)
    tops, ruffed = tops_against(opposing), ruffs_of(left, trump) | ruffs_of(right, trump)
    trumps, side_cards = hand.once & trump, hand.once & ~trump
    held, trump_is_out = length(hand, trump), overlap(opposing, trump)
    gone = length(cards_in(view.by_place.gone, lane), trump)
    drive = highest(only_if(trump_is_out, trumps & ~COUNTER_FACES))
    safe, losers = side_cards & ~ruffed, length(hand, ~trump & ~tops)
    short_ace = from_shortest_suit(safe & ACES, hand)
    return LeadRules(
        top_trump=highest(only_if(trump_is_out, trumps & tops)),
        trump_ace=narrow(trumps & ACES),
        two_trump_aces=narrow(hand.twice & trump & ACES),
        drive=only_if(held >= _TO_DRIVE, drive),
        drive_from_length=only_if(2 * held + gone >= view.rules.hand_size, drive),
        spare_trump=lowest(only_if((not trump_is_out) & (held > losers), trumps)),
        partners_trump=lowest(trumps & suits_of(partner.sure & tops)),
        bare_ace=only_if(length(hand, suits_of(short_ace)) == 1, short_ace),
        side_ace=short_ace,
        side_winner=highest(from_shortest_suit(safe & tops, hand)),
        long_winner=highest(from_longest_suit(safe & tops, hand)),
        partners_suit=lowest(prefer(safe & suits_of(partner.sure & tops), COUNTER_FACES)),
        partners_void=lowest(prefer(safe & ruffs_of(partner, trump), COUNTER_FACES)),
        force=lowest(side_cards & ruffed),
        shortest=lowest(from_shortest_suit(side_cards, hand)),
        longest=lowest(from_longest_suit(side_cards, hand)),
        side_queen=from_longest_suit(side_cards & QUEENS, hand),
        lowest=lowest(either(side_cards, trumps)),
    )


@inline
def _order_for(view: View, lane: Lane, settings: CardSettings) -> int:
    seat, bidder = view.seat[lane], view.bidder[lane]
    helping = pick(seat == bidder, settings.bidder_leads, settings.partner_leads)
    return pick(side_of(seat) == side_of(bidder), helping, settings.defender_leads)


@kernel
def play(view: View, settings: CardSettings, answers: Answers) -> None:
    play_like_club(view, settings.cards, answers)
    for lane in range(LANES if view.turn % SEATS == 0 else 0):
        order = _order_for(view, lane, settings)
        if order and view.asked[lane]:
            picks, face = lead_picks(view, lane), narrow(0)
            while order and not face:
                face, order = picks[order % 2**ORDER_BITS - 1], narrow(order >> ORDER_BITS)
            answers.choice[lane] = either(face, picks.lowest)
