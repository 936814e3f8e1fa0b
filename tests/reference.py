"""A slow, obvious game of Pinochle on lists of strings. It imports nothing from the package."""

from collections import Counter
from dataclasses import dataclass

RANKS = "9JQKTA"
SUITS = "SHDC"
SEATS = "NESW"
PACK = [rank + suit for suit in SUITS for rank in RANKS for _ in range(2)]
VALUES = {
    "run": (150, 1500),
    "royal_marriage": (40, 80),
    "marriage": (20, 40),
    "dix": (10, 20),
    "aces": (100, 1000),
    "kings": (80, 800),
    "queens": (60, 600),
    "jacks": (40, 400),
    "pinochle": (40, 300),
}


@dataclass(frozen=True)
class Rules:
    min_bid: int = 250
    pass_cards: int = 4
    target: int = 1500


DEFAULT = Rules()


def in_order(cards):
    return sorted(cards, key=lambda card: (SUITS.index(card[1]), -RANKS.index(card[0])))


def philox(counter, key):
    a, b, c, d = counter
    low, high = key % 2**32, key // 2**32
    for _ in range(10):
        first, second = a * 0xD2511F53, c * 0xCD9E8D57
        a, b, c, d = second >> 32 ^ b ^ low, second % 2**32, first >> 32 ^ d ^ high, first % 2**32
        low, high = (low + 0x9E3779B9) % 2**32, (high + 0xBB67AE85) % 2**32
    return a, b, c, d


