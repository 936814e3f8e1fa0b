"""`pinsim play`."""

from typing import Annotated

from typer import Option

from pinochle_sim._cli.options import Confidence, Deck, MinBid, PassCards, Rules, Seed, Target


def play(
    level: Annotated[
        str,
        Option(
            "--level",
            "--against",
            metavar="BOT",
            help="Your opponents: a club player from 1 to 5, or easy, standard, expert or any bot.",
        ),
    ] = "standard",
    partner: Annotated[
        str | None,
        Option(metavar="BOT", help="Your partner, named in the same way. Default: as --level."),
    ] = None,
    hints: Annotated[
        str | None,
        Option(metavar="BOT", help="Who gives hints. Default: expert if it plays, else standard."),
    ] = None,
    confidence: Confidence = None,
    seed: Seed = None,
    deck: Deck = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
) -> None:
    """Play a match yourself, with a computer partner against two computer opponents."""
    from pinochle_sim._cli.play.coach import Coach, hint_bot
    from pinochle_sim._cli.play.computers import as_partner, read_level
    from pinochle_sim._cli.play.match import Match
    from pinochle_sim._errors import each_note_once
    from pinochle_sim._rules.text.house import read_options
    from pinochle_sim._rules.text.scale import written_small
    from pinochle_sim._runs.counts import read_seed

    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    with each_note_once():
        opponents = read_level(level, options)
        north = opponents if partner is None else read_level(partner, options)
        north = as_partner(north, partner or level)
        bots = {"N": north, "E": opponents, "W": opponents.partner}
        coach = Coach(hint_bot(hints, bots.values(), options), opponents, confidence)
        match = Match(read_seed(seed), options, bots, coach)
    with written_small(options.small_scale):
        match.play()
