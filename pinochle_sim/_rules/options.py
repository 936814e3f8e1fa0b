"""The rules that can differ between tables, held as data so that no choice recompiles anything."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from pinochle_sim._jit.structs import Ints, Struct
from pinochle_sim._rules.cards import ALL_FACES, FACES, MOST_COPIES
from pinochle_sim._rules.decks import DOUBLE, MELD_KINDS, MOST_CARDS, SINGLE, Deck

MIN_BIDS = {SINGLE: range(100, 501, 10), DOUBLE: range(10, 101)}
TARGETS = {SINGLE: range(500, 10_001, 10), DOUBLE: range(100, 2001)}
MELD_RANGES = {SINGLE: range(3001), DOUBLE: range(1001)}
PASS_CARDS = (4, 3, 2, 1, 0)
MAX_MATCH_HANDS = 1000
"""Two reckless sides can sink forever, so a match stops here with no winner."""
NO_TARGET = 2**29
"""The target in a match of so many hands. No score comes near it."""
MINIMUM = "minimum"

BY_ONES_TO, BIG_STEP = 60, 5
"""In double deck, bids go up by ones to the first of these, and then by the second."""
SPARE_CARD = 4
"""What one adds to a run, in counters, under the house rule."""
COUNTERS = ("10/10/10/0/0", "11/10/4/3/2", "10/10/5/5/0")

KEEP_MELD = ("trick", "points", "always")
BY_TRICK, BY_POINTS, ALWAYS_KEPT = range(len(KEEP_MELD))

ONLY_IN = {
    **dict.fromkeys(("counters", "misdeal_nines", "small_scale"), SINGLE),
    **dict.fromkeys(("board_meld", "save_counters", "bid_steps"), DOUBLE),
}
"""The rules that make sense in just one of the decks."""

RUN_CASES = [
    (runs, fewer, more)
    for more in range(1, MOST_COPIES + 1)
    for fewer in range(1, more + 1)
    for runs in range(1, fewer + 1)
]
"""Every way to hold some runs, with so many of trump's king and queen, in either order."""


class Rules(Struct):
    """The rules in force, as kernels read them."""

    copies: int
    faces: int
    faces_thrice: int
    """The faces in the pack, and those of which it has more than two."""
    hand_size: int
    pack_size: int
    counter: int
    tenths: int
    last_trick: int
    all_counters: int
    min_bid: int
    max_opening: int
    max_bid: int
    small_steps_to: int
    bid_step: int
    """Bids go up by one counter as far as `small_steps_to`, and from there by this."""
    meld_bids_under: int
    """Not a rule, but how players bid: a first call under this may show meld."""
    stick_dealer: int
    pass_cards: int
    target: int
    board_meld: int
    meld_to_play: int
    """The same as `board_meld`, unless a hopeless contract is to be played all the same."""
    save_counters: int
    meld_steps: Annotated[Ints, (len(MELD_KINDS), MOST_COPIES)]
    """What each set of a kind adds to those before it."""
    meld_scores: Annotated[Ints, (len(MELD_KINDS), MOST_COPIES)]
    """Every face where that is above zero. A test for it would multiply LLVM's loops."""
    counts_run: Annotated[Ints, MOST_COPIES]
    """For each run, the `RUN_CASES` in which it is best counted as one, a bit for each."""
    pairs_are_spare: int
    """Those in which the kings and queens beside the runs are worth more apart than married."""
    spare_card: int
    spare_faces: int
    """Every face if spare cards score, and none if they do not."""
    card_points: Annotated[Ints, 6]
    """By rank, from nine to ace."""
    keep_meld: int
    beat_in_trump: int
    beat_in_any_suit: int
    """Every face if the duty to beat holds there, and none if it does not."""
    throw_in: int
    stuck_bid: int
    any_trump: int
    """Every face if trump needs no marriage, and none if it does."""
    dealers_left_leads: int
    misdeal_nines: int
    set_to_defenders: int
    higher_wins: int
    must_bid_to_win: int
    match_hands: int
    pack: Annotated[Ints, MOST_CARDS]
    """The number of each card's face, in the order of dealing."""


class _RunPlan(NamedTuple):
    points: int
    runs: int
    pairs_are_spare: bool


