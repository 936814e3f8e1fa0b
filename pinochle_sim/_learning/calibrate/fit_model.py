"""Fitting a model: learn from trials, let the new bidder sit down, and refit until it settles."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from pinochle_sim._base.errors import InputError, note
from pinochle_sim._base.version import __version__
from pinochle_sim._bots.bidders import bidder_of, bidding_as, by_model
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.parse import with_held
from pinochle_sim._bots.seating import seat
from pinochle_sim._bots.settings import POINTS
from pinochle_sim._hands.bid_state import as_heard
from pinochle_sim._jit.structs import Array
from pinochle_sim._learning.calibrate.context import Context
from pinochle_sim._learning.calibrate.correct import corrected, nearest_model
from pinochle_sim._learning.calibrate.forced_auction import BID_ON, BID_ONCE, PASS_NOW, Outcomes
from pinochle_sim._learning.calibrate.forecasts import Contracts
from pinochle_sim._learning.calibrate.formula import with_refitted_estimate, with_tuned_limit
from pinochle_sim._learning.calibrate.match_odds import MatchOdds
from pinochle_sim._learning.calibrate.targets import (
    at_knots,
    gain_targets,
    outcome_targets,
    worth_targets,
)
from pinochle_sim._learning.calibrate.train import Trainer, TrainingSet
from pinochle_sim._learning.calibrate.training_data import TrainingDeals
from pinochle_sim._rules.decks import DOUBLE, SINGLE
from pinochle_sim._rules.options import MINIMUM
from pinochle_sim._search.bid_model.decide import MATCH_POINTS
from pinochle_sim._search.bid_model.features import CALL_INPUTS, MATCH_INPUTS
from pinochle_sim._search.bid_model.model_file import Model, fitted_rules
from pinochle_sim._search.bid_model.network import NetworkWeights
from pinochle_sim._search.bid_model.predict import FIRST_ODDS

MOST_REFITS = 5
STAGES = MOST_REFITS + 2
SETTLED = 1.0
"""The bidding has settled once a refit gains under so many tenths of a counter a hand."""

_BANDS = {SINGLE: (50, 30), DOUBLE: (100, 30)}
_HIDDEN = {"worth": (16,), "gain": (16,), "endgame": (16,), "outcome": (48, 32)}
_CALL_WIDTHS = {"gain": CALL_INPUTS, "endgame": CALL_INPUTS + MATCH_INPUTS}
_FIRST_RATE, _REFIT_RATE = 0.007, 0.003
_PASSES, _FEWEST_CASES = 7, 3_000_000
_CASES_TO_REFIT = 700_000
_FEWEST_TO_LEARN_FROM = 10_000
# Half of all tables have the rules in force, and the rest teach every other minimum.
_OTHER_MIN_BIDS = {
    SINGLE: (100, 150, 150, 150, 200, 200, 200, 250, 300, 350, 400, 500),
    DOUBLE: (20, 30, 40, 40, 45, 50, 50, 50, 55, 60),
}
_STICKING_TABLES, _JUMPING_TABLES = 0.6, 0.3
_CAUTION = 60
_FOR_THE_FORMULA = 250_000


class Gains(NamedTuple):
    """What a bid gained over a pass, in each of a matrix of bid states."""

    states: Array
    points: Array


class Fitted(NamedTuple):
    model: Model
    simple: Bot | None = None
    """`standard` with the refitted formula."""


def refit(context: Context, start: Model) -> Model:
    """A model for a table that is not far from another's, in a small part of the time."""
    ordinary = _ordinary(context)
    networks = _Networks(context, ordinary, start)
    tried = Outcomes.joined([ordinary, networks.start()])
    shuffled = tried.where(context.random("outcomes").permutation(len(tried.bid)))
    return context.run(partial(networks.finish, shuffled))


def correct_nearest(context: Context) -> tuple[Model, Model]:
    """For a bot too slow for trials: the nearest shipped model, and that corrected by its play."""
    contracts = Contracts.of(context.ordinary("ordinary", context.hands))
    start = nearest_model(contracts, context.options)
    return start, corrected(start, contracts, context.options, context.players.describe())


