"""Real auctions in which North's calls are dictated, to learn what each call leads to."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, NamedTuple, Self

import numpy as np

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.seating import players, seat
from pinochle_sim._engine.auction import throw_in_misdeals
from pinochle_sim._engine.deal import deal_around
from pinochle_sim._engine.driver import play_out_in_python
from pinochle_sim._engine.lanes import (
    LANES,
    Lane,
    LongRow,
    Row,
    SeatCards,
    SideRows,
    cards_in,
    of_partnership,
    of_side,
)
from pinochle_sim._engine.lineup import Lineup, ask_seats, extent_read_by, line_up, play_out
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands, side_total_at
from pinochle_sim._engine.steps import ALL_LEGAL, apply, begin, dictate, observe
from pinochle_sim._engine.table import Table, new_table
from pinochle_sim._engine.view import BY_PLACE_WITH_LUCK, CALL, DONE, MAX_CALLS, SEND, TRUMP, roll
from pinochle_sim._hands.bid_state import (
    FIELDS,
    BidStates,
    in_columns,
    set_state,
    state_in,
    states_in_tenths,
)
from pinochle_sim._jit.bits import only_if, pick
from pinochle_sim._jit.compile import Kernel, inline, kernel
from pinochle_sim._jit.structs import Array, Ints, Struct, Structs
from pinochle_sim._rules.auction import PASS, is_legal_call, legal_trumps, lowest_bid, whole_steps
from pinochle_sim._rules.decks import Deck
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.scoring import is_on_board
from pinochle_sim._rules.seats import EVERY_SEAT, NORTH, SIDES, left_of, side_of

# What North does at its moment. With `WATCH` it is not forced at all, and the moment is the last
# call of whoever takes the contract.
PASS_NOW, BID_ONCE, BID_ON, WATCH = range(4)

# A block waits for its longest auction, so to outlast a double run North takes long strides.
_PATIENCE, _STRIDE = 40, 10
"""In calls, and in counters."""
_JUMP_ODDS, _LONGEST_JUMP, _JUMP_DRAW = 3, 10, 255
_BLOCKS_BETWEEN_STOPS = 64


class Forcing(Struct):
    """What is the same for every deal."""

    kind: int
    jumps: bool
    """Whether seats sometimes jump, as people do and bots do not."""
    call_count: int
    calls: Annotated[Ints, MAX_CALLS]
    """Calls that are made first, whatever the bots would do."""


class Bids(Struct):
    row: Row
    """For `ask_at`: the high bids to ask about, and then the calls that would be made."""


class ForcedBlock(Struct):
    hand: LongRow
    fixed: SeatCards
    score: SideRows
    price: Row
    """North bids until a bid costs this much, and that turn is its moment."""
    trump: Row
    """What North names if it takes the contract; 0 for its own choice."""
    bids: Bids


class Outcome(Struct):
    """What came of the moment, for the side whose moment it was. `Outcomes` has the same fields."""

    reached: Row
    """Whether the moment came. If not, the rest means nothing."""
    declares: Row
    """Whether the seat itself took the contract, and could name a trump."""
    bidders: Row
    """Whether its side did."""
    bid: Row
    trump: Row
    meld: Row
    counters: Row
    total: Row
    our_score: Row
    their_score: Row
    states: BidStates


class Outcomes(NamedTuple):
    """Many results, with a column for each."""

    reached: Array
    declares: Array
    bidders: Array
    bid: Array
    trump: Array
    meld: Array
    counters: Array
    total: Array
    our_score: Array
    their_score: Array
    states: Array

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate(each, axis=-1) for each in zip(*parts, strict=True)))

    def where(self, wanted: Array | slice) -> Self:
        return type(self)(*(each[..., wanted] for each in self))

    def in_tenths(self, deck: Deck) -> Self:
        names = "bid", "meld", "counters", "total", "our_score", "their_score"
        points = {name: getattr(self, name) * deck.tenths for name in names}
        return self._replace(states=states_in_tenths(self.states, deck), **points)

    @property
    def earned(self) -> Array:
        """The total, or for a side that forfeited all of it, what that would have been."""
        return np.where(self.total == 0, self.meld + self.counters, self.total)

    @property
    def lead(self) -> Array:
        return np.subtract(self.our_score, self.their_score)


def bids_in_python(bot: Bot) -> bool:
    deciders = (each for player in players(seat(bot, bot)) for each in player.deciders[:SEND])
    return not all(isinstance(each.decide, Kernel) for each in deciders)


class ForcedTable:
    def __init__(self, bots: Sequence[Bot], rules: Rules, seed: int) -> None:
        self.table, self._sheet = new_table(rules, seed), Scoresheet.new()
        self._rules, self._slow = rules, any(bot.is_slow for bot in bots)
        self.seated = players(bots)
        self.table.extent = min(extent_read_by(self.seated), BY_PLACE_WITH_LUCK)  # For the jumps.
        self._lineup, self.bidders = line_up(self.seated), line_up(self.seated, (CALL, TRUMP))

    def play(self, forcing: Forcing, blocks: Array, count: int) -> Outcomes:
        """Play the blocks, and give the results of their first `count` deals."""
        # A total is wanted even of a hopeless contract, which is set whether or not it is played.
        in_force, is_for_score = self.table.views.rules, forcing.kind in (PASS_NOW, BID_ONCE)
        in_force.throw_in = self._rules.throw_in * is_for_score
        in_force.meld_to_play = self._rules.meld_to_play * is_for_score
        results = Outcome.array(len(blocks))
        step = 1 if self._slow else _BLOCKS_BETWEEN_STOPS
        for start in range(0, len(blocks), step):
            check_stop()
            self._play_blocks(forcing, blocks[start : start + step], results[start : start + step])
        rows = in_columns(results, count)
        return Outcomes._make([*rows[:-FIELDS], rows[-FIELDS:]])

    def _play_blocks(self, forcing: Forcing, blocks: Array, results: Array) -> None:
        table, sheet = self.table, self._sheet
        if self.bidders is None:
            open_block(table, blocks[0])
            overrule = partial(_overrule, table, forcing, blocks[0], results[0])
            play_out_in_python(table, self.seated, overrule=overrule)
            _record_outcome(table, forcing, sheet, results[0])
            return
        try:
            if self._lineup is None:
                _force_auction(table, self.bidders, forcing, blocks[0], results[0])
            elif _play_forced(table, self._lineup, forcing, blocks, sheet, results):
                return
        except Exception:
            if table.views.phase != DONE:  # If a bot raised it, this names the hand.
                play_out_in_python(table, self.seated)
            raise
        play_out_in_python(table, self.seated)  # After an illegal decision, it raises.
        _record_outcome(table, forcing, sheet, results[0])


@kernel
def open_block(table: Table, forced: ForcedBlock) -> None:
    for lane in range(LANES):
        table.hand[lane], table.live[lane] = forced.hand[lane], 1
        for side in range(SIDES):
            table.views.score[side, lane] = forced.score[side, lane]
    deal_around(table, forced.fixed, table.views.rules)
    begin(table)
    throw_in_misdeals(table)


@inline
def ask_at(table: Table, bidders: Lineup, bids: Bids) -> None:
    """Ask for each seat's call as if the high bid were this. An unopened auction stays so."""
    view = table.views
    for lane in range(LANES):
        view.bid[lane], bids.row[lane] = (
            only_if(view.bid[lane] != 0, bids.row[lane]),
            view.bid[lane],
        )
    ask_seats(table, bidders)
    for lane in range(LANES):
        view.bid[lane], bids.row[lane] = bids.row[lane], table.answers.choice[lane]


