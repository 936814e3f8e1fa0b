"""`learned`: small networks choose its calls, its exchange and its cards."""

from pinochle_sim._bots.learned.decide import KERNELS, LearnedSettings, deciders, new_learner

SLOWNESS = 64

__all__ = ["KERNELS", "SLOWNESS", "LearnedSettings", "deciders", "new_learner"]
