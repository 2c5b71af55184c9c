"""Running a task on batch after batch, with the outcomes in the source's order.

A batch that overruns is stopped and tried again in parts, until its slow deal stands alone. That
one gets all the time it needs, and by then the answers before it have gone out. What is found for
a deal never depends on its batch, so none of this changes a result.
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
from golfsolve.work.pools import TICK_SECONDS, Pool

Work = TypeVar("Work", bound=Sized)
Outcome = TypeVar("Outcome")
DEAL_BATCHES = (NumberedBatch, ListedBatch)
"""Work of any other kind is never split."""

OPENING_SIZES, USUAL_SIZE = (1, 8), 64
"""A run may need only its first few deals. But a sweep costs as much for one as for 64."""
GROWTH = 8
BATCH_SECONDS = 0.5
"""Batches grow towards this, which bounds what a crash can lose."""
OVERRUN_SECONDS = 2.0
PARTS = 16
NOTICE_SECONDS = 5.0
BATCHES_PER_JOB = 2
"""One to run and one on its way, so that no worker waits for this thread or for the network."""
BATCHES_AHEAD = 16
"""For each of those, how far the others may run on past a batch that is stuck on one hard deal."""


def run_in_order(
    open_pool: Callable[[], Pool],
    task: Callable[[Work], Outcome],
    take: Callable[[int], Work],
    largest_batch: int,
    while_waiting: Callable[[], None] = lambda: None,
) -> Generator[tuple[Work, Outcome], None, None]:
    """Each batch that `take` gives, or its parts, with the outcome. Closing this ends all work."""
    with closing(open_pool()) as pool:
        yield from _Schedule(pool, task, take, largest_batch).outcomes(while_waiting)


@dataclass(eq=False)
class _Turn:
    """A batch's place in the order."""

    batch: Any
    patience: float
    finished: Finished[Any] | None = None

    def can_split(self) -> bool:
        return isinstance(self.batch, DEAL_BATCHES) and len(self.batch) > 1

    def is_one_deal(self) -> bool:
        return isinstance(self.batch, DEAL_BATCHES) and len(self.batch) == 1

    def attempt(self, task: Callable[[Any], Outcome]) -> Attempt[Outcome]:
        work = partial(task, self.batch)
        if self.is_one_deal():
            advice = "is taking long. In a new run, `max_nodes` can limit each deal's search."
            return Attempt(work, NOTICE_SECONDS, f"{self.batch.first_in_words()} {advice}")
        return Attempt(work, self.patience if self.can_split() else math.inf)

    def parts(self) -> list["_Turn"]:
        size = math.ceil(len(self.batch) / PARTS)
        starts = range(0, len(self.batch), size)
        return [_Turn(self.batch.part(start, start + size), BATCH_SECONDS) for start in starts]


class _Schedule(Generic[Work, Outcome]):
    def __init__(
        self, pool: Pool, task: Callable[[Work], Outcome], take: Callable[[int], Work], largest: int
    ) -> None:
        self._pool, self._task, self._take, self._largest = pool, task, take, largest
        self._opening, self._size = iter(OPENING_SIZES), USUAL_SIZE
        self._in_order: deque[_Turn] = deque()
        self._waiting: list[_Turn] = []
        self._running: dict[Future[Finished[Outcome] | None], _Turn] = {}
        self._source_ended = self._source_paused = False
        self._source_fault: GolfsolveError | None = None

    def outcomes(self, while_waiting: Callable[[], None]) -> Iterator[tuple[Work, Outcome]]:
        self._fill()
        while self._in_order:
            first = self._in_order[0]
            if first.finished:
                yield first.batch, first.finished.outcome
                self._in_order.popleft()
            done = wait(self._running, 0 if first.finished else TICK_SECONDS, FIRST_COMPLETED).done
            for future in done:
                self._settle(self._running.pop(future), future.result())
            if not (done or first.finished):
                while_waiting()
            self._fill()
        if self._source_fault:
            raise self._source_fault

    def _settle(self, turn: _Turn, finished: Finished[Outcome] | None) -> None:
        if finished:
            turn.finished = finished
            self._resize(len(turn.batch), finished.seconds)
            return
        if not turn.can_split():
            raise GolfsolveError("the search was stopped")
        parts, place = turn.parts(), self._in_order.index(turn)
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
            self._size = max(self._size, min(fitting, GROWTH * size))

    def _fill(self) -> None:
        jobs = self._pool.width()
        while len(self._running) < BATCHES_PER_JOB * jobs:
            if not self._waiting and len(self._in_order) < BATCHES_AHEAD * BATCHES_PER_JOB * jobs:
                self._take_more()
            if not self._waiting or self._could_block(self._waiting[0], jobs):
                return
            turn = self._waiting.pop(0)
            self._running[self._pool.submit(turn.attempt(self._task))] = turn

    def _could_block(self, turn: _Turn, jobs: int) -> bool:
        """A lone deal may run for ever, so one job is kept for the parts of earlier batches."""
        running = self._running.values()
        return (
            turn.is_one_deal()
            and sum(other.is_one_deal() for other in running) >= jobs - 1
            and any(
                other.can_split() and other.batch.first_index < turn.batch.first_index
                for other in running
            )
        )

    def _take_more(self) -> None:
        if self._source_ended or (self._source_paused and self._in_order):
            return
        try:
            batch = self._take(min(next(self._opening, self._size), self._size, self._largest))
        except GolfsolveError as fault:
            # The run may be complete before it needs these deals.
            self._source_ended, self._source_fault = True, fault
            return
        self._source_ended = not len(batch)
        self._source_paused = isinstance(batch, ListedBatch) and batch.is_last_for_now
        if len(batch):
            self._waiting.append(_Turn(batch, OVERRUN_SECONDS))
            self._in_order.append(self._waiting[-1])
