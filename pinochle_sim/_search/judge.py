"""The judge: what each open move in a position is worth, found by playing it out in many worlds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from pinochle_sim._base import intervals
from pinochle_sim._base.counts import derived_seed
from pinochle_sim._base.intervals import Estimate
from pinochle_sim._engine.lanes import cards_in
from pinochle_sim._engine.lineup import Player, compiled_lineup
from pinochle_sim._engine.view import CALL, CARD, RETURN, SEND, Answers, View
from pinochle_sim._hands.moves import move_in
from pinochle_sim._hands.position import SeatView, as_block
from pinochle_sim._jit.structs import Array
from pinochle_sim._rules.auction import PASS, is_legal_call, legal_trumps, lowest_bid
from pinochle_sim._rules.cards import NO_CARDS, SUITS, Cards, Suit
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import NORTH, Seat, partner_of
from pinochle_sim._search.calls import Bidding, Declared
from pinochle_sim._search.candidates import MOST_MOVES, Moves, list_moves, move_at
from pinochle_sim._search.match_table import MatchTable
from pinochle_sim._search.outcomes import MovePlan, lead_at, play_plan, play_worlds
from pinochle_sim._search.playouts import Playouts
from pinochle_sim._search.worlds.refine import WorldFinder
from pinochle_sim._search.worlds.swaps import move_worlds
from pinochle_sim._search.worlds.world import LEFT_OVER, deal_worlds

_FOR_A_CALL = 4
"""Outcomes differ far more until the exchange, so a call gets so many times the worlds."""
_SCREENING_WORLDS, _FINALISTS = 512, 12
"""Quick players try every likely gift in so many worlds, and only the best go further."""
KERNELS = (list_moves, deal_worlds, move_worlds, play_worlds, lead_at)
"""All that it runs, but for the players."""


class Seating(NamedTuple):
    """One kind of table. Each list of players starts with the seat on turn."""

    prior: int
    stand_ins: Sequence[Player]
    """Quick bots that are like the players, by whose moves the hidden cards are guessed."""
    after_call: Sequence[Player]
    after_move: Sequence[Player]


class Panel(NamedTuple):
    """All the players that a judge needs. They have working memory, so no two judges share them."""

    seatings: Sequence[Seating]
    quick: Player
    """Its move is tried first, and so wins a tie."""
    reads_sizes: bool
    """Whether jumps show meld at some of the seatings."""
    is_slow: bool
    """Whether networks play for the others, so that there is time for fewer worlds."""
    match_table: MatchTable


class TriedPlan(NamedTuple):
    plan: MovePlan
    outcomes: Array


class _Sample(NamedTuple):
    view: View
    worlds: Array


@dataclass(frozen=True)
class Evaluation:
    positions: Sequence[SeatView]
    """As North sees them. There are several only where some plays are forgotten."""
    samples: Sequence[_Sample]
    options: Sequence[TriedPlan]
    """The best first."""
    biddings: Mapping[int, Bidding]
    """In the auction, for each bid that was tried."""

    @property
    def best(self) -> Cards:
        return self.options[0].plan.move

    @property
    def seatings(self) -> Array:
        """Each world's."""
        return np.concatenate([sample.worlds["seating"] for sample in self.samples])

    def faces_held(self, seat: Seat) -> Array:
        """In each world."""
        held = (sample.worlds["cards"][:, LEFT_OVER + seat, 0] for sample in self.samples)
        return np.concatenate([*held])


