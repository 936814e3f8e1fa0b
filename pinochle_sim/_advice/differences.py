"""Why one move beats another: the ways in which their play-outs differ, in a player's words.

A difference is told only if it is beyond noise, is large enough to matter, and favours the better
move. So no reason argues against the advice.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from pinochle_sim._base import intervals
from pinochle_sim._engine.view import CALL, CARD, TRUMP
from pinochle_sim._hands.moves import decode, spoken
from pinochle_sim._hands.position import SeatView
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.cards import Face, Suit, suits_of
from pinochle_sim._rules.meld import meld_bits
from pinochle_sim._rules.seats import NS, SEAT_NAMES, SEAT_WORDS, SEATS, Seat, seat_after
from pinochle_sim._rules.text.notation import (
    FACE_NAMES,
    SUIT_WORDS,
    card_names,
    meld_title,
    suit_letter,
)
from pinochle_sim._rules.text.scale import points, written_small
from pinochle_sim._search.judge import Evaluation, TriedPlan

_MOST_TOLD = 3
_LEAST_CHANCE, _LEAST_FOR_A_TRICK = 0.02, 0.1
_LEAST_COUNTERS = 0.15
_USUALLY = 0.4


class Difference(NamedTuple):
    measure: str
    best: float
    other: float
    """Its mean or its chance after each move."""
    words: str


def differences(
    view: SeatView, found: Evaluation, best: TriedPlan, other: TriedPlan
) -> tuple[Difference, ...]:
    """The causes come first, and then what they lead to."""
    pair = _Pair(view, found, best, other)
    if pair.gain("worth") <= 0:
        return ()
    by_phase = {CALL: _of_call, CARD: _of_card}.get(view._phase, _of_exchange)
    with written_small(view._options.small_scale):
        told = [*filter(None, (*by_phase(pair), *_of_match(pair)))][:_MOST_TOLD]
        return (*told[:1], *map(pair.without_moves, told[1:]))


def in_words(found: Sequence[Difference]) -> str:
    return " ".join(each.words for each in found)


def as_json(found: Sequence[Difference]) -> dict[str, Any]:
    return {"reason": in_words(found), "differences": [each._asdict() for each in found]}


def trick_chance(option: TriedPlan) -> float:
    """The chance that the side takes the trick to which it plays that card."""
    return float(_is_ours(option.outcomes["trick_winner"]).mean())


def digits_in(view: SeatView) -> int:
    """The decimal places that show points to a tenth of a counter."""
    return int(view._options.deck.tenths > 1)


def _is_ours(seats: Array) -> Array:
    return np.asarray(seats % 2 == NS)


@dataclass(frozen=True)
class _Pair:
    view: SeatView
    found: Evaluation
    best: TriedPlan
    other: TriedPlan

    def each(self, name: str) -> Array:
        """A field of the outcomes, with a row for each move."""
        return np.stack([self.best.outcomes[name], self.other.outcomes[name]])

    def gain(self, name: str) -> float:
        return float(np.subtract(*self.each(name)).mean())

    def is_more(self, values: Array, least: float) -> bool:
        gap = intervals.mean_of(np.subtract(*values.astype(int)), self.best.outcomes["family"])
        return gap.value >= least and gap.low > 0

    def chance(
        self,
        measure: str,
        events: Array,
        words: str,
        *,
        is_good: bool,
        least: float = _LEAST_CHANCE,
    ) -> Difference | None:
        if not self.is_more(events if is_good else ~events, least):
            return None
        best, other = events.mean(axis=1).tolist()
        said = f"{words} {best:.0%} of the time, against {other:.0%}{self.with_other}."
        return Difference(measure, best, other, f"With {self.name(self.best)}, {said}")

    def amount(self, measure: str, values: Array, words: str) -> Difference | None:
        deck = self.view._options.deck
        if not self.is_more(values, _LEAST_COUNTERS * deck.counter):
            return None
        best, other = values.mean(axis=1).tolist()
        more, less = (points(each, digits=digits_in(self.view)) for each in (best, other))
        said = f"{words.format(more)} on average, against {less}{self.with_other}."
        return Difference(measure, best, other, f"With {self.name(self.best)}, {said}")

    def without_moves(self, told: Difference) -> Difference:
        """Once they have been named."""
        words = told.words.removeprefix(f"With {self.name(self.best)}, ").replace(
            self.with_other, ""
        )
        return told._replace(words=words[0].upper() + words[1:])

    def name(self, option: TriedPlan) -> str:
        move = spoken(decode(self.view._phase, option.plan.move))
        if self.view._phase == CALL:
            return f"a bid of {move}" if option.plan.move.once else "a pass"
        return f"the {move}" if self.view._phase == CARD else move

    @property
    def with_other(self) -> str:
        return f" with {self.name(self.other)}"

    def seat_name(self, seat: Seat) -> str:
        """From a seat of the worlds, in which the seat on turn is North."""
        return SEAT_NAMES[seat_after(SEAT_NAMES.index(self.view.seat), seat)]


def _of_call(pair: _Pair) -> Iterator[Difference | None]:
    ours, has_bid, made = (
        _is_ours(pair.each("bidder")),
        pair.each("bid") != 0,
        pair.each("made") != 0,
    )
    we_bid, they_bid = has_bid & ours, has_bid & ~ours
    told = [
        pair.chance("we_make", we_bid & made, "your side makes a contract", is_good=True),
        pair.chance("we_are_set", we_bid & ~made, "your side is set", is_good=False),
        pair.chance("they_make", they_bid & made, "the opponents make a contract", is_good=False),
        pair.chance("they_are_set", they_bid & ~made, "the opponents are set", is_good=True),
    ]
    yield from sorted(filter(None, told), key=lambda each: -abs(each.best - each.other))[:2]
    yield pair.amount("score", pair.each("ours"), "your side scores {}")


def _of_exchange(pair: _Pair) -> Iterator[Difference | None]:
    """Or of naming trump."""
    meld, partners = pair.each("meld"), pair.each("partners_meld")
    if found := pair.amount("meld", meld, "your side melds {}"):
        is_partners = pair.view._phase != TRUMP and 2 * pair.gain("partners_meld") > pair.gain(
            "meld"
        )
        found = (
            is_partners and pair.amount("partners_meld", partners, "partner melds {}")
        ) or found
        yield found._replace(words=found.words + _meld_that_arrives(pair))
    yield _of_counters(pair)
    yield _of_contract(pair)


def _meld_that_arrives(pair: _Pair) -> str:
    options, kinds = pair.view._options, pair.each("meld_kinds")
    chances = {name: (kinds >> at & 1).mean(axis=1) for name, at in meld_bits(options.deck).items()}
    likelier = {name: each for name, each in chances.items() if each[0] - each[1] >= _LEAST_CHANCE}
    if not likelier:
        return ""
    name = max(likelier, key=lambda name: np.subtract(*likelier[name]) * options.worth_of(name))
    best, other = likelier[name]
    title = "a " * (name[-1] != "s") + meld_title(name).lower()
    return f" Your side's chance of {title} is {best:.0%}, against {other:.0%}."


def _of_counters(pair: _Pair) -> Difference | None:
    return pair.amount("counters", pair.each("counters"), "your side takes {} in counters")


def _of_contract(pair: _Pair) -> Difference | None:
    is_ours = pair.view.bidder in (pair.view.seat, pair.view.partner)
    words = "your contract is made" if is_ours else "the opponents' contract is made"
    return pair.chance("made", pair.each("made") != 0, words, is_good=is_ours)


def _of_card(pair: _Pair) -> Iterator[Difference | None]:
    ours, in_trick = _is_ours(pair.each("trick_winner")), pair.each("trick_points")
    so_far = pair.view.counters[pair.view.side]
    later = pair.each("counters") - so_far - in_trick * ours
    # What the trick is worth is what one side gains by it and the other does not.
    swing = np.subtract(*np.where(ours, in_trick, -in_trick)).mean()
    told = None
    if swing >= pair.gain("counters"):
        words = "your side takes this trick"
        if told := pair.chance("trick", ours, words, is_good=True, least=_LEAST_FOR_A_TRICK):
            told = told._replace(words=told.words + _who_takes_it(pair))
        told = told or _of_counters_in_trick(pair, ours, in_trick)
    if pair.gain("counters") > 0:
        told = told or pair.amount("later_counters", later, "your side takes {} in later tricks")
    yield told or _of_counters(pair)
    yield _of_contract(pair)
    if sum(pair.view.meld.get(seat, 0) for seat in pair.view.side):
        saved = pair.each("total") > pair.each("counters")
        yield pair.chance("meld_saved", saved, "your side saves its meld", is_good=True)


def _of_counters_in_trick(pair: _Pair, ours: Array, in_trick: Array) -> Difference | None:
    """The trick goes the same way, and the card changes what is in it."""
    share, deck = ours[0].mean(), pair.view._options.deck
    is_ours = share >= 0.5
    taken = in_trick * (ours if is_ours else ~ours)
    if not pair.is_more(taken if is_ours else -taken, _LEAST_COUNTERS * deck.counter):
        return None
    best, other = taken.mean(axis=1).tolist()
    gap = points(abs(best - other), digits=digits_in(pair.view))
    side, more = (
        ("your side takes", "more to you") if is_ours else ("the opponents take", "less to them")
    )
    words = (
        f"With {pair.name(pair.best)}, {side} this trick {max(share, 1 - share):.0%} of the time. "
        f"On average that is worth {gap} points {more} than{pair.with_other}."
    )
    return Difference(
        "our_points_in_trick" if is_ours else "their_points_in_trick", best, other, words
    )


def _who_takes_it(pair: _Pair) -> str:
    """The commonest way in which the other card loses the trick to a card that is yet to come."""
    view, lost = pair.view, pair.other.outcomes
    trump, led = view._row("trump"), view._row("led") or suits_of(pair.other.plan.move.once)
    faces = np.where(
        (lost["trick_face"] & trump & ~led) != 0, 0, lost["trick_face"]
    )  # 0 is a ruff.
    ways, times = np.unique(np.stack([lost["trick_winner"], faces]), axis=1, return_counts=True)
    is_to_come = (ways[0] % 2 != NS) & (ways[0] < SEATS - len(view.trick))
    (seat, face), share = (
        ways[:, (times * is_to_come).argmax()].tolist(),
        (times * is_to_come).max() / len(lost),
    )
    if share < _USUALLY:
        return ""
    who, card = SEAT_WORDS[pair.seat_name(seat)], pair.name(pair.other)
    if face:
        said = f" {who} takes it with the {FACE_NAMES[face]} {share:.0%} of the time after {card}"
        return f"{said}, and {_why_held(pair, seat, face)}."
    return (
        f" {who} trumps it {share:.0%} of the time after {card}, and {_why_void(pair, seat, led)}."
    )


def _why_held(pair: _Pair, seat: Seat, face: Face) -> str:
    view, name, card = pair.view, pair.seat_name(seat), FACE_NAMES[face]
    if view.shown[name].count(card) > view.plays.count((name, card)):
        return "showed that card in meld"
    return f"holds one in {_of_deals(pair.found.faces_held(seat) & face != 0)}"


def _why_void(pair: _Pair, seat: Seat, led: Suit) -> str:
    view, suit = pair.view, SUIT_WORDS[suit_letter(led)]
    lacks = {*view.lacks[pair.seat_name(seat)]}
    if len(pair.found.positions) == 1 and lacks >= {*card_names(led & view._options.deck.faces)}:
        return f"has already failed to follow in {suit}"
    return f"is out of {suit} in {_of_deals(pair.found.faces_held(seat) & led == 0)}"


def _of_deals(events: Array) -> str:
    return f"{events.mean():.0%} of the deals that fit the calls, the meld and the play"


def _of_match(pair: _Pair) -> Iterator[Difference | None]:
    if any(pair.view.score.values()):
        match = pair.each("match")
        yield pair.chance("match_won", match > 0, "this hand wins you the match", is_good=True)
        yield pair.chance("match_lost", match < 0, "this hand loses you the match", is_good=False)
