"""Asking any bot for its move in one view."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pinochle_sim._base.children import ending_children
from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.files import working_folder_kept
from pinochle_sim._bots.bot import Bot
from pinochle_sim._bots.parse import read_bot
from pinochle_sim._engine.faults import BotError, raised
from pinochle_sim._engine.lineup import Player
from pinochle_sim._engine.view import Answers
from pinochle_sim._hands.moves import Move, read_move
from pinochle_sim._hands.position import SeatView, as_block
from pinochle_sim._hands.views import read_view
from pinochle_sim._rules.options import Options
from pinochle_sim._rules.text.house import read_options


def ask(bot: object, view: SeatView | Mapping[str, Any]) -> Move:
    """The move that a bot makes in a view, or in the `to_dict()` of one.

    The bot is anything that `simulate` takes.
    """
    if isinstance(view, Mapping):
        view = read_view(view, read_options())
    if not isinstance(view, SeatView):
        raise InputError(f"A view comes from Game.view or is handed to a bot, not {quoted(view)}.")
    options = view._options
    # Such a name has no file or program behind it that might have changed.
    built_in = isinstance(bot, str) and "." not in bot and "exec" not in bot.lower()
    chosen = _built_in(bot, options) if built_in else read_bot(bot, options)
    with working_folder_kept(needed=not built_in), ending_children():
        return ask_player((chosen.partner if view.seat in "SW" else chosen).player(), view)


def ask_player(player: Player, view: SeatView, where: str = "") -> Move:
    """If the player errs, the error says `where`, or else gives the view."""
    block = as_block(view)
    decider, answers = player.deciders[block.phase], Answers.new()
    try:
        try:
            decider.decide(block, decider.settings, answers)
        except BotError:
            raise
        except Exception as error:
            raise raised(0, error) from error
        if decider.source or decider.is_program:
            _check(answers, view, block.phase)
    except BotError as fault:
        raise fault.blaming(player, block.phase, where or f"in {view!r}") from fault.__cause__
    return read_move(answers, 0, block.phase)


def _check(answers: Answers, view: SeatView, phase: int) -> None:
    try:
        move: object = read_move(answers, 0, phase)
    except (KeyError, ValueError):  # It is not a card or a suit at all.
        move = hex(answers.choice[0])
    if move not in view.legal:
        raise BotError(
            0, f"chose {move!r}", f"That is illegal: it could choose {quoted(view.legal)}."
        )


@lru_cache(maxsize=64)
def _built_in(name: str, options: Options) -> Bot:
    return read_bot(name, options)
