"""`pinsim advise`."""

from typing import Annotated

from typer import Argument, Option

from pinochle_sim._cli.options import (
    HAND_HELP,
    Json,
    MinBid,
    PassCards,
    Rules,
    Score,
    Seed,
    Target,
    hand_text,
)


def _fact(metavar: str, meaning: str) -> object:
    return Option(metavar=metavar, help=meaning, rich_help_panel="Position")


def advise(
    hand: Annotated[list[str] | None, Argument(metavar="HAND", help=HAND_HELP)] = None,
    seat: Annotated[str | None, _fact("SEAT", "Your seat. Default: S.")] = None,
    trump: Annotated[str | None, _fact("SUIT", "Leave it out to have the suits ranked.")] = None,
    bidder: Annotated[str | None, _fact("SEAT", "Who holds the contract.")] = None,
    bid: Annotated[str | None, _fact("N", "The contract.")] = None,
    auction: Annotated[
        str | None, _fact("CALLS", "Every call, like '250 P 260 P P', in place of --bid.")
    ] = None,
    dealer: Annotated[str | None, _fact("SEAT", "With --auction, in place of --bidder.")] = None,
    sent: Annotated[str | None, _fact("CARDS", "What your side's bidder was sent.")] = None,
    returned: Annotated[str | None, _fact("CARDS", "What your side's bidder gave back.")] = None,
    meld_n: Annotated[str | None, _fact("CARDS", "The cards that North showed, or none.")] = None,
    meld_e: Annotated[str | None, _fact("CARDS", "East's.")] = None,
    meld_s: Annotated[str | None, _fact("CARDS", "South's. Your own can be left out.")] = None,
    meld_w: Annotated[str | None, _fact("CARDS", "West's.")] = None,
    plays: Annotated[str | None, _fact("CARDS", "Every card played so far, in order.")] = None,
    score: Score = None,
    file: Annotated[
        str | None,
        Option(
            "--file",
            metavar="FILE",
            help="The position, in lines like trump = H. Flags override it.",
        ),
    ] = None,
    worlds: Annotated[
        str, Option(metavar="N", help="Deals of the hidden cards to try each choice on.")
    ] = "4096",
    top: Annotated[str, Option(metavar="N", help="The most choices to print.")] = "12",
    seed: Seed = None,
    rules: Rules = None,
    min_bid: MinBid = None,
    pass_cards: PassCards = None,
    target: Target = None,
    json: Json = False,
) -> None:
    """Rank the trumps to name, or the cards to send, return or play, by expected score."""
    from pinochle_sim._cli import display
    from pinochle_sim._cli.printing import advise as printing
    from pinochle_sim._files import read_path
    from pinochle_sim._position.parse import KEYS, read_position, read_position_file
    from pinochle_sim._position.rank import advise_on_position
    from pinochle_sim._rules.text.house import read_options
    from pinochle_sim._runs.counts import read_count
    from pinochle_sim._runs.execute.threads import Threads

    flags = [hand_text(hand or []) or None, seat, trump, bid, bidder, dealer, auction, sent]
    flags += [returned, meld_n, meld_e, meld_s, meld_w, plays, score]
    facts = {} if file is None else read_position_file(read_path(file, "position file"))
    facts |= {key: flag for key, flag in zip(KEYS, flags, strict=True) if flag is not None}
    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    position, most = read_position(facts, options), read_count(top, "choices")
    with Threads(1) as worker:
        advice = worker.run(lambda: advise_on_position(position, options, worlds, seed))
    if json:
        display.show_json(printing.as_json(advice))
    else:
        display.show(*printing.sections(advice, most))
