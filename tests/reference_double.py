"""A slow, obvious game of double-deck Pinochle. It imports nothing from the package."""

from collections import Counter
from dataclasses import dataclass, field

from tests.reference import (
    COLUMNS,
    SCORES,
    SEATS,
    SUITS,
    TRAITS,
    Recorded,
    in_order,
    legal,
    philox,
    winner,
)

PACK = [rank + suit for suit in SUITS for rank in "JQKTA" for _ in range(4)]
LEVELS = ("", "double_", "triple_", "quadruple_")
VALUES = {
    "run": (15, 150, 225, 300),
    "royal_marriage": (4, 8, 12, 16),
    "marriage": (2, 4, 6, 8),
    "aces": (10, 100, 150, 200),
    "kings": (8, 80, 120, 160),
    "queens": (6, 60, 90, 120),
    "jacks": (4, 40, 60, 80),
    "pinochle": (4, 30, 60, 90),
}


@dataclass(frozen=True)
class Rules:
    min_bid: int = 50
    pass_cards: int = 0
    target: int = 500
    board_meld: int = 20
    save_counters: int = 20
    bid_steps: str = "fives"
    opening_bid: str = "any"
    all_pass: str = "stick"
    throw_in: bool = True
    must_beat: str = "always"
    keep_meld: str = "trick"
    spare_cards: bool = False
    trump_needs_marriage: bool = True
    first_lead: str = "bidder"
    stuck_bid: int | str = "minimum"
    set_to_defenders: bool = False
    both_out: str = "bidder"
    must_bid_to_win: bool = False
    match_hands: int = 0
    meld: dict = field(default_factory=dict)
    """The values that differ from the usual."""

    def value(self, name, sets):
        """Several sets may always be counted as smaller groups."""
        if not sets:
            return 0
        whole = self.meld.get(LEVELS[sets - 1] + name, VALUES[name][sets - 1])
        parts = (self.value(name, n) + self.value(name, sets - n) for n in range(1, sets))
        return max([whole, *parts])


DEFAULT = Rules()


