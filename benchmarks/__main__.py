"""`python -m benchmarks [NAME...]` prints Markdown tables, and exits 1 if a target is missed."""

import importlib
import platform
import sys
from pathlib import Path

from benchmarks.report import missed

NAMES = (
    "speed",
    "phases",
    "vectors",
    "scaling",
    "startup",
    "strength",
    "club",
    "tables",
    "double_deck",
    "expert",
    "networks",
    "learning",
    "lab",
    "protocol",
    "browser",
    "judge",
    "chances",
    "bidding",
    "advice",
    "strategy",
    "levels",
    "answers",
    "analysis",
    "billion",
    "cluster",
)


def cpu():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    return next(models, platform.processor())


chosen = sys.argv[1:] or NAMES
if unknown := set(chosen) - set(NAMES):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from {', '.join(NAMES)}.")
print(f"{cpu()}, Python {platform.python_version()}")
for name in chosen:
    importlib.import_module(f"benchmarks.{name}").main()
sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
