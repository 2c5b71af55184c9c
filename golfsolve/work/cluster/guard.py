"""The check that a worker has the client's Python and code. It precedes every task.

Workers may join at any time. This file is sent to them as source, so it runs under any Python, and
where golfsolve is missing or old.
"""

import sys

import distributed


def run_if_same(python: str, code: str, task: bytes) -> str | bytes:
    """Return the task's pickled outcome, or a message that says why this worker refuses it."""
    worker = f"the worker at {distributed.get_worker().address}"
    if python != (found := "{}.{}".format(*sys.version_info)):
        return other_python(worker, found, python)
    try:
        from golfsolve.work.cluster.fingerprint import FINGERPRINT

        found = f"golfsolve {FINGERPRINT}"
    except ImportError:
        found = "no golfsolve, or an older one"
    if found != f"golfsolve {code}":
        return (
            f"{worker} has {found}, but this is golfsolve {code}: "
            "install the same code on every worker, and restart it"
        )
    from golfsolve.work.cluster.worker import run_on_worker

    return run_on_worker(task)


def other_python(who: str, found: str, wanted: str) -> str:
    return f"{who} has Python {found}, but this is Python {wanted}: use one version throughout"
