"""What a cluster's worker does with a task, once the guard has passed it."""

import pickle
import threading

import distributed

from golfsolve.solver.compiled import interrupt
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.work.attempts import POLL_SECONDS


def run_on_worker(task: bytes) -> bytes:
    """Run a pickled task, and return its pickled outcome or `GolfsolveError`.

    Dask only marks a running task as cancelled, so a watchdog thread stops the search.
    """
    worker = distributed.get_worker()
    state = worker.state.tasks[worker.get_current_task()]
    stop, ended = interrupt.new_flag(), threading.Event()

    def watchdog() -> None:
        while not ended.wait(POLL_SECONDS):
            stop[0] |= state.state == "cancelled"

    threading.Thread(target=watchdog, daemon=True).start()
    try:
        with interrupt.watching(stop):
            return pickle.dumps(pickle.loads(task)())
    except GolfsolveError as error:
        return pickle.dumps(error)
    finally:
        ended.set()
