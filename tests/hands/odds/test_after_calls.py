"""Where cards lie given the calls, against counting the hands of a run that began with them."""

import polars as pl
import pytest

import pinochle_sim as ps

HAND = "A9.AATKQ.KQ9.AJ"


def counted(bot, calls, seat, card, **setup):
    hands = ps.simulate(150_000, seed=4, ns=bot, ew=bot, detail="full", **setup).hands
    fitting = hands.filter(pl.col("auction").str.starts_with(calls))
    return fitting.select(pl.col(f"dealt_{seat}").str.contains(card).mean()).collect().item()


def test_with_a_hand():
    said = ps.odds(HAND, auction="250 P", table="standard", seed=1).to_dict()
    queen, setup = said["by_card"]["QS"], {"fix": f"S={HAND}", "dealer": "W"}
    assert (said["table"], said["deals"], "AH" in said["by_card"]) == ("standard", 100_000, False)
    assert queen["before"]["probability"] == pytest.approx(0.561905, abs=1e-6)
    for who, seat in (("partner", "n"), ("right", "e")):
        expected = counted("standard", "250 P", seat, "QS", **setup)
        assert queen[who]["probability"] == pytest.approx(expected, abs=0.01)
    assert queen["partner"]["probability"] > 0.65 > 0.35 > queen["right"]["probability"]


def test_a_jump_means_something_only_at_a_club(pinsim):
    def aces(table):
        said = ps.odds(auction="250 280", cards="AS AH AD AC", table=table, seed=1).to_dict()
        return said["by_seat"]["second"]["all"]["probability"]

    assert aces("club") == 1
    assert aces("standard") < 0.1
    out = pinsim("odds", "--auction", "P P", "--table", "club", "--cards", "KH").out
    assert "assumes that the players are like club" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"auction": "250 P P P"}, "auction is over"),
        ({"auction": "260"}, "must be exactly the minimum"),
        ({"auction": "250", "trump": "H"}, "Leave out --trump"),
        ({"auction": "250", "table": "melds"}, "no bot 'melds'"),
        ({"table": "club"}, "add --auction"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(ValueError, match=message):
        ps.odds(HAND, **arguments)
