"""Where the cards lie once some calls have been made, beside where they lie on any deal."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from pinochle_sim._advice.fitting_deals import Calls, FittingDeals
from pinochle_sim._base.counts import read_seed, read_workers
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.intervals import Estimate, interval_keys, rate, reach_of
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import several
from pinochle_sim._bots.other_players import like, read_other_players
from pinochle_sim._hands.auction import Auction, who_called
from pinochle_sim._hands.odds.answers import ExactOdds
from pinochle_sim._hands.odds.chances import chance_json
from pinochle_sim._hands.odds.counting import Chance
from pinochle_sim._hands.odds.unseen import holders, unseen_by
from pinochle_sim._jit.structs import Array
from pinochle_sim._present.document import INTERVAL, Block, Grid, Heading
from pinochle_sim._present.formats import percent
from pinochle_sim._present.progress import Meter
from pinochle_sim._rules.cards import NO_CARDS, Cards, size
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.seats import SEATS
from pinochle_sim._rules.text.calls import format_calls
from pinochle_sim._rules.text.notation import FACE_NAMES, card_names, format_cards
from pinochle_sim._rules.text.write_rules import rules_line

DEALS = 100_000
_AROUND_ME = {"left": "On your left", "partner": "Partner", "right": "On your right"}
_BY_TURN = {"first": "First to call", "second": "Second", "third": "Third", "dealer": "The dealer"}
_REMEDY = "Name a --table that bids like that."


def after_calls(
    hand: Cards | None,
    wanted: Cards | None,
    calls: Sequence[int],
    players: object,
    seed: object,
    options: Options,
) -> ExactOdds:
    """With a hand, the calls are those before its turn. With none, seats go by their turns."""
    typed, *others = several(players) or [None]
    if others:
        raise InputError("With --auction, --table names the one bot that the players are like.")
    table, seed, auction = (
        read_other_players(typed, options),
        read_seed(seed),
        Auction(calls, options),
    )
    if hand is not None:
        auction.state(hand)  # It refuses an auction that is over.
    heard = Calls(table, calls, 1 if hand is None else auction.position, hand, seed)
    with Threads(read_workers(None)) as workers, Meter(DEALS, "deals") as meter:
        deals = heard.find(DEALS, workers, meter.show, _REMEDY)
    titles = _BY_TURN if hand is None else _AROUND_ME
    seats = dict(zip(titles, range(SEATS - len(titles), SEATS), strict=True))
    held = hand or NO_CARDS
    if wanted is None:
        figures, shown = _every_card(deals, held, seats, titles, options)
    else:
        figures, shown = _some_cards(deals, held, wanted, seats, titles, options)
    cards, auction_text = hand and format_cards(hand), format_calls(calls)
    lines = [
        "" if hand is None else who_called(calls, options),
        f"It assumes that the {'players' if hand is None else 'others'} are {like(table.name)}, on "
        f"{len(deals.numbers):,} deals that fit the calls.",
        "The odds before any call are exact, and assume nothing.",
        rules_line(options.by_name(), seed, matches=False),
    ]
    heading = Heading(f"{cards or 'The cards as dealt'}, after {auction_text}", lines)
    json: dict[str, Any] = {"cards": cards, "auction": " ".join(str(call or "P") for call in calls)}
    json |= {"table": table.name, "deals": len(deals.numbers), "seed": seed}
    return ExactOdds(json | figures, [heading, shown])


def _holding(deals: FittingDeals, seat: int, wanted: Cards) -> dict[str, Array]:
    found = deals.hands[:, seat] & np.array(wanted)
    return {"all": (found == wanted).all(axis=1), "any": found.any(axis=1)}


def _rate(events: Array) -> tuple[Estimate, dict[str, Any]]:
    count = int(np.count_nonzero(events))
    found = rate(count, len(events))
    return found, {"count": count, **interval_keys("probability", found)}


def _before(chance: Chance) -> str:
    return f"{float(chance.share):.1%}"


def _every_card(
    deals: FittingDeals,
    hand: Cards,
    seats: dict[str, int],
    titles: dict[str, str],
    options: Options,
) -> tuple[dict[str, Any], Block]:
    faces, json, rows = {name: face for face, name in FACE_NAMES.items()}, {}, []
    for name in card_names(unseen_by(hand, options).once):
        card = Cards(faces[name], 0)
        before = holders(hand, card, options)["partner"].any
        found = {who: _rate(_holding(deals, seat, card)["any"]) for who, seat in seats.items()}
        json[name] = {"before": chance_json(before)} | {who: found[who][1] for who in found}
        cells = (f"{each.value:.1%} ±{100 * reach_of(each):.1f}" for each, _ in found.values())
        rows.append((name, _before(before), *cells))
    title = "The chance that a seat holds at least one, with its 95% interval"
    return {"by_card": json}, Grid(("Card", "Before", *titles.values()), rows, title=title)


def _some_cards(
    deals: FittingDeals,
    hand: Cards,
    wanted: Cards,
    seats: dict[str, int],
    titles: dict[str, str],
    options: Options,
) -> tuple[dict[str, Any], Block]:
    before = holders(hand, wanted, options)["partner"]._asdict()
    json: dict[str, Any] = {"before": {how: chance_json(before[how]) for how in before}}
    ways = {"all": "all of them", "any": "any of them"} if size(wanted) > 1 else {"any": "one"}

    def rows() -> Iterator[tuple[str, ...]]:
        for who, seat in seats.items():
            found = {how: _rate(held) for how, held in _holding(deals, seat, wanted).items()}
            json[who] = {how: found[how][1] for how in found}
            for how, words in ways.items():
                yield titles[who], words, _before(before[how]), *percent(found[how][0])

    columns, title = ("Who", "Holds", "Before", "After", INTERVAL), format_cards(wanted)
    table = Grid(columns, list(rows()), (0, 1), f"Who was dealt {title}?")
    return {"wanted": title, "by_seat": json}, table
