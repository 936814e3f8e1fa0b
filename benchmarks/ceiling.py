"""The ceiling on the engine's speed: only the deal and twelve tricks, with one small rule bot.

It plays twice, a hand at a time and LANES hands side by side, from the same scalar rule functions.
It has no auction, exchange, meld, score or output. Ratios to it are comparable from one release to
the next only while its work stays exactly as it is.
"""

import numpy as np
from numba import from_dtype, njit, types
from numba import uint32 as u32
from numba.extending import intrinsic

inline = njit(forceinline=True, error_model="numpy")
kernel = njit(nogil=True, error_model="numpy")

# A set of faces is 24 bits: six to a suit, nine lowest, ace highest. A hand is two such
# sets, `once` and `twice`. Numba widens integer results to 64 bits; the u32() casts keep
# the lanes narrow, which doubles the hands in one vector.
ALL = 0xFFFFFF
NINES = 0x041041
KINGS, TENS, ACES = NINES << 3, NINES << 4, NINES << 5
COUNTERS = KINGS | TENS | ACES
LANES = 256


@intrinsic
def popcount(_, x):
    return x(x), lambda _c, builder, _s, args: builder.ctpop(args[0])


@inline
def either(preferred, fallback):
    return u32(preferred) if u32(preferred) else u32(fallback)


@inline
def only_if(condition, faces):
    return u32(faces) if condition else u32(0)


@inline
def suit_of(face):
    ace = u32((face + (ALL ^ ACES)) | face) & ACES
    return u32((ace << 1) - (ace >> 5))


@inline
def cheapest(faces):
    rank = either(faces & TENS, faces)
    for shift in (3, 2, 1, 0):
        rank = either(faces & (NINES << shift), rank)
    return u32(rank & -rank)


@inline
def beaters(winner, trump):
    suit = suit_of(winner)
    return u32(suit & ~((winner << 1) - 1) | trump & ~suit)


@inline
def legal(hand, led, winner, trump):
    allowed = either(hand & led, either(hand & trump, hand))
    return either(allowed & beaters(winner, trump), allowed)


@inline
def unbeaten(unseen):
    """The faces that no unseen card of their suit outranks."""
    below = u32(unseen >> 1 & (ALL ^ ACES))
    below = u32(below | below >> 1 & (ALL ^ ACES))
    below = u32(below | below >> 2 & (ALL ^ ACES ^ TENS))
    below = u32(below | below >> 4 & (NINES | NINES << 1))
    return u32(ALL ^ below)


@inline
def choose(hand, unseen, trump, led, winner, partner_wins, last):
    top = unbeaten(unseen)
    long_trump = popcount(u32(hand & trump)) > popcount(u32(unseen & trump))
    lead = either(
        hand & top, either(only_if(long_trump, hand & trump), either(hand & ~trump, hand))
    )
    moves = legal(hand, led, winner, trump)
    safe = partner_wins & (last | (u32(winner & top) != 0))
    feed = only_if(safe, moves & COUNTERS & ~top)
    take = only_if(not last, moves & beaters(winner, trump) & top)
    return cheapest(either(feed, either(take, moves)) if led else lead)


def block(**fields):
    """A record of fixed-size arrays: named fields, known offsets, no reference counts."""
    return np.dtype((np.record, [(name, "u4", shape) for name, shape in fields.items()]))


SEATS = (4, LANES)
# Row 0 of `once` and `twice` is always the seat to act; `rotate` keeps it so.
TABLE = block(
    once=SEATS, twice=SEATS, room=SEATS, rng=SEATS, gone_once=LANES, gone_twice=LANES,
    trump=LANES, led=LANES, winner=LANES, winner_at=LANES, leader=LANES, taken=LANES, points=LANES,
)  # fmt: skip
VIEW = block(
    hand=LANES, unseen=LANES, trump=LANES, led=LANES, winner=LANES,
    partner_wins=LANES, card=LANES,
)  # fmt: skip
BOT = types.FunctionType(types.void(from_dtype(VIEW), types.int64))


@njit(BOT.signature, nogil=True, error_model="numpy")
def rule_bot(view, position):
    """A bot sees a block of views, never the table, and fills in one card for each."""
    for i in range(LANES):
        view.card[i] = choose(
            view.hand[i], view.unseen[i], view.trump[i], view.led[i], view.winner[i],
            view.partner_wins[i] != 0, position == 3,
        )  # fmt: skip


@inline
def next_random(table, i):
    """One step of sfc32 on lane i."""
    a, b, c, count = table.rng[0, i], table.rng[1, i], table.rng[2, i], table.rng[3, i]
    result = u32(a + b + count)
    table.rng[0, i] = b ^ b >> 9
    table.rng[1, i] = c + (c << 3)
    table.rng[2, i] = u32(c << 21 | c >> 11) + result
    table.rng[3, i] = count + 1
    return result


