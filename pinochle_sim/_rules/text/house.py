"""House rules: reading them from a file, a mapping or flags, and writing them out."""

import json
import os
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from pinochle_sim._base.errors import InputError, blaming, listed, note, quoted
from pinochle_sim._base.files import entries, read_path, read_toml
from pinochle_sim._base.values import (
    as_typed,
    choose,
    describe,
    exact_number,
    one_word,
    whole_number,
    yes_or_no,
)
from pinochle_sim._rules.decks import DECKS, DOUBLE, SINGLE, Deck
from pinochle_sim._rules.options import (
    BIG_STEP,
    BY_ONES_TO,
    COUNTERS,
    KEEP_MELD,
    MAX_MATCH_HANDS,
    MELD_RANGES,
    MIN_BIDS,
    MINIMUM,
    ONLY_IN,
    PASS_CARDS,
    SPARE_CARD,
    TARGETS,
    USUAL,
    Options,
)
from pinochle_sim._rules.text.calls import SCALE, scale_of
from pinochle_sim._rules.text.scale import DIVISOR, on_scale, points, written_small

RulesSource = str | os.PathLike[str] | Mapping[str, Any] | None
"""A rules file, a preset's name, or a mapping with the same names as a file."""


class Rule(NamedTuple):
    meaning: str
    values: range | tuple[Any, ...]


_SWITCH = (False, True)
_SMALL_SHARE = 0.4  # Of a meld's usual value. It takes in a pinochle of 15, meant as 150.
_LARGE_TIMES = 5
_DOUBLE_SCALE = "a run is 15 in double deck, not 150"


@cache
def _rules_of(deck: Deck) -> dict[str, Rule]:
    every = {
        "deck": Rule("The game: 48 cards with nines, or 80 without.", tuple(DECKS)),
        "min_bid": Rule("The lowest bid.", MIN_BIDS[deck]),
        "pass_cards": Rule("How many cards go each way in the exchange.", PASS_CARDS),
        "target": Rule("The score that wins a match.", TARGETS[deck]),
        "board_meld": Rule(
            "The meld that a side needs for any of it to count. Bidders with less are set "
            "without play.",
            range(51),
        ),
        "save_counters": Rule(
            "The counters that a side must take to score at all. With 0, keep_meld decides.",
            range(26),
        ),
        "bid_steps": Rule(
            f"Whether bids above {BY_ONES_TO} go up by fives, or still by ones.", ("fives", "ones")
        ),
        "opening_bid": Rule("Whether the first bid must be just the minimum.", ("minimum", "any")),
        "all_pass": Rule(
            "After three passes the dealer is stuck; or it may pass too, and nobody scores.",
            ("stick", "pass_out"),
        ),
        "throw_in": Rule(
            f"Do not play a contract that meld plus {deck.all_counters} cannot reach. "
            "The defenders keep their meld.",
            _SWITCH,
        ),
        "must_beat": Rule(
            "When a player who can beat the trick must: always, only with a trump, or never.",
            ("always", "trump", "never"),
        ),
        "counters": Rule("Points for an ace, ten, king, queen and jack taken.", COUNTERS),
        "keep_meld": Rule("What a side must take to keep its meld.", KEEP_MELD),
        "spare_cards": Rule(
            f"A spare trump king or queen adds {SPARE_CARD * deck.counter} to a run.", _SWITCH
        ),
        "trump_needs_marriage": Rule(
            "Trump must be a suit in which the bidder was dealt a marriage. With none, it is set.",
            _SWITCH,
        ),
        "first_lead": Rule(
            "Who leads to the first trick: the bidder, or the seat after the dealer.",
            ("bidder", "after_dealer"),
        ),
        "stuck_bid": Rule(
            "A stuck dealer's contract, which may be under min_bid.",
            range(deck.counter, MIN_BIDS[deck].stop, deck.counter),
        ),
        "misdeal_nines": Rule(
            "A seat that is dealt so many nines throws the hand in. With 0, nobody does.", (0, 5, 6)
        ),
        "set_to_defenders": Rule(
            "Defenders who set a contract add its bid to their score.", _SWITCH
        ),
        "both_out": Rule(
            "Who wins if both sides reach the target on one hand: the bidder, or the higher score.",
            ("bidder", "higher"),
        ),
        "must_bid_to_win": Rule(
            "A side wins only on a hand in which it makes a contract.", _SWITCH
        ),
        "match_hands": Rule(
            "A match lasts so many hands, and the higher score wins. With 0, it goes to the "
            "target.",
            range(MAX_MATCH_HANDS + 1),
        ),
        "small_scale": Rule("Type and print points as a tenth, so that a run is 15.", _SWITCH),
    }
    return {name: rule for name, rule in every.items() if ONLY_IN.get(name, deck) is deck}


def names_in(deck: Deck) -> tuple[str, ...]:
    return *_rules_of(deck), *deck.melds


