"""What a strategy card says. Each meaning is worded to follow its points, as the card prints it."""

from pinochle_sim._bots.card.rules import GiftRules, LeadRules
from pinochle_sim._bots.club.settings import ClubPlay
from pinochle_sim._bots.meld_bids import Conventions
from pinochle_sim._bots.settings import SKILLS, USUAL_SKILL, amount, order_of, points
from pinochle_sim._jit.structs import Struct


class ForHand(Struct):
    """The count of a hand with one suit as trump is its meld, and these."""

    start: int = points("Points to start with.", 140, 120, 0, double=10)
    each_trump: int = points("Points for each trump.", 30, double=3)
    each_ace: int = points("Points for each ace.", 10, double=1)
    trump_ace: int = points("Points more for each ace of trump.", 0, double=0)
    trump_ten: int = points("Points more for each ten of trump.", 0, double=0)
    top_trump: int = points("Points more for each ace or ten of trump.", 0, double=0)
    run_card: int = points("Points for each rank of a run that you hold in trump.", 0, double=0)
    whole_run: int = points("Points if you hold a run.", 0, double=0)
    run_but_one: int = points("Points if a run lacks one card.", 60, 60, 0, double=0)
    run_but_two: int = points("Points if a run lacks two cards.", 0, double=0)
    aces_but_one: int = points("Points for aces in just three suits.", 0, double=0)
    three_pinochle: int = points("Points for three of the four pinochle cards.", 0, double=0)
    tied_card: int = points("Points for each side card in your meld, but aces.", 0, double=0)
    void: int = points("Points for each suit that you lack.", 0, double=0)


class ForCalls(Struct):
    to_open: int = points("Points if nobody has bid yet.", 0, double=0)
    to_stick: int = points("Points if your pass would stick the dealer.", 0, double=0)
    partner_to_call: int = points("Points if partner has yet to call.", -50, double=-3)
    partner_bidding: int = points("Points while partner is bidding.", -90, double=-3)
    over_partner: int = points("Points more if the high bid is partner's.", 0, double=-5)
    partner_alone: int = points("Points more if only partner is left in.", -200, double=-20)
    partner_gave_up: int = points("Points if partner bid, and has now passed.", 0, double=0)
    both_bid: int = points("Points if both opponents have bid.", 0, double=0)


class ForScore(Struct):
    """A side is `out` if it is nearly out, `close` if it is within reach, and otherwise `far`."""

    far_close: int = points("Points if you are far, and they are within reach.", 0, double=0)
    far_out: int = points("Points if you are far, and they are nearly out.", 0, double=0)
    close_far: int = points("Points if you are within reach, and they are far.", 0, double=0)
    close_close: int = points("Points if both sides are within reach.", 0, double=0)
    close_out: int = points("Points if you are within reach, and they are nearly out.", 0, double=0)
    out_far: int = points("Points if you are nearly out, and they are far.", 0, double=0)
    out_close: int = points("Points if you are nearly out, and they are within reach.", 0, double=0)
    out_out: int = points("Points if both sides are nearly out.", 0, double=0)


class CardSettings(Struct):
    skill: int = amount("That of club, for all that the card leaves open.", SKILLS, USUAL_SKILL)
    boldness: int = points("Points added to its limit (its highest bid).", 0, double=0)
    within_reach: int = points(
        "A side is within reach if it needs no more than this.", 400, double=70
    )
    nearly_out: int = points("A side is nearly out if it needs no more than this.", 100, double=20)

    send_order: int = order_of("The rules for what to send.", GiftRules._fields)
    return_order: int = order_of("The rules for what to return.", GiftRules._fields)
    bidder_leads: int = order_of("The rules for the bidder's leads.", LeadRules._fields)
    partner_leads: int = order_of("The rules for the leads of its partner.", LeadRules._fields)
    defender_leads: int = order_of("The rules for a defender's leads.", LeadRules._fields)

    hand: ForHand
    calls: ForCalls
    score: ForScore
    conventions: Conventions
    cards: ClubPlay
