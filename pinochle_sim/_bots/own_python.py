"""Asking a plain Python function for a block of decisions, a seat at a time."""

import inspect
from collections.abc import Callable
from typing import Any

from pinochle_sim._bots.moves import write_move
from pinochle_sim._bots.seat_view import SeatView, seat_views
from pinochle_sim._engine.faults import Blunder, raised
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._errors import InputError, quoted
from pinochle_sim._rules.options import Options
from pinochle_sim._stopping import check_stop


def in_python(function: Callable[[SeatView], object], usual: Decider, options: Options) -> Decider:
    """The function's move, or the usual one where it returns NotImplemented."""

    def decide(view: View, _: Any, answers: Answers) -> None:
        usual.decide(view, usual.settings, answers)
        phase = int(view.phase)
        for lane, seat_view in seat_views(view, options):
            check_stop()
            try:
                move = function(seat_view)
            except (Exception, SystemExit) as error:
                raise raised(lane, error) from error
            try:
                if move is not NotImplemented:
                    write_move(answers, lane, phase, move)
            except InputError as error:
                raise Blunder(lane, f"returned {quoted(move)}", str(error)) from None

    code = getattr(inspect.unwrap(function), "__code__", None)
    return Decider(decide, None, code and (code.co_filename, code.co_firstlineno))
