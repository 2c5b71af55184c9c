"""A worker process: it reads pickled tasks from its parent, and writes back their outcomes."""

import logging
import os
import pickle
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any


def _receive(tasks: SimpleQueue[Callable[[], Any]]) -> None:
    """On its own thread, so that the parent's end is noticed in the middle of a search."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def serve(log_level: int) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("golfsolve").setLevel(log_level)
    outcomes = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must stay out of the pipe.
    tasks: SimpleQueue[Callable[[], Any]] = SimpleQueue()
    threading.Thread(target=_receive, args=(tasks,), daemon=True).start()
    while True:
        task = tasks.get()
        try:
            outcome = task()
        except Exception as error:
            outcome = error
        try:
            pickle.dump(outcome, outcomes)
            outcomes.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    serve(int(sys.argv[1]))
