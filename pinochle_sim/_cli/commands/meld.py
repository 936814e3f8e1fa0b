"""`pinsim meld`."""

from typing import Annotated

from typer import Option

from pinochle_sim._cli.options import Hand, Json, Rules, hand_text
from pinochle_sim._errors import InputError, listed


def meld(
    hand: Hand,
    trump: Annotated[
        str | None,
        Option(metavar="SUIT", help="S, H, D or C, or its name. Default: preview all four."),
    ] = None,
    rules: Rules = None,
    json: Json = False,
) -> None:
    """Count the meld in a hand, and list the cards that it shows."""
    from pinochle_sim._cli import display
    from pinochle_sim._cli.printing import meld as printing
    from pinochle_sim._rules.cards import HAND_SIZE
    from pinochle_sim._rules.options import PASS_CARDS
    from pinochle_sim._rules.text.house import read_options
    from pinochle_sim._rules.text.notation import SUIT_LETTERS, format_cards, gather
    from pinochle_sim._rules.text.parsing import read_cards
    from pinochle_sim._rules.text.queries import count_meld

    faces = read_cards(hand_text(hand))
    mid_exchange = sorted(HAND_SIZE + passed for passed in PASS_CARDS if passed)
    if len(faces) not in (HAND_SIZE, *mid_exchange):
        raise InputError(
            f"A hand has {HAND_SIZE} cards, or {listed(mid_exchange)} during the exchange, "
            f"but this one has {len(faces)}."
        )
    cards = format_cards(gather(faces))
    in_force = read_options(rules).by_name()
    suits = SUIT_LETTERS if trump is None else [trump]
    counts = [count_meld(cards, suit, rules=in_force) for suit in suits]
    if json:
        display.show_json(printing.as_json(counts))
    else:
        display.show(*printing.sections(counts))
