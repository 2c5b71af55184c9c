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
from slow_deals import at_start, heed_ctrl_c
from support import DATA, command, run, start, wait_for_records, wait_until

import golfsolve

JOB = "generate --count 6000 --jobs 2 --out bank"
JOURNAL = Path("bank.partial")
pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    path = tmp_path_factory.mktemp("unbroken") / "bank"
    golfsolve.generate(golfsolve.rules(), 6000, out=path, jobs=1)
    return path.read_bytes()


def finish(unbroken):
    """Run the job to its end, and return how many deals it did not have to try again."""
    assert not Path("bank").exists()
    notice = re.search(r"Going on from ([\d,]+) deals tried", run(JOB).stderr)
    assert Path("bank").read_bytes() == unbroken
    assert [path.name for path in Path().iterdir()] == ["bank"]
    return int(notice[1].replace(",", ""))


def worker_of(process):
    wait_until(psutil.Process(process.pid).children, "it has a worker")
    return psutil.Process(process.pid).children()[0]


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
def test_a_run_goes_on_after_a_signal(unbroken, sent, status):
    with start(JOB, preexec_fn=heed_ctrl_c) as process:
        wait_for_records(JOURNAL, 300)
        worker = worker_of(process)
        process.send_signal(sent)
        assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == status
    wait_until(lambda: is_gone(worker), "the worker has ended")
    assert finish(unbroken) > 600


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-100],
        lambda text: text + b"\0" * 4096,
        lambda t: t[:40_000] + b"X" + t[40_001:],
    ],
    ids=["torn", "zeros", "changed"],
)
def test_a_damaged_journal_is_mended(unbroken, damage):
    with start(JOB) as process:
        wait_for_records(JOURNAL, 300)
        process.kill()
    JOURNAL.write_bytes(damage(JOURNAL.read_bytes()))
    assert finish(unbroken) > 100


def test_a_run_goes_on_after_a_full_disk(unbroken):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    assert "cannot write bank.partial" in run(JOB, status=1, preexec_fn=small_disk).stderr
    assert finish(unbroken) > 1000


def test_a_run_goes_on_after_a_worker_dies(unbroken):
    with start(JOB) as process:
        wait_for_records(JOURNAL, 300)
        worker_of(process).kill()
        last_words = process.communicate(timeout=60)[1].splitlines()[-1]
    assert re.fullmatch("error: a worker process died.*: try fewer --jobs", last_words)
    assert process.returncode == 1
    assert finish(unbroken) > 600


def test_deals_tried_are_progress_even_if_none_is_kept():
    job = "generate --max-left -16 --jobs 1 --out bank --give-up"
    with start(job, 10**9) as process:
        wait_for_records(JOURNAL, 3)
        process.kill()
    assert re.search(r"Going on from [1-9][\d,]+ deals tried, 0 kept", run(job, 1, status=1).stderr)


def test_a_second_run_on_one_output_is_refused():
    with start("generate --count 10000000 --jobs 1 --out bank") as first:
        wait_for_records(JOURNAL, 10)
        try:
            refusal = run("generate --count 5 --force --out bank", status=2).stderr
        finally:
            first.kill()
    assert "another golfsolve run is writing bank" in refusal
    run("generate --count 5 --out bank")


def test_a_checkpoint_survives_a_kill():
    job = "winrate --draw stuck --jobs 1 --checkpoint saved --json --count"
    with start(job, 10**9) as process:
        wait_until(Path("saved").exists, "there is a checkpoint")
        process.kill()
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
    with start("rules", env=at_start(STALL_IN_AN_IMPORT), preexec_fn=heed_ctrl_c) as process:
        assert process.stdout.readline() == "importing\n"
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=60) == ("", "\nInterrupted.\n")
    assert process.returncode == 130


@pytest.mark.parametrize(
    "arguments",
    [["solve --deal 1-1000000 --json"], ["export", DATA / "version-1" / "golf.jsonl"], ["rules"]],
)
def test_a_closed_pipe_ends_quietly(arguments):
    run("solve --deal 1")  # Any notice of compiling comes here.
    reading, writing = os.pipe()
    os.close(reading)
    with start(*arguments, stdout=writing) as process:
        os.close(writing)
        assert process.communicate(timeout=60)[1] == ""
    assert process.returncode == 0


@pytest.mark.parametrize("streams", ["2>&1 | true", "2>&-", ">&- 2>&-"])
def test_the_work_is_done_when_nobody_listens(streams):
    job = shlex.join(command("generate --variant all-in-a-row --count 200 --jobs 2 --out bank"))
    subprocess.run(["bash", "-o", "pipefail", "-c", f"{job} {streams}"], check=True)
    assert golfsolve.verify("bank").count == 200
