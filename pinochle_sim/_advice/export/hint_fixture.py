"""Random questions with Python's answers, by which to test the exported module."""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from pinochle_sim._advice.adviser import QUICK, read_adviser
from pinochle_sim._advice.bid.suggest import BidAdvice
from pinochle_sim._advice.outlook import ModelOutlook
from pinochle_sim._bots.bidders import by_model
from pinochle_sim._hands.auction import Auction
from pinochle_sim._rules.auction import PASS, bid_after, bid_before, is_misdeal, whole_steps
from pinochle_sim._rules.decks import DOUBLE, SINGLE
from pinochle_sim._rules.options import MINIMUM, Options
from pinochle_sim._rules.text.notation import FACE_NAMES
from pinochle_sim._rules.text.parsing import read_hand
from pinochle_sim._search.bid_model.model_file import Model

SEED = 1
_MIN_BIDS = {SINGLE: range(100, 301, 10), DOUBLE: range(40, 56)}
_TARGETS = {SINGLE: (1000, 1500, 5000), DOUBLE: (250, 350, 500)}


def table_of(options: Options, confidence: float | None) -> dict[str, Any]:
    return {
        "minBid": options.min_bid,
        "target": options.target,
        "openingBid": options.opening_bid,
        "allPass": options.all_pass,
        "stuckBid": options.stuck_bid,
        "confidence": confidence,
    }


def fixture(model: Model, options: Options, count: int, confidence: float | None) -> str:
    """Random hands, auctions, scores and tables, each with what Python says of it."""
    random = np.random.default_rng(SEED)
    cases = (json.dumps(_case(model, options, confidence, random)) for _ in range(count))
    return "[\n" + ",\n".join(cases) + "\n]\n"


def _case(
    model: Model, options: Options, confidence: float | None, random: np.random.Generator
) -> dict[str, Any]:
    deck = options.deck
    if random.random() < 0.5:
        options = replace(
            options,
            min_bid=int(random.choice(_MIN_BIDS[deck])),
            target=int(random.choice(_TARGETS[deck])),
            all_pass=str(random.choice(["stick", "pass_out"])),
        )
        stuck_bid = options.min_bid - deck.counter if random.random() < 0.3 else MINIMUM
        options = replace(options, stuck_bid=stuck_bid)
    if random.random() < 0.2:
        confidence = float(random.choice([0.3, 0.5, 0.8, 1]))
    pack = np.repeat([name for face, name in FACE_NAMES.items() if face & deck.faces], deck.copies)
    # Some hands lean to a suit or a rank, so that the rare melds are tried too.
    leaning = np.char.count(pack, random.choice(list("SHDCAKQJ"))) * random.choice(
        [0, 0, 0, 0.5, 2]
    )
    hand = read_hand(
        pack[np.argsort(random.random(len(pack)) - leaning)[: deck.hand_size]].tolist(), deck
    )
    if is_misdeal(hand, options.rules()):
        return _case(model, options, confidence, random)
    score = (
        random.integers(-50, options.target // deck.counter, 2)
        * deck.counter
        * (random.random() < 0.4)
    ).tolist()

    def advice_after(calls: list[int]) -> BidAdvice:
        state = Auction(calls, options).state(hand, score)
        adviser = read_adviser(options, effort=QUICK)
        return BidAdvice(adviser, ModelOutlook(by_model(model, options), state, calls), confidence)

    advice = advice_after(_auction(options, random))
    if (
        advice.safe_bid
        and advice.safe_bid > options.min_bid + deck.counter
        and random.random() < 0.2
    ):
        # Few auctions go as high as a big meld, where a sure bid may overrule the model.
        advice = advice_after([options.min_bid, int(bid_before(advice.safe_bid, options.rules()))])
    bids = [advice.next_bid + deck.counter * steps for steps in (0, 3, 8, 15, 40)]
    return {
        "hand": advice.cards,
        "options": {"auction": advice.auction, "score": score, **table_of(options, confidence)},
        "expected": {
            "trump": advice.trump,
            "limit": advice.limit,
            "safeBid": advice.safe_bid,
            "nextBid": advice.next_bid,
            "stuck": advice.stuck,
            "sacrifice": advice.sacrifice,
            "meldBid": advice.meld_bid,
            "partnersMeld": advice.partners_meld,
            "ladder": list(map(_in_camel_case, advice.ladder)),
            "suits": {suit: _in_camel_case(said) for suit, said in advice.suits.items()},
        },
        "makeChances": [
            [s, bid, advice.make_chance(s, bid)]
            for s, bid in zip(advice.trump + "SHDC", bids, strict=True)
        ],
    }


def _auction(options: Options, random: np.random.Generator) -> list[int]:
    auction, made = Auction([], options), list[int]()
    for _ in range(random.choice([0, 1, 2, 3, 3, 4, 6, 9, 14])):
        rules, high_bid = options.rules(), max(made, default=0)
        jump = options.deck.counter * int(random.choice([0, 0, 0, 1, 2, 4]))
        bid = whole_steps(bid_after(high_bid, rules) + jump, rules)
        opening = min(whole_steps(options.min_bid + jump, rules), rules.max_opening)
        call = PASS if random.random() < 0.35 else int(bid if high_bid else opening)
        auction.add(call)
        if auction.is_over:
            is_stuck = options.all_pass == "stick" and not any(made) and call == PASS
            return [*made, call] if is_stuck else made
        made.append(call)
    return made


def _in_camel_case(fields: object) -> dict[str, Any]:
    return {camel(name): value for name, value in vars(fields).items()}


def camel(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))
