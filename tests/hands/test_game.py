import pickle
import random
from collections import Counter

import pytest

import pinochle_sim as ps
from tests import reference


def played(game, choose):
    while not game.over:
        game.apply(choose(game.view()))
    return game.result()


@pytest.mark.parametrize(
    "rules", [{}, {"throw_in": True}, {"all_pass": "pass_out", "pass_cards": 0}], ids=str
)
def test_a_game_between_bots_is_the_simulated_hand(rules):
    run = ps.simulate(25, seed=3, ew="standard:boldness=40", detail="full", rules=rules)
    bots = {"NS": "standard", "EW": "standard:boldness=40"}
    for row in run.hands.collect().to_dicts():
        game = ps.Game(3, hand=row["hand"], rules=rules)
        assert played(game, lambda view: ps.ask(bots[view.side], view)) == row


@pytest.mark.parametrize("seed", range(8))
def test_every_fact_in_a_view_agrees_with_a_plain_record_of_the_game(seed):
    game, rng = ps.Game(seed, hand=2, match=5, score=(120, -250)), random.Random(seed)
    hands = dict(zip("NESW", map(Counter, reference.deal(seed, 5, 2)), strict=True))
    calls, plays, gifts, trump, shown = [], [], {"send": (), "give_back": ()}, None, None
    while not game.over:
        view = game.view()
        seat, hand = view.seat, list(hands[view.seat].elements())
        assert (view.dealer, view.score) == ("W", {"NS": 120, "EW": -250})
        assert seat + view.partner in ("NS", "SN", "EW", "WE")
        assert list(view.hand) == reference.in_order(hand)
        assert (list(view.calls), list(view.plays), view.trump) == (calls, plays, trump)
        if bids := [call for call in calls if call[1] != "P"]:
            assert (view.bidder, view.bid) == bids[-1]
        took_part = view.bidder is not None and view.bidder in view.side
        assert (view.sent, view.returned) == (tuple(gifts.values()) if took_part else ((), ()))
        others = sum((held for each, held in hands.items() if each != seat), Counter())
        assert Counter(view.unseen) == others
        if view.phase == "play":
            shown = shown or {
                s: reference.shown(list(h.elements()), trump) for s, h in hands.items()
            }
            check_play(view, hands, shown, plays)

        move = rng.choice(view.legal[:2] if view.phase == "call" else game.legal_moves())
        game.apply(move)
        if view.phase == "call":
            calls.append((seat, move))
        elif view.phase == "name_trump":
            trump = move
        elif view.phase == "play":
            plays.append((seat, move))
            hands[seat] -= Counter([move])
        else:
            gifts[view.phase] = move
            hands[seat] -= Counter(move)
            hands[view.partner] += Counter(move)
    assert game.result() | {"match": 5} == reference.replay(game.result() | {"match": 5}, seed)


def check_play(view, hands, shown, plays):
    done, trump = len(plays) // 4 * 4, view.trump
    trick = [card for _, card in plays[done:]]
    assert list(view.trick) == trick
    assert view.winner == (plays[done + reference.winner(trick, trump)][0] if trick else None)
    assert set(view.legal) == set(reference.legal(view.hand, trick, trump))
    assert {seat: list(cards) for seat, cards in view.shown.items()} == shown
    assert view.meld == {seat: reference.meld_total(cards, trump) for seat, cards in shown.items()}
    assert not any(set(view.lacks[seat]) & set(held) for seat, held in hands.items())
    counters, tricks = {"NS": 0, "EW": 0}, {"NS": 0, "EW": 0}
    for start in range(0, done, 4):
        seats, cards = zip(*plays[start : start + 4], strict=True)
        side = "NS" if seats[reference.winner(cards, trump)] in "NS" else "EW"
        counters[side] += reference.counters(cards)
        tricks[side] += 1
    assert (view.counters, view.tricks) == (counters, tricks)


def test_an_illegal_move_is_refused_and_changes_nothing():
    game = ps.Game(1)
    before = game.view()
    for move, message in [(260, "Seat E bid 260.* pass or bid 250"), ("AS", "'P' to pass")]:
        with pytest.raises(ValueError, match=message):
            game.apply(move)
    assert game.view() == before == pickle.loads(pickle.dumps(before))


def test_a_bid_on_the_small_scale_is_read_and_announced(caplog):
    game = ps.Game(1)
    game.apply(25)
    assert game.view().bid == 250
    assert "25 as 250" in caplog.text


def test_a_game_says_when_it_is_asked_out_of_turn():
    game = ps.Game(1, rules={"all_pass": "pass_out"})
    with pytest.raises(ValueError, match="no result until"):
        game.result()
    assert played(game, lambda view: "P")["auction"] == "P P P P"
    assert game.legal_moves() == ()
    with pytest.raises(ValueError, match="The hand is over"):
        game.apply("P")


def test_ask_checks_a_users_answer():
    class Wild:
        def call(self, view):
            return 990

    with pytest.raises(ps.PinsimError, match=r"'Wild' chose 990 in .* E to call.*\('P', 250\)"):
        ps.ask(Wild(), ps.Game(1).view())
