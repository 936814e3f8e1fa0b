"""What advice on a bid says, as JSON and as a document."""

import math
from bisect import bisect_left
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from pinochle_sim._advice.adviser import QUICK
from pinochle_sim._advice.bid.ladder import SACRIFICE_UNDER
from pinochle_sim._base.errors import listed
from pinochle_sim._base.intervals import interval_keys
from pinochle_sim._bots.other_players import like
from pinochle_sim._hands.auction import who_called
from pinochle_sim._hands.bid_state import hand_of
from pinochle_sim._hands.jumps import (
    FEWEST_POINTS,
    FOR_ACES,
    FOR_MELD,
    MELD_FOR_A_JUMP,
    MELD_FOR_A_POINT,
)
from pinochle_sim._present.document import INTERVAL, Bar, Cell, Document, Findings, Grid, Heading
from pinochle_sim._present.formats import in_points, percent, plural
from pinochle_sim._rules.auction import bid_after, legal_trumps
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.text.notation import SUIT_WORDS, suit_letters
from pinochle_sim._rules.text.scale import points
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._search.bid_model.decide import LEAST_GAIN

if TYPE_CHECKING:
    from pinochle_sim._advice.bid.check_by_play import Checked
    from pinochle_sim._advice.bid.suggest import BidAdvice
    from pinochle_sim._advice.outlook import SuitAdvice

_TURNS = ("first", "second", "third", "the dealer")
_RUNGS = {
    "sure": "Sure, 9 times in 10",
    "likely": "Likely, 7 times in 10",
    "best": "Best on average",
}
_CHART_ROWS = 10
_PAST_THE_TOTAL = 6
"""In counters."""


def _bids(said: "BidAdvice", most: int | None = None) -> list[int]:
    """From the next bid to past the limit, in at most so many rows, which include the limit."""
    best, first, options = said.suits[said.trump], said.next_bid, said._options
    limit = best.limit or first
    last = max(best.total, limit) + _PAST_THE_TOTAL * options.deck.counter
    bids = [first]
    while (bid := int(bid_after(bids[-1], options.rules()))) <= last:
        bids.append(bid)
    if most is None:
        return bids
    # A big meld makes a long run of bids certain, and one row says that.
    start = max(bisect_left(bids, best.safe_bid or first) - 4, 0)
    step = max(math.ceil((len(bids) - 1 - start) / most), 1)
    return sorted({first, limit, *bids[start + (bisect_left(bids, limit) - start) % step :: step]})


def as_json(said: "BidAdvice", checked: "Checked | None") -> dict[str, Any]:
    names: tuple[str, ...] = (
        "cards",
        "auction",
        "callers",
        "estimator",
        "stuck",
        "next_bid",
        "trump",
        "limit",
        "safe_bid",
    )
    names += ("sacrifice", "confidence", "table", "meld_bid", "partners_meld", "call", "effort")
    suits: dict[str, Any] = {suit: asdict(each) for suit, each in said.suits.items()}
    for suit, each in suits.items():
        has_chances = each["meld"] is not None
        chances = {bid: said.make_chance(suit, bid) for bid in _bids(said)} if has_chances else None
        each["make_chance"] = chances
        if checked:
            rates = ((bid, *checked.make_rate(suit, bid)) for bid in _bids(said))
            each["simulated"] = interval_keys("total", checked.total(suit)) | {
                "bids": [
                    {"bid": bid, "deals": deals, **interval_keys("make_rate", rate)}
                    for bid, deals, rate in rates
                ]
            }
    found = {name: getattr(said, name) for name in names}
    found |= {"ladder": list(map(asdict, said.ladder)), "reasons": said.reasons, "suits": suits}
    return found | ({"deals": checked.deals, "seed": checked.seed} if checked else {})


