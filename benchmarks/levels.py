"""Three even levels under the 18 usual sets of rules, from tuning them to a move in Chromium."""

import gzip
import json
import shutil
import tempfile
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

import pinochle_sim as ps
from benchmarks.report import run_command, table, target

CHOICES = {"min_bid": (250, 200, 150), "pass_cards": (4, 3, 0), "target": (1500, 1000)}
GOALS, SEED, MATCHES, DECISIONS = (25, 50, 75), 2929, 6000, 10_000
MOST_MILLISECONDS = {"easy": 5, "hard": 5, "best": 300}
IN_BROWSER = """async (cases) => {
  const { load } = await import("./bot.mjs"), bots = {}, found = [];
  for (const { level, rules, view, move } of cases) {
    const bot = (bots[JSON.stringify([level, rules])] ??= await load({ level, rules }));
    const start = performance.now(), made = bot.decide(view);
    found.push([level, performance.now() - start, JSON.stringify(made) !== JSON.stringify(move)]);
  }
  return found;
}"""


def tuning_rows(folder):
    lists = (f"--{name.replace('_', '-')} {','.join(map(str, CHOICES[name]))}" for name in CHOICES)
    rule_sets = [dict(zip(CHOICES, each, strict=True)) for each in product(*CHOICES.values())]
    flags, seconds = " ".join(lists), 0
    run_command("tune dial --win-rate 0.75 --matches 10")
    for goal in GOALS:
        file = folder / f"{goal}.toml"
        seconds += run_command(f"tune dial --win-rate {goal}% {flags} --seed 1 --out {file}")[0]
        won = [
            100 * ps.compare(file, "club", matches=MATCHES, seed=SEED, **rules).win_rate
            for rules in rule_sets
        ]
        met = target(
            f"the level for {goal}%", "within 3", max(abs(each - goal) for each in won) <= 3
        )
        yield f"Tuned to {goal}%, in fresh matches", f"{min(won):.1f}% to {max(won):.1f}%", met
    yield (
        "Seconds to tune all three",
        f"{seconds:.0f}",
        target("tuning levels", "600", seconds <= 600),
    )


def export_rows(folder):
    command = f"export --bot easy={folder}/25.toml --bot hard={folder}/75.toml --bot best=master"
    run_command(f"{command} --cases {DECISIONS} --out {folder}/web")
    seconds, _ = run_command(command)
    size = len(gzip.compress((folder / "web/bot.mjs").read_bytes())) / 1e6
    yield "Seconds to export", f"{seconds:.1f}", target("export's time", "60", seconds < 60)
    yield "Megabytes, gzipped", f"{size:.1f}", target("export's size", "4", size < 4)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.route("**/*", lambda to: to.fulfill(path=folder / "web" / Path(to.request.url).name))
        page.goto("http://localhost/bot.html")
        found = page.evaluate(IN_BROWSER, json.loads((folder / "web/bot.fixture.json").read_text()))
    differ = sum(differs for *_, differs in found)
    yield (
        "Moves unlike Python's",
        f"{differ} of {len(found):,}",
        target("same moves", "0", not differ),
    )
    for level, most in MOST_MILLISECONDS.items():
        times = sorted(time for name, time, _ in found if name == level)
        nearly_all = times[len(times) * 999 // 1000]
        said = f"{sum(times) / len(times):.2f}; {nearly_all:.1f}; {times[-1]:.1f}"
        met = target(f"a move of {level}", str(most), nearly_all < most)
        yield f"Milliseconds for {level}: mean; 999 in 1,000; slowest", said, met


def main():
    with tempfile.TemporaryDirectory() as folder:
        rows = [*tuning_rows(Path(folder)), *export_rows(Path(folder))]
    table("Levels for an online table", ("", "Measured", "Target"), rows)
