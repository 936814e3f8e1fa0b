"""The cache's files, with no compiler."""

import os

import pytest

from pinochle_sim._jit import cache

CODE = b"machine code" * 10


@pytest.fixture
def slot(monkeypatch):
    cache._open_folder.cache_clear()  # A process opens each folder once.
    monkeypatch.setenv("PINSIM_CACHE_DIR", "cache é [1]")
    yield lambda: cache.Slot("_engine.probe", "key", "toolchain")
    cache._open_folder.cache_clear()


def files():
    return list(cache.root().glob("*/*"))


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda b: b[:-1], lambda b: b[::-1], lambda b: b[:-1] + bytes([b[-1] ^ 1])],
    ids=["empty", "truncated", "garbage", "one bit"],
)
def test_a_damaged_kernel_is_never_given(slot, damage):
    slot().write(CODE)
    assert slot().read() == CODE
    (file,) = files()
    file.write_bytes(damage(file.read_bytes()))
    assert slot().read() is None


def test_a_failed_write_leaves_nothing(slot):
    slot().write(CODE)
    (file,) = files()
    file.unlink()
    file.mkdir()
    slot().write(CODE)
    assert (slot().read(), files()) == (None, [file])


def test_a_run_outlives_a_clearing(slot):
    opened = slot()
    cache.clear()
    opened.write(CODE)
    assert opened.read() == CODE


def test_a_run_may_change_its_working_folder(slot, monkeypatch):
    slot().write(CODE)
    monkeypatch.chdir("..")
    assert slot().read() == CODE


def test_only_pinsims_unused_folders_are_pruned(slot):
    old, recent, foreign = (cache.root() / f"kernels-{n}" for n in ("0" * 20, "1" * 20, "mine"))
    for folder in (old, recent, foreign):
        folder.mkdir(parents=True)
    for folder in (old, foreign):
        os.utime(folder, (0, 0))
    slot()
    assert (old.exists(), recent.exists(), foreign.exists()) == (False, True, True)


def test_a_kernel_that_goes_unused_is_pruned(slot):
    for name in ("stale", "key"):
        cache.Slot("_engine.probe", name, "toolchain").write(CODE)
    for file in files():
        os.utime(file, (0, 0))
    slot().read()
    cache._open_folder.cache_clear()
    slot()
    assert [file.stem for file in files()] == ["_engine.probe-key"]


def test_no_home_is_needed(slot, monkeypatch):
    def homeless(*_, **__):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.setattr(cache, "user_cache_path", homeless)
    monkeypatch.delenv("PINSIM_CACHE_DIR")
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    slot().write(CODE)
    assert (slot().writable, slot().read(), cache.builds()) == (False, None, [])
