"""House rules: reading them from a file, a mapping or flags, and writing them out."""

import json
import os
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pinochle_sim._errors import InputError, blaming, listed, note, quoted
from pinochle_sim._files import entries, read_path, read_toml
from pinochle_sim._rules.options import (
    BID_STEP,
    COUNTERS,
    KEEP_MELD,
    MAX_MATCH_HANDS,
    MELD_RANGE,
    MELD_VALUES,
    MELDS,
    MIN_BIDS,
    MINIMUM,
    PASS_CARDS,
    TARGETS,
    Options,
)
from pinochle_sim._rules.text.calls import SCALE, scale_of
from pinochle_sim._rules.text.scale import DIVISOR, on_scale, points, written_small
from pinochle_sim._values import (
    as_typed,
    choose,
    describe,
    exact_number,
    one_word,
    whole_number,
    yes_or_no,
)

RulesSource = str | os.PathLike[str] | Mapping[str, Any] | None
"""A rules file, a preset's name, or a mapping with the same names as a file."""


class Rule(NamedTuple):
    meaning: str
    values: range | tuple[Any, ...]


_SWITCH = (False, True)
_STUCK_BIDS = range(BID_STEP, MIN_BIDS.stop, BID_STEP)
_SMALL_SHARE = 0.4  # Of a meld's usual value. It takes in a pinochle of 15, meant as 150.
_RULES = {
    "min_bid": Rule("The lowest bid.", MIN_BIDS),
    "pass_cards": Rule("How many cards go each way in the exchange.", PASS_CARDS),
    "target": Rule("The score that wins a match.", TARGETS),
    "opening_bid": Rule("Whether the first bid must be just the minimum.", ("minimum", "any")),
    "all_pass": Rule(
        "After three passes the dealer is stuck; or it may pass too, and nobody scores.",
        ("stick", "pass_out"),
    ),
    "throw_in": Rule(
        "Do not play a contract that meld plus 250 cannot reach. The defenders keep their meld.",
        _SWITCH,
    ),
    "must_beat": Rule(
        "When a player who can beat the trick must: always, only with a trump, or never.",
        ("always", "trump", "never"),
    ),
    "counters": Rule("Points for an ace, ten, king, queen and jack taken.", COUNTERS),
    "keep_meld": Rule("What a side must take to keep its meld.", KEEP_MELD),
    "spare_cards": Rule("A spare trump king or queen adds 40 to a run.", _SWITCH),
    "trump_needs_marriage": Rule(
        "Trump must be a suit in which the bidder was dealt a marriage. With none, it is set.",
        _SWITCH,
    ),
    "first_lead": Rule(
        "Who leads to the first trick: the bidder, or the seat after the dealer.",
        ("bidder", "after_dealer"),
    ),
    "stuck_bid": Rule("A stuck dealer's contract, which may be under min_bid.", _STUCK_BIDS),
    "misdeal_nines": Rule(
        "A seat that is dealt so many nines throws the hand in. With 0, nobody does.", (0, 5, 6)
    ),
    "set_to_defenders": Rule("Defenders who set a contract add its bid to their score.", _SWITCH),
    "both_out": Rule(
        "Who wins if both sides reach the target on one hand: the bidder, or the higher score.",
        ("bidder", "higher"),
    ),
    "must_bid_to_win": Rule("A side wins only on a hand in which it makes a contract.", _SWITCH),
    "match_hands": Rule(
        "A match lasts so many hands, and the higher score wins. With 0, it goes to the target.",
        range(MAX_MATCH_HANDS + 1),
    ),
    "small_scale": Rule("Type and print points as a tenth, so that a run is 15.", _SWITCH),
}
NAMES = (*_RULES, *MELDS)
FLAGGED = ("min_bid", "pass_cards", "target")
"""The rules that commands also take as flags."""
OF_MATCHES = ("target", "both_out", "must_bid_to_win", "match_hands")
IN_POINTS = ("min_bid", "stuck_bid", "target", *MELDS)
PRESETS: dict[str, dict[str, Any]] = {
    "racehorse": {},
    "pagat": {"spare_cards": True, "throw_in": True, "keep_meld": "points", "opening_bid": "any"},
    "bicycle": {"min_bid": 100, "pass_cards": 0, "target": 1000, "opening_bid": "any"}
    | {"first_lead": "after_dealer"},
}


