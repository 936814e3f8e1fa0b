"""Where the first `learned` departs from `standard`, and what that gains it.

`python -m scripts.findings.learned` prints the table for the last part of docs/findings.md.
"""

from collections import defaultdict

import pinochle_sim as ps
from benchmarks.first_learned import first_learned
from pinochle_sim._advice.adviser import read_adviser
from pinochle_sim._advice.review.purposes import contrast
from pinochle_sim._advice.review.reviewed import mean_of
from pinochle_sim._present.formats import number

TITLE = "# What the networks learnt"
HANDS, WORLDS, SEED, ROWS = 800, 32, 1919, 14


def gain(adviser, view, moves):
    """With `standard` playing on. Over a hand, these add up to the margin between the two."""
    found = adviser.evaluate(view)
    own, usual = (adviser.option(found, move).outcomes["worth"] for move in moves)
    return (own - usual).mean()


def main():
    found = defaultdict(lambda: [[0.0, 0] for _ in range(HANDS)])
    first = first_learned()
    adviser = read_adviser(ps.Game()._options, "standard", you="standard", worlds=WORLDS)
    for hand in range(HANDS):
        game = ps.Game(SEED, hand=hand)
        while not game.over:
            view = game.view()
            move = usual = ps.ask("standard", view)
            if view.side == "NS" and (move := ps.ask(first, view)) != usual:
                points = gain(adviser, view, [move, usual])
                for key in (contrast(view, usual, move), (view.phase, "", "")):
                    found[key][hand][0] += points
                    found[key][hand][1] += 1
            game.apply(move)
    rows = [
        (mean_of([points for points, _ in hands]), sum(times for _, times in hands), kind)
        for kind, hands in found.items()
    ]
    print("| When | `standard` | `learned` | Times | Points a hand |\n" + "| --- " * 5 + "|")
    for worth, times, kind in sorted(rows, reverse=True)[: ROWS + 4]:
        print(f"| {' | '.join(kind)} | {times:,} | " + "{} ({}) |".format(*number(worth, "+")))


if __name__ == "__main__":
    main()
