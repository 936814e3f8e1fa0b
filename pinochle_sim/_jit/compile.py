"""The decorators that mark code for Numba.

A function's annotations are its compiled signature, and a plain `int` is 32 bits. Numba widens
all arithmetic to 64 bits, which halves the hands in a vector; narrowing at every call lets LLVM
undo that, with no casts in the code. Nothing compiles until a kernel first runs, and Numba is
imported only if that is not in the cache.
"""

import marshal
from collections.abc import Callable
from functools import cached_property, partial
from typing import Annotated, Any, Generic, NamedTuple, ParamSpec, Self, TypeVar, cast

from pinochle_sim._base.stopping import check_stop
from pinochle_sim._jit import builds, key
from pinochle_sim._jit.cache import Slot

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])

Word = Annotated[int, "uint32"]
Long = Annotated[int, "int64"]
Index = Annotated[int, "uint64"]
"""Unsigned, because Numba's check for a negative index would keep a loop from vectorising."""


class _Compiled(partial[R], Generic[P, R]):
    """It is a `partial` so that calling the plain function from Python costs next to nothing."""

    def __init__(self, function: Callable[P, R]) -> None:
        self.function = function
        self.__doc__ = function.__doc__
        self.constants: dict[str, int] = {}
        """Those that this build gives other values."""
        self._builds: dict[tuple[str, int], Any] = {}

    @cached_property
    def key_for_callers(self) -> str:
        """It changes whenever code that calls this function must be compiled again."""
        return key.of_function(self.function)

    @cached_property
    def kernels_called(self) -> "set[Kernel[..., Any]]":
        """By this function, or by any that is inlined into it."""
        callees = (each for each in self._globals.values() if isinstance(each, _Compiled))
        return {
            found
            for callee in callees
            for found in ([callee] if isinstance(callee, Kernel) else callee.kernels_called)
        }

    @cached_property
    def _globals(self) -> dict[str, Any]:
        return dict(key.globals_used(self.function))

    def with_constant(self, name: str, value: int) -> Self:
        """A build in which that name has another value. It is itself, if it never uses the name."""
        if (name, value) not in self._builds:
            names = {
                key: each.with_constant(name, value) if isinstance(each, _Compiled) else each
                for key, each in self._globals.items()
            }
            names |= {name: value} if name in names else {}
            is_same = all(names[key] is each for key, each in self._globals.items())
            copy = builds.with_globals(self.function, names, f"{name}_{value}")
            build = self._builds[name, value] = self if is_same else type(self)(copy)
            build.constants = self.constants | ({} if is_same else {name: value})
        return cast(Self, self._builds[name, value])

    @cached_property
    def for_two_copies(self) -> Self:
        return self.with_constant(builds.FLAG, False)


class _Inline(_Compiled[P, R]):
    _type: Any = None

    @property
    def _numba_type_(self) -> Any:
        """Numba reads this on meeting the function's name in code that it is compiling."""
        from pinochle_sim._jit import backend

        with backend.lock:
            if self._type is None:
                check_stop()
                self._type = backend.compile_inline(self.function, self.key_for_callers)
        return self._type


class _Intrinsic(_Compiled[P, R]):
    @property
    def _numba_type_(self) -> Any:
        from pinochle_sim._jit import backend, intrinsics

        return backend.type_of(getattr(intrinsics, self.function.__name__))


class Code(NamedTuple):
    object_file: bytes
    bitcode: bytes


class Kernel(_Compiled[P, R]):
    """A function that always runs compiled, without the GIL, and is cached on disk.

    One kernel calls another by name, and does not copy it in. So each is optimised just once.
    """

    loaded_at = 0
    _caller: Callable[..., R] | None = None

    @cached_property
    def key_for_callers(self) -> str:
        return key.of_signature(self.function)

    @cached_property
    def _numba_type_(self) -> Any:
        from pinochle_sim._jit import backend

        return backend.external_function(self.function, self.symbol)

    @cached_property
    def code_key(self) -> str:
        return key.of_function(self.function)

    @property
    def symbol(self) -> str:
        return f"pinsim.{self.function.__name__}.{self.key_for_callers}"

    @cached_property
    def slot(self) -> Slot:
        from pinochle_sim._jit.loader import slot_for

        return slot_for(self.function, self.code_key)

    def code(self) -> Code:
        """From the cache, or else compiled."""
        if stored := self.slot.read():
            return Code(*marshal.loads(stored))
        from pinochle_sim._jit import backend

        check_stop()
        self.slot.announce_compiling()
        code = backend.compile_kernel(self.function, self.symbol)
        self.slot.write(marshal.dumps(code))
        return Code(*code)

    def load(self) -> None:
        """Only for `compile_ahead`, which takes care of the order and of other threads."""
        from pinochle_sim._jit import loader

        self.loaded_at = loader.load(self.code().object_file, self.symbol)

    @property
    def address(self) -> int:
        """Where the machine code starts, once it and every kernel that it calls are loaded."""
        if not self.loaded_at:
            from pinochle_sim._jit.ahead import compile_ahead

            compile_ahead([self])
        return self.loaded_at

    def compile(self) -> Callable[..., R]:
        """A function that runs just this build."""
        if self._caller is None:
            from pinochle_sim._jit.loader import caller

            self._caller = caller(self.function, self.address)
        return self._caller

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        """Run the build that suits the rules in its arguments. With none, the general one."""
        path = self._path_to_copies
        build = self.built_for(builds.copies_in(args, path)) if path else self
        return build.compile()(*args, **kwargs)

    def built_for(self, copies: int) -> Self:
        return self.for_two_copies if builds.is_enough_with_two(copies) else self

    @cached_property
    def _path_to_copies(self) -> builds.Path:
        return builds.path_to_copies(self.function)


def kernel(function: Callable[P, R]) -> Kernel[P, R]:
    """Mark a loop over lanes, or a caller of one. What it writes must be in only one argument."""
    return Kernel(function)


def inline(function: F) -> F:
    """Mark a small function that is inlined into kernels, and is plain Python from Python."""
    return cast(F, _Inline(function))


def interleaved(function: F) -> F:
    """Have a function's loops work on two vectors by turns. It goes under `inline` or `kernel`.

    That pays where each step needs the result of the last, and the CPU would otherwise wait.
    It also keeps a short loop in vectors, where LLVM would spell out every step.
    """
    vars(function)[builds.INTERLEAVED] = True
    return function


def intrinsic(function: F) -> F:
    """Mark the Python twin of the LLVM code that has the same name in `intrinsics`."""
    return cast(F, _Intrinsic(function))


@intrinsic
def call_at(address: Long, first: object, second: Long, third: object) -> None:
    """Call the kernel at `address` with three records, the second given by its own address.

    The caller thus needs neither the callee's code nor the layout of that record. This is how
    one compiled engine serves every bot, each with settings of its own.
    """
    raise TypeError("call_at works only inside a kernel")


@intrinsic
def call_two_at(address: Long, first: object, second: object) -> None:
    """Like `call_at`, for a function of two records."""
    raise TypeError("call_two_at works only inside a kernel")
