"""Kernels as one WebAssembly module, from the same LLVM code that runs here.

LLVM's object file needs no linker, if all the code is in it. It imports only its memory, its
stack pointer, and the table of functions through which `call_at` calls.
"""

import re
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm

from pinochle_sim._base.errors import PinsimError
from pinochle_sim._jit import key
from pinochle_sim._jit.ahead import compile_ahead, with_callees
from pinochle_sim._jit.compile import Kernel
from pinochle_sim._jit.loader import slot_for

_SOURCE = Path(__file__).read_bytes()
_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+bulk-memory-opt,+nontrapping-fptoint,+sign-ext,+mutable-globals"
_OF_THIS_CPU = re.compile(r'^target (triple|datalayout) = .*|"(target|tune)-\w+"="[^"]*"', re.M)


def to_wasm(exports: Mapping[str, Kernel[..., Any]]) -> bytes:
    """Each takes two addresses, for its result and for any exception, and then its arguments."""
    names = {kernel: name for name, kernel in exports.items()}
    for kernel in with_callees(exports.values()):
        names.setdefault(kernel, f"kernel{len(names)}")
    made_from = key.digest(_SOURCE, [(name, kernel.code_key) for kernel, name in names.items()])
    slot = slot_for(to_wasm, made_from)
    if not (module := slot.read()):
        compile_ahead(names)
        slot.write(module := _linked(names, exports))
    return module


def _linked(names: Mapping[Kernel[..., Any], str], exports: Container[str]) -> bytes:
    texts = [_renamed(kernel, names, is_export=name in exports) for kernel, name in names.items()]
    if any("<vscale x" in text for text in texts):  # LLVM would abort the whole process.
        raise PinsimError(
            "The code for this CPU has vectors of a kind that WebAssembly lacks. Set "
            "NUMBA_CPU_NAME=generic, and export again."
        )
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(
        features=_FEATURES, reloc="static", codemodel="default"
    )
    heading = f'target triple = "{_TRIPLE}"\ntarget datalayout = "{machine.target_data}"\n'
    module = llvm.parse_assembly(heading)
    for text in texts:
        module.link_in(llvm.parse_assembly(heading + text))
    return bytes(machine.emit_object(module))


def llvm_text(kernel: Kernel[..., Any]) -> str:
    """As it was optimised, with its helpers."""
    return str(llvm.parse_bitcode(kernel.code().bitcode))


def _renamed(
    kernel: Kernel[..., Any], names: Mapping[Kernel[..., Any], str], *, is_export: bool
) -> str:
    new = {each.symbol: names[each] for each in (kernel, *kernel.kernels_called)}
    text = re.sub(
        r'@"?([\w.$]+)"?', lambda at: f"@{new[at[1]]}" if at[1] in new else at[0], llvm_text(kernel)
    )
    export = f'"wasm-export-name"="{names[kernel]}"' * is_export
    text = re.sub(rf"^(define .*@{names[kernel]}\(.*) {{$", rf"\1 {export} {{", text, flags=re.M)
    return _OF_THIS_CPU.sub("", text)
