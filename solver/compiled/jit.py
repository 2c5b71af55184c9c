"""Compiling kernels, through a cache that cannot go stale or serve damaged code.

Numba's own cache sees a change only in a function's own file, trusts the machine code that it
finds, and raises where it cannot write. So each kernel gets a folder that is named after all that
went into it and sealed with a digest of its files. With no such folder, it compiles in memory.
"""

import hashlib
import inspect
import logging
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numba
from llvmlite import binding as llvm

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")
Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they need no runtime, and arrays cost no atomic reference counts.
OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
SEAL = "seal"

log = logging.getLogger("golfsolve")
_loading = threading.Lock()


def step(function: Function) -> Function:
    """A named part of a kernel. LLVM inlines it, so the call costs nothing."""
    compiled = numba.njit(forceinline=True, no_cpython_wrapper=True, **OPTIONS)(function)
    return cast(Function, compiled)


def kernel(
    title: str,
) -> Callable[[Callable[Arguments, Returned]], Callable[Arguments, Returned]]:
    """An entry point from Python, compiled or loaded at its first call for those argument types."""

    def decorate(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
        loaded: list[Callable[Arguments, Returned]] = []

        @wraps(function)
        def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Returned:
            with _loading:
                if not loaded:
                    loaded.append(_load(function, tuple(map(numba.typeof, args)), title))
            return loaded[0](*args, **kwargs)

        return call

    return decorate


def _load(function: Any, signature: tuple[Any, ...], title: str) -> Any:
    name = f"golfsolve-{function.__name__}-{_fingerprint(function)}"
    for root in _cache_roots():
        with suppress(OSError):
            return _load_through(root / name, function, signature, title)
    log.info("Compiling %s. No cache folder can be written: set NUMBA_CACHE_DIR to one.", title)
    return numba.njit(signature, **OPTIONS)(function)


def _cache_roots() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen)
    yield Path(__file__).with_name("__pycache__")
    with suppress(RuntimeError):  # A user may have no home.
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "golfsolve"


def _fingerprint(function: Any) -> str:
    """Names all that the machine code depends on, and all that Numba keys its own index by."""
    source = Path(inspect.getfile(function))
    target = (llvm.get_host_cpu_features().flatten(), llvm.get_host_cpu_name())
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    context = (source, source.stat().st_mtime, sys.version, numba.__version__, target, settings)
    digest = hashlib.sha256(repr(context).encode())
    for path in sorted(Path(__file__).parent.parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _load_through(folder: Path, function: Any, signature: tuple[Any, ...], title: str) -> Any:
    if _is_sealed(folder):
        return _compile_in(folder, function, signature)
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not _is_sealed(folder):  # Another process may have compiled it while this one waited.
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            log.info("Compiling %s (once; later runs start at once)...", title)
        compiled = _compile_in(folder, function, signature)
        if compiled.stats.cache_misses:
            (folder / SEAL).write_bytes(_digest_of(folder))
        return compiled


def _compile_in(folder: Path, function: Any, signature: tuple[Any, ...]) -> Any:
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = numba.njit(cache=True, **OPTIONS)(function)
    except RuntimeError as error:  # Numba's way to say that it can write nowhere.
        raise OSError(str(error)) from error
    finally:
        numba.config.CACHE_DIR = usual
    # Numba passes over a folder that it cannot write, for one whose files nobody has checked.
    if not Path(compiled.stats.cache_path).is_relative_to(folder):
        raise PermissionError(folder)
    compiled.compile(signature)
    compiled.disable_compile()
    return compiled


def _digest_of(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*.nb?")):
        digest.update(path.read_bytes())
    return digest.digest()


def _is_sealed(folder: Path) -> bool:
    try:
        return (folder / SEAL).read_bytes() == _digest_of(folder)
    except OSError:
        return False
