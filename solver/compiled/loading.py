"""The lock under which kernels are compiled or loaded. This module does not import Numba."""

import importlib
import logging
import os
import sys
import threading

COMPILING = "Compiling %s (once; later runs start at once)..."
NO_CACHE = "No cache folder can be written: set NUMBA_CACHE_DIR to one."

# A fork takes logging's own lock too. Hooks run last to first, so this import must come before.
log = logging.getLogger("golfsolve")
lock = threading.Lock()


def _finish_loading() -> None:
    """Wait until the compile and import locks are free: a fork copies no thread to free them."""
    for name in list(sys.modules):
        if name.startswith("golfsolve."):
            importlib.import_module(name)  # Waits if another thread is half way through it.
    lock.acquire()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_finish_loading, after_in_parent=lock.release, after_in_child=lock.release
    )
