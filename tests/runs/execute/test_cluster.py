"""Runs on a real cluster."""

import platform
import shutil
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cloudpickle
import pytest
from distributed import Client

import pinochle_sim as ps
from pinochle_sim._bots.bot import built_in
from pinochle_sim._rules.options import Options
from pinochle_sim._runs.execute import cluster as clusters
from pinochle_sim._runs.execute import remote
from pinochle_sim._runs.execute.jobs import execute
from pinochle_sim._runs.plan import Plan
from pinochle_sim._runs.simulate import Simulation
from pinochle_sim._runs.store.writer import Writer
from tests.cluster import HOST, Cluster
from tests.runs.store.test_resume import contents

PACKAGE = Path(ps.__file__).parent


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        cluster.workers = cluster.add_workers(2)
        yield cluster


def play(plan, out, address, watch):
    job = Simulation(plan, "hands")
    return execute(job, Writer(out, job.manifest()), address, watch)


def usual_plan(hands):
    return Plan("hands", hands, 1, Options(), (built_in("standard", Options()),) * 4)


def test_both_commands_give_the_same_bytes_as_threads(cluster, pinsim):
    for command in ("simulate --matches 40k", "compare standard easy --deals 70k --top 2"):
        for out, place in (("here", ""), ("there", f"--scheduler {cluster.address}")):
            assert pinsim(*f"{command} --seed 1 --out {out} {place}".split()).code == 0
        assert contents("there") == contents("here")
        shutil.rmtree("here"), shutil.rmtree("there")


def test_a_bots_files_and_model_are_shipped(cluster):
    Path("bots/habits").mkdir(parents=True)
    Path("bots/habits/choosing.py").write_text("def lowest(cards):\n    return cards[-1]\n")
    Path("bots/mine.py").write_text(
        "from habits.choosing import lowest\ndef play(view):\n    return lowest(view.legal)\n"
    )
    shutil.copy(PACKAGE / "_search/bid_model/models/pass-4.json", "model.json")
    shutil.copy(PACKAGE.parent / "examples/compiled_bot.py", "bots")
    plan = {"ns": "bots/mine.py:estimator=model.json", "ew": "bots/compiled_bot.py", "seed": 2}
    ps.simulate(60, out="here", **plan)
    ps.simulate(60, out="there", scheduler=cluster.address, **plan)
    assert contents("there") == contents("here")


LATE = "def play(view):\n    import taste\n    return view.legal[taste.PLACE]\n"
BY_NAME = (
    "import importlib\ntaste = importlib.import_module('taste')\n"
    "def play(view):\n    return view.legal[taste.PLACE]\n"
)


def test_each_job_gets_its_own_modules_however_it_imports_them(cluster):
    scores = []
    for folder, code, place in (("a", LATE, 0), ("b", LATE, -1), ("c", BY_NAME, 0)):
        Path(folder).mkdir()
        Path(folder, "taste.py").write_text(f"PLACE = {place}")
        Path(folder, "bot.py").write_text(code)
        for scheduler in (None, cluster.address):
            run = ps.simulate(40, ns=f"{folder}/bot.py", seed=2, scheduler=scheduler)
            scores.append(run.hands.collect()["score_ns"].to_list())
    assert scores[0] == scores[1] == scores[4] == scores[5] != scores[2] == scores[3]


def test_a_bots_fault_is_told_as_it_is_at_home(cluster):
    Path("bad.py").write_text("def play(view):\n    return 1 / 0\n")
    errors = []
    for scheduler in (None, cluster.address):
        with pytest.raises(ps.PinsimError, match=r"bad\.py, line 2") as error:
            ps.simulate(5, ns="bad.py", seed=3, scheduler=scheduler)
        errors.append(str(error.value))
    assert errors[0] == errors[1]


def test_a_data_file_is_not_shipped(cluster):
    Path("weights.txt").write_text("1")
    Path("mine.py").write_text("open('weights.txt').close()\ndef play(v):\n    return v.legal[0]\n")
    with pytest.raises(ValueError, match="no data files"):
        ps.simulate(5, ns="mine.py", scheduler=cluster.address)


def test_an_object_cannot_be_shipped(cluster):
    class Mine:
        def play(self, view):
            return view.legal[0]

    with pytest.raises(ValueError, match="sent only files"):
        ps.simulate(5, ns=Mine, scheduler=cluster.address)


@pytest.mark.slow
def test_a_worker_may_be_killed_in_the_middle(cluster):
    def kill_one(manifest):
        if manifest.chunks_done == 2:
            cluster.workers.pop().kill()

    play(usual_plan(3_000_000), "there", cluster.address, kill_one)
    ps.simulate(3_000_000, seed=1, out="here")
    assert len(cluster.workers) == 1
    assert contents("there") == contents("here")


