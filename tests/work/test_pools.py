"""The pool in its surroundings: a container, a script that ends early, and a fork."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import proclimits
import pytest
from process_kit import is_gone
from support import wait_until

import golfsolve
from golfsolve.work.local import processes
from golfsolve.work.pools import pool_opener

pytestmark = pytest.mark.usefixtures("folder")


def script(code):
    done = subprocess.run(
        [sys.executable, "-W", "ignore:This process:DeprecationWarning", "-c", code],
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(
    ("cores", "gigabytes", "jobs"),
    [(None, None, 16), (2.5, None, 3), (0.1, 8, 1), (None, 1, 1), (None, 3, 4), (8, 0.1, 1)],
)
def test_the_default_jobs_fit_a_container(cores, gigabytes, jobs, monkeypatch):
    budget = gigabytes and SimpleNamespace(limit=int(gigabytes * 1e9))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(proclimits, "get_machine_memory_bytes", lambda: 64 * 10**9)
    monkeypatch.setattr(proclimits, "get_cpu_limit", lambda: cores)
    monkeypatch.setattr(proclimits, "get_memory_budget", lambda: budget)
    pool = pool_opener(None)()
    pool.close()
    assert pool.worker_count() == jobs


def test_a_few_deals_wait_for_no_process(monkeypatch):
    def never_ready():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"], **pipes)

    monkeypatch.setattr(processes, "_start_child", never_ready)
    assert len(list(golfsolve.solve_all(golfsolve.rules(), range(1, 20), jobs=4))) == 19


@pytest.mark.slow
def test_python_exits_past_an_iterator_that_was_dropped_in_a_slow_deal():
    code = f"""
import sys; sys.path.append({str(Path(__file__).parent)!r})
import golfsolve, slow_deals, time
slow_deals.slow_down(2)
golfsolve.work.schedule.OPENING_SIZES = (1, 1)
golfsolve.work.schedule.NOTICE_SECONDS = float("inf")
results = golfsolve.solve_all(golfsolve.rules(), range(1, 100), jobs=1)
print(next(results).best_score)
while not slow_deals.BEGUN.exists():
    time.sleep(0.01)
"""
    assert script(code) == "0\n"


BUSY_CHILD = """
import functools, os, threading, time
from golfsolve.work.local.processes import ChildProcess
child = ChildProcess()
print(child.run(os.getpid), flush=True)
threading.Timer(0.5, os._exit, [0]).start()
child.run(functools.partial(time.sleep, 600))
"""


def test_a_busy_child_ends_with_its_parent():
    pid = int(script(BUSY_CHILD))
    wait_until(lambda: is_gone(pid), "the child has ended")


FORK_IN_A_RUN = """
import os, sys, golfsolve, psutil
golf = golfsolve.rules(draw="stuck")
golfsolve.solve(golf, 1)
results = golfsolve.solve_all(golf, range(1, 10**9), jobs=2)
while not psutil.Process().children():
    last = next(results).number
if os.fork() == 0:
    try:
        list(results)
    except golfsolve.GolfsolveError as error:
        print(error)
    print(golfsolve.solve(golf, 1).number)
    sys.exit()
print(os.wait()[1], [next(results).number for _ in range(3000)][-1] - last)
"""


def test_a_fork_in_the_middle_of_a_run():
    refusal = "a run cannot go on in a forked process: start a new one"
    assert script(FORK_IN_A_RUN).splitlines() == [refusal, "1", "0 3000"]


FORK_IN_A_FIRST_SOLVE = """
import os, threading, time, golfsolve
from golfsolve.solver.compiled.jit import compiler
golf, loading, load = golfsolve.rules(), threading.Event(), compiler.load
compiler.load = lambda *kernel: loading.set() or time.sleep(0.2) or load(*kernel)
threading.Thread(target=golfsolve.solve, args=(golf, 2)).start()
loading.wait()
if os.fork() == 0:
    print(golfsolve.solve(golf, 2).best_score)
else:
    print(os.wait()[1])
"""


@pytest.mark.slow
def test_a_fork_during_another_threads_first_solve():
    assert script(FORK_IN_A_FIRST_SOLVE) == "5\n0\n"
