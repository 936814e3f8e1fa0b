"""The rules that can differ between tables, held as data so that no choice recompiles anything."""

import operator
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from pinochle_sim._errors import InputError, listed, note, quoted
from pinochle_sim._jit.records import Ints, Record

BID_STEP = 10
MAX_BID = 3000
"""No side can make this much, so it ends an auction without changing the game."""
MAX_MATCH_HANDS = 1000
"""Two reckless sides can sink forever, so a match stops here with no winner."""

MIN_BIDS = range(100, 501, BID_STEP)
PASS_CARDS = (4, 3, 0)
TARGETS = range(500, 10_001, BID_STEP)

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
CARD_POINTS = (0, 0, 0, 10, 10, 10)  # By rank, nine to ace.
LAST_TRICK_POINTS = 10
ALL_COUNTERS = 250


class Rules(Record):
    """The rules in force, as kernels read them."""

    min_bid: int
    max_bid: int
    pass_cards: int
    target: int
    meld_values: Annotated[Ints, (len(MELD_VALUES), 2)]
    card_points: Annotated[Ints, len(CARD_POINTS)]


@dataclass(frozen=True)
class Options:
    """The rules in force, as a user chooses them."""

    min_bid: int = 250
    pass_cards: int = 4
    target: int = 1500

    def rules(self) -> Rules:
        return Rules.new(
            **asdict(self),
            max_bid=MAX_BID,
            meld_values=list(MELD_VALUES.values()),
            card_points=CARD_POINTS,
        )


def read_options(min_bid: object, pass_cards: object, target: object) -> Options:
    """Check a user's choices. None leaves a rule at its default."""
    default = Options()
    return Options(
        default.min_bid if min_bid is None else _read_min_bid(min_bid),
        default.pass_cards if pass_cards is None else _read_pass_cards(pass_cards),
        default.target if target is None else _read_target(target),
    )


def whole_number(value: Any, what: str) -> int:
    try:
        if not isinstance(value, bool):
            return operator.index(value)
    except TypeError:
        pass
    raise InputError(f"{what} must be a whole number, not {quoted(value)}.")


def _read_min_bid(typed: object) -> int:
    bid = whole_number(typed, "The minimum bid")
    if bid * 10 in MIN_BIDS:
        note(f"Reading a minimum bid of {bid} as {bid * 10}, on the scale where a run is 150.")
        return bid * 10
    if bid not in MIN_BIDS:
        raise InputError(f"The minimum bid must be {_describe(MIN_BIDS)}, not {quoted(bid)}.")
    return bid


def _read_pass_cards(typed: object) -> int:
    cards = whole_number(typed, "The number of cards passed")
    if cards not in PASS_CARDS:
        raise InputError(
            f"The number of cards passed must be {listed(PASS_CARDS)}, not {quoted(cards)}."
        )
    return cards


def _read_target(typed: object) -> int:
    target = whole_number(typed, "The target")
    if target not in TARGETS:
        scaled = target < TARGETS.start and target * 10 in TARGETS
        hint = f" You probably mean {target * 10}: a run is 150 here, not 15." if scaled else ""
        raise InputError(f"The target must be {_describe(TARGETS)}, not {quoted(target)}.{hint}")
    return target


def _describe(values: range) -> str:
    return f"a multiple of {values.step} from {values[0]:,} to {values[-1]:,}"
