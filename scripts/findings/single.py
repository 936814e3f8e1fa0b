"""The disputed questions of single deck."""

from itertools import groupby

import polars as pl

import pinochle_sim as ps
from pinochle_sim._base.intervals import rate
from scripts.findings.answers import (
    SEED,
    TABLES,
    Amount,
    Habit,
    Remark,
    figure,
    interval,
    paragraph,
    shell,
    table,
)

TITLE = "# Single deck\n"
INTRODUCTION = f"""\
{TITLE}
Should you feed partner the king or the ten? Here are measured answers to sixteen such disputes.

Each is answered at two tables: one of four bold `standard` bots, and one of four
[`club` bots](bots.md#club), which bid as people are taught to and make some mistakes. Most rows
show a bot with one habit changed, playing against the same bot unchanged, under the default rules.
The *lead* is how many points a hand the changed bot wins by, so a negative lead means that the
change loses. Its 95% interval is in brackets. The bots play each deal twice and swap sides, so both
get the same cards. Rows count as about level if their intervals overlap, or if they are within a
tenth of a point.

A habit may pay only because of a bot's other habits, so the [judge](advice.md) checks each row. It
takes up to 500 positions from `learned`'s own games in which the habit changes the rule bot's
move. It plays both moves out in 128 worlds, with `learned` at every seat from there on. Its *gain*
is for one such move, and not for a whole hand. A strong player can often make a good move later,
so the judge charges less for putting one off. It also stops bidding in time, so one bolder call
does better here than a bolder limit would.

People who signal in the play, or who adapt to their opponents, may find otherwise. No default was
tuned on these deals. `python -m scripts.findings single` writes this part of the page.
"""
BOTS = (*TABLES, "learned")


class PartnersWorth:
    def parts(self, deck):
        rows = []
        for bot in BOTS:
            run = ps.simulate("1M", ns=bot, ew=bot, detail="full", seed=SEED)
            hands = self.contracts(run.hands).collect()
            rows.append((f"`{bot}`", *self.means(hands), self.like_for_like(hands)))
        yield paragraph(
            "The table gives the bidding side's meld and counters, by partner's first call. Its "
            "last column compares bidders who have the same number of trumps, aces and cards of a "
            "run, and so is what a partner who bid adds."
        )
        yield table(("Table", "Partner passed", "Partner bid", "Like for like"), rows)
        run = "simulate --ns {0} --ew {0} --hands 1M --detail full --seed {1}"
        yield shell(*(run.format(bot, SEED) for bot in BOTS))

    @staticmethod
    def summary():
        total = pl.col("total")
        return {"mean": total.mean(), "variance": total.var() / pl.len(), "n": pl.len()}

    def means(self, hands):
        for _, mean, variance, n in hands.group_by("bid").agg(**self.summary()).sort("bid").rows():
            yield f"{interval(mean, variance)}, in {n:,}"

    def like_for_like(self, hands):
        like = ["length", "aces", "run_cards"]
        cells = hands.group_by("bid", *like).agg(**self.summary()).filter(pl.col("n") > 1)
        both = cells.filter("bid").join(cells.filter(~pl.col("bid")), on=like).sort(like)
        weight = (both["n"] + both["n_right"]) / (both["n"] + both["n_right"]).sum()
        gap = (weight * (both["mean"] - both["mean_right"])).sum()
        return interval(gap, (weight**2 * (both["variance"] + both["variance_right"])).sum())

    @staticmethod
    def contracts(hands):
        seat, dealer = (pl.col(name).cat.physical().cast(int) for name in ("bidder", "dealer"))
        partners_first_call = pl.col("auction").str.split(" ").list.get((seat + 1 - dealer) % 4)
        return hands.select(
            "aces",
            "run_cards",
            bid=partners_first_call != "P",
            total=ps.column("side_meld") + ps.column("counters"),
            length="trump_length",
        )


