"""A model or a bot as a JavaScript module, with its types and a fixture of expected answers."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pinochle_sim._advice.bid.ladder import read_confidence
from pinochle_sim._advice.export.bot_fixture import bot_fixture
from pinochle_sim._advice.export.hint_fixture import fixture
from pinochle_sim._advice.export.hint_module import hint_text
from pinochle_sim._advice.export.module import module_text
from pinochle_sim._advice.export.offer import Asked, model_under, offers, read_levels
from pinochle_sim._advice.export.templates import template
from pinochle_sim._base.counts import Count, read_count
from pinochle_sim._base.errors import InputError, listed
from pinochle_sim._base.files import check_new, in_bytes, read_path, write_all_new
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import as_typed, several
from pinochle_sim._present.document import Document, Grid, Verbatim
from pinochle_sim._present.formats import plural
from pinochle_sim._present.result import Result
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.rule_sets import SomeRules, SomeValues, read_rule_sets
from pinochle_sim._search.bid_model.model_file import Model

_MODULE, _BOT_MODULE = "pinochle-bid.mjs", "bot.mjs"
_MOST_CASES = 100_000


def export(
    model: object = None,
    *,
    bot: object = None,
    table: object = None,
    confidence: float | str | None = None,
    out: str | os.PathLike[str] = "pinochle-bid",
    cases: Count = 200,
    deck: str | None = None,
    rules: SomeRules = None,
    min_bid: SomeValues = None,
    pass_cards: SomeValues = None,
    target: SomeValues = None,
) -> "Export":
    """Write the suggested bid, or a table's bots, as a JavaScript module, with types and a fixture.

    Args:
        bot: A bot, or levels like {"easy": "club:skill=1", "hard": "master"}. The module then has
            those as well as the suggested bid, and comes with a page on which to play.
        model: A model's file, or a `Calibration`. By default, the one for the `table`. With bots,
            it may be a list, and each set of rules takes the first that fits it.
        table: The bot that the players are like, such as "club". The default is "mixed".
        confidence: The module's default for the chance that a limit must have.
        out: A folder for the files, or the module's own name.
        cases: How many hands or moves to put in the fixture.
        rules, min_bid, pass_cards, target: With bots, each may be a list, whose first is the
            default. In single deck, each of the last three that is left out takes its usual values.

    The rest are as for `simulate`.
    """
    flags = {"min_bid": min_bid, "pass_cards": pass_cards, "target": target}
    rule_sets, chance = read_rule_sets(rules, deck, **flags), read_confidence(confidence)
    count, path = read_count(cases, "cases", _MOST_CASES), read_path(out, "folder")
    models = [each for each in several(model) if each]
    if bot is not None:
        asked, fixed = (
            Asked(*read_levels(bot), models, table),
            [n for n in flags if flags[n] is not None],
        )
        return _export_bots(asked, rule_sets, fixed, chance, count, path)
    if len(rule_sets) > 1 or len(models) > 1:
        raise InputError("Several sets of rules or models need a module with bots. Add --bot.")
    return _export_model(
        model_under(rule_sets[0], models, table), chance, rule_sets[0], count, path
    )


def _export_model(
    fitted: Model, chance: float | None, options: Options, cases: int, path: Path
) -> "Export":
    module, types, answers = _new_files(path, _MODULE)
    with Threads(1) as worker:
        texts = (
            worker.run(lambda: hint_text(fitted, options, chance)),
            template("hint.d.mts"),
            worker.run(lambda: fixture(fitted, options, cases, chance)),
        )
    write_all_new(dict(zip((module, types, answers), texts, strict=True)))
    hand = "A9.AATKQ.KQ9.AJ" if options.deck is SINGLE else "ATKQ.AATTKQJ.KQJJ.ATKQJ"
    example = (
        f'import {{ suggestBid }} from "./{module.name}";\n'
        f'const advice = suggestBid("{hand}", {{ auction: "{options.min_bid} P" }});'
    )
    return Export(module, types, answers, cases, example)


def _export_bots(
    asked: Asked,
    rule_sets: Sequence[Options],
    fixed: Sequence[str],
    chance: float | None,
    cases: int,
    path: Path,
) -> "Export":
    module, types, moves = _new_files(path, _BOT_MODULE)
    check_new(page := module.with_suffix(".html"))
    found, address = (
        offers(asked, rule_sets, fixed),
        json.dumps(f"./{quote(os.fsencode(module.name))}"),
    )
    with Threads(1) as worker:
        texts = {
            module: worker.run(lambda: module_text(found, chance)),
            types: _bot_types(),
            # A plain load() answers all the cases of one bot.
            moves: worker.run(lambda: bot_fixture(found[:1] if asked.is_one_bot else found, cases)),
            page: template("example.html").replace(f'"./{_BOT_MODULE}"', address),
        }
    write_all_new(texts)
    choice = json.dumps(
        {"level": [*asked.levels][-1], "rules": {"min_bid": found[-1].options.min_bid}}
    )
    example = (
        f"import {{ load }} from {address};\nconst bot = await load({choice});\n"
        "const move = await bot.think(view);"
    )
    rules = tuple(offer.options.by_name() for offer in found)
    return Export(module, types, moves, cases, example, page, tuple(asked.levels), rules)


def _bot_types() -> str:
    of_bids = template("hint.d.mts").partition("\n")[2].partition("/** What the model was")[0]
    return template("bot.d.mts") + of_bids.rstrip() + "\n"


def _new_files(path: Path, usual_name: str) -> tuple[Path, Path, Path]:
    """The module, its types and its fixture."""
    module = path if path.suffix in (".js", ".mjs") else path / usual_name
    types = module.with_suffix(".d.ts" if module.suffix == ".js" else ".d.mts")
    found = module, types, module.with_suffix(".fixture.json")
    for file in found:
        check_new(file)
    return found


@dataclass(frozen=True)
class Export(Result):
    """The files that `export` wrote."""

    module: Path
    types: Path
    fixture: Path
    cases: int
    _example: str = field(default="", repr=False, compare=False)
    page: Path | None = None
    """With a bot, a page on which to play against it."""
    levels: tuple[str, ...] = ()
    rule_sets: tuple[Mapping[str, Any], ...] = field(default=(), repr=False)
    """What `load` can then be given."""

    def _json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_example" and value}

    def _document(self) -> Document:
        saved = filter(None, (self.module, self.types, self.fixture, self.page))
        yield Grid(("Saved", "Size"), [(str(p), in_bytes(p.stat().st_size)) for p in saved])
        yield Verbatim(self._example)
        if self.page:
            values = {
                name: dict.fromkeys(each[name] for each in self.rule_sets)
                for name in self.rule_sets[0]
            }
            choices = [
                f"{name} {listed(map(as_typed, each))}"
                for name, each in values.items()
                if len(each) > 1
            ]
            sets = (
                plural(len(self.rule_sets), "set")
                + " of rules"
                + f": {'; '.join(choices)}" * bool(choices)
            )
            yield f"It has {listed(self.levels, 'and')}, under {sets}."
            yield f"To play against it, put the folder on a web server, and open {self.page.name}."