def read_options(rules: RulesSource = None, **flags: object) -> Options:
    """The default rules, changed by `rules` and then by any flags that are not None."""
    given = {name: value for name, value in flags.items() if value is not None}
    options = changed(_read_source(rules), given)
    # A mapping alone may be a stored run's rules, which nobody has just typed.
    was_typed = not isinstance(rules, Mapping) or "min_bid" in given
    if was_typed and not options.small_scale and (small := _small_melds(options.by_name())):
        note(
            f"Taking {_as_lines(small)} as written, though {SCALE}. "
            f"If your table divides every score by ten, write {_as_lines(small, DIVISOR)}."
        )
    return options


def _read_source(rules: RulesSource) -> Options:
    if rules is None or isinstance(rules, Mapping):
        return changed(Options(), rules or {})
    path = read_path(rules, "rules file")
    if isinstance(rules, str) and re.fullmatch(r"\s*\w+\s*", rules) and not os.path.isfile(path):  # noqa: PTH113 - Path's own may raise.
        return changed(Options(), PRESETS[choose("rules file or preset", rules, [*PRESETS])])
    document = read_toml(path)
    if not document:
        note(f"'{path}' sets no rule, so the defaults hold.")
    with blaming(path):
        return changed(Options(), document)


def changed(options: Options, changes: Mapping[str, Any]) -> Options:
    typed = {choose("rule", key, NAMES): value for key, value in entries(changes, "meld", "rules")}
    is_small = yes_or_no(typed.get("small_scale", options.small_scale), "small_scale")
    # A stored run's rules are at full size even so, as their minimum bid shows.
    in_tenths = is_small and (exact_number(typed.get("min_bid")) or 0) < MIN_BIDS.start
    given = {name: _read_value(name, value, in_tenths=in_tenths) for name, value in typed.items()}
    values: dict[str, Any] = options.by_name() | given
    if values["min_bid"] not in MIN_BIDS:
        values |= _on_full_scale(given, values)
    with written_small(in_tenths):
        values["stuck_bid"] = _checked_stuck_bid(values["stuck_bid"], values["min_bid"])
    meld = tuple(values.pop(name) for name in MELDS)
    return replace(options, meld=meld, **values)


def _read_value(name: str, typed: object, *, in_tenths: bool) -> int | str:
    allowed: Sequence[Any] = MELD_RANGE if name in MELDS else _RULES[name].values
    if allowed is _SWITCH:
        return yes_or_no(typed, name)
    if isinstance(allowed[0], str):
        return one_word(typed, allowed, name)
    if name == "stuck_bid" and exact_number(typed) is None:
        return one_word(typed, (MINIMUM,), "stuck_bid, if it is no number,")
    if in_tenths and name in IN_POINTS:
        return _read_tenth(name, typed, allowed)
    number = whole_number(typed, name)
    is_bid = name in ("min_bid", "stuck_bid")
    if number in allowed or (is_bid and number * scale_of(number) in allowed):
        return number
    hint = f"The nearest is {min(allowed, key=lambda valid: abs(valid - number))}."
    if name == "target" and number < allowed[0] and number * DIVISOR in allowed:
        hint = f"You probably mean {number * DIVISOR}: {SCALE}."
    raise InputError(f"{name} must be {_choices(allowed)}, not {quoted(number)}. {hint}")


def _read_tenth(name: str, typed: object, allowed: Sequence[int]) -> int:
    number = exact_number(typed)
    if number is None or number * DIVISOR % 1 or int(number * DIVISOR) not in allowed:
        with written_small(True):
            choices = _choices(allowed, in_points=True)
        raise InputError(f"With small_scale, {name} must be {choices}, not {quoted(typed)}.")
    return int(number * DIVISOR)


