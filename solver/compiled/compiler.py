"""From a function to machine code and back. All that leans on Numba's insides is here."""

import gc
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType, SimpleNamespace
from typing import Any

import numba
from numba.core import serialize
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from golfsolve.solver.compiled.by_address import as_passed

# Kernels allocate nothing, so they need no runtime, and arrays cost no atomic reference counts.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
CALLED_FROM_PYTHON = "_ZN7cpython"


def inlined(function: Any) -> Any:
    dispatcher = numba.njit(forceinline=True, no_cpython_wrapper=True, **OPTIONS)(function)
    template_for = dispatcher.get_call_template
    # Numba would compile it anew for each constant that it is given. LLVM folds those anyway.
    dispatcher.get_call_template = lambda given, named: template_for(
        tuple(as_passed(numba.types.unliteral(argument)) for argument in given), named
    )
    return dispatcher


def compiled(function: Any, signature: tuple[Any, ...], identity: str) -> tuple[Any, bytes]:
    """The function to call, and the same as bytes."""
    twin = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    # Symbols are named after the function, and code from many processes meets in one.
    twin.__qualname__ += identity
    with _finishing_only(twin.__qualname__), _collector_paused():
        dispatcher = numba.njit(signature, **OPTIONS)(twin)
    (result,) = dispatcher.overloads.values()
    if result.library.has_dynamic_globals:
        raise TypeError(f"{function.__name__} uses a large global array: pass it as an argument")
    return dispatcher, serialize.dumps(result._reduce())


def restored(function: Any, code: bytes) -> Any:
    """Numba's cache would first import all that it can compile, which takes much of a start."""
    dispatcher = numba.njit(**OPTIONS)(function)
    with global_compiler_lock:
        rtsys.initialize(dispatcher.targetctx)
        dispatcher.add_overload(CompileResult._rebuild(dispatcher.targetctx, *pickle.loads(code)))
    dispatcher.disable_compile()
    return dispatcher


@contextmanager
def _finishing_only(kernel_name: str) -> Iterator[None]:
    """Numba would optimise each step and make machine code of it, which nothing ever calls."""
    with global_compiler_lock:
        cpu_target.target_context.refresh()  # This builds Numba's runtime, which is called.
        codegen = cpu_target.target_context.codegen()
        codegen.create_library = lambda name: (_Kernel if name == kernel_name else _PartOfKernel)(
            codegen, name
        )
        try:
            yield
        finally:
            del codegen.create_library


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Numba makes many objects that last, which the collector would visit again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _Kernel(JITCodeLibrary):  # type: ignore[misc]
    """LLVM code that is optimised once, when it is whole. Numba would go over it three times."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            # Unpacking the arguments is a quarter of the code, and runs once a call.
            if function.name.startswith(CALLED_FROM_PYTHON):
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _PartOfKernel(_Kernel):
    """LLVM code that is only linked into a kernel."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
