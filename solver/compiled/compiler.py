"""From a function to machine code and back, by Numba's own means but without its cache."""

import pickle
from types import FunctionType
from typing import Any

import numba
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

# Kernels allocate nothing, so they need no runtime, and arrays cost no atomic reference counts.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def inlined(function: Any) -> Any:
    return numba.njit(forceinline=True, no_cpython_wrapper=True, **OPTIONS)(function)


def compiled(function: Any, signature: tuple[Any, ...], identity: str) -> tuple[Any, bytes]:
    """The function to call, and the same as bytes."""
    twin = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    # Symbols are named after the function, and code from many processes meets in one.
    twin.__qualname__ += identity
    dispatcher = numba.njit(signature, **OPTIONS)(twin)
    (result,) = dispatcher.overloads.values()
    if result.library.has_dynamic_globals:
        raise TypeError(f"{function.__name__} uses a large global array: pass it as an argument")
    return dispatcher, serialize.dumps(result._reduce())


def restored(function: Any, code: bytes) -> Any:
    """Numba's cache would first import all that it can compile, which takes most of a start."""
    dispatcher = numba.njit(**OPTIONS)(function)
    rtsys.initialize(dispatcher.targetctx)
    dispatcher.add_overload(CompileResult._rebuild(dispatcher.targetctx, *pickle.loads(code)))
    dispatcher.disable_compile()
    return dispatcher