class TableRules:
    """A bot's habits can pass for the effect of a rule, so each bot also plays without them."""

    BOTS = (
        ("`learned`", "learned"),
        ("`standard`", "standard"),
        ("Plain `standard`", "standard:partner_bid=0"),
        ("`club`", "club"),
        ("Plain `club`", "club:leaves_by=0,jumps=no,saves_dealer=0"),
    )
    AXES = "pass_cards=0,3,4", "min_bid=150,200,250", f"bot={','.join(bot for _, bot in BOTS)}"

    def parts(self, deck):
        yield paragraph(
            "**A lower minimum bid means far fewer sets only where auctions often end at the "
            "minimum.** With no cards passed they do, at every table. With an exchange they still "
            "do among cautious bidders like `club`, but hardly ever among bold ones like `learned`."
        )
        yield paragraph(
            "With an exchange, `standard` does seem to gain from a lower minimum, but that is one "
            "habit of its own. It lowers its limit once partner has bid, and a low minimum lets "
            "partner get a cheap bid in. *Plain* `standard` lacks that habit, and the minimum then "
            "makes almost no difference to its sets or to the length of its matches. Plain `club` "
            "does not leave room for partner, jump or save the dealer, and the effect remains."
        )
        yield paragraph(
            "The bots also count their hands differently for each number of cards passed. So the "
            "rows for 3 and 4 cards compare two ways of bidding as much as two rules. With an "
            "exchange, who is bidding matters far more to the set rate than either rule does."
        )
        found = ps.sweep(*self.AXES, matches="10k", seed=SEED)
        rows, fewest = found.table.to_dicts(), found.table["contracts"].min() // 2
        yield paragraph(
            "Each figure is from 10,000 matches, with the same bot in all four seats. This is how "
            f"often contracts are set, of at least {fewest:,} in each:"
        )
        yield self.table(rows, lambda row: figure(row, "set_rate", ".1%"))
        yield paragraph("This is how many hands a match lasts:")
        yield self.table(rows, lambda row: figure(row, "match_hands", ".1f"))
        yield paragraph("This is the share of contracts that are for the minimum bid:")
        yield self.table(rows, lambda row: self.at_minimum(found.bid_success, row))
        yield shell(f"sweep {' '.join(self.AXES)} --matches 10k --seed {SEED}")

    def table(self, rows, cell):
        each = groupby(rows, lambda row: (row["pass_cards"], row["min_bid"]))
        cells = ((*rules, *map(cell, by_bot)) for rules, by_bot in each)
        return table(("Cards passed", "Minimum bid", *(title for title, _ in self.BOTS)), cells)

    def at_minimum(self, bids, row):
        own = bids.filter(**{name: row[name] for name in ("pass_cards", "min_bid", "bot")})
        count = own.filter(bid=row["min_bid"])["contracts"].sum()
        return "{:.1%} ({:.1%} to {:.1%})".format(*rate(count, own["contracts"].sum()))


