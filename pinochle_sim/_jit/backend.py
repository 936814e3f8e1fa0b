"""How Numba is driven. It is imported only when something has to compile."""

import inspect
import re
import typing
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

import llvmlite.binding
import llvmlite.ir
import numba
from numba import types
from numba.core import cgutils
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, Flags, compile_extra
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import register_pass
from numba.core.lowering import Lower
from numba.core.registry import cpu_target
from numba.core.typed_passes import NativeLowering
from numba.core.typing.templates import ConcreteTemplate
from numba.core.untyped_passes import DeadBranchPrune, WithLifting

from pinochle_sim._base.errors import PinsimError
from pinochle_sim._jit import builds
from pinochle_sim._jit import structs as records
from pinochle_sim._jit.loader import slot_for

lock = global_compiler_lock
LOOP_LABEL = "pinsim.loop"
_BY_TURNS = ["llvm.loop.interleave.count", cgutils.int32_t(2)], ["llvm.loop.unroll.disable"]

if numba.config.DISABLE_JIT:
    raise PinsimError("pinsim plays hands only as compiled code. Unset NUMBA_DISABLE_JIT.")


# Kernels allocate nothing and divide only by constants, so they need neither reference counts nor
# checks for zero. Either would keep a loop from being vectorised.
_LEAN = {"_nrt": False, "error_model": "numpy", "nopython": True, "no_rewrites": True}
_LEAN |= {"no_cfunc_wrapper": True, "no_cpython_wrapper": True}  # `loader` calls them itself.


def compile_inline(function: Callable[..., Any], code_key: str) -> Any:
    """Numba's type for a helper. Its LLVM code is cached, since many kernels copy it in."""
    slot = slot_for(function, code_key)
    if not (code := slot.read()):
        slot.write(code := _bitcode(function))
    name, _, bitcode = code.partition(b"\0")
    return external_function(function, name.decode(), _Bitcode(bitcode))


def _bitcode(function: Callable[..., Any]) -> bytes:
    """Its name in LLVM, a zero, and its module."""
    result = _optimised(function, forceinline=True)
    module = result.library._get_module_for_linking()
    return f"{result.fndesc.llvm_func_name}\0".encode() + bytes(module.as_bitcode())


def _optimised(function: Callable[..., Any], *, forceinline: bool) -> Any:
    signature, flags = _signature(function), Flags()
    cpu_target.options.parse_as_flags(flags, _LEAN | {"forceinline": forceinline})
    flags.no_compile = True
    contexts = cpu_target.typing_context, cpu_target.target_context
    takes: Any = function, signature.args, signature.return_type, flags, {}
    with lock:
        result = compile_extra(*contexts, *takes, pipeline_class=LaneCompiler)
        result.library.finalize()
    return result


class _Bitcode:
    """As much of a library as Numba needs to link it into another."""

    _reload_init = ()

    def __init__(self, bitcode: bytes) -> None:
        self._module = llvmlite.binding.parse_bitcode(bitcode)

    def _ensure_finalized(self) -> None:
        pass

    def _get_module_for_linking(self) -> Any:
        return self._module


def compile_kernel(function: Callable[..., Any], symbol: str) -> tuple[bytes, bytes]:
    """An object file and the same as LLVM bitcode. They offer only one function, as `symbol`."""
    result = _optimised(function, forceinline=False)
    module, machine = result.library._final_module, result.library.codegen._tm
    module.get_function(result.fndesc.llvm_func_name).name = symbol
    for value in (*module.functions, *module.global_variables):
        assert not value.name.startswith("numba.dynamic"), "such an address cannot be cached"
        if not value.is_declaration and value.name != symbol:
            value.linkage = "internal"
    passes = llvmlite.binding.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    tuning = llvmlite.binding.create_pipeline_tuning_options()
    passes.run(module, llvmlite.binding.create_pass_builder(machine, tuning))
    bitcode = module.as_bitcode()  # First, since making machine code changes the module.
    return machine.emit_object(module), bitcode


