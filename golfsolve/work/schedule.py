"""The schedule runs a task on batch after batch, and yields the outcomes in the source's order.

Batches finish out of order, and wait in a bounded reorder buffer. One that overruns is stopped and
tried again in parts, until its slow deal stands alone. That deal gets all the time it needs, and by
then the answers before it have gone out. What is found for a deal never depends on its batch, so
none of this changes a result.
"""

import math
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sized
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.work.attempts import Attempt, Finished
from golfsolve.work.batches import ListedBatch, NumberedBatch
from golfsolve.work.interface import MAX_WAIT_SECONDS, Outcome, Pool

Work = TypeVar("Work", bound=Sized)
DEAL_BATCHES = (NumberedBatch, ListedBatch)
"""Work of any other kind is never split."""

OPENING_SIZES, USUAL_SIZE = (1, 8), 64
"""A run may need only its first few deals. But a sweep costs as much for one as for 64."""
MAX_GROWTH = 8
BATCH_SECONDS = 0.5
"""Batches grow towards this duration, which bounds what a crash can lose."""
OVERRUN_SECONDS = 2.0
PARTS = 16
NOTICE_SECONDS = 5.0
ABOUT_LIMITS = "In a new run, `max_nodes` can limit each deal's search."
BATCHES_PER_JOB = 2
"""One batch runs and one is queued, so that no worker waits for this thread or the network."""
BATCHES_AHEAD = 16
"""The reorder buffer holds this many times the batches that are running or queued."""


def run_in_order(
    open_pool: Callable[[], Pool],
    task: Callable[[Work], Outcome],
    take: Callable[[int], Work],
    largest_batch: int,
    while_waiting: Callable[[], None] = lambda: None,
) -> Generator[tuple[Work, Outcome], None, None]:
    """Yield each batch, or each of its parts, with the task's outcome for it.

    `take(size)` returns the next batch, which is empty at the end. If it raises `GolfsolveError`,
    the earlier outcomes are yielded first. Closing the generator stops all work.
    """
    with closing(open_pool()) as pool:
        yield from _Schedule(pool, task, take, largest_batch).outcomes(while_waiting)


def run_on_demand(
    pool: Pool, task: Callable[[Work], Outcome], take: Callable[[int], Work], largest_batch: int
) -> Iterator[tuple[Work, Outcome]]:
    """Do as `run_in_order` does, on a pool that the caller also gives work.

    Batches start only while the caller waits for one, so a worker is always free for the caller.
    """
    return _Schedule(pool, task, take, largest_batch, is_eager=False).outcomes(lambda: None)


@dataclass(eq=False)
class _Entry:
    """Holds a batch's place in the reorder buffer, and its outcome once it has finished."""

    batch: Any
    time_limit: float
    finished: Finished[Any] | None = None

    def can_split(self) -> bool:
        return isinstance(self.batch, DEAL_BATCHES) and len(self.batch) > 1

    def is_one_deal(self) -> bool:
        return isinstance(self.batch, DEAL_BATCHES) and len(self.batch) == 1

    def attempt(self, task: Callable[[Any], Outcome]) -> Attempt[Outcome]:
        work = partial(task, self.batch)
        if self.is_one_deal():
            advice = f"is taking long. {ABOUT_LIMITS}"
            return Attempt(work, NOTICE_SECONDS, f"{self.batch.first_deal_name()} {advice}")
        return Attempt(work, self.time_limit if self.can_split() else math.inf)

    def parts(self) -> list["_Entry"]:
        size = math.ceil(len(self.batch) / PARTS)
        starts = range(0, len(self.batch), size)
        return [_Entry(self.batch.part(start, start + size), BATCH_SECONDS) for start in starts]


class _Schedule(Generic[Work, Outcome]):
    def __init__(
        self,
        pool: Pool,
        task: Callable[[Work], Outcome],
        take: Callable[[int], Work],
        largest: int,
        is_eager: bool = True,
    ) -> None:
        self._is_eager = is_eager
        self._pool, self._task, self._take, self._largest = pool, task, take, largest
        self._opening, self._size = iter(OPENING_SIZES), USUAL_SIZE
        self._in_order: deque[_Entry] = deque()
        self._waiting: list[_Entry] = []
        self._running: dict[Future[Finished[Outcome] | None], _Entry] = {}
        self._source_ended = self._source_paused = False
        self._source_error: GolfsolveError | None = None

    def outcomes(self, while_waiting: Callable[[], None]) -> Iterator[tuple[Work, Outcome]]:
        self._fill()
        while self._in_order:
            first = self._in_order[0]
            if first.finished:
                yield first.batch, first.finished.outcome
                self._in_order.popleft()
            timeout = 0 if first.finished else MAX_WAIT_SECONDS
            done = wait(self._running, timeout, FIRST_COMPLETED).done
            for future in done:
                self._record(self._running.pop(future), future.result())
            if not (done or first.finished):
                while_waiting()
            self._fill()
        if self._source_error:
            raise self._source_error

    def _record(self, entry: _Entry, finished: Finished[Outcome] | None) -> None:
        if finished:
            entry.finished = finished
            self._resize(len(entry.batch), finished.seconds)
            return
        if not entry.can_split():
            raise GolfsolveError("the search was stopped")
        parts, place = entry.parts(), self._in_order.index(entry)
        del self._in_order[place]
        for part in reversed(parts):
            self._in_order.insert(place, part)
        self._waiting = sorted(self._waiting + parts, key=lambda each: each.batch.first_index)
        self._size = min(self._size, len(parts[0].batch))

    def _resize(self, size: int, seconds: float) -> None:
        fitting = math.ceil(size * BATCH_SECONDS / max(seconds, 1e-6))
        if seconds > BATCH_SECONDS:
            self._size = fitting
        else:
            self._size = max(self._size, min(fitting, MAX_GROWTH * size))

    def _fill(self) -> None:
        if not self._is_eager and self._in_order and self._in_order[0].finished:
            return
        jobs = self._pool.worker_count()
        while len(self._running) < (BATCHES_PER_JOB if self._is_eager else 1) * jobs:
            if not self._waiting and len(self._in_order) < BATCHES_AHEAD * BATCHES_PER_JOB * jobs:
                self._take_more()
            if not self._waiting or self._could_block(self._waiting[0], jobs):
                return
            entry = self._waiting.pop(0)
            self._running[self._pool.submit(entry.attempt(self._task))] = entry

    def _could_block(self, entry: _Entry, jobs: int) -> bool:
        """Say whether a lone deal, having no time limit, could starve an earlier batch's parts."""
        running = self._running.values()
        return (
            entry.is_one_deal()
            and sum(other.is_one_deal() for other in running) >= jobs - 1
            and any(
                other.can_split() and other.batch.first_index < entry.batch.first_index
                for other in running
            )
        )

    def _take_more(self) -> None:
        if self._source_ended or (self._source_paused and self._in_order):
            return
        try:
            batch = self._take(min(next(self._opening, self._size), self._size, self._largest))
        except GolfsolveError as error:
            # The run may be complete before it needs these deals.
            self._source_ended, self._source_error = True, error
            return
        self._source_ended = not len(batch)
        self._source_paused = isinstance(batch, ListedBatch) and batch.is_last_for_now
        if len(batch):
            self._waiting.append(_Entry(batch, OVERRUN_SECONDS))
            self._in_order.append(self._waiting[-1])
