"""A model or a bot as a JavaScript module, with its types and a fixture of expected answers."""

import json
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pinochle_sim._advice.adviser import read_adviser
from pinochle_sim._advice.bid.ladder import read_confidence
from pinochle_sim._advice.export.bot_fixture import bot_fixture
from pinochle_sim._advice.export.hint_fixture import fixture
from pinochle_sim._advice.export.hint_module import hint_text
from pinochle_sim._advice.export.module import module_text, read_exportable, template
from pinochle_sim._base.counts import Count, read_count
from pinochle_sim._base.errors import InputError
from pinochle_sim._base.files import check_new, in_bytes, read_path, write_all_new
from pinochle_sim._base.threads import Threads
from pinochle_sim._base.values import Whole
from pinochle_sim._bots.bot import Bot
from pinochle_sim._present.document import Document, Grid, Verbatim
from pinochle_sim._present.result import Result
from pinochle_sim._rules.decks import SINGLE
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, read_options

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
    rules: RulesSource = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "Export":
    """Write the bid model or a bot as a JavaScript module, with its types and a fixture to test.

    Args:
        bot: Export this bot, with a page on which to play against it, and not the bid model.
        model: A model's file, or a `Calibration`. By default, the one for the `table`.
        table: The bot that the players are like, such as "club". The default is "mixed".
        confidence: The module's default for the chance that a limit must have.
        out: A folder for the files, or the module's own name.
        cases: How many hands or moves to put in the fixture.

    The rest are as for `simulate`.
    """
    options = read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    count, path = read_count(cases, "cases", _MOST_CASES), read_path(out, "folder")
    if bot is None:
        return _export_model(model, table, read_confidence(confidence), options, count, path)
    if model or table is not None or confidence is not None:
        raise InputError(
            "--model, --table and --confidence are for the bid model. To change a bot, give "
            "its settings after its name, like standard:estimator=calibrated."
        )
    return _export_bot(read_exportable(bot, options), count, path)


def _export_model(
    model: object, table: object, chance: float | None, options: Options, cases: int, path: Path
) -> "Export":
    fitted = read_adviser(options, table, model=model or None).bidder.estimator.model
    if fitted is None:
        raise InputError("Only a model can be exported. Name one from pinsim calibrate as --model.")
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


def _export_bot(bot: Bot, cases: int, path: Path) -> "Export":
    module, types, moves = _new_files(path, _BOT_MODULE)
    check_new(page := module.with_suffix(".html"))
    address = json.dumps(f"./{quote(os.fsencode(module.name))}")
    with Threads(1) as worker:
        texts = {
            module: worker.run(lambda: module_text(bot)),
            types: template("bot.d.mts"),
            moves: worker.run(lambda: bot_fixture(bot, cases)),
            page: template("example.html").replace(f'"./{_BOT_MODULE}"', address),
        }
    write_all_new(texts)
    example = f"import {{ load }} from {address};\nconst move = (await load()).decide(view);"
    return Export(module, types, moves, cases, example, page)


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

    def _json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_example" and value}

    def _document(self) -> Document:
        saved = filter(None, (self.module, self.types, self.fixture, self.page))
        yield Grid(("Saved", "Size"), [(str(p), in_bytes(p.stat().st_size)) for p in saved])
        yield Verbatim(self._example)
        if self.page:
            yield f"To play against it, put the folder on a web server, and open {self.page.name}."
