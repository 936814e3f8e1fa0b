"""Cards for users' compiled bots, in either deck.

Bots have always been able to write `once, twice = cards`. So their cards are a pair, which also
carries `thrice` and `fourfold` by name. Each helper here passes all four to the engine's own.
"""

import operator
from typing import Any, NamedTuple, cast

from numba import types
from numba.core.datamodel import models
from numba.cpython.tupleobj import tuple_eq
from numba.extending import (
    intrinsic,
    lower_builtin,
    overload,
    overload_attribute,
    register_jitable,
    register_model,
)

from pinochle_sim._engine import lanes
from pinochle_sim._engine.lanes import CardsRow, Lane, SeatCards
from pinochle_sim._jit.compile import F
from pinochle_sim._rules import auction, meld
from pinochle_sim._rules import cards as engine
from pinochle_sim._rules.cards import MOST_COPIES, Faces, Suit
from pinochle_sim._rules.options import Rules
from pinochle_sim._rules.seats import Seat


class _Pair(NamedTuple):
    once: Faces
    twice: Faces


class UserCards(_Pair):
    thrice: Faces = 0
    fourfold: Faces = 0


def cards_of(once: Faces, twice: Faces, thrice: Faces = 0, fourfold: Faces = 0) -> UserCards:
    cards = UserCards(once, twice)
    cards.thrice, cards.fourfold = thrice, fourfold
    return cards


class _CardsType(types.NamedUniTuple):  # type: ignore[misc]
    """To Numba too it is a pair, but its machine value has room for all four."""

    def __init__(self) -> None:
        super().__init__(types.int32, len(_Pair._fields), UserCards)


_CARDS, _ALL_FOUR = _CardsType(), types.UniTuple(types.int32, MOST_COPIES)
register_model(_CardsType)(lambda manager, _: models.UniTupleModel(manager, _ALL_FOUR))


def _as_type(source: Any, wanted: Any) -> Any:
    return intrinsic(lambda _, value: (wanted(source), lambda _c, _b, _s, values: values[0]))


_packed, _unpacked = _as_type(_ALL_FOUR, _CARDS), _as_type(_CARDS, _ALL_FOUR)
_INLINED = {"forceinline": True}


@overload(cards_of, jit_options=_INLINED, strict=False)  # type: ignore[untyped-decorator]
def _cards_of(once: Any, twice: Any, thrice: Any = 0, fourfold: Any = 0) -> Any:
    return lambda once, twice, thrice=0, fourfold=0: _packed(
        (types.int32(once), types.int32(twice), types.int32(thrice), types.int32(fourfold))
    )


overload_attribute(_CardsType, "thrice")(lambda cards: lambda cards: _unpacked(cards)[2])
overload_attribute(_CardsType, "fourfold")(lambda cards: lambda cards: _unpacked(cards)[3])


@lower_builtin(operator.eq, _CardsType, _CardsType)  # type: ignore[untyped-decorator]
def _equal(context: Any, builder: Any, _: Any, values: Any) -> Any:
    return tuple_eq(context, builder, types.boolean(_ALL_FOUR, _ALL_FOUR), values)


@lower_builtin(operator.ne, _CardsType, _CardsType)  # type: ignore[untyped-decorator]
def _unequal(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.not_(_equal(context, builder, signature, values))


def _helper(function: F) -> F:
    return cast(F, register_jitable(**_INLINED)(function))


@_helper
def _whole(cards: UserCards) -> engine.Cards:
    return engine.cards_of(cards.once, cards.twice, cards.thrice, cards.fourfold)


@_helper
def _pair(cards: engine.Cards) -> UserCards:
    return cards_of(cards.once, cards.twice, cards.thrice, cards.fourfold)


@_helper
def cards_in(row: CardsRow, lane: Lane) -> UserCards:
    return _pair(lanes.cards_in(row, lane))


@_helper
def cards_of_seat(rows: SeatCards, seat: Seat, lane: Lane) -> UserCards:
    return _pair(lanes.cards_of_seat(rows, seat, lane))


@_helper
def set_cards_in(row: CardsRow, lane: Lane, cards: UserCards) -> None:
    lanes.set_cards_in(row, lane, _whole(cards))


@_helper
def with_one(cards: UserCards, faces: Faces) -> UserCards:
    return _pair(engine.with_one(_whole(cards), faces))


@_helper
def without_one(cards: UserCards, faces: Faces) -> UserCards:
    return _pair(engine.without_one(_whole(cards), faces))


@_helper
def length(cards: UserCards, faces: Faces) -> int:
    return engine.length(_whole(cards), faces)


@_helper
def legal_trumps(hand: UserCards, rules: Rules) -> Faces:
    return auction.legal_trumps(_whole(hand), rules)


@_helper
def meld_total(cards: UserCards, trump: Suit, rules: Rules) -> int:
    return meld.meld_total(_whole(cards), trump, rules)
