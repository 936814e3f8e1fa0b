"""What stands behind the card: how it does, how it was found, and what strong play is like."""

from collections.abc import Iterator

from pinochle_sim._advice.strategy.checks import BEST, WITHOUT_SCORE
from pinochle_sim._advice.strategy.orders import OCCASIONS
from pinochle_sim._advice.strategy.worked_out import PARTS, WorkedOut
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._bots.estimators import BASELINES
from pinochle_sim._bots.other_players import like
from pinochle_sim._present.document import INTERVAL, Block, Document, Findings, Grid, Heading
from pinochle_sim._present.formats import in_points, percent, stated
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.document import meld_charts, rate_charts
from pinochle_sim._runs.tables import summaries

_RIVALS = {
    BEST: "The best bidding, that of learned",
    "club": "The bidding of club",
    "standard": "The bidding of standard",
    **{name: f"The published formula called {name}" for name in BASELINES},
}
_SEATS = ("First to call", "Second, the dealer's partner", "Third", "The dealer")


def _leads_by(lead: Estimate) -> str:
    size = lead if lead.value >= 0 else Estimate(-lead.value, -lead.high, -lead.low)
    return f"{'gains' if lead.value >= 0 else 'loses'} {stated(*in_points(size), 'points a hand')}"


def results(found: WorkedOut) -> Document:
    counts = {check.against: check for check in found.checks if check.bot == "count"}
    by_deals, *by_matches = (check for check in found.checks if check.bot == "card")
    wins = {
        check.against: f"{stated(*percent(check.estimate), f'of {check.played:,} matches')}"
        for check in by_matches
    }
    yield Heading("How well it does", ["The bot club bids and plays as people are taught to."])
    yield Findings(
        [
            f"The count {_leads_by(counts[BEST].estimate)} against the best bidding that pinsim "
            f"has, and {_leads_by(counts['club'].estimate)} against club's. Both sides play their "
            f"cards as club does, in {by_deals.played:,} deals.",
            f"A bot that follows the whole card, and otherwise plays as club does, wins "
            f"{wins['club']} against club. It {_leads_by(by_deals.estimate)}.",
            *(
                f"It wins {wins[name]} against a copy of itself that ignores the score."
                for name in wins.keys() & {WITHOUT_SCORE}
            ),
        ]
    )


def details(found: WorkedOut) -> Document:
    rivals = [
        (_RIVALS[c.against], *in_points(c.estimate, "+"), f"{c.played:,}")
        for c in found.checks
        if c.bot == "count"
    ]
    yield Grid(("The count against", "Points a hand", INTERVAL, "Deals"), rivals)
    lists = [
        (OCCASIONS[worth.setting].title, *in_points(worth.gain, "+"), f"{worth.hands:,}")
        for worth in found.worths
        if not worth.rule
    ]
    yield Grid(("Each list, against club's habits", "Points a hand", INTERVAL, "Hands"), lists)
    yield from _strong_play(found)
    yield from _method(found)


def _strong_play(found: WorkedOut) -> Iterator[Block]:
    tallies, options = found.run._manifest.tallies, found.study.options
    figures = {(each.measure, each.position): each for each in found.figures}
    yield Heading(
        "Under strong play", [f"Four learned bots played {found.run.hand_count:,} hands."]
    )
    yield (
        f"The average bid is {stated(*in_points(summaries.mean_bid(tallies)))}, and "
        f"{stated(*percent(summaries.set_rate(tallies)), 'of contracts')} are set. To have the "
        f"deal is worth {stated(*in_points(figures['deal', None].estimate, '+'), 'points a hand')} "
        "to the dealer's side."
    )
    if options.pass_cards:
        meld, counters, lead = (
            figures[f"exchange_{name}", None] for name in ("meld", "counters", "lead")
        )
        yield (
            f"The exchange adds {stated(*in_points(meld.estimate), 'in meld')} and "
            f"{stated(*in_points(counters.estimate), 'in counters')} to the bidding side. With the "
            f"sets that it saves, that side {_leads_by(lead.estimate)}. For this, {lead.hands:,} "
            "contracts were played again with no exchange."
        )
    seats = [
        (
            seat,
            *(stated(*percent(figures[name, at].estimate)) for name in ("contracts", "made")),
            stated(*in_points(figures["lead", at].estimate, "+")),
            f"{figures['lead', at].hands:,}",
        )
        for at, seat in enumerate(_SEATS, start=1)
    ]
    columns = ("Seat", "Takes the contract", "Makes it", "Its side then leads by", "Contracts")
    yield Grid(
        columns,
        [[cell.replace("95% interval ", "") for cell in row] for row in seats],
        title="Each seat",
    )
    yield rate_charts.make_rate(tallies, options)
    yield rate_charts.by_cards(tallies, "trump_length", "trumps", is_forced=False)
    yield rate_charts.by_cards(tallies, "aces", "aces", is_forced=False)
    yield meld_charts.bidders(tallies, options.deck)


def _method(found: WorkedOut) -> Iterator[Block]:
    study = found.study
    yield Heading(
        "How the card was found", [rules_line(study.options.by_name(), study.seed, matches=True)]
    )
    yield (
        "The strong player is the bot learned. The count is the sum that best tells where it "
        "stops bidding, in round numbers. The start and the figures for the calls were then tuned "
        "by play, so they may differ from its own. Half of that play was against the best "
        f"bidding, and half against opponents who are {like(found.table)}."
    )
    yield (
        "Each list of rules began as the one that learned faults least, and was then mended by "
        "play against those opponents. Every worth and comparison comes from fresh deals."
    )
    rows = [
        (
            points(line["points"], "+"),
            line["meaning"],
            *in_points(Estimate(line["fitted"], line["ci_low"], line["ci_high"]), "+"),
            f"{line['calls']:,}",
        )
        for part in PARTS
        for line in found.lines(part)
        if part != "score" or not study.options.match_hands
    ]
    yield Grid(("On the card", "", "For learned", INTERVAL, "Calls"), rows, left=(1,))
    if found.match_chances.is_empty():
        yield "A match of so many hands has no target, so there is no table of chances to win it."
    else:
        yield (
            f"The chances of winning are a smooth fit to {found.match_chances['hands'][0]:,} hands "
            "between learned bots, which began at all kinds of score. Either side may be dealing."
        )
