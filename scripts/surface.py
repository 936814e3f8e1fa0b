"""Pin all that users' programs can rely on, a fact to a line. This only ever adds lines."""

import dataclasses
import inspect
import sys
from pathlib import Path
from types import FunctionType, MethodType
from typing import get_type_hints

from typer.main import get_command

import pinochle_sim as ps
from pinochle_sim import compiled
from pinochle_sim._advice.review.decision import Decision
from pinochle_sim._cli.app import app
from pinochle_sim._jit.structs import Struct, dtype_of
from pinochle_sim._learning.environment.batch import BatchStep
from pinochle_sim._rules.text.rule_list import FLAGGED

_MAKE_RESULTS = (
    *("bots", "cache", "export", "meld", "odds", "replay", "report", "review", "rules"),
    *("stats", "suggest_bids", "sweep", "tournament", "train", "tune", "verify"),
)
_BUILT_IN_BOTS_OWN = ("by_place", "with_partner", "goes_to")
PINNED = Path(__file__).parents[1] / "tests" / "surface.txt"


def surface():
    lines = [*_of_module(ps, "ps"), *_of_module(compiled, "compiled"), *_of_commands()]
    for name, kind in _returned_types().items():
        lines += _of_class(name, kind)
    return sorted(set(lines))


def _returned_types():
    """They have no public name, but programs read their fields."""
    meld = ps.count_meld("KS QS", "S")
    ranking, advice = (sys.modules[each.__module__] for each in (ps.Advice, ps.BidAdvice))
    results = {f"{name}()": get_type_hints(getattr(ps, name))["return"] for name in _MAKE_RESULTS}
    return results | {
        "review().decisions[]": Decision,
        "BatchEnv.step()": BatchStep,
        "count_meld()": type(meld),
        "count_meld().items[]": type(meld.items[0]),
        "Advice.choices[]": ranking.Choice,
        "Advice.choices[].net": ranking.Estimate,
        "BidAdvice.suits[]": advice.SuitAdvice,
    }


def _of_module(module, prefix):
    for name in module.__all__:
        value, name = getattr(module, name), f"{prefix}.{name}"
        yield f"{name} = {value}" if isinstance(value, int) else name
        if value in (ps.BatchEnv, ps.Game, compiled.decision) or (
            callable(value) and type(value) is not type
        ):
            yield from of_function(name, getattr(value, "function", value))
        if isinstance(value, type) and issubclass(value, Struct):
            yield from _of_record(name, dtype_of(value))
        elif isinstance(value, type) and module is ps:
            yield from _of_class(name, value)


def of_function(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    yield f"{name} needs ({', '.join(p.name for p in parameters if p.default is p.empty)})"
    for place, each in enumerate(parameters):
        how = (
            f"argument {place}"
            if each.kind is each.POSITIONAL_OR_KEYWORD
            else each.kind.description
        )
        default = "" if each.default is each.empty else f", {each.default!r} by default"
        yield f"{name}({each.name}) is {how}{default}"


def _of_class(name, kind):
    fields = (
        [each.name for each in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    inherited = {*dir(Exception), *dir(tuple)} - {*getattr(kind, "_fields", ())}
    for member in {*dir(kind), *fields} - inherited:
        if not member.startswith("_"):
            yield f"{name}.{member}"
            if isinstance(method := getattr(kind, member, None), FunctionType | MethodType):
                yield from of_function(f"{name}.{member}", method)


def _of_record(name, dtype):
    for field, (kind, _) in dtype.fields.items():
        if name.endswith(".rules") and field not in (
            *FLAGGED,
            "copies",
        ):  # The rest are not in the manual.
            continue
        if field in _BUILT_IN_BOTS_OWN:
            continue
        if kind.names:
            yield from _of_record(f"{name}.{field}", kind)
        else:  # An auction's history may grow, so only the lanes of a shape are pinned.
            indices = ", ".join(["_"] * (kind.ndim - 1) + [str(size) for size in kind.shape[-1:]])
            yield f"{name}.{field}[{indices}] is {kind.base}"


def _of_commands():
    for name, command in get_command(app).commands.items():
        required = [each.opts[0] for each in command.params if each.required]
        yield f"pinsim {name} needs ({', '.join(required)})"
        for each in command.params:
            if each.param_type_name == "option":
                takes = "" if each.is_flag else " VALUE"
                yield from (f"pinsim {name} {flag}{takes}" for flag in each.opts)


def lost_lines(pinned, now):
    """To need fewer arguments than before breaks nobody."""

    def needs(lines):
        found = (line.partition(" needs ") for line in lines)
        return {name: {*names[1:-1].split(", ")} - {""} for name, said, names in found if said}

    before, after = needs(pinned), needs(now)
    eased = tuple(f"{name} needs " for name in after if after[name] <= before.get(name, set()))
    kept = {*now, *(line.removesuffix(", None by default") for line in now)}
    return sorted(line for line in {*pinned} - kept if not line.startswith(eased))


if __name__ == "__main__":
    now = surface()
    if lost := lost_lines(PINNED.read_text().splitlines(), now):
        sys.exit("\n".join(["Released programs may rely on these, so put them back:", *lost]))
    PINNED.write_text("\n".join([*now, ""]))
