"""Signals, full disks, locks and closed pipes, done to the real command."""

import json
import os
import re
import resource
import shlex
import signal
import subprocess
from pathlib import Path

import psutil
import pytest
from process_kit import heed_ctrl_c, is_gone, running, slow_case
from slow_deals import at_start
from support import DATA, command, run, wait_for_records, wait_until

import golfsolve
from golfsolve.work.saved.journal import read_records

JOB = "generate --count 10000000 --jobs 2 --out bank"
"""It never finishes, so no test has to race it."""
JOURNAL = Path("bank.partial")
pytestmark = pytest.mark.usefixtures("folder")


def assert_it_goes_on(caplog):
    """A run for a few more deals keeps those in the journal, and makes an unbroken run's bank."""
    assert not Path("bank").exists()
    kept = sum(bool(record.line) for record in read_records(JOURNAL))
    with caplog.at_level("INFO", "golfsolve"):
        golfsolve.generate(golfsolve.rules(), kept + 20, out="bank", jobs=1)
    assert kept > 20
    assert re.search(rf"Going on from [\d,]+ deals tried, {kept:,} kept", caplog.text)
    assert [path.name for path in Path().iterdir()] == ["bank"]
    golfsolve.generate(golfsolve.rules(), kept + 20, out="unbroken", jobs=1)
    assert Path("bank").read_bytes() == Path("unbroken").read_bytes()


def worker_of(process):
    wait_until(psutil.Process(process.pid).children, "it has a worker")
    return psutil.Process(process.pid).children()[0]


@pytest.mark.parametrize(
    ("sent", "status"),
    [(signal.SIGINT, 130), slow_case(signal.SIGTERM, 130), slow_case(signal.SIGKILL, -9)],
)
def test_a_run_goes_on_after_a_signal(caplog, sent, status):
    with running(JOB, preexec_fn=heed_ctrl_c) as process:
        wait_for_records(JOURNAL, 50)
        worker = worker_of(process)
        process.send_signal(sent)
        assert "Traceback" not in process.communicate(timeout=300)[1]
    assert process.returncode == status
    wait_until(lambda: is_gone(worker.pid), "the worker has ended")
    assert_it_goes_on(caplog)


@pytest.mark.slow
def test_a_run_goes_on_after_a_full_disk(caplog):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    assert "cannot write bank.partial" in run(JOB, status=1, preexec_fn=small_disk).stderr
    assert_it_goes_on(caplog)


@pytest.mark.slow
def test_a_run_goes_on_after_a_worker_dies(caplog):
    with running(JOB) as process:
        wait_for_records(JOURNAL, 50)
        worker_of(process).kill()
        last_words = process.communicate(timeout=300)[1].splitlines()[-1]
    assert re.fullmatch("error: a worker process died.*: try fewer --jobs", last_words)
    assert process.returncode == 1
    assert_it_goes_on(caplog)


@pytest.mark.slow
def test_deals_tried_are_progress_even_if_none_is_kept():
    job = "generate --max-left -16 --jobs 1 --out bank --give-up"
    with running(job, 10**9):
        wait_for_records(JOURNAL, 3)
    assert re.search(r"Going on from [1-9][\d,]+ deals tried, 0 kept", run(job, 1, status=1).stderr)


@pytest.mark.slow
def test_a_second_run_on_one_output_is_refused(cli):
    with running("generate --count 10000000 --jobs 1 --out bank"):
        wait_for_records(JOURNAL, 10)
        refusal = cli("generate --count 5 --force --out bank", status=2).stderr
    assert "another golfsolve run is writing bank" in refusal
    cli("generate --count 5 --jobs 1 --out bank")


@pytest.mark.slow
def test_a_checkpoint_survives_a_kill():
    job = "winrate --draw stuck --jobs 1 --checkpoint saved --json --count"
    with running(job, 10**9):
        wait_until(Path("saved").exists, "there is a checkpoint")
    count = json.loads(Path("saved").read_text())["runs"][0]["tally"]["deals"] + 500
    resumed = run(job, count)
    assert "Going on from" in resumed.stderr
    whole = golfsolve.winrate(golfsolve.rules(draw="stuck"), count, jobs=1)
    assert json.loads(resumed.stdout)["wins"] == whole.wins


STALL_IN_AN_IMPORT = """
import sys, time
class Stall:
    def find_spec(self, name, *_):
        if name == "numpy":
            try:
                print("importing", flush=True)
                time.sleep(300)
            except KeyboardInterrupt:
                raise ImportError("as a C extension does") from None
sys.meta_path.insert(0, Stall())
"""


def test_ctrl_c_while_the_command_starts():
    with running("rules", env=at_start(STALL_IN_AN_IMPORT), preexec_fn=heed_ctrl_c) as process:
        assert process.stdout.readline() == "importing\n"
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=300) == ("", "\nInterrupted.\n")
    assert process.returncode == 130


@pytest.mark.parametrize(
    "arguments",
    [slow_case(["solve --deal 1-1000000 --json"]), ["export", DATA / "version-1" / "golf.jsonl"]],
)
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with running(*arguments, stdout=writing) as process:
        os.close(writing)
        errors = process.communicate(timeout=300)[1]
    assert [line for line in errors.splitlines() if not line.startswith("Compiling")] == []
    assert process.returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("streams", ["2>&1 | true", "2>&-", ">&- 2>&-"])
def test_the_work_is_done_when_nobody_listens(streams):
    job = shlex.join(command("generate --variant all-in-a-row --count 200 --jobs 2 --out bank"))
    subprocess.run(["bash", "-o", "pipefail", "-c", f"{job} {streams}"], check=True)
    assert golfsolve.verify("bank").count == 200
