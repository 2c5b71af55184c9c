"""One run of one batch on a worker, with a watchdog thread that enforces a time limit."""

import logging
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from golfsolve.solver.compiled import interrupt, loading
from golfsolve.work.interface import Outcome

POLL_SECONDS = 0.05

log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class Finished(Generic[Outcome]):
    outcome: Outcome
    seconds: float


@dataclass(frozen=True)
class Attempt(Generic[Outcome]):
    work: Callable[[], Outcome]
    time_limit: float = math.inf
    """After this many seconds the watchdog stops the work, or logs `notice` if there is one."""
    notice: str | None = None

    def __call__(self) -> Finished[Outcome] | None:
        """Do the work, and return None if it was stopped."""
        clock, stop, ended = _WorkClock(), interrupt.new_flag(), threading.Event()
        arguments = (clock, interrupt.watched_flag(), stop, ended)
        threading.Thread(target=self._watchdog, args=arguments, daemon=True).start()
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

    def _watchdog(
        self, clock: "_WorkClock", pool_stop: bytearray, stop: bytearray, ended: threading.Event
    ) -> None:
        time_limit = self.time_limit
        while not ended.wait(POLL_SECONDS):
            if loading.lock.locked():  # Time spent compiling does not count.
                clock.restart()
            is_late = clock.seconds() > time_limit
            if pool_stop[0] or (is_late and not self.notice):
                stop[0] = 1
            elif is_late:
                log.warning(self.notice)
                time_limit = math.inf


class _WorkClock:
    """Measures time, leaving out any in which a busy or sleeping machine ran none of our code."""

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        self._wall, self._processor = time.perf_counter(), time.process_time()

    def seconds(self) -> float:
        return min(time.perf_counter() - self._wall, time.process_time() - self._processor)
