"""A log of real contracts, for an audit."""

import math
from collections.abc import Mapping

import numpy as np

from pinochle_sim._advice.sheets import read_sheet
from pinochle_sim._advice.typed import Auction, read_hand
from pinochle_sim._calibration.forecasts import FEWEST_CONTRACTS, Contracts
from pinochle_sim._errors import InputError, each_note_once, listed
from pinochle_sim._estimator.spots import Spot, is_stuck
from pinochle_sim._files import read_path
from pinochle_sim._rules.calls import read_bid, read_calls
from pinochle_sim._rules.cards import suit_number
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.parsing import read_suit
from pinochle_sim._values import plain_name, whole_number, yes_or_no

_COLUMNS = {"hand": "hand", "auction": "calls", "trump": "trump", "bid": "bid", "made": "made"}
_MADE = {"made": "yes", "y": "yes", "t": "yes", "1.0": "yes"}
_SET = {"set": "no", "n": "no", "f": "no", "0.0": "no"}
_FAULTS_SHOWN = 5


def read_log(typed: object, options: Options) -> Contracts:
    """An audit of only the rows that can be read would be biased, so any bad row stops it."""
    path = read_path(typed, "log")
    sheet, rows, faults = read_sheet(path), [], []
    if missing := [shown for name, shown in _COLUMNS.items() if name not in sheet.columns]:
        raise InputError(
            f"A log needs a header with the columns {listed(_COLUMNS.values(), 'and')}, "
            f"and '{path}' has no {listed(missing)}."
        )
    with each_note_once():
        for line in sheet.lines:
            try:
                if line.fault:
                    raise InputError(line.fault)
                rows.append(_contract(line.cells, options))
            except InputError as error:
                faults.append(f"{sheet.unit} {line.number}: {error}")
    if faults:
        count = f"{len(faults):,} of the {len(sheet.lines):,} rows of '{path}' cannot be read."
        raise InputError("\n".join([count, *faults[:_FAULTS_SHOWN]]))
    if len(rows) < FEWEST_CONTRACTS:
        raise InputError(
            f"'{path}' has {len(rows)} contracts, and an audit needs {FEWEST_CONTRACTS} or more."
        )
    spots, *columns = zip(*rows, strict=True)
    return Contracts(np.array(spots, np.int32).T, *map(np.array, columns))


def _contract(cells: Mapping[str, str], options: Options) -> tuple[Spot, int, int, bool, float]:
    hand, calls, bid = (
        read_hand(cells["hand"]),
        read_calls(cells["auction"]),
        read_bid(cells["bid"]),
    )
    if bid in calls:  # The whole auction, and not only the calls before the winning bid.
        Auction(calls, options)
        if bid != max(calls):
            raise InputError(f"The bid is {bid}, but the calls go on to {max(calls)}.")
        calls = calls[: calls.index(bid)]
    auction = Auction(calls, options)
    if auction.is_over and bid != (won := max(*calls, options.min_bid)):
        raise InputError(f"The bid is {bid}, but the calls make it {won}.")
    spot = auction.spot(hand)
    if not is_stuck(spot):
        Auction([*calls, bid], options)

    made = yes_or_no((_MADE | _SET).get(plain_name(cells["made"]), cells["made"]), "made")
    total = math.nan
    if cells.get("total"):
        # A table that divides its bids by ten divides its totals too.
        scale = bid // whole_number(cells["bid"], "A bid")
        total = scale * whole_number(cells["total"], "total")
        if made != (total >= bid):
            raise InputError(
                f"A total of {total} on a bid of {bid} is not {'made' if made else 'set'}."
            )
    return spot, suit_number(read_suit(cells["trump"])), bid, made, total
