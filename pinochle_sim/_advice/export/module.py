"""The text of an exported bot's module."""

import base64
import gzip
import json
from importlib.resources import files
from typing import Any

from pinochle_sim._advice.export import entries
from pinochle_sim._advice.export.image import START, MemoryImage
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.version import __version__
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.house_rule_notes import note_methods
from pinochle_sim._bots.parse import parse_bot
from pinochle_sim._bots.protocol.requests import new_requests
from pinochle_sim._bots.seating import players
from pinochle_sim._engine import facts
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import line_up
from pinochle_sim._engine.preset import Preset, start_hands
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import ALL_LEGAL, apply
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import DECISION_NAMES, MAX_CALLS, UNTOLD
from pinochle_sim._hands.facts import MELD_TOTALS
from pinochle_sim._jit.compile import Kernel
from pinochle_sim._rules.decks import LEVELS
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import SCORES
from pinochle_sim._rules.seats import WHO
from pinochle_sim._rules.text.notation import FACE_NAMES, SUIT_LETTERS

_ENTRIES: dict[str, Kernel[..., Any]] = {
    "decide": entries.decide,
    "judgeTrick": entries.judge_trick,
    "countMeld": entries.count_meld,
    "deal": start_hands,
    "writeView": entries.write_view,
    "apply": apply,
    "score": score_hands,
}


def read_exportable(typed: object, options: Options) -> Bot:
    bot = parse_bot(typed, options)
    if bot.has_own_code:
        raise InputError(
            f"{bot.name!r} has code of its own, and only pinsim's bots can be exported. They may "
            "have any settings."
        )
    note_methods(bot)
    return bot


def module_text(bot: Bot) -> str:
    from pinochle_sim._jit.wasm import to_wasm  # It imports Numba.

    options, rules = bot.options, bot.options.rules()
    seated = players([bot, bot, bot.partner, bot.partner])
    image, lineup = MemoryImage(seated), line_up(seated)
    records = {
        "lineup": lineup,
        "known": facts.BareFacts.new(),
        "table": new_table(rules, seed=0),
        "game": new_table(rules, seed=0),
        "preset": Preset.new(),
        "sheet": Scoresheet.new(),
        "request": new_requests(options),
        "question": entries.CardQuestion.new(rules=rules),
    }
    places = {name: image.add(record) for name, record in records.items()}
    exports = {name: each.built_for(options.deck.copies) for name, each in _ENTRIES.items()}
    exports |= {f"bot{at}": each for at, each in enumerate(image.kernels, start=1)}
    data = {
        "about": {
            "name": bot.name,
            "fingerprint": bot.describe()["fingerprint"],
            "release": __version__,
            "rules": options.by_name(),
        },
        "faces": {name: face for face, name in FACE_NAMES.items() if face & options.deck.faces},
        "suits": SUIT_LETTERS,
        "copies": options.deck.copies,
        "packSize": options.deck.pack_size,
        "mostCalls": MAX_CALLS,
        "mostBid": options.max_bid,
        "mostScore": SCORES[-1],
        "decisions": DECISION_NAMES,
        "faults": facts.FAULTS,
        "who": WHO,
        "rowAtFault": facts.AT_FAULT,
        "untold": UNTOLD,
        "mostMeld": MELD_TOTALS[-1],
        "unnamed": facts.UNNAMED,
        "rows": {"hand": facts.HAND, "sent": facts.SENT, "returned": facts.RETURNED},
        "meldParts": entries.MELD_PARTS,
        "levels": LEVELS,
        "lanes": LANES,
        "allLegal": ALL_LEGAL,
        "botKernels": len(image.kernels),
        "start": START,
        "end": image.end,
        "at": places,
        "memory": _packed(image.to_bytes()),
        "code": _packed(to_wasm(exports)),
    }
    return filled_in("bot.mjs", data)


def filled_in(name: str, data: object) -> str:
    return template(name).replace("null /* DATA */", json.dumps(data, separators=(",", ":")))


def template(name: str) -> str:
    return (files(__package__) / "javascript" / name).read_text(encoding="utf-8")


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()
