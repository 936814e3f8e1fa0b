"""Reading a bot: `NAME[:key=value,...]`, where the name may be a file; or a Python object."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from pinochle_sim._base.errors import InputError, blaming, quoted
from pinochle_sim._base.files import check_new, entries, read_path, read_toml
from pinochle_sim._base.values import as_typed, choose, plain_name, whole_number
from pinochle_sim._bots.bot import HELPERS, Bot, built_in
from pinochle_sim._bots.by_rules import UNDER, settings_under
from pinochle_sim._bots.catalog import BUILT_IN, WEIGHTS
from pinochle_sim._bots.estimators import ESTIMATOR, MEANING, NAMES, read_estimator
from pinochle_sim._bots.house_rule_notes import note_methods
from pinochle_sim._bots.learned.weights import SHIPPED
from pinochle_sim._bots.learned.weights_file import read_weights
from pinochle_sim._bots.protocol.program import ProgramBot, command_in
from pinochle_sim._bots.settings import SKILL
from pinochle_sim._bots.user.bot import FileBot, ObjectBot, UserBot, user_bot
from pinochle_sim._bots.user.settings import Value, read_value
from pinochle_sim._rules.options import Options

FORMAT_VERSION = 1

# A path may hold a colon of its own, as in C:\bots\mine.py.
_FILE = re.compile(r"(?P<name>.*?\.(?:py|toml))\s*(?::(?P<changes>.*))?", re.IGNORECASE | re.DOTALL)
_DEEPEST = 8
_FILE_KEYS = ("bot", "format_version", UNDER)


def read_bot(typed: object, options: Options) -> Bot:
    bot = _checked(parse_bot(typed, options))
    if bot is not typed:
        note_methods(bot)
    return bot


def with_changes(bot: Bot, changes: Iterable[tuple[str, object]]) -> Bot:
    return _checked(_changed(bot, changes, ()))


def with_held(bot: Bot, values: Mapping[str, int]) -> Bot:
    """Like `with_changes`, but from values as its record holds them."""
    return with_changes(bot, [(name, bot.declared[name].show(values[name])) for name in values])


def _checked(bot: Bot) -> Bot:
    for own in bot.own_bots:
        own.refuse_misnamed()
    for key in sorted(bot.typed.intersection(bot.own.settings if bot.own else ())):
        if key not in bot.own_settings:
            raise InputError(
                f"Both {bot.base} and {bot.kind}, which makes its other decisions, have a setting "
                f"called {key}. Rename yours, so that it is clear which is meant."
            )
    return bot


def parse_bot(typed: object, options: Options, within: tuple[Path, ...] = ()) -> Bot:
    """Like `read_bot`, but none of a user's code is run yet.

    `within` is the bot files being read. Paths in one are taken from its own folder.
    """
    if isinstance(typed, Bot):
        return typed
    if isinstance(typed, os.PathLike):
        typed = os.fspath(typed)
    if not isinstance(typed, str):
        return _with_own(user_bot(typed), options)
    if (command := command_in(typed)) is not None:
        return _with_own(ProgramBot(command, within[-1].parent if within else Path()), options)
    name, _, changes = typed.partition(":")
    file = None if plain_name(name) in BUILT_IN else _FILE.fullmatch(typed.strip())
    if file is None:
        return _changed(_built_in(name, options), _pairs(changes), within)
    path = read_path(file["name"], "bot file")
    path = within[-1].parent / path if within else path
    if path.suffix.lower() == ".py":
        bot = _with_own(FileBot.at(path), options)
    else:
        bot = _from_file(path, options, within)
    return _changed(bot, _pairs(file["changes"] or ""), within)


def names_a_bot(typed: str | os.PathLike[str]) -> bool:
    text = os.fspath(typed).strip()
    is_built_in = plain_name(text.partition(":")[0]) in BUILT_IN
    return is_built_in or bool(_FILE.fullmatch(text) or command_in(text))


def _built_in(name: str, options: Options) -> Bot:
    if re.search(r"[./\\]", name):
        raise InputError(f"A bot's file must end in .py or .toml, and {quoted(name)} does not.")
    return built_in(choose("bot", name, list(BUILT_IN)), options)


def _with_own(own: UserBot, options: Options) -> Bot:
    return replace(built_in("standard", options), base=own.name, own=own)


def _pairs(changes: str) -> Iterator[tuple[str, str]]:
    for change in filter(str.strip, changes.split(",")):
        key, equals, value = change.partition("=")
        if not equals:
            raise InputError(f"Write a setting as key=value, not {quoted(change)}.")
        yield key, value.strip()


def _changed(bot: Bot, changes: Iterable[tuple[str, object]], within: tuple[Path, ...]) -> Bot:
    changes, shown = list(changes), dict(bot.changes)
    if changes and command_in(bot.base) and not within:
        raise InputError(
            f"The bot '{bot.base}' is another program, so pinsim cannot change its settings. "
            "Give them in its command."
        )
    for typed, value in changes if SKILL in bot.declared else ():  # The other defaults follow it.
        if plain_name(typed) == SKILL:
            skill = bot.declared[SKILL].read(SKILL, value)
            shown |= {SKILL: str(skill)} if skill != bot.settings[SKILL] else {}
            bot = bot.at_skill(skill)
            shown = {**bot.changes, **shown}
    settings, helpers, seen = dict(bot.settings), dict(bot.helpers), set()
    keys, estimator, own_changes = bot.keys, bot.estimator, {}
    folder = within[-1].parent if within else Path()
    for typed, value in changes:
        key = choose(f"setting of {bot.own.name if bot.own else bot.kind}'s called", typed, keys)
        if key in seen:
            raise InputError(f"{key} is set twice.")
        seen.add(key)
        if key in bot.own_settings:
            if (new := read_value(key, value, bot.own_settings[key])) != bot.own_settings[key]:
                own_changes[key], shown[key] = new, as_typed(new)
            continue
        if key in HELPERS:
            helpers[key] = parse_bot(str(value), bot.options, within)
            shown[key] = helpers[key].name
        elif key == WEIGHTS:
            weights = (
                None if plain_name(value) == SHIPPED else read_weights(value, bot.options, folder)
            )
            if weights != bot.own_weights:
                bot = replace(bot, own_weights=weights)
                shown[key] = weights.name if weights else SHIPPED
        elif key == ESTIMATOR:
            estimator = read_estimator(value, bot.options, folder)
            if estimator != bot.estimator:
                shown[key] = estimator.name
        else:
            settings[key] = bot.declared[key].read(key, value)
            if settings[key] != bot.settings[key]:
                shown[key] = str(bot.declared[key].show(settings[key]))
    if bot.own and own_changes:
        own = bot.own.with_settings(own_changes)
        bot = replace(bot, own=own, own_changes=frozenset([*bot.own_changes, *own_changes]))
    shown = {key: shown[key] for key in keys if key in shown}
    bot = replace(bot, settings=settings, helpers=helpers, changes=shown, estimator=estimator)
    return bot if within else replace(bot, typed=bot.typed | seen)


def _from_file(path: Path, options: Options, within: tuple[Path, ...]) -> Bot:
    if path.resolve() in map(Path.resolve, within) or len(within) >= _DEEPEST:
        raise InputError(f"'{path}' leads back to itself, or is over {_DEEPEST} files deep.")
    document = read_toml(path)
    with blaming(path):
        values = {plain_name(key): value for key, value in entries(document, "settings")}
        version = whole_number(values.pop("format_version", FORMAT_VERSION), "format_version")
        if version != FORMAT_VERSION:
            raise InputError(
                f"It has format version {version}, and this release reads version "
                f"{FORMAT_VERSION}. Upgrade pinochle-sim."
            )
        if "bot" not in values:
            raise InputError('A bot file needs a line such as: bot = "standard"')
        bot = parse_bot(str(values.pop("bot")), options, (*within, path))
        by_rules = values.pop(UNDER, [])
        bot = _changed(
            bot, (values | settings_under(by_rules, options, path)).items(), (*within, path)
        )
    return replace(bot, base=str(path), changes={})


def new_bot_file(typed: object, bot: Bot) -> Path:
    for own in (own for own in bot.own_bots if isinstance(own, ObjectBot)):
        raise InputError(
            f"The bot '{own.name}' is a Python object, which a file of settings cannot name. "
            "Leave out `out`, or save the bot in a file and give that file's path."
        )
    path = read_path(typed, "file")
    if path.suffix.lower() != ".toml":
        raise InputError(f"A file of settings must end in .toml, and '{path}' does not.")
    for program in (each for each in bot.programs if each.folder != path.resolve().parent):
        raise InputError(
            f"A program is run from the folder of the file that names it, so '{program.name}' "
            f"needs the file of settings to be in '{program.folder}'."
        )
    check_new(path)
    return path


def as_file(bot: Bot, path: Path, remarks: Iterable[str]) -> str:
    """A bot file with every setting, so that a later change of the defaults does not alter it."""
    lines = [f"# {line}" for remark in remarks for line in remark.splitlines()]
    lines += ["", f"format_version = {FORMAT_VERSION}"]
    lines += [f"bot = {_text(_seen_from(path, bot.own.name) if bot.own else bot.kind)}"]
    lines += [f"{key} = {_text(_name_from(path, helper))}" for key, helper in bot.helpers.items()]
    lines += [
        f"{key} = {_text(value)}"
        for key, value in bot.own_settings.items()
        if key not in _FILE_KEYS
    ]
    if bot.takes_estimator:
        lines += ["", f"# {MEANING}", f"{ESTIMATOR} = {_text(_estimator_from(path, bot))}"]
    if bot.own_weights:
        lines += [f"{WEIGHTS} = {_text(_seen_from(path, bot.own_weights.name))}"]
    for key, setting in bot.declared.items():
        lines += ["", f"# {setting.meaning}", f"{key} = {_text(setting.show(bot.settings[key]))}"]
    return "\n".join([*lines, ""])


def _name_from(file: Path, bot: Bot) -> str:
    """A bot's name, with every path in it taken from the folder of `file`."""
    moved = {key: _name_from(file, bot.helpers[key]) for key in bot.changes if key in HELPERS}
    if ESTIMATOR in bot.changes:
        moved[ESTIMATOR] = _estimator_from(file, bot)
    if bot.own_weights and WEIGHTS in bot.changes:
        moved[WEIGHTS] = _seen_from(file, bot.own_weights.name)
    base = bot.base if bot.base in BUILT_IN else _seen_from(file, bot.base)
    return replace(bot, base=base, changes={**bot.changes, **moved}).name


def _estimator_from(file: Path, bot: Bot) -> str:
    name = bot.estimator.name
    return name if name in NAMES else _seen_from(file, name)


def _seen_from(file: Path, other: str) -> str:
    if command_in(other):
        return other
    try:
        return os.path.relpath(other, file.resolve().parent)
    except ValueError:  # They are on different drives.
        return str(Path(other).absolute())


def _text(value: Value) -> str:
    return json.dumps(value, ensure_ascii=False)