def blocks(said: "BidAdvice", checked: "Checked | None") -> Document:
    state, options = said._state, said._options
    score = said._score
    turn = f"You are {_TURNS[state.position - 1]}" + " to call" * (state.position < len(_TURNS))
    turn += f", after {said.auction}" * bool(said.auction)
    turn += ", with the score at {} to {}".format(*map(points, score)) * any(score)
    rules = rules_line(options.by_name(), checked.seed if checked else None, matches=any(score))
    yield Heading(said.cards, [turn, who_called(said._calls, options), rules, _assumption(said)])
    yield Heading(verdict(said))
    yield _ladder(said) if any(rung.limit for rung in said.ladder) else ""
    if any(rung.cost for rung in said.ladder):
        yield "The cost is the points that you lose on average, when the bidding does go higher."
    yield Findings(said.reasons)
    allowed = _may_name(said)
    if not allowed:
        return
    has_chances = said.suits[said.trump].meld is not None
    yield _by_suit(said)
    if barred := [word for suit, word in SUIT_WORDS.items() if suit not in allowed]:
        yield f"You cannot name {listed(barred)}, since trump needs a marriage."
    suits = (
        [] if said.confidence or said.effort != QUICK else [said.suits[suit] for suit in allowed]
    )
    if any(
        (each.gain or 0) * options.deck.tenths >= LEAST_GAIN and not each.limit for each in suits
    ):
        yield (
            "Some suits show a gain, but the advice for them is to pass. A bid there would be a "
            "bluff: it gains only if the other side outbids you."
        )
    if any(each.limit and (each.gain or 0) < 0 for each in suits):
        yield (
            "Some suits show a small loss at the next bid, but have a limit all the same. A pass "
            "would do about as well there, and the hand is too good to drop so early."
        )
    if has_chances:
        yield _chart(said)
    if checked:
        yield from _checked(said, checked, has_chances=has_chances)


def _may_name(said: "BidAdvice") -> dict[str, "SuitAdvice"]:
    allowed = suit_letters(legal_trumps(hand_of(said._state), said._options.rules()))
    return {suit: each for suit, each in said.suits.items() if suit in allowed}


def _assumption(said: "BidAdvice") -> str:
    if said.table is None:
        return ""
    you = said._adviser.you
    return f"It assumes that the others are {like(said.table)}" + (
        f", and you like {you.name}" if you else ""
    )


def what_it_shows(said: "BidAdvice") -> str:
    state, jump = said._state, said.meld_bid or 0
    if said._options.deck is SINGLE:
        shown = {FOR_MELD: f"{points(MELD_FOR_A_JUMP)} meld", FOR_ACES: "aces around"}
        return shown.get(jump - state.price + SINGLE.counter, "a run")
    over = jump - (state.high_bid or state.min_bid)
    return f"{over * MELD_FOR_A_POINT} meld" if over >= FEWEST_POINTS else "aces around"


def verdict(said: "BidAdvice") -> str:
    suit, next_bid = SUIT_WORDS[said.trump], points(said.next_bid)
    if said.meld_bid:
        text = f"Bid {points(said.meld_bid)}, to show partner {what_it_shows(said)}."
        if (said.limit or 0) <= said.meld_bid:
            return f"{text} Then leave it to partner."
        return f"{text} If partner passes, go up to {points(said.limit or 0)} in {suit}."
    if not _may_name(said):
        return f"You are stuck at {next_bid}, and set." if said.stuck else "Pass."
    if said.stuck:
        return f"Name {suit}: you hold the contract at {next_bid}."
    if said.limit is None and said.confidence:
        return f"Pass. No bid has a chance of {100 * said.confidence:g}%, even in {suit}."
    if said.limit is None:
        return f"Pass. Your best suit would be {suit}."
    limit, how = points(said.limit), " as a sacrifice" * said.sacrifice
    text = f"Bid {next_bid}{how}, and go up to {limit} in {suit}."
    if said.limit == said.next_bid:
        text = f"Bid {limit} for {suit}{how}, and go no higher."
    if said.table:
        chance = share(said.make_chance(said.trump, said.limit))
        text += f" A bid of {limit} is made {chance} of the time."
    if said.confidence and said._best_limit is None:
        text += " Even so, a pass is better on average."
    return text


