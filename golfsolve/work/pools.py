"""Workers on this machine.

The search releases the GIL but the checker cannot, so further cores get processes. They are plain
child processes on pipes: multiprocessing would either fork a process that has threads, or import
the caller's script again. A child ends as soon as its pipe closes, also after `kill -9`.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import LifoQueue
from typing import Any, Protocol, TypeVar

from golfsolve.solver.compiled import interrupt
from golfsolve.solver.model.errors import GolfsolveError, InputError, missing_extra, whole_number

Outcome = TypeVar("Outcome")
MOST_JOBS = 1024


class Pool(Protocol):
    def width(self) -> int:
        """How many tasks it can run at once. Asked often, so it is also the health check."""

    def submit(self, task: Callable[[], Outcome]) -> Future[Outcome]: ...

    def close(self) -> None:
        """End all work at once."""


class ChildProcess:
    """Runs tasks in another Python, which starts with the first."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._starting = threading.Lock()

    def run(self, task: Callable[[], Outcome]) -> Outcome:
        try:
            process = self._started()
            assert process.stdin
            assert process.stdout
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            outcome: Outcome | Exception = pickle.load(process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            raise GolfsolveError(f"a worker process died or could not start: {error}") from None
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _started(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._closed:
                raise EOFError
            if self._process is None:
                level = logging.getLogger("golfsolve").getEffectiveLevel()
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "golfsolve.work.child", str(level)],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    start_new_session=True,  # Ctrl-C is the parent's to handle.
                )
            return self._process

    def close(self) -> None:
        with self._starting:
            self._closed = True
        if self._process is not None:
            self._process.kill()
            with suppress(OSError), self._process:
                pass  # Leaving the block closes the pipes and waits.


class LocalPool:
    """One job runs in this process, and each further job in a child."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._stop = interrupt.new_flag()
        self._threads = ThreadPoolExecutor(jobs, "golfsolve", interrupt.watch, (self._stop,))
        self._children = [ChildProcess() for _ in range(jobs - 1)]
        self._idle: LifoQueue[Callable[[Any], Any]] = LifoQueue()
        for child in self._children:
            self._idle.put(child.run)
        self._idle.put(lambda task: task())

    def width(self) -> int:
        return self._jobs

    def submit(self, task: Callable[[], Outcome]) -> Future[Outcome]:
        return self._threads.submit(self._run, task)

    def _run(self, task: Callable[[], Outcome]) -> Outcome:
        worker = self._idle.get()
        try:
            outcome: Outcome = worker(task)
            return outcome
        finally:
            self._idle.put(worker)

    def close(self) -> None:
        self._stop[0] = 1
        self._threads.shutdown(wait=False, cancel_futures=True)
        for child in self._children:
            child.close()


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def pool_opener(jobs: int | None, scheduler: str | None = None) -> Callable[[], Pool]:
    """Checks the arguments now, for a pool that is opened only if there is work to do."""
    if scheduler is None:
        count = usable_cores() if jobs is None else whole_number(jobs, "`jobs`", 1, MOST_JOBS)
        return lambda: LocalPool(count)
    if jobs is not None:
        raise InputError("`jobs` is for this machine, and cannot go with `scheduler`")
    try:
        from golfsolve.work.cluster import ClusterPool
    except ModuleNotFoundError:
        raise missing_extra("`scheduler`", "cluster") from None
    return lambda: ClusterPool(scheduler)
