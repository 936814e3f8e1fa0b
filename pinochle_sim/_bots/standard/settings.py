"""What `standard` believes. Three defaults are for 4, 3 and 0 cards passed."""

from pinochle_sim._bots.settings import one_of, points, switch
from pinochle_sim._jit.records import Record
from pinochle_sim._rules.options import COUNTERS, MELD_VALUES, Options

NEVER, WHEN_TRUMP, ALWAYS = range(3)
FOR_VOIDS, FOR_MARRIAGES = range(2)
QUEEN_FIRST, TEN_FIRST = range(2)
CASH_NONE, CASH_BARE, CASH_ALL = range(3)
FEED_KING, FEED_TEN = range(2)
COUNTING, FORGETFUL, LOW, HIGH = range(4)

# Roughly how many of each small meld a side shows beyond its bidder's dealt hand, in hundredths.
_FROM_PARTNER = {
    "marriage": 50,
    "dix": 50,
    "aces": 10,
    "kings": 5,
    "queens": 5,
    "jacks": 4,
    "pinochle": 25,
}
_MOST_HELP = 200


def _help_from_dearer_melds(options: Options) -> int:
    """What house values add to partner's likely help, or take from it."""
    changes = {kind: options.worth(kind)[0] - MELD_VALUES[kind][0] for kind in _FROM_PARTNER}
    return min(sum(changes[kind] * n for kind, n in _FROM_PARTNER.items()) // 100, _MOST_HELP)


class Settings(Record):
    # The estimate: a suit's meld in hand, plus these.
    any_hand: int = points(
        "What any hand is worth, with partner's likely help.",
        150,
        103,
        -35,
        plus=_help_from_dearer_melds,
    )
    trump_card: int = points("For each trump.", 28, 30, 33, usual_count=5)
    trump_ace: int = points("More for each ace of trump.", 15, 15, 10, usual_count=1)
    trump_ten: int = points("More for each ten of trump.", 10, usual_count=1)
    side_ace: int = points("For each ace outside trump.", 10, usual_count=2)
    run_but_one: int = points("For a run that lacks one card.", 60, 65, 0, hoping_for="run")
    run_but_two: int = points("For a run that lacks two cards.", 15, 25, 0, hoping_for="run")
    aces_but_one: int = points("For aces in just three suits.", 20, 25, 0, hoping_for="aces")
    double_pinochle_but_one: int = points(
        "For three of the four pinochle cards.", 15, 10, 0, hoping_for="double_pinochle"
    )

    # The limit: the best suit's estimate, plus these.
    boldness: int = points("Added to every limit.", 0)
    to_open: int = points("When nobody has bid yet.", -40, -10, -20)
    partner_bid: int = points("When partner has bid.", -35, -30, 0)
    partner_still_in: int = points(
        "When partner has not passed, and so can fight on.", -60, -40, -20
    )
    over_partner: int = points("When the bid to beat is partner's.", -10, -15, -20)
    stick_above: int = points(
        "When a pass would stick the dealer: this, less the minimum bid.", 250, 265, 130
    )
    before_pass_out: int = points(
        "When the hand may soon be passed out, if the rules allow it.", -30, -30, -5
    )
    save_match: int = points("When the other side's contract would win it the match.", 50)

    # The exchange.
    send_pinochle: int = one_of(
        "When QS and JD go before spare trumps; when_trump is with spades or diamonds as trump.",
        ("never", "when_trump", "always"),
        "when_trump",
    )
    aces_first: int = switch("Send side aces before duplicate trumps.", True)
    break_meld: int = switch("Break its own aces around to send an ace.", True)
    return_for: int = one_of(
        "Return cards that make a void, or kings and queens that may marry.",
        ("void", "marriage"),
        "void",
    )

    # The play.
    drive_with: int = one_of(
        "The trump that the bidder leads when it has no top trump.", ("queen", "ten"), "queen"
    )
    cash_first: int = one_of(
        "Which side winners the bidder cashes before it pulls trump.",
        ("none", "bare", "all"),
        "bare",
    )
    defender_trump: int = switch("As a defender, lead a trump that is sure to win.", False)
    feed: int = one_of(
        "The counter to put on partner's trick first.",
        ("king", "ten"),
        lambda options: "king" if options.counters == COUNTERS[0] else "ten",
    )
    play_style: int = one_of(
        "Count the cards, or forget those played; or just play the lowest or highest legal card.",
        ("counting", "forgetful", "low", "high"),
        "counting",
    )
