"""Learn to play the cards better than `easy`, by policy gradients, with nothing but numpy.

`easy` bids and passes cards for both sides, so a margin above zero comes from the play alone.
"""

import numpy as np

import pinochle_sim as ps

HANDS = 4096
env = ps.BatchEnv(HANDS, seed=1, ew="easy", bidding="easy", exchange="easy")
chance, rows = np.random.default_rng(1), np.arange(HANDS)
suit_of, rank_of = np.divmod(np.arange(24), 6)


def kinds_of_card(observation):
    """A number for each card, from its rank, whether it is trump, and how the trick stands."""
    facts = {name: observation[:, place] for name, place in env.layout.items()}
    trick = facts["winner"] @ [0, 1, 2, 3]  # It is 0 for a lead.
    declares = facts["bidder"] @ [1, 0, 1, 0]
    return ((trick * 2 + declares)[:, None] * 2 + facts["trump"][:, suit_of]) * 6 + rank_of


liking = np.zeros(4 * 2 * 2 * 6)
step = env.reset()
for lesson in range(1, 31):
    slopes = np.zeros((HANDS, len(liking)))
    for _ in range(24):  # North and South play 24 cards, so every hand ends together.
        kinds = kinds_of_card(step.observation)
        odds = np.exp(liking)[kinds] * step.legal[:, :24]
        odds /= odds.sum(1, keepdims=True)
        actions = (odds.cumsum(1) > 0.999999 * chance.random((HANDS, 1))).argmax(1)
        odds[rows, actions] -= 1
        places = (rows[:, None] * len(liking) + kinds).ravel()
        slopes -= np.bincount(places, odds.ravel(), slopes.size).reshape(slopes.shape)
        step = env.step(actions)
    margin = step.reward[:, 0] - step.reward[:, 1]
    liking += 0.1 * (margin - margin.mean()) @ slopes / HANDS
    if lesson == 1 or lesson % 10 == 0:
        print(f"After {lesson * HANDS:,} hands: {margin.mean():+.1f} points a hand")
