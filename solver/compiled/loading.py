"""The lock under which a kernel is compiled or loaded. Importing this does not import Numba."""

import importlib
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# A fork takes logging's own lock too. Hooks run last to first, so this import must come before.
log = logging.getLogger("golfsolve")
lock = threading.Lock()
_this_thread = threading.local()


@contextmanager
def meanwhile(chore: Callable[[], None]) -> Iterator[None]:
    """Something to do, once, instead of waiting for a kernel that another process is compiling."""
    _this_thread.chore = chore
    try:
        yield
    finally:
        _this_thread.chore = None


def take_chore() -> Callable[[], None] | None:
    chore: Callable[[], None] | None = vars(_this_thread).pop("chore", None)
    return chore


def _finish_loading() -> None:
    """A fork copies locks but not their threads, so it waits until LLVM's and Python's are free."""
    for name in list(sys.modules):
        if name.startswith("golfsolve."):
            importlib.import_module(name)  # Waits if another thread is half way through it.
    lock.acquire()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_finish_loading, after_in_parent=lock.release, after_in_child=lock.release
    )