@kernel
def deal(table):
    """Give each card to a seat with a chance in proportion to the room left there."""
    table.once[:] = 0
    table.twice[:] = 0
    table.room[:] = 12
    for card in range(48):
        face = u32(1 << card // 2)
        for i in range(LANES):
            draw = u32(np.uint64(next_random(table, i)) * np.uint64(48 - card) >> np.uint64(32))
            for seat in range(4):
                room = table.room[seat, i]
                mine = only_if(draw < room, face)
                table.twice[seat, i] |= table.once[seat, i] & mine
                table.once[seat, i] |= mine
                table.room[seat, i] = room - u32(draw < room)
                draw = u32(draw - room)


@kernel
def observe(table, view, position):
    for i in range(LANES):
        hand = table.once[0, i]
        view.hand[i] = hand
        view.unseen[i] = ALL & ~(
            table.gone_twice[i] | table.twice[0, i] | table.gone_once[i] & hand
        )
        view.trump[i] = table.trump[i]
        view.led[i] = table.led[i]
        view.winner[i] = table.winner[i]
        view.partner_wins[i] = table.winner_at[i] == position - 2


@inline
def rotate(rows, i, steps):
    a, b, c, d = rows[0, i], rows[1, i], rows[2, i], rows[3, i]
    a, b, c, d = (b, c, d, a) if steps & 1 else (a, b, c, d)
    a, b, c, d = (c, d, a, b) if steps & 2 else (a, b, c, d)
    rows[0, i], rows[1, i], rows[2, i], rows[3, i] = a, b, c, d


@kernel
def play_cards(table, view, position):
    for i in range(LANES):
        card, winner, winner_at = view.card[i], table.winner[i], table.winner_at[i]
        wins = (position == 0) | (u32(card & beaters(winner, table.trump[i])) != 0)
        table.led[i] = either(table.led[i], suit_of(card))
        table.winner[i] = card if wins else winner
        table.winner_at[i] = u32(position) if wins else winner_at
        table.taken[i] += u32(u32(card & COUNTERS) != 0)
        table.gone_twice[i] |= table.gone_once[i] & card
        table.gone_once[i] |= card
        spare = table.twice[0, i] & card
        table.twice[0, i] ^= spare
        table.once[0, i] ^= card ^ spare
        rotate(table.once, i, 1)
        rotate(table.twice, i, 1)


@kernel
def gather_tricks(table, bonus):
    for i in range(LANES):
        rotate(table.once, i, table.winner_at[i])
        rotate(table.twice, i, table.winner_at[i])
        table.leader[i] += table.winner_at[i]
        table.points[i] += only_if(table.leader[i] & 1 == 0, table.taken[i] + bonus)
        table.led[i] = table.taken[i] = 0


@inline
def start_hands(table):
    deal(table)
    for i in range(LANES):
        table.trump[i] = 63 << 6 * (i & 3)
        table.gone_once[i] = table.gone_twice[i] = table.leader[i] = table.points[i] = 0


@njit(types.int64(BOT, from_dtype(TABLE), from_dtype(VIEW), types.int64), nogil=True)
def in_lockstep(bot, table, view, blocks):
    """The bot arrives as a function pointer, so a new bot does not recompile the engine."""
    total = 0
    for _ in range(blocks):
        start_hands(table)
        for trick in range(12):
            for position in range(4):
                observe(table, view, position)
                bot(view, position)
                play_cards(table, view, position)
            gather_tricks(table, u32(trick == 11))
        for i in range(LANES):
            total += table.points[i]
    return total


@kernel
def one_at_a_time(table, blocks):
    total = 0
    for _ in range(blocks):
        start_hands(table)
        for i in range(LANES):
            trump, leader, gone_once, gone_twice = table.trump[i], 0, u32(0), u32(0)
            for trick in range(12):
                led, winner, winner_at, taken = u32(0), u32(0), 0, int(trick == 11)
                for position in range(4):
                    seat = (leader + position) & 3
                    hand, twice = table.once[seat, i], table.twice[seat, i]
                    unseen = u32(ALL & ~(gone_twice | twice | gone_once & hand))
                    partner_wins = winner_at == position - 2
                    card = choose(hand, unseen, trump, led, winner, partner_wins, position == 3)
                    if position == 0 or card & beaters(winner, trump):
                        winner, winner_at = card, position
                    led = either(led, suit_of(card))
                    taken += (card & COUNTERS) != 0
                    gone_twice, gone_once = (
                        u32(gone_twice | gone_once & card),
                        u32(gone_once | card),
                    )
                    table.twice[seat, i] ^= twice & card
                    table.once[seat, i] ^= card ^ twice & card
                leader = (leader + winner_at) & 3
                total += taken * (leader & 1 == 0)
    return total


def aligned(dtype):
    """One record on a cache line. Anywhere else, an accident of memory would slow it."""
    memory = np.zeros(dtype.itemsize + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][: dtype.itemsize].view(dtype)


def player(lockstep):
    """A function that plays some blocks of hands, and returns the points that side 0 took."""
    tables, views = aligned(TABLE), aligned(VIEW)

    def play(blocks):
        tables[0].rng[:] = np.random.default_rng(1).integers(2**32, size=SEATS)
        if lockstep:
            return in_lockstep(rule_bot, tables[0], views[0], blocks)
        return one_at_a_time(tables[0], blocks)

    return play
