"""From a typed line to a legal move, or to the reason that it is not one.

The seat's view says what is legal. This only puts a refusal into words.
"""

import re
from collections import Counter
from collections.abc import Sequence

from pinochle_sim._base.errors import InputError, listed, quoted
from pinochle_sim._hands.moves import Move
from pinochle_sim._hands.position import SeatView
from pinochle_sim._present.formats import plural
from pinochle_sim._rules.text.calls import bids_between, read_calls
from pinochle_sim._rules.text.notation import FACE_NAMES, SUIT_WORDS, suit_letter
from pinochle_sim._rules.text.parsing import names_no_suit, plain_cards, read_cards, read_suit
from pinochle_sim._rules.text.queries import trick_winner
from pinochle_sim._rules.text.scale import points

# People answer in the words of the prompt or the hint.
_VERB = re.compile(r"^(bid|name|send|return|play)\s+", re.IGNORECASE)
_LIKE_A_CARD = re.compile(r"\d|\b(?:[ATKQJ]\w?|[SHDC][ATKQJ]?|(?:[ATKQJ][SHDC])+\w?)\b")


class NotCardsError(InputError):
    """The line is ordinary words, so a lesson on ranks and suits would not help."""


def read_move(line: str, view: SeatView) -> Move:
    typed = _VERB.sub("", line).removesuffix(".")
    if view.phase == "call":
        return _call(typed, view)
    if view.phase == "name_trump":
        return _trump(typed, view)
    return _card(typed, view) if view.phase == "play" else _gift(typed, view)


def _call(typed: str, view: SeatView) -> Move:
    try:
        (call,) = read_calls(typed, view._options)
    except ValueError:
        raise InputError(f"{quoted(typed)} is not a call. {_calls_open(view)}") from None
    if call and call not in view.legal:
        raise InputError(f"You cannot bid {points(call)}. {_calls_open(view)}")
    return call or "P"


def _calls_open(view: SeatView) -> str:
    _, *bids = view.legal
    if not bids:
        return "No higher bid is allowed, so you can only pass."
    if len(bids) > 1:
        return f"Bid {bids_between(bids[0], bids[-1], view._options.rules())}, or pass."
    which = "next" if view.bid else "first"
    return f"The {which} bid must be exactly {points(bids[0])}, or you may pass."


def _trump(typed: str, view: SeatView) -> Move:
    suit = suit_letter(read_suit(typed))
    if suit not in view.legal:
        suits = listed(SUIT_WORDS[each] for each in view.legal)
        raise InputError(f"Trump needs a marriage at this table. Name {suits}.")
    return suit


def _gift(typed: str, view: SeatView) -> Move:
    cards, wanted = _cards(typed, view), view.rules["pass_cards"]
    if len(cards) != wanted:
        raise InputError(f"Choose {plural(wanted, 'card')} on one line, not {len(cards)}.")
    _check_held(cards, view)
    return tuple(sorted(cards, key=view.hand.index))


def _card(typed: str, view: SeatView) -> Move:
    cards = _cards(typed, view)
    if len(cards) != 1:
        raise InputError(f"Play one card, not {len(cards)}.")
    _check_held(cards, view)
    (card,) = cards
    if card not in view.legal:
        raise InputError(f"{_duty(card, view)}. Play {listed(view.legal)}.")
    return card


def _duty(card: str, view: SeatView) -> str:
    """When any card is illegal, the legal ones are all of one suit, and that tells the rule."""
    led, due = view.trick[0][1], view.legal[0][1]
    if card[1] == due:
        return f"You must beat the {view.trick[trick_winner(view.trick, str(view.trump))]}"
    if due == led:
        return f"You must follow suit, and {SUIT_WORDS[led]} were led"
    return f"You must trump, since you have no {SUIT_WORDS[led]}"


def _cards(typed: str, view: SeatView) -> tuple[str, ...]:
    if names_no_suit(typed):
        raise InputError("A card needs its suit as well as its rank, like QS or 10h.")
    try:
        return tuple(FACE_NAMES[face] for face in read_cards(typed, view._options.deck))
    except InputError:
        if _LIKE_A_CARD.search(plain_cards(typed)):
            raise
        raise NotCardsError(f"{quoted(typed)} is neither a card nor a command.") from None


def _check_held(cards: Sequence[str], view: SeatView) -> None:
    for card in Counter(cards) - Counter(view.hand):
        held = view.hand.count(card)
        how_many = ("no", "one", "two", "three")[held]
        raise InputError(
            f"You hold only {how_many} {card}." if held else f"{card} is not in your hand."
        )
