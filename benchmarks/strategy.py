"""The strategy card: how long it takes and how well it plays; and the reasons in a review."""

import tempfile
from pathlib import Path

import pinochle_sim as ps
from benchmarks.report import run_command, table, target
from pinochle_sim._base.intervals import rate

SEED, DEALS, MATCHES = 2828, 200_000, 20_000
LEAST_MARGINS = {"club": 60, "learned": -25, "standard": None}
LEAST_MARGINS |= {f"standard:estimator={name}": 0 for name in ("winners", "aces", "points")}
PLAYERS, HANDS = ("club:skill=1", "easy", "standard"), 40


def bidding_rows(count):
    for rival, least in LEAST_MARGINS.items():
        row, is_met = [f"`{rival}`"], True
        for play in ("club", "standard"):
            found = ps.compare(
                f"{play}:bidding={count}", f"{play}:bidding={rival}", deals=DEALS, seed=SEED
            )
            row.append(f"{found.margin:+.1f} ±{found.ci_high - found.margin:.1f}")
            is_met &= least is None or found.margin > least
        yield (
            *row,
            "" if least is None else target(f"count against {rival}", f"over {least}", is_met),
        )


def reasons_row(deck):
    runs = (ps.simulate(HANDS, seed=SEED, south=bot, ew="club", deck=deck) for bot in PLAYERS)
    mistakes = [
        each for run in runs for each in ps.review(run, effort="normal", worlds=512).mistakes
    ]
    told = sum(bool(each.reason) for each in mistakes)
    share = "{:.1%} ({:.1%} to {:.1%})".format(*rate(told, len(mistakes)))
    met = target(f"reasons in {deck} deck", "9 in 10", told >= 0.9 * len(mistakes))
    return (
        f"Graded mistakes with a measured reason, {deck} deck",
        f"{share} of {len(mistakes)}",
        met,
    )


def main():
    run_command("strategy --hands 2k")
    with tempfile.TemporaryDirectory() as folder:
        seconds, peak = run_command(f"strategy --seed 1 --out {folder}")
        columns = ("Against the bidding of", "With `club`'s play", "With `standard`'s", "Target")
        table("The count", columns, [*bidding_rows(Path(folder, "count.toml"))])
        card = ps.compare(Path(folder, "card.toml"), "club", matches=MATCHES, seed=SEED)
    won = f"{card.win_rate:.1%} ({card.ci_low:.1%} to {card.ci_high:.1%})"
    rows = [
        ("`strategy`, seconds", f"{seconds:.0f}", target("strategy's time", "180", seconds <= 180)),
        ("Its peak megabytes", f"{peak:.0f}", target("strategy's memory", "2,000", peak < 2000)),
        ("Matches that the card wins", won, target("the card", "70%", card.win_rate >= 0.7)),
        *map(reasons_row, ("single", "double")),
    ]
    table("The card and the review", ("", "Measured", "Target"), rows)
