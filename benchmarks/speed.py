"""Whole hands per CPU-second on one worker, beside three baselines."""

import random
import runpy
import tempfile
from contextlib import suppress
from functools import partial
from statistics import median
from unittest import mock

import numba

import pinochle_sim as ps
from benchmarks import ceiling
from benchmarks.report import rates, ratios, spread, table, target
from pinochle_sim._jit import backend
from tests import reference

CEILING = "Ceiling: deal and tricks only, in lockstep"
FULL, LEAST_FULL, LEAST_IN_MATCHES = "`--detail full`", 200_000, 0.7
RUNS = {
    "`--detail summary`": ({"hands": 2**21, "detail": "summary"}, 0.33),
    "`--detail hands`": ({"hands": 2**21}, 0.2),
    FULL: ({"hands": 2**18, "detail": "full"}, None),
    "`--matches`, summary": ({"matches": 2**18, "detail": "summary"}, None),
    "`--matches`, hands": ({"matches": 2**18}, None),
}


def pinsim(plan):
    with tempfile.TemporaryDirectory() as folder:
        return ps.simulate(seed=1, workers=1, out=folder, **plan).hand_count


def widened_ceiling():
    """The ceiling under the engine's compiler settings, which ask Intel CPUs for wider vectors."""
    with mock.patch("numba.njit", partial(numba.njit, pipeline_class=backend.LaneCompiler)):
        return runpy.run_path(ceiling.__file__)["player"](lockstep=True)


def ceiling_job(blocks, play):
    return lambda: play(blocks) and blocks * ceiling.LANES


class Careless:
    """Players for the reference game who spend no time on thought."""

    def call(self, seat, high):
        return None

    def name_trump(self, hand):
        return hand[0][1]

    def give(self, hand, count):
        return hand[:count]

    def play(self, allowed):
        return allowed[0]


def plain_python(hands=1000):
    for hand in range(hands):
        pack = random.sample(reference.PACK, 48)
        reference.play_hand([pack[seat::4] for seat in range(4)], hand % 4, Careless())
    return hands


def hearts(pyspiel, hands=5000):
    game = pyspiel.load_game("hearts")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    for hand in range(hands):
        pyspiel.evaluate_bots(game.new_initial_state(), bots, hand)
    return hands


def main():
    if ceiling.player(lockstep=True)(10) != ceiling.player(lockstep=False)(10):
        raise RuntimeError("the ceiling's two forms must play the same cards")
    jobs = {CEILING: ceiling_job(16_000, ceiling.player(lockstep=True))}
    jobs["The ceiling, compiled as the engine is"] = ceiling_job(16_000, widened_ceiling())
    jobs |= {name: partial(pinsim, plan) for name, (plan, _) in RUNS.items()}
    jobs["The ceiling's work, a hand at a time"] = ceiling_job(2000, ceiling.player(lockstep=False))
    jobs["The plain Python reference game"] = plain_python
    with suppress(ImportError):
        import pyspiel

        jobs["OpenSpiel's Hearts, random bots in C++"] = partial(hearts, pyspiel)

    found, rows = rates(jobs), []
    for name, values in found.items():
        shares, least = ratios(values, found[CEILING]), RUNS.get(name, (None, None))[1]
        goal = target(name, f"at least {least}", median(shares) >= least) if least else ""
        if name == FULL:
            goal = target(name, f"at least {LEAST_FULL:,}", median(values) >= LEAST_FULL)
        rows.append((name, f"{float(f'{median(values):.3g}'):,.0f}", spread(shares, ".2g"), goal))
    table("Speed", ("", "Hands per CPU-second", "Of the ceiling", "Target"), rows)

    rows = []
    for detail in ("summary", "hands"):
        shares = ratios(found[f"`--matches`, {detail}"], found[f"`--detail {detail}`"])
        met = median(shares) >= LEAST_IN_MATCHES
        goal = target(f"matches, {detail}", f"at least {LEAST_IN_MATCHES}", met)
        rows.append((f"`--detail {detail}`", spread(shares, ".2f"), goal))
    table("Matches", ("", "A hand's speed in matches, against separate hands", "Target"), rows)
