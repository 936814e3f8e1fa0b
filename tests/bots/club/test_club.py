"""`club` bids as people are taught, and at its best makes none of the blunders that they report."""

from itertools import pairwise

import polars as pl
import pytest

import pinochle_sim as ps
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.calls import read_calls
from tests import reference
from tests.tables import ask, dealt_table, decide, names, player, stick_north

BEST = "club:skill=5"
NORTH, SOUTH = 0, 2
FAIR, GOOD, WEAK = "A9.AKQ99.KJ9.TJ", "AJ.AATKQ9.A9.AJ", "J99.KQ9.QJ9.TJ9"
NO_MARRIAGE = "AT.AATTJ9.A9.KJ"
ACES, HUNDRED, RUN = "AJ9.AJ9.AT9.AT9", "KJ9.KJ9.KT9.KQ9", "J9.ATKQJ9.T9.T9"


def call(hand, auction="", bot=BEST, score=(0, 0), **rules):
    """The call of the seat whose turn it is."""
    table = dealt_table(options=Options(**rules), hands=dict.fromkeys(range(4), hand))
    for each in read_calls(auction, Options()):
        decide(table, each)
    side = table.views.seat[0] % 2
    table.views.score[side], table.views.score[1 - side] = score
    return int(ask(table, player(bot, Options(**rules))).choice[0]) or "P"


@pytest.mark.parametrize(
    ("hand", "auction", "expected"),
    [
        (FAIR, "", 250),
        (NO_MARRIAGE, "", "P"),
        ("QQ.ATKQJ9.JJ.T9", "250 P 260", 270),
        ("QQ9.AT9.JJ9.TJ9", "P 250 260 270 P 400", "P"),
        ("QQ9.AT9.JJ9.TJ9", "250 P 260", 270),
        # It shows meld, but only to a partner who can use it.
        (HUNDRED, "250", 270),
        (ACES, "250", 280),
        (RUN, "250", 300),
        (ACES, "P P 250", "P"),
        (ACES, "250 P", "P"),
        # It leaves the contract to partner.
        (WEAK, "250 P", "P"),
        (GOOD, "250 P", 260),
        (GOOD, "P 250 P", "P"),
        (".AATTKKQQJJ.9.9", "P 250 P", 260),
    ],
)
def test_a_call(hand, auction, expected):
    assert call(hand, auction) == expected


def test_it_never_passes_at_260_with_460_in_meld():
    for skill in range(1, 6):
        for passed in (4, 3, 0):
            bot = f"club:skill={skill}"
            assert call("QQ.ATKQJ9.JJ.T9", "250 P 260", bot, pass_cards=passed) != "P"


def test_each_habit_of_the_auction_has_a_setting():
    assert call(NO_MARRIAGE, bot=f"{BEST},needs_marriage=no") == 250
    assert call(RUN, "250", f"{BEST},jumps=no") == 260
    assert call(GOOD, "250 P", f"{BEST},leaves_by=500") == "P"
    assert call(GOOD, "P 250 P", f"{BEST},takes_over=if_better") == 260
    assert call(".AATTKKQQJJ.9.9", "P 250 P", f"{BEST},takes_over=never") == "P"


def test_it_counts_the_meld_that_partner_shows():
    assert call(WEAK, "250 270 300") == 310
    assert call(WEAK, "250 260 300") == call(WEAK, "250 270 300", f"{BEST},reads_jumps=no") == "P"


def test_the_dealers_partner_opens_light():
    timid = f"{BEST},boldness=-10"
    assert call(WEAK, "P", timid) == 250
    assert call(WEAK, "", timid) == call(WEAK, "P", f"{timid},saves_dealer=0") == "P"


def test_it_bids_to_the_score():
    assert call(FAIR, score=(1490, 900)) == "P"
    assert call(FAIR, score=(1490, 900), must_bid_to_win=True) == 250
    assert call(FAIR, score=(1490, 1400)) == 250
    assert call(FAIR, "P 250 380") == "P"
    assert call(FAIR, "P 250 380", score=(900, 1200)) == 390


def test_it_sends_three_cards_of_a_double_pinochle():
    table = dealt_table(hands={SOUTH: "TKQ99.AT9.JJ.A9"})
    stick_north(table, "S")
    assert names(ask(table, player(BEST)).cards) == ["KS", "QS", "JD", "JD"]


