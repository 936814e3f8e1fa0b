"""Ranking the choices in a position, by playing each of them out in the same worlds."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from pinochle_sim._bots.catalog import PARTNER, Bot, built_in
from pinochle_sim._bots.expert.candidates import move_at
from pinochle_sim._bots.expert.constraints import homeless_faces
from pinochle_sim._bots.expert.every_move import can_happen, find_worlds, try_every_move
from pinochle_sim._bots.expert.sampler import MOST_DRAWS
from pinochle_sim._bots.expert.search import Search, match_bonus, new_search, seat_in_playouts
from pinochle_sim._bots.expert.settings import MOST_WORLDS, ExpertSettings
from pinochle_sim._bots.moves import decode
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.seat_view import seat_views
from pinochle_sim._data import intervals
from pinochle_sim._data.intervals import Estimate
from pinochle_sim._engine.lanes import cards_in
from pinochle_sim._engine.view import RETURN, SEND, Answers, View
from pinochle_sim._errors import InputError, listed
from pinochle_sim._jit.records import Array
from pinochle_sim._position.advice import Advice, Choice
from pinochle_sim._position.parse import Position
from pinochle_sim._position.refine_worlds import refine_worlds
from pinochle_sim._position.set_up import PositionTable
from pinochle_sim._rules.cards import Cards, minus
from pinochle_sim._rules.meld import meld_total
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEAT_NAMES, side_of
from pinochle_sim._rules.text.notation import card_names
from pinochle_sim._runs.counts import derived_seed, read_count, read_seed
from pinochle_sim._values import number_in


def read_table(typed: object, options: Options) -> Bot:
    bot = read_bot("standard" if typed is None else typed, options)
    if bot.has_own_code or bot.is_slow or PARTNER in bot.helpers:
        raise InputError(
            f"Advice plays out many thousands of hands with one bot in every seat, and "
            f"{bot.name!r} cannot do that. Name standard, club or easy as the table, with any "
            "settings of its own."
        )
    return bot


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


class Adviser:
    def __init__(self, table: Bot, worlds: object, seed: object) -> None:
        self._worlds = number_in(read_count(worlds, "worlds"), range(1, MOST_WORLDS + 1), "worlds")
        self._options, self._seed = table.options, read_seed(seed)
        self._standard, self._table = built_in("standard", table.options).player(), table.player()

    @cached_property
    def _search_state(self) -> Search:
        settings = ExpertSettings.new(worlds=self._worlds, infer=True)
        search = new_search(
            settings, self._standard.deciders, self._standard, self._options.rules()
        )
        search.sampler.draws = MOST_DRAWS
        seat_in_playouts(search, self._table)
        return search

    def check(self, view: View, fault: str) -> None:
        if can_happen(view, self._search_state):
            return
        if homeless := card_names(homeless_faces(self._search_state.sampler.constraints)):
            raise InputError(
                f"{fault} Whoever held the {listed(homeless)} would have had to meld or play it."
            )
        raise InputError(f"{fault} No deal of the hidden cards would allow it.")

    def rank(self, view: View) -> Advice:
        worlds = self._play_out(view)
        ((_, seen),) = seat_views(view, self._options)
        return Advice(
            seen, tuple(self._choices(view, worlds)), worlds, self._seed, table=self._table.name
        )

    def _play_out(self, view: View) -> int:
        """Leave every move's results in the search, and say in how many worlds."""
        view.luck[0] = derived_seed(f"advise {self._seed}") % 2**31
        worlds = find_worlds(view, self._search_state)
        if not worlds:
            raise InputError(
                "Too few deals of the hidden cards fit this position to find one. "
                "Check the meld, or leave out a seat's."
            )
        by_limits = self._table.name == "standard" and not view.rules.meld_bids_under
        refine_worlds(view, self._search_state, worlds, is_standard=by_limits)
        try_every_move(view, self._search_state, worlds, Answers.new())
        return worlds

    def _choices(self, view: View, worlds: int) -> Iterator[Choice]:
        moves, results = self._search_state.moves, self._search_state.playouts.results
        ours, theirs, match = (
            np.asarray(each)[: moves.count, :worlds].astype(np.int64)
            for each in (results.ours, results.theirs, results.match)
        )
        net = ours - theirs
        made = (ours if side_of(view.seat[0]) == side_of(view.bidder[0]) else theirs) > 0
        order = np.argsort(-(net + match_bonus(view, 0) * match).sum(axis=1), kind="stable")
        for index in order.tolist():
            move = move_at(moves, index)
            yield Choice(
                move=decode(view.phase, move),
                net=intervals.mean_of(net[index]),
                against_best=intervals.mean_of(net[index] - net[order[0]]),
                score=intervals.mean_of(ours[index]),
                make_chance=_rate(made[index]),
                win_chance=_rate(match[index] > 0),
                loss_chance=_rate(match[index] < 0),
                meld_lost=_meld_lost(view, move) if view.phase in (SEND, RETURN) else None,
            )


def _meld_lost(view: View, gift: Cards) -> int:
    hand, trump = cards_in(view.hand, 0), view.trump[0]
    before, after = (meld_total(cards, trump, view.rules) for cards in (hand, minus(hand, gift)))
    return int(before - after)


def _rate(events: Array) -> Estimate:
    return intervals.rate(int(events.sum()), len(events))
