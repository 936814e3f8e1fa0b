"""Timing and printing, for every benchmark."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

missed = []


def table(title, columns, rows):
    print(f"\n### {title}\n")
    for row in (columns, ["---"] * len(columns), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def target(what, goal, met):
    if not met:
        missed.append(what)
    return goal if met else f"{goal}: MISSED"


def at_most(name, most, seconds):
    met = statistics.median(seconds) <= most
    return name, spread(seconds, ".2f"), target(name, f"at most {most}", met)


def rates(jobs, rounds=7, clock=time.process_time):
    """Each job's rate in each round. A job returns how much it did.

    The jobs take turns, so that a noisy spell falls on all of them. A first round warms them up.
    """
    found = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, job in jobs.items():
            start = clock()
            found[name].append(job() / (clock() - start))
    return {name: values[1:] for name, values in found.items()}


def ratios(these, those):
    return [this / that for this, that in zip(these, those, strict=True)]


def spread(values, style):
    """The median, then the range."""
    if len(values) == 1:
        return f"{values[0]:{style}}"
    return f"{statistics.median(values):{style}} ({min(values):{style}} to {max(values):{style}})"


# A child's peak memory starts at its parent's, so a small process stands between.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak: float
    """In megabytes."""


def measure(arguments, **env):
    """Run Python with these arguments, in a scratch folder."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *arguments]
    env["PYTHONDONTWRITEBYTECODE"] = ""  # An installed copy has its bytecode.
    with tempfile.TemporaryDirectory() as folder:
        wall, cpu, peak = map(
            float, subprocess.check_output(command, cwd=folder, env=os.environ | env).split()
        )
    return Cost(wall, cpu, peak / (2**20 if sys.platform == "darwin" else 2**10))


def run_command(arguments, **env):
    """Run `pinsim` in a scratch folder. Return its wall seconds and its peak megabytes."""
    cost = measure(["-m", "pinochle_sim", *arguments.split()], **env)
    return cost.wall, cost.peak
