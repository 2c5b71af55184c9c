"""A pool of workers on this machine: one thread, and a process for each further job.

The search releases the GIL but the checker cannot, hence the processes. Even one job gets its own
thread, because compiled code would keep the main thread from seeing Ctrl-C.
"""

import atexit
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any
from weakref import WeakSet

# Importing `loading` registers the hook that makes a fork safe.
from golfsolve.solver.compiled import interrupt, loading  # noqa: F401
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.work.interface import MAX_WAIT_SECONDS, Outcome
from golfsolve.work.local.processes import ChildProcess

CHILD_DELAY_SECONDS = 0.05
"""A child starts after this delay, so that a short run starts none."""


class LocalPool:
    """Runs one job in this process, and starts a child for each other job that has work."""

    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._tasks: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._unfinished: set[Future[Any]] = set()
        self._children: list[ChildProcess] = []
        self._stop, self._closed = interrupt.new_flag(), threading.Event()
        self._error: GolfsolveError | None = None
        # Python would wait at exit for any other kind of thread, before a dropped run is closed.
        self._thread = threading.Thread(target=self._serve_here, name="golfsolve", daemon=True)
        self._thread.start()
        _pools.add(self)

    def worker_count(self) -> int:
        if self._error:
            raise self._error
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
        except GolfsolveError as error:
            self._error = error
        else:
            self._serve(child.run)

    def _serve(self, run: Callable[[Callable[[], Any]], Any]) -> None:
        while (queued := self._tasks.get()) and not self._stop[0]:
            task, future = queued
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
        """Give the pool up in a forked process, and leave its children to the parent."""
        self._stop[0] = 1
        self._error = GolfsolveError("a run cannot go on in a forked process: start a new one")
        for child in self._children:
            child.disown()


_pools: WeakSet[LocalPool] = WeakSet()
"""A pool's thread keeps it here for as long as it runs."""
_spare: list[LocalPool] = []
"""`run_alone` keeps its pool here between calls."""


@atexit.register
def _end_pools() -> None:
    """Stop every pool, since no thread may be in a kernel or in LLVM while Python shuts down."""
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
    """Call `task` on a worker thread, so that Ctrl-C can end it even inside a kernel."""
    if threading.current_thread() is not threading.main_thread():
        return task()
    pool = _spare.pop() if _spare else LocalPool(1)
    try:
        future = pool.submit(task)
        while not future.done():
            with suppress(TimeoutError):
                future.exception(MAX_WAIT_SECONDS)
    except BaseException:
        pool.close()
        raise
    _spare.append(pool)
    return future.result()
