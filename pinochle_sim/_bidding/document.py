"""What advice on a bid says, as JSON and as a document."""

import math
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from pinochle_sim._bid_model.decide import LEAST_GAIN
from pinochle_sim._data.formats import number, percent, plural
from pinochle_sim._data.intervals import interval_keys
from pinochle_sim._present.document import (
    INTERVAL,
    Bar,
    Cell,
    Document,
    Findings,
    Heading,
    TextTable,
)
from pinochle_sim._rules.options import BID_STEP
from pinochle_sim._rules.text.house import rules_line
from pinochle_sim._rules.text.notation import SUIT_WORDS

if TYPE_CHECKING:
    from pinochle_sim._bidding.check_by_play import Checked
    from pinochle_sim._bidding.suggest import BidAdvice

_TURNS = ("first", "second", "third", "the dealer")
_CHART_ROWS = 10
_PAST_THE_TOTAL = 60


def _bids(said: "BidAdvice", most: int | None = None) -> list[int]:
    """From the next bid to past the limit, in at most so many rows, which include the limit."""
    best, first = said.suits[said.trump], said.next_bid
    last = max(best.total + _PAST_THE_TOTAL, (best.limit or first) + _PAST_THE_TOTAL)
    if most is None:
        return list(range(first, last + 1, BID_STEP))
    # A big meld makes a long run of bids certain, and one row says that.
    start = max(first, (best.safe_bid or first) - 4 * BID_STEP)
    step = math.ceil((last - start) / most / BID_STEP) * BID_STEP
    limit = best.limit or first
    return sorted({first, limit, *range(start + (limit - start) % step, last + 1, step)})


def as_json(said: "BidAdvice", checked: "Checked | None") -> dict[str, Any]:
    names = ("cards", "auction", "estimator", "stuck", "next_bid", "trump", "limit", "safe_bid")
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
    found |= {"reasons": said.reasons, "suits": suits}
    return found | ({"deals": checked.deals, "seed": checked.seed} if checked else {})


def blocks(said: "BidAdvice", checked: "Checked | None") -> Document:
    state, options = said._state, said._bidder.options
    score = options.target - state.our_need, options.target - state.their_need
    turn = f"You are {_TURNS[state.position - 1]}" + " to call" * (state.position < len(_TURNS))
    turn += f", after {said.auction}" * bool(said.auction)
    turn += ", with the score at {} to {}".format(*score) * any(score)
    rules = rules_line(options.by_name(), checked.seed if checked else None, matches=any(score))
    yield Heading(said.cards, [turn, rules])
    yield Heading(_verdict(said))
    yield Findings(said.reasons)
    has_chances = said.suits[said.trump].meld is not None
    yield _by_suit(said)
    if any((each.gain or 0) >= LEAST_GAIN and not each.limit for each in said.suits.values()):
        yield (
            "Some suits show a gain, but the advice for them is to pass. A bid there would be a "
            "bluff: it gains only if the other side outbids you."
        )
    if any(each.limit and (each.gain or 0) < 0 for each in said.suits.values()):
        yield (
            "Some suits show a small loss at the next bid, but have a limit all the same. A pass "
            "would do about as well there, and the hand is too good to drop so early."
        )
    if has_chances:
        yield _chart(said)
    if checked:
        yield from _checked(said, checked, has_chances=has_chances)


def _verdict(said: "BidAdvice") -> str:
    suit = SUIT_WORDS[said.trump]
    if said.stuck:
        return f"Name {suit}: you hold the contract at {said.limit}."
    if said.limit is None:
        return f"Pass. Your best suit would be {suit}."
    verdict = f"Bid {said.next_bid}, and go up to {said.limit} in {suit}."
    if said.limit == said.next_bid:
        verdict = f"Bid {said.limit} for {suit}, and go no higher."
    if said.suits[said.trump].meld is None:
        return verdict
    verdict += (
        f" A bid of {said.limit} is made {share(said.make_chance(said.trump, said.limit))} of the "
        "time."
    )
    if said.safe_bid and said.safe_bid < said.limit:
        verdict += f" Up to {said.safe_bid} is safe: it is made nine times in ten."
    return verdict


def _by_suit(said: "BidAdvice") -> TextTable:
    columns: dict[str, list[object]] = {
        "Meld in hand": [each.meld_in_hand for each in said.suits.values()],
        "Side's meld": [each.meld for each in said.suits.values()],
        "Counters": [each.counters for each in said.suits.values()],
        "Total": [each.total for each in said.suits.values()],
        f"Gain at {said.next_bid}": [
            None if each.gain is None else f"{each.gain:+}" for each in said.suits.values()
        ],
        "Safe": [each.safe_bid for each in said.suits.values()],
        "Limit": [None if said.stuck else each.limit or "pass" for each in said.suits.values()],
    }
    shown = {name: cells for name, cells in columns.items() if cells != [None] * len(cells)}
    rows = zip(map(str.capitalize, SUIT_WORDS.values()), *shown.values(), strict=True)
    return TextTable(
        ("Trump", *shown), [["-" if n is None else str(n) for n in row] for row in rows]
    )


def share(chance: float) -> str:
    """Only what the rules make certain is shown as 0% or 100%."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    return ">99%" if chance >= 0.995 else "<1%" if chance < 0.005 else f"{chance:.0%}"


def _finer_share(chance: float) -> str:
    return f"{chance if chance in (0, 1) else min(max(chance, 0.001), 0.999):.1%}"


def _chart(said: "BidAdvice") -> TextTable:
    def cell(suit: str, bid: int) -> Cell:
        chance = said.make_chance(suit, bid)
        return Bar(chance, f"{share(chance):>4}")

    rows = [
        (
            str(bid),
            *(cell(suit, bid) for suit in SUIT_WORDS),
            f"limit in {said.trump}" * (bid == said.limit and not said.stuck),
        )
        for bid in _bids(said, _CHART_ROWS)
    ]
    title = "The chance of making each bid, if it wins the auction"
    return TextTable(
        ("Bid", *map(str.capitalize, SUIT_WORDS.values()), ""), rows, range(1, 6), title
    )


def _checked(said: "BidAdvice", checked: "Checked", *, has_chances: bool) -> Document:
    yield Heading(
        f"Played out on {plural(checked.deals, 'deal')} that fit the calls",
        ["Each bid is judged only on the deals where it would have won the auction."],
    )
    rows = []
    for bid in _bids(said, _CHART_ROWS):
        deals, rate = checked.make_rate(said.trump, bid)
        chance = _finer_share(said.make_chance(said.trump, bid)) if has_chances else "-"
        rows.append((str(bid), chance, *percent(rate), f"{deals:,}"))
    title = f"Bid in {SUIT_WORDS[said.trump]}"
    yield TextTable((title, "Model", "Played", INTERVAL, "Deals"), rows, left=())
    totals = [
        (SUIT_WORDS[suit].capitalize(), str(each.total), *number(checked.total(suit)))
        for suit, each in said.suits.items()
    ]
    yield TextTable(("Trump", "Expected total", "Played", INTERVAL), totals)
