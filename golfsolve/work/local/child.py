"""A worker process, which reads pickled tasks from its parent and writes back messages.

No thread waits on standard input while a task runs: on Windows that would hang the loading of
SciPy's libraries, which Numba imports. So a busy child writes heartbeats, and exits when one fails.
"""

import logging
import os
import pickle
import signal
import sys
import threading
import time
from typing import Any

HEARTBEAT, NOTICE, OUTCOME, ERROR = range(4)
HEARTBEAT_SECONDS = 0.2
GREETING = b"golfsolve worker\n"
"""This precedes the first message, because a `sitecustomize.py` may have printed to the pipe."""


class _Parent(logging.Handler):
    """Sends messages to the parent, the log's records among them."""

    def __init__(self) -> None:
        super().__init__()
        self._pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # Whatever a library prints must stay out of the pipe.
        self._pipe.write(GREETING)
        self._writing = threading.Lock()
        self.send(HEARTBEAT)

    def send(self, kind: int, content: Any = None) -> None:
        message = pickle.dumps((kind, content))
        try:
            with self._writing:
                self._pipe.write(message)
                self._pipe.flush()
        except OSError:
            os._exit(0)

    def emit(self, record: logging.LogRecord) -> None:
        self.send(NOTICE, (record.levelno, record.getMessage()))

    def send_heartbeats(self, is_busy: threading.Event) -> None:
        while is_busy.wait():
            self.send(HEARTBEAT)
            time.sleep(HEARTBEAT_SECONDS)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent, is_busy = _Parent(), threading.Event()
    log = logging.getLogger("golfsolve")
    log.addHandler(parent)
    log.setLevel(logging.INFO)
    threading.Thread(target=parent.send_heartbeats, args=(is_busy,), daemon=True).start()
    while True:
        try:
            task = pickle.load(sys.stdin.buffer)
        except (EOFError, OSError, pickle.UnpicklingError):
            os._exit(0)
        is_busy.set()
        try:
            parent.send(OUTCOME, task())
        except Exception as error:
            parent.send(ERROR, error)
        is_busy.clear()


if __name__ == "__main__":
    serve()