def _ordinary(context: Context) -> Outcomes:
    """Like all that the networks learn from, they are in tenths of a counter."""
    played = context.ordinary("ordinary", context.hands // 2).in_tenths(context.options.deck)
    return played._replace(states=as_heard(played.states, context.bot.shows_meld))


def fit(context: Context) -> Fitted:
    ordinary = _ordinary(context)
    networks = _Networks(context, ordinary)
    tried = networks.start()
    context.watch(1)
    networks.settle()

    # Real contracts are only strong hands, so the formula learns from as many that were drawn.
    each = slice(min(len(ordinary.bid), _FOR_THE_FORMULA))
    sample = Outcomes.joined([ordinary.where(each), tried.where(each)])
    tried = Outcomes.joined([ordinary, tried, networks.newcomers_contracts()])
    tried = tried.where(context.random("outcomes").permutation(len(tried.bid)))
    context.watch(STAGES - 1)

    jobs: list[Callable[[], Any]] = [
        lambda: networks.finish(tried),
        lambda: with_tuned_limit(with_refitted_estimate(context.bidder, sample), context),
    ]
    fitted = Fitted(*context.map(operator.call, jobs))
    context.watch(STAGES)
    return fitted


class _Networks:
    """The model as far as it has been learnt."""

    def __init__(self, context: Context, ordinary: Outcomes, start: Model | None = None) -> None:
        self._start = start
        self._odds = MatchOdds(ordinary)
        self._dearest = int(np.quantile(ordinary.bid, 0.99)) // context.options.deck.tenths
        self._context, self._random = context, context.random("learning")
        self._rules = context.options.rules_in_tenths()
        self._weights: dict[str, NetworkWeights] = {}
        self._knots = np.array([0])
        self._learners: dict[str, Trainer] = {}
        self._refits = 0

    @property
    def model(self) -> Model:
        context = self._context
        about = {"release": __version__, "seed": context.seed, "hands": context.hands}
        about["refits"] = self._refits
        about |= {"started_from": self._start.fingerprint} if self._start else {}
        rules, weights = fitted_rules(context.options), dict(sorted(self._weights.items()))
        return Model(
            rules,
            context.players.describe(),
            about,
            self._knots,
            _BANDS[context.options.deck],
            weights,
            context.bot.shows_meld,
        )

    @property
    def _newcomer(self) -> Bot:
        return bidding_as(self._context.bot, by_model(self.model, self._context.options))

    def start(self) -> Outcomes:
        """Learn to call, at tables of the starting bidder. Return the contracts that were tried."""
        context = self._context
        tables = [seat(bot, bot) for bot in context.players.like]
        taken, passed, bid = self._trials(
            "first", context.hands, tables, (BID_ON, PASS_NOW, BID_ONCE)
        )
        training_set = worth_targets(taken, passed, self._rules)
        self._weights["worth"] = context.run(partial(self._learn, "worth", training_set, 3))
        gains = Gains(taken.states, bid.lead - passed.lead)
        del training_set, passed, bid
        self._learn_calls({"gain": gains, "endgame": self._endgames("first", tables)})
        return taken.where(taken.declares != 0)

    def settle(self) -> None:
        """Each refit learns from every table since the first, so that the bidding cannot cycle."""
        context, history = self._context, {name: list[Gains]() for name in _CALL_WIDTHS}
        while self._refits < MOST_REFITS:
            name, last = f"refit {self._refits}", self._newcomer
            tables = self._mixed_tables(last)
            passed, bid = self._trials(name, context.hands // 2, tables, (PASS_NOW, BID_ONCE))
            history["gain"].append(Gains(passed.states, bid.lead - passed.lead))
            history["endgame"].append(self._endgames(name, tables))
            self._learn_calls({name: self._pooled(gains) for name, gains in history.items()})
            self._refits += 1
            gained = context.margin(name, self._newcomer, last, context.hands // 8).value
            context.watch(1 + self._refits)
            if self._refits > 1 and gained * context.options.deck.tenths < SETTLED:
                return
        note(f"The bidding had not settled after {MOST_REFITS} refits. More hands may settle it.")

    def newcomers_contracts(self) -> Outcomes:
        new = self._newcomer
        is_estimate = bidder_of(self._context.bot) is not None
        tables = [seat(new, new)] if is_estimate else self._mixed_tables(new)
        (taken,) = self._trials("last", self._context.hands // 4, tables, (BID_ON,))
        return taken.where(taken.declares != 0)

    def finish(self, contracts: Outcomes) -> Model:
        training_set, self._knots = outcome_targets(contracts, self._rules)
        self._weights["outcome"] = self._learn(
            "outcome", training_set, FIRST_ODDS + len(self._knots), 2
        )
        return self.model

    def _mixed_tables(self, new: Bot) -> list[tuple[Bot, ...]]:
        """North is the newcomer. Cautious opponents keep it from counting on being outbid."""
        old = self._context.bot
        if bidder_of(old) is None:  # They bid in their own way, and the model is for their table.
            bidder = new.helpers["bidding"]
            like = self._context.players.like
            return [(bidding_as(bot, bidder), bot, bot.partner, bot.partner) for bot in like]
        bidder = self._context.bidder
        caution = {"boldness": max(bidder.settings["boldness"] - _CAUTION, POINTS[0])}
        shy = bidding_as(old, with_held(bidder, caution))
        others = (new, new), (old, old), (new, old), (old, new), (old, shy)
        return [(new, theirs, ours.partner, theirs.partner) for ours, theirs in others]

    def _trials(
        self,
        name: str,
        hands: int,
        tables: Sequence[tuple[Bot, ...]],
        forcings: tuple[int, ...],
        *,
        endgames: bool = False,
    ) -> list[Outcomes]:
        context, random = self._context, self._context.random(name)

        def batch(number: int, deals: range) -> TrainingDeals:
            options = context.options
            if number % 2:
                all_pass = "stick" if random.random() < _STICKING_TABLES else "pass_out"
                min_bid = int(random.choice(_OTHER_MIN_BIDS[options.deck]))
                options = replace(options, min_bid=min_bid, stuck_bid=MINIMUM, all_pass=all_pass)
            bots = tables[number // 2 % len(tables)]
            jumps, is_code = random.random() < _JUMPING_TABLES, context.bot.shows_meld
            kind = self._dearest, endgames, jumps and not is_code, is_code
            return TrainingDeals(bots, options, context.seed_for(name), deals, forcings, *kind)

        played = context.play(batch(*each) for each in enumerate(context.batches(hands)))
        order = self._random.permutation(len(played[0].bid))
        return [played.pop(0).where(order).in_tenths(context.options.deck) for _ in forcings]

    def _endgames(self, name: str, tables: Sequence[tuple[Bot, ...]]) -> Gains:
        hands, forcings = self._context.hands // 2, (PASS_NOW, BID_ONCE)
        passed, bid = self._trials(f"{name} endgames", hands, tables, forcings, endgames=True)
        won = self._odds.after(passed.states, bid) - self._odds.after(passed.states, passed)
        return Gains(passed.states, MATCH_POINTS * won)

    def _pooled(self, history: Sequence[Gains]) -> Gains:
        order = self._random.permutation(sum(len(gains.points) for gains in history))
        return Gains._make(
            np.concatenate(each, axis=-1)[..., order] for each in zip(*history, strict=True)
        )

    def _learn_calls(self, gains: dict[str, Gains]) -> None:
        networks = self.model.networks

        def learn(name: str) -> NetworkWeights:
            training_set = gain_targets(*gains[name], networks, self._rules, _CALL_WIDTHS[name])
            return self._learn(name, training_set, 1)

        self._weights |= zip(gains, self._context.map(learn, gains), strict=True)

    def _learn(
        self, name: str, training_set: TrainingSet, outputs: int, effort: int = 1
    ) -> NetworkWeights:
        context = self._context
        if len(training_set.inputs) < _FEWEST_TO_LEARN_FROM:
            raise InputError(
                f"{context.hands:,} hands gave only {len(training_set.inputs):,} cases for the "
                f"{name} network, and it needs {_FEWEST_TO_LEARN_FROM:,}. Ask for more hands."
            )
        is_new = name not in self._learners
        if is_new:
            widths = (*_HIDDEN[name], outputs)
            self._learners[name] = Trainer(training_set.inputs, widths, context.random(name))
        if self._start:
            first = self._start.weights[name]
            first = at_knots(first, self._start.knots, self._knots) if name == "outcome" else first
            self._learners[name].start_from(first)
            return self._learners[name].learn(training_set, effort * _CASES_TO_REFIT, _REFIT_RATE)
        cases = effort * max(_PASSES * context.hands // (1 if is_new else 2), _FEWEST_CASES)
        return self._learners[name].learn(
            training_set, cases, _FIRST_RATE if is_new else _REFIT_RATE
        )
