"""What a move does, and how two moves differ, in a player's words."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pinochle_sim._base.errors import listed
from pinochle_sim._hands.moves import Move
from pinochle_sim._hands.position import SeatView
from pinochle_sim._present.formats import plural
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.notation import RANK_LETTERS, SUIT_WORDS
from pinochle_sim._rules.text.queries import count_meld, trick_winner
from pinochle_sim._rules.text.scale import points

_RANKS = [*RANK_LETTERS]
_COUNTERS = "ATK"


class Purpose(NamedTuple):
    does: str
    """It follows "it", as in "it cashes a side winner"."""
    why: str = ""
    """Why a good player would."""


class Contrast(NamedTuple):
    """Two moves at one decision. Mistakes with the same contrast are of one kind."""

    when: str
    chosen: str
    best: str


def reason_for(view: SeatView, move: Move) -> str:
    """For a hint on any decision but a call."""
    if len(view.legal) == 1:
        return "It is your only choice."
    if isinstance(move, tuple):
        return f"It {_gift_in_words(view, move)}."
    if view.phase == "name_trump":
        suit = _suit_facts(view, str(move))
        return f"That gives you {plural(suit.length, 'trump')} and {points(suit.meld)} in meld."
    return "It {}{}.".format(*_purpose(view, str(move)))


def contrast(view: SeatView, chosen: Move, best: Move, *, exactly: bool = False) -> Contrast:
    """With `exactly`, it gives numbers, which would split one kind into many."""
    if view.phase == "call":
        when = "Opening the auction" if not view.bid else "Over an opponent's bid"
        when = "Over partner's bid" if view.bidder == view.partner else when
        return Contrast(when, _call_does(view, chosen), _call_does(view, best))
    if view.phase == "name_trump":
        return Contrast("Naming trump", *_suits_differ(view, str(chosen), str(best)))
    if isinstance(chosen, tuple) and isinstance(best, tuple):
        when = "Sending" if view.phase == "send" else "Returning"
        return Contrast(when, *_gifts_differ(view, chosen, best, exactly=exactly))
    role = {view.seat: "bidder", view.partner: "bidder's partner"}.get(str(view.bidder), "defender")
    when = f"{'Following' if view.trick else 'Leading'} as {role}"
    return Contrast(when, *_cards_differ(view, str(chosen), str(best)))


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


def _gifts_differ(
    view: SeatView, chosen: Sequence[str], best: Sequence[str], *, exactly: bool
) -> tuple[str, str]:
    ours, better = _gift_facts(view, chosen), _gift_facts(view, best)
    for words in (words for words in ours if ours[words] != better[words]):
        is_meld = "meld" in words
        if is_meld and ours[words] > better[words]:
            continue  # To keep less meld is never the point of a gift.
        if exactly:
            counts = (points(n) if is_meld else str(n) for n in (ours[words], better[words]))
            first, second = (re.sub(r"\b1 (\w+)s$", r"1 \1", words.format(n)) for n in counts)
            return first, second
        amounts = ["less" if is_meld else "fewer", "more"][
            :: 1 if ours[words] < better[words] else -1
        ]
        return words.format(amounts[0]), words.format(amounts[1])
    return "passes cards of less use to partner", "passes more useful ones"


def _gift_in_words(view: SeatView, gift: Sequence[str]) -> str:
    meld, trumps, aces, *_ = _gift_facts(view, gift).values()
    said = [f"keeps {points(meld)} in meld"] * bool(meld)
    if view.phase == "send":
        given = [plural(count, name) for name, count in (("trump", trumps), ("ace", aces)) if count]
        said.insert(0, f"gives partner {listed(given or ['your most useful cards'], 'and')}")
    else:
        emptied = {card[1] for card in gift} - {card[1] for card in _kept(view, gift)}
        voids = [word for suit, word in SUIT_WORDS.items() if suit in emptied]
        said += ["keeps every trump"] * (not trumps)
        said += [f"leaves you free to trump {listed(voids, 'and')}"] if voids else []
    return listed(said or ["gives up your least useful cards"], "and")


def _cards_differ(view: SeatView, chosen: str, best: str) -> tuple[str, str]:
    ours, better = _purpose(view, chosen).does, _purpose(view, best).does
    if ours == better:
        height = "higher" if _RANKS.index(best[0]) < _RANKS.index(chosen[0]) else "lower"
        better = (
            f"does so with a {height} card" if chosen[1] == best[1] else "does so in another suit"
        )
    return ours, better


def _is_top(view: SeatView, card: str) -> bool:
    higher = {rank + card[1] for rank in _RANKS[: _RANKS.index(card[0])]}
    return not higher & {*view.unseen}


def _purpose(view: SeatView, card: str) -> Purpose:
    if not view.trick:
        return _of_lead(view, card)
    if trick_winner([*view.trick, card], str(view.trump)) == len(view.trick):
        return _of_winner(view, card)
    counts = card[0] in _COUNTERS
    if card[0] == "A":
        return Purpose(
            "spends an ace that could win a later trick",
            ", to save its counter or your other cards",
        )
    if view.winner == view.partner:
        if counts:
            return Purpose("gives partner a counter", ", since partner is winning the trick")
        return Purpose("gives partner no counter", ", and keeps your better cards for later")
    if counts:
        return Purpose("puts a counter on the opponents' trick", _why_a_counter(view))
    return Purpose("throws a card that counts nothing", ", since you cannot beat the trick")


def _why_a_counter(view: SeatView) -> str:
    if all(card[0] in _COUNTERS for card in view.legal):
        return ", since every card that you may play counts"
    partner_is_to_play = len(view.trick) == 1
    return ", which partner may yet take" if partner_is_to_play else ", to keep other cards"


def _of_lead(view: SeatView, card: str) -> Purpose:
    is_top, lacks = _is_top(view, card), view.lacks[view.partner]
    if card[1] == view.trump:
        if is_top:
            return Purpose("leads a top trump", ", which cannot be beaten, and draws other trumps")
        return Purpose("leads a trump that can be beaten", ", to force out the higher ones")
    if is_top:
        return Purpose("cashes a side winner", ", before anyone is able to trump it")
    if f"J{card[1]}" in lacks and f"J{view.trump}" not in lacks:
        return Purpose("leads a suit for partner to trump", ", since partner has none of it")
    if card[0] in _COUNTERS:
        return Purpose("leads a counter that can be beaten", ", to force out the higher cards")
    return Purpose("gives up the lead cheaply", ", since the card counts nothing")


def _of_winner(view: SeatView, card: str) -> Purpose:
    is_last = len(view.trick) == SEATS - 1
    if card[1] != view.trick[0][1]:
        if card[0] in _COUNTERS:
            return Purpose("trumps with a counter", ", and so brings that counter home")
        return Purpose("trumps low", ", and keeps your higher trumps")
    if is_last:
        return Purpose("takes the trick", ", since nobody plays after you")
    if _is_top(view, card):
        return Purpose("plays the top card of the suit", ", which no later card of it can beat")
    return Purpose("beats the trick for now", ", and makes the next player go higher")
