"""The built-in bots, and their settings."""

from typing import Any

from pinochle_sim._base.errors import listed
from pinochle_sim._base.values import Whole
from pinochle_sim._bots.bot import HELPERS
from pinochle_sim._bots.catalog import BUILT_IN, LEARNED, MASTER, WEIGHTS, BuiltIn
from pinochle_sim._bots.estimators import ESTIMATOR, MEANING, names_in
from pinochle_sim._bots.learned.weights import SHIPPED
from pinochle_sim._bots.settings import SKILLS, USUAL_SKILL, Setting
from pinochle_sim._present.document import Document, Grid, Heading
from pinochle_sim._present.result import Result
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import RulesSource, read_options

_EXAMPLES = (
    "standard:boldness=-20,feed=ten",
    "standard:estimator=calibrated",
    "club:skill=2,jumps=no",
    "expert:worlds=512",
    "easy:play=standard",
    "./mine.py:eps=0.3 (your own decisions, with a setting of your own)",
    "tuned.toml (from pinsim tune)",
    "'exec:node bot.mjs' (any program that reads and writes JSON lines)",
)


def bots(
    *,
    rules: RulesSource = None,
    deck: str | None = None,
    min_bid: Whole | None = None,
    pass_cards: Whole | None = None,
    target: Whole | None = None,
) -> "BotList":
    """List the bots, and their settings with the defaults under these rules."""
    return BotList(
        read_options(rules, deck=deck, min_bid=min_bid, pass_cards=pass_cards, target=target)
    )


class BotList(Result):
    """The results of `bots`."""

    def __init__(self, options: Options) -> None:
        self._settings = {name: _settings(bot, options) for name, bot in BUILT_IN.items()}

    def __repr__(self) -> str:
        return f"<Bots: {listed(BUILT_IN, 'and')}>"

    def _json(self) -> dict[str, Any]:
        each = {
            name: {"meaning": bot.meaning, "settings": self._settings[name]}
            for name, bot in BUILT_IN.items()
        }
        return {"bots": each, "for_every_bot": HELPERS}

    def _document(self) -> Document:
        yield Grid(("Bot", ""), [(name, bot.meaning) for name, bot in BUILT_IN.items()], (0, 1))
        for name, settings in self._settings.items():
            if rows := [_row(key, setting) for key, setting in settings.items()]:
                yield Grid((f"Settings of {name}", "Default", ""), rows, left=(0, 2))
        yield Grid(("Settings of every bot", ""), [*HELPERS.items()], left=(0, 1))
        yield Heading("Examples", _EXAMPLES)


def _settings(bot: BuiltIn, options: Options) -> dict[str, dict[str, Any]]:
    estimator: dict[str, Any] = {"meaning": MEANING, "default": bot.estimator_in(options.deck)}
    estimator["values"] = [*names_in(options.deck)]
    weights = {
        "meaning": "Its networks: a file from pinsim train.",
        "default": SHIPPED,
        "values": None,
    }
    files = {ESTIMATOR: estimator} if bot.estimator else {}
    files |= {WEIGHTS: weights} if bot in (BUILT_IN[LEARNED], BUILT_IN[MASTER]) else {}
    return files | {
        key: {
            "meaning": setting.meaning,
            "default": setting.show(setting.default_at(USUAL_SKILL, options)),
            "values": list(setting.words) or None,
        }
        | _by_skill(setting, options)
        for key, setting in bot.settings(options.deck).items()
    }


def _by_skill(setting: Setting, options: Options) -> dict[str, Any]:
    values = [setting.show(setting.default_at(skill, options)) for skill in SKILLS]
    return {"by_skill": values} if setting.by_skill else {}


def _row(key: str, setting: dict[str, Any]) -> tuple[str, str, str]:
    values = [*(setting["values"] or ()), *["the file of a model"] * (key == ESTIMATOR)]
    use = f" Use {listed(values)}." if values else ""
    if by_skill := setting.get("by_skill"):
        use += f" From skill 1 to 5 it is {listed(by_skill, 'and')}."
    return key, str(setting["default"]), setting["meaning"] + use
