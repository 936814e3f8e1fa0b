"""Views with the moves that a bot makes in them, for a site to test its own use of the module."""

import json
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice
from typing import Any

from pinochle_sim._advice.export.offer import Offer
from pinochle_sim._bots.ask import ask_player
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.seating import players
from pinochle_sim._hands.game import Game
from pinochle_sim._hands.position import SeatView
from pinochle_sim._present.result import as_in_json
from pinochle_sim._rules.seats import SEAT_NAMES
from pinochle_sim._rules.text.rule_sets import varying

_FACTS = (
    *("phase", "seat", "dealer", "hand", "calls", "trump", "sent", "returned", "shown", "plays"),
    *("score", "luck"),
)
_SEED, _STRIDE = 1, 7


def bare_facts(view: SeatView) -> dict[str, Any]:
    return {name: as_in_json(getattr(view, name)) for name in _FACTS}


def bot_fixture(offers: Sequence[Offer], cases: int) -> str:
    return "[\n" + ",\n".join(map(json.dumps, islice(_cases(offers), cases))) + "\n]\n"


def _cases(offers: Sequence[Offer]) -> Iterator[dict[str, Any]]:
    """Each case is from the next level and set of rules, so that even a few try them all."""
    names = varying(offer.options for offer in offers)
    sources = [
        ({"level": level, "rules": {name: offer.options.by_name()[name] for name in names}}, bot)
        for offer in offers
        for level, bot in offer.levels.items()
    ]
    moves = [_moves(bot, match) for match, (_, bot) in enumerate(sources)]
    for (where, _), made in cycle(zip(sources, moves, strict=True)):
        yield where | next(made)


def _moves(bot: Bot, match: int) -> Iterator[dict[str, Any]]:
    """Each match starts at another point of its first hand, and odd hands are near the target."""
    seated = dict(zip(SEAT_NAMES, players([bot, bot, bot.partner, bot.partner]), strict=True))
    options, skipped = bot.options, _STRIDE * match % bot.options.deck.pack_size
    for hand in count():
        score = [options.target - options.min_bid * by if hand % 2 else 0 for by in (1, 2)]
        game = Game(
            _SEED, hand=hand, match=match, score=(score[0], score[1]), rules=options.by_name()
        )
        while not game.over:
            view = game.view()
            game.apply(move := ask_player(seated[view.seat], view))
            if (skipped := skipped - 1) < 0:
                yield {"view": bare_facts(view), "move": move}
