"""Running a task on batch after batch, with the outcomes in the source's order."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sized
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.work.pools import Pool

Work = TypeVar("Work", bound=Sized)
Outcome = TypeVar("Outcome")

FIRST_BATCH, SMALLEST_BATCH = 64, 8
BATCH_SECONDS = 0.5
"""Batches grow towards this. Their size changes no result, and bounds what a crash can lose."""
BATCHES_PER_JOB = 2
"""One to run and one on its way, so that no worker waits for this thread or for the network."""
BATCHES_AHEAD = 16
"""For each of those, how far the others may run on past a batch that is stuck on one hard deal."""
TICK_SECONDS = 0.2


@dataclass(frozen=True)
class Progress:
    """How far a job has got."""

    done: int
    """Deals kept by `generate`, or judged by `winrate`."""
    total: int | None
    """What `done` will come to, if that is known."""
    tried: int
    available: int | None
    """What `tried` will come to, if that is known."""


ProgressReport = Callable[[Progress], None]


def run_in_order(
    open_pool: Callable[[], Pool],
    task: Callable[[Work], Outcome],
    take: Callable[[int], Work],
    largest_batch: int,
) -> Generator[tuple[Work, Outcome], None, None]:
    """Each batch that `take` gives, with its outcome. Closing the generator ends all work."""
    with closing(open_pool()) as pool:
        yield from _Schedule(pool, task, take, largest_batch).outcomes()


def _timed(task: Callable[[Work], Outcome], batch: Work) -> tuple[float, Outcome]:
    start = time.perf_counter()
    outcome = task(batch)
    return time.perf_counter() - start, outcome


class _Schedule(Generic[Work, Outcome]):
    def __init__(
        self, pool: Pool, task: Callable[[Work], Outcome], take: Callable[[int], Work], largest: int
    ) -> None:
        self._pool, self._task, self._take, self._largest = pool, task, take, largest
        self._size = FIRST_BATCH
        self._pending: deque[tuple[Work, Future[tuple[float, Outcome]]]] = deque()
        self._running: dict[Future[tuple[float, Outcome]], int] = {}
        self._source_ended = False
        self._source_fault: GolfsolveError | None = None

    def outcomes(self) -> Iterator[tuple[Work, Outcome]]:
        self._fill()
        while self._pending:
            batch, first = self._pending[0]
            is_ready = first not in self._running
            done = wait(self._running, 0 if is_ready else TICK_SECONDS, FIRST_COMPLETED).done
            for future in done:
                self._resize(self._running.pop(future), future.result()[0])
            if is_ready:
                self._pending.popleft()
            self._fill()
            if is_ready:
                yield batch, first.result()[1]
        if self._source_fault:
            raise self._source_fault

    def _fill(self) -> None:
        width = BATCHES_PER_JOB * self._pool.width()
        while (
            not self._source_ended
            and len(self._running) < width
            and len(self._pending) < width * BATCHES_AHEAD
        ):
            try:
                batch = self._take(self._size)
            except GolfsolveError as fault:
                # The run may be complete before it needs these deals.
                self._source_ended, self._source_fault = True, fault
                return
            self._source_ended = not len(batch)
            if len(batch):
                future = self._pool.submit(partial(_timed, self._task, batch))
                self._pending.append((batch, future))
                self._running[future] = len(batch)

    def _resize(self, size: int, seconds: float) -> None:
        fitting = int(size * BATCH_SECONDS / max(seconds, 1e-6))
        self._size = max(SMALLEST_BATCH, min(fitting, 4 * size, self._largest))
