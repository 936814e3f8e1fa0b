"""A match between the person and three bots, from the first deal to the last."""

from collections.abc import Mapping
from itertools import count

from pinochle_sim._bots.catalog import Bot
from pinochle_sim._cli.play.coach import Coach
from pinochle_sim._cli.play.computers import Computer
from pinochle_sim._cli.play.person import COMMANDS, Person
from pinochle_sim._cli.play.screen import Screen
from pinochle_sim._data.formats import plural
from pinochle_sim._errors import listed
from pinochle_sim._game import Game
from pinochle_sim._present.document import Heading
from pinochle_sim._replay.scorecard import bidding_side, by_side, ending, scorecard, standing
from pinochle_sim._replay.story import Story
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import UNDECIDED, match_outcome
from pinochle_sim._rules.seats import SEAT_NAMES, SEAT_WORDS, dealer_of
from pinochle_sim._rules.text.house import rules_line
from pinochle_sim._runs.execute.threads import Threads


class Match:
    """`bots` has one for each seat but South."""

    def __init__(self, seed: int, options: Options, bots: Mapping[str, Bot], coach: Coach) -> None:
        self._seed, self._options, self._bots, self._coach = seed, options, bots, coach
        self._screen = Screen()
        self._person = Person(self._screen, coach)
        self._hands, self._totals = 0, (0, 0)

    def play(self) -> None:
        with Threads(1) as worker:
            computers = worker.run(self._warm_up)
        self._welcome()
        outcome = UNDECIDED
        try:
            while outcome == UNDECIDED:
                outcome = self._play_hand(computers)
        except (EOFError, KeyboardInterrupt) as leaving:
            length = plural(self._hands, "hand")
            self._screen.say(f"You leave after {length}: {standing(self._totals)}.")
            if isinstance(leaving, KeyboardInterrupt):
                raise
        else:
            self._screen.say("", *ending(outcome, self._totals, self._hands, self._options))

    def _warm_up(self) -> dict[str, Computer]:
        """Compile all that the match can need, so that nothing pauses in the middle of a hand."""
        computers = {seat: Computer(bot) for seat, bot in self._bots.items()}
        rehearsal = next(game for game in map(self._deal, count()) if not game.over)
        self._coach.warm_up(rehearsal.view())
        while not rehearsal.over:
            rehearsal.apply(rehearsal.legal_moves()[0])
        rehearsal.result()
        return computers

    def _welcome(self) -> None:
        north, east, west = (f"{SEAT_WORDS[seat]} ({self._bots[seat].name})" for seat in "NEW")
        self._screen.say(
            Heading(
                f"You are South. Your partner is {north}.",
                [
                    f"You play against {east} and {west}.",
                    f"{rules_line(self._options.by_name(), self._seed, matches=True)}.",
                    f"At any prompt you can type {listed(COMMANDS)}.",
                ],
            )
        )

    def _deal(self, hand: int) -> Game:
        return Game(self._seed, hand=hand, score=self._totals, rules=self._options.by_name())

    def _play_hand(self, computers: Mapping[str, Computer]) -> int:
        """Return how the match then stands."""
        game, say = self._deal(self._hands), self._screen.say
        story = Story(game, self._options, open_seats=["S"])
        dealer = SEAT_WORDS[SEAT_NAMES[dealer_of(0, self._hands)]]
        say("", Heading(f"Hand {self._hands + 1}. {dealer} deals."))
        while not game.over:
            view = game.view()
            computer = computers.get(view.seat)
            say(*story.advance(computer.move(view) if computer else self._person.move(view, story)))
        row = game.result()
        ns, ew = map(sum, zip(self._totals, by_side(row, "score"), strict=True))
        self._hands, self._totals = self._hands + 1, (ns, ew)
        say("", *scorecard(row, f"Hand {self._hands}", self._totals, self._options))
        bidders, made = bidding_side(row), bool(row["made"])
        return match_outcome(ns, ew, bidders, made, self._hands, self._options.rules())
