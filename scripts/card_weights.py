"""Fit the weights with which `expert` guesses where loose cards are, for `single` or `double` deck.

Each round samples worlds for many views of real hands. A weight then moves by the ratio of how
often its cards truly were in such a hand to how often the worlds put them there.
"""

import sys
from typing import Annotated

import numpy as np

from pinochle_sim._bots.parse import read_bot
from pinochle_sim._bots.seating import players
from pinochle_sim._engine.deal import deal
from pinochle_sim._engine.lanes import LANES, cards_at
from pinochle_sim._engine.lineup import Lineup, ask_seats, line_up
from pinochle_sim._engine.steps import apply, begin, observe
from pinochle_sim._engine.table import Table, new_table
from pinochle_sim._engine.view import DONE, RETURN
from pinochle_sim._jit.bits import bit, has_bit
from pinochle_sim._jit.compile import kernel
from pinochle_sim._jit.structs import Floats, Struct
from pinochle_sim._rules.cards import FACES, length, minus
from pinochle_sim._rules.decks import DECKS, DOUBLE, SINGLE
from pinochle_sim._rules.options import USUAL, Options
from pinochle_sim._rules.seats import EVERY_SEAT
from pinochle_sim._search.search import Search, held_in, sample
from pinochle_sim._search.worlds.card_weights import DEFENDER, HOLDERS, KINDS, holder_of, kind_of
from pinochle_sim._search.worlds.constraints import HIDDEN, hidden_seat, sure_in
from pinochle_sim._search.worlds.play_evidence import SIGN_COUNT
from pinochle_sim._search.worlds.sampler import start_sampling

SIDES = "expert:worlds=32", "standard"
"""They differ, so that no one bot's habits are taken for certain."""
GAMES = {  # With the blocks to play.
    SINGLE: [(Options(), 50), (Options(pass_cards=0, min_bid=200), 10)],
    DOUBLE: [(USUAL[DOUBLE], 20)],
}
ROUNDS, WORLDS, SEED = 16, 32, 1
STRIDE, LAST_CARDS = 5, 13
LEAST_PERCENT = 3
TRUE, SAMPLED = range(2)


class Counts(Struct):
    by_holder: Annotated[Floats, (2, len(HOLDERS), KINDS)]
    by_tell: Annotated[Floats, (2, SIGN_COUNT)]


@kernel
def step(table: Table, lineup: Lineup) -> None:
    ask_seats(table, lineup)
    apply(table)


@kernel
def count_cards(table: Table, search: Search, counts: Counts) -> None:
    view, sampler = table.views, search.sampler
    for lane in range(LANES):
        search.world_count = 0
        start_sampling(view, lane, sampler)
        found = sample(view, lane, search, WORLDS) if view.asked[lane] else 0
        for hand in range(HIDDEN if found else 0):
            seat = hidden_seat(view.seat[lane], hand)
            sure = minus(sure_in(sampler.constraints, hand), cards_at(view.played, seat, lane))
            for number in range(FACES):
                true = length(minus(cards_at(table.hands, seat, lane), sure), bit(number))
                sampled = 0
                for world in range(found):
                    held = held_in(search, world, seat)
                    sampled += length(minus(held, sure), bit(number))
                holder, kind = holder_of(view, lane, seat, bit(number)), kind_of(view, lane, number)
                counts.by_holder[TRUE, holder, kind] += true
                counts.by_holder[SAMPLED, holder, kind] += sampled / found
                for tell in range(SIGN_COUNT):
                    if has_bit(sampler.card_weights.play_evidence.faces[tell, hand], number):
                        counts.by_tell[TRUE, tell] += true
                        counts.by_tell[SAMPLED, tell] += sampled / found


def positions(deck):
    turns = range(deck.pack_size - LAST_CARDS)
    for game, (options, blocks) in enumerate(GAMES[deck]):
        seated = players([read_bot(side, options) for side in SIDES] * 2)
        lineup, table = line_up(seated), new_table(options.rules(), SEED + game)
        for block in range(blocks):
            table.live, table.hand = 1, block * LANES + np.arange(LANES)
            deal(table, options.rules())
            begin(table)
            while table.views.phase != DONE:
                if (
                    table.views.phase >= RETURN
                    and table.views.turn in turns[block % STRIDE :: STRIDE]
                ):
                    observe(table, EVERY_SEAT)
                    yield copy_of(table)
                step(table, lineup)


def copy_of(table):
    """Up to the rows for calls, which come last. They are not needed, and would take gigabytes."""
    copy, used = Table.array(1), table.dtype.itemsize - table.views.calls.nbytes
    copy.view(np.uint8)[:used] = np.frombuffer(table, np.uint8)[:used]
    return copy[0]


def moved(percent, counts):
    true, sampled = np.asarray(counts) + 10
    return np.maximum(percent * (true / sampled) ** 0.8, LEAST_PERCENT)


if __name__ == "__main__":
    deck = DECKS[sys.argv[1]]
    tables = list(positions(deck))
    expert = read_bot("expert", USUAL[deck]).player()
    search = expert.deciders[RETURN].settings
    card_weights = search.sampler.card_weights
    card_weights.percent = card_weights.sign_percent = 100
    for _ in range(ROUNDS):
        counts = Counts.new()
        for table in tables:
            count_cards(table, search, counts)
        card_weights.percent = moved(card_weights.percent, counts.by_holder)
        card_weights.percent[DEFENDER] = 100
        card_weights.sign_percent = moved(card_weights.sign_percent, counts.by_tell)
    for fitted in (card_weights.percent, card_weights.sign_percent):
        print(np.rint(fitted).astype(int).tolist())
