"""Compiling all that a feature needs in one go, on every core.

Numba compiles one function at a time, so other processes help by filling the cache. This one works
from the start of the list and they from its end, until they meet. None waits for another.
"""

import gc
import json
import os
import pkgutil
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from pinochle_sim._base.counts import usable_cores
from pinochle_sim._jit.cache import watcher
from pinochle_sim._jit.compile import Kernel

AnyKernel = Kernel[..., Any]

_LOADING = threading.RLock()
_KERNELS_FOR_A_HELPER = 3
"""A helper takes as long to start as a few kernels take to compile."""


def compile_ahead(kernels: Iterable[AnyKernel]) -> None:
    """These builds, and every kernel that they call."""
    with _LOADING:
        _compile([each for each in with_callees(kernels) if not each.loaded_at])


def _compile(wanted: Sequence[AnyKernel]) -> None:
    missing = [each for each in wanted if not each.slot.is_filled]
    can_share = all(each.slot.writable for each in missing)
    helpers = min(usable_cores() - 1, len(missing) // _KERNELS_FOR_A_HELPER) * can_share
    watch = watcher.get() if missing else None
    with ExitStack() as running:
        for number in range(helpers):
            _start_helper(missing[::-1][number::helpers], running)
        for each in wanted:
            if watch and each in missing:
                each.slot.announce_compiling()
                watch(sum(other.slot.is_filled for other in missing), len(missing))
            each.load()
    if watch:
        watch(len(missing), len(missing))


def every_kernel() -> list[AnyKernel]:
    """Of the whole package. A module that needs a library that is not installed has none."""
    found: list[AnyKernel] = []
    for module in pkgutil.walk_packages([str(Path(__file__).parents[1])], "pinochle_sim."):
        with suppress(ImportError):
            members = {} if module.name.endswith("__main__") else vars(import_module(module.name))
            found += (each for each in members.values() if isinstance(each, Kernel))
    return list(dict.fromkeys(found))


def with_callees(kernels: Iterable[AnyKernel]) -> list[AnyKernel]:
    """Each comes after those that it calls."""

    found: dict[AnyKernel, None] = {}

    def add(kernels: Iterable[AnyKernel]) -> None:
        for kernel in kernels:
            if kernel not in found:
                add(sorted(kernel.kernels_called, key=lambda each: each.function.__name__))
                found[kernel] = None

    add(kernels)
    return list(found)


def _start_helper(kernels: Sequence[AnyKernel], running: ExitStack) -> None:
    """If it fails, this process just does the work."""
    names = [(k.function.__module__, k.function.__name__, k.constants) for k in kernels]
    path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    command = sys.executable, "-P", "-m", __name__, json.dumps(names)
    env, quiet = os.environ | {"PYTHONPATH": os.pathsep.join(path)}, subprocess.DEVNULL
    with suppress(OSError):
        helper = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, env=env)
        running.callback(helper.wait)
        running.callback(helper.kill)


def _help(names: list[tuple[str, str, dict[str, int]]]) -> None:
    gc.disable()  # It makes many objects, and will not live long.
    for module, name, constants in names:
        kernel = getattr(import_module(module), name)
        for constant in constants.items():
            kernel = (
                kernel if constant in kernel.constants.items() else kernel.with_constant(*constant)
            )
        kernel.code()


if __name__ == "__main__":
    _help(json.loads(sys.argv[1]))
