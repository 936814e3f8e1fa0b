"""Which of a bot's settings are worth tuning, and what values to try next for each."""

from collections.abc import Iterator, Mapping, Sequence

from pinochle_sim._base.errors import InputError, listed, note
from pinochle_sim._base.values import choose_some
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.catalog import BUILT_IN
from pinochle_sim._bots.estimators import SIMPLE
from pinochle_sim._bots.standard.settings import WEIGHTS_OF_LIMIT
from pinochle_sim._bots.user.settings import Value

SettingChanges = Mapping[str, Value]

_WHOLE_STEP = 40
"""A user's setting has no known scale, so a step of 20 points moves it by half of itself."""
_SCALE_OF_ZERO = 0.2


def read_names(typed: Sequence[str], bot: Bot) -> list[str]:
    if not bot.declared:
        raise InputError(f"The bot {bot.name!r} has no settings to tune. See pinsim bots.")
    own = [name for name, value in bot.own_settings.items() if not isinstance(value, str)]
    if chosen := choose_some("setting", typed, [*own, *bot.declared]):
        return list(chosen)
    if own:
        note(f"Tuning the bot's own {listed(own, 'and')}. To choose others, use --settings.")
        return own
    if tuned := BUILT_IN[bot.kind].tuned:
        return list(tuned)
    declared = {name: each for name, each in bot.declared.items() if name != "good_partner"}
    if bot.estimator.name == SIMPLE:  # The rest would only repeat what others do.
        return [name for name in declared if name not in ("boldness", *WEIGHTS_OF_LIMIT)]
    return [name for name, each in declared.items() if each.words or name == "boldness"]


def moves(bot: Bot, name: str, step: int, tuned: Sequence[str]) -> Iterator[SettingChanges]:
    """`step` is in tenths of a counter."""
    if name in bot.own_settings:
        yield from ({name: value} for value in _near(bot.own_settings[name], step / _WHOLE_STEP))
        return
    setting, value = bot.declared[name], bot.settings[name]
    if setting.words:
        others = (word for word in setting.words if word != setting.show(value))
        yield from ({name: word} for word in others)
        return
    constant, usual_count = setting.levels
    size = max(step // usual_count, 1)
    for change in (size, -size):
        moved = {name: value + change}
        if constant in tuned:
            # Hold a typical hand's estimate level, or the trial would mostly measure boldness.
            moved[constant] = bot.settings[constant] - change * usual_count
        if all(value in bot.declared[key].allowed for key, value in moved.items()):
            yield {key: bot.declared[key].show(value) for key, value in moved.items()}


def _near(value: Value, share: float) -> list[Value]:
    """None has the other sign, since most such settings are chances, counts or weights."""
    if isinstance(value, bool | str):
        return [not value]
    if isinstance(value, int):
        size: float = max(round(abs(value) * share), 1)
        near = [value + size, value - size]
    else:
        size = (abs(value) or _SCALE_OF_ZERO) * share
        near = [float(f"{each:.3g}") for each in (value + size, value - size)]
        near += [0.0] * bool(value)  # Steps that are shares of the value would never reach it.
    return [each for each in near if (each <= 0 if value < 0 else each >= 0)]
