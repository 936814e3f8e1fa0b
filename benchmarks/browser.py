"""Exported bots under Node.js: the same moves as in Python, their speed and their size."""

import json
import random
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pinochle_sim as ps
from benchmarks.report import table, target
from pinochle_sim._advice.export.bot_fixture import bare_facts
from pinochle_sim._bots.ask import ask_player
from pinochle_sim._bots.parse import read_bot

CHECK = Path(__file__).parents[1] / "tests/advice/export/check_moves.mjs"
DECISIONS = 10_000
BOTS = {"easy": 1, "club:skill=2": 1, "standard": 1, "learned": 1, "expert": 200}
"""With the most milliseconds that a move may take."""
UNDER_A_MEGABYTE = ("easy", "club:skill=2", "standard")


def views_under(rules):
    """So many of each kind of decision, from matches between unlike bots."""
    found, chance = defaultdict(list), random.Random(1)

    class Watcher:
        def call(self, view):
            if view.phase not in ("call", "play") or chance.random() < 0.2:
                found[view.phase].append(view)
            return NotImplemented

        name_trump = send = give_back = play = call

    ps.simulate(matches=DECISIONS // 2, seed=1, ns=Watcher(), ew="club:skill=4", rules=rules)
    return [view for kind in found.values() for view in chance.sample(kind, DECISIONS)]


def measure(name, rules, views, folder):
    made = ps.export(bot=name, out=folder, cases=1, rules=rules)
    player, start = read_bot(name, views[0]._options).player(), time.process_time()
    moves = [ask_player(player, view) for view in views]
    python = 1000 * (time.process_time() - start) / len(views)
    cases = [{"view": bare_facts(v), "move": move} for v, move in zip(views, moves, strict=True)]
    made.fixture.write_text(json.dumps(cases))
    kinds = json.loads(subprocess.check_output(["node", CHECK, made.module, made.fixture])).values()
    times = sorted(each for kind in kinds for each in kind["times"])
    size = made.module.stat().st_size
    differ = sum(k["differ"] for k in kinds)
    mean = statistics.mean(times)
    nearly_all = times[len(times) * 999 // 1000]
    has_size = name in UNDER_A_MEGABYTE
    met = not differ and nearly_all < BOTS[name] and (size < 1e6 or not has_size)
    return [
        f"`{name}`",
        f"{differ} of {len(times):,}",
        f"{mean:.2f}",
        f"{mean / python:.1f}",
        f"{nearly_all:.2f}",
        f"{size / 1000:.0f}",
        target(name, f"0, {BOTS[name]} ms" + ", 1 MB" * has_size, met),
    ]


def main():
    columns = ["Bot", "Moves that differ", "Mean ms", "Times Python's", "999 in 1,000 within"]
    for title, rules in {
        "Single deck": {},
        "Double deck": {"deck": "double", "pass_cards": 3},
    }.items():
        views = views_under(rules)
        with tempfile.TemporaryDirectory() as folder:
            rows = [measure(name, rules, views, Path(folder, name[:4])) for name in BOTS]
        table(f"Exported bots: {title.lower()}", [*columns, "kB", "Target"], rows)
