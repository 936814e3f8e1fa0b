"""Measure the answers to players' disputed questions, and write docs/findings.md."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import polars as pl

import pinochle_sim as ps
from pinochle_sim._data.intervals import Z

PAGE = Path(__file__).parents[1] / "docs" / "findings.md"
SEED = 4040
DEALS = f"--deals 2M --seed {SEED}"

INTRODUCTION = """\
# Findings

Should you feed partner the king or the ten? The king, by a little under a point a hand. This page
gives measured answers to ten such disputes, each with the command that measures it.

Most tables show the `standard` bot with one habit changed, playing against the usual `standard`
under the default rules. The *lead* is how many points a hand the changed bot wins by, so a negative
lead means that the change loses. Its 95% interval is in brackets. The bots play each deal twice and
swap sides, so both get the same cards.

The answers hold among these bots. People who signal to their partners, or who adapt to their
opponents, may find otherwise. No default was tuned on these deals. `python -m scripts.findings`
writes this page, and the [glossary](glossary.md) explains its terms.
"""

# Each question has a setting or two, with what each of its values means.
QUESTIONS = {
    "Should Q♠ and J♦ be sent before spare trumps?": {
        "send_pinochle": {
            "never": "Never",
            "when_trump": "Only when spades or diamonds are trump",
            "always": "Always",
        }
    },
    "Should side aces be sent before duplicate trumps, and at the cost of meld?": {
        "aces_first": {"yes": "Side aces first", "no": "Duplicate trumps first"},
        "break_meld": {"yes": "Break aces around to send one", "no": "Keep aces around"},
    },
    "Should the bidder return cards that make a void, or that may complete a marriage?": {
        "return_for": {"void": "Make a void", "marriage": "Return kings and queens"}
    },
    "With no winning trump, should the bidder lead the queen or the ten?": {
        "drive_with": {"queen": "The queen, or a lower trump", "ten": "The ten, or its highest"}
    },
    "Should the bidder pull trump at once, or cash side aces first?": {
        "cash_first": {
            "none": "Pull trump to the end first",
            "bare": "Cash bare aces before losing the lead",
            "all": "Cash every side winner first",
        }
    },
    "Should a defender ever lead trump?": {
        "defender_trump": {
            "no": "Only with no other suit to lead",
            "yes": "Whenever it is sure to win",
        }
    },
    "Should you feed partner the king or the ten?": {
        "feed": {"king": "The king", "ten": "The ten"}
    },
    "What is counting cards worth?": {
        "play_style": {
            "counting": "Count the cards and work out who holds them",
            "forgetful": "The same habits with no memory",
            "low": "Always play the lowest",
            "high": "Always play the highest",
        }
    },
}


def pinsim(command, folder):
    arguments = [sys.executable, "-m", "pinochle_sim", *command.split(), "--json"]
    return json.loads(subprocess.check_output(arguments, cwd=folder))


def sweep(arguments):
    with tempfile.TemporaryDirectory() as folder:
        return pinsim(f"sweep {arguments}", folder)["rows"]


def shell(command):
    return f"```sh\npinsim {command}\n```\n"


def table(columns, rows):
    lines = (columns, ["---"] * len(columns), *rows)
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def figure(row, name, style):
    value, low, high = (format(row[name + end], style) for end in ("", "_low", "_high"))
    return f"{value} ({low} to {high})"


def verdict(row):
    if row["margin_low"] == row["margin_high"] == 0:
        return "The default"
    if row["margin_low"] <= 0 <= row["margin_high"]:
        return "No difference"
    better = row["margin"] > 0
    if abs(row["margin"]) < 0.1:
        return f"{'Better' if better else 'Worse'}, by too little to matter"
    return "Better" if better else "Worse"


def leads(title, rows, label):
    def lead(row):
        style = "+z.3f" if abs(row["margin"]) < 0.1 else "+z.2f"
        return figure(row, "margin", style) if row["margin"] else ""

    return table((title, "Lead", "Verdict"), [(label(r), lead(r), verdict(r)) for r in rows])


def habit(setting, meanings):
    arguments = f"{setting}={','.join(meanings)} {DEALS}"
    rows = sweep(arguments)
    best, runner_up, *_ = sorted(rows, key=lambda row: -row["margin"])
    gap = best["margin"] - runner_up["margin"]
    clear = best["margin_low"] > runner_up["margin_high"] and gap >= 0.1
    yield f"**{meanings[best[setting]] if clear else 'It makes no difference that matters'}.**\n"
    yield leads("Habit", rows, lambda row: meanings[row[setting]])
    yield shell(f"sweep {arguments}")


def partners_worth():
    command = f"simulate --hands 1M --detail full --seed {SEED} --out runs/partner"
    with tempfile.TemporaryDirectory() as folder:
        pinsim(command, folder)
        hands = _contracts(ps.load_run(Path(folder, "runs/partner")).hands).collect()

    total = pl.col("total")
    summary = {"mean": total.mean(), "variance": total.var() / pl.len(), "n": pl.len()}
    rows = []
    for bid, mean, variance, n in hands.group_by("bid").agg(**summary).sort("bid").rows():
        rows.append(("Bid" if bid else "Passed at once", f"{n:,}", _interval(mean, variance)))
    yield table(("Partner", "Contracts", "The side's meld and counters"), rows)

    like = ["length", "aces", "run_cards"]
    cells = hands.group_by("bid", *like).agg(**summary).filter(pl.col("n") > 1)
    both = cells.filter("bid").join(cells.filter(~pl.col("bid")), on=like).sort(like)
    weight = (both["n"] + both["n_right"]) / (both["n"] + both["n_right"]).sum()
    gap = (weight * (both["mean"] - both["mean_right"])).sum()
    variance = (weight**2 * (both["variance"] + both["variance_right"])).sum()
    yield (
        "Compare bidders who have the same number of trumps, aces and cards of a run. Among them,\n"
        f"a partner who bid adds {_interval(gap, variance)} points over one who passed.\n"
        "These figures come from this run:\n"
    )
    yield shell(command)

    arguments = f"partner_bid=-75:25:20 {DEALS}"
    yield (
        "That does not mean that you should bid higher. When partner has a good hand, you also do\n"
        "better by passing. Each row adds a different amount to your limit once partner has bid:\n"
    )
    yield leads("Added when partner has bid", sweep(arguments), lambda row: row["partner_bid"])
    yield shell(f"sweep {arguments}")


def _contracts(hands):
    def of_bidder(columns):
        return pl.coalesce(pl.when(bidder=s).then(columns(s.lower())) for s in "NESW")

    def side_total(seat):
        side = "ns" if seat in "ns" else "ew"
        return pl.sum_horizontal(f"meld_{side[0]}", f"meld_{side[1]}", f"counters_{side}")

    seat, dealer = (pl.col(name).cat.physical().cast(int) for name in ("bidder", "dealer"))
    partners_first_call = pl.col("auction").str.split(" ").list.get((seat + 1 - dealer) % 4)
    dealt, trump = of_bidder(lambda s: pl.col(f"dealt_{s}")), pl.col("trump").cast(str)
    return hands.select(
        bid=partners_first_call != "P",
        total=of_bidder(side_total),
        length=dealt.str.count_matches(trump),
        aces=dealt.str.count_matches("A"),
        run_cards=pl.sum_horizontal(
            dealt.str.contains(rank + trump).alias(rank) for rank in "ATKQJ"
        ),
    )


def _interval(value, variance):
    reach = Z * variance**0.5
    return f"{value:.1f} ({value - reach:.1f} to {value + reach:.1f})"


def table_rules():
    arguments = f"pass_cards=0,3,4 min_bid=150,200,250 --matches 100k --seed {SEED}"
    rows = [
        (
            row["pass_cards"],
            row["min_bid"],
            f"{row['contracts']:,}",
            figure(row, "set_rate", ".1%"),
            figure(row, "match_hands", ".2f"),
        )
        for row in sweep(arguments)
    ]
    yield table(("Cards passed", "Minimum bid", "Contracts", "Set", "Hands in a match"), rows)
    yield shell(f"sweep {arguments}")


def sections():
    for question, settings in QUESTIONS.items():
        yield question, [part for each in settings.items() for part in habit(*each)]
    yield "How much more help is a partner who bid than one who passed?", partners_worth()
    yield (
        "How do the exchange and the minimum bid change the set rate and a match's length?",
        table_rules(),
    )


if __name__ == "__main__":
    parts = [INTRODUCTION]
    for number, (question, answer) in enumerate(sections(), start=1):
        parts += [f"## {number}. {question}\n", *answer]
    PAGE.write_text("\n".join(parts), encoding="utf-8")
