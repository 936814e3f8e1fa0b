"""`pinsim bots`."""

from pinochle_sim._cli.options import Json, PassCards, Rules


def bots(rules: Rules = None, pass_cards: PassCards = None, json: Json = False) -> None:
    """List the bots, and their settings with the defaults under the rules in force."""
    from pinochle_sim._bots.catalog import BUILT_IN, HELPERS, BuiltIn
    from pinochle_sim._bots.estimators import ESTIMATOR, MEANING, NAMES
    from pinochle_sim._cli.display import heading, show, show_json, table
    from pinochle_sim._errors import listed
    from pinochle_sim._rules.house import read_options

    options = read_options(rules, pass_cards=pass_cards)

    def described(bot: BuiltIn) -> dict[str, dict[str, object]]:
        estimator: dict[str, object] = {
            "meaning": MEANING,
            "default": bot.estimator,
            "values": list(NAMES),
        }
        return ({ESTIMATOR: estimator} if bot.estimator else {}) | {
            key: {
                "meaning": setting.meaning,
                "default": setting.show(setting.default(options)),
                "values": list(setting.words) or None,
            }
            for key, setting in bot.settings.items()
        }

    if json:
        each = {n: {"meaning": b.meaning, "settings": described(b)} for n, b in BUILT_IN.items()}
        show_json({"bots": each, "for_every_bot": HELPERS})
        return

    def settings(name: str) -> list[tuple[str, str, str]]:
        choices = f"{MEANING} Use {listed([*NAMES, 'the file of a model'])}."
        estimator = BUILT_IN[name].estimator
        return ([(ESTIMATOR, estimator, choices)] if estimator else []) + [
            (
                key,
                str(s.show(s.default(options))),
                s.meaning + (f" Use {listed(s.words)}." if s.words else ""),
            )
            for key, s in BUILT_IN[name].settings.items()
        ]

    show(
        table(("Bot", ""), [(name, bot.meaning) for name, bot in BUILT_IN.items()], left=(0, 1)),
        *(
            table((f"Settings of {name}", "Default", ""), settings(name), left=(0, 2))
            for name, bot in BUILT_IN.items()
            if bot.settings
        ),
        table(("Settings of every bot", ""), HELPERS.items(), left=(0, 1)),
        heading(
            "Examples",
            "standard:boldness=-20,feed=ten",
            "standard:estimator=calibrated",
            "expert:worlds=512",
            "easy:play=standard",
            "./mine.py (your own decisions) or tuned.toml (from pinsim tune)",
        ),
    )
