"""Reading a view that came as JSON. Only the bare facts are read, and the engine adds the rest."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.values import choose, number_in, one_word, plain_name, whole_number
from pinochle_sim._engine.view import CALL, CARD, DECISION_NAMES, MAX_CALLS
from pinochle_sim._hands.facts import MELD_TOTALS, Facts, ImpossibleError, Meld, position_from
from pinochle_sim._hands.moves import encode, read_faces
from pinochle_sim._hands.position import SeatView
from pinochle_sim._rules.cards import Cards
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import SCORES
from pinochle_sim._rules.seats import SEAT_NAMES, SEATS, SIDE_NAMES, Seat
from pinochle_sim._rules.text.calls import check_contract
from pinochle_sim._rules.text.house import changed, read_options
from pinochle_sim._rules.text.notation import gather
from pinochle_sim._rules.text.parsing import read_seat, read_suit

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
    try:
        return position_from(_facts_in(facts, options))
    except ImpossibleError as error:
        raise InputError(f"That view is impossible. {error}") from None


@lru_cache(maxsize=64)
def _options_in(rules: str, usual: Options) -> Options:
    """A view gives the rules that differ. One of the other deck starts from that deck's own."""
    changes = json.loads(rules)
    deck = next((changes[name] for name in changes if plain_name(name) == "deck"), usual.deck.name)
    return changed(usual, changes) if plain_name(deck) == usual.deck.name else read_options(changes)


def _facts_in(view: Mapping[str, Any], options: Options) -> Facts:
    deck, me, totals = options.deck, read_seat(view["seat"]), _mapping(view, "score").items()
    score = {one_word(side, _SIDES, "A side in the score"): total for side, total in totals}
    ns, ew = (number_in(score.get(side, 0), SCORES, "A score") for side in _SIDES)
    calls, plays = _pairs(view, "calls", MAX_CALLS), _pairs(view, "plays", deck.pack_size - 1)
    shown, points = (
        {read_seat(seat): value for seat, value in _mapping(view, name).items()}
        for name in ("shown", "meld")
    )

    def cards(typed: object) -> Cards:
        return gather(read_faces(typed or (), deck))

    def meld(seat: Seat) -> Meld:
        if seat == me or seat not in (points or shown):
            return None
        total = points.get(seat) or 0
        return cards(shown[seat]) if shown.get(seat) else number_in(total, MELD_TOTALS, "A meld")

    facts = Facts(
        options,
        DECISION_NAMES.index(choose("decision", view["phase"], DECISION_NAMES)),
        seat=me,
        dealer=read_seat(view["dealer"]),
        hand=cards(view["hand"]),
        score=(ns, ew),
        calls=tuple(cast(int, encode(CALL, call, deck)) for _, call in calls),
        trump=read_suit(view["trump"]) if view.get("trump") else 0,
        sent=cards(view.get("sent")),
        returned=cards(view.get("returned")),
        meld=tuple(map(meld, range(SEATS))),
        plays=tuple(cast(int, encode(CARD, card, deck)) for _, card in plays),
        luck=None if view.get("luck") is None else number_in(view["luck"], range(2**32), "luck"),
        callers=tuple(None if seat is None else _seat(seat) for seat, _ in calls),
        players=tuple(_seat(seat) for seat, _ in plays),
    )
    if calls or not view.get("bid"):
        return facts
    bid = check_contract(whole_number(view["bid"], "bid"), options)
    return facts._replace(bid=bid, bidder=read_seat(view.get("bidder")))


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
