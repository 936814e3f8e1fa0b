"""Noticing rules that were typed ten times too small, or too large."""

from collections.abc import Mapping
from typing import Any

from pinochle_sim._base.errors import listed, note
from pinochle_sim._rules.decks import DOUBLE, SINGLE
from pinochle_sim._rules.options import MELD_RANGES, Options
from pinochle_sim._rules.text.calls import SCALE
from pinochle_sim._rules.text.scale import DIVISOR

_SMALL_SHARE = 0.4  # Of a meld's usual value. It takes in a pinochle of 15, meant as 150.
_LARGE_TIMES = 5
DOUBLE_SCALE = "a run is 15 in double deck, not 150"


def note_other_scale(options: Options) -> None:
    values, usual = options.by_name(), options.usual.by_name()
    if options.deck is DOUBLE:
        melds = {name: options.meld[at] for at, name in enumerate(DOUBLE.meld_values)}
        if large := {n: melds[n] for n in melds if melds[n] > _LARGE_TIMES * int(usual[n])}:
            note(f"Taking {_as_lines(large)} as written, though {DOUBLE_SCALE}.")
    elif not options.small_scale and (small := _small_melds(values)):
        note(
            f"Taking {_as_lines(small)} as written, though {SCALE}. "
            f"If your table divides every score by ten, write {_as_lines(small, DIVISOR)}."
        )


def on_full_scale(given: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, int]:
    """A minimum bid of 25 can only mean 250, and it shows that a run of 15 beside it means 150.

    Full values stay, since people edit just a few lines of the file that `pinsim rules` writes.
    """
    bid, usual = given["min_bid"], Options().by_name()
    small = {name: value for name, value in _small_melds(values).items() if name in given}
    if isinstance(stuck := given.get("stuck_bid"), int) and stuck <= bid:
        small["stuck_bid"] = stuck
    if not small:
        note(f"Reading a minimum bid of {bid} as {bid * DIVISOR}: {SCALE}.")
        return {"min_bid": bid * DIVISOR}
    full = {name: value * DIVISOR for name, value in ({"min_bid": bid} | small).items()}
    others = (name for name in SINGLE.melds if name in given and name not in small)
    kept = {name: given[name] for name in others if given[name] not in (0, usual[name])}
    note(
        f"These rules divide scores by ten, but {SCALE}. Reading them as {_as_lines(full)}. "
        f"{f'Taking {_as_lines(kept)} as written. ' if kept else ''}"
        f"To have every value taken as written, put min_bid = {bid * DIVISOR}."
    )
    return full


def _small_melds(values: Mapping[str, Any]) -> dict[str, int]:
    """The meld values that look as if they were divided by ten."""
    small = {}
    for kind, (usual_one, usual_two) in SINGLE.meld_values.items():
        one, two = values[kind], values[f"double_{kind}"]
        if 0 < one < usual_one * _SMALL_SHARE:
            small[kind], one = one, one * DIVISOR
        # Many tables give a double no bonus, and that is far under the usual value too.
        if (
            0 < two < min(usual_two * _SMALL_SHARE, 2 * one)
            and two * DIVISOR in MELD_RANGES[SINGLE]
        ):
            small[f"double_{kind}"] = two
    return small


def _as_lines(values: Mapping[str, int], times: int = 1) -> str:
    return listed((f"{name} = {value * times}" for name, value in values.items()), "and")
