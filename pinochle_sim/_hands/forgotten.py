"""Filling in plays that were typed as `x`. A forgotten card is one that did not take its trick."""

import random
from collections.abc import Iterator, Sequence

from pinochle_sim._base.errors import InputError
from pinochle_sim._hands.facts import Facts, ImpossibleError, check_plays, position_from
from pinochle_sim._hands.position import SeatView
from pinochle_sim._rules.cards import ACES, COUNTER_FACES, Face, minus, plus, size, suits_of
from pinochle_sim._rules.seats import SEATS, WHO
from pinochle_sim._rules.text.notation import FACE_NAMES, gather
from pinochle_sim._rules.text.parsing import check_size
from pinochle_sim._rules.text.plays import players_of

FORGOTTEN = 0
_WAYS, _MOST_TRIES = 8, 2000
_OTHER_SUIT, _COUNTER, _ACE = 0.02, 0.4, 0.2
"""How much less likely each of these makes a card."""


def positions_from(facts: Facts) -> list[SeatView]:
    """A few of the likely ways in which the forgotten cards may have gone."""
    each = zip(players_in(facts), facts.plays, strict=False)
    own = [card for seat, card in each if seat == facts.seat]
    if size(facts.hand) == facts.options.deck.hand_size and FORGOTTEN not in own:
        facts = facts._replace(hand=minus(facts.hand, gather(own)))
    left = facts.options.deck.hand_size - len(own)
    check_size(size(facts.hand), [left], f"With those plays, {WHO[facts.seat]}'s hand")
    ways = [_Filler(facts, random.Random(way)).fill() for way in range(_WAYS)]
    return list(map(position_from, ways))


def players_in(facts: Facts) -> list[int]:
    """Who made each play, and then who is on turn."""
    plays, rest = facts.plays, len(facts.plays) % SEATS
    if FORGOTTEN in plays[len(plays) - rest :]:
        raise InputError("The cards of this trick are on the table, so name each of them.")
    seats = facts._replace(plays=()).turns()
    for start in range(0, len(plays), SEATS):
        trick = plays[start : start + SEATS]
        if not any(trick):
            raise InputError(f"Name the card that took trick {start // SEATS + 1}.")
        seats += players_of(trick, seats[-1], facts.trump)[1:]
    return seats


class _Filler:
    def __init__(self, facts: Facts, chance: random.Random) -> None:
        self._facts, self._chance, self._players = facts, chance, players_in(facts)
        self._tries = iter(range(_MOST_TRIES))

    def fill(self) -> Facts:
        plays = list(self._facts.plays)
        self._check(plays)
        for filled in self._ways(plays):
            return self._facts._replace(plays=tuple(filled))
        raise InputError("No cards fit the plays that are marked x. Check the others.")

    def _ways(self, plays: list[Face]) -> Iterator[list[Face]]:
        if FORGOTTEN not in plays:
            yield plays
            return
        turn = plays.index(FORGOTTEN)
        for card, _ in zip(self._likeliest(plays, turn), self._tries, strict=False):
            tried = [*plays[:turn], card, *plays[turn + 1 :]]
            try:
                self._check(tried)
            except ImpossibleError:
                continue
            yield from self._ways(tried)

    def _likeliest(self, plays: Sequence[Face], turn: int) -> list[Face]:
        """The cards that would leave the trick with its winner, in a weighted random order."""
        start, place = turn - turn % SEATS, turn % SEATS
        trick, trump = list(plays[start : start + SEATS]), self._facts.trump
        led, winner = suits_of(next(filter(None, trick))), players_of(trick, 0, trump)[-1]

        def wait(card: Face) -> float:
            rate = 1 if card & led else _OTHER_SUIT
            rate *= _ACE if card & ACES else _COUNTER if card & COUNTER_FACES else 1
            return self._chance.expovariate(rate)

        faces = (card for card in FACE_NAMES if card & self._facts.options.deck.faces)
        tricks = {card: [*trick[:place], card, *trick[place + 1 :]] for card in faces}
        return sorted(
            (c for c in tricks if players_of(tricks[c], 0, trump)[-1] == winner), key=wait
        )

    def _check(self, plays: Sequence[Face]) -> None:
        """As far as the first card that is still forgotten, knowing who holds the later ones."""
        facts, each = self._facts, list(zip(self._players, plays, strict=False))
        held = [gather(c for who, c in each if who == seat and c) for seat in range(SEATS)]
        held[facts.seat] = plus(held[facts.seat], facts.hand)
        check_plays(
            facts._replace(plays=tuple(plays[: [*plays, FORGOTTEN].index(FORGOTTEN)])), held
        )
