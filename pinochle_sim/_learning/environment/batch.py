"""`BatchEnv`: thousands of hands, stepped together by a program that is learning to play."""

import weakref
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import find_spec
from types import MappingProxyType, ModuleType
from typing import Any, NamedTuple

import numpy as np

from pinochle_sim._base.children import ending_children
from pinochle_sim._base.counts import Count, read_count, read_seed
from pinochle_sim._base.errors import InputError, listed
from pinochle_sim._base.values import Whole, number_in
from pinochle_sim._bots.bot import PARTS_OF_PLAY, Bot, built_in
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.seating import players
from pinochle_sim._engine.driver import ask_in_python, blaming_bots
from pinochle_sim._engine.faults import illegal_decision
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import line_up, passes
from pinochle_sim._engine.steps import ALL_LEGAL, observe
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import CALL, CARD, DECISIONS, Answers
from pinochle_sim._hands.position import SeatView, seat_views
from pinochle_sim._jit.bits import bit
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.environment import stages
from pinochle_sim._learning.environment.encoding import (
    ACTION_NAMES,
    ACTIONS,
    FEATURES,
    LAYOUT,
    VERSION,
)
from pinochle_sim._learning.environment.kept_hands import KeptHands, load, save
from pinochle_sim._learning.environment.stages import (
    CLOSING,
    LEARNERS,
    TURNS,
    UNDEALT,
    HandState,
    Stepping,
)
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import EVERY_SEAT
from pinochle_sim._rules.text.house import RulesSource, read_options

MOST_HANDS = 500_000
_MOST_IDLE_DEALS = 1000


class BatchStep(NamedTuple):
    """Each array has a row for each hand, and is new at every step."""

    observation: Array
    """What the seat on turn knows, as bytes. See `BatchEnv.layout`."""
    legal: Array
    """Whether it may take each action."""
    seat: Array
    """That seat, from 0 for North to 3 for West."""
    done: Array
    """Whether a hand has just ended there. The rest then describe the next hand."""
    reward: Array
    """For each seat, its side's score for the hand that ended, in points."""
    hand: Array
    """The number of the hand in play, whose deal is the one that `simulate` gives it."""


