"""A kernel's identity: a content hash of everything that goes into its machine code.

That is the bytecode of every inline function that the kernel reaches, the constants that those
use, the argument types and the compiler. Paths, dates, comments and docstrings play no part.
"""

import ast
import hashlib
import inspect
import os
import re
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.extending import is_jitted

CONSTANTS = (int, float, str, bytes, tuple, np.ndarray, np.generic, np.dtype, Enum)
IGNORED_VARIABLES = ("NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS")
"""These environment variables change no code. Dask sets the second on its workers."""


def identity_of(function: Any, signature: tuple[Any, ...], settings: object = None) -> str:
    """Hash a kernel, and the `repr` of any further `settings` that affect its machine code."""
    walk = _DependencyWalk(function.__module__)
    parts = [_toolchain(), settings, *walk.code(function), *walk.of(signature)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]


def _toolchain() -> object:
    versions = (sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    settings = sorted(
        (name, value)
        for name, value in os.environ.items()
        if name.startswith("NUMBA_") and name not in IGNORED_VARIABLES
    )
    return versions, settings, numba.config.BOUNDSCHECK, int(numba.config.OPT)


class _DependencyWalk:
    """Describes a value and all that it refers to, as a stream of items with a stable `repr`."""

    def __init__(self, kernel_module: str) -> None:
        self._kernel_module = kernel_module
        self._seen: dict[Any, int] = {}

    def _is_ours(self, module: str | None) -> bool:
        """Say whether to look inside a module. A library's version stands for all its code."""
        return module == self._kernel_module or (module or "").startswith("golfsolve.")

    def of(self, value: Any, names: tuple[str, ...] = ()) -> Iterator[object]:
        """Describe a value. If it is a module, only its members with these `names` count."""
        yield type(value).__name__
        if isinstance(value, ModuleType):
            yield value.__name__
            if self._is_ours(value.__name__):
                yield from self._members(vars(value), names)
        elif isinstance(value, numba.types.Type):
            yield value.name  # It lacks the names of a tuple's fields.
            yield from self.of([getattr(value, part, None) for part in ("instance_class", "types")])
        elif isinstance(value, tuple | list):
            yield len(value), getattr(value, "_fields", None)
            for item in value:
                yield from self.of(item, names)
        elif isinstance(value, dict):
            yield from self.of(list(value.items()), names)
        elif isinstance(value, np.ndarray):
            yield value.dtype, value.shape, value.strides, value.tobytes()
        elif callable(value) and hasattr(value, "__name__"):
            yield from self._definition(value)
        elif isinstance(value, set | frozenset):
            yield sorted(map(repr, value))
        else:
            yield re.sub(r" at 0x\w+>", ">", repr(value))

    def _definition(self, value: Any) -> Iterator[object]:
        if value in self._seen:
            yield self._seen[value]
            return
        self._seen[value] = len(self._seen)
        module = getattr(value, "__module__", None)
        if is_jitted(value):
            yield from self.of([value.targetoptions, value.locals])
            yield from self.code(value.py_func)
            return
        yield module, getattr(value, "__qualname__", value.__name__)
        if isinstance(value, type) and issubclass(value, tuple | Enum):
            parts = ("_fields", "_field_defaults", "_member_map_")
            yield from self.of([getattr(value, part, None) for part in parts])
        elif self._is_ours(module):
            yield from self._extension(inspect.unwrap(value), sys.modules[value.__module__])

    def _extension(self, value: Any, module: ModuleType) -> Iterator[object]:
        """Describe an intrinsic's whole module, since no name leads to its overloads and models."""
        if isinstance(value, FunctionType):
            yield from self.code(value)
        if module not in self._seen:
            self._seen[module] = len(self._seen)
            yield syntax_of(module)
            for name, member in vars(module).items():
                if not name.startswith("__") and (
                    is_jitted(member) or isinstance(member, CONSTANTS)
                ):
                    yield from self.of(member)

    def code(self, function: Any) -> Iterator[object]:
        names: tuple[str, ...] = ()
        for code in _nested(function.__code__):
            names += code.co_names
            yield code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames
            for constant in code.co_consts:
                is_docstring = isinstance(constant, str) and constant is function.__doc__
                if not (is_docstring or isinstance(constant, CodeType)):
                    yield from self.of(constant)
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        yield from self.of([function.__defaults__, function.__kwdefaults__, cells], names)
        yield from self._members(function.__globals__, names)

    def _members(self, space: dict[str, Any], names: tuple[str, ...]) -> Iterator[object]:
        for name in dict.fromkeys(names):
            if name in space:
                yield name
                yield from self.of(space[name], tuple(other for other in names if other != name))


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


@cache
def syntax_of(module: ModuleType) -> str:
    """Return a module's syntax tree as text, without its comments, docstrings and layout."""
    tree = ast.parse(inspect.getsource(module))
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = [
                line
                for line in node.body
                if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
            ]
    return ast.dump(tree)