def test_a_worker_with_other_code_is_refused_at_the_start_or_later(tmp_path):
    other = shutil.copytree(PACKAGE, "other/pinochle_sim", ignore=shutil.ignore_patterns("*.pyc"))
    Path(other, "_base/version.py").write_text('__version__ = "0.0.1"\n')
    with Cluster(tmp_path) as cluster:
        cluster.add_workers(1, PYTHONPATH=str(tmp_path / "other"))
        with pytest.raises(ps.PinsimError, match=f"different pinsim code, or none: tcp://{HOST}"):
            ps.simulate(5, out="run", scheduler=cluster.address)
        assert not Path("run").exists()

        with pytest.MonkeyPatch.context() as patch:
            # As if it joined late.
            patch.setattr(clusters.Cluster, "_check_workers", lambda _: None)
            with pytest.raises(ps.PinsimError, match="has joined the cluster has different"):
                ps.simulate(5, scheduler=cluster.address)


def test_so_is_a_worker_with_another_python(cluster, monkeypatch):
    monkeypatch.setattr(remote, "PYTHON", "3.99")
    with pytest.raises(ps.PinsimError, match=f"version of Python than 3.99: tcp://{HOST}"):
        ps.simulate(5, scheduler=cluster.address)
    monkeypatch.setattr(clusters.Cluster, "_check_workers", lambda _: None)
    theirs = platform.python_version().rpartition(".")[0]
    with pytest.raises(ps.PinsimError, match=f"has Python {theirs}, not 3.99"):
        ps.simulate(5, scheduler=cluster.address)


def test_no_bytecode_is_sent_which_another_python_would_crash_on(cluster, monkeypatch):
    def submit(client, function, *arguments, usual=Client.submit, **options):
        sent.append(cloudpickle.dumps((function, arguments)))
        return usual(client, function, *arguments, **options)

    sent = []
    monkeypatch.setattr(Client, "submit", submit)
    ps.simulate(5, scheduler=cluster.address)
    assert b"CodeType" in cloudpickle.dumps(submit)
    assert [b"CodeType" in task for task in sent] == [False, False]


@pytest.mark.slow
def test_an_adaptive_cluster_is_asked_for_a_worker_and_may_then_freeze(tmp_path, monkeypatch):
    def freeze(manifest):
        if manifest.chunks_done:
            monkeypatch.setattr(clusters, "SILENT_SECONDS", 1)
            cluster.scheduler.send_signal(signal.SIGSTOP)

    with Cluster(tmp_path) as cluster, ThreadPoolExecutor(1) as thread:
        playing = thread.submit(play, usual_plan(10**9), "run", cluster.address, freeze)
        with Client(cluster.address, set_as_default=False) as client:
            while not (playing.done() or client.sync(client.scheduler.adaptive_target)):
                time.sleep(0.05)
        cluster.add_workers(1)
        with pytest.raises(ps.PinsimError, match=r"has not answered for 1 seconds.*--resume"):
            playing.result()
    assert ps.load_run("run").hand_count > 0


@pytest.mark.slow
def test_a_run_outlives_its_scheduler(tmp_path, monkeypatch):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 1)
    with Cluster(tmp_path) as cluster:
        with monkeypatch.context() as patch:
            patch.setattr(clusters, "EMPTY_SECONDS", 0)
            with pytest.raises(ps.PinsimError, match="no worker for 0 seconds"):
                ps.simulate(5, scheduler=cluster.address)
        cluster.add_workers(1)
        with pytest.raises(ps.PinsimError, match="Lost the scheduler"):
            play(
                usual_plan(10**9),
                "run",
                cluster.address,
                lambda manifest: manifest.chunks_done and cluster.scheduler.kill(),
            )
    assert ps.load_run("run").hand_count > 0


@pytest.mark.parametrize("silent", [False, True])
def test_an_unreachable_scheduler_is_a_clear_error(pinsim, monkeypatch, silent):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 0.2)
    with socket.socket() as nobody:
        nobody.bind((HOST, 0))
        if silent:
            nobody.listen()
        address = f"{HOST}:{nobody.getsockname()[1]}"
        code, _, err = pinsim("simulate", "--scheduler", address, "--out", "run")
        ps.simulate(5, out="old")
        before = contents("old")
        pinsim("simulate", "--scheduler", address, "--out", "old", "--resume", "--hands", "9")
    assert (code, Path("run").exists(), contents("old")) == (1, False, before)
    assert f"Cannot reach a Dask scheduler at {address}" in err


@pytest.mark.parametrize("address", ["", HOST, f"{HOST}:99999", f"http://{HOST}:1", ":8786", 8786])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(ValueError, match="not a scheduler's address"):
        ps.simulate(5, scheduler=address)


def test_a_missing_extra_names_its_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ValueError, match=r'pip install ".\[cluster\]"'):
        ps.simulate(5, scheduler=f"{HOST}:1")


@pytest.mark.slow
def test_tls_needs_its_certificates():
    with socket.socket() as nobody:
        nobody.bind((HOST, 0))
        with pytest.raises(ValueError, match="needs certificates"):
            ps.simulate(5, scheduler=f"tls://{HOST}:{nobody.getsockname()[1]}")
