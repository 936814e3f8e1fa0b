"""Whatever a command writes is whole or absent, and may be named anything."""

import errno
import os
import sys
from pathlib import Path

import pytest

import pinochle_sim as ps
from pinochle_sim._cli.main import main


@pytest.mark.parametrize(
    "command",
    [
        "stats run --list --out rows.csv",
        "stats run --by trump --out cut.parquet",
        "report run --out page.html",
        "export --cases 1 --out bid.mjs",
    ],
)
def test_a_full_disk_is_named_and_leaves_no_file(pinsim, monkeypatch, command):
    def full(file):
        if os.fstat(file).st_size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    ps.simulate(500, out="run")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        code, _, err = pinsim(*command.split())
    assert (code, [path.name for path in Path().iterdir()]) == (1, ["run"])
    assert "No space left on device. Make room" in err
    assert pinsim(*command.split()).code == 0


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("export --cases 1 --out out", 3),
        ("sweep boldness=0,10 --deals 10 --out out", 3),
        ("calibrate --audit simple --hands 2k --seed 1 --out out", 6),
    ],
)
def test_a_disk_that_fills_at_any_file_leaves_nothing_in_the_way(pinsim, command, files):
    def full(file):
        written.extend([file] * bool(os.fstat(file).st_size))
        if len(written) > room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    for room in range(files):  # noqa: B007 - `full` reads it.
        written = []
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(os, "fsync", full)
            code, _, err = pinsim(*command.split())
        assert (code, "No space left" in err, list(Path().glob("out/*"))) == (1, True, [])
    assert pinsim(*command.split()).code == 0


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere a name must be valid Unicode")
@pytest.mark.parametrize(
    "command",
    [
        "stats {} --by trump --out cut.csv",
        "stats {} --list --json",
        "report {}",
        "replay {} --hand 1",
        "compare {}.toml easy --deals 50 --out duel",
        "tournament {}.toml easy random --deals 50",
        "sweep bidding={}.toml,easy --deals 50 --out sweep",
    ],
)
def test_a_name_need_not_be_unicode(monkeypatch, capsysbinary, command):
    name = os.fsdecode(b"caf\xe9")
    Path(f"{name}.toml").write_text('bot = "standard:boldness=10"')
    ps.simulate(50, ns=f"{name}.toml", out=name)
    monkeypatch.setattr(sys, "argv", ["pinsim", *command.format(name).split()])
    with pytest.raises(SystemExit) as leaving:
        main()
    assert leaving.value.code == 0, capsysbinary.readouterr().err
