"""The decorators that turn Python functions into kernels and their inline functions.

There are two compilers, which make code that behaves the same. `plain` is the reference.
`pipeline` compiles and loads faster, but relies on Numba's internals, so it is imported only under
a Numba that it has been tested with.
"""

import os
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from typing import Any, ParamSpec, TypeVar, cast

import numba

from golfsolve.solver.compiled.loading import lock
from golfsolve.solver.model.errors import GolfsolveError

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
Function = TypeVar("Function", bound=Callable[..., Any])

TESTED_NUMBAS = ("0.62.", "0.68.")
"""Add a version once all the tests in tests/solver, the slow ones too, pass with it listed."""

# The kernels' SIMD operations have no Python form, and their inline functions need the optimiser.
if numba.config.DISABLE_JIT:
    raise GolfsolveError("NUMBA_DISABLE_JIT is set, but the search must be compiled: unset it")
if numba.config.OPT == 0:
    raise GolfsolveError("NUMBA_OPT is 0, but the search must be optimised: unset it")

_is_forced_plain = os.environ.get("GOLFSOLVE_PLAIN_NUMBA", "") not in ("", "0")
_is_plain = _is_forced_plain or not numba.__version__.startswith(TESTED_NUMBAS)
compiler = import_module(f"{__package__}.{'plain' if _is_plain else 'pipeline'}")


def inline(function: Function) -> Function:
    """Mark a function that only kernels call. LLVM inlines it, so the call costs nothing."""
    return cast(Function, compiler.inline(function))


def kernel(
    title: str,
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """Mark an entry point from Python, which `title` names in the notice that it is compiling.

    The first call compiles or loads it, and every later call must have the same argument types.
    A kernel runs without the GIL, checks no index, and can neither allocate nor recurse.
    """

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        loaded: list[Callable[Arguments, Returned]] = []

        @wraps(function)
        def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            if not loaded:
                signature = tuple(map(numba.typeof, args))
                with lock:
                    if not loaded:
                        loaded.append(compiler.load(function, signature, title))
            return loaded[0](*args, **kwargs)

        return call

    return decorate
