"""The text of the exported bid hint."""

import base64
import re
from typing import Any

from pinochle_sim._advice.bid import ladder
from pinochle_sim._advice.export import hint_entries
from pinochle_sim._advice.export.hint_fixture import table_of
from pinochle_sim._advice.export.image import START, MemoryImage
from pinochle_sim._advice.export.module import filled_in
from pinochle_sim._bots.bidders import by_model
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import MAX_CALLS
from pinochle_sim._jit.compile import Kernel
from pinochle_sim._rules.options import MIN_BIDS, TARGETS, Options
from pinochle_sim._rules.text.notation import FACE_NAMES
from pinochle_sim._search.bid_model.model_file import Model
from pinochle_sim._search.bid_model.predict import ONE

_ENTRIES: dict[str, Kernel[..., Any]] = {
    "hearCalls": hint_entries.hear_calls,
    "estimate": hint_entries.estimate,
    "logOdds": hint_entries.log_odds,
    "nextBid": hint_entries.next_bid,
    "gainBeyond": hint_entries.gain_beyond,
}
# Most of the memory is zeros, and a module that loads at once cannot wait to unzip it.
_NOT_BLANK = re.compile(rb"[^\0]+(?:\0{1,24}[^\0]+)*")


def hint_text(model: Model, options: Options, confidence: float | None) -> str:
    from pinochle_sim._jit.wasm import to_wasm  # It imports Numba.

    deck, image = options.deck, MemoryImage([])
    hint: Any = hint_entries.Hint.new(
        networks=model.networks,
        conventions=by_model(model, options).record.conventions,
        in_tenths=options.rules_in_tenths(),
        table=new_table(options.rules(), seed=0),
    )
    places = image.add(hint)
    places["table"] = {"views": {key: places["table"]["views"][key] for key in ("rules", "turn")}}
    exports = {name: entry.built_for(deck.copies) for name, entry in _ENTRIES.items()}
    data = {
        "about": {"fingerprint": model.fingerprint, "bot": model.bot["name"], "rules": model.rules},
        "defaults": table_of(options, confidence),
        "ranges": {"minBid": _ends(MIN_BIDS[deck]), "target": _ends(TARGETS[deck])},
        "faces": {name: face for face, name in FACE_NAMES.items() if face & deck.faces},
        "smallScale": options.small_scale,
        "mostCalls": MAX_CALLS,
        "lanes": LANES,
        "one": ONE,
        "likely": ladder.LIKELY,
        "sacrificeUnder": ladder.SACRIFICE_UNDER,
        "start": START,
        "end": image.end,
        "at": places,
        "memory": [(run.start(), _text(run[0])) for run in _NOT_BLANK.finditer(image.to_bytes())],
        "code": _text(to_wasm(exports)),
    }
    return filled_in("hint.mjs", data)


def _ends(allowed: range) -> tuple[int, int]:
    return allowed[0], allowed[-1]


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()
