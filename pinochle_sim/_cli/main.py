"""The way in and the ways out: every failure becomes a sentence and an exit code."""

import atexit
import errno
import gc
import os
import sys
from contextlib import suppress
from typing import NoReturn

from pinochle_sim._base.errors import InputError, PinsimError
from pinochle_sim._base.files import BOT_MODULE_PREFIX
from pinochle_sim._cli import streams

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
"""Imports and the compiler make many objects and little garbage, so 700 would be a waste."""
_READER_LEFT = errno.EINVAL if os.name == "nt" else errno.EPIPE


def main() -> None:
    # The workers already use every core, and idle BLAS threads spin at start-up.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(_skip_last_collection)
    streams.prepare()
    try:
        from pinochle_sim._cli.app import app

        app(prog_name="pinsim")
    except KeyboardInterrupt:
        _leave_at_once()
    except SystemExit as leaving:
        if leaving.code == INTERRUPTED:
            _leave_at_once()
        raise
    except PinsimError as error:
        _fail(str(error), BAD_INPUT if isinstance(error, InputError) else FAILED)
    except BaseException as error:  # A panic in polars is no Exception.
        if os.environ.get("PINSIM_TRACEBACK"):
            raise
        _check_output()
        _fail(f"{type(error).__name__}: {error}. Set PINSIM_TRACEBACK=1 to see where.", FAILED)
    finally:
        _flush()


def _skip_last_collection() -> None:
    """It takes a quarter of a short run. Only a user's bot could have anything left to finalise."""
    if not any(name.startswith(BOT_MODULE_PREFIX) for name in sys.modules):
        gc.freeze()


def _check_output() -> None:
    if error := streams.flush(sys.stdout):
        if error.errno == _READER_LEFT:
            sys.exit(FAILED)
        _fail(f"Cannot write the output: {error.strerror}. Send it somewhere else.", FAILED)


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        streams.flush(stream)


def _fail(message: str, code: int) -> NoReturn:
    with suppress(OSError):
        print(f"Error: {message}", file=sys.stderr)
    sys.exit(code)


def _leave_at_once() -> NoReturn:
    """Python's own exit would wait for a worker that is still compiling."""
    _flush()
    os._exit(INTERRUPTED)
