"""These run a copy of the package, so that they can edit it and damage its cache."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pinochle_sim

PROBE = """
from pinochle_sim._jit.compile import kernel
from pinochle_sim._rules.cards import nth_suit

@kernel
def probe(number: int) -> int:
    return nth_suit(number)
"""


@pytest.fixture
def probe(tmp_path):
    shutil.copytree(Path(pinochle_sim.__file__).parent, "pinochle_sim")
    Path("pinochle_sim/_engine/probe.py").write_text(PROBE)

    def run(cache=tmp_path / "cache"):
        """The probe's result, and whether it had to be compiled."""
        code = "from pinochle_sim._engine.probe import probe; print(probe(0))"
        env = os.environ | {"PINSIM_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return int(done.stdout), "Compiling" in done.stderr

    return run


def test_editing_a_callee_in_another_file_never_runs_stale_code(probe):
    assert probe() == (63, True)
    assert probe() == (63, False)
    callee = Path("pinochle_sim/_rules/cards.py")
    callee.write_text(f"# A comment.\n{callee.read_text()}\nMESSAGE = 'Words.'\n")
    assert probe() == (63, False)
    callee.write_text(callee.read_text().replace("return SPADES << len", "return HEARTS << len"))
    assert probe() == (63 << 6, True)


def test_a_damaged_cache_mends_itself_in_one_run(probe):
    probe()
    (file,) = Path("cache").glob("*/*probe*")
    file.write_bytes(file.read_bytes()[:2000])
    assert probe() == (63, True)
    assert probe() == (63, False)


def test_no_cache_folder_is_needed(probe):
    Path("file").touch()
    assert probe(cache=Path("file/cache").absolute()) == (63, True)


def test_stray_files_change_nothing(probe):
    code = "from pinochle_sim._base.source_hash import SOURCE_HASH; print(SOURCE_HASH)"
    before = subprocess.check_output([sys.executable, "-B", "-c", code])
    probe()
    Path("pinochle_sim/_rules/._cards.py").write_bytes(b"\0\5\x16\7\xff\xfe")
    Path("pinochle_sim/_rules/cards (copy).py").write_bytes(b"# \xe9")
    Path("pinochle_sim/_rules/.#cards.py").symlink_to("somebody@somewhere.123")
    Path("pinochle_sim/_rules/folder.py").mkdir()
    assert probe() == (63, False)
    assert subprocess.check_output([sys.executable, "-B", "-c", code]) == before


def test_numbas_file_of_settings_is_in_the_key(probe):
    probe()
    Path(".numba_config.yaml").write_text("boundscheck: 1\n")
    assert [probe(), probe()] == [(63, True), (63, False)]


def test_a_damaged_helper_is_compiled_again(probe):
    probe()
    for file in Path("cache").glob("*/*"):
        file.write_bytes(file.read_bytes()[:200])
    assert probe() == (63, True)


def test_a_helper_process_leaves_code_that_runs_here(probe, tmp_path):
    caller = "\n@kernel\ndef caller(number: int) -> int:\n    return probe(number) + 1\n"
    Path("pinochle_sim/_engine/probe.py").write_text(PROBE + caller)
    env = os.environ | {"PINSIM_CACHE_DIR": str(tmp_path / "cache")}
    names = json.dumps([["pinochle_sim._engine.probe", "caller", {}]])
    subprocess.run([sys.executable, "-m", "pinochle_sim._jit.ahead", names], env=env, check=True)
    assert probe() == (63, True)  # The helper needed none of the callee's code.
    code = "from pinochle_sim._engine.probe import caller; print(caller(0))"
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("64\n", "")
