"""What comes of a plan in each of the judge's worlds."""

from collections.abc import Sequence
from typing import NamedTuple

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._engine.lanes import LANES, Lane, of_partnership, set_cards_at, set_cards_in
from pinochle_sim._engine.lineup import Lineup
from pinochle_sim._engine.positions import copy_position
from pinochle_sim._engine.scoresheet import side_total_at
from pinochle_sim._engine.table import Table
from pinochle_sim._engine.view import View
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.structs import Array, Struct, Structs
from pinochle_sim._rules.cards import Cards, Face, Suit, cards_of
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.scoring import bidding_score, is_made, set_award
from pinochle_sim._rules.seats import EW, NORTH, NS, SEATS, partner_of
from pinochle_sim._search.match_table import Stakes, stakes_at, worth_of
from pinochle_sim._search.playouts import Playouts, finish_hands
from pinochle_sim._search.worlds.world import (
    LEFT_OVER,
    RETURNED,
    SENT,
    World,
    by_seating,
    cards_in_world,
)


class MovePlan(NamedTuple):
    """A move, and what North means to do after it. Its bot does the rest."""

    move: Cards
    limit: int = 0
    trump: Suit = 0
    next_lead: Face = 0


class Ending(Struct):
    """For North's side."""

    family: int
    """Its world's."""
    worth: int
    ours: int
    theirs: int
    match: int
    """1 if the hand won the match, and -1 if it lost it."""
    made: int
    bidder: int
    # These are for a plan that starts with a card.
    trick_winner: int
    trick_face: int
    trick_points: int
    # These are for one that starts earlier.
    partners_meld: int
    meld_kinds: int
    dropped_out: int
    declares: int
    bid: int
    meld: int
    counters: int
    total: int
    their_total: int


@inline
def _set_up(world: World, move: Cards, table: Table, lane: Lane) -> None:
    table.answers.choice[lane] = move.once
    set_cards_in(table.answers.cards, lane, move)
    set_cards_in(table.sent, lane, cards_in_world(world, SENT))
    set_cards_in(table.returned, lane, cards_in_world(world, RETURNED))
    for seat in range(SEATS):
        set_cards_at(table.hands, seat, lane, cards_in_world(world, LEFT_OVER + seat))
        table.luck[seat, lane] = world.luck[seat]


@inline
def _note(outcome: Ending, playouts: Playouts, lane: Lane, stakes: Stakes) -> None:
    sheet, table = playouts.sheet, playouts.table
    outcome.worth = worth_of(playouts.match_table, stakes, sheet, lane, NS, table.views.rules)
    outcome.match = int(sheet.outcome[lane] == NS) - int(sheet.outcome[lane] == EW)
    outcome.ours, outcome.theirs = sheet.score[NS, lane], sheet.score[EW, lane]
    outcome.made, outcome.bid = sheet.made[lane], sheet.bid[lane]
    outcome.bidder, outcome.trick_winner = sheet.bidder[lane], playouts.trick_winner[lane]
    outcome.trick_face, outcome.trick_points = (
        playouts.trick_face[lane],
        playouts.trick_points[lane],
    )
    outcome.partners_meld = sheet.meld[partner_of(NORTH), lane]
    outcome.meld_kinds = sheet.meld_kinds[NORTH, lane] | sheet.meld_kinds[partner_of(NORTH), lane]
    outcome.dropped_out = playouts.dropped_out[lane]
    outcome.declares = sheet.bid[lane] != 0 and sheet.bidder[lane] == NORTH
    outcome.meld, outcome.counters = (
        of_partnership(sheet.meld, NORTH, lane),
        sheet.counters[NS, lane],
    )
    outcome.total, outcome.their_total = (
        side_total_at(table, NS, lane),
        side_total_at(table, EW, lane),
    )


@kernel
def play_worlds(
    view: View,
    playouts: Playouts,
    lineup: Lineup,
    plan: tuple[int, int, int, int, int],
    worlds: Structs[World],
    outcomes: Structs[Ending],
) -> None:
    move, next_lead = cards_of(plan[0], plan[1], plan[2], plan[3]), plan[4]
    stakes = stakes_at(playouts.match_table, view, 0, NS)
    for start in range(0, len(worlds), LANES):
        copy_position(view, 0, playouts.table)
        for lane in range(LANES):  # Lanes to spare repeat the last world.
            _set_up(worlds[min(start + lane, len(worlds) - 1)], move, playouts.table, lane)
            playouts.next_lead[lane], playouts.dropped_out[lane] = next_lead, 0
        finish_hands(view, 0, playouts, lineup)
        for lane in range(min(LANES, len(worlds) - start)):
            _note(outcomes[start + lane], playouts, lane, stakes)


def play_plan(
    view: View, playouts: Playouts, lineups: Sequence[Lineup], plan: MovePlan, worlds: Array
) -> Array:
    """There is a lineup for each seating."""
    outcomes, start = Ending.array(len(worlds)), (*plan.move, plan.next_lead)
    playouts.limit, playouts.trump, playouts.has_leads = plan.limit, plan.trump, plan.next_lead
    for seating, span in by_seating(worlds):
        check_stop()
        playouts.table.extent = lineups[seating].extent
        play_worlds(view, playouts, lineups[seating], start, worlds[span], outcomes[span])
    outcomes["family"] = worlds["family"]
    return outcomes


@kernel
def lead_at(bid: int, rules: Rules, outcomes: Structs[Ending]) -> float:
    """North's mean net score, had each of its contracts been for this bid."""
    lead = 0.0
    for world in range(len(outcomes)):
        total, theirs = outcomes[world].total, outcomes[world].their_total
        lead += bidding_score(bid, total) - theirs - set_award(bid, is_made(bid, total), rules)
    return lead / len(outcomes)