def deal(seed, match, hand):
    """The four hands, by the method in docs/architecture.md."""
    numbers = hand % 2**32, match % 2**32, hand // 2**32 + match // 2**32 * 2**16
    words = [word for group in range(12) for word in philox((*numbers, group), seed)]
    places = [seat for seat in range(4) for _ in range(12)]
    hands = [[], [], [], []]
    for card, word in zip(PACK, words, strict=True):
        hands[places.pop(word * len(places) // 2**32)].append(card)
    return [in_order(cards) for cards in hands]


def melds(hand, trump):
    """Each meld as (name, how many, cards)."""
    found = []

    def take(name, cards, pool):
        copies = min(pool.count(card) for card in cards)
        if copies:
            found.append((name, copies, cards * copies))
            for card in cards * copies:
                pool.remove(card)

    class_a = list(hand)
    take("run", [rank + trump for rank in "ATKQJ"], class_a)
    for suit in SUITS:
        take("royal_marriage" if suit == trump else "marriage", ["K" + suit, "Q" + suit], class_a)
    take("dix", ["9" + trump], class_a)
    for name in ("aces", "kings", "queens", "jacks"):
        take(name, [name[0].upper() + suit for suit in SUITS], list(hand))
    take("pinochle", ["QS", "JD"], list(hand))
    return found


def meld_total(hand, trump):
    return sum(VALUES[name][copies - 1] for name, copies, _ in melds(hand, trump))


def meld_names(hand, trump):
    found = melds(hand, trump)
    return {name for name, _, _ in found} | {f"double_{name}" for name, n, _ in found if n == 2}


def shown(hand, trump):
    class_a, others = Counter(), Counter()
    for name, _, cards in melds(hand, trump):
        if name in ("run", "royal_marriage", "marriage", "dix"):
            class_a += Counter(cards)
        else:
            others |= Counter(cards)
    return in_order((class_a | others).elements())


def winner(trick, trump):
    def strength(card):
        return card[1] == trump, card[1] == trick[0][1], RANKS.index(card[0])

    return trick.index(max(trick, key=strength))


def legal(hand, trick, trump):
    if not trick:
        return list(hand)
    following = [card for card in hand if card[1] == trick[0][1]]
    allowed = following or [card for card in hand if card[1] == trump] or list(hand)
    beating = [card for card in allowed if winner([*trick, card], trump) == len(trick)]
    return beating or allowed


def counters(cards):
    return sum(10 for card in cards if card[0] in "ATK")


def auction(dealer, call, rules):
    """Ask `call(seat, high bid)` until three have passed. Give the bidder, bid and stuck."""
    passed, seat, high = [], dealer, None
    while len(passed) < 3:
        seat = (seat + 1) % 4
        if seat in passed:
            continue
        bid = call(seat, high)
        if bid is None:
            passed.append(seat)
        else:
            assert bid == rules.min_bid if high is None else high < bid <= 3000
            assert bid % 10 == 0
            high = bid
    (bidder,) = set(range(4)) - set(passed)
    return bidder, high or rules.min_bid, high is None


def play_hand(dealt, dealer, players, rules=DEFAULT):
    """Play a hand, checking every decision, and give its row of the hands table."""
    hands = [list(cards) for cards in dealt]
    bidder, bid, stuck = auction(dealer, players.call, rules)
    trump, partner = players.name_trump(hands[bidder]), (bidder + 2) % 4
    for giver, taker in ((partner, bidder), (bidder, partner)):
        gift = players.give(hands[giver], rules.pass_cards)
        assert len(gift) == rules.pass_cards
        for card in gift:
            hands[giver].remove(card)
            hands[taker].append(card)
    meld = [meld_total(hand, trump) for hand in hands]

    taken, tricks, leader = [0, 0], [0, 0], bidder
    for _ in range(12):
        trick = []
        for seat in [(leader + turn) % 4 for turn in range(4)]:
            allowed = legal(hands[seat], trick, trump)
            card = players.play(allowed)
            assert card in allowed
            hands[seat].remove(card)
            trick.append(card)
        leader = (leader + winner(trick, trump)) % 4
        taken[leader % 2] += counters(trick)
        tricks[leader % 2] += 1
    taken[leader % 2] += 10

    score = [taken[side] + (meld[side] + meld[side + 2] if tricks[side] else 0) for side in (0, 1)]
    made = score[bidder % 2] >= bid
    if not made:
        score[bidder % 2] = -bid
    return {
        "dealer": SEATS[dealer],
        "bidder": SEATS[bidder],
        "bid": bid,
        "stuck": stuck,
        "trump": trump,
        **{f"meld_{seat.lower()}": points for seat, points in zip(SEATS, meld, strict=True)},
        "counters_ns": taken[0],
        "counters_ew": taken[1],
        "tricks_ns": tricks[0],
        "made": made,
        "score_ns": score[0],
        "score_ew": score[1],
    }


def match_result(rows, rules=DEFAULT):
    """A match's row, from those of its hands, which must stop just when it ends."""
    totals = {"NS": 0, "EW": 0}
    for played, row in enumerate(rows, start=1):
        totals["NS"] += row["score_ns"]
        totals["EW"] += row["score_ew"]
        out = [side for side, total in totals.items() if total >= rules.target]
        assert (played == len(rows)) == (bool(out) or played == 1000)
    if len(out) == 2:
        out = [side for side in out if rows[-1]["bidder"] in side]
    return {
        "winner": out[0] if out else None,
        "hands": len(rows),
        "score_ns": totals["NS"],
        "score_ew": totals["EW"],
    }


class Recorded:
    """Players who repeat the decisions in a row of full detail."""

    def __init__(self, row):
        self.trump = row["trump"]
        self.calls, self.cards = row["auction"].split(), row["plays"].split()
        self.gifts = [row["sent"].split(), row["returned"].split()]

    def call(self, seat, high):
        call = self.calls.pop(0)
        return None if call == "P" else int(call)

    def name_trump(self, hand):
        return self.trump

    def give(self, hand, count):
        gift = self.gifts.pop(0)
        assert gift == in_order(gift)
        return gift

    def play(self, allowed):
        return self.cards.pop(0)


def replay(row, seed, rules=DEFAULT):
    """What a row of full detail should hold, given its numbers and its decisions."""
    match, players = row.get("match", 0), Recorded(row)
    dealt = deal(seed, match, row["hand"])
    result = play_hand(dealt, (match + row["hand"]) % 4, players, rules)
    assert players.calls == players.cards == []
    given = ("match", "hand", "auction", "sent", "returned", "plays")
    hands = {f"dealt_{seat.lower()}": " ".join(h) for seat, h in zip(SEATS, dealt, strict=True)}
    return {name: row[name] for name in given if name in row} | result | hands
