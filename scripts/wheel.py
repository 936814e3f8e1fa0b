"""Build the wheel, install it outside the checkout, and use it where conditions are poor.

Every command runs from a read-only install with no extras, and with a home that is a file. Every
path has a space, an accent and brackets. The checks run in order, and share one compile cache.
To save time, they borrow most kernels from the checkout's cache, which the tests have filled.
With `--build-only`, it checks just that the wheel holds every file.
"""

import json
import os
import shutil
import stat
import subprocess
import sys
import tempfile
import time
import venv
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pinochle_sim._jit import cache

ROOT = Path(__file__).parents[1]
HAND, DOUBLE_HAND = "A9.AATKQ.KQ9.AJ", "ATKQ.AATTKQJ.KQJJ.ATKQJ"
SIMULATE = "simulate --hands 2k --seed 1"
SMALLEST = "simulate --hands 2k --seed 1 --ns random --ew random"  # It has the least to compile.
BID = f"bid {HAND}"
COMPARE = "compare standard easy --deals 2k --seed 1"
NOT_UTF8 = (
    {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    {"PYTHONIOENCODING": "ascii"},
    {"PYTHONIOENCODING": "cp1252"},
)
_TIMEOUT = 600


class Install:
    def __init__(self, base: Path) -> None:
        self.base = base
        self.venv, self.cache, self.work = base / "venv", base / "cache", base / "work"
        self.bin = self.venv / ("Scripts" if os.name == "nt" else "bin")
        self.work.mkdir()
        self.inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "PINSIM_", "NUMBA_", "XDG_"))
        }
        home = base / "home"
        home.touch()
        self._env = self.inherited | {"HOME": str(home), "PINSIM_CACHE_DIR": str(self.cache)}
        self._launcher = _bound_by_permissions()

    def run(
        self,
        program: str,
        *arguments: str,
        stdout: int = subprocess.PIPE,
        env: dict[str, str] | None = None,
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self._launcher, str(self.bin / program), *arguments],
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            cwd=self.work,
            env=self._env | (env or {}),
            encoding="utf-8",
            errors="replace",
            timeout=_TIMEOUT,
        )

    def pinsim(self, command: str, **env: str) -> subprocess.CompletedProcess[str]:
        done = self.run("pinsim", *command.split(), env=env)
        assert done.returncode == 0, f"pinsim {command}, with {env}:\n{done.stderr}"
        return done

    def answer(self, command: str) -> tuple[dict[str, Any], bool]:
        """A command's JSON but for its folder, and whether it had to compile."""
        done = self.pinsim(f"{command} --json")
        return json.loads(done.stdout) | {"out": None}, "Compiling" in done.stderr


def _bound_by_permissions() -> list[str]:
    """Root may write anywhere, unless it gives that up."""
    launcher = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    return launcher if shutil.which("setpriv") and os.geteuid() == 0 else []


@contextmanager
def read_only(folder: Path) -> Iterator[None]:
    paths = [path for path in (folder, *folder.rglob("*")) if not path.is_symlink()]
    modes = {path: path.stat().st_mode for path in paths}
    for path, mode in modes.items():
        path.chmod(mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    try:
        yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


def _quietly(install: Install, *command: str | Path) -> None:
    done = subprocess.run(command, env=install.inherited, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def the_wheel_is_whole(install: Install) -> None:
    build = sys.executable, "-m", "build"  # By way of the sdist.
    _quietly(install, *build, "--outdir", install.base, ROOT)
    (wheel,) = install.base.glob("*.whl")
    sources = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "pinochle_sim").rglob("*.*")
        if path.suffix != ".pyc" and not path.name.startswith(".")
    }
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == sources, packed ^ sources


def the_wheel_installs(install: Install) -> None:
    (wheel,) = install.base.glob("*.whl")
    venv.create(install.venv, symlinks=os.name != "nt")
    pip = sys.executable, "-m", "pip", "--python", install.bin / "python"
    _quietly(install, *pip, "install", "-c", ROOT / "constraints.txt", wheel)


def the_install_is_the_one_in_use_and_is_read_only(install: Install) -> None:
    where = install.run("python", "-c", "import pinochle_sim as ps; open(ps.__file__, 'a')")
    assert "PermissionError" in where.stderr, "It can be written. As root, this needs setpriv."
    assert "site-packages" in where.stderr, where.stderr


def first_runs_at_once_agree_and_fill_the_cache(install: Install) -> None:
    with ThreadPoolExecutor() as pool:
        firsts = list(pool.map(install.answer, [f"{SMALLEST} --out é[{n}]" for n in range(2)]))
    later, compiled = install.answer(f"{SMALLEST} --out run")
    assert firsts == [(later, True)] * 2, firsts
    assert (later["hands"], compiled) == (2000, False)