class Judge:
    """Its answers depend only on the position and on what it was made with."""

    def __init__(self, options: Options, panel: Panel, worlds: int, seed: int) -> None:
        self._options, self._panel, self._worlds, self._seed = options, panel, worlds, seed
        self._stand_ins, self._after_call, self._after_move = (
            [compiled_lineup(getattr(seating, name)) for seating in panel.seatings]
            for name in ("stand_ins", "after_call", "after_move")
        )
        self.reads_sizes, self._playouts = (
            panel.reads_sizes,
            Playouts.new(match_table=panel.match_table, watches_trick=True),
        )
        self._playouts.table.views.rules = options.rules()

    def evaluate(
        self, positions: Sequence[SeatView], *, trusted: Cards | None = None
    ) -> Evaluation:
        """Value every open move. A `trusted` move is ranked first, whatever comes of it."""
        samples, biddings = self._sample(positions, "choose"), dict[int, Bidding]()
        view = samples[0].view
        if view.phase == CALL:
            passing = TriedPlan(MovePlan(NO_CARDS), self._play(samples, MovePlan(NO_CARDS)))
            for bid in self._bids(view, trusted):
                biddings[bid] = self._bidding(samples[0], bid, passing.outcomes)
            plans, found = [each.plan for each in biddings.values()], [passing]
        else:
            plans, found = self._candidates(samples, trusted or self.quick_move(view)), []
        found += (TriedPlan(plan, self._play(samples, plan)) for plan in plans)
        found.sort(key=lambda each: (each.plan.move != trusted, -each.outcomes["worth"].sum()))
        return Evaluation(positions, samples, found, biddings)

    def quick_move(self, view: View) -> Cards:
        return _move_of(self._panel.quick, view)

    def try_moves(self, position: SeatView, moves: Sequence[Cards]) -> list[Array]:
        """The outcomes of just these, in the same worlds. Its bot makes any later calls."""
        samples = self._sample([position], "choose")
        return [self._play(samples, MovePlan(move)) for move in moves]

    def option(self, evaluation: Evaluation, move: Cards) -> TriedPlan:
        """For any legal move, in the same worlds."""
        tried = {each.plan.move: each for each in evaluation.options}
        if move in tried:
            return tried[move]
        samples, plan = evaluation.samples, MovePlan(move)
        if samples[0].view.phase == CALL:
            plan = self._bidding(samples[0], move.once, tried[NO_CARDS].outcomes).plan
        return TriedPlan(plan, self._play(samples, plan))

    def loss(self, evaluation: Evaluation, chosen: MovePlan) -> Estimate:
        """Against the best move, in fresh worlds, since the best of many looks better than it is.

        A good lead is not lost by being put off, so the chosen card is also tried with that one
        to follow. Otherwise one chance would be charged again at every trick until it was gone.
        """
        samples, best = self._sample(evaluation.positions, "measure"), evaluation.options[0].plan
        ways = [chosen, chosen._replace(next_lead=best.move.once)]
        better = self._play(samples, best)
        tried = ways if samples[0].view.phase == CARD else ways[:1]
        gaps = (better["worth"] - self._play(samples, way)["worth"] for way in tried)
        return min(intervals.mean_of(gap, better["family"]) for gap in gaps)

    def contracts(self, evaluation: Evaluation) -> dict[Suit, Declared]:
        """For a bidder who has yet to name trump, judged as a call is."""
        ((view, worlds),), counter = evaluation.samples, self._options.deck.counter
        return {
            suit: Declared(
                play_plan(view, self._playouts, self._after_call, MovePlan(Cards(suit)), worlds),
                counter,
            )
            for suit in self._suits(view)
        }

    def _sample(self, positions: Sequence[SeatView], purpose: str) -> list[_Sample]:
        panel, count, samples = self._panel, self._worlds, []
        if positions[0]._phase == CALL and not panel.is_slow:
            count *= _FOR_A_CALL
        elif panel.is_slow:
            count //= 2
        for way, position in enumerate(positions):
            view, priors = as_block(position), [seating.prior for seating in panel.seatings]
            seed = derived_seed(f"{self._seed} {purpose} {way} {position._column.tolist()}")
            finder = WorldFinder(view, self._stand_ins, priors, seed, reads_sizes=panel.reads_sizes)
            samples.append(_Sample(view, finder.find(max(count // len(positions), 1))))
        return samples

    def _play(self, samples: Sequence[_Sample], plan: MovePlan) -> Array:
        lineups = self._after_call if samples[0].view.phase == CALL else self._after_move
        each = [play_plan(view, self._playouts, lineups, plan, worlds) for view, worlds in samples]
        return np.concatenate(each, dtype=each[0].dtype)

    def _bids(self, view: View, trusted: Cards | None) -> list[int]:
        """The least bid, and any jump that partner would read as showing this hand's meld."""
        partners = (seating.stand_ins[partner_of(NORTH)] for seating in self._panel.seatings)
        least = int(lowest_bid(view.bid[0], view.rules))
        calls = {least, *(_move_of(partner, view).once for partner in partners)}
        calls -= set() if self._suits(view) else {least}  # A bid to play needs a suit to name.
        calls.add((trusted or NO_CARDS).once)
        return sorted(c for c in calls - {PASS} if is_legal_call(c, view.bid[0], view.rules))

    def _suits(self, view: View) -> list[Suit]:
        return [suit for suit in SUITS if suit & legal_trumps(cards_in(view.hand, 0), view.rules)]

    def _bidding(self, sample: _Sample, bid: int, passing: Array) -> Bidding:
        def play(plan: MovePlan, some: Array | slice) -> Array:
            return self._play([sample._replace(worlds=sample.worlds[some])], plan)

        return Bidding(bid, self._suits(sample.view) or SUITS[:1], passing, play, self._options)

    def _candidates(self, samples: Sequence[_Sample], first: Cards) -> list[MovePlan]:
        (view, worlds), moves = samples[0], Moves.new()
        list_moves(view, 0, Cards._make(np.array(first, np.int32)), MOST_MOVES, moves)
        plans = [MovePlan(_plain(move_at(moves, index))) for index in range(moves.count)]
        if view.phase not in (SEND, RETURN) or len(plans) <= _FINALISTS:
            return plans
        some = worlds[:: max(len(worlds) // _SCREENING_WORLDS, 1)].copy()

        def screened(plan: MovePlan) -> int:
            return -int(play_plan(view, self._playouts, self._stand_ins, plan, some)["worth"].sum())

        return [plans[0], *sorted(plans[1:], key=screened)[: _FINALISTS - 1]]


def _move_of(player: Player, view: View) -> Cards:
    decider, answers = player.deciders[view.phase], Answers.new()
    decider.decide(view, decider.settings, answers)
    return _plain(move_in(answers, 0, view.phase))


def _plain(move: Cards) -> Cards:
    return Cards(*map(int, move))
