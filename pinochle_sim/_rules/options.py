"""The rules that can differ between tables, held as data so that no choice recompiles anything."""

from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Annotated

from pinochle_sim._jit.records import Ints, Record
from pinochle_sim._rules.cards import ALL_FACES

BID_STEP = 10
MIN_BIDS = range(100, 501, BID_STEP)
PASS_CARDS = (4, 3, 2, 1, 0)
TARGETS = range(500, 10_001, BID_STEP)
MAX_MATCH_HANDS = 1000
"""Two reckless sides can sink forever, so a match stops here with no winner."""
NO_TARGET = 2**29
"""The target in a match of so many hands. No score comes near it."""
MINIMUM = "minimum"

MELD_VALUES = {  # For one, and for two.
    "run": (150, 1500),
    "royal_marriage": (40, 80),
    "marriage": (20, 40),
    "dix": (10, 20),
    "aces": (100, 1000),
    "kings": (80, 800),
    "queens": (60, 600),
    "jacks": (40, 400),
    "pinochle": (40, 300),
}
MELDS = (*MELD_VALUES, *(f"double_{name}" for name in MELD_VALUES))
MELD_RANGE = range(3001)
SPARE_CARD_POINTS = 40

COUNTERS = ("10/10/10/0/0", "11/10/4/3/2", "10/10/5/5/0")
LAST_TRICK_POINTS = 10
ALL_COUNTERS = 250

MAX_BID = 3000
"""No side can make this much at the usual meld values, so it changes nothing to stop there."""

KEEP_MELD = ("trick", "points", "always")
BY_TRICK, BY_POINTS, ALWAYS_KEPT = range(len(KEEP_MELD))
# How a seat that holds a run does best to count its trumps.
NO_RUN, ONE_RUN, RUN_WITH_SPARES, TWO_RUNS = range(4)


class Rules(Record):
    """The rules in force, as kernels read them."""

    min_bid: int
    max_opening: int
    max_bid: int
    stick_dealer: int
    pass_cards: int
    target: int
    meld_values: Annotated[Ints, (len(MELD_VALUES), 2)]
    meld_scores: Annotated[Ints, (len(MELD_VALUES), 2)]
    """Every face where the value is above zero. A test for it would multiply LLVM's loops."""
    run_plans: int
    """Two bits each for a run with no spare king or queen, with one, with both, and a double."""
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


@dataclass(frozen=True)
class Options:
    """The rules in force, as a user chooses them. `house.py` says what each means."""

    min_bid: int = 250
    pass_cards: int = 4
    target: int = 1500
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
    meld: tuple[int, ...] = tuple(values[two] for two in (0, 1) for values in MELD_VALUES.values())
    """In the order of `MELDS`."""

    def by_name(self) -> dict[str, int | str]:
        plain = {each.name: getattr(self, each.name) for each in fields(self)}
        return plain | dict(zip(MELDS, plain.pop("meld"), strict=True))

    def worth(self, kind: str) -> tuple[int, int]:
        """The points for one and for two. Two may always be counted as a pair of singles."""
        one, two = (self.meld[MELDS.index(name)] for name in (kind, f"double_{kind}"))
        return one, max(two, 2 * one)

    @property
    def stuck_at(self) -> int:
        """A stuck dealer's contract."""
        return self.min_bid if self.stuck_bid == MINIMUM else int(self.stuck_bid)

    @property
    def winning_score(self) -> int:
        return NO_TARGET if self.match_hands else self.target

    @property
    def max_bid(self) -> int:
        """The usual limit, raised by the most that dearer melds could add to a side's total."""
        added = 0
        for kind, (usual_one, usual_two) in MELD_VALUES.items():
            one, two = self.worth(kind)
            suits = 3 if kind == "marriage" else 1
            added += suits * max(0, 2 * (one - usual_one), two - usual_two)
        return MAX_BID + -(-added // BID_STEP) * BID_STEP

    @lru_cache(maxsize=64)  # noqa: B019 - Options are small, and there are few.
    def rules(self) -> Rules:
        return Rules.new(
            min_bid=self.min_bid,
            max_opening=self.min_bid if self.opening_bid == MINIMUM else self.max_bid,
            max_bid=self.max_bid,
            stick_dealer=self.all_pass == "stick",
            pass_cards=self.pass_cards,
            target=self.winning_score,
            meld_values=[self.worth(kind) for kind in MELD_VALUES],
            meld_scores=[[ALL_FACES * (v > 0) for v in self.worth(kind)] for kind in MELD_VALUES],
            run_plans=sum(self._run_plan(case) << 2 * case for case in range(4)),
            card_points=[0, *map(int, reversed(self.counters.split("/")))],
            keep_meld=KEEP_MELD.index(self.keep_meld),
            beat_in_trump=ALL_FACES * (self.must_beat != "never"),
            beat_in_any_suit=ALL_FACES * (self.must_beat == "always"),
            throw_in=self.throw_in,
            stuck_bid=self.stuck_at,
            any_trump=ALL_FACES * (not self.trump_needs_marriage),
            dealers_left_leads=self.first_lead == "after_dealer",
            misdeal_nines=self.misdeal_nines,
            set_to_defenders=self.set_to_defenders,
            higher_wins=self.both_out == "higher",
            must_bid_to_win=self.must_bid_to_win,
            match_hands=self.match_hands,
        )

    def _run_plan(self, case: int) -> int:
        """Meld counts at its highest, and at some values a marriage beats the run that it is in."""
        run, royal, spares = self.worth("run"), self.worth("royal_marriage"), min(case, 2)
        points = {  # From the fewest cards shown, since the first of equals wins.
            NO_RUN: royal[spares // 2],
            ONE_RUN: run[0] + royal[0] * (spares // 2),
            RUN_WITH_SPARES: run[0] + SPARE_CARD_POINTS * spares * self.spare_cards,
            TWO_RUNS: run[1] * (case == 3),
        }
        return max(points, key=points.__getitem__)


MAX_BID_EVER = Options(meld=(MELD_RANGE[-1],) * len(MELDS)).max_bid
