"""What `pinsim bots` prints."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from pinochle_sim._bots.catalog import BUILT_IN, HELPERS, BuiltIn
from pinochle_sim._bots.estimators import ESTIMATOR, MEANING, NAMES
from pinochle_sim._cli.display import heading, table
from pinochle_sim._errors import listed
from pinochle_sim._rules.options import Options


def as_json(options: Options) -> dict[str, Any]:
    bots = {
        name: {"meaning": bot.meaning, "settings": _settings(bot, options)}
        for name, bot in BUILT_IN.items()
    }
    return {"bots": bots, "for_every_bot": HELPERS}


def sections(options: Options) -> Iterator[RenderableType]:
    yield table(("Bot", ""), [(name, bot.meaning) for name, bot in BUILT_IN.items()], left=(0, 1))
    for name, bot in BUILT_IN.items():
        if bot.settings:
            rows = (_row(key, setting) for key, setting in _settings(bot, options).items())
            yield table((f"Settings of {name}", "Default", ""), rows, left=(0, 2))
    yield table(("Settings of every bot", ""), HELPERS.items(), left=(0, 1))
    yield heading(
        "Examples",
        "standard:boldness=-20,feed=ten",
        "standard:estimator=calibrated",
        "expert:worlds=512",
        "easy:play=standard",
        "./mine.py (your own decisions) or tuned.toml (from pinsim tune)",
    )


def _settings(bot: BuiltIn, options: Options) -> dict[str, dict[str, Any]]:
    estimator: dict[str, Any] = {"meaning": MEANING, "default": bot.estimator, "values": [*NAMES]}
    return ({ESTIMATOR: estimator} if bot.estimator else {}) | {
        key: {
            "meaning": setting.meaning,
            "default": setting.show(setting.default(options)),
            "values": list(setting.words) or None,
        }
        for key, setting in bot.settings.items()
    }


def _row(key: str, setting: dict[str, Any]) -> tuple[str, str, str]:
    values = [*NAMES, "the file of a model"] if key == ESTIMATOR else setting["values"]
    use = f" Use {listed(values)}." if values else ""
    return key, str(setting["default"]), setting["meaning"] + use
