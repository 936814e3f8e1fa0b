"""A user's decision for a whole block of views, compiled apart from the engine."""

import dis
from collections.abc import Callable
from functools import cached_property
from typing import Any, Self, get_type_hints

from pinochle_sim._base.errors import InputError, nearest
from pinochle_sim._bots.exchange import start_gifts
from pinochle_sim._engine.lanes import LANES
from pinochle_sim._engine.lineup import Decider
from pinochle_sim._engine.view import Answers, View
from pinochle_sim._jit.compile import Long, call_at, call_two_at, kernel
from pinochle_sim._jit.structs import Struct, address_of


class Chain(Struct):
    usual: Long
    settings: Long
    own: Long


@kernel
def _usual_then_own(view: View, chain: Chain, answers: Answers) -> None:
    # The last answers may be another seat's, such as the cards that an opponent sent.
    start_gifts(answers)
    for lane in range(LANES):
        answers.choice[lane] = answers.note[lane] = 0
    call_at(chain.usual, view, chain.settings, answers)
    call_two_at(chain.own, view, answers)


class CompiledDecision:
    """Marks a function of `(view, answers)` as one of a bot's decisions, to be compiled.

    The answers arrive filled in with `standard`'s, and the function changes those that it likes.
    """

    def __init__(self, function: Callable[[View, Answers], None]) -> None:
        self._function = function
        self._source = function.__code__.co_filename, function.__code__.co_firstlineno

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __call__(self, view: View, answers: Answers) -> None:
        self._compiled[0](view, answers)

    def after(self, usual: Decider, copies: int) -> Decider:
        decide: Any = usual.decide
        chain = Chain.new(usual=decide.address, settings=address_of(usual.settings))
        chain.own = self._compiled[1]
        return Decider(_usual_then_own.built_for(copies), chain, self._source, uses=(usual, self))

    @cached_property
    def _compiled(self) -> tuple[Any, int]:
        from pinochle_sim._jit import backend

        file, line = self._source
        name = f"{self._function.__name__} in '{file}'"
        try:
            compiled = backend.compile_foreign(self._function, View, Answers)
        except KeyError as error:  # Numba says no more than this of a field that is not there.
            (field,) = error.args
            uses = (use for use in dis.get_instructions(self._function) if use.argval == field)
            at = next((use.positions.lineno for use in uses if use.positions), line)
            hint = nearest(str(field), [*get_type_hints(View), *get_type_hints(Answers)])
            raise InputError(
                f"Cannot compile {name}, at line {at}. There is no field {field!r}.{hint}"
            ) from error
        except Exception as error:
            why, at = backend.complaint(error, file)
            if "expected 2, got 4" in str(error):
                why = "Cards have four sets of faces. For two, write cards.once and cards.twice."
            raise InputError(f"Cannot compile {name}, at line {at or line}. {why}") from error
        if backend.writes_to_first_argument(compiled):
            raise InputError(f"{name}, at line {line}, writes to the view. Write only to answers.")
        return compiled, backend.address_of(compiled)
