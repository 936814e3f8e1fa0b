"""Ranking the choices in a position, by playing each of them out in the same worlds."""

from collections.abc import Iterator, Sequence

import numpy as np

from pinochle_sim._bots.catalog import Bot
from pinochle_sim._bots.moves import decode
from pinochle_sim._bots.seat_view import SeatView, as_block, seat_views
from pinochle_sim._data import intervals
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._engine.lanes import cards_in
from pinochle_sim._engine.view import RETURN, SEND, View
from pinochle_sim._errors import InputError
from pinochle_sim._jit.records import Array
from pinochle_sim._position.advice import Advice, Choice
from pinochle_sim._position.parse import Position
from pinochle_sim._position.set_up import PositionTable
from pinochle_sim._position.try_moves import MoveTester, TriedMoves, read_worlds
from pinochle_sim._rules.cards import Cards, minus
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.seats import SEAT_NAMES, side_of
from pinochle_sim._runs.counts import read_seed


def advise_on_position(position: Position, table: Bot, worlds: object, seed: object) -> Advice:
    adviser, stage = Adviser(table, worlds, seed), PositionTable(position, table.options)
    adviser.check(stage.view(), "That meld is impossible.")
    for turn in range(len(position.plays)):
        stage.play_next()
        adviser.check(stage.view(), f"{stage.play_name(turn)} is impossible.")
    if stage.next_player != position.seat:
        raise InputError(
            f"It is {SEAT_NAMES[stage.next_player]}'s turn to play, not "
            f"{SEAT_NAMES[position.seat]}'s. Give every card played so far, and your own seat."
        )
    return adviser.rank(stage.view())


def advise_on_view(seen: SeatView, table: Bot, worlds: object, seed: object) -> Advice:
    adviser, view = Adviser(table, worlds, seed), as_block(seen)
    adviser.check(view, "That position is impossible.")
    return adviser.rank(view)


class Adviser:
    def __init__(self, table: Bot, worlds: object, seed: object) -> None:
        self._worlds, self._seed = read_worlds(worlds), read_seed(seed)
        self._table, self._tester = table, MoveTester(table)

    def check(self, view: View, fault: str) -> None:
        self._tester.check(view, fault)

    def rank(self, view: View) -> Advice:
        moves = self._tester.candidates(view)
        outcomes = self._tester.play_out(view, moves, self._worlds, f"advise {self._seed}")
        ((_, seen),) = seat_views(view, self._table.options)
        choices, worlds = tuple(_choices(view, moves, outcomes)), outcomes.ours.shape[1]
        return Advice(seen, choices, worlds, self._seed, table=self._tester.player.name)


def _choices(view: View, moves: Sequence[Cards], outcomes: TriedMoves) -> Iterator[Choice]:
    ours, theirs, match, worth = outcomes
    net = ours - theirs
    made = (ours if side_of(view.seat[0]) == side_of(view.bidder[0]) else theirs) > 0
    order = np.argsort(-worth.sum(axis=1), kind="stable")
    for index in order.tolist():
        yield Choice(
            move=decode(view.phase, moves[index]),
            net=intervals.mean_of(net[index]),
            against_best=intervals.mean_of(net[index] - net[order[0]]),
            score=intervals.mean_of(ours[index]),
            make_chance=_rate(made[index]),
            win_chance=_rate(match[index] > 0),
            loss_chance=_rate(match[index] < 0),
            meld_lost=_meld_lost(view, moves[index]) if view.phase in (SEND, RETURN) else None,
        )


def _meld_lost(view: View, gift: Cards) -> int:
    hand, trump = cards_in(view.hand, 0), view.trump[0]
    before, after = (meld_total(cards, trump, view.rules) for cards in (hand, minus(hand, gift)))
    return int(before - after)


def _rate(events: Array) -> Estimate:
    return intervals.rate(int(events.sum()), len(events))
