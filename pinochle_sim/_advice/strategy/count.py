"""The bidding count: the few round numbers that best tell when a strong player stops bidding."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from pinochle_sim._advice.strategy.improve import improved
from pinochle_sim._advice.strategy.study import StrongTable, Study, lead_in
from pinochle_sim._advice.strategy.watch import SeenCall, watch_calls
from pinochle_sim._base.intervals import Estimate, Z
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.card.settings import CardSettings, ForCalls, ForHand, ForScore
from pinochle_sim._bots.parse import with_held
from pinochle_sim._bots.settings import POINTS
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._jit.bits import clip
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.decks import SINGLE, TENTHS
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS

START, *OF_HAND = ForHand.__annotations__
OF_CALLS, OF_SCORE = [*ForCalls.__annotations__], [*ForScore.__annotations__]
OF_MELD_BIDS = ["with_shown_meld", "takes_off", "meld_and_suit", "after_showing"]
MOST_OF_HAND = 6
"""With the meld and the start, the count has eight terms."""
_SHARE_OF_HANDS = 4
_RIDGE, _SCATTER = 0.05, 15.0
"""The second is in tenths of a counter: about how far a strong player's limit is from a count."""
_REFITS, _MOST_STEPS, _SETTLED = 3, 40, 1e-3
_SHIFTS, _FEWER_AGAINST_BEST = (-3, -1, 1, 3), 4
"""In counters, the changes that are tried."""
_FEWEST_CALLS = 30


class CountTerm(NamedTuple):
    name: str
    points: int
    """In tenths of a counter, as is the fit."""
    fitted: Estimate
    calls: int
    """Those in which it counted."""


class _Calls(NamedTuple):
    bids: Array
    margins: Array
    """In each suit, how far the limit would be over the price if every term were 0."""
    counts: Array
    """In each suit, how many times each term counts."""
    may_name: Array
    blocks: Array
    """Where each block of hands starts. The calls of one hand are alike, and blocks are not."""


class _Fit(NamedTuple):
    points: Array
    covariance: Array
    counted: Array


def fit_count(card: Bot, study: Study) -> list[CountTerm]:
    """`card` gives the scores from which a side is within reach, or nearly out."""
    every = [START, *OF_HAND, *OF_CALLS, *OF_SCORE, *OF_MELD_BIDS]
    names = [name for name in every if name in card.settings]
    calls, points = _watch(card, names, study), np.array([card.settings[n] for n in names], float)
    with Threads(1) as worker:
        fit = worker.run(lambda: _fit(calls, points, np.arange(len(names))))
        kept = _best_terms(fit, [names.index(name) for name in OF_HAND])
        fit = worker.run(lambda: _fit(calls, fit.points, kept))
    names, reaches = [names[at] for at in kept], Z * np.sqrt(fit.covariance.diagonal())
    steps = [_step_for(name, study.options) for name in names]
    each = zip(
        names,
        _rounded(fit, steps),
        fit.points.tolist(),
        reaches.tolist(),
        fit.counted.tolist(),
        strict=True,
    )
    return [
        CountTerm(n, whole, Estimate(at, at - by, at + by), calls)
        for n, whole, at, by, calls in each
    ]


def with_terms(card: Bot, terms: Sequence[CountTerm]) -> Bot:
    blank = dict.fromkeys((*OF_HAND, *OF_CALLS, *OF_SCORE), 0)
    return with_held(card, blank | {term.name: term.points for term in terms})


