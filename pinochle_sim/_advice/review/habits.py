"""The kind of a mistake, and the deals on which to practise it."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pinochle_sim._hands.moves import Move
from pinochle_sim._hands.position import SeatView
from pinochle_sim._rules.decks import DOUBLE, SINGLE
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.notation import RANK_LETTERS
from pinochle_sim._rules.text.queries import count_meld, trick_winner

_RANKS = [*RANK_LETTERS]
_COUNTERS = "ATK"
_LIKELY_BIDDER = {
    SINGLE: "run_cards_{0} >= 4 and longest_{0} >= 6 and aces_{0} >= 3",
    DOUBLE: "run_{0} and longest_{0} >= 8 and aces_{0} >= 5",
}


class Contrast(NamedTuple):
    """What two moves at one decision do. Each follows "it", as in "it cashes a side winner"."""

    when: str
    chosen: str
    best: str


def contrast(view: SeatView, chosen: Move, best: Move, trick_chances: Sequence[float]) -> Contrast:
    """For cards, `trick_chances` are the side's chances of taking the trick after each."""
    if view.phase == "call":
        when = "Opening the auction" if not view.bid else "Over an opponent's bid"
        when = "Over partner's bid" if view.bidder == view.partner else when
        return Contrast(when, _call_does(view, chosen), _call_does(view, best))
    if view.phase == "name_trump":
        return Contrast("Naming trump", *_suits_differ(view, str(chosen), str(best)))
    if isinstance(chosen, tuple) and isinstance(best, tuple):
        when = "Sending" if view.phase == "send" else "Returning"
        return Contrast(when, *_gifts_differ(view, chosen, best))
    role = {view.seat: "bidder", view.partner: "bidder's partner"}.get(str(view.bidder), "defender")
    when = f"{'Following' if view.trick else 'Leading'} as {role}"
    return Contrast(when, *_cards_differ(view, str(chosen), str(best), trick_chances))


def deals_like(view: SeatView) -> str:
    """A condition for `play --given`, under which South is likely to be in the same place."""
    if view.phase == "call":
        longest = max(Counter(card[1] for card in view.hand).values())
        return f"longest_s = {longest} and aces_s = {sum(card[0] == 'A' for card in view.hand)}"
    bidder = {view.seat: "s", view.partner: "n"}.get(str(view.bidder), "w")
    return _LIKELY_BIDDER[view._options.deck].format(bidder)


def _call_does(view: SeatView, call: Move) -> str:
    if call == "P":
        return "passes"
    return "makes the least bid" if call == view.legal[1] else "jumps"


class _SuitFacts(NamedTuple):
    length: int
    meld: int


def _suit_facts(view: SeatView, suit: str) -> _SuitFacts:
    meld = count_meld(view.hand, suit, rules=view.rules).total
    return _SuitFacts(sum(card[1] == suit for card in view.hand), meld)


def _suits_differ(view: SeatView, chosen: str, best: str) -> tuple[str, str]:
    ours, better = _suit_facts(view, chosen), _suit_facts(view, best)
    if better.length > ours.length:
        return "names a shorter suit", "names a longer one"
    if better.meld > ours.meld:
        return "names a suit with less meld", "names one with more"
    return "names a weaker suit", "names one with better cards"


def _kept(view: SeatView, gift: Sequence[str]) -> list[str]:
    return [*(Counter(view.hand) - Counter(gift)).elements()]


def _gift_facts(view: SeatView, gift: Sequence[str]) -> dict[str, int]:
    """By the words for having more of each, the weightiest first."""
    trump, kept = str(view.trump), _kept(view, gift)
    return {
        "keeps {} meld": count_meld(kept, trump, rules=view.rules).total,
        "passes {} trumps": sum(card[1] == trump for card in gift),
        "passes {} aces": sum(card[0] == "A" for card in gift),
        "keeps cards in {} suits": len({card[1] for card in kept}),
        "passes {} counters": sum(card[0] in _COUNTERS for card in gift),
    }


def _gifts_differ(view: SeatView, chosen: Sequence[str], best: Sequence[str]) -> tuple[str, str]:
    ours, better = _gift_facts(view, chosen), _gift_facts(view, best)
    for words in (words for words in ours if ours[words] != better[words]):
        less = "less" if "meld" in words else "fewer"
        if ours[words] < better[words]:
            return words.format(less), words.format("more")
        if "meld" not in words:  # To keep less meld is never the point of a gift.
            return words.format("more"), words.format(less)
    return "passes cards of less use to partner", "passes more useful ones"


def _cards_differ(
    view: SeatView, chosen: str, best: str, trick_chances: Sequence[float]
) -> tuple[str, str]:
    ours, better = map(partial(_card_does, view), (chosen, best), trick_chances)
    if ours == better:
        height = "higher" if _RANKS.index(best[0]) < _RANKS.index(chosen[0]) else "lower"
        better = (
            f"does so with a {height} card" if chosen[1] == best[1] else "does so in another suit"
        )
    return ours, better


def _is_top(view: SeatView, card: str) -> bool:
    higher = {rank + card[1] for rank in _RANKS[: _RANKS.index(card[0])]}
    return not higher & {*view.unseen}


def _card_does(view: SeatView, card: str, trick_chance: float) -> str:
    if not view.trick:
        return _lead_does(view, card)
    counts = card[0] in _COUNTERS
    if trick_winner([*view.trick, card], str(view.trump)) != len(view.trick):
        side = "partner" if trick_chance >= 0.5 else "the opponents"
        what = "an ace" if card[0] == "A" else "a counter" if counts else "no counter"
        return f"gives {side} {what}"
    if card[1] != view.trick[0][1]:
        return "trumps with a counter" if counts else "trumps low"
    if len(view.trick) == SEATS - 1:
        return "takes the trick"
    return "plays the top card of the suit" if _is_top(view, card) else "beats the trick for now"


def _lead_does(view: SeatView, card: str) -> str:
    is_top, lacks = _is_top(view, card), view.lacks[view.partner]
    if card[1] == view.trump:
        return "leads a top trump" if is_top else "leads a trump that can be beaten"
    if is_top:
        return "leads a side winner"
    if f"J{card[1]}" in lacks and f"J{view.trump}" not in lacks:
        return "leads a suit for partner to trump"
    return "leads a counter that can be beaten" if card[0] in _COUNTERS else "leads a low side card"
