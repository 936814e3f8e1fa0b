"""Asking a plain Python function for a block of decisions, a seat at a time."""

from collections.abc import Callable
from typing import Any

from pinochle_sim._base.errors import InputError, quoted
from pinochle_sim._base.stopping import check_stop
from pinochle_sim._bots.user.data_files import DataChangedError
from pinochle_sim._engine.faults import BotError, raised
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import DECISION_NAMES, Answers, View
from pinochle_sim._hands.moves import encode, write_moves
from pinochle_sim._hands.position import seat_views
from pinochle_sim._rules.options import Options


def in_python(
    copy_for: Callable[[str], object],
    usual: Decider,
    options: Options,
    source: tuple[str, int] | None,
) -> Decider:
    """Ask each seat's own copy of a bot. Where it returns NotImplemented, make the usual move."""

    def decide(view: View, _: Any, answers: Answers) -> None:
        phase, moves, deferred = int(view.phase), {}, False
        name = DECISION_NAMES[phase]
        for lane, seat_view in seat_views(view, options):
            check_stop()
            try:
                move = getattr(copy_for(seat_view.seat), name)(seat_view)
            except DataChangedError as error:
                why = f"'{error}' has changed since the run began, so it is now another player."
                raise BotError(lane, "was stopped", f"{why} Restore that file.") from None
            except (Exception, SystemExit) as error:
                raise raised(lane, error) from error
            try:
                if move is NotImplemented:
                    deferred = True
                else:
                    moves[lane] = encode(phase, move, options.deck)
            except InputError as error:
                raise BotError(lane, f"returned {quoted(move)}", str(error)) from None
        if deferred:
            usual.decide(view, usual.settings, answers)
        write_moves(answers, phase, moves)

    return Decider(decide, None, source)
