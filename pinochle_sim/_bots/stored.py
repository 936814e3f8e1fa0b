"""The bots that a stored run names. The run may be a stranger's, so its word runs nothing."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from pinochle_sim._base.errors import InputError, listed, note, quoted
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.fingerprints import Description, play_alike
from pinochle_sim._bots.parse import parse_bot
from pinochle_sim._bots.protocol.program import ProgramBot
from pinochle_sim._bots.user.bot import FileBot
from pinochle_sim._bots.user.data_files import changed_files
from pinochle_sim._rules.options import Options


def stored_bot(then: Description, options: Options, remedy: str) -> Bot:
    """Read without running it. Its files may have moved or changed since."""
    try:
        return parse_bot(then["name"], options)
    except InputError as error:
        raise InputError(
            f"The run's bot {then['name']!r} cannot be loaded. {error} {remedy}"
        ) from None


def has_changed(bot: Bot, then: Description) -> bool:
    return not play_alike(bot.describe(), then) or any(_changed_data(bot, then))


def _changed_data(bot: Bot, then: Description) -> Iterator[Path]:
    if isinstance(bot.own, FileBot):
        folder = bot.own.source.folder
        yield from changed_files({folder / name: was for name, was in then.get("data", {}).items()})
    for key, helper in bot.helpers.items():
        if isinstance(its := then["settings"].get(key), Mapping):
            yield from _changed_data(helper, its)


def file_bots(bots: Iterable[Bot]) -> list[FileBot]:
    found = (own for bot in bots for own in bot.own_bots if isinstance(own, FileBot))
    return list(dict.fromkeys(found))


def why_not_to_run(
    bot: Bot, then: Description, folder: Path | None, named: Collection[Path | ProgramBot]
) -> str | None:
    """`folder` is the run's, and `named` is what the user has asked to be run."""
    commands = {each.words for each in named if isinstance(each, ProgramBot)}
    for program in (each for each in bot.programs if each.words not in commands):
        return f"the bot {program.name!r} is a command that only the run's own files name"
    allowed = {each.resolve() for each in named if isinstance(each, Path)}
    unasked = [own for own in file_bots([bot]) if own.source.path.resolve() not in allowed]
    for own in unasked:
        for file in own.source.files:
            if folder and _lies_in(folder, file):
                how = "is" if file == own.source.path else f"imports {quoted(file.name)}, which is"
                return f"the bot {own.name} {how} inside the run's folder"
    if unasked and has_changed(bot, then):
        data = [file.name for file in _changed_data(bot, then)]
        where = f", in {listed(data, 'and')}" if data else ""
        return f"the bot {then['name']} has changed since the run was played{where}"
    return None


def _lies_in(folder: Path, file: Path) -> bool:
    """Whether it is there, or is reached by a link that is there."""
    way = Path(os.path.abspath(file)).parents  # noqa: PTH100 - Path's own keeps any "..".
    return any(each.is_dir() and each.samefile(folder) for each in (*way, *file.resolve().parents))


def announce(bots: Iterable[Bot]) -> None:
    for own in file_bots(bots):
        note(f"Running the bot file {str(own.source.path.resolve())!r}.")