def compare_and_every_shipped_model_work(install: Install) -> None:
    for build in cache.builds():
        shutil.copytree(build.path, install.cache / build.path.name, dirs_exist_ok=True)
    assert install.answer(SIMULATE)[0]["hands"] == 2000
    assert install.answer(COMPARE)[0]["ci_low"] > 0
    for passed in (0, 3, 4):
        assert install.answer(f"{BID} --pass-cards {passed} --effort quick")[0]["trump"] == "H"
    assert install.answer(f"{BID} --table club --effort quick")[0]["table"] == "club"
    for table in ("standard", "club", "mixed"):
        asked = f"bid {DOUBLE_HAND} --deck double --table {table} --effort quick"
        assert install.answer(asked)[0]["trump"] == "H"
    assert install.answer("simulate --hands 10 --ns learned --out learnt")[0]["hands"] == 10
    install.pinsim("export --cases 5 --out js")
    assert list((install.work / "js").glob("*.mjs"))


def a_report_asks_for_its_extra(install: Install) -> None:
    done = install.run("pinsim", "report", "run")
    assert (done.returncode, "plots extra" in done.stderr) == (2, True), done.stderr


def mypy_sees_the_types(install: Install) -> None:
    program = "import pinochle_sim as ps\nreveal_type(ps.count_meld('AS', trump='H').total + 1)"
    (install.work / "mine.py").write_text(program, encoding="utf-8")
    mypy = [sys.executable, "-m", "mypy", "--python-executable", str(install.bin / "python")]
    done = subprocess.run(
        [*mypy, "mine.py"], cwd=install.work, env=install.inherited, capture_output=True, text=True
    )
    assert (done.returncode, 'int"' in done.stdout) == (0, True), done.stdout + done.stderr


def a_terminal_need_not_be_utf8(install: Install) -> None:
    def check(env: dict[str, str]) -> None:
        for command in ("--help", SIMULATE, BID, COMPARE):
            done = install.pinsim(command, **env)
            assert done.stdout, (command, env)
            assert "\\u" not in done.stdout, done.stdout
            assert "Compiling" not in done.stderr, (command, env)

    with ThreadPoolExecutor() as pool:
        list(pool.map(check, NOT_UTF8))


def a_reader_may_leave_early(install: Install) -> None:
    reader, writer = os.pipe()
    os.close(reader)
    for command in (SIMULATE, "stats é[0]", "stats é[0] --json", "odds --table totals", "bots"):
        done = install.run("pinsim", *command.split(), stdout=writer)
        assert (done.returncode, done.stderr) == (1, ""), (command, done)
    os.close(writer)


def a_read_only_cache_is_used(install: Install) -> None:
    with read_only(install.cache):
        assert not install.answer(BID)[1]


def a_damaged_cache_mends_itself(install: Install) -> None:
    before, _ = install.answer(SMALLEST)
    for number, file in enumerate(
        sorted(install.cache.glob("*/*"), key=lambda f: f.stat().st_size)[-4:]
    ):
        code = file.read_bytes()
        half = len(code) // 2
        zeroed = code[:half] + bytes(1000) + code[half + 1000 :]
        file.write_bytes((b"", code[:half], code[::-1], zeroed)[number])
    assert install.answer(SMALLEST) == (before, True)
    assert install.answer(SMALLEST) == (before, False)


def the_cache_can_be_cleared(install: Install) -> None:
    held = install.answer("cache")[0]["bytes"]
    assert install.answer("cache --clear")[0]["freed_bytes"] == held > 0
    assert not any(install.cache.iterdir())


def no_cache_is_needed(install: Install) -> None:
    done = install.pinsim(f"{BID} --effort quick --json", PINSIM_CACHE_DIR="")
    assert json.loads(done.stdout)["trump"] == "H"
    assert "Set PINSIM_CACHE_DIR" in done.stderr, done.stderr


CHECKS = (
    the_install_is_the_one_in_use_and_is_read_only,
    first_runs_at_once_agree_and_fill_the_cache,
    a_damaged_cache_mends_itself,
    compare_and_every_shipped_model_work,
    a_report_asks_for_its_extra,
    mypy_sees_the_types,
    a_terminal_need_not_be_utf8,
    a_reader_may_leave_early,
    a_read_only_cache_is_used,
    the_cache_can_be_cleared,
    no_cache_is_needed,
)


@contextmanager
def reported(name: str) -> Iterator[None]:
    start = time.monotonic()
    yield
    print(f"ok {time.monotonic() - start:4.0f} s  {name.replace('_', ' ')}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="pinsim é [wheel] ") as base:
        install = Install(Path(base))
        with reported(the_wheel_is_whole.__name__):
            the_wheel_is_whole(install)
        if sys.argv[1:] == ["--build-only"]:
            return
        with reported(the_wheel_installs.__name__):
            the_wheel_installs(install)
        with read_only(install.venv):
            for check in CHECKS:
                with reported(check.__name__):
                    check(install)


if __name__ == "__main__":
    main()
