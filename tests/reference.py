"""A slow, obvious game of Pinochle on lists of strings. It imports nothing from the package."""

from collections import Counter
from dataclasses import dataclass, field

RANKS = "9JQKTA"
SUITS = "SHDC"
SEATS = "NESW"
PACK = [rank + suit for suit in SUITS for rank in RANKS for _ in range(2)]
COLUMNS = ["bidder", "bid", "stuck", "trump", "meld_n", "meld_e", "meld_s", "meld_w"]
COLUMNS += ["counters_ns", "counters_ew", "tricks_ns", "made", "partner_bid", "defenders_bid"]
TRAITS = ["trump_length", "aces", "run_cards", "run_cards_after"]
TRAITS += ["bidder_meld_dealt", "partner_meld_dealt"]
SCORES = ["score_ns", "score_ew"]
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
    opening_bid: str = "minimum"
    all_pass: str = "stick"
    throw_in: bool = False
    must_beat: str = "always"
    counters: str = "10/10/10/0/0"
    keep_meld: str = "trick"
    spare_cards: bool = False
    trump_needs_marriage: bool = False
    first_lead: str = "bidder"
    stuck_bid: int | str = "minimum"
    misdeal_nines: int = 0
    set_to_defenders: bool = False
    both_out: str = "bidder"
    must_bid_to_win: bool = False
    match_hands: int = 0
    meld: dict = field(default_factory=dict)
    """The values that differ from the usual."""

    def value(self, name, copies):
        one = self.meld.get(name, VALUES[name][0])
        return (
            one if copies == 1 else max(2 * one, self.meld.get(f"double_{name}", VALUES[name][1]))
        )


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


def melds(hand, trump, rules=DEFAULT):
    """Each meld as (name, how many, cards, points), counted in the way that scores most."""

    def take(name, cards, pool, most=2):
        copies = min(most, *(pool.count(card) for card in cards))
        if not copies or not rules.value(name, copies):
            return []
        for card in cards * copies:
            pool.remove(card)
        return [(name, copies, cards * copies, rules.value(name, copies))]

    def class_a(runs, with_spares):
        pool = list(hand)
        found = take("run", [rank + trump for rank in "ATKQJ"], pool, runs)
        for card in ("K" + trump, "Q" + trump):
            if with_spares and found and card in pool:
                pool.remove(card)
                found.append(("spare", 1, [card], 40))
        for suit in SUITS:
            name = "royal_marriage" if suit == trump else "marriage"
            found += take(name, ["K" + suit, "Q" + suit], pool)
        return found + take("dix", ["9" + trump], pool)

    def most_points_from_fewest_cards(found):
        return sum(meld[3] for meld in found), -sum(len(meld[2]) for meld in found)

    ways = [class_a(0, False)]
    if all(rank + trump in hand for rank in "ATKQJ"):
        ways += [class_a(1, False), class_a(1, rules.spare_cards), class_a(2, False)]
    found = max(ways, key=most_points_from_fewest_cards)
    for name in ("aces", "kings", "queens", "jacks"):
        found += take(name, [name[0].upper() + suit for suit in SUITS], list(hand))
    return found + take("pinochle", ["QS", "JD"], list(hand))


def meld_total(hand, trump, rules=DEFAULT):
    return sum(points for *_, points in melds(hand, trump, rules))


def meld_names(hand, trump):
    found = melds(hand, trump)
    return {name for name, *_ in found} | {f"double_{name}" for name, n, *_ in found if n == 2}


def shown(hand, trump, rules=DEFAULT):
    class_a, others = Counter(), Counter()
    for name, _, cards, _ in melds(hand, trump, rules):
        if name in ("run", "spare", "royal_marriage", "marriage", "dix"):
            class_a += Counter(cards)
        else:
            others |= Counter(cards)
    return in_order((class_a | others).elements())


def winner(trick, trump):
    def strength(card):
        return card[1] == trump, card[1] == trick[0][1], RANKS.index(card[0])

    return trick.index(max(trick, key=strength))


def legal(hand, trick, trump, rules=DEFAULT):
    if not trick:
        return list(hand)
    following = [card for card in hand if card[1] == trick[0][1]]
    allowed = following or [card for card in hand if card[1] == trump] or list(hand)
    if rules.must_beat == "never" or (rules.must_beat == "trump" and allowed[0][1] != trump):
        return allowed
    beating = [card for card in allowed if winner([*trick, card], trump) == len(trick)]
    return beating or allowed


def counters(cards, rules=DEFAULT):
    points = dict(zip("ATKQJ", map(int, rules.counters.split("/")), strict=True))
    return sum(points.get(card[0], 0) for card in cards)


def auction(dealer, call, rules):
    """Ask `call(seat, high bid)` until it ends. Give the bidder, bid and who bid, or None."""
    passed, have_bid, seat, high = [], set(), dealer, None
    while len(passed) < (4 if high is None and rules.all_pass == "pass_out" else 3):
        seat = (seat + 1) % 4
        if seat in passed:
            continue
        bid = call(seat, high)
        if bid is None:
            passed.append(seat)
            continue
        if high is None:
            assert bid == rules.min_bid or (rules.opening_bid == "any" and bid > rules.min_bid)
        assert bid > (high or 0)
        assert bid % 10 == 0
        assert bid <= 3000 or rules.meld
        high = bid
        have_bid.add(seat)
    if len(passed) == 4:
        return None
    (bidder,) = set(range(4)) - set(passed)
    stuck_bid = rules.min_bid if rules.stuck_bid == "minimum" else rules.stuck_bid
    return bidder, high or stuck_bid, have_bid


