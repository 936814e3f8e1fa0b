"""Pin how the bots play, so that a test shows when a change alters it."""

import hashlib
import json
from pathlib import Path

import polars as pl

import pinochle_sim as ps

PINNED = Path(__file__).parents[1] / "tests" / "signature.json"


def digest(table: pl.LazyFrame) -> str:
    return hashlib.sha256(table.collect().write_csv().encode()).hexdigest()[:16]


def deals() -> str:
    run = ps.simulate(5000, seed=1, detail="full")
    return digest(run.hands.select("dealer", "^dealt_.*$"))


def play() -> dict[str, str]:
    def of(**plan: str | int) -> str:
        hands = ps.simulate(seed=1, detail="full", **plan).hands
        return digest(hands.select("auction", "trump", "sent", "returned", "plays", "^score_.*$"))

    return {
        **{bot: of(hands=5000, ns=bot, ew=bot) for bot in ("random", "easy", "standard")},
        "standard, 3 passed": of(hands=5000, pass_cards=3),
        "standard, none passed": of(hands=5000, pass_cards=0, min_bid=150),
        "standard, matches": of(matches=500),
        "expert": of(hands=200, ns="expert", ew="expert:worlds=8,search_call=yes"),
    }


if __name__ == "__main__":
    PINNED.write_text(json.dumps(play(), indent=2) + "\n")