NAMES = tuple(dict.fromkeys(names_in(SINGLE) + names_in(DOUBLE)))
FLAGGED = ("min_bid", "pass_cards", "target")
"""The rules that commands also take as flags."""
OF_MATCHES = ("target", "both_out", "must_bid_to_win", "match_hands")
IN_POINTS = ("min_bid", "stuck_bid", "target", *SINGLE.melds)
PRESETS: dict[str, dict[str, Any]] = {
    "racehorse": {},
    "pagat": {"spare_cards": True, "throw_in": True, "keep_meld": "points", "opening_bid": "any"},
    "bicycle": {"min_bid": 100, "pass_cards": 0, "target": 1000, "opening_bid": "any"}
    | {"first_lead": "after_dealer"},
    "pagat_double": {"deck": "double", "board_meld": 0, "save_counters": 0},
}


def read_options(rules: RulesSource = None, **flags: object) -> Options:
    """The default rules of a deck, changed by `rules` and then by any flags that are not None."""
    given = {name: value for name, value in flags.items() if value is not None}
    deck = _read_deck(given.pop("deck")) if "deck" in given else None
    options = changed(_read_source(rules, deck), given)
    # A mapping alone may be a stored run's rules, which nobody has just typed.
    if not isinstance(rules, Mapping) or "min_bid" in given:
        _note_other_scale(options)
    return options


def _read_deck(typed: object) -> Deck:
    return DECKS[one_word(typed, [*DECKS], "deck")]


def _read_source(rules: RulesSource, deck: Deck | None) -> Options:
    if rules is None or isinstance(rules, Mapping):
        return _from_defaults(rules or {}, deck)
    path = read_path(rules, "rules file")
    is_word = isinstance(rules, str) and re.fullmatch(r"\s*[\w-]+\s*", rules)
    if is_word and not os.path.isfile(path):  # noqa: PTH113 - Path's own may raise.
        preset = PRESETS[choose("rules file or preset", rules, [*PRESETS])]
        return _from_defaults({"deck": SINGLE.name} | preset, deck)
    document = read_toml(path)
    if not document:
        note(f"'{path}' sets no rule, so the defaults hold.")
    with blaming(path):
        return _from_defaults(document, deck)


def _from_defaults(changes: Mapping[str, Any], deck: Deck | None) -> Options:
    return changed(USUAL[deck or _read_deck(_by_rule(changes).get("deck", SINGLE.name))], changes)


def _by_rule(changes: Mapping[str, Any]) -> dict[str, Any]:
    return {choose("rule", key, NAMES): value for key, value in entries(changes, "meld", "rules")}


def changed(options: Options, changes: Mapping[str, Any]) -> Options:
    typed, deck = _by_rule(changes), options.deck
    _check_deck(typed, deck)
    is_small = yes_or_no(typed.get("small_scale", options.small_scale), "small_scale")
    # A stored run's rules are at full size even so, as their minimum bid shows.
    in_tenths = is_small and (exact_number(typed.get("min_bid")) or 0) < MIN_BIDS[deck].start
    given = {name: _read_value(name, typed[name], deck, in_tenths=in_tenths) for name in typed}
    values: dict[str, Any] = options.by_name() | given
    if values["min_bid"] not in MIN_BIDS[deck]:
        values |= _on_full_scale(given, values)
    with written_small(in_tenths):
        values["stuck_bid"] = _checked_stuck_bid(values["stuck_bid"], values["min_bid"], deck)
    meld = tuple(values.pop(name) for name in deck.melds)
    values |= {"deck": deck, "meld": meld}
    options = replace(options, **values)
    if options.min_bid not in options.bids:
        raise InputError(
            f"min_bid is {options.min_bid}, but a bid above {BY_ONES_TO} is a multiple of "
            f'{BIG_STEP}. Change it, or put bid_steps = "ones".'
        )
    return options


def _check_deck(typed: Mapping[str, Any], deck: Deck) -> None:
    other = DOUBLE if deck is SINGLE else SINGLE
    if _read_deck(typed.get("deck", deck.name)) is other:
        raise InputError(
            f"These are rules of {other.name} deck, and the game is {deck.name} deck. "
            "Leave out --deck, or give rules for that game."
        )
    for name in typed.keys() - names_in(deck):
        raise InputError(
            f"{name} is a rule of {other.name} deck, and the game is {deck.name} deck. "
            f'Leave it out, or put deck = "{other.name}".'
        )


