"""`BatchEnv`, against `Game` and `simulate`."""

import copy
import pickle
import runpy
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import pinochle_sim as ps

FACES = ps.BatchEnv.actions[:24]
PHASES = ("call", "name_trump", "send", "give_back", "play")
HOUSE = {"pass_cards": 2, "all_pass": "pass_out", "misdeal_nines": 5, "throw_in": True}
HOUSE |= {"trump_needs_marriage": True, "first_lead": "after_dealer", "opening_bid": "any"}


def any_legal(step, chance):
    """Mostly a pass in the auction, so that hands get played."""
    odds = chance.random(step.legal.shape) + 0.9 * (np.arange(step.legal.shape[1]) == 28)
    return (odds * step.legal).argmax(1)


def move_for(action, view):
    name = ps.BatchEnv.actions[action]
    return view.legal[int(name[4:])] if name.startswith("bid") else name


def observation_of(view, gift):
    """As the manual describes it."""
    seats = [("NESW" * 2)["NESW".index(view.seat) + steps] for steps in range(4)]
    sides, counter = (
        sorted(view.counters, key=lambda side: side != view.side),
        1 + 9 * (view.rules.deck == "single"),
    )
    trick, last, high = dict(view.plays[len(view.plays) - len(view.trick) :]), {}, 0
    for seat, call in view.calls:
        last[seat] = high = high if call == "P" else call

    def counts(*hands):
        return [list(cards).count(face) for cards in hands for face in FACES]

    facts = {
        "hand": counts([*(Counter(view.hand) - Counter(gift)).elements()]),
        "gift": counts(gift),
        "sent": counts(view.sent),
        "returned": counts(view.returned),
        "shown": counts(*(view.shown[seat] for seat in seats)),
        "played": counts(*([card for who, card in view.plays if who == seat] for seat in seats)),
        "lacks": counts(*(view.lacks[seat] for seat in seats)),
        "trick": counts(*([trick.get(seat)] for seat in seats)),
        "phase": [phase == view.phase for phase in PHASES],
        "trump": [suit == view.trump for suit in "SHDC"],
        "dealer": [seat == view.dealer for seat in seats],
        "bidder": [seat == view.bidder for seat in seats],
        "winner": [seat == view.winner for seat in seats],
        "passed": [(seat, "P") in view.calls for seat in seats],
        "have_bid": [
            any(who == seat and call != "P" for who, call in view.calls) for seat in seats
        ],
        "last_bid": [last.get(seat, 0) // counter for seat in seats],
        "meld": [view.meld[seat] // counter for seat in seats],
        "counters": [view.counters[side] // counter for side in sides],
        "tricks": [view.tricks[side] for side in sides],
        "bid": [(view.bid or 0) // counter],
    }
    assert list(facts) == list(ps.BatchEnv.layout)
    return [min(int(number), 255) for numbers in facts.values() for number in numbers]


def legal_in(view, gift):
    if view.phase == "call":
        return ["P", *(f"bid {steps}" for steps in range(1, min(len(view.legal), 17)))]
    held = Counter(view.hand) - Counter(gift)
    return list(view.legal if view.phase in ("play", "name_trump") else held)


class Follower:
    """One row of an environment, played again with `Game`."""

    def __init__(self, row, hands, bots, rules):
        self.number, self.stride, self.bots, self.rules = row, hands, bots, rules
        self.game, self.gift = ps.Game(1, hand=row, rules=rules), []
        self.play_on()

    def play_on(self):
        reward, done = np.zeros(4, int), False
        while self.game.over or self.game.view().seat in self.bots:
            if self.game.over:
                row, self.number = self.game.result(), self.number + self.stride
                reward += 0 if done else 2 * [row["score_ns"], row["score_ew"]]
                done = True
                self.game = ps.Game(1, hand=self.number, rules=self.rules)
            else:
                self.game.apply(ps.ask(self.bots[self.game.view().seat], self.game.view()))
        return reward.tolist(), done

    def step(self, action):
        view = self.game.view()
        if view.phase not in ("send", "give_back"):
            self.game.apply(move_for(action, view))
        elif len(gift := [*self.gift, move_for(action, view)]) == view.rules.pass_cards:
            self.game.apply(gift)
            self.gift = []
        else:
            self.gift = gift
        return self.play_on()


@pytest.mark.parametrize(
    ("rules", "bots"),
    [
        ({}, {}),
        (HOUSE, {"E": "club", "W": "club"}),
        ({"deck": "double"}, {"N": "standard", "E": "random", "W": "easy"}),
    ],
)
def test_every_row_plays_as_a_game_does(rules, bots):
    seats = dict(zip("NESW", ("north", "east", "south", "west"), strict=True))
    env = ps.BatchEnv(300, seed=1, rules=rules, **{seats[seat]: bot for seat, bot in bots.items()})
    followers = {row: Follower(row, 300, bots, rules) for row in (0, 127, 128, 299)}
    step, chance, finished = env.reset(), np.random.default_rng(0), 0
    for _ in range(130):
        for row, follower in followers.items():
            view = follower.game.view()
            assert (env.view(row), step.hand[row]) == (view, follower.number)
            assert "NESW"[step.seat[row]] == view.seat
            assert step.observation[row].tolist() == observation_of(view, follower.gift)
            assert [*np.array(env.actions)[step.legal[row]]] == legal_in(view, follower.gift)
        step = env.step(actions := any_legal(step, chance))
        for row, follower in followers.items():
            assert (step.reward[row].tolist(), step.done[row]) == follower.step(actions[row])
            finished += step.done[row]
    assert finished >= 8


def test_a_bot_in_python_sees_what_it_would_in_a_run():
    Path("same.py").write_text(
        "import pinochle_sim as ps\n"
        "def play(view): return ps.ask('standard', view.to_dict())\n"
        "call = name_trump = send = give_back = play"
    )
    envs, chance = (
        [ps.BatchEnv(3, seed=2, ew=bot) for bot in ("same.py", "standard")],
        np.random.default_rng(0),
    )
    steps = [env.reset() for env in envs]
    for _ in range(60):
        actions = any_legal(steps[0], chance)
        steps = [env.step(actions) for env in envs]
        assert all((one == other).all() for one, other in zip(*steps, strict=True))


def test_a_reset_starts_again_and_old_steps_stay_as_they_were():
    env = ps.BatchEnv(50, seed=3)
    first = env.reset()
    kept = first.observation.copy()
    env.step(first.legal.argmax(1))
    assert (first.observation == kept).all()
    assert (env.reset().observation == kept).all()
    assert (env.reset(seed=4).observation != kept).any()


@pytest.mark.parametrize(
    ("actions", "said"),
    [
        ([28, 3], r"Action 3 is illegal in row 1. Choose 28 \(P\) or 29 \(bid 1\)"),
        ([28, -17], "Action -17 is illegal in row 1"),
        ([2**40 + 28, 28], "illegal in row 0"),
        ([28], "must be 2 integers"),
        ([28.0, 28.0], "float64"),
    ],
)
def test_an_illegal_action_changes_nothing(actions, said):
    env = ps.BatchEnv(2, seed=1)
    env.reset()
    before = env.view(0)
    with pytest.raises(ValueError, match=said):
        env.step(actions)
    assert env.view(0) == before


def test_other_misuse_is_named():
    with pytest.raises(ValueError, match="Call reset"):
        ps.BatchEnv(2).step([28, 28])
    with pytest.raises(ValueError, match="Leave at least one"):
        ps.BatchEnv(2, ns="easy", ew="easy")
    Path("bad.py").write_text("def call(view): return 7")
    with pytest.raises(ps.PinsimError, match=r"'bad\.py' bid 7 at seat E in hand 0"):
        ps.BatchEnv(1, east="bad.py").reset()


@pytest.mark.filterwarnings("ignore::UserWarning")  # Its advice on spaces that are not arrays.
@pytest.mark.parametrize("table", [{}, {"deck": "double", "ew": "standard"}])
def test_pettingzoos_own_tests(table):
    from pettingzoo.test import api_test, seed_test

    api_test(ps.pettingzoo_env(**table), num_cycles=200)
    seed_test(lambda: ps.pettingzoo_env(**table), num_cycles=100)


def test_an_episode_is_a_hand_and_the_next_is_the_next_deal():
    env = ps.pettingzoo_env(seed=1, pass_cards=0)
    for hand in range(2):
        env.reset()
        game, rewards = ps.Game(1, hand=hand, rules={"pass_cards": 0}), {}
        for agent in env.agent_iter():
            seen, rewards[agent], is_over, _, _ = env.last()
            action = None if is_over else int(seen["action_mask"].argmax())
            if not is_over:
                game.apply(move_for(action, game.view()))
            env.step(action)
        assert rewards["north_0"] == rewards["south_0"] == game.result()["score_ns"]


def test_bots_may_take_over_parts_of_the_learners_game():
    env = ps.BatchEnv(8, seed=1, ew="easy", bidding="club", exchange="standard")
    step, rewards = env.reset(), {}
    while len(rewards) < 8:
        hands = step.hand
        assert step.observation[:, env.layout["phase"]][:, -1].all()
        step = env.step([env.actions.index(ps.ask("easy", env.view(row))) for row in range(8)])
        rewards |= dict(zip(hands[step.done], step.reward[step.done, 0], strict=True))
    run = ps.simulate(8, seed=1, ns="easy:bidding=club,exchange=standard", ew="easy")
    assert [rewards[hand] for hand in range(8)] == run.hands.collect()["score_ns"].to_list()


def test_a_reward_is_that_of_one_hand_even_if_the_next_hands_need_no_move():
    bots = {"ew": "standard", "bidding": "standard", "play": "standard"}
    scores = ps.simulate(2000, seed=1).hands.collect()["score_ns"]
    env, skipped = ps.BatchEnv(1, seed=1, **bots), 0
    step = env.reset()
    for _ in range(60):
        hand, gift = step.hand[0], []
        while True:
            gift = gift or list(ps.ask("standard", env.view(0)))
            step = env.step([env.actions.index(gift.pop())])
            if step.done[0]:
                break
        assert step.reward[0, 0] == scores[int(hand)]
        skipped += step.hand[0] > hand + 1
    assert skipped > 10


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_environment_does(copied):
    env, chance = ps.BatchEnv(130, seed=1, ew="club", pass_cards=3), np.random.default_rng(0)
    assert (copied(env).reset().observation == env.reset().observation).all()
    step = env.reset()
    for twin in (copied(env) for _ in range(4)):
        for _ in range(15):
            step = env.step(actions := any_legal(step, chance))
            assert all((a == b).all() for a, b in zip(step, twin.step(actions), strict=True))

    table = ps.pettingzoo_env(seed=1)
    table.reset()
    table.step(28)
    twin = copied(table)
    for each in (table, twin):
        each.step(29)
    assert (twin.last()[0]["observation"] == table.last()[0]["observation"]).all()


@pytest.mark.slow
def test_the_example_learns_to_beat_easy(capsys):
    runpy.run_path(str(Path(__file__).parents[3] / "examples/learn_to_play.py"))
    first, *_, last = (float(line.split()[-4]) for line in capsys.readouterr().out.splitlines())
    assert first < 0 < 5 < last
