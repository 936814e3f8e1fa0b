"""A hand's record as a row of a run's `hands` table at full detail, and the reverse."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pinochle_sim._hands.records.hand import BySeat, HandRecord, Origin
from pinochle_sim._hands.records.work_out import from_engine
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import (
    UNDECIDED,
    bidding_score,
    card_points,
    is_made,
    is_on_board,
    match_outcome,
    set_award,
    side_total,
)
from pinochle_sim._rules.seats import EW, NS, SEAT_NAMES, SEATS, side_of
from pinochle_sim._rules.text.notation import (
    FACE_NAMES,
    SUIT_LETTERS,
    format_cards,
    gather,
    suit_letter,
)
from pinochle_sim._rules.text.parsing import read_cards

Row = Mapping[str, Any]


def from_row(row: Row, options: Options, origin: Origin, names: Mapping[str, str]) -> HandRecord:
    def cards(column: str) -> Cards | None:
        return gather(read_cards(row[column], options.deck)) if row[column] else None

    noted = HandRecord(
        options,
        number=row["hand"],
        dealer=SEAT_NAMES.index(row["dealer"]),
        score=(row.get("match_score_ns", 0), row.get("match_score_ew", 0)),
        origin=origin,
        names=names,
        dealt=tuple(cards(f"dealt_{seat.lower()}") for seat in SEAT_NAMES),
        calls=tuple(0 if call == "P" else int(call) for call in row["auction"].split()),
        bidder=SEAT_NAMES.index(row["bidder"] or "N"),
        bid=row["bid"] or 0,
        trump=SUIT_LETTERS.get(row["trump"], 0),
        sent=cards("sent"),
        returned=cards("returned"),
        plays=tuple(read_cards(row["plays"] or "", options.deck)),
    )
    return from_engine(noted)


def to_row(hand: HandRecord) -> dict[str, Any]:
    """Whatever is not known is None."""
    counters, tricks = _taken(hand) if hand.is_played_out else ([None, None], [None, None])
    score, has_contract = result_of(hand) or (None, None), bool(hand.bid)
    no_gift = "" if hand.trump and not hand.options.pass_cards else None
    return {
        "hand": hand.number,
        "dealer": SEAT_NAMES[hand.dealer],
        "bidder": SEAT_NAMES[hand.bidder] if has_contract else None,
        "bid": hand.bid or None,
        "stuck": bool(hand.calls) and not any(hand.calls) if has_contract else None,
        "trump": suit_letter(hand.trump) if hand.trump else None,
        **{f"meld_{seat.lower()}": meld for seat, meld in zip(SEAT_NAMES, hand.meld, strict=True)},
        "counters_ns": counters[NS],
        "counters_ew": counters[EW],
        "tricks_ns": tricks[NS],
        "made": was_made(hand),
        "score_ns": score[NS],
        "score_ew": score[EW],
        **_by_seat("dealt", hand.dealt),
        "auction": " ".join(str(call or "P") for call in hand.calls),
        "sent": format_cards(hand.sent) if hand.sent else no_gift,
        "returned": format_cards(hand.returned) if hand.returned else no_gift,
        "plays": " ".join(FACE_NAMES[card] for card in hand.plays) or None,
    }


def _by_seat(column: str, hands: BySeat) -> dict[str, str | None]:
    each = zip(SEAT_NAMES, hands, strict=True)
    return {f"{column}_{seat.lower()}": cards and format_cards(cards) for seat, cards in each}


@lru_cache(maxsize=16)
def _points_by_face(options: Options) -> dict[int, int]:
    return {face: int(card_points(face, options.rules())) for face in FACE_NAMES}


def _taken(hand: HandRecord) -> tuple[list[int], list[int]]:
    """Each side's counters and tricks."""
    counters, tricks, worth = [0, 0], [0, 0], _points_by_face(hand.options)
    for end in range(SEATS, len(hand.plays) + 1, SEATS):
        side = side_of(hand.players[end])
        counters[side] += sum(worth[card] for card in hand.plays[end - SEATS : end])
        tricks[side] += 1
    counters[side_of(hand.players[-1])] += hand.options.deck.last_trick
    return counters, tricks


def totals_of(hand: HandRecord) -> list[int] | None:
    """The meld and counters that each side keeps, if the hand is over and they can be told."""
    if hand.is_passed_out or hand.has_no_trump:
        return [0, 0]
    ns, ew, rules = hand.side_meld(NS), hand.side_meld(EW), hand.options.rules()
    if not hand.is_over or ns is None or ew is None:
        return None
    if hand.is_thrown_in:
        return [meld * bool(is_on_board(meld, rules)) for meld in (ns, ew)]
    each = zip((ns, ew), *_taken(hand), strict=True)
    return [int(side_total(meld, counters, tricks, rules)) for meld, counters, tricks in each]


def result_of(hand: HandRecord) -> tuple[int, int] | None:
    """What NS and EW scored: by the cards if they tell, and otherwise as it was noted."""
    totals, bidders = totals_of(hand), side_of(hand.bidder)
    if totals is None:
        return hand.noted_result
    award = int(set_award(hand.bid, is_made(hand.bid, totals[bidders]), hand.options.rules()))
    ours, theirs = bidding_score(hand.bid, totals[bidders]), totals[1 - bidders] + award
    return (ours, theirs) if bidders == NS else (theirs, ours)


def was_made(hand: HandRecord) -> bool | None:
    if hand.has_no_trump or hand.is_thrown_in:
        return False
    result = result_of(hand)
    return result[side_of(hand.bidder)] > 0 if result and hand.bid else None


def score_after(hand: HandRecord) -> tuple[int, int]:
    ns, ew = result_of(hand) or (0, 0)
    return hand.score[NS] + ns, hand.score[EW] + ew


def outcome_after(hand: HandRecord, hands: int) -> int:
    """How the match stands, with this as the last of so many hands."""
    if result_of(hand) is None:
        return UNDECIDED
    bidders = side_of(hand.bidder if hand.bid else hand.dealer)
    made = bool(was_made(hand))
    return int(match_outcome(*score_after(hand), bidders, made, hands, hand.options.rules()))