def _read_value(name: str, typed: object, deck: Deck, *, in_tenths: bool) -> int | str:
    allowed: Sequence[Any] = (
        MELD_RANGES[deck] if name in deck.melds else _rules_of(deck)[name].values
    )
    if allowed is _SWITCH:
        return yes_or_no(typed, name)
    if isinstance(allowed[0], str):
        return one_word(typed, allowed, name)
    if name == "stuck_bid" and exact_number(typed) is None:
        return one_word(typed, (MINIMUM,), "stuck_bid, if it is no number,")
    if in_tenths and name in IN_POINTS:
        return _read_tenth(name, typed, allowed)
    number = whole_number(typed, name, for_list=f" To try several, use pinsim sweep {name}=A,B.")
    is_bid = name in ("min_bid", "stuck_bid")
    if number in allowed or (is_bid and number * scale_of(number, USUAL[deck]) in allowed):
        return number
    hint = f"The nearest is {min(allowed, key=lambda valid: abs(valid - number))}."
    if deck is SINGLE and name == "target" and number < allowed[0] and number * DIVISOR in allowed:
        hint = f"You probably mean {number * DIVISOR}: {SCALE}."
    if deck is DOUBLE and number % DIVISOR == 0 and number // DIVISOR in allowed[5:]:
        hint = f"You probably mean {number // DIVISOR}: {_DOUBLE_SCALE}."
    raise InputError(f"{name} must be {_choices(allowed)}, not {quoted(number)}. {hint}")


def _note_other_scale(options: Options) -> None:
    values, usual = options.by_name(), options.usual.by_name()
    if options.deck is DOUBLE:
        melds = {name: options.meld[at] for at, name in enumerate(DOUBLE.meld_values)}
        if large := {n: melds[n] for n in melds if melds[n] > _LARGE_TIMES * int(usual[n])}:
            note(f"Taking {_as_lines(large)} as written, though {_DOUBLE_SCALE}.")
    elif not options.small_scale and (small := _small_melds(values)):
        note(
            f"Taking {_as_lines(small)} as written, though {SCALE}. "
            f"If your table divides every score by ten, write {_as_lines(small, DIVISOR)}."
        )


def _read_tenth(name: str, typed: object, allowed: Sequence[int]) -> int:
    number = exact_number(typed)
    if number is None or number * DIVISOR % 1 or int(number * DIVISOR) not in allowed:
        with written_small(True):
            choices = _choices(allowed, in_points=True)
        raise InputError(f"With small_scale, {name} must be {choices}, not {quoted(typed)}.")
    return int(number * DIVISOR)


def _checked_stuck_bid(bid: int | str, min_bid: int, deck: Deck) -> int | str:
    if isinstance(bid, str) or bid == min_bid:
        return MINIMUM
    if bid > min_bid:
        raise InputError(
            f"stuck_bid is {points(bid)}, and cannot be above min_bid, which is {points(min_bid)}."
        )
    if bid % deck.counter:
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


def _choices(allowed: Sequence[Any], *, in_points: bool = False) -> str:
    if not isinstance(allowed, range):
        return listed(map(json.dumps, allowed))
    if in_points and on_scale(1) < 1:
        whole = "a whole number " * (allowed.step == DIVISOR)
        return f"{whole}from {points(allowed[0])} to {points(allowed[-1])}"
    return describe(allowed)


def as_file(options: Options) -> str:
    with written_small(options.small_scale):
        return "\n".join(_lines(options.by_name(), options.deck))


def _lines(values: Mapping[str, int | str], deck: Deck) -> Iterator[str]:
    def line(name: str) -> str:
        value = values[name]
        return f"{name} = {json.dumps(value) if isinstance(value, str) else written(name, value)}"

    yield "# A table's rules, for --rules FILE. Whatever is left out keeps its default."
    for name, (meaning, allowed) in _rules_of(deck).items():
        word = f'"{MINIMUM}", or ' * (name == "stuck_bid")
        choices = _choices(allowed, in_points=name in IN_POINTS)
        yield from ("", f"# {meaning}", f"# Use {word}{choices}.", line(name))
    yield ""
    each = _choices(MELD_RANGES[deck], in_points=True)
    yield f"# Meld values, each {each}. A double scores at least two singles."
    yield from (line(name) for name in deck.melds_by_kind)


def written(name: str, value: object) -> str:
    """The value of a rule or a setting, as it would be typed."""
    return points(value) if name in IN_POINTS and isinstance(value, int) else as_typed(value)


def house_rules(values: Mapping[str, Any]) -> list[str]:
    """The rules that are not the usual ones, but for the three that have flags."""
    usual = USUAL[DECKS[values["deck"]]].by_name()
    return [name for name in usual if name not in FLAGGED and values[name] != usual[name]]


def rules_line(
    rules: dict[str, Any], seed: int | None, *, matches: bool, but: Container[str] = ()
) -> str:
    """The rules in force and the seed, leaving out the rules in `but`."""
    passed, to_target = rules["pass_cards"], matches and not rules["match_hands"]
    said = {
        **({"deck": "the double deck"} if rules["deck"] == DOUBLE.name else {}),
        "min_bid": f"minimum bid {points(rules['min_bid'])}",
        "pass_cards": f"{passed or 'no'} card{'s' * (passed != 1)} passed",
        **({"target": f"matches to {points(rules['target'])}"} if to_target else {}),
        **{name: f"{name}={written(name, rules[name])}" for name in house_rules(rules)},
        **({} if seed is None else {"seed": f"seed {seed}"}),
    }
    return f"With {', '.join(words for name, words in said.items() if name not in but)}"
