"""The ladder of bots, on a seed that none was tuned on. Each deal is played from both sides."""

import pinochle_sim as ps
from benchmarks.report import table, target

SEED = 20261225
BEST_BIDDER = "standard:estimator=calibrated"
LADDER = [  # With the deals to play, and the margin to beat.
    ("easy", "random", 1_000_000, 0),
    ("standard", "random", 1_000_000, None),
    ("standard", "easy", 1_000_000, 40),
    ("expert", "random", 4000, None),
    ("expert", "easy", 4000, None),
    ("expert", "standard", 20_000, 25),
    ("expert", BEST_BIDDER, 10_000, 15),
]
MATCHES, LEAST_WIN_RATE = 2000, 0.62


def margin(result):
    return f"{result.margin:+.1f}", f"{result.ci_low:+.1f} to {result.ci_high:+.1f}"


def main():
    rows = []
    for a, b, deals, least in LADDER:
        result, name = ps.compare(a, b, deals=deals, seed=SEED), f"`{a}` against `{b}`"
        goal = "" if least is None else target(name, f"over {least}", result.ci_low > least)
        rows.append((name, f"{deals:,}", *margin(result), goal))
    result = ps.compare("expert", "standard", matches=MATCHES, seed=SEED)
    rows.append(
        (
            "`expert` against `standard`, matches won",
            f"{MATCHES:,} matches",
            f"{result.win_rate:.1%}",
            f"{result.ci_low:.1%} to {result.ci_high:.1%}",
            target(
                "expert's matches", f"over {LEAST_WIN_RATE:.0%}", result.ci_low > LEAST_WIN_RATE
            ),
        )
    )
    table("Strength", ("", "Deals", "Points a hand", "95% interval", "Target"), rows)
