"""A real Dask scheduler and worker processes, on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import chdir, closing, contextmanager, suppress
from pathlib import Path

import distributed
import pytest
from process_kit import running
from slow_deals import BEGUN, ENDED, at_start, with_slow_deal
from support import wait_for_records, wait_until

import golfsolve
from golfsolve.work.cluster import pool as cluster_module

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
GOLF = golfsolve.rules()
SLOW_DEAL = 1_000_000_005
CLAIM_ANOTHER_PYTHON = """
import collections, sys, distributed.cli.dask_worker, distributed.http.worker.prometheus
fields = "major minor micro releaselevel serial"
sys.version_info = collections.namedtuple("Version", fields)(3, 99, 0, "final", 0)
"""


pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.filterwarnings("ignore::distributed.versions.VersionMismatchWarning"),
]


class Cluster:
    def __init__(self, folder):
        self.folder, self._processes = folder, []
        contact = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"), "it listens")
        self.address = json.loads(contact.read_text())["address"]

    def _start(self, *arguments, **environment):
        with (self.folder / f"dask-{len(self._processes)}.log").open("w") as log:
            command = [sys.executable, "-P", "-m", "dask", *arguments, *LOOPBACK]
            process = subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self.folder, env=os.environ | environment
            )
        self._processes.append(process)
        return process

    @contextmanager
    def worker(self, **environment):
        """Add a worker for the block. The scheduler has seen it come, and afterwards go."""
        with distributed.Client(self.address, set_as_default=False) as client:
            before = len(client.nthreads())
            options = ["--nthreads", "1", "--no-nanny"]
            process = self._start("worker", self.address, *options, **environment)
            client.wait_for_workers(before + 1, timeout=120)
        try:
            yield process
        finally:
            process.kill()
            if self.scheduler.poll() is None:
                with distributed.Client(self.address, set_as_default=False) as client:
                    wait_until(lambda: len(client.nthreads()) == before, "the worker has gone")

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The tests share a scheduler and one worker, for which `SLOW_DEAL` takes for ever."""
    folder = tmp_path_factory.mktemp("cluster")
    with chdir(folder):
        environment = with_slow_deal(SLOW_DEAL)
    with closing(Cluster(folder)) as shared, shared.worker(**environment):
        yield shared


def test_the_same_answers_as_a_local_run(cluster, cli):
    printed = cli("winrate --count 300 --scores --json --scheduler", cluster.address).stdout
    local = golfsolve.winrate(GOLF, 300, scores=True, jobs=1).to_json()
    assert json.loads(printed) | {"seconds": 0} == local | {"seconds": 0}


@pytest.mark.slow
def test_the_same_bank_as_a_local_run_when_a_worker_is_killed(cluster):
    def kill_the_worker(report):
        if 0 < report.done < 1000:
            doomed.kill()
            doomed.wait()

    with cluster.worker() as doomed:
        scheduler = cluster.address
        golfsolve.generate(GOLF, 1000, out="remote", scheduler=scheduler, progress=kill_the_worker)
        assert doomed.returncode is not None
    golfsolve.generate(GOLF, 1000, out="local", jobs=1)
    assert Path("remote").read_bytes() == Path("local").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "code", "found"),
    [
        ("golfsolve/__init__.py", "raise ImportError", "has no golfsolve"),
        (
            "sitecustomize.py",
            "import golfsolve.work.cluster.fingerprint as f; f.FINGERPRINT = '0.1'",
            "has golfsolve 0.1",
        ),
        ("sitecustomize.py", CLAIM_ANOTHER_PYTHON, "has Python 3.99"),
    ],
)
def test_a_late_worker_with_other_code_stops_the_run(cluster, folder, module, code, found):
    other = folder / "other" / module
    other.parent.mkdir(parents=True)
    other.write_text(code)
    with running("generate --count 10000000 --out bank --scheduler", cluster.address) as client:
        wait_for_records(Path("bank.partial"), 10)
        with cluster.worker(PYTHONPATH=str(folder / "other")):
            errors = client.communicate(timeout=120)[1]
    assert client.returncode == 1
    assert found in errors.splitlines()[-1]
    assert "Traceback" not in errors


@pytest.mark.slow
def test_another_python_is_refused_before_any_task_is_sent(cluster, cli, monkeypatch):
    monkeypatch.delattr(distributed.Client, "submit")
    with cluster.worker(**at_start(CLAIM_ANOTHER_PYTHON)):
        refusal = cli("winrate --scheduler", cluster.address, status=1).stderr
    assert re.search("the worker at tcp://.* has Python 3.99, but this is Python 3", refusal)


class Relay:
    """Stands before the scheduler, and cuts the first few connections that ask it for a result."""

    def __init__(self, address, cuts):
        self.cuts_left = cuts
        self._scheduler = ("127.0.0.1", int(address.rpartition(":")[2]))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"tcp://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                ends = self._listener.accept()[0], socket.create_connection(self._scheduler)
                for way in (ends, ends[::-1]):
                    threading.Thread(target=self._pass_on, args=way, daemon=True).start()

    def _pass_on(self, source, target):
        with source, suppress(OSError):
            while data := source.recv(2**16):
                if b"\xa2op\xa6gather" in data and self.cuts_left > 0:
                    self.cuts_left -= 1
                    break
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)
            source.shutdown(socket.SHUT_RDWR)

    def close(self):
        with self._listener:
            self._listener.shutdown(socket.SHUT_RDWR)


@pytest.mark.slow
def test_a_connection_that_drops_while_a_result_is_fetched(cluster):
    with closing(Relay(cluster.address, cuts=1)) as relay:
        remote = golfsolve.winrate(GOLF, 200, scheduler=relay.address)
        assert relay.cuts_left == 0
        assert remote.wins == golfsolve.winrate(GOLF, 200, jobs=1).wins
        relay.cuts_left = 1000
        with pytest.raises(golfsolve.GolfsolveError, match="lost the Dask scheduler"):
            golfsolve.winrate(GOLF, 200, scheduler=relay.address)


@pytest.mark.slow
def test_a_slow_deal_is_named_and_its_worker_is_freed_when_the_run_ends(cluster):
    begun, ended = cluster.folder / BEGUN, cluster.folder / ENDED
    job = f"winrate --start {SLOW_DEAL - 4} --scheduler {cluster.address}"
    with running(job, env=with_slow_deal(SLOW_DEAL)) as client:
        assert any(line.startswith(f"Deal {SLOW_DEAL} is taking") for line in client.stderr)
        wait_until(begun.exists, "the worker is on the slow deal")
        assert not ended.exists()
    wait_until(ended.exists, "the worker has stopped")


@pytest.mark.slow
def test_a_cluster_with_no_workers_and_then_a_lost_scheduler(folder, cli, monkeypatch):
    monkeypatch.setattr(cluster_module, "FIRST_WORKER_SECONDS", 0.5)
    with closing(Cluster(folder)) as own:
        assert "has no workers" in cli("winrate --scheduler", own.address, status=1).stderr
        job = f"generate --count 10000000 --out bank --scheduler {own.address}"
        with own.worker(), running(job) as client:
            wait_for_records(Path("bank.partial"), 10)
            own.scheduler.kill()
            own.scheduler.wait()
            errors = client.communicate(timeout=120)[1]
    assert client.returncode == 1
    assert errors.splitlines()[-1] == f"error: lost the Dask scheduler at {own.address}"
    assert "Traceback" not in errors


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert (
            "cannot reach a Dask scheduler" in cli("winrate --scheduler", address, status=1).stderr
        )
    assert "not an address" in cli("winrate --scheduler odd://127.0.0.1:1", status=2).stderr
