"""`club`: how its table bids, how its skills step, and how fast it and `--given` play."""

from itertools import count, pairwise
from statistics import median

import polars as pl

import pinochle_sim as ps
from benchmarks.report import rates, ratios, spread, table, target
from pinochle_sim._base import intervals
from pinochle_sim._hands.deal_setup import Setup
from pinochle_sim._present.formats import number, percent
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.deals.search import one_deal_in

SEED, HANDS = 1616, 500_000
SKILLS = [f"club:skill={skill}" for skill in range(1, 6)]
TABLE = {
    "Winning bid": ("bid", 290, 345),
    "Contracts set": ("set", 0.12, 0.28),
    "Lost once the meld is down": ("dead", 0, 0.06),
    "Calls in an auction": ("calls", 0, 11),
    "Bidder was dealt no marriage in trump": ("unmarried", 0, 0.05),
    "Both partners bid": ("partner_bid", None, None),
}
ONE_IN_A_THOUSAND = "run_s and aces_n = 0 and hearts_e >= 4"


def bracketed(value, interval):
    return f"{value} ({interval})"


def habits(bot):
    hands = ps.simulate(HANDS, seed=SEED, ns=bot, ew=bot, detail="full").hands
    trump = pl.col("trump").cast(str)
    dealt = pl.coalesce(pl.when(bidder=seat).then(f"dealt_{seat.lower()}") for seat in "NESW")
    found = hands.select(
        "bid",
        "partner_bid",
        ps.column("set"),
        ps.column("dead"),
        calls=pl.col("auction").str.split(" ").list.len().cast(int),
        unmarried=~(dealt.str.contains("K" + trump) & dealt.str.contains("Q" + trump)),
    ).collect()
    return {
        each.name: intervals.rate(each.sum(), HANDS)
        if each.dtype == pl.Boolean
        else intervals.mean_of(each.to_numpy())
        for each in found
    }


def four_of_a_kind():
    club, standard, rows = habits("club"), habits("standard"), []
    for title, (name, low, high) in TABLE.items():
        write, style = (number, "") if name in ("bid", "calls") else (percent, ".0%")
        goal = ""
        if high:
            words = f"{low:{style}} to {high:{style}}" if low else f"under {high:{style}}"
            goal = target(title, words, low <= club[name].value <= high)
        rows.append((title, bracketed(*write(club[name])), goal, bracketed(*write(standard[name]))))
    table(f"Four of one bot, on {HANDS:,} hands", ("", "`club`", "Target", "`standard`"), rows)


def margin(a, b, deals=HANDS):
    found = ps.compare(a, b, deals=deals, seed=SEED)
    return found.margin, f"{found.margin:+.1f} ({found.ci_low:+.1f} to {found.ci_high:+.1f})"


def skills():
    rows = []
    for lower, bot in pairwise([None, *SKILLS]):
        wins = ""
        if lower:
            found = ps.compare(bot, lower, matches=50_000, seed=SEED).to_dict()
            wins = "{win_rate:.1%} ({ci_low:.1%} to {ci_high:.1%})".format(**found)
            wins = target(f"{bot}'s step", wins, 0.56 <= found["win_rate"] <= 0.72)
        (over_easy, easy), (over_standard, standard) = margin(bot, "easy"), margin(bot, "standard")
        if bot == SKILLS[-1]:
            easy = target(f"{bot} against easy", easy, over_easy >= 150)
            standard = target(f"{bot} against standard", standard, over_standard >= -60)
        rows.append((f"`{bot}`", wins, easy, standard))
    columns = "Matches won against the skill below", "Against `easy`", "Against `standard`"
    table("Skills", ("", *columns), rows)


def good_partners():
    """Each sits North beside a `club` South, as it would beside a person, against two more."""
    rows = []
    for bot, deals in (("standard", HANDS), ("expert", 8000)):
        good = f"{bot}:good_partner=yes"
        _, with_itself = margin(good, bot, deals)
        _, with_club = margin(f"{good},partner=club", f"{bot}:partner=club", deals)
        outbids = []
        for each in (bot, good):
            run = ps.simulate(deals, seed=SEED, ns="club", ew="club", north=each)
            taken = run.hands.select(pl.col("partner_bid") & (pl.col("bidder") == "N")).collect()
            outbids.append(bracketed(*percent(intervals.rate(taken.to_series().sum(), deals))))
        rows.append((f"`{bot}`", f"{deals:,}", with_itself, with_club, *outbids))
    columns = "Beside itself", "Beside `club`", "Takes it from partner", "With the setting"
    table("What `good_partner` costs", ("", "Deals", *columns), rows)


def speeds():
    seeds = count(SEED)  # The deals that fit are remembered, so no round may repeat a seed.

    def playing(hands, **plan):
        return lambda: (
            ps.simulate(hands, seed=next(seeds), workers=1, detail="summary", **plan).hand_count
        )

    found = rates(
        {
            "standard": playing(2**19),
            "club": playing(2**19, ns="club", ew="club"),
            "given": playing(8192, given=ONE_IN_A_THOUSAND),
        }
    )
    share, given = ratios(found["club"], found["standard"]), found["given"]
    rarity = one_deal_in(Setup(given=ONE_IN_A_THOUSAND), Options())
    rows = [
        (
            "`club`, as a share of `standard`",
            spread(share, ".2f"),
            target("club's speed", "at least 0.5", median(share) >= 0.5),
        ),
        (
            f"Hands per CPU-second, `--given` one deal in about {rarity:,.0f}",
            spread(given, ",.0f"),
            target("--given", "at least 10,000", median(given) >= 10_000),
        ),
        (
            "Deals tried for that, in the time of one whole hand",
            spread([r * rarity for r in ratios(given, found["standard"])], ".1f"),
            "",
        ),
    ]
    table("Speed", ("", "Measured", "Target"), rows)


def main():
    four_of_a_kind()
    skills()
    good_partners()
    speeds()
