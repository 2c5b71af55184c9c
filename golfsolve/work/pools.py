"""Workers on this machine: a thread, and processes for further cores.

The search releases the GIL but the checker cannot, hence the processes. Even one job gets its own
thread, because compiled code would keep the main thread from seeing Ctrl-C.
"""

import atexit
import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar
from weakref import WeakSet

from golfsolve.solver.compiled import interrupt, loading  # noqa: F401 - it makes a fork safe
from golfsolve.solver.model.errors import GolfsolveError, InputError, missing_extra, whole_number
from golfsolve.work.local.processes import ChildProcess

Outcome = TypeVar("Outcome")
MOST_JOBS = 1024
BYTES_PER_JOB = 250_000_000
TICK_SECONDS = 0.2
"""The longest wait in one piece. On Windows, Ctrl-C cannot cut a wait short."""
CHILD_DELAY_SECONDS = 0.05
"""Work that is over by then starts no process."""


class Pool(Protocol):
    def width(self) -> int:
        """How many tasks it can run at once. Asked often, so it is also the health check."""

    def submit(self, task: Callable[[], Outcome]) -> Future[Outcome]: ...

    def close(self) -> None:
        """End all work at once."""


class LocalPool:
    """One job runs in this process, and each further job in a child, once there is work for it."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._tasks: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._unfinished: set[Future[Any]] = set()
        self._children: list[ChildProcess] = []
        self._stop, self._closed = interrupt.new_flag(), threading.Event()
        self._fault: GolfsolveError | None = None
        # Python would wait at exit for any other kind of thread, before a dropped run is closed.
        self._thread = threading.Thread(target=self._serve_here, name="golfsolve", daemon=True)
        self._thread.start()
        _pools.add(self)

    def width(self) -> int:
        if self._fault:
            raise self._fault
        return self._jobs

    def submit(self, task: Callable[[], Outcome]) -> Future[Outcome]:
        future: Future[Outcome] = Future()
        self._unfinished.add(future)
        self._tasks.put((task, future))
        if 1 + len(self._children) < min(self._jobs, len(self._unfinished)):
            self._children.append(child := ChildProcess())
            threading.Thread(target=self._serve_in, args=(child,), daemon=True).start()
        return future

    def _serve_here(self) -> None:
        with interrupt.watching(self._stop):
            self._serve(lambda task: task())

    def _serve_in(self, child: ChildProcess) -> None:
        if self._closed.wait(CHILD_DELAY_SECONDS):
            return
        try:
            child.run(interrupt.new_flag)  # No task waits for a child that is still starting.
        except GolfsolveError as fault:
            self._fault = fault
        else:
            self._serve(child.run)

    def _serve(self, run: Callable[[Callable[[], Any]], Any]) -> None:
        while (turn := self._tasks.get()) and not self._stop[0]:
            task, future = turn
            try:
                future.set_result(run(task))
            except BaseException as error:
                future.set_exception(error)
            self._unfinished.discard(future)

    def close(self) -> None:
        if self._stop[0]:
            return
        self._stop[0] = 1
        self._closed.set()
        for _ in range(1 + len(self._children)):
            self._tasks.put(None)
        for child in self._children:
            child.close()

    def join(self) -> None:
        self._thread.join()

    def disown(self) -> None:
        """In a fork, which has none of the threads, and whose parent still needs the children."""
        self._stop[0] = 1
        self._fault = GolfsolveError("a run cannot go on in a forked process: start a new one")
        for child in self._children:
            child.disown()


_pools: WeakSet[LocalPool] = WeakSet()
"""A pool's thread keeps it here for as long as it runs."""
_spare: list[LocalPool] = []


@atexit.register
def _end_pools() -> None:
    """No thread may be in a kernel or in LLVM while Python takes itself apart."""
    _spare.clear()
    for pool in list(_pools):
        pool.close()
        pool.join()


def _disown_pools() -> None:
    for pool in _pools:
        pool.disown()
    _pools.clear()
    _spare.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_pools)


def run_alone(task: Callable[[], Outcome]) -> Outcome:
    """`task()`, such that Ctrl-C ends it, at far less cost than a run of batches."""
    if threading.current_thread() is not threading.main_thread():
        return task()
    pool = _spare.pop() if _spare else LocalPool(1)
    try:
        future = pool.submit(task)
        while not future.done():
            with suppress(TimeoutError):
                future.exception(TICK_SECONDS)
    except BaseException:
        pool.close()
        raise
    _spare.append(pool)
    return future.result()


def default_jobs() -> int:
    """As many as there are cores and memory for, within the limits of any container."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        import proclimits
    except AttributeError:  # Wine lacks a function of Windows that it looks up.
        return cores or 1
    budget = proclimits.get_memory_budget()
    memory = budget.limit if budget else proclimits.get_machine_memory_bytes()
    limits = (cores or 1, proclimits.get_cpu_limit(), memory and max(memory // BYTES_PER_JOB, 1))
    return math.ceil(min(filter(None, limits)))


def pool_opener(jobs: int | None, scheduler: str | None = None) -> Callable[[], Pool]:
    """Checks the arguments now, for a pool that is opened only if there is work to do."""
    if scheduler is None:
        count = None if jobs is None else whole_number(jobs, "`jobs`", 1, MOST_JOBS)
        return lambda: LocalPool(count or default_jobs())
    if jobs is not None:
        raise InputError("`jobs` is for this machine, and cannot go with `scheduler`")
    try:
        from golfsolve.work.cluster.pool import ClusterPool
    except ModuleNotFoundError:
        raise missing_extra("`scheduler`", "cluster") from None
    return lambda: ClusterPool(scheduler)
