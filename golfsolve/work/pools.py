"""The choice of a pool of workers from the user's `jobs` and `scheduler`."""

import math
import os
from collections.abc import Callable

from golfsolve.solver.model.errors import InputError, missing_extra, whole_number
from golfsolve.work.interface import Pool
from golfsolve.work.local.pool import LocalPool

MOST_JOBS = 1024
BYTES_PER_JOB = 750_000_000
"""The flood's arrays may take 560 MB on a hard deal, and Python and Numba need the rest."""


def default_jobs() -> int:
    """Return how many jobs the cores and the memory allow, within any container's limits."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    try:
        import proclimits
    except AttributeError:  # Wine lacks a function of Windows that it looks up.
        return cores or 1
    budget = proclimits.get_memory_budget()
    memory = budget.limit if budget else proclimits.get_machine_memory_bytes()
    limits = (cores or 1, proclimits.get_cpu_limit(), memory and max(memory // BYTES_PER_JOB, 1))
    return math.ceil(min(filter(None, limits)))


def pool_opener(jobs: int | None, scheduler: str | None = None) -> Callable[[], Pool]:
    """Check the arguments now, and return a function that opens the pool once there is work."""
    if scheduler is None:
        count = None if jobs is None else whole_number(jobs, "`jobs`", 1, MOST_JOBS)
        return lambda: LocalPool(count or default_jobs())
    if jobs is not None:
        raise InputError("`jobs` is for this machine, and cannot go with `scheduler`")
    try:
        from golfsolve.work.cluster.pool import ClusterPool
    except ModuleNotFoundError:
        raise missing_extra("`scheduler`", "cluster") from None
    return lambda: ClusterPool(scheduler)
