"""A model as a JavaScript module, with its types and a fixture of expected answers."""

import json
import os
from dataclasses import dataclass, replace
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from pinochle_sim._auctions.bidders import by_model
from pinochle_sim._auctions.parse import Auction
from pinochle_sim._bid_model import decide, limits, network, predict
from pinochle_sim._bid_model.bounds import most_meld
from pinochle_sim._bid_model.jumps import JUMPS, help_shown_by
from pinochle_sim._bid_model.model_file import Model
from pinochle_sim._bidding import ladder
from pinochle_sim._bidding.ladder import read_confidence
from pinochle_sim._bidding.suggest import BidAdvice, read_adviser
from pinochle_sim._errors import InputError
from pinochle_sim._files import check_new, in_bytes, read_path, write_all_new
from pinochle_sim._present.document import Document, TextTable, Verbatim
from pinochle_sim._present.result import Result
from pinochle_sim._rules.auction import PASS, is_misdeal
from pinochle_sim._rules.cards import COPIES, HAND_SIZE
from pinochle_sim._rules.options import (
    BID_STEP,
    MELD_VALUES,
    MIN_BIDS,
    MINIMUM,
    SPARE_CARD_POINTS,
    Options,
)
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.notation import FACE_NAMES
from pinochle_sim._rules.text.parsing import read_hand
from pinochle_sim._runs.counts import Count, read_count
from pinochle_sim._values import Whole

FIXTURE_SEED = 1
_MODULE = "pinochle-bid.mjs"
_MOST_CASES = 100_000


