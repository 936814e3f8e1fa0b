"""Pin how the bots play and their fingerprints, so that neither can change without the other."""

import hashlib
import json
import sys
from pathlib import Path

import polars as pl

import pinochle_sim as ps

PINNED = Path(__file__).parents[1] / "tests" / "signature.json"
FINGERPRINTS = "fingerprints"


def _bidding_by(first: str, second: str) -> dict[str, str]:
    return {"ns": f"standard:estimator={first}", "ew": f"standard:estimator={second}"}


PLANS = {
    **{bot: {"hands": 5000, "ns": bot, "ew": bot} for bot in ("random", "easy", "standard")},
    "standard, 3 passed": {"hands": 5000, "pass_cards": 3},
    "standard, none passed": {"hands": 5000, "pass_cards": 0, "min_bid": 150},
    "standard, matches": {"matches": 500},
    "expert": {"matches": 20, "ns": "expert", "ew": "expert:worlds=8,search_call=yes"},
    "club": {"matches": 300, "ns": "club", "ew": "club:skill=5"},
    "club, weaker": {
        "hands": 2000,
        "ns": "club:skill=1,partner=club:skill=2",
        "ew": "club:skill=4",
    },
    "learned": {"matches": 40, "ns": "learned", "ew": "learned:own_calls=no"},
    "master": {"hands": 12, "ns": "master", "ew": "master:worlds=8,late_worlds=8,places=no"},
    "card": {
        "matches": 100,
        "ns": "card:send_order=run_card+new_ace,return_order=void+marriage,close_close=50",
        "ew": "card:bidder_leads=top_trump+drive+side_winner,defender_leads=force,whole_run=-70",
    },
    "dial": {"matches": 20, "ns": "dial:strength=10", "ew": "dial:strength=70"},
    "bidding by a model": {"matches": 500, **_bidding_by("calibrated", "winners")},
    "bidding by formulas": {"hands": 2000, **_bidding_by("aces", "points")},
    "house rules": {
        "matches": 20,
        "ns": "expert:worlds=8,partner=easy",
        "rules": {
            "pass_cards": 3,
            "opening_bid": "any",
            "all_pass": "pass_out",
            "throw_in": True,
            "must_beat": "trump",
            "counters": "11/10/4/3/2",
            "keep_meld": "points",
            "spare_cards": True,
            "run": 250,
        },
    },
    "more house rules": {
        "matches": 20,
        "ns": "expert:worlds=8,good_partner=yes,partner=club",
        "ew": "standard:good_partner=yes,partner=random",
        "rules": {
            "pass_cards": 2,
            "trump_needs_marriage": True,
            "first_lead": "after_dealer",
            "stuck_bid": 200,
            "misdeal_nines": 5,
            "set_to_defenders": True,
            "must_bid_to_win": True,
        },
    },
    **{
        f"double deck, {name}": {"deck": "double", **plan}
        for name, plan in {
            "beginners": {"hands": 1000, "ns": "random", "ew": "easy"},
            "standard": {"matches": 150},
            "club": {"matches": 100, "ns": "club", "ew": "club:skill=5,partner=club:skill=1"},
            "expert": {"matches": 3, "ns": "expert", "ew": "expert:worlds=8,estimator=calibrated"},
            "networks": {"hands": 20, "ns": "learned", "ew": "master:worlds=8,late_tricks=3"},
            "house rules": {
                "matches": 8,
                "ns": "expert:worlds=8,partner=club",
                "rules": {"pass_cards": 3, "spare_cards": True, "bid_steps": "ones", "run": 25},
            },
        }.items()
    },
}


def digest(table: pl.LazyFrame) -> str:
    return hashlib.sha256(table.collect().write_csv().encode()).hexdigest()[:16]


def deals() -> str:
    run = ps.simulate(5000, seed=1, detail="full")
    return digest(run.hands.select("dealer", "^dealt_.*$"))


def play() -> dict:
    digests, fingerprints = {}, {}
    for name, plan in PLANS.items():
        run = ps.simulate(seed=1, detail="full", **plan)
        moves = run.hands.select("auction", "trump", "sent", "returned", "plays", "^score_.*$")
        bots = dict.fromkeys(bot["fingerprint"] for bot in run._manifest.bots.values())
        digests[name], fingerprints[name] = digest(moves), " ".join(bots)
    return digests | {FINGERPRINTS: fingerprints}


def faults(pinned: dict, now: dict) -> list[str]:
    """What pinning again would hide."""
    found = []
    for name, bots in pinned[FINGERPRINTS].items():
        same_play, same_bots = now[name] == pinned[name], now[FINGERPRINTS][name] == bots
        if same_bots and not same_play:
            found.append(
                f"{name}: the play has changed, and stored runs would not know. Put it behind a "
                "new setting; or if it mends a fault, raise the bot's play_version."
            )
        elif same_play and not same_bots:
            found.append(f"{name}: a fingerprint has changed, which strands runs for no reason.")
    return found


if __name__ == "__main__":
    now = play()
    if found := faults(json.loads(PINNED.read_text()), now):
        sys.exit("\n".join(found))
    PINNED.write_text(json.dumps(now, indent=2) + "\n")
