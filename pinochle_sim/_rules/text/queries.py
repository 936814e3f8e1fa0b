"""The rules as the public API offers them: cards in and out as text."""

from collections.abc import Iterable
from dataclasses import dataclass

from pinochle_sim._rules.cards import SUITS, Cards, Face, Suit, among, suits_of
from pinochle_sim._rules.decks import DOUBLE, LEVELS, MELD_KINDS, SINGLE, Deck
from pinochle_sim._rules.meld import (
    MARRIAGE,
    find_meld,
    kind_points,
    meld_points,
    shown_cards,
    spare_points,
)
from pinochle_sim._rules.options import PASS_CARDS, Options
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import (
    card_names,
    format_cards,
    gather,
    meld_title,
    suit_letter,
)
from pinochle_sim._rules.text.parsing import (
    check_copies,
    check_hand,
    check_size,
    plain_cards,
    read_cards,
    read_suit,
)
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.tricks import legal_faces, takes_trick

_MELD_CLASSES = "AAAABBBBC"


@dataclass(frozen=True)
class MeldItem:
    """One line of a meld's breakdown."""

    name: str
    """As in a run's `meld_frequency` table: `run`, `double_pinochle` and so on."""
    meld_class: str
    """A, B or C. A card serves once within a class, and may serve in all three."""
    cards: str
    points: int


@dataclass(frozen=True)
class MeldCount:
    """A hand's meld under one trump."""

    cards: str
    """The hand as it was read."""
    trump: str
    total: int
    items: tuple[MeldItem, ...]
    shown: str
    """The fewest cards that prove the total."""


def count_meld(
    hand: str | Iterable[str], trump: str, *, rules: RulesSource = None, deck: str | None = None
) -> MeldCount:
    """Count the meld in up to 16 cards, or 24 in double deck.

    >>> count_meld("T9.ATKKQQJ.T9.T", trump="H").total
    190
    """
    options = read_options(rules, deck=deck)
    suit = read_suit(trump)
    return meld_in(read_meld_cards(hand, options.deck), suit, options)


def read_meld_cards(hand: str | Iterable[str], deck: Deck) -> Cards:
    faces = read_cards(hand, deck)
    check_hand(faces, range(deck.hand_size + max(PASS_CARDS) + 1), "A hand", deck)
    return gather(faces)


def meld_in(cards: Cards, suit: Suit, options: Options) -> MeldCount:
    in_force = options.rules()
    meld = find_meld(cards, suit, in_force)
    items = []
    for kind, name in enumerate(MELD_KINDS):
        parts = [among(meld[kind], side) for side in SUITS] if kind == MARRIAGE else [meld[kind]]
        items += [
            MeldItem(
                LEVELS[sum(map(bool, part)) - 1] + name,
                _MELD_CLASSES[kind],
                format_cards(part),
                int(kind_points(part, kind, in_force)),
            )
            for part in parts
            if part.once
        ]
    if meld.spare_cards.once:
        worth = int(spare_points(meld.spare_cards, in_force))
        items.insert(1, MeldItem("spare_cards", "A", format_cards(meld.spare_cards), worth))
    total, shown = int(meld_points(meld, in_force)), format_cards(shown_cards(meld))
    return MeldCount(format_cards(cards), suit_letter(suit), total, tuple(items), shown)


def melds_in(count: MeldCount) -> str:
    return (
        ", ".join(f"{meld_title(i.name).lower()} {points(i.points)}" for i in count.items) or "none"
    )


def legal_cards(
    hand: str | Iterable[str],
    trick: str | Iterable[str] = "",
    trump: str = "",
    *,
    rules: RulesSource = None,
    deck: str | None = None,
) -> list[str]:
    """The distinct faces that `hand` may play to `trick`. An empty trick is a lead.

    >>> legal_cards("AS QS 9S", trick="JS KS", trump="H")
    ['AS']
    """
    options = read_options(rules, deck=deck)
    suit, (held, played) = read_suit(trump), (read_cards(x, options.deck) for x in (hand, trick))
    check_hand(held, range(1, options.deck.hand_size + 1), "A hand in play", options.deck)
    check_size(len(played), range(SEATS), "A trick that is still open")
    check_copies({"the hand has": held, "the trick has": played}, options.deck)
    led, winning = (suits_of(played[0]), played[_winner(played, suit)]) if played else (0, 0)
    return list(card_names(legal_faces(gather(held).once, led, winning, suit, options.rules())))


def trick_winner(trick: str | Iterable[str], trump: str) -> int:
    """The index of the card that wins a trick, or that is winning a part of one, in either deck.

    >>> trick_winner("AS 9H 9H TS", trump="H")
    1
    """
    suit, text = read_suit(trump), plain_cards(trick)
    played = read_cards(text, SINGLE if "9" in text else DOUBLE)
    check_size(len(played), range(1, SEATS + 1), "A trick")
    return _winner(played, suit)


def _winner(played: list[Face], trump: Suit) -> int:
    winner = 0
    for index, card in enumerate(played):
        if takes_trick(card, played[winner], trump):
            winner = index
    return winner
