"""House rules as a file, and as a line in a heading."""

import json
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

from pinochle_sim._base.errors import listed
from pinochle_sim._base.values import as_typed, describe
from pinochle_sim._rules.decks import DECKS, DOUBLE, Deck
from pinochle_sim._rules.options import MELD_RANGES, MINIMUM, USUAL, Options
from pinochle_sim._rules.text.rule_list import FLAGGED, IN_POINTS, rules_of
from pinochle_sim._rules.text.scale import DIVISOR, on_scale, points, written_small


def choices_in(allowed: Sequence[Any], *, in_points: bool = False) -> str:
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
    for name, (meaning, allowed) in rules_of(deck).items():
        word = f'"{MINIMUM}", or ' * (name == "stuck_bid")
        choices = choices_in(allowed, in_points=name in IN_POINTS)
        yield from ("", f"# {meaning}", f"# Use {word}{choices}.", line(name))
    yield ""
    each = choices_in(MELD_RANGES[deck], in_points=True)
    yield f"# Meld values, each {each}. A double scores at least two singles."
    yield from (line(name) for name in deck.melds_by_kind)


def written(name: str, value: object) -> str:
    """The value of a rule or a setting, as it would be typed."""
    return points(value) if name in IN_POINTS and isinstance(value, int) else as_typed(value)


def house_rules(values: Mapping[str, Any]) -> list[str]:
    """The rules that are not the usual ones, but for the three that have flags."""
    usual = USUAL[DECKS[values["deck"]]].by_name()
    return [name for name in usual if name not in FLAGGED and values[name] != usual[name]]


def rule_cells(options: Options, names: Sequence[str]) -> list[str]:
    return [written(name, options.by_name()[name]) for name in names]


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
