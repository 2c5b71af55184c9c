"""The reference way to compile a kernel: `numba.njit`, with Numba's own cache.

That cache notices an edit only in the kernel's own file. So each kernel is compiled under a name
that contains its identity, and an edit anywhere else leads to another cache file.
"""

from types import FunctionType
from typing import Any

import numba
from numba.core import errors, event

from golfsolve.solver.compiled import cache
from golfsolve.solver.compiled.identity import identity_of
from golfsolve.solver.compiled.loading import COMPILING, NO_CACHE, log

# Kernels allocate nothing, so they need no runtime, and arrays cost no atomic reference counts.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def inline(function: Any) -> Any:
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **OPTIONS)(function)


def load(function: Any, signature: tuple[Any, ...], title: str) -> Any:
    """Return the kernel's machine code as a callable, from the cache or newly compiled."""
    identity = identity_of(function, signature, OPTIONS)
    copy = named_copy(function, identity)
    announcer = _Announcer(copy, title)
    with cache.sole_writer(identity), event.install_listener("numba:compile", announcer):
        try:
            return numba.njit(signature, cache=True, **OPTIONS)(copy)
        except errors.NumbaError:
            raise
        except Exception:  # Numba has no one error for a cache that is damaged or unwritable.
            log.info(NO_CACHE)
            return numba.njit(signature, **OPTIONS)(copy)


def named_copy(function: Any, identity: str) -> FunctionType:
    """Copy a function under a unique name, which Numba gives to its symbols and cache files."""
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__qualname__ += identity
    return copy


class _Announcer(event.Listener):  # type: ignore[misc]
    """Tells the user when Numba starts to compile a kernel, which it does only on a cache miss."""

    def __init__(self, function: FunctionType, title: str) -> None:
        self._function, self._title = function, title

    def on_start(self, compilation: Any) -> None:
        if compilation.data["dispatcher"].py_func is self._function:
            log.info(COMPILING, self._title)

    def on_end(self, compilation: Any) -> None:
        pass