class BatchEnv:
    """So many separate hands, each of which waits for a move from the learner.

    Args:
        hands: How many are in play at once.
        ns, ew, north, east, south, west: Bots for some seats. The learner holds the others.
        bidding, exchange, play: A bot to take that part of the game over, at the learner's seats.

    The rest are as for `simulate`.
    """

    version = VERSION
    """That of the observations and the actions."""
    layout: Mapping[str, slice] = MappingProxyType(LAYOUT)
    """Where each fact is in an observation."""
    actions = ACTION_NAMES

    def __init__(
        self,
        hands: Count,
        seed: Whole | None = None,
        *,
        ns: object = None,
        ew: object = None,
        north: object = None,
        east: object = None,
        south: object = None,
        west: object = None,
        bidding: object = None,
        exchange: object = None,
        play: object = None,
        deck: str | None = None,
        rules: RulesSource = None,
        min_bid: Whole | None = None,
        pass_cards: Whole | None = None,
        target: Whole | None = None,
    ) -> None:
        options = read_options(
            rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target
        )
        count = read_count(hands, "hands", MOST_HANDS)
        bots = _read_bots(options, (ns, ew), (north, east, south, west))
        self._options = options
        named = {"ns": ns, "ew": ew, "north": north, "east": east, "south": south, "west": west}
        parts = dict(zip(PARTS_OF_PLAY, (bidding, exchange, play), strict=True))
        self._bots_typed = {
            name: bot.__file__ if isinstance(bot, ModuleType) else bot
            for name, bot in (named | parts).items()
        }
        self._seed = read_seed(seed)
        self._table = new_table(options.rules(), 0)
        self._hands = HandState.array(count)
        self._kept, self._stage = KeptHands(self._table, options, count), self._hands["stage"]
        helpers = {
            part: read_bot(parts[part], options) for part in parts if parts[part] is not None
        }
        helped = {phase for part in helpers for phase in PARTS_OF_PLAY[part]}
        seats = sum(bit(seat) for seat, bot in enumerate(bots) if bot is None)
        learners = [seats * (phase not in helped) for phase in range(DECISIONS)]
        self._stepping = Stepping.new(learners=learners, stride=count)
        # Where the learner decides no bot is asked, so any may stand there.
        seated = [bot or replace(built_in("random", options), helpers=helpers) for bot in bots]
        self._seated = players(seated)
        is_compiled = (helpers or any(bots)) and not any(bot.has_own_code for bot in seated)
        self._lineup = line_up(self._seated) if is_compiled else None
        self._last: BatchStep | None = None
        lifetime = ExitStack()
        if any(bot.programs for bot in seated):
            lifetime.enter_context(ending_children())
        self._close = weakref.finalize(self, lifetime.close)

    def __getstate__(self) -> dict[str, Any]:
        """The table and the bots hold addresses, so a copy sets them up again."""
        return {
            "arguments": {"seed": self._seed, "rules": self._options.by_name(), **self._bots_typed},
            "hands": {name: self._hands[name].copy() for name in self._hands.dtype.names or ()},
            "kept": self._kept.contents,
            "step": self._last and (self._last, self._allowed),
        }

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        BatchEnv.__init__(self, len(state["hands"]["number"]), **state["arguments"])
        self._use_seed()
        for name, values in state["hands"].items():
            self._hands[name] = values
        self._kept.contents = state["kept"]
        if state["step"]:
            self._last, self._allowed = state["step"]

    @property
    def seed(self) -> int:
        return self._seed

    def reset(self, seed: Whole | None = None) -> BatchStep:
        """Start again from hand 0, with another seed if one is given."""
        self._seed = self._seed if seed is None else read_seed(seed)
        self._use_seed()
        self._hands["number"] = np.arange(-len(self._hands), 0)
        return self._skip_hands()

    def step(self, actions: Any) -> BatchStep:
        """Make one move in every hand. If any is illegal, none is made."""
        chosen = self._checked(actions)
        self._start_step()
        by_stage, kept = np.argsort(self._stage, kind="stable").astype(np.int32), self._kept
        on_table = self._table, kept.words, kept.keeping, kept.numbers, self._stepping
        stages.move_learners(by_stage, chosen, *on_table, *self._outputs())
        self._play_on()
        return self._finish_step()

    def view(self, row: int) -> SeatView:
        """What the seat on turn in one row knows. A gift that is half chosen is not in it."""
        self._last_step()
        rows = np.array([number_in(row, range(len(self._hands)), "The row")], np.int32)
        self._kept.choose(rows)
        self._load(int(self._stage[rows[0]]) - LEARNERS, with_history=True)
        observe(self._table, EVERY_SEAT)
        ((_, view),) = seat_views(self._table.views, self._options)
        return view

    def close(self) -> None:
        """End any programs that play in it. That also happens once it is no longer in use."""
        self._close()

    def _use_seed(self) -> None:
        self._table.seed = int(np.uint64(self._seed).view(np.int64))

    def _skip_hands(self) -> BatchStep:
        """Deal the next hand in every row."""
        self._hands["number"] += len(self._hands)
        self._stage[:] = UNDEALT
        self._start_step()
        self._play_on()
        return self._finish_step(is_first=True)

    def _last_step(self) -> BatchStep:
        if self._last is None:
            raise InputError("Call reset() first, and again after any error from a bot.")
        return self._last

    def _checked(self, actions: Any) -> Array:
        self._last_step()
        chosen, count = np.asarray(actions), len(self._hands)
        if chosen.shape != (count,) or chosen.dtype.kind not in "iu":
            raise InputError(
                f"The actions must be {count:,} integers, one for each hand, and not an array of "
                f"{chosen.dtype} with the shape {chosen.shape}."
            )
        within = chosen.clip(0, ACTIONS - 1).astype(np.int32)
        for row in np.flatnonzero(~self._allowed[np.arange(count), within] | (within != chosen))[
            :1
        ]:
            legal = listed(
                f"{at} ({ACTION_NAMES[at]})" for at in np.flatnonzero(self._allowed[row])
            )
            raise InputError(f"Action {chosen[row]} is illegal in row {row}. Choose {legal}.")
        return within

    def _start_step(self) -> None:
        count, self._last = len(self._hands), None
        self._observations = np.empty(count * FEATURES, np.uint8)
        self._legal = np.empty(count * ACTIONS, np.uint8)
        for name in ("is_done", "reward_ns", "reward_ew"):
            self._hands[name] = 0

    def _finish_step(self, *, is_first: bool = False) -> BatchStep:
        hands, count = self._hands, len(self._hands)
        self._allowed = self._legal.view(bool).reshape(count, ACTIONS)
        reward = np.stack(2 * [hands["reward_ns"], hands["reward_ew"]], axis=1)
        self._last = BatchStep(
            self._observations.reshape(count, FEATURES),
            self._allowed.copy(),
            hands["seat"].copy(),
            (hands["is_done"] != 0) & (not is_first),
            reward * (not is_first),
            hands["number"].copy(),
        )
        return self._last

    def _blocks(self, rows: Array) -> Iterator[tuple[int, Array]]:
        """The rows, in blocks that are each at one stage."""
        rows = rows[np.argsort(self._stage[rows], kind="stable")]
        at = self._stage[rows]
        starts = [0, *(np.flatnonzero(np.diff(at)) + 1).tolist()]
        for start, stop in zip(starts, [*starts[1:], len(rows)], strict=True):
            for first in range(start, stop, LANES):
                yield int(at[start]), rows[first : min(first + LANES, stop)]

    def _play_on(self) -> None:
        """Deal, and let the bots move, until the learner is on turn in every hand."""
        first = self._hands["number"].max()
        while len(waiting := np.flatnonzero(self._stage < LEARNERS).astype(np.int32)):
            for stage, rows in self._blocks(waiting):
                self._kept.choose(rows)
                self._move_on(stage)
            if self._hands["number"].max() - first > _MOST_IDLE_DEALS * len(self._hands):
                raise InputError("With these rules and bots, the learner never has a move to make.")

    def _move_on(self, stage: int) -> None:
        phase, turn = -1, 0  # There is no move to add to the history.
        if stage == UNDEALT:
            stages.take_up(self._table, self._hands, self._kept.keeping, CALL, 0)
            stages.deal(self._table, self._stepping)
        elif stage == CLOSING:
            self._load(stages.stage_of(CALL, 0), with_history=False)
            stages.close(self._table)
        else:
            phase, turn = self._load(stage, with_history=True)
            with blaming_bots(self._table, self._seated, in_match=False):
                if self._lineup is None:
                    ask_in_python(self._table, passes(self._seated, phase), Answers.new())
                else:
                    stages.ask_bots(self._table, self._lineup)
                if (lane := stages.apply_answers(self._table)) != ALL_LEGAL:
                    raise illegal_decision(self._table, lane)
        kept = self._kept
        save(kept.words, kept.keeping, phase, turn, kept.numbers)
        stages.settle(self._table, self._stepping, kept.keeping, 0, *self._outputs())

    def _load(self, stage: int, *, with_history: bool) -> tuple[int, int]:
        (phase, turn), kept = divmod(stage - TURNS, TURNS), self._kept
        load(kept.numbers, kept.keeping, turn * (phase == CARD), with_history, kept.words)
        stages.take_up(self._table, self._hands, kept.keeping, phase, turn)
        return phase, turn

    def _outputs(self) -> tuple[Array, Array, Array]:
        return self._hands, self._observations, self._legal


def pettingzoo_env(
    seed: Whole | None = None, *, render_mode: str | None = None, **table: Any
) -> Any:
    """A PettingZoo environment in which an episode is one hand. It takes what `BatchEnv` does."""
    if not find_spec("pettingzoo"):
        raise InputError(
            "This needs the pettingzoo extra, which is not installed. In pinsim's checkout, run: "
            'pip install ".[pettingzoo]"'
        )
    from pinochle_sim._learning.environment.aec import PinochleEnv

    return PinochleEnv(BatchEnv(1, seed, **table), render_mode)


def _read_bots(
    options: Options, sides: tuple[object, object], seats: tuple[object, ...]
) -> list[Bot | None]:
    ns, ew = (None if typed is None else read_bot(typed, options) for typed in sides)
    by_side = ns, ew, ns and ns.partner, ew and ew.partner
    each = zip(seats, by_side, strict=True)
    bots = [usual if typed is None else read_bot(typed, options) for typed, usual in each]
    if all(bots):
        raise InputError("Every seat has a bot. Leave at least one for the learner.")
    return bots
