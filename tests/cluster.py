"""A real Dask scheduler and workers, as processes on 127.0.0.1."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from distributed import Client

HOST = "127.0.0.1"
# Given a wildcard address, Dask would look up its route to a public one. This rules that out.
_DASK = f"""
import sys
def stay_local(event, arguments):
    if event == "socket.connect" and arguments[1][0] != {HOST!r}:
        raise RuntimeError(f"{{arguments[1]}} is not on this machine")
sys.addaudithook(stay_local)
from dask.cli import run_cli
run_cli()
"""
_LOCAL = ["--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0"]


class Cluster(ExitStack):
    """Its processes work in a folder of their own, so they share no file by accident."""

    def __init__(self, folder):
        super().__init__()
        self._folder = Path(folder)

    def __enter__(self):
        file = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(file))
        while self.scheduler.poll() is None:
            with suppress(OSError, ValueError):
                self.address = json.loads(file.read_text())["address"]
                return self
            time.sleep(0.05)
        raise RuntimeError("the scheduler did not start")

    def add_workers(self, count, **env):
        """Return their processes, once they have joined."""
        with Client(self.address, set_as_default=False) as client:
            before = set(client.nthreads())
            options = "--no-nanny", "--nthreads", "1", "--local-directory", str(self._folder)
            workers = [self._start("worker", self.address, *options, **env) for _ in range(count)]
            while len(set(client.nthreads()) - before) < count:
                if any(worker.poll() is not None for worker in workers):
                    raise RuntimeError("a worker did not start")
                time.sleep(0.05)
        return workers

    def _start(self, *arguments, **env):
        log = self.enter_context((self._folder / "dask.log").open("ab"))
        command = [sys.executable, "-c", _DASK, *arguments, *_LOCAL]
        process = subprocess.Popen(command, cwd=self._folder, env=os.environ | env, stderr=log)
        self.callback(process.wait)
        self.callback(process.kill)
        return process
