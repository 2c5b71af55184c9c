"""Cooperative cancellation. Compiled code does not see Ctrl-C, so it polls a one-byte flag."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from golfsolve.solver.model.errors import GolfsolveError

_this_thread = threading.local()


def new_flag() -> bytearray:
    return bytearray(1)


def watch(flag: bytearray) -> None:
    """Make this thread's searches end as soon as any thread sets `flag[0]`."""
    _this_thread.flag = flag


@contextmanager
def watching(flag: bytearray) -> Iterator[None]:
    usual = watched_flag()
    watch(flag)
    try:
        yield
    finally:
        watch(usual)


def watched_flag() -> bytearray:
    return getattr(_this_thread, "flag", None) or new_flag()


def raise_if_stopped() -> None:
    if watched_flag()[0]:
        raise GolfsolveError("the search was stopped")
