"""Workers on a Dask cluster. Its scheduler places the tasks, and runs again those that are lost."""

import pickle
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any, TypeVar

import distributed

from golfsolve.solver.model.errors import GolfsolveError, InputError
from golfsolve.work.fingerprint import FINGERPRINT

Outcome = TypeVar("Outcome")
CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 10
REPLACEMENT_SECONDS = 60
"""How long a run waits when all its workers have gone."""


class ClusterPool:
    def __init__(self, address: str) -> None:
        self._address = address
        try:
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (ValueError, TypeError):
            raise InputError(f"{address} is not an address such as tcp://127.0.0.1:8786") from None
        except OSError:
            raise GolfsolveError(
                f"cannot reach a Dask scheduler at {address}: is `dask scheduler` running there?"
            ) from None
        self._executor = self._client.get_executor(pure=False)
        self._run_if_same_code = _guard()
        self._threads, self._next_count = 0, 0.0
        self._deadline = time.monotonic() + FIRST_WORKER_SECONDS

    def width(self) -> int:
        now = time.monotonic()
        if now >= self._next_count:
            self._threads, self._next_count = self._count_threads(), now + 1
        if self._threads:
            self._deadline = now + REPLACEMENT_SECONDS
        elif now > self._deadline:
            raise GolfsolveError(
                f"the cluster has no workers: start some with `dask worker {self._address}`"
            )
        return max(self._threads, 1)

    def _count_threads(self) -> int:
        try:
            return sum(self._client.nthreads().values())
        except Exception:  # Dask has no one error for a closed connection.
            raise self._lost() from None

    def _lost(self) -> GolfsolveError:
        return GolfsolveError(f"lost the Dask scheduler at {self._address}")

    def submit(self, task: Callable[[], Outcome]) -> Future[Outcome]:
        try:
            sent = self._executor.submit(self._run_if_same_code, FINGERPRINT, pickle.dumps(task))
        except Exception:
            raise self._lost() from None
        answer: Future[Outcome] = Future()
        sent.add_done_callback(lambda done: self._pass_on(done, answer))
        return answer

    def _pass_on(self, done: Future[Any], answer: Future[Any]) -> None:
        if done.cancelled():
            answer.set_exception(self._lost())
        elif error := done.exception():
            answer.set_exception(GolfsolveError(f"a task failed on the cluster: {error}"))
        elif isinstance(refusal := done.result(), str):
            answer.set_exception(GolfsolveError(refusal))
        elif isinstance(outcome := pickle.loads(done.result()), GolfsolveError):
            answer.set_exception(outcome)
        else:
            answer.set_result(outcome)

    def close(self) -> None:
        with suppress(Exception):  # The scheduler drops a vanished client's tasks by itself.
            self._client.close(timeout=0.5)


def _guard() -> Callable[[str, bytes], str | bytes]:
    """A nested function travels by value, so it runs even where golfsolve is missing or old.

    Every task goes through it, as workers may join at any time.
    """

    def golfsolve_task(wanted: str, task: bytes) -> str | bytes:
        try:
            from golfsolve.solver.model.errors import GolfsolveError
            from golfsolve.work.fingerprint import FINGERPRINT as INSTALLED

            found = f"golfsolve {INSTALLED}"
        except ImportError:
            found = "no golfsolve"
        if found != f"golfsolve {wanted}":
            return (
                f"the worker at {distributed.get_worker().address} has {found}, but this is "
                f"golfsolve {wanted}: install the same code on every worker, and restart it"
            )
        try:
            return pickle.dumps(pickle.loads(task)())
        except GolfsolveError as error:
            return pickle.dumps(error)

    return golfsolve_task
