"""Reading a view that came as JSON. Only the bare facts are read, and the engine adds the rest."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from pinochle_sim._bots.moves import encode, read_faces
from pinochle_sim._bots.seat_view import SeatView, seat_views
from pinochle_sim._engine.known import FAULTS, HAND, RETURNED, SENT, UNNAMED, BareFacts, take_up
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import CALL, CARD, DECISION_NAMES, MAX_CALLS
from pinochle_sim._errors import InputError, quoted
from pinochle_sim._jit.bits import bit
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import SCORES
from pinochle_sim._rules.seats import SEAT_NAMES, SIDE_NAMES
from pinochle_sim._rules.text.calls import check_contract
from pinochle_sim._rules.text.house import changed, read_options
from pinochle_sim._rules.text.notation import gather
from pinochle_sim._rules.text.parsing import read_seat, read_suit
from pinochle_sim._values import choose, number_in, one_word, plain_name, whole_number

_NEEDED = ("phase", "seat", "dealer", "hand")
_SIDES = [side.lower() for side in SIDE_NAMES]


def read_view(facts: object, usual: Options, decision: object = None) -> SeatView:
    """`usual` holds if the view gives no rules, and `decision` if it gives no phase."""
    if not isinstance(facts, Mapping):
        raise InputError(f"A view is an object with a seat, a hand and so on, not {quoted(facts)}.")
    facts = {"phase": decision, **facts}
    if decision not in (None, facts["phase"]):
        raise InputError(
            f"The decision is {quoted(decision)}, but the view's phase is {quoted(facts['phase'])}."
        )
    for name in (name for name in _NEEDED if facts.get(name) is None):
        raise InputError(f"The view has no {name}.")
    rules = _mapping(facts, "rules")
    options = _options_in(json.dumps(rules, default=str), usual) if rules else usual
    table = new_table(options.rules(), seed=0)
    if fault := take_up(_known(facts, options), table):
        raise InputError(f"That view is impossible. {FAULTS[fault]}")
    ((_, view),) = seat_views(table.views, options)
    return view


@lru_cache(maxsize=64)
def _options_in(rules: str, usual: Options) -> Options:
    """A view gives the rules that differ. One of the other deck starts from that deck's own."""
    changes = json.loads(rules)
    deck = next((changes[name] for name in changes if plain_name(name) == "deck"), usual.deck.name)
    return changed(usual, changes) if plain_name(deck) == usual.deck.name else read_options(changes)


def _known(facts: Mapping[str, Any], options: Options) -> BareFacts:
    deck, shown, totals = options.deck, _mapping(facts, "shown"), _mapping(facts, "score").items()
    score = {one_word(side, _SIDES, "A side in the score"): total for side, total in totals}
    calls, plays = _pairs(facts, "calls", MAX_CALLS), _pairs(facts, "plays", deck.pack_size - 1)
    told = set(map(read_seat, _mapping(facts, "meld") or shown)) & set(map(read_seat, shown))
    groups = {read_seat(seat): cards for seat, cards in shown.items()}
    groups |= {HAND: facts["hand"], SENT: facts.get("sent"), RETURNED: facts.get("returned")}
    known: Any = BareFacts.new(
        phase=DECISION_NAMES.index(choose("decision", facts["phase"], DECISION_NAMES)),
        seat=read_seat(facts["seat"]),
        dealer=read_seat(facts["dealer"]),
        luck=np.uint32(number_in(facts.get("luck") or 0, range(2**32), "luck")).view(np.int32),
        has_luck=facts.get("luck") is not None,
        score=[number_in(score.get(side, 0), SCORES, "A score") for side in _SIDES],
        told=sum(map(bit, told)),
        trump=read_suit(facts["trump"]) if facts.get("trump") else 0,
        call_count=len(calls),
        play_count=len(plays),
    )
    if facts.get("bid") and not calls:
        known.bid = check_contract(whole_number(facts["bid"], "bid"), options)
        known.bidder = read_seat(facts.get("bidder"))
    for row, cards in groups.items():
        known.cards[row] = gather(read_faces(cards or (), deck))
    known.calls[: len(calls)] = [encode(CALL, call, deck) for _, call in calls]
    known.callers[: len(calls)] = [UNNAMED if seat is None else _seat(seat) for seat, _ in calls]
    known.plays[: len(plays)] = [encode(CARD, card, deck) for _, card in plays]
    known.players[: len(plays)] = [_seat(seat) for seat, _ in plays]
    return known  # type: ignore[no-any-return]


def _seat(typed: Any) -> int:
    return SEAT_NAMES.index(typed) if typed in SEAT_NAMES else read_seat(typed)


def _mapping(facts: Mapping[str, Any], name: str) -> Mapping[str, Any]:
    found = facts.get(name) or {}
    if not isinstance(found, Mapping):
        raise InputError(f"The view's {name} must be an object, not {quoted(found)}.")
    return found


def _pairs(facts: Mapping[str, Any], name: str, most: int) -> Sequence[Any]:
    found = facts.get(name) or ()
    if not isinstance(found, list | tuple) or not all(
        isinstance(pair, list | tuple) and len(pair) == 2 for pair in found
    ):
        raise InputError(f"The view's {name} must be pairs of a seat and its move.")
    if len(found) > most:
        raise InputError(f"The view has {len(found):,} {name}, and can have at most {most:,}.")
    return found
