"""From a typed hand, auction and score to a bid state."""

import re
from collections.abc import Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NoReturn

from pinochle_sim._base.errors import InputError, listed, note, quoted
from pinochle_sim._base.values import cleaned, exact_number, whole_number
from pinochle_sim._hands.bid_state import LEFT, ME, OPPONENTS, PARTNER, RIGHT, BidState, seen_from
from pinochle_sim._hands.jumps import meld_bid_shows, shown_by
from pinochle_sim._jit.bits import bit, clip
from pinochle_sim._rules.auction import (
    PASS,
    bid_after,
    highest_bid,
    is_legal_call,
    is_misdeal,
    is_over,
    lowest_bid,
    next_caller,
)
from pinochle_sim._rules.cards import NINES, Cards, length
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS, seat_after
from pinochle_sim._rules.text.calls import bids_between, format_calls, scale_of_auction
from pinochle_sim._rules.text.scale import DIVISOR, points, written_small

_FURTHEST_SCORE = 100_000_000  # Any further from zero plays the same, and would not fit in 32 bits.


def read_score(typed: object, options: Options, auction: object = "") -> tuple[int, int]:
    """This side's total and the other's, as a pair or as text such as `1200,900`."""
    return (0, 0) if typed is None else check_not_won(read_totals(typed, options, auction), options)


def check_not_won(totals: tuple[int, int], options: Options) -> tuple[int, int]:
    if max(totals) >= options.winning_score and not options.must_bid_to_win:
        with written_small(options.small_scale):
            score, target = points(max(totals)), points(options.target)
        raise InputError(f"At {score}, a match to {target} is already won.")
    return totals


def read_totals(
    typed: object, options: Options, auction: object, order: str = "your side's and then theirs"
) -> tuple[int, int]:
    """Any two sides' points. The auction as it was typed shows what scale they are on."""
    totals: Any = typed
    if isinstance(typed, str):
        number = r"([-+]?(?:\d{1,2},\d{3}|\d+(?:\.\d)?))"
        between = r"(?:\s*[,:;/]\s*|\s+to\s+|-|\s+-\s+|\s+)"
        found = re.fullmatch(number + between + number, cleaned(typed).strip()[:100])
        totals = found and found.groups()
    if not isinstance(totals, tuple | list) or len(totals) != 2:
        raise InputError(f"The score is {order}, like 1200,900; not {quoted(typed)}.")
    ours, theirs = (_read_total(total, options) for total in totals)
    scale = (
        scale_of_auction(auction, options) if (ours or theirs) and not options.small_scale else 1
    )
    if scale > 1 and max(ours, theirs) * scale < options.target:
        note("Reading the score, like the bids, as ten times as much.")
        ours, theirs = ours * scale, theirs * scale
    ours, theirs = (clip(total, -_FURTHEST_SCORE, _FURTHEST_SCORE) for total in (ours, theirs))
    return ours, theirs


def _read_total(typed: object, options: Options) -> int:
    if options.small_scale and (tenth := exact_number(typed)) is not None:
        return round(tenth * DIVISOR)
    return whole_number(typed, "Each side's score")


CALLERS = {
    "you": "You",
    "left": "The opponent on your left",
    "partner": "Partner",
    "right": "The opponent on your right",
}


def callers(calls: Sequence[int], options: Options) -> list[str]:
    """Which of `CALLERS` made each call, for the seat that is on turn after them."""
    auction, turns = Auction([], options), []
    for call in calls:
        turns.append(auction.position)
        auction.add(call)
    return [[*CALLERS][(turn - auction.position) % SEATS] for turn in turns]


def who_called(calls: Sequence[int], options: Options) -> str:
    """A sentence for each seat that has called, in their order."""
    made: dict[str, list[int]] = {}
    for caller, call in zip(callers(calls, options), calls, strict=True):
        made.setdefault(caller, []).append(call)

    def told(own: list[int]) -> str:
        bids = [points(call) for call in own if call != PASS]
        if not bids:
            return "passed"
        return f"bid {listed(bids, 'and')}" + ", then passed" * (PASS in own)

    return " ".join(f"{CALLERS[caller]} {told(own)}." for caller, own in made.items())