def deal(seed, match, hand):
    """The four hands, by the method in docs/architecture.md."""
    numbers = hand % 2**32, match % 2**32, hand // 2**32 + match // 2**32 * 2**16
    words = [word for group in range(20) for word in philox((*numbers, group), seed)]
    places = [seat for seat in range(4) for _ in range(20)]
    hands = [[], [], [], []]
    for card, word in zip(PACK, words, strict=True):
        hands[places.pop(word * len(places) // 2**32)].append(card)
    return [in_order(cards) for cards in hands]


def melds(hand, trump, rules=DEFAULT):
    """Each meld as (name, how many, cards, points): the most points, from the fewest cards."""
    held = Counter(hand)

    def best(ways):
        return max(ways, key=lambda way: (sum(m[3] for m in way), -sum(len(m[2]) for m in way)))

    def ways_to_take(name, cards, pool):
        yield []
        for sets in range(1, min(pool[card] for card in cards) + 1):
            yield [(name, sets, cards * sets, rules.value(name, sets))]

    def without(pool, found):
        return pool - Counter(card for meld in found for card in meld[2])

    def ways_in_trump():
        pair = [f"K{trump}", f"Q{trump}"]
        for run in ways_to_take("run", [f"{rank}{trump}" for rank in "ATKQJ"], held):
            for marriage in ways_to_take("royal_marriage", pair, without(held, run)):
                left = without(held, run + marriage).elements()
                spares = [("spare", 1, [card], 4) for card in left if card in pair]
                yield run + marriage + (spares if run and rules.spare_cards else [])

    found = best(sorted(ways_in_trump(), key=lambda way: any(m[0] == "spare" for m in way)))
    for suit in SUITS.replace(str(trump), ""):
        found += best(ways_to_take("marriage", ["K" + suit, "Q" + suit], held))
    for name in ("aces", "kings", "queens", "jacks"):
        found += best(ways_to_take(name, [name[0].upper() + suit for suit in SUITS], held))
    return found + best(ways_to_take("pinochle", ["QS", "JD"], held))


def meld_total(hand, trump, rules=DEFAULT):
    return sum(points for *_, points in melds(hand, trump, rules))


def meld_names(hand, trump):
    return {level + name for name, sets, *_ in melds(hand, trump) for level in LEVELS[:sets]}


def shown(hand, trump, rules=DEFAULT):
    class_a, others = Counter(), Counter()
    for name, _, cards, _ in melds(hand, trump, rules):
        if name in ("run", "spare", "royal_marriage", "marriage"):
            class_a += Counter(cards)
        else:
            others |= Counter(cards)
    return in_order((class_a | others).elements())


def is_bid(points, rules=DEFAULT):
    on_a_step = points <= 60 or points % 5 == 0 or rules.bid_steps == "ones"
    return on_a_step and rules.min_bid <= points <= 700


def auction(dealer, call, rules):
    """Ask `call(seat, high bid)` until it ends. Give the bidder, bid and who bid, or None."""
    still_in, have_bid, seat, high = {0, 1, 2, 3}, set(), dealer, None
    while len(still_in) > (0 if high is None and rules.all_pass == "pass_out" else 1):
        seat = (seat + 1) % 4
        if seat not in still_in:
            continue
        bid = call(seat, high)
        if bid is None:
            still_in.remove(seat)
            continue
        assert is_bid(bid, rules)
        assert bid > high if high else bid == rules.min_bid or rules.opening_bid == "any"
        high = bid
        have_bid.add(seat)
    stuck_bid = rules.min_bid if rules.stuck_bid == "minimum" else rules.stuck_bid
    return (still_in.pop(), high or stuck_bid, have_bid) if still_in else None


def play_tricks(hands, leader, trump, players, rules):
    """Each side's counters and tricks."""
    taken, tricks = [0, 0], [0, 0]
    while hands[leader]:
        trick = []
        for seat in [(leader + turn) % 4 for turn in range(4)]:
            allowed = legal(hands[seat], trick, trump, rules)
            trick.append(players.play(allowed))
            assert trick[-1] in allowed
            hands[seat].remove(trick[-1])
        leader = (leader + winner(trick, trump)) % 4
        taken[leader % 2] += sum(card[0] in "ATK" for card in trick)
        tricks[leader % 2] += 1
    taken[leader % 2] += 2
    assert (sum(taken), sum(tricks)) == (50, 20)
    return taken, tricks


def is_board_set(bid, bidders_meld, rules=DEFAULT):
    return bidders_meld < rules.board_meld or (rules.throw_in and bidders_meld + 50 < bid)


def earned(meld, counters, tricks, rules=DEFAULT):
    """What a side has toward a contract, or scores as defenders."""
    if counters < rules.save_counters:
        return 0
    keeps = {"trick": tricks, "points": counters, "always": 1}[rules.keep_meld]
    return counters + (meld if keeps and meld >= rules.board_meld else 0)


def play_hand(dealt, dealer, players, rules=DEFAULT):
    """Play a hand, checking every decision, and give its row of the hands table."""
    row = dict.fromkeys(COLUMNS + TRAITS) | {"dealer": SEATS[dealer], "score_ns": 0, "score_ew": 0}
    hands, contract = [list(cards) for cards in dealt], auction(dealer, players.call, rules)
    if contract is None:
        return row
    bidder, bid, have_bid = contract
    partner, us, them = (bidder + 2) % 4, bidder % 2, 1 - bidder % 2
    row |= {"bidder": SEATS[bidder], "bid": bid, "stuck": not have_bid}
    row |= {"partner_bid": partner in have_bid, "defenders_bid": bool(have_bid - {bidder, partner})}
    row["aces"], award = sum(card[0] == "A" for card in dealt[bidder]), bid * rules.set_to_defenders
    married = [suit for suit in SUITS if {"K" + suit, "Q" + suit} <= set(hands[bidder])]
    if rules.trump_needs_marriage and not married:
        return row | {"made": False, SCORES[us]: -bid, SCORES[them]: award}
    trump = row["trump"] = players.name_trump(hands[bidder])
    assert trump in married or not rules.trump_needs_marriage

    run = {rank + trump for rank in "ATKQJ"}
    row["trump_length"] = sum(card[1] == trump for card in dealt[bidder])
    row["run_cards"] = len(run & set(dealt[bidder]))
    row["bidder_meld_dealt"] = meld_total(dealt[bidder], trump, rules)
    row["partner_meld_dealt"] = meld_total(dealt[partner], trump, rules)
    for giver, taker in ((partner, bidder), (bidder, partner)):
        gift = players.give(hands[giver], rules.pass_cards)
        assert len(gift) == rules.pass_cards
        for card in gift:
            hands[giver].remove(card)
            hands[taker].append(card)
        if taker == bidder:
            row["run_cards_after"] = len(run & set(hands[bidder]))

    own = [meld_total(hand, trump, rules) for hand in hands]
    row |= {f"meld_{seat.lower()}": points for seat, points in zip(SEATS, own, strict=True)}
    meld = [own[0] + own[2], own[1] + own[3]]
    if is_board_set(bid, meld[us], rules):
        kept = meld[them] if meld[them] >= rules.board_meld else 0
        return row | {"made": False, SCORES[us]: -bid, SCORES[them]: kept + award}
    leader = bidder if rules.first_lead == "bidder" else (dealer + 1) % 4
    taken, tricks = play_tricks(hands, leader, trump, players, rules)
    row |= {"counters_ns": taken[0], "counters_ew": taken[1], "tricks_ns": tricks[0]}
    ours, theirs = (earned(meld[side], taken[side], tricks[side], rules) for side in (us, them))
    if ours >= bid:
        return row | {"made": True, SCORES[us]: ours, SCORES[them]: theirs}
    return row | {"made": False, SCORES[us]: -bid, SCORES[them]: theirs + award}


def replay(row, seed, rules=DEFAULT):
    """What a row of full detail should hold, given its numbers and its decisions."""
    match, players = row.get("match", 0), Recorded(row)
    dealt = deal(seed, match, row["hand"])
    result = play_hand(dealt, (match + row["hand"]) % 4, players, rules)
    assert players.calls == players.cards == []
    assert (row["plays"] is None) == (result["tricks_ns"] is None)
    assert (row["sent"] is None) == (row["returned"] is None) == (result["trump"] is None)
    given = ("match", "match_score_ns", "match_score_ew", "hand")
    given += ("auction", "sent", "returned", "plays")
    hands = {f"dealt_{seat.lower()}": " ".join(h) for seat, h in zip(SEATS, dealt, strict=True)}
    return {name: row[name] for name in given if name in row} | result | hands
