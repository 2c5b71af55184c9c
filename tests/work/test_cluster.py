"""A real Dask scheduler and worker processes, on loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import distributed
import pytest
from slow_deals import BEGUN, ENDED, at_start, with_slow_deal
from support import run, start, wait_for_records, wait_until

import golfsolve
from golfsolve.work.cluster import pool as cluster_module

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
GOLF = golfsolve.rules()
CLAIM_ANOTHER_PYTHON = """
import collections, sys, distributed.cli.dask_worker, distributed.http.worker.prometheus
fields = "major minor micro releaselevel serial"
sys.version_info = collections.namedtuple("Version", fields)(3, 99, 0, "final", 0)
"""


class Cluster:
    def __init__(self, folder):
        self._folder, self.processes = folder, []
        contact = folder / "scheduler.json"
        self._start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"), "it listens")
        self.address = json.loads(contact.read_text())["address"]

    def _start(self, *arguments, **environment):
        with (self._folder / f"dask-{len(self.processes)}.log").open("w") as log:
            command = [sys.executable, "-P", "-m", "dask", *arguments, *LOOPBACK]
            process = subprocess.Popen(
                command, stdout=log, stderr=log, env=os.environ | environment
            )
        self.processes.append(process)

    def add_workers(self, count, **environment):
        for _ in range(count):
            self._start("worker", self.address, "--nthreads", "1", "--no-nanny", **environment)
        with distributed.Client(self.address, set_as_default=False) as client:
            client.wait_for_workers(len(self.processes) - 1, timeout=120)


@pytest.fixture
def cluster(folder):
    started = Cluster(folder)
    yield started
    for process in started.processes:
        process.kill()
        process.wait()


def test_the_same_answers_as_a_local_run_also_when_a_worker_is_killed(cluster):
    cluster.add_workers(2)
    remote = json.loads(
        run("winrate --count 3000 --scores --json --scheduler", cluster.address).stdout
    )
    local = golfsolve.winrate(GOLF, 3000, scores=True, jobs=1).to_json()
    assert remote | {"seconds": 0} == local | {"seconds": 0}

    with start("generate --count 8000 --out remote --scheduler", cluster.address) as client:
        wait_for_records(Path("remote.partial"), 300)
        cluster.processes[1].kill()
        assert not Path("remote").exists()
        errors = client.communicate(timeout=200)[1]
    assert client.returncode == 0, errors
    golfsolve.generate(GOLF, 8000, out="local", jobs=1)
    assert Path("remote").read_bytes() == Path("local").read_bytes()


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
    cluster.add_workers(1)
    with start("generate --count 10000000 --out bank --scheduler", cluster.address) as client:
        try:
            wait_for_records(Path("bank.partial"), 10)
            cluster.add_workers(1, PYTHONPATH=str(folder / "other"))
            errors = client.communicate(timeout=120)[1]
        finally:
            client.kill()
    assert client.returncode == 1
    assert found in errors.splitlines()[-1]
    assert "Traceback" not in errors


@pytest.mark.filterwarnings("ignore::distributed.versions.VersionMismatchWarning")
def test_another_python_is_refused_before_any_task_is_sent(cluster, cli, monkeypatch):
    cluster.add_workers(1, **at_start(CLAIM_ANOTHER_PYTHON))
    monkeypatch.delattr(distributed.Client, "submit")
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


def test_a_connection_that_drops_while_a_result_is_fetched(cluster):
    cluster.add_workers(1)
    with closing(Relay(cluster.address, cuts=1)) as relay:
        remote = golfsolve.winrate(GOLF, 200, scheduler=relay.address)
        assert relay.cuts_left == 0
        assert remote.wins == golfsolve.winrate(GOLF, 200, jobs=1).wins
        relay.cuts_left = 1000
        with pytest.raises(golfsolve.GolfsolveError, match="lost the Dask scheduler"):
            golfsolve.winrate(GOLF, 200, scheduler=relay.address)


def test_a_slow_deal_is_named_and_its_worker_is_freed_when_the_run_ends(cluster):
    environment = with_slow_deal(5)
    cluster.add_workers(1, **environment)
    with start("winrate --scheduler", cluster.address, env=environment) as client:
        try:
            assert any(line.startswith("Deal 5 is taking long") for line in client.stderr)
            wait_until(BEGUN.exists, "the worker is on the slow deal")
            assert not ENDED.exists()
        finally:
            client.kill()
    wait_until(ENDED.exists, "the worker has stopped")


def test_a_lost_scheduler(cluster):
    cluster.add_workers(1)
    with start("generate --count 10000000 --out bank --scheduler", cluster.address) as client:
        try:
            wait_for_records(Path("bank.partial"), 10)
            cluster.processes[0].kill()
            errors = client.communicate(timeout=120)[1]
        finally:
            client.kill()
    assert (client.returncode, errors) == (
        1,
        f"error: lost the Dask scheduler at {cluster.address}\n",
    )


def test_a_cluster_with_no_workers(cluster, cli, monkeypatch):
    monkeypatch.setattr(cluster_module, "FIRST_WORKER_SECONDS", 0.5)
    assert "has no workers" in cli("winrate --scheduler", cluster.address, status=1).stderr


def test_an_unreachable_scheduler(cli, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert (
            "cannot reach a Dask scheduler" in cli("winrate --scheduler", address, status=1).stderr
        )
    assert "not an address" in cli("winrate --scheduler odd://127.0.0.1:1", status=2).stderr
