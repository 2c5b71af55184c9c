"""Kernels and their steps, compiled through a cache that cannot go stale or serve damaged code.

Numba's own cache sees a change only in a function's own file, is tied to that file's path and
date, trusts the machine code that it finds, and is of no use where it cannot write.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, cast

import numba

from golfsolve.solver.compiled import by_address, cache, compiler
from golfsolve.solver.compiled.compiler import OPTIONS
from golfsolve.solver.compiled.identity import identity_of
from golfsolve.solver.compiled.loading import lock, log, take_chore

__all__ = ["OPTIONS", "inline", "kernel"]

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
Function = TypeVar("Function", bound=Callable[..., Any])


def inline(function: Function) -> Function:
    """A named part of a kernel. LLVM inlines it, so the call costs nothing."""
    return cast(Function, compiler.inlined(function))


def kernel(
    title: str,
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """An entry point from Python, compiled or loaded at its first call for those argument types."""

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        loaded: list[Callable[Arguments, Returned]] = []

        @wraps(function)
        def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            if not loaded:
                signature = tuple(map(numba.typeof, args))
                with lock:
                    identity = identity_of(function, signature, compiler, by_address)
                if cache.is_being_written(identity) and (chore := take_chore()):
                    chore()
                with lock:
                    if not loaded:
                        loaded.append(_load(function, signature, identity, title))
            return loaded[0](*args, **kwargs)

        return call

    return decorate


def _load(function: Any, signature: tuple[Any, ...], identity: str, title: str) -> Any:
    if code := cache.read(identity):
        return compiler.restored(function, code)
    with cache.sole_writer(identity):
        if code := cache.read(identity):  # Another process compiled it while this one waited.
            return compiler.restored(function, code)
        log.info("Compiling %s (once; later runs start at once)...", title)
        dispatcher, code = compiler.compiled(function, signature, identity)
        if not cache.write(identity, code):
            log.info("No cache folder can be written: set NUMBA_CACHE_DIR to one.")
        return dispatcher


# CPython keeps frames in small blocks, and asks the system for one whenever calls cross a block's
# edge. Numba's deep calls do that 100,000 times, which is a sixth of the time of compiling. A frame
# of this size gets a block of 1 MB, and leaves nearly half of it for those below.
_load.__code__ = _load.__code__.replace(co_stacksize=70_000)
