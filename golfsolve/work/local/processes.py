"""The parent's end of a worker process.

Workers are plain children on pipes: multiprocessing would either fork a process that has threads,
or import the caller's script again. A child ends as soon as its pipes close, also after `kill -9`.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.work.interface import Outcome
from golfsolve.work.local.child import ERROR, GREETING, NOTICE, OUTCOME

log = logging.getLogger("golfsolve")


class ChildProcess:
    """Runs tasks one at a time in another Python, which the first task starts."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = self._has_greeted = False
        self._starting = threading.Lock()

    def run(self, task: Callable[[], Outcome]) -> Outcome:
        try:
            kind, content = self._exchange(task)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise GolfsolveError(
                "a worker process died, perhaps for lack of memory: try fewer `jobs`"
            ) from None
        if kind == ERROR:
            raise content
        return cast(Outcome, content)

    def _exchange(self, task: object) -> tuple[int, Any]:
        process = self._started()
        assert process.stdin
        assert process.stdout
        self._has_greeted = self._has_greeted or any(
            line.endswith(GREETING) for line in process.stdout
        )
        if not self._has_greeted and process.wait() >= 0:  # A signal makes the status negative.
            raise GolfsolveError(
                f"a worker process ended with status {process.returncode} as Python started: "
                "set `jobs` to 1 to do without it"
            )
        # `dump` would write a large task in pieces, and wait for the GIL after each.
        process.stdin.write(pickle.dumps(task))
        process.stdin.flush()
        while True:
            kind, content = pickle.load(process.stdout)
            if kind == NOTICE:
                log.log(*content)
            elif kind in (OUTCOME, ERROR):
                return kind, content

    def _started(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._closed:
                raise EOFError
            self._process = self._process or _start_child()
            return self._process

    def close(self) -> None:
        with self._starting:
            self._closed = True
        if self._process is not None:
            self._process.kill()
            with suppress(OSError), self._process:
                pass  # Leaving the block closes the pipes and waits.

    def disown(self) -> None:
        """Close a forked process's copies of the pipes, without taking their buffers' locks."""
        if self._process is not None:
            self._process.returncode = 0
            for pipe in (self._process.stdin, self._process.stdout):
                cast(Any, pipe).raw.close()


def _start_child() -> subprocess.Popen[bytes]:
    folders = [entry for entry in sys.path if isinstance(entry, str)]  # Imports skip any others.
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "golfsolve.work.local.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)},
            # Ctrl-C is the parent's to handle. Windows ignores the first of these.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise GolfsolveError(
            f"cannot start a worker process ({error.strerror}): try fewer `jobs`"
        ) from None