def tuned(card: Bot, study: Study) -> Bot:
    """A strong player can bid higher than others, and meets some auctions seldom.

    So the start and the calls are tuned by play. Half of the weight is on the table, and half on
    opponents who bid as well as can be, lest the count rely on timid ones.
    """
    best_bidder = replace(card, helpers={"bidding": study.strong})

    def trial(bots: Sequence[Bot], purpose: str, hands: int) -> list[Array]:
        at_table = study.leads(bots, f"count {purpose}", hands)
        deals = -(-len(at_table[0]) // _FEWER_AGAINST_BEST)
        bold = study.against([best_bidder] * 2, bots, f"best {purpose}", deals, lead_in)
        return [np.append(a, b * _FEWER_AGAINST_BEST) for a, b in zip(at_table, bold, strict=True)]

    def changes_to(names: Sequence[str], bot: Bot) -> list[Bot]:
        moved = ({name: bot.settings[name] + by * TENTHS} for name in names for by in _SHIFTS)
        return [with_held(bot, change) for change in moved]

    for names in ([START], OF_CALLS, [START]):
        card = improved(card, partial(changes_to, names), trial, study.hands // 2)
    return card


def _watch(card: Bot, names: Sequence[str], study: Study) -> _Calls:
    """A term's count is found by asking the bot itself, with just that term at 1."""
    options, cards = study.options, CardSettings.array(1 + len(names))
    for at, alone in enumerate([None, *names]):
        cards[at] = with_held(card, {name: int(name == alone) for name in names}).record
    furthest = min(
        3 * card.settings["within_reach"] // 2 // TENTHS, options.target // options.deck.counter
    )

    def work(strong: StrongTable, hands: int) -> list[Array]:
        chance, found = np.random.default_rng(strong.seed), []
        for _ in strong.deal(hands):
            # Half of the hands are near the end of a match, and most of those very near.
            needs = np.ceil(chance.random((2, LANES)) ** 1.5 * furthest) * options.deck.counter
            strong.table.views.score = (options.target - needs) * (np.arange(LANES) // SEATS % 2)
            watch_calls(
                strong.table, strong.lineup, cards, seen := SeenCall.array(2 * SEATS * LANES)
            )
            found.append(seen[seen["price"] != 0])
        return found

    parts = study.at_strong_tables("calls", study.hands // _SHARE_OF_HANDS, work)
    blocks = [block for part in parts for block in part if len(block)]
    bids, price, may_name, limits = (
        np.concatenate([block[name] for block in blocks]) for name in SeenCall.__annotations__
    )
    counts = (limits[..., 1 : 1 + len(names)] - limits[..., :1]).astype(np.int8)
    starts = np.cumsum([0, *map(len, blocks[:-1])])
    return _Calls(bids, limits[..., 0] - price[:, None], counts, may_name != 0, starts)


def _fit(calls: _Calls, points: Array, kept: Array) -> _Fit:
    """Which suit a hand is bid on depends on the count, so the two are found by turns."""
    counts, points, rows = calls.counts[..., kept], points[kept], np.arange(len(calls.bids))
    for _ in range(_REFITS):
        limits = calls.margins + np.einsum("cst,t->cs", counts, points)
        suits = np.where(calls.may_name, limits, -np.inf).argmax(axis=1)
        inputs, margins = counts[rows, suits].astype(float), calls.margins[rows, suits] / _SCATTER
        weights, covariance = _logistic(inputs, margins, calls, points / _SCATTER)
        points = weights * _SCATTER
    return _Fit(points, covariance * _SCATTER**2, np.count_nonzero(inputs, axis=0))


def _logistic(inputs: Array, margins: Array, calls: _Calls, weights: Array) -> tuple[Array, Array]:
    """Newton's method. The ridge settles any term that never counts, or always decides."""
    ridge = _RIDGE * np.eye(len(weights))
    for _ in range(_MOST_STEPS):
        check_stop()
        chances = (1 + np.tanh((margins + inputs @ weights) / 2)) / 2
        inverse = np.linalg.inv(inputs.T @ (inputs * (chances * (1 - chances))[:, None]) + ridge)
        step = inverse @ (inputs.T @ (calls.bids - chances) - ridge @ weights)
        weights = weights + step / max(abs(step).max(), 1)
        if abs(step).max() < _SETTLED:
            break
    errors = np.add.reduceat(inputs * (calls.bids - chances)[:, None], calls.blocks)
    return weights, inverse @ (errors.T @ errors + ridge) @ inverse


def _best_terms(fit: _Fit, of_hand: Sequence[int]) -> Array:
    """Leave out the terms of the hand that are missed least, once the rest make up for them."""

    def cost(dropped: tuple[int, ...]) -> float:
        points, block = fit.points[[*dropped]], fit.covariance[np.ix_(dropped, dropped)]
        return float(points @ np.linalg.solve(block, points))

    dropped = min(combinations(of_hand, len(of_hand) - MOST_OF_HAND), key=cost)
    return np.setdiff1d(np.flatnonzero(fit.counted >= _FEWEST_CALLS), dropped)


def _step_for(name: str, options: Options) -> int:
    """Fives for a card, and tens for the rest. Double deck has whole points."""
    return TENTHS // 2 if name in OF_HAND and options.deck is SINGLE else TENTHS


def _rounded(fit: _Fit, steps: Sequence[int]) -> list[int]:
    """The surest term first. Each time, the others move to make up for it."""
    points, covariance, left = fit.points.copy(), fit.covariance.copy(), {*range(len(steps))}
    while left:
        left.remove(at := min(left, key=lambda at: (at == 0, covariance[at, at] / steps[at] ** 2)))
        moves = covariance[at] / max(covariance[at, at], _SETTLED**2)
        points += moves * (round(points[at] / steps[at]) * steps[at] - points[at])
        covariance -= np.outer(moves, covariance[at])
    whole = (round(each / step) * step for each, step in zip(points, steps, strict=True))
    return [clip(each, POINTS[0] // 2, POINTS[-1] // 2) for each in whole]