@inline
def _jump(table: Table, lane: Lane) -> int:
    steps = roll(table.views, lane, _JUMP_DRAW, _JUMP_ODDS * _LONGEST_JUMP) + 1
    return only_if(steps <= _LONGEST_JUMP, steps * table.views.rules.counter)


@inline
def _ask_with_jumps(table: Table, bidders: Lineup, bids: Bids) -> None:
    """A seat jumps only to a bid that it would have made anyway."""
    calls = table.answers.choice
    observe(table, EVERY_SEAT)
    for lane in range(LANES):
        bids.row[lane] = whole_steps(table.views.bid[lane] + _jump(table, lane), table.views.rules)
    ask_at(table, bidders, bids)
    ask_seats(table, bidders)
    for lane in range(LANES):
        calls[lane] = only_if(calls[lane] != PASS, max(calls[lane], bids.row[lane]))


@inline
def _note_state(table: Table, result: Outcome, lane: Lane) -> None:
    result.reached[lane] = 1
    set_state(result.states, lane, state_in(table.views, lane))


@kernel
def _force_calls(
    table: Table, forcing: Forcing, forced: ForcedBlock, rules: Rules, result: Outcome
) -> None:
    view, calls = table.views, table.answers.choice
    kind, jumps = forcing.kind, forcing.jumps
    stride = only_if(view.turn >= _PATIENCE, _STRIDE * rules.counter)
    for lane in range(LANES):
        asked, high_bid, own = view.asked[lane] != 0, view.bid[lane], calls[lane]
        is_forced = asked & (view.seat[lane] == NORTH) & (kind != WATCH)
        waiting = is_forced & (result.reached[lane] == 0)
        now = waiting & (lowest_bid(high_bid, rules) >= forced.price[lane])
        bid = lowest_bid(high_bid, rules) + only_if(not now, stride)
        bid += only_if(jumps & waiting & (not now) & (high_bid != 0), _jump(table, lane))
        shows_meld = waiting & (not now) & (own < rules.meld_bids_under)
        bid = max(whole_steps(bid, rules), only_if(shows_meld, own))
        bid = only_if(is_legal_call(bid, high_bid, rules) & (not (now & (kind == PASS_NOW))), bid)
        calls[lane] = pick(waiting | is_forced & (kind == BID_ON), bid, own)
        if now | asked & (kind == WATCH) & (own != PASS):
            _note_state(table, result, lane)


