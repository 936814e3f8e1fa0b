"""How strong `learned` and `master` are, under every usual rule, and the match table's accuracy."""

import tempfile
from dataclasses import replace
from itertools import product

import numpy as np
import polars as pl

import pinochle_sim as ps
from benchmarks.first_learned import first_learned
from benchmarks.report import table, target
from pinochle_sim._base import intervals
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._rules.options import Options
from pinochle_sim._search.match_table import chance_to_win

SEED = 2_600_026
COLUMNS = ["Bots", "Deals", "Points a hand", "Target"]
UNMET = ("random", "standard:estimator=aces,exchange=easy,play=club:skill=2")
"""Opponents that training never meets."""


def quick_learned():
    bot = read_bot("learned", Options())
    return replace(bot, base="its small networks", own_weights=bot.weights.quick)


def said(value, low, high, style="+.1f"):
    return f"{value:{style}} ({low:{style}} to {high:{style}})"


def named(bot):
    return f"`{bot}`" if isinstance(bot, str) else bot.base


def margin(a, b, deals, goal=None, **rules):
    found = ps.compare(a, b, deals=deals, seed=SEED, **rules)
    name = f"{named(a)} against {named(b)}" + "".join(f", {key} {rules[key]}" for key in rules)
    met = "" if goal is None else target(name, f"{goal:+.1f}", found.margin >= goal)
    return [name, f"{deals:,}", said(found.margin, found.ci_low, found.ci_high), met]


def strength():
    first, learned = first_learned(), read_bot("learned", Options())
    rows = [margin("learned", first, 100_000, 20), margin("master", first, 4000, 40)]
    for part in ("bidding", "exchange", "play"):
        with_new = replace(first, base=f"The new {part}", helpers={part: learned})
        rows.append(margin(with_new, first, 50_000))
    rows += [margin(quick_learned(), "learned", 20_000), margin("master", "learned", 4000)]
    rows += [margin("learned", rival, 100_000) for rival in ("standard", "club", "easy")]
    for rival, goal in ((first_learned(deck="double"), 4), ("standard", None), ("club", None)):
        rows.append(margin("learned", rival, 20_000, goal, deck="double"))
    table("Strength", COLUMNS, rows)


def matches():
    rows = []
    for passed, min_bid, to in product((4, 3, 0), (250, 200, 150), (1500, 1000)):
        rules = {"pass_cards": passed, "min_bid": min_bid, "target": to}
        count, goal = (5000, 0.6) if not rows else (1000, 0.56)
        found = ps.compare("learned", first_learned(**rules), matches=count, seed=SEED, **rules)
        share = said(found.win_rate, found.ci_low, found.ci_high, ".1%")
        met = target(f"matches under {rules}", f"{goal:.0%}", found.win_rate >= goal)
        rows.append([passed, min_bid, to, f"{count:,}", share, met])
    columns = ["Cards passed", "Minimum bid", "Target", "Matches", "Won", "Target"]
    table("Matches against the first `learned`", columns, rows)


def match_table():
    """By the chance that it gives North and South before each hand of `learned`'s own matches."""
    rows = []
    for passed, min_bid, to in ((4, 250, 1500), (3, 200, 1000), (0, 150, 1500)):
        options = Options(pass_cards=passed, min_bid=min_bid, target=to)
        odds, rules = read_bot("learned", options).match_table, options.rules()
        run = ps.simulate(
            matches=60_000, seed=SEED, ns="learned", ew="learned", rules=options.by_name()
        )
        hands = run.hands.join(run.matches.select("match", "winner"), on="match").collect()
        before = [
            hands.select(to - (score.cum_sum() - score).over("match", order_by="hand")).to_series()
            for score in map(pl.col, ("score_ns", "score_ew"))
        ]
        chances = np.array(
            [chance_to_win(odds, *needs, rules) for needs in zip(*before, strict=True)]
        )
        errors = 1000 * ((hands["winner"] == "NS").to_numpy() - chances)
        bands, match = (chances * 10).astype(int), hands["match"].to_numpy()
        found = [
            intervals.mean_of(errors[bands == n].round(), match[bands == n]) for n in range(10)
        ]
        worst, name = max(found, key=lambda each: abs(each.value)), f"match table, {passed} passed"
        met = target(name, "within 1.5", abs(worst.value) <= 15)
        rows.append([passed, min_bid, to, f"{len(hands):,}", said(*(x / 10 for x in worst)), met])
    columns = ["Cards passed", "Minimum bid", "Target", "Hands", "Worst of ten bands", "Target"]
    table("The match table's error, in percentage points", columns, rows)


def margins(bot, rival, deals, passed):
    with tempfile.TemporaryDirectory() as out:
        found = ps.compare(bot, rival, deals=deals, seed=SEED, pass_cards=passed, out=out)
        return found.pairs.sort("deal").collect()["margin"].to_numpy()


def against_others():
    """Every bot has the same deals, so the differences are paired."""
    rows = []
    tables = [(None, each) for each in ("easy", "club", "standard", *UNMET)] + [("club", "club")]
    for passed, (partner, rival) in product((4, 3, 0), tables):
        beside = f":partner={partner}" * bool(partner)
        own = margins(f"learned{beside}", rival, 20_000, passed)
        first = margins(first_learned(partner, pass_cards=passed), rival, 20_000, passed)
        expert, master = (
            margins(f"{b}{beside}", rival, n, passed)
            for b, n in (("expert", 1500), ("master", 400))
        )
        gaps = own - first, own[: len(expert)] - expert, master - own[: len(master)]
        found = [intervals.mean_of(gap.round()) for gap in gaps]
        name = f"`{rival}`" + f", with `{partner}` as partner" * bool(partner)
        is_met = all(each.value > 0 for each in found)
        met = target(f"{name}, {passed} passed", "all above 0", is_met)
        rows.append([passed, name, f"{own.mean():+.1f}", *(said(*each) for each in found), met])
    columns = ["Cards passed", "Against", "`learned`", "Less the first `learned`, 20,000 deals"]
    columns += ["Less `expert`, 1,500", "`master` less `learned`, 400", "Target"]
    table("Points a hand against other bots", columns, rows)


def main():
    for part in (strength, matches, match_table, against_others):
        part()