def _checked_stuck_bid(bid: int | str, min_bid: int) -> int | str:
    if isinstance(bid, str) or bid == min_bid:
        return MINIMUM
    if bid > min_bid:
        raise InputError(
            f"stuck_bid is {points(bid)}, and cannot be above min_bid, which is {points(min_bid)}."
        )
    if bid % BID_STEP:
        raise InputError(f"stuck_bid is {bid}. You probably mean {bid * DIVISOR}: {SCALE}.")
    return bid


def _on_full_scale(given: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, int]:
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
    others = (name for name in MELDS if name in given and name not in small)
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
    for kind, (usual_one, usual_two) in MELD_VALUES.items():
        one, two = values[kind], values[f"double_{kind}"]
        if 0 < one < usual_one * _SMALL_SHARE:
            small[kind], one = one, one * DIVISOR
        # Many tables give a double no bonus, and that is far under the usual value too.
        if 0 < two < min(usual_two * _SMALL_SHARE, 2 * one) and two * DIVISOR in MELD_RANGE:
            small[f"double_{kind}"] = two
    return small


def _as_lines(values: Mapping[str, int], times: int = 1) -> str:
    return listed((f"{name} = {value * times}" for name, value in values.items()), "and")


def _choices(allowed: Sequence[Any], *, in_points: bool = False) -> str:
    if not isinstance(allowed, range):
        return listed(map(json.dumps, allowed))
    if in_points and on_scale(1) < 1:
        whole = "a whole number " * (allowed.step == DIVISOR)
        return f"{whole}from {points(allowed[0])} to {points(allowed[-1])}"
    return describe(allowed)


def as_file(options: Options) -> str:
    with written_small(options.small_scale):
        return "\n".join(_lines(options.by_name()))


def _lines(values: Mapping[str, int | str]) -> Iterator[str]:
    def line(name: str) -> str:
        value = values[name]
        return f"{name} = {json.dumps(value) if isinstance(value, str) else written(name, value)}"

    yield "# A table's rules, for --rules FILE. Whatever is left out keeps its default."
    for name, (meaning, allowed) in _RULES.items():
        word = f'"{MINIMUM}", or ' * (name == "stuck_bid")
        choices = _choices(allowed, in_points=name in IN_POINTS)
        yield from ("", f"# {meaning}", f"# Use {word}{choices}.", line(name))
    yield ""
    each = _choices(MELD_RANGE, in_points=True)
    yield f"# Meld values, each {each}. A double scores at least two singles."
    yield from (line(name) for kind in MELD_VALUES for name in (kind, f"double_{kind}"))


def written(name: str, value: object) -> str:
    """The value of a rule or a setting, as it would be typed."""
    return points(value) if name in IN_POINTS and isinstance(value, int) else as_typed(value)


def house_rules(values: Mapping[str, Any]) -> list[str]:
    """The rules that are not the usual ones, but for the three that have flags."""
    usual = Options().by_name()
    return [name for name in NAMES if name not in FLAGGED and values[name] != usual[name]]


def rules_line(
    rules: dict[str, Any], seed: int | None, *, matches: bool, but: Container[str] = ()
) -> str:
    """The rules in force and the seed, leaving out the rules in `but`."""
    passed, to_target = rules["pass_cards"], matches and not rules["match_hands"]
    said = {
        "min_bid": f"minimum bid {points(rules['min_bid'])}",
        "pass_cards": f"{passed or 'no'} card{'s' * (passed != 1)} passed",
        **({"target": f"matches to {points(rules['target'])}"} if to_target else {}),
        **{name: f"{name}={written(name, rules[name])}" for name in house_rules(rules)},
        **({} if seed is None else {"seed": f"seed {seed}"}),
    }
    return f"With {', '.join(words for name, words in said.items() if name not in but)}"
