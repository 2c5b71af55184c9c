"""A pool of workers on a Dask cluster, whose scheduler places tasks and reruns lost ones."""

import asyncio
import inspect
import pickle
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, cast
from uuid import uuid4

import distributed

from golfsolve.solver.model.errors import GolfsolveError, InputError
from golfsolve.work.cluster import guard
from golfsolve.work.cluster.fingerprint import FINGERPRINT
from golfsolve.work.interface import MAX_WAIT_SECONDS, Outcome

PYTHON = "{}.{}".format(*sys.version_info)
GUARD = inspect.getsource(guard)
CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 10
REPLACEMENT_SECONDS = 60
"""A run waits this long for a new worker when all its workers have gone."""
ANSWER_SECONDS, TRIES = 30, 3
"""These limit a request that the scheduler should answer at once."""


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
        self._loop = cast(Any, self._client.loop).asyncio_loop
        self._threads, self._next_count = 0, 0.0
        self._deadline = time.monotonic() + FIRST_WORKER_SECONDS
        try:
            self._check_pythons()
            self._ask(partial(self._client.forward_logging, "golfsolve"))
        except BaseException:
            self.close()
            raise

    def _check_pythons(self) -> None:
        versions = self._ask(self._client.get_versions)
        members = {f"the worker at {at}": each for at, each in versions["workers"].items()}
        for who, each in ({"the scheduler": versions["scheduler"]} | members).items():
            if (found := ".".join(each["host"]["python"].split(".")[:2])) != PYTHON:
                raise GolfsolveError(guard.other_python(who, found, PYTHON))

    def worker_count(self) -> int:
        now = time.monotonic()
        if now >= self._next_count:
            self._threads = sum(self._ask(self._client.nthreads).values())
            self._next_count = now + 1
        if self._threads:
            self._deadline = now + REPLACEMENT_SECONDS
        elif now > self._deadline:
            raise GolfsolveError(
                f"the cluster has no workers: start some with `dask worker {self._address}`"
            )
        return max(self._threads, 1)

    def submit(self, task: Callable[[], Outcome]) -> Future[Outcome]:
        names = {"text": GUARD, "arguments": (PYTHON, FINGERPRINT, pickle.dumps(task))}
        # The guard is sent as source, since a worker might be unable to unpickle our code.
        guarded = partial(eval, "exec(text, globals()) or run_if_same(*arguments)", names)
        try:
            sent = self._client.submit(guarded, key=f"golfsolve-{uuid4().hex}")
        except Exception:
            raise self._lost() from None
        return self._start(self._outcome_of(sent))

    async def _outcome_of(self, sent: Any) -> Any:
        """Fetch a task's outcome. Dask's own executor hangs if the connection drops meanwhile."""
        try:
            error = await sent.exception()
        except Exception:
            raise self._lost() from None
        if error:
            raise GolfsolveError(f"a task failed on the cluster: {error}")
        if isinstance(answer := await self._with_retries(sent.result), str):
            raise GolfsolveError(answer)
        if isinstance(outcome := pickle.loads(answer), GolfsolveError):
            raise outcome
        return outcome

    async def _with_retries(self, request: Callable[[], Any]) -> Any:
        """Make a request on the client's event loop, where its methods return awaitables."""
        for _ in range(TRIES):
            with suppress(Exception):  # Dask has no one error for a closed connection.
                return await asyncio.wait_for(request(), ANSWER_SECONDS)
        raise self._lost()

    def _ask(self, request: Callable[[], Any]) -> Any:
        answer = self._start(self._with_retries(request))
        while True:
            with suppress(TimeoutError):
                return answer.result(MAX_WAIT_SECONDS)
            if self._client.status != "running":
                raise self._lost()

    def _start(self, coroutine: Any) -> Future[Any]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    def _lost(self) -> GolfsolveError:
        return GolfsolveError(f"lost the Dask scheduler at {self._address}")

    def close(self) -> None:
        with suppress(Exception):  # The scheduler drops a vanished client's tasks by itself.
            self._client.close(timeout=0.5)