@dataclass(frozen=True)
class Options:
    """The rules in force, as a user chooses them. `house.py` says what each means."""

    deck: Deck = SINGLE
    min_bid: int = 250
    pass_cards: int = 4
    target: int = 1500
    board_meld: int = 0
    save_counters: int = 0
    bid_steps: str = "ones"
    opening_bid: str = MINIMUM
    all_pass: str = "stick"
    throw_in: bool = False
    must_beat: str = "always"
    counters: str = COUNTERS[0]
    keep_meld: str = "trick"
    spare_cards: bool = False
    trump_needs_marriage: bool = False
    first_lead: str = "bidder"
    stuck_bid: int | str = MINIMUM
    misdeal_nines: int = 0
    set_to_defenders: bool = False
    both_out: str = "bidder"
    must_bid_to_win: bool = False
    match_hands: int = 0
    small_scale: bool = False
    meld: tuple[int, ...] = SINGLE.usual_meld
    """In the order of the deck's `melds`."""

    @property
    def usual(self) -> "Options":
        """The defaults of the same deck."""
        return USUAL[self.deck]

    def by_name(self) -> dict[str, int | str]:
        names = (each.name for each in fields(self))
        plain = {n: getattr(self, n) for n in names if ONLY_IN.get(n, self.deck) is self.deck}
        meld = dict(zip(self.deck.melds, plain.pop("meld"), strict=True))
        return plain | {"deck": self.deck.name} | meld

    @lru_cache(maxsize=1024)  # noqa: B019 - Options are small, and there are few.
    def worth(self, kind: str) -> tuple[int, ...]:
        """The points for one set, for two, and so on. Several may be counted in smaller groups."""
        typed, best = dict(zip(self.deck.melds.values(), self.meld, strict=True)), [0]
        for sets in range(1, self.deck.copies + 1):
            in_groups = (best[some] + best[sets - some] for some in range(1, sets))
            best.append(max([typed.get((kind, sets), 0), *in_groups]))
        return tuple(best[1:])

    def worth_of(self, meld: str) -> int:
        """From a name such as `double_run`."""
        kind, sets = self.deck.melds[meld]
        return self.worth(kind)[sets - 1]

    @property
    def spare_card(self) -> int:
        return SPARE_CARD * self.deck.counter * self.spare_cards

    @property
    def stuck_at(self) -> int:
        """A stuck dealer's contract."""
        return self.min_bid if self.stuck_bid == MINIMUM else int(self.stuck_bid)

    @property
    def winning_score(self) -> int:
        return NO_TARGET if self.match_hands else self.target

    @property
    def max_bid(self) -> int:
        """In single deck, it rises by the most that dearer melds could add to a side's total."""
        if self.deck is not SINGLE:
            return self.deck.max_bid
        added = 0
        for kind, (usual_one, usual_two) in SINGLE.meld_values.items():
            one, two = self.worth(kind)
            suits = 3 if kind == "marriage" else 1
            added += suits * max(0, 2 * (one - usual_one), two - usual_two)
        return SINGLE.max_bid + -(-added // SINGLE.counter) * SINGLE.counter

    @property
    @lru_cache(maxsize=64)  # noqa: B019
    def bids(self) -> tuple[int, ...]:
        """Every bid, from the minimum up."""
        every = range(self.min_bid, self.max_bid + 1, self.deck.counter)
        by_ones = self.bid_steps == "ones"
        return tuple(bid for bid in every if by_ones or bid <= BY_ONES_TO or bid % BIG_STEP == 0)

    @lru_cache(maxsize=64)  # noqa: B019
    def rules(self) -> Rules:
        return self._record(1)

    @lru_cache(maxsize=64)  # noqa: B019
    def rules_in_tenths(self) -> Rules:
        """The same game with a run at 150, as a bid model sees it."""
        return self._record(self.deck.tenths)

    def _record(self, scale: int) -> Rules:
        deck, by_fives = self.deck, self.bid_steps != "ones"
        in_points = {
            "counter": deck.counter,
            "last_trick": deck.last_trick,
            "all_counters": deck.all_counters,
            "min_bid": self.min_bid,
            "max_opening": self.min_bid if self.opening_bid == MINIMUM else self.max_bid,
            "max_bid": self.max_bid,
            "small_steps_to": BY_ONES_TO * by_fives,
            "bid_step": BIG_STEP if by_fives else deck.counter,
            "meld_bids_under": BY_ONES_TO * (deck is DOUBLE),
            "stuck_bid": self.stuck_at,
            "board_meld": self.board_meld,
            "meld_to_play": self.board_meld,
            "save_counters": self.save_counters,
            "spare_card": self.spare_card,
        }
        by_rank = [0, *map(int, reversed(self.counters.split("/")))]
        numbers = [face for face in range(FACES) if deck.faces >> face & 1]
        pack = [face for face in numbers for _ in range(deck.copies)]
        return Rules.new(
            **{name: points * scale for name, points in in_points.items()},
            **self._meld_fields(scale),
            copies=deck.copies,
            faces=deck.faces,
            faces_thrice=deck.faces * (deck.copies > 2),
            hand_size=deck.hand_size,
            pack_size=deck.pack_size,
            pack=pack + [0] * (MOST_CARDS - len(pack)),
            tenths=deck.tenths // scale,
            stick_dealer=self.all_pass == "stick",
            pass_cards=self.pass_cards,
            target=min(self.winning_score * scale, NO_TARGET),
            card_points=[points * scale // deck.tenths for points in by_rank],
            keep_meld=KEEP_MELD.index(self.keep_meld),
            beat_in_trump=ALL_FACES * (self.must_beat != "never"),
            beat_in_any_suit=ALL_FACES * (self.must_beat == "always"),
            throw_in=self.throw_in,
            any_trump=ALL_FACES * (not self.trump_needs_marriage),
            dealers_left_leads=self.first_lead == "after_dealer",
            misdeal_nines=self.misdeal_nines,
            set_to_defenders=self.set_to_defenders,
            higher_wins=self.both_out == "higher",
            must_bid_to_win=self.must_bid_to_win,
            match_hands=self.match_hands,
        )

    def _meld_fields(self, scale: int) -> dict[str, Any]:
        steps = [
            [self._for(kind, sets + 1) - self._for(kind, sets) for sets in range(MOST_COPIES)]
            for kind in MELD_KINDS
        ]
        plans = list(enumerate(self._best_plan(*case) for case in RUN_CASES))
        return {
            "meld_steps": [[step * scale for step in row] for row in steps],
            "meld_scores": [[ALL_FACES * (step > 0) for step in row] for row in steps],
            "counts_run": [
                sum((plan.runs > run) << case for case, plan in plans) for run in range(MOST_COPIES)
            ],
            "pairs_are_spare": sum(plan.pairs_are_spare << case for case, plan in plans),
            "spare_faces": ALL_FACES * self.spare_cards,
        }

    def _for(self, kind: str, sets: int) -> int:
        return (0, *self.worth(kind))[min(sets, self.deck.copies)]

    def _best_plan(self, most_runs: int, fewer: int, more: int) -> _RunPlan:
        """Meld counts at its highest, and at some values a marriage beats the run that it is in."""
        # From the fewest cards shown, since the first of equals wins.
        plans = [_RunPlan(self._for("royal_marriage", fewer), 0, False)]
        for runs in range(1, most_runs + 1):
            sure = self._for("run", runs) + (more - fewer) * self.spare_card
            pairs = fewer - runs
            plans.append(_RunPlan(sure + self._for("royal_marriage", pairs), runs, False))
            plans.append(_RunPlan(sure + 2 * pairs * self.spare_card, runs, True))
        return max(plans, key=lambda plan: plan.points)


USUAL = {
    SINGLE: Options(),
    DOUBLE: Options(
        DOUBLE,
        min_bid=50,
        pass_cards=0,
        target=500,
        board_meld=20,
        save_counters=20,
        bid_steps="fives",
        opening_bid="any",
        throw_in=True,
        trump_needs_marriage=True,
        meld=DOUBLE.usual_meld,
    ),
}
MAX_BID_EVER = Options(meld=(MELD_RANGES[SINGLE][-1],) * len(SINGLE.melds)).max_bid