def export(
    model: object = None,
    *,
    table: object = None,
    confidence: float | str | None = None,
    out: str | os.PathLike[str] = "pinochle-bid",
    cases: Count = 200,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "Export":
    """Write the bid model as a JavaScript module, with its types and a fixture to test it by.

    Args:
        model: A model's file, or a `Calibration`. By default, the one for the `table`.
        table: The bot that the players are like, such as "club". The default is `standard`.
        confidence: The module's default for the chance that a limit must have.
        out: A folder for the three files, or the module's own name.
        cases: How many hands to put in the fixture.

    The rest are as for `simulate`.
    """
    options = read_options(rules, min_bid=min_bid, pass_cards=pass_cards, target=target)
    chance, fitted = (
        read_confidence(confidence),
        read_adviser(model or None, table, options).estimator.model,
    )
    if fitted is None:
        raise InputError("Only a model can be exported. Name one from pinsim calibrate as --model.")
    count, path = read_count(cases, "cases", _MOST_CASES), read_path(out, "folder")
    path = path if path.suffix in (".js", ".mjs") else path / _MODULE
    types = path.with_suffix(".d.ts" if path.suffix == ".js" else ".d.mts")
    made = Export(path, types, path.with_suffix(".fixture.json"), count)
    for file in made._files:
        check_new(file)
    texts = (
        _module(fitted, options, chance),
        _template("estimator.d.mts"),
        _fixture(fitted, options, count, chance),
    )
    write_all_new(dict(zip(made._files, texts, strict=True)))
    return made


@dataclass(frozen=True)
class Export(Result):
    """The files that `export` wrote."""

    module: Path
    types: Path
    fixture: Path
    cases: int

    @property
    def _files(self) -> tuple[Path, ...]:
        return self.module, self.types, self.fixture

    def _json(self) -> dict[str, Any]:
        return vars(self)

    def _document(self) -> Document:
        yield TextTable(
            ("Saved", "Size"), [(str(p), in_bytes(p.stat().st_size)) for p in self._files]
        )
        yield Verbatim(
            f'import {{ suggestBid }} from "./{self.module.name}";\n'
            'const advice = suggestBid("A9.AATKQ.KQ9.AJ", { auction: "250 P" });'
        )


def _module(model: Model, options: Options, confidence: float | None) -> str:
    data = {
        "about": {"fingerprint": model.fingerprint, "bot": model.bot["name"], "rules": model.rules},
        "defaults": _table(options, confidence),
        "meld": {kind: options.worth(kind) for kind in MELD_VALUES},
        "spareCard": SPARE_CARD_POINTS * options.spare_cards,
        "maxBid": options.max_bid,
        "mostMeld": int(most_meld(options.rules())),
        "cardPoints": np.asarray(options.rules().card_points)[::-1].tolist(),
        "keepMeld": options.keep_meld,
        "passCards": options.pass_cards,
        "trumpNeedsMarriage": options.trump_needs_marriage,
        "bidderLeads": options.first_lead == "bidder",
        "misdealNines": options.misdeal_nines,
        "mustBidToWin": options.must_bid_to_win,
        "fixedTarget": options.winning_score if options.match_hands else None,
        "helpShownBy": {jump: help_shown_by(jump) for jump in JUMPS if model.reads_jumps},
        "constants": {
            "weightBits": network.WEIGHT_BITS,
            "maxSignal": network.MAX_SIGNAL,
            "one": predict.ONE,
            "safeOdds": predict.SAFE_ODDS,
            "surest": predict.SUREST,
            "endgame": decide.ENDGAME,
            "far": decide.FAR,
            "mostForgone": decide.MOST_FORGONE,
            "sacrifice": decide.SACRIFICE,
            "likely": ladder.LIKELY,
            "sacrificeUnder": ladder.SACRIFICE_UNDER,
            "leastGain": decide.LEAST_GAIN,
            "overPartner": limits.OVER_PARTNER,
            "leastOverPartner": limits.LEAST_OVER_PARTNER,
            "lessIfSure": limits.LESS_IF_SURE,
            "forEachCardPassed": limits.FOR_EACH_CARD_PASSED,
        },
        **{key: model.document[key] for key in ("knots", "band", "networks")},
    }
    code = _template("estimator.mjs")
    return code.replace("null /* MODEL */", json.dumps(data, separators=(",", ":")))


def _template(name: str) -> str:
    return (files(__package__) / "javascript" / name).read_text(encoding="utf-8")


def _table(options: Options, confidence: float | None) -> dict[str, Any]:
    return {
        "minBid": options.min_bid,
        "target": options.target,
        "openingBid": options.opening_bid,
        "allPass": options.all_pass,
        "stuckBid": options.stuck_bid,
        "confidence": confidence,
    }


def _fixture(model: Model, options: Options, count: int, confidence: float | None) -> str:
    """Random hands, auctions, scores and tables, each with what Python says of it."""
    random = np.random.default_rng(FIXTURE_SEED)
    cases = (json.dumps(_case(model, options, confidence, random)) for _ in range(count))
    return "[\n" + ",\n".join(cases) + "\n]\n"


def _case(
    model: Model, options: Options, confidence: float | None, random: np.random.Generator
) -> dict[str, Any]:
    if random.random() < 0.5:
        options = replace(
            options,
            min_bid=int(random.choice(MIN_BIDS[:21])),
            target=int(random.choice([1000, 1500, 5000])),
            all_pass=str(random.choice(["stick", "pass_out"])),
        )
        stuck_bid = options.min_bid - BID_STEP if random.random() < 0.3 else MINIMUM
        options = replace(options, stuck_bid=stuck_bid)
    if random.random() < 0.2:
        confidence = float(random.choice([0.3, 0.5, 0.8, 1]))
    pack = np.repeat(list(FACE_NAMES.values()), COPIES)
    # Some hands lean to a suit or a rank, so that the rare melds are tried too.
    leaning = np.char.count(pack, random.choice(list("SHDCAKQJ"))) * random.choice(
        [0, 0, 0, 0.5, 2]
    )
    hand = read_hand(pack[np.argsort(random.random(len(pack)) - leaning)[:HAND_SIZE]].tolist())
    if is_misdeal(hand, options.rules()):
        return _case(model, options, confidence, random)
    score = (
        random.integers(-50, options.target // BID_STEP, 2) * BID_STEP * (random.random() < 0.4)
    ).tolist()

    def advice_after(calls: list[int]) -> BidAdvice:
        state = Auction(calls, options).state(hand, score)
        return BidAdvice(by_model(model, options), state, calls, confidence)

    advice = advice_after(_auction(options, random))
    if advice.safe_bid and advice.safe_bid > options.min_bid + BID_STEP and random.random() < 0.2:
        # Few auctions go as high as a big meld, where a sure bid may overrule the model.
        advice = advice_after([options.min_bid, advice.safe_bid - BID_STEP])
    bids = [advice.next_bid + BID_STEP * steps for steps in (0, 3, 8, 15, 40)]
    return {
        "hand": advice.cards,
        "options": {"auction": advice.auction, "score": score, **_table(options, confidence)},
        "expected": {
            "trump": advice.trump,
            "limit": advice.limit,
            "safeBid": advice.safe_bid,
            "nextBid": advice.next_bid,
            "stuck": advice.stuck,
            "sacrifice": advice.sacrifice,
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
        raised = max(made, default=0) and max(made) + BID_STEP * int(
            random.choice([1, 1, 1, 2, 3, 5])
        )
        call = PASS if random.random() < 0.35 else raised or options.min_bid
        auction.add(call)
        if auction.is_over:
            is_stuck = options.all_pass == "stick" and not any(made) and call == PASS
            return [*made, call] if is_stuck else made
        made.append(call)
    return made


def _in_camel_case(fields: object) -> dict[str, Any]:
    return {_camel(name): value for name, value in vars(fields).items()}


def _camel(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))
