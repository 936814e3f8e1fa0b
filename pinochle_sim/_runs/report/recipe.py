"""The command that plays a stored result again, from what its folder records."""

import json
import shlex
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pinochle_sim._base.values import as_typed
from pinochle_sim._bots.bot import PARTNER
from pinochle_sim._bots.catalog import BUILT_IN
from pinochle_sim._bots.estimators import ESTIMATOR, NAMES
from pinochle_sim._bots.parse import names_a_bot
from pinochle_sim._present.html import Markup, note, section, tag
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.seats import SEAT_WORDS, SIDE_NAMES
from pinochle_sim._rules.text.rule_list import FLAGGED
from pinochle_sim._rules.text.scale import points, written_small
from pinochle_sim._rules.text.write_rules import house_rules
from pinochle_sim._runs.result import result_in
from pinochle_sim._runs.store.calibration_names import AUDITED, CORRECTS, LOG, SKIP_BAD_ROWS, TABLE
from pinochle_sim._runs.store.manifest import (
    CALIBRATION,
    COMPARISON,
    SIMULATION,
    SWEEP,
    Manifest,
    swept_values,
)
from pinochle_sim._runs.store.storage import Source
from pinochle_sim._runs.sweep_rows import AGAINST, BOT

RULES_FILE = "house-rules.toml"

Phrase = tuple[object, ...]
"""Words that belong together, such as an option and its value."""


class Recipe(NamedTuple):
    phrases: list[str]
    """The command, quoted for a POSIX shell, in pieces that a line may break between."""
    rules: str
    """The text of `RULES_FILE`, if the command needs one."""
    notes: list[str]

    @property
    def command(self) -> str:
        return " ".join(self.phrases)

    def html(self, what: str = "it") -> Markup:
        ask = tag("p", "Save these house rules as ", tag("code", RULES_FILE), ":")
        rules = [ask, tag("pre", self.rules, id="rules")] if self.rules else []
        # A phrase is a box of its own, or a line could break at the hyphens of an option.
        phrases = Markup(" ".join(tag("span", phrase) for phrase in self.phrases))
        command = tag("pre", phrases, id="command")
        return section(f"To reproduce {what}", *rules, command, note(" ".join(self.notes)))


def recipe(manifest: Manifest, folder: Source) -> Recipe:
    """For an unfinished run, it plays just the part that the report covers."""
    rules, usual = manifest.rules, manifest.options.usual.by_name()
    filed, flagged = house_rules(rules), [name for name in FLAGGED if rules[name] != usual[name]]
    if (
        manifest.options.small_scale or "stuck_bid" in filed
    ):  # These are read beside the minimum bid.
        filed, flagged = [*FLAGGED, *filed], []
    text = "".join(f"{name} = {json.dumps(rules[name])}\n" for name in filed)
    phrases = [
        *_COMMANDS[manifest.kind](manifest, folder),
        ("--seed", manifest.seed),
        *([] if manifest.options.deck is SINGLE else [("--deck", rules["deck"])]),
        *((f"--{name.replace('_', '-')}", rules[name]) for name in flagged),
        *([("--rules", RULES_FILE)] if text else []),
        ("--out", f"{folder.path.resolve().name if folder.path else manifest.kind}-again"),
    ]
    return Recipe([shlex.join(map(str, each)) for each in phrases], text, list(_notes(manifest)))


def _simulate(manifest: Manifest, _: Source) -> Iterator[Phrase]:
    yield "pinsim", "simulate"
    yield f"--{manifest.unit}", manifest.done
    for side in SIDE_NAMES:
        first, second = (manifest.bots[seat] for seat in side)
        if first["name"] == second["name"] and PARTNER not in first["settings"]:
            yield f"--{side.lower()}", first["name"]
        else:
            for seat in side:
                yield f"--{SEAT_WORDS[seat].lower()}", manifest.bots[seat]["name"]
    yield "--detail", manifest.detail
    yield from _setup(manifest)


