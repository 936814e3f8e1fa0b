"""Kernels as one WebAssembly module, from the same LLVM code that runs here.

LLVM's object file needs no linker, if all the code is in it. It imports only its memory, its
stack pointer, and the table of functions through which `call_at` calls.
"""

import re
from collections.abc import Mapping
from typing import Any

import llvmlite.binding as llvm

from pinochle_sim._base.errors import PinsimError
from pinochle_sim._jit import backend
from pinochle_sim._jit.ahead import compile_ahead, with_callees
from pinochle_sim._jit.compile import Kernel

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+bulk-memory-opt,+nontrapping-fptoint,+sign-ext,+mutable-globals"
_OF_THIS_CPU = re.compile(r'^target (triple|datalayout) = .*|"(target|tune)-\w+"="[^"]*"', re.M)


def to_wasm(exports: Mapping[str, Kernel[..., Any]]) -> bytes:
    """Each takes two addresses, for its result and for any exception, and then its arguments."""
    names = {kernel: name for name, kernel in exports.items()}
    compile_ahead(names)
    for kernel in with_callees(exports.values()):
        names.setdefault(kernel, f"kernel{len(names)}")
    texts = [_renamed(kernel, names, is_export=name in exports) for kernel, name in names.items()]
    if any("<vscale x" in text for text in texts):  # LLVM would abort the whole process.
        raise PinsimError(
            "The code for this CPU has vectors of a kind that WebAssembly lacks. Set "
            "NUMBA_CPU_NAME=generic, and export again."
        )
    with backend.lock:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
            features=_FEATURES, reloc="static", codemodel="default"
        )
        heading = f'target triple = "{_TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
        module = llvm.parse_assembly(heading)
        for text in texts:
            module.link_in(llvm.parse_assembly(heading + text))
        _drop_all_but(module, exports, machine)
        return bytes(machine.emit_object(module))


def _renamed(
    kernel: Kernel[..., Any], names: Mapping[Kernel[..., Any], str], *, is_export: bool
) -> str:
    text, own = backend.optimised_code(kernel.compile())
    new = {own: names[kernel]} | {each.symbol: names[each] for each in kernel.kernels_called}
    text = re.sub(r'@"?([\w.$]+)"?', lambda at: f"@{new[at[1]]}" if at[1] in new else at[0], text)
    # Linking would drop a `linkonce` function that nothing yet calls.
    export = f'"wasm-export-name"="{names[kernel]}"' * is_export
    start = rf"^define (?:linkonce_odr )?(.*@{names[kernel]}\(.*) {{$"
    text = re.sub(start, rf"define \1 {export} {{", text, flags=re.M)
    return _OF_THIS_CPU.sub("", text)


def _drop_all_but(module: Any, exports: Mapping[str, object], machine: Any) -> None:
    """Such as each kernel's wrapper for Python."""
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in exports:
            value.linkage = "internal"
    passes = llvm.create_new_module_pass_manager()
    passes.add_global_dead_code_eliminate_pass()
    passes.add_strip_dead_prototype_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