@inline
def _force_trump(table: Table, kind: int, forced: ForcedBlock, result: Outcome) -> None:
    view, suits = table.views, table.answers.choice
    for lane in range(LANES):
        if view.asked[lane] and (kind == WATCH or view.seat[lane] == NORTH):
            allowed = legal_trumps(cards_in(view.hand, lane), view.rules)
            suits[lane] = forced.trump[lane] & allowed or suits[lane]
            if not view.have_bid[lane]:  # A stuck dealer has no call, so this is its moment.
                _note_state(table, result, lane)


@kernel
def _overrule(table: Table, forcing: Forcing, forced: ForcedBlock, result: Outcome) -> None:
    observe(table, EVERY_SEAT)
    if table.views.phase == CALL:
        _force_calls(table, forcing, forced, table.views.rules, result)
    else:
        _force_trump(table, forcing.kind, forced, result)


@kernel
def _force_auction(
    table: Table, bidders: Lineup, forcing: Forcing, forced: ForcedBlock, result: Outcome
) -> bool:
    """Deal, call and name trump. Return False at a bot's illegal decision."""
    view = table.views
    open_block(table, forced)
    for turn in range(forcing.call_count):
        dictate(table, forcing.calls[turn])
    while view.phase <= TRUMP:
        if forcing.jumps and view.phase == CALL:
            _ask_with_jumps(table, bidders, forced.bids)
        else:
            ask_seats(table, bidders)
        _overrule(table, forcing, forced, result)
        if apply(table) != ALL_LEGAL:
            return False
    return True


@kernel
def _record_outcome(table: Table, forcing: Forcing, sheet: Scoresheet, result: Outcome) -> None:
    score_hands(table, sheet)
    watching = forcing.kind == WATCH
    for lane in range(LANES):
        bidder, contract = sheet.bidder[lane], sheet.bid[lane] != 0
        who = pick(watching, bidder, NORTH)
        result.declares[lane] = (sheet.has_trump[lane] != 0) & (bidder == who)
        result.bidders[lane] = contract & (side_of(bidder) == side_of(who))
        result.bid[lane], result.trump[lane] = sheet.bid[lane], sheet.trump[lane]
        result.meld[lane] = of_partnership(sheet.meld, who, lane)
        result.counters[lane] = of_side(sheet.counters, side_of(who), lane)
        has_meld = is_on_board(result.meld[lane], table.views.rules)
        result.total[lane] = only_if(has_meld, side_total_at(table, side_of(who), lane))
        result.our_score[lane] = of_side(sheet.score, side_of(who), lane)
        result.their_score[lane] = of_side(sheet.score, side_of(left_of(who)), lane)


@kernel
def _play_forced(
    table: Table,
    lineup: Lineup,
    forcing: Forcing,
    blocks: Structs[ForcedBlock],
    sheet: Scoresheet,
    results: Structs[Outcome],
) -> bool:
    for block in range(len(blocks)):
        result = results[block]
        if not (
            _force_auction(table, lineup, forcing, blocks[block], result)
            and play_out(table, lineup)
        ):
            return False
        _record_outcome(table, forcing, sheet, result)
    return True
