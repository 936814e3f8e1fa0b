"""Fitting a model: learn from trials, let the new bidder sit down, and refit until it settles."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pinochle_sim._bid_model.decide import MATCH_POINTS
from pinochle_sim._bid_model.features import CALL_INPUTS, MATCH_INPUTS
from pinochle_sim._bid_model.model_file import Model, fitted_rules
from pinochle_sim._bid_model.network import Weights
from pinochle_sim._bid_model.predict import FIRST_ODDS
from pinochle_sim._bidding.bidders import bidding_as, by_model
from pinochle_sim._bidding.forced_auction import BID_ON, BID_ONCE, PASS_NOW, Played
from pinochle_sim._bots.catalog import Bot, seat
from pinochle_sim._bots.parse import with_changes
from pinochle_sim._bots.settings import POINTS
from pinochle_sim._calibration.context import Study
from pinochle_sim._calibration.formula import with_refitted_estimate, with_tuned_limit
from pinochle_sim._calibration.match_odds import MatchOdds
from pinochle_sim._calibration.targets import gain_lesson, outcome_lesson, worth_lesson
from pinochle_sim._calibration.train import Learner, Lesson
from pinochle_sim._calibration.training_data import Batch
from pinochle_sim._errors import InputError, note
from pinochle_sim._jit.records import Array
from pinochle_sim._version import __version__

MOST_REFITS = 5
STAGES = MOST_REFITS + 2
SETTLED = 1.0
"""The bidding has settled once a refit gains less than this many points a hand over the last."""

_BAND = (50, 30)
_HIDDEN = {"worth": (16,), "gain": (16,), "endgame": (16,), "outcome": (48, 32)}
_CALL_WIDTHS = {"gain": CALL_INPUTS, "endgame": CALL_INPUTS + MATCH_INPUTS}
_FIRST_RATE, _REFIT_RATE = 0.007, 0.003
_PASSES, _FEWEST_CASES = 7, 3_000_000
_FEWEST_TO_LEARN_FROM = 10_000
# Half of all tables have the rules in force, and the rest teach every other minimum.
_OTHER_MIN_BIDS = (100, 150, 150, 150, 200, 200, 200, 250, 300, 350, 400, 500)
_STICKING_TABLES, _JUMPING_TABLES = 0.6, 0.3
_CAUTION = 60
_FOR_THE_FORMULA = 250_000


class Gains(NamedTuple):
    """What a bid gained over a pass, in each of a matrix of spots."""

    spots: Array
    points: Array


class Fitted(NamedTuple):
    model: Model
    simple: Bot
    """`standard` with the refitted formula."""


def fit(study: Study) -> Fitted:
    ordinary = study.ordinary("ordinary", study.hands // 2)
    networks = _Networks(study, ordinary)
    tried = networks.start()
    study.watch(1)
    networks.settle()

    # Real contracts are only strong hands, so the formula learns from as many that were drawn.
    each = slice(min(len(ordinary.bid), _FOR_THE_FORMULA))
    sample = Played.joined([ordinary.where(each), tried.where(each)])
    tried = Played.joined([ordinary, tried, networks.newcomers_contracts()])
    tried = tried.where(study.random("outcomes").permutation(len(tried.bid)))
    study.watch(STAGES - 1)

    jobs: list[Callable[[], Any]] = [
        lambda: networks.finish(tried),
        lambda: with_tuned_limit(with_refitted_estimate(study.bidder, sample), study),
    ]
    fitted = Fitted(*study.map(operator.call, jobs))
    study.watch(STAGES)
    return fitted


class _Networks:
    """The model as far as it has been learnt."""

    def __init__(self, study: Study, ordinary: Played) -> None:
        self._odds, self._dearest = MatchOdds(ordinary), int(np.quantile(ordinary.bid, 0.99))
        self._study, self._random = study, study.random("learning")
        self._rules = study.options.rules()
        self._weights: dict[str, Weights] = {}
        self._knots = np.array([0])
        self._learners: dict[str, Learner] = {}
        self._refits = 0

    @property
    def model(self) -> Model:
        study = self._study
        about = {"release": __version__, "seed": study.seed, "hands": study.hands}
        about["refits"] = self._refits
        rules, weights = fitted_rules(study.options), dict(sorted(self._weights.items()))
        return Model(rules, study.bot.describe(), about, self._knots, _BAND, weights)

    @property
    def _newcomer(self) -> Bot:
        return bidding_as(self._study.bot, by_model(self.model, self._study.options))

    def start(self) -> Played:
        """Learn to call, at tables of the starting bidder. Return the contracts that were tried."""
        study = self._study
        tables = [seat(study.bot, study.bot)]
        taken, passed, bid = self._trials(
            "first", study.hands, tables, (BID_ON, PASS_NOW, BID_ONCE)
        )
        lesson = worth_lesson(taken, passed, self._rules)
        self._weights["worth"] = study.run(partial(self._learn, "worth", lesson, 3))
        gains = Gains(taken.spots, bid.lead - passed.lead)
        del lesson, passed, bid
        self._learn_calls({"gain": gains, "endgame": self._endgames("first", tables)})
        return taken.where(taken.declares != 0)

    def settle(self) -> None:
        """Each refit learns from every table since the first, so that the bidding cannot cycle."""
        study, history = self._study, {name: list[Gains]() for name in _CALL_WIDTHS}
        while self._refits < MOST_REFITS:
            name, last = f"refit {self._refits}", self._newcomer
            tables = self._mixed_tables(last)
            passed, bid = self._trials(name, study.hands // 2, tables, (PASS_NOW, BID_ONCE))
            history["gain"].append(Gains(passed.spots, bid.lead - passed.lead))
            history["endgame"].append(self._endgames(name, tables))
            self._learn_calls({name: self._pooled(gains) for name, gains in history.items()})
            self._refits += 1
            gained = study.margin(name, self._newcomer, last, study.hands // 8).value
            study.watch(1 + self._refits)
            if self._refits > 1 and gained < SETTLED:
                return
        note(f"The bidding had not settled after {MOST_REFITS} refits. More hands may settle it.")

    def newcomers_contracts(self) -> Played:
        tables = [seat(self._newcomer, self._newcomer)]
        (taken,) = self._trials("last", self._study.hands // 4, tables, (BID_ON,))
        return taken.where(taken.declares != 0)

    def finish(self, contracts: Played) -> Model:
        lesson, self._knots = outcome_lesson(contracts, self._rules)
        self._weights["outcome"] = self._learn("outcome", lesson, FIRST_ODDS + len(self._knots), 2)
        return self.model

    def _mixed_tables(self, new: Bot) -> list[tuple[Bot, ...]]:
        """North is the newcomer. Cautious opponents keep it from counting on being outbid."""
        old = self._study.bot
        bidder = self._study.bidder
        caution = [("boldness", max(bidder.settings["boldness"] - _CAUTION, POINTS[0]))]
        shy = bidding_as(old, with_changes(bidder, caution))
        others = (new, new), (old, old), (new, old), (old, new), (old, shy)
        return [(new, theirs, ours.partner, theirs.partner) for ours, theirs in others]

    def _trials(
        self,
        name: str,
        hands: int,
        tables: Sequence[tuple[Bot, ...]],
        courses: tuple[int, ...],
        *,
        endgames: bool = False,
    ) -> list[Played]:
        study, random = self._study, self._study.random(name)

        def batch(number: int, deals: range) -> Batch:
            options = study.options
            if number % 2:
                all_pass = "stick" if random.random() < _STICKING_TABLES else "pass_out"
                min_bid = int(random.choice(_OTHER_MIN_BIDS))
                options = replace(options, min_bid=min_bid, all_pass=all_pass)
            bots = tables[number // 2 % len(tables)]
            kind = self._dearest, endgames, random.random() < _JUMPING_TABLES
            return Batch(bots, options, study.seed_for(name), deals, courses, *kind)

        played = study.play(batch(*each) for each in enumerate(study.batches(hands)))
        order = self._random.permutation(len(played[0].bid))
        return [played.pop(0).where(order) for _ in courses]

    def _endgames(self, name: str, tables: Sequence[tuple[Bot, ...]]) -> Gains:
        hands, courses = self._study.hands // 2, (PASS_NOW, BID_ONCE)
        passed, bid = self._trials(f"{name} endgames", hands, tables, courses, endgames=True)
        won = self._odds.after(passed.spots, bid) - self._odds.after(passed.spots, passed)
        return Gains(passed.spots, MATCH_POINTS * won)

    def _pooled(self, history: Sequence[Gains]) -> Gains:
        order = self._random.permutation(sum(len(gains.points) for gains in history))
        return Gains._make(
            np.concatenate(each, axis=-1)[..., order] for each in zip(*history, strict=True)
        )

    def _learn_calls(self, gains: dict[str, Gains]) -> None:
        networks = self.model.networks

        def learn(name: str) -> Weights:
            lesson = gain_lesson(*gains[name], networks, self._rules, _CALL_WIDTHS[name])
            return self._learn(name, lesson, 1)

        self._weights |= zip(gains, self._study.map(learn, gains), strict=True)

    def _learn(self, name: str, lesson: Lesson, outputs: int, effort: int = 1) -> Weights:
        study = self._study
        if len(lesson.inputs) < _FEWEST_TO_LEARN_FROM:
            raise InputError(
                f"{study.hands:,} hands gave only {len(lesson.inputs):,} cases for the {name} "
                f"network, and it needs {_FEWEST_TO_LEARN_FROM:,}. Ask for more hands."
            )
        is_new = name not in self._learners
        if is_new:
            widths = (*_HIDDEN[name], outputs)
            self._learners[name] = Learner(lesson.inputs, widths, study.random(name))
        cases = effort * max(_PASSES * study.hands // (1 if is_new else 2), _FEWEST_CASES)
        return self._learners[name].learn(lesson, cases, _FIRST_RATE if is_new else _REFIT_RATE)