def external_function(function: Callable[..., Any], symbol: str, body: object = None) -> Any:
    """Numba's type for a function that is called by its symbol.

    A helper's `body` is linked into each caller. A kernel is found when its caller loads.
    """
    parameters = inspect.signature(function)
    signature = _signature(function).replace(pysig=parameters)

    class Template(ConcreteTemplate):  # type: ignore[misc]
        key = symbol

        def apply(self, args: Any, kws: Any) -> Any:
            return self._select(
                [signature], parameters.bind(*args, **kws).args if kws else args, {}
            )

    def call(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        context.add_linking_libs([body] if body else [])
        convention, result, takes = context.call_conv, signature.return_type, signature.args
        kind = convention.get_function_type(result, takes)
        callee = cgutils.get_or_insert_function(builder.module, kind, symbol)
        status, value = convention.call_function(builder, callee, result, takes, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value

    cpu_target.target_context.insert_func_defn([(call, symbol, signature.args)])
    return types.Function(Template)


def compile_foreign(function: Callable[..., Any], *arguments: Any) -> Any:
    """Compile a user's function. It may allocate, and a bad index raises instead of crashing."""
    signature = types.none(*map(_numba_type, arguments))
    options = {"error_model": "numpy", "boundscheck": True, "nogil": True}
    return numba.njit(signature, pipeline_class=LaneCompiler, **options)(function)


def writes_to_first_argument(compiled: Any) -> bool:
    """Whether it might, by what LLVM could prove."""
    (result,) = compiled.overloads.values()
    _, _, first, *_ = result.library.get_function(result.fndesc.llvm_func_name).arguments
    return not {b"readonly", b"readnone"} & set(first.attributes)


def complaint(error: Exception, file: str) -> tuple[str, int | None]:
    """The gist of one of Numba's long errors, and the line of `file` that it points to."""
    text = re.sub(r"\x1b\[[\d;]*m|Struct\(.*\)(?=\W*$)", "", str(error), flags=re.MULTILINE)
    lines = [line.strip(" >") for line in text.splitlines() if line.strip(" >")]
    gist = next((line for line in lines if not line.startswith("Failed in")), repr(error))
    found = re.search(rf'{re.escape(Path(file).name)}", line (\d+)', text)
    return gist[:200].rstrip(": "), int(found[1]) if found else None


def address_of(compiled: Any) -> int:
    (result,) = compiled.overloads.values()
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def type_of(compiled: Any) -> Any:
    """Numba's type for an intrinsic."""
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(compiled)


class _WideLower(Lower):  # type: ignore[misc]
    """Asks for the widest vectors. On Intel CPUs LLVM would use only half of each register."""

    def pre_lower(self) -> None:
        super().pre_lower()
        # llvmlite's own `add` admits only the attributes on its list.
        set.add(self.builder.function.attributes, '"prefer-vector-width"="512"')

    def lower_block(self, block: Any) -> None:
        """Label each loop with its place in the source. LLVM keeps that, and adds what it did."""
        super().lower_block(block)
        for header, body in self._loops.items():
            if block in body and header in block.terminator.get_targets():
                self.builder.block.terminator.set_metadata("llvm.loop", self._labels[header])

    @cached_property
    def _loops(self) -> dict[int, list[Any]]:
        loops = compute_cfg_from_blocks(self.blocks).loops()
        return {header: [self.blocks[at] for at in loop.body] for header, loop in loops.items()}

    @cached_property
    def _labels(self) -> dict[int, Any]:
        labels = {}
        for header in self._loops:
            code = self.func_ir.func_id.code
            line = self.blocks[header].terminator.loc.line - code.co_firstlineno
            place = f"{LOOP_LABEL} {self.fndesc.modname}:{code.co_name}:{line}"
            operands = [self.module.add_metadata([place])]
            if builds.INTERLEAVED in vars(self.func_ir.func_id.func):
                operands += map(self.module.add_metadata, _BY_TURNS)
            label = llvmlite.ir.MDValue(self.module, operands, str(len(self.module.metadata)))
            label.operands = (label, *operands)  # LLVM knows a loop's label by this.
            labels[header] = label
        return labels


@register_pass(mutates_CFG=True, analysis_only=False)
class _WideLowering(NativeLowering):  # type: ignore[misc]
    _name = "pinsim_wide_lowering"
    lowering_class = _WideLower


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    """It stops at optimised LLVM code, and hands nothing to Numba's own engine."""

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _InlineLibrary(_KernelLibrary):
    """A helper is still optimised once. Without that, the bidding kernels are not vectorised."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class LaneCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        if self.state.flags.no_compile:
            library = _InlineLibrary if self.state.flags.forceinline else _KernelLibrary
            name = self.state.func_id.func_qualname
            self.state.library = library(self.state.targetctx.codegen(), name)
        # Promise LLVM that a kernel's arguments do not overlap, like C's `restrict`.
        self.state.flags.noalias = not self.state.flags.forceinline
        (pipeline,) = super().define_pipelines()
        pipeline.passes = [
            (_WideLowering if step is NativeLowering else step, description)
            for step, description in pipeline.passes
        ]
        if builds.FLAG in self.state.func_id.code.co_names:  # What it turns off is not compiled.
            pipeline.add_pass_after(DeadBranchPrune, WithLifting)
            pipeline.finalize()
        return [pipeline]


def _signature(function: Callable[..., Any]) -> Any:
    hints = typing.get_type_hints(function, include_extras=True)
    result = _numba_type(hints.pop("return"))
    return result(*map(_numba_type, hints.values()))


def _numba_type(hint: Any) -> Any:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint is type(None):
        return types.none
    if hint is bytes:
        return numba.typeof(b"")
    if hint is records.Bytes:
        return types.Array(types.uint8, 1, "C")
    if origin is tuple:
        return types.Tuple([_numba_type(argument) for argument in arguments])
    if origin is records.Structs:
        return types.Array(_numba_type(arguments[0]), 1, "C")
    if isinstance(hint, type) and issubclass(hint, tuple):
        fields = typing.get_type_hints(hint, include_extras=True).values()
        return types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)
    return numba.from_dtype(records.dtype_of(hint))
