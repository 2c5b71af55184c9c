"""A worker's try at one batch, under the eye of a second thread."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from golfsolve.solver.compiled import interrupt, loading

Outcome = TypeVar("Outcome")
POLL_SECONDS = 0.05

log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class Finished(Generic[Outcome]):
    outcome: Outcome
    seconds: float


@dataclass(frozen=True)
class Attempt(Generic[Outcome]):
    work: Callable[[], Outcome]
    patience: float = math.inf
    """After so many seconds the work is stopped, or if there is a `notice`, that is given."""
    notice: str | None = None

    def __call__(self) -> Finished[Outcome] | None:
        """None if the work was stopped."""
        clock, stop, ended = _WorkClock(), interrupt.new_flag(), threading.Event()
        arguments = (clock, interrupt.watched_flag(), stop, ended)
        threading.Thread(target=self._watch, args=arguments, daemon=True).start()
        try:
            with interrupt.watching(stop):
                outcome = self.work()
        except Exception:
            if not stop[0]:
                raise
        finally:
            ended.set()
        # A kernel that was stopped returns what it had, which must never pass for an answer.
        return None if stop[0] else Finished(outcome, clock.seconds())

    def _watch(
        self, clock: "_WorkClock", pool_stop: bytearray, stop: bytearray, ended: threading.Event
    ) -> None:
        patience = self.patience
        while not ended.wait(POLL_SECONDS):
            if loading.lock.locked():
                clock.restart()
            is_late = clock.seconds() > patience
            if pool_stop[0] or (is_late and not self.notice):
                stop[0] = 1
            elif is_late:
                log.warning(self.notice)
                patience = math.inf


class _WorkClock:
    """Counts no time in which the process did not run, as on a busy machine or a sleeping one."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._wall, self._processor = time.perf_counter(), time.process_time()

    def seconds(self) -> float:
        return min(time.perf_counter() - self._wall, time.process_time() - self._processor)
