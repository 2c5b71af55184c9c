"""What the schedule needs of a pool of workers, on this machine or on a cluster."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar

Outcome = TypeVar("Outcome")
MAX_WAIT_SECONDS = 0.2
"""The main thread never blocks for longer, because on Windows Ctrl-C cannot cut a wait short."""


class Pool(Protocol):
    def worker_count(self) -> int:
        """Return how many tasks can run at once. A broken pool raises `GolfsolveError`."""

    def submit(self, task: Callable[[], Outcome]) -> Future[Outcome]:
        """Queue a task. It and its outcome must be picklable."""

    def close(self) -> None:
        """Stop all work at once, without waiting for it."""
