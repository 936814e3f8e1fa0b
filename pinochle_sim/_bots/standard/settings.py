"""What `standard` believes. `points` says which default is for which table."""

from pinochle_sim._bots.manners import GOOD_PARTNER
from pinochle_sim._bots.meld_bids import Conventions
from pinochle_sim._bots.settings import points, switch
from pinochle_sim._bots.standard.habits import Habits
from pinochle_sim._jit.structs import Struct
from pinochle_sim._rules.decks import DOUBLE, SINGLE
from pinochle_sim._rules.options import Options

BY_WINNERS, BY_ACES, BY_POINTS = range(1, 4)
WEIGHTS_OF_LIMIT = ("any_limit", "long_suit", "defensive_ace", "near_run", "near_pinochle")

# Roughly how many of each small meld a side shows beyond its bidder's dealt hand, in hundredths.
_FROM_PARTNER = {
    SINGLE: {"marriage": 50, "dix": 50, "pinochle": 25}
    | {"aces": 10, "kings": 5, "queens": 5, "jacks": 4},
    DOUBLE: {"royal_marriage": 45, "marriage": 170, "pinochle": 45}
    | dict.fromkeys(("aces", "kings", "queens", "jacks"), 18),
}
_MOST_HELP = 200


def from_dearer_melds(options: Options) -> int:
    """What house values add to partner's likely help, or take from it."""
    deck, change = options.deck, 0
    for kind, hundredths in _FROM_PARTNER[deck].items():
        change += (options.worth(kind)[0] - deck.meld_values[kind][0]) * hundredths
    return min(change * deck.tenths // 100, _MOST_HELP)


class StandardSettings(Struct):
    baseline: int
    """Which of the `baselines` it bids by, if that is its estimator."""

    # The simple estimate of the side's total: a suit's meld in hand, plus these.
    any_hand: int = points(
        "Points that any hand is worth, with partner's likely help.",
        198,
        162,
        103,
        double=(57, 30.7),
        plus=from_dearer_melds,
    )
    trump_card: int = points(
        "Points for each trump.", 11, 13, 10, double=1.5, levels=("any_hand", 5)
    )
    trump_ace: int = points(
        "Extra points for each ace of trump.", 18, 16, 15, double=1.5, levels=("any_hand", 1)
    )
    trump_ten: int = points(
        "Extra points for each ten of trump.", 8, 9, 11, double=2.4, levels=("any_hand", 1)
    )
    side_ace: int = points(
        "Points for each ace outside trump.", 12, 14, 12, double=0.8, levels=("any_hand", 2)
    )
    tied_card: int = points(
        "Points for each weak side card that must be kept for meld.",
        -9,
        -7,
        -1,
        double=-0.8,
        levels=("any_hand", 2),
    )
    run_but_one: int = points(
        "Points for a run that lacks one card.", 54, 55, 1, double=(2, 0), hoping_for="run"
    )
    run_but_two: int = points(
        "Points for a run that lacks two cards.", 26, 26, -2, double=(1, 0), hoping_for="run"
    )
    aces_but_one: int = points(
        "Points for aces in just three suits.", 30, 24, 0, double=(2, 0), hoping_for="aces"
    )
    double_pinochle_but_one: int = points(
        "Points for three of the four pinochle cards.",
        53,
        44,
        -7,
        double=(2, 0),
        hoping_for="double_pinochle",
    )

    # The limit: the estimate, plus these.
    boldness: int = points(
        "Points added to its limit (its highest bid), with any estimator.", 0, double=0
    )
    any_limit: int = points(
        "Added to the estimate of every hand, to give its limit.", -40, -47, -179, double=-16.8
    )
    long_suit: int = points(
        "Added to the limit for each trump, since a long suit is poor in defence.",
        18,
        17,
        33,
        double=1.6,
        levels=("any_limit", 5),
    )
    defensive_ace: int = points(
        "Added to the limit for each ace, which would win a trick in defence too.",
        -6,
        -4,
        -2,
        double=0,
        levels=("any_limit", 3),
    )
    near_run: int = points(
        "Added to the limit for a run that lacks one card.", 6, 10, -6, double=0, hoping_for="run"
    )
    near_pinochle: int = points(
        "Added to the limit for three of the four pinochle cards.",
        -38,
        -34,
        -13,
        double=0,
        hoping_for="double_pinochle",
    )
    to_open: int = points("Added to the limit when nobody has bid yet.", -40, -10, -20, double=-4.5)
    partner_bid: int = points("Added to the limit when partner has bid.", -35, -30, -15, double=0)
    partner_still_in: int = points(
        "Added to the limit while partner has not passed.", -60, -40, -40, double=-3
    )
    over_partner: int = points(
        "Added to the limit when the bid to beat is partner's.", -10, -15, -30, double=-5
    )
    stick_above: int = points(
        "When a pass would stick the dealer, the limit rises by this less the minimum bid.",
        250,
        265,
        125,
        double=44,
    )
    saves_dealer: int = points(
        "Added to the limit of the dealer's partner, after a pass.", 0, double=4.5
    )
    before_pass_out: int = points(
        "Added to the limit when the hand may soon be passed out.", -30, -30, -5, double=-3
    )
    save_match: int = points(
        "Added to the limit when the other side's contract would win it the match.", 50, double=5
    )

    good_partner: int = switch(GOOD_PARTNER, False)

    conventions: Conventions
    habits: Habits
