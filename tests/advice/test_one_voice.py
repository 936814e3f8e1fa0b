"""Every way of asking reaches one position and one judge, and so gets one answer."""

import io
import json
from pathlib import Path

import pytest

import pinochle_sim as ps

FOUR_MARRIAGES = "AK.AK.AKQ9.AKKQ"
CONTRACT = {"trump": "H", "bidder": "W", "bid": 300, "worlds": 64}


def obeyed(deck, hand, **asked):
    """South takes the advice. Give the game, and South's views."""
    game, views = ps.Game(11, hand=hand, deck=deck), []
    while not game.over:
        view = game.view()
        views += [view] * (view.seat == "S")
        game.apply(ps.advise(view, **asked).best if view.seat == "S" else ps.ask("club", view))
    return game, views


@pytest.mark.parametrize("asked", [{"worlds": 32}, {"effort": "quick", "worlds": 32}])
@pytest.mark.parametrize("deck", ["single", pytest.param("double", marks=pytest.mark.slow)])
def test_a_review_finds_no_loss_in_the_advice(deck, asked):
    obeyed(deck, int("effort" in asked), **asked)[0].save("hand.txt")
    review = ps.review("hand.txt", **asked)
    assert review.decisions
    assert review.total_loss == 0


@pytest.mark.parametrize("last", [360, 400])
def test_bid_advise_and_review_agree_on_a_call(last):
    calls = f"250 P P {last}" if last > 360 else "P 250 P"
    bid = ps.suggest_bid(FOUR_MARRIAGES, calls)
    assert ps.advise(FOUR_MARRIAGES, auction=calls).best == bid.call
    dealer = "E" if last > 360 else "S"
    Path("game.txt").write_text(
        f"Dealer: {dealer}\nDealtS: {FOUR_MARRIAGES}\nAuction: {calls} {bid.call}"
    )
    decision = ps.review("game.txt").decisions[-1]
    assert (decision.best, decision.loss) == (bid.call, 0)


def test_a_view_its_json_and_its_typed_facts_get_the_same_answer():
    view = next(v for v in obeyed("single", 0, worlds=8)[1] if v.plays and len(v.legal) > 1)
    facts = {"seat": "S", "trump": view.trump, "dealer": view.dealer, "meld": view.shown}
    facts |= {"auction": [call for _, call in view.calls], "plays": [c for _, c in view.plays]}
    facts |= {"sent": view.sent, "returned": view.returned} if view.sent else {}
    answers = ps.advise(view), ps.advise(view.to_dict()), ps.advise(view.hand, **facts)
    assert answers[0].choices == answers[1].choices == answers[2].choices


def test_a_seat_that_melded_spades_cannot_discard_on_a_spade_lead():
    view = {"phase": "play", "seat": "N", "dealer": "N", "bidder": "S", "bid": 300, "trump": "H"}
    view |= {"hand": "AT9.KJ9.TQ9.AK9", "shown": {"W": ["KS", "QS"]}}
    view |= {"plays": [["S", "AS"], ["W", "JC"]]}
    for ask in (ps.advise, lambda view: ps.ask("standard", view)):
        with pytest.raises(ValueError, match="West holds KS QS, and must follow suit"):
            ask(view)
    request = json.dumps({"id": 1, "decision": "play", "view": view}).encode()
    ps.serve(requests=io.BytesIO(request), answers=(answers := io.StringIO()))
    assert "must follow suit" in json.loads(answers.getvalue())["error"]


def test_a_meld_may_be_given_as_its_total():
    def made(total):
        advice = ps.advise("AT9.KJ9.TQ9.AK9", plays="AS QS KS", meld={"W": total}, **CONTRACT)
        return advice.choices[0].make_chance.value

    assert made(20) < 0.3 < 0.7 < made(250)


def test_a_forgotten_card_may_be_x():
    advice = ps.advise("AT.KJ9.TQ9.AK9", plays="AS x x 9S AD JD JD", **CONTRACT)
    assert {choice.move for choice in advice.choices} == {"TD", "QD", "9D"}


def test_the_hand_may_be_given_as_it_was_dealt():
    facts = CONTRACT | {"bidder": "S", "sent": "JH 9H AD AC", "returned": "9S 9D JC QD"}
    dealt, held = ps.advise("A9.AATKQ.KQ9.AJ", **facts), ps.advise("A.AATKQJ9.AK.AA", **facts)
    assert dealt.choices == held.choices


def test_you_and_the_table_are_apart():
    def chance(**who):
        return ps.suggest_bid("A9.AATKQ.KQ9.AJ", "250 P", **who).make_chance("H", 380)

    assert chance(table="club") == chance(table="club", you="club")
    assert chance(table="club", you="learned") > chance(table="club", you="easy") + 0.1


def test_with_no_marriage_nobody_advises_a_bid_to_play():
    hand, asked = "AATTTQJ.AAKJ.AQQJ.AATKJ", {"auction": "50 P 56", "deck": "double"}
    assert ps.suggest_bid(hand, **asked).call == ps.advise(hand, **asked).best == "P"
