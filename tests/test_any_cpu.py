"""The pinned play, from plain code for a generic CPU that checks every index.

It is all from the general build, so single deck is seen to play the same in that.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from scripts import signature

PLAIN = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_LOOP_VECTORIZE": "0"}
PLAY = """
import json
from pinochle_sim._jit import builds
from scripts import signature

builds.is_enough_with_two = lambda copies: False
print(json.dumps(signature.play()))
"""
PAST_THE_END = """
from pinochle_sim._engine.lanes import LANES, of_seat
from pinochle_sim._engine.view import View
from pinochle_sim._jit.compile import kernel

@kernel
def read(view: View, lane: int) -> int:
    return of_seat(view.meld, 0, lane)

print(read(View.new(), LANES - 1))
try:
    read(View.new(), LANES)
except IndexError:
    print("refused")
"""


def printed_by(code):
    env = os.environ | PLAIN | {"NUMBA_OPT": "1", "NUMBA_BOUNDSCHECK": "1"}
    root = Path(signature.__file__).parents[1]
    return subprocess.check_output([sys.executable, "-c", code], env=env, cwd=root, text=True)


def test_it_plays_the_same_and_stays_within_bounds():
    assert json.loads(printed_by(PLAY)) == json.loads(signature.PINNED.read_text())


def test_an_index_out_of_bounds_would_be_found():
    assert printed_by(PAST_THE_END).split() == ["0", "refused"]
