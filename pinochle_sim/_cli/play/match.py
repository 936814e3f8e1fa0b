"""A match between the person and three bots, from the first deal to the last."""

import shlex
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

import numpy as np

from pinochle_sim._advice.review.document import summary
from pinochle_sim._advice.review.review import review_hands
from pinochle_sim._base.counts import usable_cores
from pinochle_sim._base.errors import listed, note_stop
from pinochle_sim._base.threads import Threads
from pinochle_sim._bots.bot import Bot
from pinochle_sim._cli.play.coach import Coach
from pinochle_sim._cli.play.computers import Computer
from pinochle_sim._cli.play.person import COMMANDS, Person
from pinochle_sim._cli.play.saved import SavedMatch
from pinochle_sim._cli.play.screen import Screen
from pinochle_sim._hands.deal_setup import Setup
from pinochle_sim._hands.game import Game
from pinochle_sim._hands.moves import spoken
from pinochle_sim._hands.records.hand import HandRecord, Origin
from pinochle_sim._hands.records.rows import outcome_after, score_after
from pinochle_sim._hands.records.views import view_at
from pinochle_sim._present.document import Heading
from pinochle_sim._present.formats import plural
from pinochle_sim._present.progress import showing_progress
from pinochle_sim._rules.scoring import UNDECIDED
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS, WHO, left_of
from pinochle_sim._rules.text.write_rules import rules_line
from pinochle_sim._runs.deals.search import DealSearch
from pinochle_sim._runs.replay.scorecard import ending, standing
from pinochle_sim._runs.replay.story import Story

_SOUTH = SEAT_NAMES.index("S")


class Match:
    """`bots` has one for each seat but South."""

    def __init__(
        self,
        saved: SavedMatch,
        deals: DealSearch,
        bots: Mapping[str, Bot],
        coach: Coach,
        *,
        warns: bool,
        reviews: bool,
    ) -> None:
        self._saved, self._deals, self._seed = saved, deals, deals.seed
        self._bots, self._coach = bots, coach
        self._options, self._reviews, self._screen = saved.options, reviews, Screen()
        self._person = Person(self._screen, coach, is_warned=warns)
        self._finished = list(saved.hands)
        self._totals = score_after(saved.hands[-1]) if saved.hands else (0, 0)

    def play(self) -> None:
        with Threads(1) as worker:
            computers, game = worker.run(self._warm_up), worker.run(self._first_game)
        self._welcome()
        try:
            while (outcome := self._play_hand(game, computers)) == UNDECIDED:
                game = self._next_game()
        except (EOFError, KeyboardInterrupt) as leaving:
            length = plural(len(self._finished), "hand")
            self._screen.say(f"You leave after {length}: {standing(self._totals)}.")
            if self._saved.name:
                given = self._deals.setup.given
                again = f" --given {shlex.quote(given)}" if given else ""
                self._screen.say(f"To go on, play again with --save {self._saved.name}{again}")
            if isinstance(leaving, KeyboardInterrupt):
                note_stop(leaving, "")
                raise
        else:
            self._screen.say("", *ending(outcome, self._totals, len(self._finished), self._options))

    def _warm_up(self) -> dict[str, Computer]:
        """Compile all that the match can need, so that nothing pauses in the middle of a hand."""
        computers = {seat: Computer(bot) for seat, bot in self._bots.items()}
        deals = (Game(self._seed, hand=hand, rules=self._options.by_name()) for hand in count())
        rehearsal = next(game for game in deals if not game.over)
        rehearsal.apply("P")
        hand = rehearsal._record()
        self._coach.warm_up(view_at(hand, hand.next_step()) or rehearsal.view())
        return computers

    def _welcome(self) -> None:
        north, east, west = (f"{SEAT_WORDS[seat]} ({self._bots[seat].name})" for seat in "NEW")
        taken_up = f"The match in {self._saved.name} goes on, at {standing(self._totals)}."
        self._screen.say(
            Heading(
                f"You are South. Your partner is {north}.",
                [
                    f"You play against {east} and {west}.",
                    f"{rules_line(self._options.by_name(), self._seed, matches=True)}.",
                    f"At any prompt you can type {listed(COMMANDS)}.",
                    *[taken_up] * bool(self._saved.hands),
                ],
            )
        )

    def _first_game(self) -> Game:
        if self._finished and not self._finished[-1].is_over:
            hand = self._finished.pop()
            return Game._from(replace(hand, origin=hand.origin or Origin(self._seed)))
        return self._next_game()

    def _next_game(self) -> Game:
        last = self._finished[-1] if self._finished else None
        _, match, before = (last and last.origin) or Origin(0, 0, len(self._finished) - 1)
        if self._deals.setup.given:
            match = int(self._deals.matches_for(np.array([before + 1]))[0])
        rules = self._options.by_name()
        game = Game(self._seed, hand=before + 1, match=match, score=self._totals, rules=rules)
        game._number = last.number + 1 if last else 1
        if last:
            game._start(Setup(dealer=left_of(last.dealer)))
        return game

    def _play_hand(self, game: Game, computers: Mapping[str, Computer]) -> int:
        """Return how the match then stands."""
        say, hand = self._screen.say, self._kept(game)
        say("", Heading(f"Hand {hand.number}. {WHO[hand.dealer]} deals."))
        say(*(line for step in hand.steps() for line in Story(hand, [_SOUTH]).after(step)))
        while not game.over:
            view, steps = game.view(), list(hand.steps())
            own = [index for index, step in enumerate(steps) if step.seat == _SOUTH]
            computer, story = computers.get(view.seat), Story(hand, [_SOUTH])
            move = (
                computer.move(view)
                if computer
                else self._person.move(view, story, may_undo=bool(own))
            )
            if move is None:
                game = Game._from(hand, own[-1])
                hand = self._kept(game)
                say(f"You take back your last move, {spoken(steps[own[-1]].move or '')}.")
            else:
                game.apply(move)
                hand = self._kept(game)
                say(*Story(hand, [_SOUTH]).after([*hand.steps()][-1]))
        return self._finish(hand)

    def _kept(self, game: Game) -> HandRecord:
        names = {**game._names, **{seat: bot.name for seat, bot in self._bots.items()}}
        hand = replace(game._record(), names=names)
        self._saved.keep(hand)
        return hand

    def _finish(self, hand: HandRecord) -> int:
        self._finished.append(hand)
        self._totals = score_after(hand)
        self._screen.say("", *Story(hand).ending(in_match=True))
        if self._reviews:
            with showing_progress(wanted=False):
                reviewed = review_hands([hand], _SOUTH, self._coach.adviser, usable_cores())
            self._screen.say("", *filter(None, summary(reviewed, "You")))
        return outcome_after(hand, len(self._finished))
