"""The version, help, completion and `pinsim cache`."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest
from typer.main import get_command

import pinochle_sim as ps
from pinochle_sim._advice.export import hint_entries
from pinochle_sim._cli.app import app
from pinochle_sim._engine.schedule import play_blocks
from pinochle_sim._jit import cache
from pinochle_sim._jit.ahead import every_kernel

COMMANDS = get_command(app).commands


def test_the_version(pinsim):
    assert pinsim("--version") == (0, f"pinsim {ps.__version__}\n", "")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_no_python_types(pinsim, command):
    code, out, _ = pinsim(*command.split(), "--help")
    assert (code, re.findall(r"<(?:bool|str|int|float|list)", out)) == (0, [])


def test_help_gives_defaults_in_one_style(pinsim, monkeypatch):
    monkeypatch.setattr("typer.rich_utils.MAX_WIDTH", 200)
    out = pinsim("tune", "--help").out
    assert "Default: tuned.toml." in out
    assert "[default" not in out


def test_every_option_that_takes_a_value_names_it():
    unnamed = [
        (name, option.name)
        for name, command in COMMANDS.items()
        for option in command.params
        if option.param_type_name == "option" and not option.is_flag and not option.metavar
    ]
    assert unnamed == []


@pytest.mark.parametrize(
    ("typed", "offered"), [("pinsim sim", "simulate"), ("pinsim bid --auc", "--auction")]
)
def test_completion(pinsim, monkeypatch, typed, offered):
    monkeypatch.setenv("_PINSIM_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", typed)
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ")))
    assert pinsim() == (0, f"{offered}\n", "")


def test_completion_for_powershell_leaves_its_execution_policy_alone(pinsim, monkeypatch):
    (shell := Path("pwsh")).write_text('#!/bin/sh\necho "$@" >> asked; cat >> asked')
    shell.chmod(0o755)
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=os.pathsep)
    monkeypatch.setattr("shellingham.detect_shell", lambda: ("pwsh", "pwsh"))
    assert pinsim("--install-completion").code == 0
    assert "Register-ArgumentCompleter" in Path("asked").read_text()
    assert "ExecutionPolicy" not in Path("asked").read_text()


@pytest.fixture
def root(tmp_path, monkeypatch):
    """A cache of two kernels, in 5,000 bytes."""
    monkeypatch.setenv("PINSIM_CACHE_DIR", "my [cache]")
    for name in ("_engine.deal", "_engine.play"):
        cache.Slot(name, "key", str(tmp_path)).write(bytes(2468))
    return Path("my [cache]").absolute()


def test_the_cache_is_shown(pinsim, root):
    shown = json.loads(pinsim("cache", "--json").out)
    assert (shown["folder"], shown["bytes"]) == (str(root), 5000)
    assert [(build["part"], build["kernels"]) for build in shown["builds"]] == [("engine", 2)]
    assert f"5.0 kB of compiled code is kept in {root}" in pinsim("cache").out


def test_clearing_removes_only_pinsims_own_folders(pinsim, root):
    others = {root / "kernels-mine", root / "photos"}
    for folder in others:
        folder.mkdir()
    cleared = json.loads(pinsim("cache", "--clear", "--json").out)
    assert (cleared["freed_bytes"], cleared["bytes"], cleared["builds"]) == (5000, 0, [])
    assert set(root.iterdir()) == others
    assert pinsim("cache", "--clear").out == f"There is no compiled code in {root}\n"


def test_a_cache_that_cannot_be_cleared_says_so(pinsim, root, monkeypatch):
    monkeypatch.setattr(shutil, "rmtree", lambda *_, **__: None)
    code, out, err = pinsim("cache", "--clear")
    assert (code, out) == (1, "")
    assert f"Cannot remove '{root}" in err


def test_a_warm_cache_holds_every_kernel_for_both_decks(monkeypatch):
    asked = []
    ps.simulate(1)
    every_kernel()  # So that no module takes the stand-in as it is imported.
    monkeypatch.setattr("pinochle_sim._jit.ahead.compile_ahead", asked.extend)
    ps.cache(warm=True)
    assert {play_blocks, play_blocks.for_two_copies, hint_entries.estimate} <= set(asked)
