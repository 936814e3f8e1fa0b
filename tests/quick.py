"""The bid model's advice, which is what files, logs and exports get."""

from functools import partial

import pinochle_sim as ps

quick_bid = partial(ps.suggest_bid, effort="quick")
