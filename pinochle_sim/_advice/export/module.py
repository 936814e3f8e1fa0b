"""The text of the module that holds the levels of a table."""

import gzip
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from pinochle_sim._advice.export import entries, hint_entries
from pinochle_sim._advice.export.hint_fixture import table_of
from pinochle_sim._advice.export.hint_module import HINT_ENTRIES, hint_facts, new_hint
from pinochle_sim._advice.export.image import START, MemoryImage
from pinochle_sim._advice.export.offer import Offer
from pinochle_sim._advice.export.templates import filled_in, in_base64
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._base.version import __version__
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.catalog import EXPERT, MASTER
from pinochle_sim._bots.learned.network import BitNetwork
from pinochle_sim._bots.protocol.requests import new_requests
from pinochle_sim._bots.seating import compile_with, players
from pinochle_sim._engine import facts
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Decider, Player, line_up
from pinochle_sim._engine.preset import Preset, start_hands
from pinochle_sim._engine.scoresheet import Scoresheet, score_hands
from pinochle_sim._engine.steps import ALL_LEGAL, apply
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import DECISION_NAMES, MAX_CALLS, SEND, UNTOLD
from pinochle_sim._hands.facts import MELD_TOTALS
from pinochle_sim._hands.records.write import format_opening
from pinochle_sim._jit.ahead import AnyKernel
from pinochle_sim._jit.structs import dtype_of
from pinochle_sim._rules.decks import LEVELS
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.scoring import SCORES
from pinochle_sim._rules.seats import SEATS, WHO
from pinochle_sim._rules.text.notation import FACE_NAMES, SUIT_LETTERS
from pinochle_sim._search.bid_model.decide import Networks

_ENTRIES: dict[str, AnyKernel] = {
    "decide": entries.decide,
    "judgeTrick": entries.judge_trick,
    "countMeld": entries.count_meld,
    "deal": start_hands,
    "writeView": entries.write_view,
    "apply": apply,
    "score": score_hands,
    **HINT_ENTRIES,
}


class _Contents:
    """Each level under each set of rules has a memory of its own, made of pieces that they share.

    So a network is in the module once, however many of them use it.
    """

    def __init__(self) -> None:
        self.kernels: dict[AnyKernel, int] = {}
        self.pieces: dict[bytes, int] = {}
        self.places: dict[str, Any] = {}

    def level(self, bot: Bot, offer: Offer) -> dict[str, Any]:
        image, seated = MemoryImage(), players([bot, bot, bot.partner, bot.partner])
        hints, rules = _hint_player(offer), offer.options.rules()
        # These come first, and so have the same places in every memory.
        records = {
            "lineup": line_up(seated),
            "hints": line_up([hints] * SEATS),
            "known": facts.BareFacts.new(),
            "table": new_table(rules, seed=0),
            "game": new_table(rules, seed=0),
            "preset": Preset.new(),
            "sheet": Scoresheet.new(),
            "request": new_requests(offer.options),
            "question": entries.CardQuestion.new(rules=rules),
            "suggestion": new_hint(offer.model, offer.options),
        }
        self.places = {name: image.add(record) for name, record in records.items()}
        image.add_players([*seated, hints], self.kernels)
        pieces = image.pieces(whole=(dtype_of(BitNetwork), dtype_of(Networks)))
        return {
            "name": bot.name,
            "player": bot.spelt_out,
            "fingerprint": bot.describe()["fingerprint"],
            "searches": any(part.kind in (EXPERT, MASTER) for part in bot.parts),
            "end": image.end,
            "memory": [
                (at, self.pieces.setdefault(piece, len(self.pieces))) for at, piece in pieces
            ],
        }


def _hint_player(offer: Offer) -> Player:
    """It gives the answers of the quick effort."""
    decide = hint_entries.call_or_name_trump.built_for(offer.options.deck.copies)
    by_model = Decider(decide, new_hint(offer.model, offer.options))
    return Player("hint", [by_model] * SEND + [*offer.hints.player().deciders[SEND:]])


def module_text(offers: Sequence[Offer], confidence: float | None) -> str:
    from pinochle_sim._jit.wasm import to_wasm  # It imports Numba.

    contents, options, tables = _Contents(), offers[0].options, []
    bots = [bot for offer in offers for bot in (*offer.levels.values(), offer.hints)]
    compile_with(bots, *_ENTRIES.values())
    for offer in offers:
        check_stop()
        tables.append(
            {
                "rules": offer.options.by_name(),
                "mostBid": offer.options.max_bid,
                "opening": format_opening(offer.options),
                "defaults": table_of(offer.options, confidence),
                "bots": [contents.level(bot, offer) for bot in offer.levels.values()],
            }
        )
    exports = {name: each.built_for(options.deck.copies) for name, each in _ENTRIES.items()}
    exports |= {f"bot{at}": each for each, at in contents.kernels.items()}
    data = _constants(options) | {
        "levelNames": [*offers[0].levels],
        "tables": tables,
        "hint": hint_facts(options, contents.places.pop("suggestion")),
        "at": contents.places,
        "botKernels": len(contents.kernels),
        "pieceStarts": [0, *accumulate(map(len, contents.pieces))],
        "pieces": _packed(b"".join(contents.pieces)),
        "code": _packed(to_wasm(exports)),
    }
    return filled_in("bot.mjs", data)


def _constants(options: Options) -> dict[str, Any]:
    return {
        "release": __version__,
        "faces": {name: face for face, name in FACE_NAMES.items() if face & options.deck.faces},
        "suits": SUIT_LETTERS,
        "copies": options.deck.copies,
        "packSize": options.deck.pack_size,
        "mostCalls": MAX_CALLS,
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
        "meldLevels": LEVELS,
        "lanes": LANES,
        "allLegal": ALL_LEGAL,
        "start": START,
    }


def _packed(content: bytes) -> str:
    return in_base64(gzip.compress(content, compresslevel=6, mtime=0))
