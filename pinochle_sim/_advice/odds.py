"""Working out which question about the odds is being asked."""

from collections.abc import Iterable

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import Whole, choose_some, plain_name, several
from pinochle_sim._hands.odds import answers
from pinochle_sim._hands.odds.answers import ExactOdds
from pinochle_sim._hands.odds.totals import TRUMPS
from pinochle_sim._rules.cards import Cards, Faces, size
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.calls import read_calls
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import gather
from pinochle_sim._rules.text.parsing import read_cards, read_hand, read_suit
from pinochle_sim._rules.text.scale import written_small

TABLES = ("melds", "totals", "shapes")
_TRUMP_IS_IDLE = "Who holds a card does not change with the trump. Leave out --trump."


def odds(
    hand: str | Iterable[str] | None = None,
    *,
    cards: str | Iterable[str] | None = None,
    table: str | Iterable[str] | None = None,
    trump: str | None = None,
    auction: str | Iterable[str | int] | None = None,
    seed: Whole | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> ExactOdds:
    """Count the exact odds of melds, of suit shapes, or of who holds a card.

    Args:
        hand: Your cards as dealt, to see how rare their meld is.
        cards: With a hand, who else holds all or any of these, like "JH AD".
        table: With no hand, "melds", "totals" or "shapes". With an auction, the bot that the
            players are like; by default, `standard`.
        trump: For totals or a hand's meld: a suit named beforehand, "none" or "best".
        auction: The calls before your turn, to see where the cards lie given those. That is
            counted on deals drawn from `seed`, and is not exact.

    The rest are as for `simulate`.
    """
    held, wanted = ([str(word) for word in several(each)] for each in (hand, cards))
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    trumps = None if trump is None else _read_trump(trump)
    if calls := read_calls(auction, options):
        from pinochle_sim._advice.odds_after_calls import after_calls  # It is slow to import.

        if trumps is not None:
            raise InputError(_TRUMP_IS_IDLE)
        mine = _read_hand(" ".join(held), options) if held else None
        those = _read_wanted(" ".join(wanted), options) if wanted else None
        with written_small(options.small_scale):
            return after_calls(mine, those, calls, table, seed, options)
    if table and (held or wanted):
        raise InputError(
            "--table is about all hands, so it takes no hand or --cards. Drop one, "
            "or add --auction if the table is a bot."
        )
    if wanted:
        return _about_cards(held, " ".join(wanted), trumps, options)
    with written_small(options.small_scale):
        if held:
            return answers.rarity(_read_hand(" ".join(held), options), trumps, options)
        return _about_all_hands(choose_some("table", table, TABLES), trumps, options)


def _about_all_hands(tables: tuple[str, ...], trumps: Faces | None, options: Options) -> ExactOdds:
    if not tables and trumps is None:
        return answers.overview(options)
    tables = tables or ("totals",)
    if trumps is not None and "totals" not in tables:
        raise InputError("Only --table totals changes with the trump. Leave out --trump.")
    makers = {
        "melds": lambda: answers.melds(options),
        "totals": lambda: answers.totals(trumps, options),
        "shapes": lambda: answers.shapes(options.deck),
    }
    return answers.of_all_hands([makers[name]() for name in tables], options)


def _about_cards(hand: list[str], cards: str, trumps: Faces | None, options: Options) -> ExactOdds:
    if not hand:
        raise InputError("--cards needs your hand too: pinsim odds A9.AATKQ.KQ9.AJ --cards 'JH AD'")
    if trumps is not None:
        raise InputError(_TRUMP_IS_IDLE)
    wanted = _read_wanted(cards, options)
    try:
        return answers.whereabouts(_read_hand(" ".join(hand), options), wanted, options)
    except InputError as error:
        if size(wanted) > 1 or len(hand) == 1:
            raise
        # The shell hands all but the first of several unquoted cards to the hand.
        raise InputError(f"{error} If --cards has several cards, put them in quotes.") from None


def _read_wanted(cards: str, options: Options) -> Cards:
    try:
        wanted = read_cards(cards, options.deck)
    except InputError as error:
        raise InputError(f"In --cards: {error}") from None
    if not wanted:
        raise InputError("--cards names no card. Give one or more, like --cards 'JH AD'.")
    return gather(wanted)


def _read_hand(typed: str, options: Options) -> Cards:
    if plain_name(typed) in TABLES:
        raise InputError(f"{quoted(typed)} is not a hand. Use --table {plain_name(typed)}.")
    return read_hand(typed, options.deck)


def _read_trump(typed: str) -> Faces:
    if plain_name(typed) in TRUMPS:
        return TRUMPS[plain_name(typed)]
    try:
        return read_suit(typed)
    except InputError:
        raise InputError(
            f"--trump must be S, H, D or C, a suit's name, none or best, not {quoted(typed)}."
        ) from None