QUESTIONS = {
    "Should Q♠ and J♦ be sent before spare trumps?": [
        Habit(
            "send_pinochle",
            {
                "never": "Never",
                "when_trump": "Only when spades or diamonds are trump",
                "always": "Always",
            },
        )
    ],
    "Should side aces be sent before duplicate trumps, and at the cost of meld?": [
        Habit("aces_first", {"yes": "Side aces first", "no": "Duplicate trumps first"}),
        Habit("break_meld", {"yes": "Break aces around to send one", "no": "Keep aces around"}),
    ],
    "Should the bidder return cards that make a void, or that may complete a marriage?": [
        Habit("return_for", {"void": "Make a void", "marriage": "Return kings and queens"})
    ],
    "With no winning trump, should the bidder lead the queen or the ten?": [
        Habit(
            "drive_with", {"queen": "The queen, or a lower trump", "ten": "The ten, or its highest"}
        )
    ],
    "Should the bidder pull trump at once, or cash side aces first?": [
        Habit(
            "cash_first",
            {
                "none": "Pull trump to the end first",
                "bare": "Cash bare aces before losing the lead",
                "all": "Cash every side winner first",
            },
        )
    ],
    "Should a defender ever lead trump?": [
        Habit(
            "defender_trump",
            {"no": "Only with no other suit to lead", "yes": "Whenever it is sure to win"},
        )
    ],
    "Should you feed partner the king or the ten?": [
        Habit("feed", {"king": "The king", "ten": "The ten"})
    ],
    "What is counting cards worth?": [
        Habit(
            "play_style",
            {
                "counting": "Count every card, and work out who holds it",
                "trumps": "Count the aces and the trumps",
                "aces": "Count only the aces",
                "forgetful": "Count nothing",
                "low": "Always play the lowest",
                "high": "Always play the highest",
            },
        )
    ],
    "How much more help is a partner who bid than one who passed?": [
        PartnersWorth(),
        Amount(
            "standard",
            "partner_bid=-75:25:20",
            "Added when partner has bid",
            "That does not mean that you should bid higher. When partner has a good hand, you also "
            "do better by passing. Each row adds some points to `standard`'s limit once partner "
            "has bid.",
        ),
    ],
    "How do the exchange and the minimum bid change the set rate and a match's length?": [
        TableRules()
    ],
    "When is it right to take the contract from partner?": [
        Amount(
            "standard",
            "over_partner=-130,-70,-10,50",
            "Added when the high bid is partner's",
            "While an opponent is still in, `standard` stops 95 points sooner once partner has "
            "bid. Each row changes its limit further when the bid to beat is partner's own.",
        ),
        Amount(
            "club",
            "leaves_by=0,30,60,120,240",
            "Points in hand",
            "`club` outbids a partner who wants to play only if its own count is so far over the "
            "bid. It asks half as much when an opponent has bid in between.",
        ),
        Amount(
            "club",
            "takes_over=never,on_sure_meld,if_better",
            "It takes over",
            "Once both opponents have passed, it may take over never, only when a run and its "
            "other meld cover the bid, or by that same margin.",
        ),
    ],
    "With one ace of trump, should the bidder lead it, or fish with the queen?": [
        Remark(
            "To *fish* is to lead the queen, so that the other ace must be played to beat it. "
            "Meld that was shown, or the exchange, may tell you who holds that ace."
        ),
        Habit(
            "one_ace",
            {
                "lead": "Lead the ace",
                "fish": "Always fish",
                "fish_to_partner": "Fish only if partner is known to hold the other",
                "fish_to_defender": "Fish only if a defender has shown the other",
            },
        ),
    ],
    "Second to play on a low lead, should a defender throw a counter and trust partner?": [
        Habit(
            "feed_low_lead",
            {"yes": "Throw a counter, and trust partner for the ace", "no": "Keep the counter"},
        )
    ],
    "What are jumps that show meld worth, when the opponents hear them too?": [
        Amount(
            "club",
            "against_jump=-40,-20,0,20,40",
            "Added when an opponent has jumped",
            "First, what can the opponents do with what they hear? Each row changes `club`'s limit "
            "once the other side has shown meld. `learned` makes no such jumps, so here the judge "
            "seats `club:skill=5` at the other three places.",
            judged_at="club:skill=5",
        ),
        Amount(
            "club",
            "jumps=yes,no",
            "It jumps",
            "Here it gives up its own jumps, at a table that ignores them.",
            judged_at="club:skill=5",
        ),
        Amount(
            "club",
            "jumps=yes,no",
            "It jumps",
            "Here the opponents bid 20 higher when they hear one.",
            "club:against_jump=20",
            judged_at=None,
        ),
        Amount(
            "club",
            "jumps=yes,no",
            "It jumps",
            "`standard` neither makes jumps nor reads them. Here it is the opponent, so compare "
            "the two rows with each other.",
            "standard",
            judged_at=None,
        ),
    ],
    "When should the dealer's partner save the dealer?": [
        Remark(
            "**The tables differ.** A light opening saves `standard`'s side a very little. It "
            "costs `club`'s side about a point, and `club` does best to open no lighter than "
            "elsewhere."
        ),
        *(
            Amount(
                bot,
                "saves_dealer=-60,-30,0,30,60,120",
                "Added to its limit",
                f"The first seat has passed, and `{bot}` sits opposite the dealer. Each row makes "
                f"it open so many points lighter than it would elsewhere.{more}",
            )
            for bot, more in (("standard", ""), ("club", " It still wants a marriage."))
        ),
    ],
    "How far should one bid on cards not yet held?": [
        Amount(
            "standard",
            "run_but_one=0,27,54,80,110",
            "Points for a run that lacks a card",
            "The missing card of a run adds 110 to a marriage. Each row has `standard` count so "
            "many points for it.",
        ),
        Amount(
            "club",
            "hopes=0,35,65,100,135",
            "Percent counted",
            "Each row has `club` count so much of one meld that lacks a card. It is a cautious "
            "bidder, so any reason to bid higher helps it.",
        ),
    ],
}
