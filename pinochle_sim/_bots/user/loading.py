"""Running a user's bot file, and finding the bot in it."""

import sys
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from types import CodeType

from pinochle_sim._base.errors import listed
from pinochle_sim._base.files import BOT_MODULE_PREFIX
from pinochle_sim._bots.user.decision_names import decisions_of
from pinochle_sim._bots.user.source import BotSource


def compiled(source: BotSource) -> CodeType:
    return compile(source.code, str(source.path), "exec", dont_inherit=True)


def bot_in(source: BotSource) -> object:
    """A fresh run of the file. The bot is the module, unless its decisions are a class's."""
    name, file = BOT_MODULE_PREFIX + source.path.stem, str(source.path.absolute())
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, file)))
    module.__file__ = file
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    exec(compiled(source), vars(module))

    classes = {each for each in vars(module).values() if isinstance(each, type)}
    own = {each for each in classes if each.__module__ == module.__name__ and decisions_of(each)}
    final = own - {base for each in own for base in each.__mro__[1:]}
    bots = sorted(each.__name__ for each in final) + ["functions"] * bool(decisions_of(module))
    if len(bots) > 1:
        raise ValueError(f"A file holds one bot, but this has {listed(bots, 'and')}.")
    return final.pop()() if final else module
