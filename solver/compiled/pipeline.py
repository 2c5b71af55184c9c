"""An optional, faster way to compile and load kernels. All use of Numba's internals is here.

Numba optimises every inline function and makes machine code of it, and then optimises the kernel
several times. This optimises only the finished kernel, once. It keeps the result in our own cache,
which unlike Numba's detects damage, can be read-only, and survives a move of the install.
"""

import gc
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import numba
from numba.core import serialize
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from golfsolve.solver.compiled import cache, plain
from golfsolve.solver.compiled.identity import identity_of, syntax_of
from golfsolve.solver.compiled.loading import COMPILING, NO_CACHE, log
from golfsolve.solver.compiled.plain import OPTIONS

PYTHON_WRAPPER_PREFIX = "_ZN7cpython"


def inline(function: Any) -> Any:
    dispatcher = plain.inline(function)
    template_for = dispatcher.get_call_template
    # Numba would compile it anew for each constant that it is given. LLVM folds those anyway.
    dispatcher.get_call_template = lambda given, named: template_for(
        tuple(map(numba.types.unliteral, given)), named
    )
    return dispatcher


def load(function: Any, signature: tuple[Any, ...], title: str) -> Any:
    """Return the kernel's machine code as a callable, from the cache or newly compiled."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    settings = (OPTIONS, processor, syntax_of(sys.modules[__name__]))
    identity = identity_of(function, signature, settings)
    if code := cache.read(identity):
        return _deserialize(function, code)
    with cache.sole_writer(identity):
        if code := cache.read(identity):  # Another process compiled it while this one waited.
            return _deserialize(function, code)
        log.info(COMPILING, title)
        dispatcher, code = _compile(plain.named_copy(function, identity), signature)
        if not cache.write(identity, code):
            log.info(NO_CACHE)
        return dispatcher


def _compile(function: Any, signature: tuple[Any, ...]) -> tuple[Any, bytes]:
    """Return the callable and its serialized form."""
    with _optimizing_only(function.__qualname__), _collector_paused():
        dispatcher = numba.njit(signature, **OPTIONS)(function)
    (result,) = dispatcher.overloads.values()
    if result.library.has_dynamic_globals:
        raise TypeError(f"{function.__name__} uses a large global array: pass it as an argument")
    return dispatcher, serialize.dumps(result._reduce())


def _deserialize(function: Any, code: bytes) -> Any:
    """Load machine code without importing Numba's library of functions, as its own cache would."""
    dispatcher = numba.njit(**OPTIONS)(function)
    with global_compiler_lock:
        rtsys.initialize(dispatcher.targetctx)
        dispatcher.add_overload(CompileResult._rebuild(dispatcher.targetctx, *pickle.loads(code)))
    dispatcher.disable_compile()
    return dispatcher


@contextmanager
def _optimizing_only(kernel_name: str) -> Iterator[None]:
    """Leave every function but the named kernel as raw LLVM code, to be linked into it."""
    with global_compiler_lock:
        cpu_target.target_context.refresh()  # This builds Numba's runtime, which is called.
        codegen = cpu_target.target_context.codegen()
        libraries = {kernel_name: _KernelLibrary}
        codegen.create_library = lambda name: libraries.get(name, _InlineLibrary)(codegen, name)
        try:
            yield
        finally:
            del codegen.create_library


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would visit Numba's many lasting objects repeatedly."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class _KernelLibrary(JITCodeLibrary):  # type: ignore[misc]
    """Holds a kernel's LLVM code, and optimises it once, when it is whole."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            # Unpacking the arguments is a quarter of the code, and runs once a call.
            if function.name.startswith(PYTHON_WRAPPER_PREFIX):
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


class _InlineLibrary(_KernelLibrary):
    """Holds an inline function's LLVM code, which is neither optimised nor made executable."""

    codegen = SimpleNamespace(set_env=lambda *_: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
