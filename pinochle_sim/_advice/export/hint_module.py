"""The text of the exported bid hint."""

from typing import Any

from pinochle_sim._advice.bid import ladder
from pinochle_sim._advice.export import hint_entries
from pinochle_sim._advice.export.hint_fixture import table_of
from pinochle_sim._advice.export.image import START, MemoryImage
from pinochle_sim._advice.export.templates import filled_in, in_base64
from pinochle_sim._bots.bidders import by_model
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.table import new_table
from pinochle_sim._engine.view import MAX_CALLS
from pinochle_sim._jit.ahead import AnyKernel
from pinochle_sim._rules.options import MIN_BIDS, TARGETS, Options
from pinochle_sim._rules.text.notation import FACE_NAMES
from pinochle_sim._search.bid_model.model_file import Model
from pinochle_sim._search.bid_model.predict import ONE

HINT_ENTRIES: dict[str, AnyKernel] = {
    "hearCalls": hint_entries.hear_calls,
    "estimate": hint_entries.estimate,
    "logOdds": hint_entries.log_odds,
    "nextBid": hint_entries.next_bid,
    "gainBeyond": hint_entries.gain_beyond,
}


def hint_text(model: Model, options: Options, confidence: float | None) -> str:
    """Its memory is not zipped, since it must load at once."""
    from pinochle_sim._jit.wasm import to_wasm  # It imports Numba.

    image = MemoryImage()
    places = image.add(new_hint(model, options))
    exports = {name: entry.built_for(options.deck.copies) for name, entry in HINT_ENTRIES.items()}
    data = {
        "about": {"fingerprint": model.fingerprint, "bot": model.bot["name"], "rules": model.rules},
        "defaults": table_of(options, confidence),
        "hint": hint_facts(options, places),
        "start": START,
        "end": image.end,
        "memory": [(address, in_base64(piece)) for address, piece in image.pieces()],
        "code": in_base64(to_wasm(exports)),
    }
    return filled_in("hint.mjs", data)


def new_hint(model: Model, options: Options) -> hint_entries.Hint:
    return hint_entries.Hint.new(
        networks=model.networks,
        conventions=by_model(model, options).record.conventions,
        in_tenths=options.rules_in_tenths(),
        table=new_table(options.rules(), seed=0),
    )


def hint_facts(options: Options, places: dict[str, Any]) -> dict[str, Any]:
    """What suggest.js needs to know."""
    deck, views = options.deck, places["table"]["views"]
    return {
        "at": places | {"table": {"views": {key: views[key] for key in ("rules", "turn")}}},
        "ranges": {"minBid": _ends(MIN_BIDS[deck]), "target": _ends(TARGETS[deck])},
        "faces": {name: face for face, name in FACE_NAMES.items() if face & deck.faces},
        "smallScale": options.small_scale,
        "mostCalls": MAX_CALLS,
        "lanes": LANES,
        "one": ONE,
        "likely": ladder.LIKELY,
        "sacrificeUnder": ladder.SACRIFICE_UNDER,
    }


def _ends(allowed: range) -> tuple[int, int]:
    return allowed[0], allowed[-1]
