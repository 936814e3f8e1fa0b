"""Running JavaScript."""

import os
import shutil
import subprocess

import pytest

needs_node = pytest.mark.skipif(
    not shutil.which("node") and not os.environ.get("CI"), reason="Node.js is not installed"
)


def node(*arguments):
    done = subprocess.run(["node", *map(str, arguments)], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
