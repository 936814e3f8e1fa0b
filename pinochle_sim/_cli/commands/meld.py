"""`pinsim meld`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Option

from pinochle_sim._cli.options import Hand, Json, Rules, hand_text
from pinochle_sim._errors import InputError, listed

if TYPE_CHECKING:
    from pinochle_sim._rules.queries import MeldCount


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
    from pinochle_sim._cli.display import show_json
    from pinochle_sim._rules.cards import HAND_SIZE
    from pinochle_sim._rules.house import read_options
    from pinochle_sim._rules.notation import SUIT_LETTERS, format_cards, gather
    from pinochle_sim._rules.options import PASS_CARDS
    from pinochle_sim._rules.parsing import read_cards
    from pinochle_sim._rules.queries import count_meld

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
    best = max(counts, key=lambda count: count.total)
    if json:
        preview = {"suits": {count.trump: asdict(count) for count in counts}}
        show_json(asdict(best) | (preview if trump is None else {}))
    elif trump is None:
        _show_preview(counts)
    else:
        _show_breakdown(best)


def _show_breakdown(count: "MeldCount") -> None:
    from pinochle_sim._cli.display import heading, show, table
    from pinochle_sim._rules.notation import SUIT_WORDS, meld_title

    rows = [(i.meld_class, meld_title(i.name), i.cards, str(i.points)) for i in count.items]
    show(
        heading(count.cards, f"Trump: {SUIT_WORDS[count.trump]}"),
        table(("Class", "Meld", "Cards", "Points"), rows, left=(0, 1, 2)) if rows else None,
        heading(f"Total: {count.total}", f"Shown: {count.shown or 'nothing'}"),
    )


def _show_preview(counts: "list[MeldCount]") -> None:
    from pinochle_sim._cli.display import heading, show, table
    from pinochle_sim._rules.notation import SUIT_WORDS
    from pinochle_sim._rules.queries import melds_in

    rows = [
        (SUIT_WORDS[count.trump].capitalize(), str(count.total), melds_in(count))
        for count in counts
    ]
    show(heading(counts[0].cards), table(("Trump", "Total", "Meld"), rows, left=(0, 2)))
