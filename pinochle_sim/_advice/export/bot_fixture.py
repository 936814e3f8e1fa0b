"""Views with the moves that a bot makes in them, for a site to test its own use of the module."""

import json
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from pinochle_sim._bots.ask import ask_player
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.seating import players
from pinochle_sim._hands.game import Game
from pinochle_sim._hands.position import SeatView
from pinochle_sim._present.result import as_in_json
from pinochle_sim._rules.seats import SEAT_NAMES

_FACTS = (
    *("phase", "seat", "dealer", "hand", "calls", "trump", "sent", "returned", "shown", "plays"),
    *("score", "luck"),
)
_SEED = 1


def bare_facts(view: SeatView) -> dict[str, Any]:
    return {name: as_in_json(getattr(view, name)) for name in _FACTS}


def bot_fixture(bot: Bot, cases: int) -> str:
    return "[\n" + ",\n".join(map(json.dumps, islice(_cases(bot), cases))) + "\n]\n"


def _cases(bot: Bot) -> Iterator[dict[str, Any]]:
    seated = dict(zip(SEAT_NAMES, players([bot, bot, bot.partner, bot.partner]), strict=True))
    for hand in count():
        game = Game(_SEED, hand=hand, rules=bot.options.by_name())
        while not game.over:
            view = game.view()
            game.apply(move := ask_player(seated[view.seat], view))
            yield {"view": bare_facts(view), "move": move}
