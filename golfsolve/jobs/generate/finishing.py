"""This module schedules the costly stage of the filters, for the deals that the selection wants.

Under a list of difficulties, which deal is wanted next depends on whether the one before it passes.
So idle workers speculate: they finish the deals that will be wanted if all those in hand pass. One
worker never finishes a deal in vain, and a wrong guess costs time but changes no result.
"""

import math
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice

from golfsolve.bank.bank_file import BankDeal
from golfsolve.jobs.generate.filters import Deals, Filters, Sifted
from golfsolve.jobs.generate.selection import Selection
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.work import schedule
from golfsolve.work.attempts import Attempt, Finished
from golfsolve.work.batches import Batch
from golfsolve.work.interface import MAX_WAIT_SECONDS, Pool

TASK_SECONDS = 0.1
"""Quick deals share a task of about this duration. It cannot be split, so it is kept short."""
BATCHES_AHEAD = 64
"""At most this many screened batches wait for the selection."""


class Finisher:
    """The selection goes through `batches`, and calls `finish` for each deal that it would keep."""

    def __init__(
        self,
        pool: Pool,
        filters: Filters,
        screened: Iterator[tuple[Batch, Sifted]],
        selection: Selection,
    ) -> None:
        self._pool, self._filters, self._screened = pool, filters, screened
        self._selection = selection
        self._ahead: deque[tuple[Batch, Sifted]] = deque()
        self._running: dict[Future[Finished[Sifted] | None], Deals] = {}
        self._outcomes: dict[int, Sifted] = {}
        self._task_size = 1

    def batches(self) -> Iterator[tuple[Batch, Sifted]]:
        while self._ahead or self._screen_more():
            yield self._ahead[0]
            for index in self._ahead.popleft()[1].passed:
                self._outcomes.pop(index, None)

    def finish(self, index: int) -> Sifted:
        """Wait for the outcome of the task that has this deal of the current batch."""
        while index not in self._outcomes:
            self._fill(index)
            for future in wait(self._running, MAX_WAIT_SECONDS, FIRST_COMPLETED).done:
                self._record(self._running.pop(future), future.result())
        return self._outcomes[index]

    def _fill(self, first: int) -> None:
        """Start the deal at `first`, and give each idle worker deals that are likely to follow."""
        while True:
            started = {index for deals in self._running.values() for index in deals}
            if first in started and len(self._running) >= self._pool.worker_count():
                return
            likely = self._selection.likely(self._hopeful(first))
            new = (each for each in likely if not (each[0] in started or each[0] in self._outcomes))
            if deals := dict(islice(new, self._task_size)):
                self._running[self._pool.submit(self._attempt(deals))] = deals
            elif not self._may_look_ahead(first) or not self._screen_more():
                return

    def _hopeful(self, first: int) -> Iterator[tuple[int, BankDeal]]:
        """Yield the screened deals from `first` on, except those that are known to fail."""
        for _, screened in self._ahead:
            for index, deal in screened.passed.items():
                outcome = self._outcomes.get(index)
                if index >= first and (outcome is None or index in outcome.passed):
                    yield index, deal

    def _may_look_ahead(self, first: int) -> bool:
        """Further deals are screened only if those in hand cannot complete the bank."""
        in_hand = sum(1 for _ in self._selection.likely(self._hopeful(first)))
        return (
            in_hand < self._selection.missing
            and len(self._ahead) < BATCHES_AHEAD
            and not any(future.done() for future in self._running)
        )

    def _screen_more(self) -> bool:
        if screened := next(self._screened, None):
            self._ahead.append(screened)
        return screened is not None

    def _attempt(self, deals: Deals) -> Attempt[Sifted]:
        first = min(deals)
        batch = next(each for each, screened in self._ahead if first in screened.passed)
        name = batch.part(first - batch.first_index, len(batch)).first_deal_name()
        notice = f"{name}{', or one soon after it,' if len(deals) > 1 else ''} is taking long."
        if not self._filters.recipe.max_nodes:
            notice += f" {schedule.ABOUT_LIMITS}"
        # The expert needs no notice for its usual time, which a slow machine may multiply.
        seconds = schedule.NOTICE_SECONDS * (6 if self._filters.recipe.expert else 1)
        return Attempt(partial(self._filters.finish, deals), seconds, notice)

    def _record(self, deals: Deals, finished: Finished[Sifted] | None) -> None:
        if finished is None:
            raise GolfsolveError("the search was stopped")
        self._outcomes |= dict.fromkeys(deals, finished.outcome)
        fitting = math.ceil(len(deals) * TASK_SECONDS / max(finished.seconds, 1e-6))
        if not self._may_guess_wrong():  # A task of several deals would be a guess in itself.
            self._task_size = min(fitting, 2 * self._task_size)

    def _may_guess_wrong(self) -> bool:
        recipe = self._filters.recipe
        may_fail = recipe.expert or recipe.max_nodes or recipe.min_left is not None
        return bool(may_fail) and "," in (recipe.difficulty or "")