def _ladder(said: "BidAdvice") -> Grid:
    rows = [
        (
            _RUNGS[rung.name],
            points(rung.limit) if rung.limit else "pass",
            "" if rung.make_chance is None else share(rung.make_chance),
            points(rung.cost) if rung.cost else "",
            "a sacrifice" * (rung.make_chance is not None and rung.make_chance < SACRIFICE_UNDER),
        )
        for rung in said.ladder
    ]
    columns = f"In {SUIT_WORDS[said.trump]}", "Limit", "Made", "Cost of stopping there", ""
    return Grid(columns, rows, left=(0, 4))


def _by_suit(said: "BidAdvice") -> Grid:
    suits = _may_name(said)
    columns: dict[str, list[object]] = {
        "Meld in hand": [each.meld_in_hand for each in suits.values()],
        "Side's meld": [each.meld for each in suits.values()],
        "Counters": [each.counters for each in suits.values()],
        "Total": [each.total for each in suits.values()],
        f"Gain at {points(said.next_bid)}": [
            None if each.gain is None else points(each.gain, "+") for each in suits.values()
        ],
        "Safe": [each.safe_bid for each in suits.values()],
        "Limit": [None if said.stuck else each.limit or "pass" for each in suits.values()],
    }
    shown = {name: cells for name, cells in columns.items() if cells != [None] * len(cells)}
    rows = zip((SUIT_WORDS[suit].capitalize() for suit in suits), *shown.values(), strict=True)
    return Grid(
        ("Trump", *shown),
        [[points(n) if isinstance(n, int) else str(n or "-") for n in row] for row in rows],
    )


def share(chance: float) -> str:
    """Only what the rules make certain is shown as 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return ">99%" if chance >= 0.995 else "<1%" if chance < 0.005 else f"{chance:.0%}"


def _finer_share(chance: float) -> str:
    return f"{chance if chance in (0, 1) else min(max(chance, 0.001), 0.999):.1%}"


def _chart(said: "BidAdvice") -> Grid:
    def cell(suit: str, bid: int) -> Cell:
        chance = said.make_chance(suit, bid)
        return Bar(chance, f"{share(chance):>4}")

    suits = {suit: SUIT_WORDS[suit].capitalize() for suit in _may_name(said)}
    rows = [
        (
            points(bid),
            *(cell(suit, bid) for suit in suits),
            f"limit in {said.trump}" * (bid == said.limit and not said.stuck),
        )
        for bid in _bids(said, _CHART_ROWS)
    ]
    title = "The chance of making each bid, if it wins the auction"
    return Grid(("Bid", *suits.values(), ""), rows, range(1, len(suits) + 2), title)


def _checked(said: "BidAdvice", checked: "Checked", *, has_chances: bool) -> Document:
    yield Heading(
        f"Played out on {plural(checked.deals, 'deal')} that fit the calls",
        ["Each bid is judged only on the deals where it would have won the auction."],
    )
    rows = []
    for bid in _bids(said, _CHART_ROWS):
        deals, rate = checked.make_rate(said.trump, bid)
        chance = _finer_share(said.make_chance(said.trump, bid)) if has_chances else "-"
        rows.append((points(bid), chance, *percent(rate), f"{deals:,}"))
    title = f"Bid in {SUIT_WORDS[said.trump]}"
    yield Grid((title, "Model", "Played", INTERVAL, "Deals"), rows, left=())
    totals = [
        (SUIT_WORDS[suit].capitalize(), points(each.total), *in_points(checked.total(suit)))
        for suit, each in _may_name(said).items()
    ]
    yield Grid(("Trump", "Expected total", "Played", INTERVAL), totals)
