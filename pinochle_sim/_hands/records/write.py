"""Writing hands as a game record."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pinochle_sim._hands.records.hand import HandRecord
from pinochle_sim._hands.records.read import FORMAT_VERSION
from pinochle_sim._hands.records.rows import result_of
from pinochle_sim._hands.records.work_out import MELD_TAGS
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS, SEATS
from pinochle_sim._rules.text.calls import format_calls
from pinochle_sim._rules.text.notation import (
    FACE_NAMES,
    SUIT_LETTERS,
    card_names,
    format_cards,
    suit_letter,
)
from pinochle_sim._rules.text.scale import points, written_small
from pinochle_sim._rules.text.write_rules import written


def format_record(hands: Sequence[HandRecord]) -> str:
    return format_opening(hands[0].options) + "\n".join(map(format_hand, hands))


def format_opening(options: Options) -> str:
    """The tags that hold for the whole file, and a blank line."""
    values, usual = options.by_name(), options.usual.by_name()
    with written_small(options.small_scale):
        changes = [f"{n}={written(n, values[n])}" for n in values if values[n] != usual[n]]
    tags = {"Format": f"pinsim {FORMAT_VERSION}", "Deck": options.deck.name}
    return format_tags([*tags.items(), ("Rules", ", ".join(changes))]) + "\n"


def format_hand(hand: HandRecord) -> str:
    with written_small(hand.options.small_scale):
        result = result_of(hand)
        ending = format_tags([("Result", _by_side(result) if result else "")])
        return format_tags(_until_play(hand)) + "".join(_tricks(hand)) + ending


def _until_play(hand: HandRecord) -> Iterator[tuple[str, str]]:
    yield "Hand", str(hand.number)
    yield "Seed", "/".join(map(str, hand.origin or ()))
    yield from ((word, hand.names.get(seat, "")) for seat, word in SEAT_WORDS.items())
    yield "Dealer", SEAT_NAMES[hand.dealer]
    yield "Score", _by_side(hand.score)
    yield "Deal", "N:" + " ".join(_dotted(cards) if cards else "-" for cards in hand.dealt)
    yield "Auction", format_calls(hand.calls)
    if hand.bid and not hand.calls:
        yield from (("Bidder", SEAT_NAMES[hand.bidder]), ("Bid", points(hand.bid)))
    yield "Trump", suit_letter(hand.trump) if hand.trump else "none" * hand.has_no_trump
    yield "Sent", format_cards(hand.sent) if hand.sent else ""
    yield "Returned", format_cards(hand.returned) if hand.returned else ""
    for tag, noted in zip(MELD_TAGS, hand.noted_meld, strict=True):
        yield tag, (format_cards(noted) or "none") if noted else ""


def _tricks(hand: HandRecord) -> Iterator[str]:
    if hand.plays:
        yield format_tags([("Play", SEAT_NAMES[hand.players[0]])])
    for start in range(0, len(hand.plays), SEATS):
        yield " ".join(FACE_NAMES[card] for card in hand.plays[start : start + SEATS]) + "\n"


def _dotted(cards: Cards) -> str:
    names = card_names(*cards)
    return ".".join("".join(c[0] for c in names if c[1] == suit) for suit in SUIT_LETTERS)


def _by_side(totals: tuple[int, int]) -> str:
    return f"NS {points(totals[0])} EW {points(totals[1])}"


def format_tags(tags: Iterable[tuple[str, str]]) -> str:
    """A tag with no value is left out. A player's name may hold anything, and stays one line."""
    plain = ((name, " ".join(value.split())) for name, value in tags if value)
    escaped = ((name, re.sub(r'(["\\])', r"\\\1", value)) for name, value in plain)
    return "".join(f'[{name} "{value}"]\n' for name, value in escaped)
