"""`pinsim play`."""

from typing import Annotated, Unpack

from typer import Option

from pinochle_sim._cli.option_groups import RuleOptions
from pinochle_sim._cli.options import Confidence, Effort, Seed


def play(
    level: Annotated[
        str | None,
        Option(
            "--level",
            "--against",
            metavar="BOT",
            help="Your opponents: a club player from 1 to 5, or easy, standard, expert, master or "
            "any bot. Default: standard.",
        ),
    ] = None,
    partner: Annotated[
        str | None,
        Option(metavar="BOT", help="Your partner, named in the same way. Default: as --level."),
    ] = None,
    hints: Annotated[
        str | None,
        Option(metavar="BOT", help="Who gives hints. Default: the judge, as in pinsim advise."),
    ] = None,
    confidence: Confidence = None,
    effort: Effort = None,
    save: Annotated[
        str | None,
        Option(metavar="FILE", help="Keep the match in this file. If it has one, go on with that."),
    ] = None,
    given: Annotated[
        list[str] | None,
        Option(metavar="CONDITION", help="Deal only hands that fit, like 'aces_s >= 3'."),
    ] = None,
    warn: Annotated[bool, Option("--warn", help="Ask again before you make a bad move.")] = False,
    review: Annotated[bool, Option(help="Point out your mistakes when each hand ends.")] = True,
    seed: Seed = None,
    **rules: Unpack[RuleOptions],
) -> None:
    """Play a match yourself, with a computer partner against two computer opponents."""
    from pinochle_sim._advice.adviser import read_adviser
    from pinochle_sim._advice.bid.ladder import read_confidence
    from pinochle_sim._base.errors import each_note_once
    from pinochle_sim._bots.other_players import players_named
    from pinochle_sim._bots.parse import read_bot
    from pinochle_sim._cli.play.coach import Coach
    from pinochle_sim._cli.play.computers import as_partner, read_level
    from pinochle_sim._cli.play.match import Match
    from pinochle_sim._cli.play.saved import SavedMatch
    from pinochle_sim._hands.deal_setup import read_setup
    from pinochle_sim._rules.text.parsing import read_seat
    from pinochle_sim._rules.text.scale import written_small
    from pinochle_sim._runs.deals.search import DealSearch

    saved = SavedMatch(save, **rules)
    options = saved.options
    deals = DealSearch(read_setup(options, given=given), options, saved.seed(seed))
    saved_partner = None if partner or level else saved.bot_at("N", "--partner")
    level = level or saved.bot_at("E", "--level") or "standard"
    with each_note_once():
        opponents = read_level(level, options)
        north = read_level(typed, options) if (typed := partner or saved_partner) else opponents
        north = north if saved_partner else as_partner(north, partner or level)
        bots = {"N": north, "E": opponents, "W": opponents.partner}
        others = players_named(
            {seat: bot.name for seat, bot in bots.items()}, read_seat("S"), options
        )
        adviser, own_hints = (
            read_adviser(options, others, effort=effort),
            hints and read_bot(hints, options),
        )
        coach = Coach(adviser, own_hints or None, read_confidence(confidence))
        match = Match(saved, deals, bots, coach, warns=warn, reviews=review)
    with written_small(options.small_scale):
        match.play()
