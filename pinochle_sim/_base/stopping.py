"""Letting a worker's slow work end early, so that Python can exit soon after Ctrl-C."""

import threading


class Stopped(BaseException):
    """Not an Exception, so that nothing takes it for a fault in a bot or a kernel."""


class _ThisThread(threading.local):
    stop = threading.Event()


_this_thread = _ThisThread()


def stop_on(stop: threading.Event) -> None:
    _this_thread.stop = stop


def check_stop() -> None:
    if _this_thread.stop.is_set():
        raise Stopped
