"""Playing moves out in the same worlds, at a table of one kind of bot."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pinochle_sim._bots.catalog import PARTNER, Bot, built_in
from pinochle_sim._bots.expert.candidates import move_at
from pinochle_sim._bots.expert.constraints import homeless_faces
from pinochle_sim._bots.expert.every_move import (
    can_happen,
    find_worlds,
    list_every_move,
    try_every_move,
)
from pinochle_sim._bots.expert.sampler import MOST_DRAWS
from pinochle_sim._bots.expert.search import Search, match_bonus, new_search, seat_in_playouts
from pinochle_sim._bots.expert.settings import MOST_WORLDS, ExpertSettings
from pinochle_sim._bots.master import Master, MasterSettings, new_master, place_for_advice
from pinochle_sim._bots.moves import move_in
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.lanes import set_cards_in
from pinochle_sim._engine.view import CALL, CARD, Answers, View
from pinochle_sim._errors import InputError, listed
from pinochle_sim._jit.records import Array
from pinochle_sim._position.refine_worlds import refine_worlds
from pinochle_sim._rules.cards import Cards, Face
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.notation import card_names
from pinochle_sim._runs.counts import derived_seed, read_count
from pinochle_sim._values import number_in

_MOST_BY_NETWORKS = 32


def read_table(typed: object, options: Options) -> Bot:
    bot = read_bot("standard" if typed is None else typed, options)
    is_too_slow = bool(bot.helpers) if bot.has_networks else bot.is_slow
    if bot.has_own_code or is_too_slow or PARTNER in bot.helpers:
        raise InputError(
            f"Advice plays out many thousands of hands with one bot in every seat, and "
            f"{bot.name!r} cannot do that. Name standard, club, easy, learned or master as the "
            "table, with any settings of its own."
        )
    return bot


def read_worlds(typed: object) -> int:
    return number_in(read_count(typed, "worlds"), range(1, MOST_WORLDS + 1), "worlds")


class TriedMoves(NamedTuple):
    """Each has a row for a move and a column for a world."""

    ours: Array
    theirs: Array
    match: Array
    """1 if that won the match, and -1 if it lost it."""
    worth: Array
    """The net score, with a bonus for winning the match or a penalty for losing it."""


class MoveTester:
    """It has working memory, so each thread needs its own."""

    def __init__(self, table: Bot) -> None:
        self._table, self._standard = table, built_in("standard", table.options).player()
        self.player = table.by_networks() if table.has_networks else table.player()

    @cached_property
    def _master(self) -> Master | None:
        """Networks are too slow to replay the hand in each world, so one places the cards."""
        if not self._table.has_networks:
            return None
        settings, rules = MasterSettings.new(places=True), self._table.options.rules()
        return new_master(settings, self._table.weights, self.player, self._standard, rules)

    @cached_property
    def _search(self) -> Search:
        settings, rules = ExpertSettings.new(infer=True), self._table.options.rules()
        if self._master is None:
            search = new_search(settings, self._standard.deciders, self._standard, rules)
        else:
            search = self._master.search
        search.sampler.draws = MOST_DRAWS
        seat_in_playouts(search, self.player)
        return search

    def _place_cards(self, view: View) -> None:
        if self._master is not None and view.phase == CARD:
            place_for_advice(view, self._master, Answers.new())

    def check(self, view: View, fault: str) -> None:
        self._place_cards(view)
        if can_happen(view, self._search):
            return
        if homeless := card_names(homeless_faces(self._search.sampler.constraints)):
            raise InputError(
                f"{fault} Whoever held the {listed(homeless)} would have had to meld or play it."
            )
        raise InputError(f"{fault} No deal of the hidden cards would allow it.")

    def candidates(self, view: View) -> list[Cards]:
        """Every move, or in the exchange the most promising. A usual move comes first."""
        list_every_move(view, self._search, Answers.new())
        listed_moves = self._search.moves
        moves = [_plain(move_at(listed_moves, index)) for index in range(listed_moves.count)]
        if self._master is None:
            return moves
        decider, answers = self.player.deciders[view.phase], Answers.new()
        decider.decide(view, decider.settings, answers)
        return [*dict.fromkeys([_plain(move_in(answers, 0, view.phase)), *moves])][
            :_MOST_BY_NETWORKS
        ]

    def play_out(
        self,
        view: View,
        moves: Sequence[Cards],
        worlds: int,
        purpose: str,
        next_leads: Sequence[Face] = (),
    ) -> TriedMoves:
        """In up to so many worlds. The same `purpose` gives the same ones.

        In play, `next_leads` may give for each move the seat's next lead, or 0 to leave it open.
        """
        search = self._search
        view.luck[0], search.settings.worlds = derived_seed(purpose) % 2**31, worlds
        self._place_cards(view)
        if not (found := find_worlds(view, search)):
            raise InputError(
                "Too few deals of the hidden cards fit this position to find one. "
                "Check the meld, or leave out a seat's."
            )
        has_evidence = view.phase != CALL or view.turn
        if has_evidence and self._master is None:
            by_limits = self.player.name == "standard" and not view.rules.meld_bids_under
            refine_worlds(view, search, found, is_standard=by_limits)
        search.moves.count, search.playouts.has_plans = len(moves), any(next_leads)
        for index, card in enumerate(next_leads):
            search.playouts.plans[index] = card
        for index, move in enumerate(moves):
            set_cards_in(search.moves.cards, index, move)
        try_every_move(view, search, found)
        results = search.playouts.results
        ours, theirs, match = (
            np.asarray(each)[: len(moves), :found].astype(np.int64)
            for each in (results.ours, results.theirs, results.match)
        )
        return TriedMoves(ours, theirs, match, ours - theirs + match_bonus(view, 0) * match)


def _plain(move: Cards) -> Cards:
    return Cards(*map(int, move))
