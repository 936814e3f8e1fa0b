"""`pinsim odds`."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from pinochle_sim._cli.options import HAND_HELP, Json, Rules, hand_text
from pinochle_sim._errors import InputError, quoted
from pinochle_sim._values import choose_some, plain_name

if TYPE_CHECKING:
    from pinochle_sim._cli.printing.odds import Answer
    from pinochle_sim._rules.cards import Cards, Faces
    from pinochle_sim._rules.options import Options

TABLES = ("melds", "totals", "shapes")


def odds(
    hand: Annotated[
        list[str] | None,
        Argument(metavar="HAND", help=f"Your hand, to see how rare its meld is. {HAND_HELP}"),
    ] = None,
    cards: Annotated[
        list[str] | None,
        Option(
            "--cards",
            metavar="CARDS",
            help="With a hand: who else holds all or any of these, like 'JH AD'. "
            "Name a card twice for both copies.",
        ),
    ] = None,
    table: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="With no hand: melds for each meld, totals for every total of meld, "
            "or shapes for suit lengths.",
        ),
    ] = None,
    trump: Annotated[
        str | None,
        Option(
            metavar="SUIT|none|best",
            help="For totals, or a hand's meld: a suit named beforehand, no trump, "
            "or the suit that melds most.",
        ),
    ] = None,
    rules: Rules = None,
    json: Json = False,
) -> None:
    """Count the exact odds of melds, suit shapes and who holds a card."""
    from pinochle_sim._cli.display import show, show_json
    from pinochle_sim._cli.printing.odds import rarity
    from pinochle_sim._rules.text.house import read_options

    typed, options = hand_text(hand or []), read_options(rules)
    trumps = None if trump is None else _read_trump(trump)
    if table and (hand or cards):
        raise InputError("--table is about all hands, so it takes no hand or --cards. Drop one.")
    if cards:
        answer = _about_cards(hand or [], " ".join(cards), trumps)
    elif hand:
        answer = rarity(_read_hand(typed), trumps, options)
    else:
        answer = _about_all_hands(choose_some("table", table or [], TABLES), trumps, options)
    if json:
        show_json(answer.json)
    else:
        show(*answer.sections)


def _about_all_hands(
    tables: tuple[str, ...], trumps: "Faces | None", options: "Options"
) -> "Answer":
    from pinochle_sim._cli.printing import odds as answers

    if not tables and trumps is None:
        return answers.overview(options)
    tables = tables or ("totals",)
    if trumps is not None and "totals" not in tables:
        raise InputError("Only --table totals changes with the trump. Leave out --trump.")
    makers = {
        "melds": lambda: answers.melds(options),
        "totals": lambda: answers.totals(trumps, options),
        "shapes": answers.shapes,
    }
    return answers.of_all_hands([makers[name]() for name in tables], options)


def _about_cards(hand: list[str], cards: str, trumps: "Faces | None") -> "Answer":
    from pinochle_sim._cli.printing.odds import whereabouts
    from pinochle_sim._rules.text.notation import gather
    from pinochle_sim._rules.text.parsing import read_cards

    if not hand:
        raise InputError("--cards needs your hand too: pinsim odds A9.AATKQ.KQ9.AJ --cards 'JH AD'")
    if trumps is not None:
        raise InputError("Who holds a card does not change with the trump. Leave out --trump.")
    try:
        wanted = read_cards(cards)
    except InputError as error:
        raise InputError(f"In --cards: {error}") from None
    if not wanted:
        raise InputError("--cards names no card. Give one or more, like --cards 'JH AD'.")
    try:
        return whereabouts(_read_hand(" ".join(hand)), gather(wanted))
    except InputError as error:
        if len(wanted) > 1 or len(hand) == 1:
            raise
        # The shell hands all but the first of several unquoted cards to the hand.
        raise InputError(f"{error} If --cards has several cards, put them in quotes.") from None


def _read_hand(typed: str) -> "Cards":
    from pinochle_sim._rules.text.parsing import read_hand

    if plain_name(typed) in TABLES:
        raise InputError(f"{quoted(typed)} is not a hand. Use --table {plain_name(typed)}.")
    return read_hand(typed)


def _read_trump(typed: str) -> "Faces":
    from pinochle_sim._odds.totals import TRUMPS
    from pinochle_sim._rules.text.parsing import read_suit

    if plain_name(typed) in TRUMPS:
        return TRUMPS[plain_name(typed)]
    try:
        return read_suit(typed)
    except InputError:
        raise InputError(
            f"--trump must be S, H, D or C, a suit's name, none or best, not {quoted(typed)}."
        ) from None
