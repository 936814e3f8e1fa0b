"""From a seed to four hands. Stored seeds depend on every detail here, so it can never change."""

from pinochle_sim._engine.lanes import LANES, Lane, SeatRows
from pinochle_sim._engine.table import Table
from pinochle_sim._jit.bits import bit, narrow, only_if
from pinochle_sim._jit.compile import inline, kernel
from pinochle_sim._jit.random import BOTS, DEAL, below, hand_words
from pinochle_sim._rules.cards import COPIES, HAND_SIZE, PACK_SIZE
from pinochle_sim._rules.seats import SEATS, dealer_of

_WORDS_IN_GROUP = 4


@inline
def _deal_card(table: Table, lane: Lane, card: int, draw: int) -> None:
    """Give a card to the seat that owns free place number `draw`, counting from North's."""
    face = bit(card // COPIES)
    for seat in range(SEATS):
        room = table.room[seat, lane]
        mine = (draw >= 0) & (draw < room)
        table.hands.twice[seat, lane] |= only_if(mine, table.hands.once[seat, lane] & face)
        table.hands.once[seat, lane] |= only_if(mine, face)
        table.room[seat, lane] = room - only_if(mine, 1)
        draw = narrow(draw - room)


@inline
def _draw_words(table: Table, rows: SeatRows, purpose: int, group: int) -> None:
    for lane in range(LANES):
        words = hand_words(table.seed, table.match[lane], table.hand[lane], purpose, group)
        rows[0, lane], rows[1, lane], rows[2, lane], rows[3, lane] = words


@kernel
def deal(table: Table) -> None:
    """Deal each lane the hand that its numbers name.

    Each card in turn takes one of the free places in the four hands, all equally likely. That is
    a fair shuffle with no swaps, so it vectorises.
    """
    for seat in range(SEATS):
        for lane in range(LANES):
            table.hands.once[seat, lane] = table.hands.twice[seat, lane] = 0
            table.room[seat, lane] = HAND_SIZE
    for card in range(PACK_SIZE):
        group, word = divmod(card, _WORDS_IN_GROUP)
        if word == 0:
            _draw_words(table, table.words, DEAL, group)
        for lane in range(LANES):
            _deal_card(table, lane, card, below(table.words[word, lane], PACK_SIZE - card))
    _draw_words(table, table.luck, BOTS, 0)
    for lane in range(LANES):
        table.views.dealer[lane] = dealer_of(table.match[lane], table.hand[lane])
