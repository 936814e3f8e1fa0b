from pathlib import Path

import numpy as np
from habits import heaviest

WEIGHTS = np.load(Path(__file__).with_name("w.npy"))


def play(view):
    return heaviest(view.legal, WEIGHTS)