def play_tricks(hands, leader, trump, players, rules):
    """Each side's counters and tricks."""
    taken, tricks = [0, 0], [0, 0]
    for _ in range(12):
        trick = []
        for seat in [(leader + turn) % 4 for turn in range(4)]:
            allowed = legal(hands[seat], trick, trump, rules)
            card = players.play(allowed)
            assert card in allowed
            hands[seat].remove(card)
            trick.append(card)
        leader = (leader + winner(trick, trump)) % 4
        taken[leader % 2] += counters(trick, rules)
        tricks[leader % 2] += 1
    taken[leader % 2] += 10
    assert sum(taken) == 250
    return taken, tricks


def traits(dealt, bidder, trump, sent, rules):
    hand, run = dealt[bidder], {rank + trump for rank in "ATKQJ"}
    return {
        "trump_length": sum(card[1] == trump for card in hand),
        "run_cards": len(run & set(hand)),
        "run_cards_after": len(run & {*hand, *sent}),
        "bidder_meld_dealt": meld_total(hand, trump, rules),
        "partner_meld_dealt": meld_total(dealt[(bidder + 2) % 4], trump, rules),
    }


def play_hand(dealt, dealer, players, rules=DEFAULT, contract=None):
    """Play a hand, checking every decision, and give its row of the hands table."""
    row = dict.fromkeys(COLUMNS) | {"dealer": SEATS[dealer], "score_ns": 0, "score_ew": 0}
    hands = [list(cards) for cards in dealt]
    nines = max(sum(card[0] == "9" for card in hand) for hand in hands)
    if rules.misdeal_nines and nines >= rules.misdeal_nines:
        return row
    contract = contract or auction(dealer, players.call, rules)
    if contract is None:
        return row
    bidder, bid, have_bid = contract
    partner, ours, theirs = (bidder + 2) % 4, SCORES[bidder % 2], SCORES[1 - bidder % 2]
    row |= {"bidder": SEATS[bidder], "bid": bid, "stuck": not have_bid}
    row |= {"partner_bid": partner in have_bid, "defenders_bid": bool(have_bid - {bidder, partner})}
    married = [suit for suit in SUITS if {"K" + suit, "Q" + suit} <= set(hands[bidder])]
    if rules.trump_needs_marriage and not married:
        return row | {"made": False, ours: -bid, theirs: bid if rules.set_to_defenders else 0}
    trump = row["trump"] = players.name_trump(hands[bidder])
    assert trump in married or not rules.trump_needs_marriage
    for giver, taker in ((partner, bidder), (bidder, partner)):
        gift = players.give(hands[giver], rules.pass_cards)
        assert len(gift) == rules.pass_cards
        for card in gift:
            hands[giver].remove(card)
            hands[taker].append(card)
    meld = [meld_total(hand, trump, rules) for hand in hands]
    row |= {f"meld_{seat.lower()}": points for seat, points in zip(SEATS, meld, strict=True)}

    score = [meld[0] + meld[2], meld[1] + meld[3]]
    if not (rules.throw_in and score[bidder % 2] + 250 < bid):
        leader = bidder if rules.first_lead == "bidder" else (dealer + 1) % 4
        taken, tricks = play_tricks(hands, leader, trump, players, rules)
        row |= {"counters_ns": taken[0], "counters_ew": taken[1], "tricks_ns": tricks[0]}
        keeps = {"trick": tricks, "points": taken, "always": [1, 1]}[rules.keep_meld]
        score = [taken[side] + (score[side] if keeps[side] else 0) for side in (0, 1)]
    made = score[bidder % 2] >= bid
    if not made:
        score[bidder % 2] = -bid
        score[1 - bidder % 2] += bid if rules.set_to_defenders else 0
    return row | {"made": made, "score_ns": score[0], "score_ew": score[1]}


def match_result(rows, rules=DEFAULT):
    """A match's row, from those of its hands, which must stop just when it ends."""
    totals = {"NS": 0, "EW": 0}
    for played, row in enumerate(rows, start=1):
        totals["NS"] += row["score_ns"]
        totals["EW"] += row["score_ew"]
        out = [side for side, total in totals.items() if total >= rules.target]
        if rules.must_bid_to_win:
            out = [side for side in out if row["made"] and row["bidder"] in side]
        is_over = played == rules.match_hands if rules.match_hands else bool(out) or played == 1000
        assert (played == len(rows)) == is_over
    higher = [side for side, total in totals.items() if total > min(totals.values())]
    if rules.match_hands or (len(out) == 2 and rules.both_out == "higher" and higher):
        out = higher
    elif len(out) == 2:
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
        self.calls, self.cards = row["auction"].split(), (row["plays"] or "").split()
        self.gifts = [(row[gift] or "").split() for gift in ("sent", "returned")]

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
    result = dict.fromkeys(TRAITS) | play_hand(dealt, (match + row["hand"]) % 4, players, rules)
    if result["bid"]:
        bidder = SEATS.index(result["bidder"])
        result["aces"] = sum(card[0] == "A" for card in dealt[bidder])
    if result["trump"]:
        result |= traits(dealt, bidder, result["trump"], row["sent"].split(), rules)
    assert players.calls == players.cards == []
    assert (row["plays"] is None) == (result["tricks_ns"] is None)
    assert (row["sent"] is None) == (row["returned"] is None) == (result["trump"] is None)
    given = ("match", "match_score_ns", "match_score_ew", "hand")
    given += ("auction", "sent", "returned", "plays")
    hands = {f"dealt_{seat.lower()}": " ".join(h) for seat, h in zip(SEATS, dealt, strict=True)}
    return {name: row[name] for name in given if name in row} | result | hands
