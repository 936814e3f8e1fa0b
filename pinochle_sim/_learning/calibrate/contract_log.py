"""A log of real contracts, for an audit."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from pinochle_sim._base.errors import InputError, each_note_once, listed, note
from pinochle_sim._base.files import read_path
from pinochle_sim._base.values import plain_name, whole_number, yes_or_no
from pinochle_sim._hands.auction import Auction
from pinochle_sim._hands.bid_state import BidState, is_stuck
from pinochle_sim._hands.files.sheets import read_sheet
from pinochle_sim._hands.records.hand import HandRecord
from pinochle_sim._hands.records.read import GameRecord
from pinochle_sim._hands.records.rows import totals_of, was_made
from pinochle_sim._learning.calibrate.forecasts import FEWEST_CONTRACTS, Contracts
from pinochle_sim._rules.auction import legal_trumps
from pinochle_sim._rules.cards import suit_number
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import side_of
from pinochle_sim._rules.text.calls import read_bid, read_calls
from pinochle_sim._rules.text.parsing import read_hand, read_suit

_COLUMNS = {"hand": "hand", "auction": "calls", "trump": "trump", "bid": "bid", "made": "made"}
_MADE = {"made": "yes", "y": "yes", "t": "yes", "1.0": "yes"}
_SET = {"set": "no", "n": "no", "f": "no", "0.0": "no"}

Contract = tuple[BidState, int, int, bool, float]
"""The state before the winning bid, the trump, the bid, whether it was made, and the total."""


class Log(NamedTuple):
    contracts: Contracts
    path: str
    bad_rows: int | None
    """How many were left out. None unless the user allowed that."""


def read_log(typed: object, options: Options, *, skip_bad_rows: bool = False) -> Log:
    """An audit of only the rows that can be read may be biased, so the user must ask for it."""
    path = read_path(typed, "log")
    sheet, rows, faults = read_sheet(path, (*_COLUMNS, "total")), [], []
    if missing := [shown for name, shown in _COLUMNS.items() if name not in sheet.columns]:
        lacks = listed(missing) if sheet.columns else "header with a column called hand"
        raise InputError(
            f"A log needs a header with the columns {listed(_COLUMNS.values(), 'and')}, "
            f"and '{path}' has no {lacks}."
        )
    with each_note_once():
        for line in sheet.lines:
            try:
                if line.fault:
                    raise InputError(line.fault)
                rows.append(_contract(line.cells, options))
            except InputError as error:
                faults.append(f"{sheet.unit} {line.number}: {error}")
    count = f"{len(faults):,} of the {len(sheet.lines):,} rows of '{path}' cannot be read."
    if faults and not skip_bad_rows:
        remedy = "Mend them, or leave them out with --skip-bad-rows (skip_bad_rows=True in Python)."
        raise InputError("\n".join([count, *faults, remedy]))
    if faults:
        note("\n".join([f"{count} The audit leaves them out.", *faults]))
    return _log_of(rows, path, len(faults) if skip_bad_rows else None)


def log_in(record: GameRecord) -> Log:
    """Its contracts whose auction, bidder's cards, trump and fate are all told."""
    contracts = [hand for hand in record.hands if hand.bid and not hand.has_no_trump]
    rows = [row for row in map(_recorded_contract, contracts) if row]
    if len(rows) < len(contracts):
        note(
            f"Leaving out {len(contracts) - len(rows):,} of the {len(contracts):,} contracts in "
            f"'{record.name}', which lack the auction, the bidder's cards as dealt or the result."
        )
    return _log_of(rows, record.path, None)


def _recorded_contract(hand: HandRecord) -> Contract | None:
    cards, made, totals = hand.dealt[hand.bidder], was_made(hand), totals_of(hand)
    if not (hand.calls and hand.trump) or cards is None or made is None:
        return None
    before = hand.calls[: hand.calls.index(hand.bid)] if any(hand.calls) else hand.calls
    state = Auction(before, hand.options).state(cards)
    total = totals[side_of(hand.bidder)] if totals and hand.is_played_out else math.nan
    return state, suit_number(hand.trump), hand.bid, made, total


def _log_of(rows: Sequence[Contract], path: Path, bad_rows: int | None) -> Log:
    if len(rows) < FEWEST_CONTRACTS:
        raise InputError(
            f"'{path}' has {len(rows)} contracts{' that can be read' * bool(bad_rows)}, "
            f"and an audit needs {FEWEST_CONTRACTS} or more."
        )
    states, *columns = zip(*rows, strict=True)
    contracts = Contracts(np.array(states, np.int32).T, *map(np.array, columns))
    return Log(contracts, str(path), bad_rows)


def _contract(cells: Mapping[str, str], options: Options) -> Contract:
    hand, calls, bid = (
        read_hand(cells["hand"], options.deck),
        read_calls(cells["auction"], options),
        read_bid(cells["bid"], options),
    )
    if bid in calls:  # The whole auction, and not only the calls before the winning bid.
        Auction(calls, options)
        if bid != max(calls):
            raise InputError(f"The bid is {bid}, but the calls go on to {max(calls)}.")
        calls = calls[: calls.index(bid)]
    auction = Auction(calls, options)
    if auction.is_over and bid != (won := max(*calls, options.stuck_at)):
        raise InputError(f"The bid is {bid}, but the calls make it {won}.")
    state = auction.state(hand)
    if not is_stuck(state):
        Auction([*calls, bid], options)

    made = yes_or_no((_MADE | _SET).get(plain_name(cells["made"]), cells["made"]), "made")
    total = math.nan
    if cells.get("total"):
        # A table that divides its bids by ten divides its totals too.
        scale = bid // whole_number(cells["bid"], "A bid")
        total = scale * whole_number(cells["total"], "total")
        may_be_forfeit = options.board_meld or options.save_counters
        if made != (total >= bid) and (made or not may_be_forfeit):
            raise InputError(
                f"A total of {total} on a bid of {bid} is not {'made' if made else 'set'}."
            )
    if not (trump := read_suit(cells["trump"])) & legal_trumps(hand, options.rules()):
        raise InputError(f"The hand has no marriage in {cells['trump']}, and trump needs one here.")
    return state, suit_number(trump), bid, made, total