class Auction:
    """Calls that are checked one by one against the rules."""

    def __init__(self, calls: Sequence[int], options: Options) -> None:
        self._options, self._rules = options, _plain_rules(options)
        self._seat = self._high_bid = self._holder = self._passed = self._have_bid = 0
        self._after, self._first_call = [0] * SEATS, [(PASS, 0)] * SEATS
        self._calls_made = self._only_showed = 0
        for call in calls:
            self.add(call)

    def add(self, call: int) -> None:
        self._calls_made += 1
        if self.is_over or not is_legal_call(call, self._high_bid, self._rules):
            with written_small(self._options.small_scale):
                self._refuse(call)
        self._take(call)

    @property
    def is_over(self) -> bool:
        return is_over(self._passed, self._high_bid, self._rules)

    def _refuse(self, call: int) -> NoReturn:
        which = f"Call {self._calls_made} of the auction, {format_calls([call])},"
        low, high = (
            lowest_bid(self._high_bid, self._rules),
            highest_bid(self._high_bid, self._rules),
        )
        if self.is_over:
            raise InputError(f"{which} comes after the auction has ended.")
        if low == high and not self._high_bid:
            raise InputError(
                f"{which} is illegal: the first bid must be exactly the minimum, {points(low)}. "
                "The rules min_bid and opening_bid change that."
            )
        bids = bids_between(low, high, self._rules) if low <= high else "a pass"
        raise InputError(f"{which} is illegal: the next bid must be {bids}.")

    def _take(self, call: int) -> None:
        self._only_showed &= ~bit(self._seat)
        if call == PASS:
            self._passed |= bit(self._seat)
        else:
            if self._calls_made <= SEATS:
                before = self._high_bid or self._options.min_bid - self._rules.counter
                self._first_call[self._seat] = call, call - before
                if meld_bid_shows(call, call - before, self._rules):
                    self._only_showed |= bit(self._seat)
            self._high_bid, self._holder = call, self._seat
            self._have_bid |= bit(self._seat)
        self._after[self._seat] = self._high_bid
        self._seat = next_caller(self._seat, self._passed)

    @property
    def position(self) -> int:
        """That of the seat on turn, from 1 to 4 for the dealer."""
        return self._seat + 1

    @property
    def is_passed_out(self) -> bool:
        return self.is_over and not self._high_bid and self._options.all_pass != "stick"

    def contract(self) -> tuple[int, int]:
        """The bidder's turn in the auction, counting from 0, and the bid."""
        if not self.is_over:
            raise InputError(
                "That auction is not over. For advice on a call, give only the hand and the calls."
            )
        if self._high_bid:
            return self._holder, self._high_bid
        if self.is_passed_out:
            raise InputError("All four passed, so that hand is not played.")
        return SEATS - 1, self._options.stuck_at

    def state(self, hand: Cards, score: tuple[int, int] = (0, 0)) -> BidState:
        """That of the seat on turn, or of a stuck dealer."""
        seat, options = self._seat, self._options
        if self.is_over and (self._high_bid or options.all_pass != "stick"):
            raise InputError("That auction is over. Give only the calls before this hand's turn.")
        if options.misdeal_nines and is_misdeal(hand, self._rules):
            raise InputError(
                f"That hand has {length(hand, NINES)} nines, so at this table it is thrown in "
                "before the auction."
            )
        left, partner, right = (seat_after(seat, steps) for steps in (LEFT, PARTNER, RIGHT))
        min_bid = options.stuck_at if self.is_over else options.min_bid
        return BidState(
            *hand,
            position=seat + 1,
            sticks=self._rules.stick_dealer,
            holder=seat_after(self._holder, -seat) if self._high_bid else ME,
            passed=seen_from(seat, self._passed),
            have_bid=seen_from(seat, self._have_bid),
            only_showed=seen_from(seat, self._only_showed) & ~OPPONENTS,
            partners_help=shown_by(*self._first_call[partner], self._rules),
            min_bid=min_bid,
            high_bid=self._high_bid,
            price=bid_after(self._high_bid, self._rules) if self._high_bid else min_bid,
            after_left=self._after[left],
            after_partner=self._after[partner],
            after_right=self._after[right],
            our_need=options.winning_score - score[0],
            their_need=options.winning_score - score[1],
        )


@lru_cache(maxsize=64)
def _plain_rules(options: Options) -> Any:
    """Python reads these many times as fast as a record's fields, and a file has many calls."""
    names = ["min_bid", "max_opening", "max_bid", "stick_dealer", "misdeal_nines"]
    names += ["counter", "small_steps_to", "bid_step", "meld_bids_under"]
    return SimpleNamespace(**{name: int(getattr(options.rules(), name)) for name in names})
