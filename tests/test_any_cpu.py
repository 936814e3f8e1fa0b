import json
import os
import subprocess
import sys
from pathlib import Path

from scripts import signature

NO_VECTORS = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_LOOP_VECTORIZE": "0"}


def test_plain_code_for_a_generic_cpu_plays_the_same():
    code = "import json; from scripts import signature; print(json.dumps(signature.play()))"
    env, root = os.environ | NO_VECTORS | {"NUMBA_OPT": "1"}, Path(signature.__file__).parents[1]
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, cwd=root)
    assert json.loads(printed) == json.loads(signature.PINNED.read_text())