def _compare(manifest: Manifest, _: Source) -> Iterator[Phrase]:
    yield "pinsim", "compare"
    for role in "AB":
        name = manifest.bots[role]["name"]
        yield (f"./{name}" if name.startswith("-") else name,)
    yield f"--{manifest.unit}", manifest.done
    if "by" in manifest.asked:
        yield "--by", ",".join(manifest.asked["by"])
    yield from ((f"--{name}", value) for name, value in manifest.asked.items() if name != "by")
    yield from _setup(manifest)


def _sweep(manifest: Manifest, folder: Source) -> Iterator[Phrase]:
    yield "pinsim", "sweep"
    swept = swept_values(manifest, result_in(manifest, folder).table)
    for name, values in swept.items():
        yield (f"{name}={_as_range(values) or ','.join(map(as_typed, values))}",)
    named = manifest.asked
    if not named and BOT not in swept:
        named = {BOT: manifest.bots["A"]["name"], AGAINST: manifest.bots["B"]["name"]}
    yield from ((f"--{role}", name) for role, name in named.items())
    yield f"--{manifest.unit}", manifest.chunk_size
    yield from _setup(manifest)


def _as_range(values: list[Any]) -> str:
    if len(values) <= 3 or type(values[0]) is not int:
        return ""
    first, last, step = values[0], values[-1], values[1] - values[0]
    return f"{first}:{last}:{abs(step)}" * (values == list(range(first, last + step, step)))


def _calibrate(manifest: Manifest, _: Source) -> Iterator[Phrase]:
    yield "pinsim", "calibrate"
    yield "--bot", manifest.bots["table"]["name"]
    if AUDITED in manifest.bots and CORRECTS not in manifest.asked:
        audited = manifest.bots[AUDITED]
        estimator = audited["settings"][ESTIMATOR]
        # A model's path may have a comma in it, which a bot's name cannot take back.
        is_plain = audited["name"] == f"standard:{ESTIMATOR}={estimator}"
        yield "--audit", estimator if is_plain else audited["name"]
    if TABLE in manifest.asked:
        yield "--table", manifest.asked[TABLE]
    if manifest.detail == LOG:
        yield "--log", manifest.asked.get(LOG, "YOUR-LOG")
        if manifest.asked.get(SKIP_BAD_ROWS):
            yield ("--skip-bad-rows",)
    else:
        yield "--hands", manifest.count


_COMMANDS = {SIMULATION: _simulate, COMPARISON: _compare, SWEEP: _sweep, CALIBRATION: _calibrate}


def _setup(manifest: Manifest) -> Iterator[Phrase]:
    setup = manifest.setup
    yield from (("--fix", f"{seat}={cards}") for seat, cards in setup.get("fix", {}).items())
    yield from ((f"--{name}", setup[name]) for name in setup if name not in ("fix", "score"))
    if "score" in setup:
        with written_small(manifest.options.small_scale):
            yield ("--score=" + ",".join(points(each) for each in setup["score"].values()),)


def _notes(manifest: Manifest) -> Iterator[str]:
    yield f"It was played by pinsim {manifest.release}."
    if not manifest.finished:
        yield "The command plays only as far as this run came."
    if manifest.kind == CALIBRATION and AUDITED not in manifest.bots:
        yield "A fit is in floating point, so another CPU may give a slightly different model."
    if manifest.detail == LOG or any(map(_reads_files, manifest.bots.values())):
        yield "Paths are as they were typed, so run it from the same folder, with the same files."
    for name in dict.fromkeys(bot["name"] for bot in manifest.bots.values()):
        if not names_a_bot(name):
            yield f"{name} was a Python object. Save its class in a file, and name that instead."


def _reads_files(bot: Mapping[str, Any]) -> bool:
    helpers = (each for each in bot["settings"].values() if isinstance(each, dict))
    is_built_in = bot["name"].partition(":")[0] in BUILT_IN
    has_model_file = bot["settings"].get(ESTIMATOR, NAMES[0]) not in NAMES
    return not is_built_in or has_model_file or any(map(_reads_files, helpers))
