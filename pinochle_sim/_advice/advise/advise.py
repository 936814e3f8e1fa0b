"""Advice on a position, from its facts as they were typed."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from pinochle_sim._advice.advise.advice import USUAL_TOP, Advice, advice_on
from pinochle_sim._advice.adviser import read_adviser
from pinochle_sim._base.counts import Count, read_count
from pinochle_sim._base.errors import InputError, blaming, quoted
from pinochle_sim._base.files import read_path
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import Whole
from pinochle_sim._bots.other_players import players_named
from pinochle_sim._hands.position import SeatView
from pinochle_sim._hands.records.read import GameRecord, read_record
from pinochle_sim._hands.records.tags import is_record
from pinochle_sim._hands.records.views import view_at
from pinochle_sim._hands.typed import MELD_KEYS, TO_REVIEW, read_position, read_position_file
from pinochle_sim._hands.views import read_view
from pinochle_sim._rules.seats import WHO
from pinochle_sim._rules.text.house import RulesSource, read_options
from pinochle_sim._rules.text.parsing import read_seat

TypedCards = str | Iterable[str]


def advise(
    hand: TypedCards | SeatView | Mapping[str, Any] | None = None,
    *,
    seat: str | None = None,
    trump: str | None = None,
    bid: Whole | None = None,
    bidder: str | None = None,
    dealer: str | None = None,
    auction: str | Iterable[str | int] | None = None,
    sent: TypedCards | None = None,
    returned: TypedCards | None = None,
    meld: Mapping[str, TypedCards | int] | None = None,
    plays: TypedCards | None = None,
    score: tuple[int, int] | str | None = None,
    table: object = None,
    you: object = None,
    effort: str | None = None,
    file: str | os.PathLike[str] | None = None,
    worlds: Count | None = None,
    top: Count = USUAL_TOP,
    seed: Whole | None = None,
    deck: str | None = None,
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> Advice:
    """Rank the open moves: the calls, the trumps, the cards to pass, or the cards to play.

    Args:
        hand: This seat's cards. Or a `SeatView`, which holds the whole position and the rules.
        seat: Whose choice it is; South by default.
        bid, bidder: The contract. Or give the `auction`, with the `dealer` or the `bidder`.
        sent, returned: The exchange, if this seat took part.
        meld: The cards that each seat showed, or their points, like {"W": "KS QS", "E": 60}. A
            seat that is left out may have any meld.
        plays: Every card played so far, in order, with x for one that is forgotten.
        score: This side's total in the match, and the other side's.
        table: The bot that the other three are like, such as "club". The default is "mixed", or
            the bots that a game record names.
        you: The bot that makes your later moves.
        effort: "quick", "normal" (the default) or "deep".
        file: The position, in lines like `trump = H`. The other arguments override it. Or a game
            record, for the decision at which it stops.
        worlds: On how many deals of the hidden cards to try each choice, if not the effort's.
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
        record = read_record(file, rules, **flags)
        positions = [_view_in(record, seat)]
        if table is None:
            me = read_seat(positions[0].seat)
            table = players_named(record.hands[-1].names, me, record.options)
    elif isinstance(hand, SeatView | Mapping):
        if given or any(each is not None for each in (file, rules, *flags.values())):
            raise InputError(
                "A view holds the whole position and the rules. Leave out its other facts."
            )
        positions = [hand if isinstance(hand, SeatView) else read_view(hand, read_options())]
    else:
        filed = {} if file is None else read_position_file(read_path(file, "position file"))
        options = read_options(rules, **flags)
        positions = read_position(filed | given | ({} if hand is None else {"hand": hand}), options)
    adviser = read_adviser(
        positions[0]._options, table, you=you, effort=effort, worlds=worlds, seed=seed
    )
    most = read_count(top, "choices")
    with Threads(1) as worker:
        return advice_on(positions, adviser, worker.run(lambda: adviser.evaluate(*positions)), most)


def _view_in(record: GameRecord, seat: str | None) -> SeatView:
    hand = record.hands[-1]
    with blaming(record.path):
        if hand.is_over or hand.noted_result:
            raise InputError(f"The last hand is over, so no choice is left. {TO_REVIEW}")
        step = hand.next_step()
        who = WHO[step.seat]
        if seat is not None and read_seat(seat) != step.seat:
            raise InputError(f"Where the record stops, it is {who}'s turn.")
        if (view := view_at(hand, step)) is None:
            raise InputError(f"It is {who}'s turn, and the record does not tell {who}'s cards.")
    return view
