"""All that advice depends on but the position: the rules, the players and the effort."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import islice
from typing import cast

from pinochle_sim._advice.outlook import ModelOutlook, bid_state_in
from pinochle_sim._base.counts import read_count, read_seed
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.values import one_word, plain_name
from pinochle_sim._bots.bidders import by_model, read_bidder
from pinochle_sim._bots.bot import Bot, built_in
from pinochle_sim._bots.catalog import LEARNED
from pinochle_sim._bots.estimators import CALIBRATED
from pinochle_sim._bots.other_players import (
    OtherPlayers,
    read_other_players,
    unsearching,
    without_networks,
)
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.seating import compile_with, players
from pinochle_sim._engine.view import CALL, TRUMP
from pinochle_sim._hands.facts import as_north
from pinochle_sim._hands.moves import Move, decode, encode
from pinochle_sim._hands.position import SeatView, as_block
from pinochle_sim._learning.calibrate.for_table import model_for
from pinochle_sim._rules.cards import SUITS, Cards
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._search.bid_model.model_file import Model, check_fit
from pinochle_sim._search.judge import KERNELS, Evaluation, Judge, Panel, Seating, TriedPlan

QUICK, NORMAL, DEEP = "quick", "normal", "deep"
WORLDS = {QUICK: 256, NORMAL: 2048, DEEP: 20_480}
"""At `quick` a network chooses the move, and these only put figures to it."""
MOST_WORLDS = 65_536
_REMEMBERED = 64
"""So many evaluations are kept, since a hint, a warning and a review may all want the same one."""


@dataclass(frozen=True)
class Adviser:
    """Any thread may ask it."""

    options: Options
    table: OtherPlayers
    you: Bot | None = None
    effort: str = NORMAL
    worlds: int = WORLDS[NORMAL]
    seed: int = 0
    own_bidder: Bot | None = None
    """A model or a formula of the user's, in place of the table's."""
    _threads: threading.local = field(default_factory=threading.local, compare=False, repr=False)

    @cached_property
    def bidder(self) -> Bot:
        """What gives the quick opinion of a call."""
        return self.own_bidder or by_model(model_for(self.table), self.options, CALIBRATED)

    @property
    def judge(self) -> Judge:
        if not hasattr(self._threads, "judge"):
            self._threads.judge = Judge(self.options, self._panel(), self.worlds, self.seed)
        return cast(Judge, self._threads.judge)

    def evaluate(self, *positions: SeatView) -> Evaluation:
        """Several positions are the ways that one with forgotten cards may be."""
        return self._evaluate(tuple(map(as_north, positions)))

    def best_move(self, position: SeatView) -> Move:
        return decode(position._phase, self.evaluate(position).best)

    def option(self, evaluation: Evaluation, move: Move) -> TriedPlan:
        """What comes of any legal move, in the same worlds."""
        plain = encode(evaluation.positions[0]._phase, move, self.options.deck)
        return self.judge.option(evaluation, plain if isinstance(plain, Cards) else Cards(plain))

    def you_are(self, *, after_call: bool) -> str:
        """Who makes the asker's later moves."""
        return self.you.name if self.you else self.table.name if after_call else LEARNED

    @cached_property
    def _evaluate(self) -> Callable[[tuple[SeatView, ...]], Evaluation]:
        def evaluate(positions: tuple[SeatView, ...]) -> Evaluation:
            trusted = self._quick_move(positions[0]) if self.effort == QUICK else None
            return self.judge.evaluate(positions, trusted=trusted)

        return lru_cache(maxsize=_REMEMBERED)(evaluate)

    def _quick_move(self, position: SeatView) -> Cards:
        if position._phase > TRUMP:
            return self.judge.quick_move(as_block(position))
        outlook = ModelOutlook(self.bidder, *bid_state_in(position))
        return Cards(outlook.call if position._phase == CALL else SUITS[outlook.trump])

    def _panel(self) -> Panel:
        for bot in filter(None, [*self.table.bots, self.you]):
            if bot.has_own_code:
                raise InputError(
                    f"Advice plays out many thousands of hands, and {bot.name!r} cannot do that. "
                    "Name one of pinsim's own bots, with any settings."
                )
        standard, learned = (built_in(kind, self.options) for kind in ("standard", LEARNED))
        needed = filter(None, [standard, learned, self.you, *self.table.bots])
        compile_with([*map(unsearching, needed)], *KERNELS)
        seated, is_slow = [], False
        for *bots, _ in self.table.kinds:
            after_call = [*map(unsearching, [self.you or bots[0], *bots])]
            after_move = [unsearching(self.you or learned), *after_call[1:]]
            seated += [standard, *map(without_networks, bots), *after_call, *after_move]
            is_slow |= any(bot.is_slow for bot in after_call)
        everyone = players(seated)  # All at once, so that the seatings share each bot's memory.
        fours = (everyone[first : first + SEATS] for first in range(0, len(everyone), SEATS))
        seatings = [Seating(share, *islice(fours, 3)) for *_, share in self.table.kinds]
        reads_sizes = any(bot.shows_meld for bot in self.table.bots)
        return Panel(seatings, learned.player(), reads_sizes, is_slow, learned.match_table)


def read_adviser(
    options: Options,
    table: object = None,
    *,
    you: object = None,
    effort: object = None,
    worlds: object = None,
    seed: object = None,
    model: object = None,
) -> Adviser:
    """A user's own model, or a table that has code of its own, can give only a quick opinion."""
    others = table if isinstance(table, OtherPlayers) else read_other_players(table, options)
    own = _read_model(model, table, options)
    is_only_quick = own is not None or any(bot.has_own_code for bot in others.bots)
    usual = QUICK if is_only_quick else NORMAL
    level = usual if effort is None else one_word(effort, [*WORLDS], "The effort")
    if own and (level != QUICK or you is not None):
        raise InputError(
            "A model gives a quick opinion, and plays nothing out. Leave out --effort and --you, "
            "or name a --table in its place."
        )
    return Adviser(
        options,
        others,
        None if you is None else read_bot(you, options),
        level,
        WORLDS[level] if worlds is None else read_count(worlds, "worlds", MOST_WORLDS),
        0 if seed is None else read_seed(seed),
        own,
    )


def _read_model(model: object, table: object, options: Options) -> Bot | None:
    if model is None or plain_name(model) == CALIBRATED:
        return None
    if table is not None:
        raise InputError(
            "A model is fitted to a table of its own. Give --model or --table, not both."
        )
    fitted = getattr(model, "_model", None)
    if isinstance(fitted, Model):
        check_fit(fitted, "that was just fitted", options)
        return by_model(fitted, options)
    return read_bidder(model, options)
