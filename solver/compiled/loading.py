"""The lock under which a kernel is compiled or loaded. Importing this does not import Numba."""

import importlib
import logging
import os
import sys
import threading

# A fork takes logging's own lock too. Hooks run last to first, so this import must come before.
log = logging.getLogger("golfsolve")
lock = threading.Lock()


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
