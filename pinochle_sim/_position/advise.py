"""Advice on a position, from its facts as they were typed."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pinochle_sim._bots.expert.settings import MOST_WORLDS
from pinochle_sim._bots.seat_view import SeatView, as_block
from pinochle_sim._engine.view import CALL
from pinochle_sim._errors import InputError, blaming, quoted
from pinochle_sim._files import read_path
from pinochle_sim._position.advice import USUAL_TOP, Advice
from pinochle_sim._position.parse import MELD_KEYS, read_position, read_position_file
from pinochle_sim._position.rank import Adviser, advise_on_position, advise_on_view
from pinochle_sim._position.set_up import TO_REVIEW
from pinochle_sim._position.try_moves import read_table
from pinochle_sim._records.read import GameRecord, read_record
from pinochle_sim._records.tags import is_record
from pinochle_sim._records.views import view_at
from pinochle_sim._rules.seats import WHO
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.parsing import read_seat
from pinochle_sim._runs.counts import Count, read_count
from pinochle_sim._runs.execute.threads import Threads
from pinochle_sim._values import Whole

TypedCards = str | Iterable[str]


def advise(
    hand: TypedCards | SeatView | None = None,
    *,
    seat: str | None = None,
    trump: str | None = None,
    bid: Whole | None = None,
    bidder: str | None = None,
    dealer: str | None = None,
    auction: str | Iterable[str | int] | None = None,
    sent: TypedCards | None = None,
    returned: TypedCards | None = None,
    meld: Mapping[str, TypedCards] | None = None,
    plays: TypedCards | None = None,
    score: tuple[int, int] | str | None = None,
    table: object = None,
    file: str | os.PathLike[str] | None = None,
    worlds: Count = MOST_WORLDS,
    top: Count = USUAL_TOP,
    seed: Whole | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> Advice:
    """Rank the trumps to name, the cards to send or return, or the cards to play.

    Args:
        hand: This seat's cards. Or a `SeatView`, which holds the whole position and the rules.
        seat: Whose choice it is; South by default.
        bid, bidder: The contract. Or give the `auction`, with the `dealer` or the `bidder`.
        sent, returned: The exchange, if this seat took part.
        meld: The cards that each seat showed, like {"W": "KS QS", "E": "none"}. A seat that is
            left out may have any meld.
        plays: Every card played so far, in order.
        score: This side's total in the match, and the other side's.
        table: The bot that the players are like, such as "club". The default is `standard`.
        file: The position, in lines like `trump = H`. The other arguments override it. Or a game
            record, for the decision at which it stops.
        worlds: On how many deals of the hidden cards to try each choice.
        top: The most choices to show. `choices` has them all.

    The rest are as for `simulate`.
    """
    if not isinstance(meld, Mapping | None):
        raise InputError(
            f"meld gives each seat's cards, like {{'W': 'KS QS'}}, not {quoted(meld)}."
        )
    facts: dict[str, Any] = {"seat": seat, "trump": trump, "bid": bid, "bidder": bidder}
    facts |= {"dealer": dealer, "auction": auction, "sent": sent, "returned": returned}
    facts |= {MELD_KEYS[read_seat(who)]: cards for who, cards in (meld or {}).items()}
    facts |= {"plays": plays, "score": score}
    given = {key: fact for key, fact in facts.items() if fact is not None}
    flags = {"deck": deck, "min_bid": min_bid, "pass_cards": pass_cards, "target": target}
    if file is None and isinstance(hand, str | os.PathLike) and os.path.isfile(hand):  # noqa: PTH113
        hand, file = None, hand
    if file is not None and is_record(read_path(file, "position file")):
        if hand is not None or given.keys() - {"seat"}:
            raise InputError("A game record holds the whole position. Leave out its other facts.")
        seen = _view_in(read_record(file, rules, **flags), seat)
        rank = partial(advise_on_view, seen, read_table(table, seen._options), worlds, seed)
    elif isinstance(hand, SeatView):
        if given or any(each is not None for each in (file, rules, *flags.values())):
            raise InputError(
                "A view holds the whole position and the rules. Add only table, worlds and seed."
            )
        view = as_block(hand)
        if view.phase == CALL:
            raise InputError("That view is of the auction. For advice on a call, use suggest_bid.")
        rank = partial(Adviser(read_table(table, hand._options), worlds, seed).rank, view)
    else:
        filed = {} if file is None else read_position_file(read_path(file, "position file"))
        options = read_options(rules, **flags)
        position = read_position(filed | given | ({} if hand is None else {"hand": hand}), options)
        rank = partial(advise_on_position, position, read_table(table, options), worlds, seed)
    most = read_count(top, "choices")
    with Threads(1) as worker:
        return replace(worker.run(rank), _top=most)


def _view_in(record: GameRecord, seat: str | None) -> SeatView:
    hand = record.hands[-1]
    with blaming(record.path):
        if hand.is_over or hand.noted_result:
            raise InputError(f"The last hand is over, so no choice is left. {TO_REVIEW}")
        step = hand.next_step()
        who = WHO[step.seat]
        if step.phase == CALL:
            raise InputError("The record stops in the auction. For a call, use pinsim bid.")
        if seat is not None and read_seat(seat) != step.seat:
            raise InputError(f"Where the record stops, it is {who}'s turn.")
        if (view := view_at(hand, step)) is None:
            raise InputError(f"It is {who}'s turn, and the record does not tell {who}'s cards.")
    return view