def test_it_keeps_a_double_pinochle_whole_and_sends_its_trumps():
    table = dealt_table(hands={SOUTH: "AQQ9.AT9.JJ.AT9"})
    stick_north(table, "S")
    assert names(ask(table, player(BEST)).cards) == ["AS", "9S", "AH", "AC"]


@pytest.mark.parametrize(
    ("held", "trump", "returned"),
    [("AKQ.AJ.K9.AATTKQQJ9", "C", "KS QS KD 9D"), ("QQT9.ATKQJ9.JJT9.T9", "H", None)],
)
def test_what_it_returns(held, trump, returned):
    cards = ps.count_meld(held, trump).cards.split()
    table = dealt_table(hands={NORTH: cards[:12], SOUTH: cards[12:]})
    stick_north(table, trump)
    decide(table, gift=cards[12:])
    gift = names(ask(table, player(BEST)).cards)
    if returned:
        assert gift == returned.split()
    else:
        for card in gift:
            cards.remove(card)
        assert reference.meld_total(cards, trump) == 460


def test_four_of_them_bid_like_a_club():
    hands = ps.simulate(20_000, seed=5, ns="club", ew="club", detail="full").hands.collect()
    trump = pl.col("trump").cast(str)
    dealt = pl.coalesce(pl.when(bidder=seat).then(f"dealt_{seat.lower()}") for seat in "NESW")
    bid, lost, dead, calls, married = hands.select(
        "bid",
        ps.column("set"),
        ps.column("dead"),
        calls=pl.col("auction").str.split(" ").list.len(),
        married=dealt.str.contains("K" + trump) & dealt.str.contains("Q" + trump),
    ).mean().row(0)  # fmt: skip
    assert 290 < bid < 345
    assert 0.12 < lost < 0.28
    assert (dead < 0.06, calls < 11, married > 0.95) == (True, True, True)
    rows = hands.head(300).to_dicts()
    assert rows == [reference.replay(row, 5) for row in rows]


def test_the_levels_step_evenly():
    for lower, higher in pairwise(f"club:skill={skill}" for skill in range(1, 6)):
        assert 0.56 < ps.compare(higher, lower, matches=5000, seed=5).to_dict()["win_rate"] < 0.72
    assert ps.compare("club:skill=1", "easy", deals=5000, seed=5).ci_low > 100


def test_a_beginner_still_sends_its_trumps():
    run = ps.simulate(1000, seed=5, ns="club:skill=1", ew="club:skill=1", detail="full")
    for row in run.hands.collect().to_dicts():
        dealt = row[f"dealt_{'swne'['NESW'.index(row['bidder'])]}"].split()
        held = {card for card in dealt if card[1] == row["trump"] and card[0] != "9"}
        assert len(held & set(row["sent"].split())) == min(len(held), 4)


def test_it_plays_the_same_when_it_is_asked_a_move_at_a_time():
    rows = ps.simulate(25, seed=5, ns="club", ew="club", detail="full").hands.collect().to_dicts()
    for row in rows:
        game = ps.Game(5, hand=row["hand"])
        while not game.over:
            game.apply(ps.ask("club", game.view()))
        assert game.result() == row


def test_a_skill_sets_the_defaults_and_a_setting_overrides_them():
    def read(name):
        bot = read_bot(name, Options())
        return bot.name, bot.settings["slips"]

    usual = read("club")[1]
    assert read("club:skill=3") == ("club", usual)
    assert read(BEST) == (BEST, 0)
    assert read(f"club:slips={usual},skill=5") == (f"{BEST},slips={usual}", usual)
    with pytest.raises(ValueError, match="skill must be from 1 to 5, not 6"):
        read("club:skill=6")


@pytest.mark.parametrize("bot", ["standard", "standard:estimator=calibrated"])
def test_a_good_partner_seldom_bids_against_partner_and_is_set_less(bot):
    def rates(name):
        hands = ps.simulate(10_000, seed=5, ns=name, ew=name).hands
        return hands.select("partner_bid", "made").mean().collect().row(0)

    bold, good = rates(bot), rates(f"{bot}{',' if ':' in bot else ':'}good_partner=yes")
    assert good[0] < bold[0] / 2
    assert good[1] > bold[1]
