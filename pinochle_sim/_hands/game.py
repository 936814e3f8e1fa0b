"""One hand, a decision at a time, for programs that drive the game themselves."""

import os
from collections.abc import Mapping
from typing import Any

from pinochle_sim._base.counts import MAX_COUNT, read_seed
from pinochle_sim._base.errors import InputError, blaming, listed, quoted
from pinochle_sim._base.files import read_path, write_new
from pinochle_sim._base.values import Whole, exact_number, number_in
from pinochle_sim._engine.faults import illegal_decision
from pinochle_sim._engine.lanes import cards_at
from pinochle_sim._engine.preset import start_hands
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import ALL_LEGAL, apply, observe
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.traits import WITHOUT_TRUMP, Traits, find_traits
from pinochle_sim._engine.view import CALL, DECISIONS, DONE
from pinochle_sim._hands.deal_setup import NOTHING_FIXED, Setup
from pinochle_sim._hands.moves import encode, write_moves
from pinochle_sim._hands.position import SeatView, seat_views
from pinochle_sim._hands.records.hand import HandRecord, Origin
from pinochle_sim._hands.records.read import read_record
from pinochle_sim._hands.records.rows import to_row
from pinochle_sim._hands.records.work_out import from_engine
from pinochle_sim._hands.records.write import format_record
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.scoring import SCORES
from pinochle_sim._rules.seats import EVERY_SEAT, EW, NS, SEATS, SIDE_NAMES, WHO
from pinochle_sim._rules.text.calls import read_bid, scale_of
from pinochle_sim._rules.text.house import RulesSource, read_options


class Game:
    """A hand on the engine that `simulate` uses, dealt just as `simulate` would deal it.

    Args:
        seed, hand, match: Which deal. Without a seed, a fresh one is drawn.
        score: The totals of NS and EW before this hand, for bots that look at them.
        rules: A rules file, or a mapping with the same names.
        deck: "single" or "double". The default is as in `rules`, or else single.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        hand: int = 0,
        match: int = 0,
        score: tuple[int, int] = (0, 0),
        rules: RulesSource = None,
        deck: str | None = None,
    ) -> None:
        self._seed, self._options = read_seed(seed), read_options(rules, deck=deck)
        self._names: Mapping[str, str] = {}
        self._table = table = new_table(self._options.rules(), self._seed)
        table.hand[0] = number_in(hand, range(MAX_COUNT), "hand")
        table.match[0] = number_in(match, range(MAX_COUNT), "match")
        if not isinstance(score, tuple | list) or len(score) != len(SIDE_NAMES):
            raise InputError(f"The score is a pair, for NS and EW, not {quoted(score)}.")
        for side, total in enumerate(score):
            table.views.score[side, 0] = number_in(total, SCORES, "A score")
        table.live[0], self._number = 1, int(table.hand[0])
        self._start(NOTHING_FIXED)

    @classmethod
    def load(
        cls,
        file: str | os.PathLike[str],
        hand: Whole | None = None,
        *,
        rules: RulesSource = None,
        deck: str | None = None,
    ) -> "Game":
        """A hand of a game record, after the last move that it has.

        Args:
            hand: Its number in the record. The default is the last hand.
            rules, deck: For a record that does not give its own.
        """
        record = read_record(file, rules, deck=deck)
        with blaming(record.path):
            return cls._from(record.chosen(hand)[-1])

    def save(self, file: str | os.PathLike[str]) -> None:
        """Write the hand so far as a game record, to a new file."""
        write_new(read_path(file, "game record"), format_record([self._record()]))

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def over(self) -> bool:
        return bool(self._table.views.phase == DONE)

    def view(self) -> SeatView:
        """What the seat on turn knows."""
        self._check_in_play()
        observe(self._table, EVERY_SEAT)
        ((_, view),) = seat_views(self._table.views, self._options)
        return view

    def legal_moves(self) -> tuple[Any, ...]:
        return () if self.over else self.view().legal

    def apply(self, move: object) -> None:
        """Make the move for the seat on turn. An illegal move is refused and changes nothing."""
        self._check_in_play()
        table = self._table
        if table.views.phase == CALL and scale_of(exact_number(move) or 0, self._options.usual) > 1:
            move = read_bid(move, self._options)
        phase = table.views.phase
        encoded = encode(phase, move, self._options.deck)
        write_moves(table.answers, phase, {0: encoded})
        if apply(table) != ALL_LEGAL:
            fault = illegal_decision(table, 0)
            raise InputError(f"Seat {self.view().seat} {fault.did}. {fault.remark}")
        self._moves[phase].append(encoded)
        self._end_if_unplayed()

    def result(self) -> dict[str, Any]:
        """The finished hand, as its row of a run's `hands` table at full detail."""
        if not self.over:
            raise InputError("The hand has no result until it is over.")
        row, sheets, traits = to_row(self._record()), Scoresheet.array(1), Traits.array(1)
        score_hands(self._table, sheets[0])
        find_traits(sheets, self._table.views.rules, traits)
        for name in Traits.__annotations__:
            value, kind = traits[name][0, 0], bool if name.endswith("_bid") else int
            row[name] = kind(value) if row["bid" if name in WITHOUT_TRUMP else "trump"] else None
        return row

    @classmethod
    def _from(cls, hand: HandRecord, steps: int | None = None) -> "Game":
        """After so many of the hand's decisions, or after them all."""
        made = list(hand.steps())[:steps]
        if unknown := [who for who, cards in zip(WHO, hand.dealt, strict=True) if not cards]:
            raise InputError(
                f"A game needs the whole deal, and hand {hand.number} does not tell what was dealt "
                f"to {listed(unknown, 'and')}."
            )
        if any(step.move is None for step in made):
            raise InputError(f"A game needs every move, and hand {hand.number} lacks the exchange.")
        seed, match, number = hand.origin or (None, 0, 0)
        game = cls(seed, hand=number, match=match, score=hand.score, rules=hand.options.by_name())
        game._number, game._names = hand.number, hand.names
        bid = 0 if hand.calls else hand.bid
        game._start(Setup(tuple(filter(None, hand.dealt)), hand.dealer, hand.bidder, bid))
        for step in made:
            game.apply(step.move)
        return game

    def _record(self) -> HandRecord:
        table, view = self._table, self._table.views
        calls, trump, sent, returned, plays = self._moves
        bid = 0 if view.phase == CALL else int(view.bid[0])
        noted = HandRecord(
            self._options,
            self._number,
            dealer=int(view.dealer[0]),
            score=(int(view.score[NS, 0]), int(view.score[EW, 0])),
            origin=Origin(self._seed, int(table.match[0]), int(table.hand[0])),
            names=self._names,
            dealt=tuple(Cards(*map(int, cards_at(table.dealt, at, 0))) for at in range(SEATS)),
            calls=tuple(calls),
            bidder=int(view.bidder[0]) if bid else 0,
            bid=bid,
            trump=next(iter(trump), 0),
            sent=next(iter(sent), None),
            returned=next(iter(returned), None),
            plays=tuple(plays),
        )
        return from_engine(noted)

    def _start(self, setup: Setup) -> None:
        """Deal, or deal again with some things settled."""
        self._moves: list[list[Any]] = [[] for _ in range(DECISIONS)]
        start_hands(self._table, setup.preset())
        self._end_if_unplayed()

    def _end_if_unplayed(self) -> None:
        if not self._table.deciding[0]:  # It was passed out, thrown in, or has no trump.
            self._table.views.phase = DONE

    def _check_in_play(self) -> None:
        if self.over:
            raise InputError("The hand is over. See its result, or start a new Game.")
