"""Write the first part of docs/reference.md from the code. A test fails until this is run."""

import inspect
import json
from pathlib import Path
from types import UnionType
from typing import get_args

from typer.main import get_command

import pinochle_sim as ps
from pinochle_sim._cli.app import app
from pinochle_sim._rules.decks import DOUBLE, SINGLE
from pinochle_sim._rules.options import USUAL
from pinochle_sim._rules.text.rule_list import rules_of
from pinochle_sim._rules.text.write_rules import choices_in
from pinochle_sim._runs.deals.facts import MEANINGS, OWNERS
from pinochle_sim._runs.stats.columns import GROUPS

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
BY_HAND = "## Results\n"
INTRODUCTION = """\
# Reference

`python -m scripts.reference` writes this page from the code, as far as [Results](#results).
"""


def item(names, meaning):
    return f"- {names}: {meaning}".rstrip(": ")


def commands():
    yield "An option is explained where it first appears, and only named after that.\n"
    explained = set()
    for name, command in get_command(app).commands.items():
        arguments = [each.metavar for each in command.params if each.param_type_name != "option"]
        yield f"### `{' '.join(['pinsim', name, *arguments])}`\n\n{command.help}\n"
        again = []
        for each in (each for each in command.params if each.param_type_name == "option"):
            flags = ", ".join(f"`{flag}`" for flag in (*each.opts, *each.secondary_opts))
            if (flags, each.help) in explained:
                again.append(flags)
            else:
                yield item(flags, each.help.replace("*", r"\*"))
            explained.add((flags, each.help))
        yield f"- Also {', '.join(again)}\n" if again else ""


def functions():
    yield (
        "Each takes its command's options as keywords, and `help(ps.stats)` describes one. Only "
        "the arguments that may be given by position are shown. A result has `show()` and "
        "`to_dict()`, and the attributes that are listed.\n"
    )
    for name in sorted(ps.__all__, key=str.lower):
        if inspect.isfunction(found := getattr(ps, name)):
            signature = inspect.signature(found, eval_str=True)
            each = signature.parameters.values()
            called = f"`{name}({', '.join(p.name for p in each if p.kind is not p.KEYWORD_ONLY)})`"
            kinds = signature.return_annotation
            kinds = get_args(kinds) if isinstance(kinds, UnionType) else [kinds]
            yield item(called, "; or ".join(filter(None, map(attributes, kinds))))
    for kind in (ps.Game, ps.BatchEnv, ps.SeatView):
        yield item(f"`{kind.__name__}`", attributes(kind).partition(" has ")[2])


def attributes(kind):
    if not getattr(kind, "__module__", "").startswith(ps.__name__):
        return ""
    names = {*dir(kind), *getattr(kind, "__dataclass_fields__", ())} - {"show", "to_dict"}
    shown = ", ".join(f"`{n}`" for n in sorted(names - set(dir(tuple))) if not n.startswith("_"))
    return f"its `{kind.__name__}` has {shown}" if kind.__name__ in ps.__all__ else shown


def house_rules():
    yield "Each has its default, and then any other default in double deck.\n"
    single, double = (USUAL[deck].by_name() for deck in (SINGLE, DOUBLE))
    for name, rule in (rules_of(DOUBLE) | rules_of(SINGLE)).items():
        usual = dict.fromkeys(json.dumps(each[name]) for each in (single, double) if name in each)
        only = "" if name in double else " Single deck only."
        only = only if name in single else " Double deck only."
        values = "" if rule.values == (False, True) else f" Use {choices_in(rule.values)}."
        yield item(f"`{name}` ({', '.join(usual)})", rule.meaning + values + only)
    melds = ", ".join(f"`{name}`" for name in SINGLE.meld_values)
    yield item(melds, "Meld values. Put `double_`, `triple_` or `quadruple_` before one for more.")
    yield "\nThose ranges are for single deck. `pinsim rules` prints every range for your own."


def settings():
    yield "`pinsim bots` gives the defaults under your rules. Each is explained once.\n"
    single, double = (ps.bots(deck=deck).to_dict()["bots"] for deck in ("single", "double"))
    explained = set()
    for bot in single:
        found = single[bot]["settings"] | double[bot]["settings"]
        new = {name: each for name, each in found.items() if name not in explained}
        yield f"### `{bot}`\n" if found else ""
        yield from (item(f"`{name}`", each["meaning"]) for name, each in new.items())
        if again := [f"`{name}`" for name in found if name not in new]:
            yield f"- Also {', '.join(again)}"
        explained |= set(found)
        yield ""


def columns():
    yield "These are for `stats` and `ps.column`.\n"
    for title, meanings in (group for each in GROUPS.values() for group in each.items()):
        yield f"### {title}\n"
        yield from (item(f"`{name}`", meaning) for name, meaning in meanings.items())
        yield ""


def facts_of_a_deal():
    yield (
        "These are about the cards as dealt, for `--given`, `--swap`, `stats` and `ps.column`. "
        "Add an owner to a fact, as in `aces_s` or `partner_pinochle`. In `stats`, a fact with no "
        "owner is the bidder's, but a suit, a card and `run` always need one, and plain "
        "`run_cards` counts only in trump. `--given` takes only "
        "what is known before the auction.\n"
    )
    yield from (item(", ".join(f"`{n}`" for n in names), MEANINGS[names]) for names in MEANINGS)
    yield "\nThe owners are these. Two hands' counts are added, and either may hold a meld.\n"
    for pattern, (owner, *_) in OWNERS.items():
        yield item(f"`{pattern.format('aces')}`", f"Of {owner}")


def written():
    lines = [INTRODUCTION]
    for section in (commands, functions, house_rules, settings, columns, facts_of_a_deal):
        lines += [f"## {section.__name__.replace('_', ' ').capitalize()}\n", *section(), ""]
    text = "\n".join([*lines, ""])
    while "\n\n\n" in text:
        text = text.replace("\n\n\n", "\n\n")
    return text + BY_HAND + PAGE.read_text(encoding="utf-8").partition(BY_HAND)[2]


if __name__ == "__main__":
    PAGE.write_text(written(), encoding="utf-8")
