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
    walk.add_code(function)
    walk.add(signature)
    parts = [_toolchain(), settings, *walk.parts]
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
    """Describes a value and all that it refers to, in `parts` that each have a stable `repr`."""

    def __init__(self, kernel_module: str) -> None:
        self._kernel_module = kernel_module
        self._seen: dict[Any, int] = {}
        self.parts: list[object] = []

    def _is_ours(self, module: str | None) -> bool:
        """Say whether to look inside a module. A library's version stands for all its code."""
        return module == self._kernel_module or (module or "").startswith("golfsolve.")

    def add(self, value: Any, names: tuple[str, ...] = ()) -> None:
        """Describe a value. If it is a module, only its members with these `names` count."""
        self.parts.append(type(value).__name__)
        if isinstance(value, ModuleType):
            self.parts.append(value.__name__)
            if self._is_ours(value.__name__):
                self._add_members(vars(value), names)
        elif isinstance(value, numba.types.Type):
            self.parts.append(value.name)  # It lacks the names of a tuple's fields.
            self.add([getattr(value, part, None) for part in ("instance_class", "types")])
        elif isinstance(value, tuple | list):
            self.parts.append((len(value), getattr(value, "_fields", None)))
            for item in value:
                self.add(item, names)
        elif isinstance(value, dict):
            self.add(list(value.items()), names)
        elif isinstance(value, np.ndarray):
            self.parts.append((value.dtype, value.shape, value.strides, value.tobytes()))
        elif callable(value) and hasattr(value, "__name__"):
            self._add_definition(value)
        elif isinstance(value, set | frozenset):
            self.parts.append(sorted(map(repr, value)))
        else:
            self.parts.append(re.sub(r" at 0x\w+>", ">", repr(value)))

    def _add_definition(self, value: Any) -> None:
        if value in self._seen:
            self.parts.append(self._seen[value])
            return
        self._seen[value] = len(self._seen)
        module = getattr(value, "__module__", None)
        if is_jitted(value):
            self.add([value.targetoptions, value.locals])
            self.add_code(value.py_func)
            return
        self.parts.append((module, getattr(value, "__qualname__", value.__name__)))
        if isinstance(value, type) and issubclass(value, tuple | Enum):
            parts = ("_fields", "_field_defaults", "_member_map_")
            self.add([getattr(value, part, None) for part in parts])
        elif self._is_ours(module):
            self._add_extension(inspect.unwrap(value), sys.modules[value.__module__])

    def _add_extension(self, value: Any, module: ModuleType) -> None:
        """Describe an intrinsic's whole module, since no name leads to its overloads and models."""
        if isinstance(value, FunctionType):
            self.add_code(value)
        if module not in self._seen:
            self._seen[module] = len(self._seen)
            self.parts.append(syntax_of(module))
            for name, member in vars(module).items():
                if not name.startswith("__") and (
                    is_jitted(member) or isinstance(member, CONSTANTS)
                ):
                    self.add(member)

    def add_code(self, function: Any) -> None:
        names: tuple[str, ...] = ()
        for code in _nested(function.__code__):
            names += code.co_names
            self.parts.append(
                (code.co_code, code.co_exceptiontable, code.co_names, code.co_varnames)
            )
            for constant in code.co_consts:
                is_docstring = isinstance(constant, str) and constant is function.__doc__
                if not (is_docstring or isinstance(constant, CodeType)):
                    self.add(constant)
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        self.add([function.__defaults__, function.__kwdefaults__, cells], names)
        self._add_members(function.__globals__, names)

    def _add_members(self, space: dict[str, Any], names: tuple[str, ...]) -> None:
        for name in dict.fromkeys(names):
            if name in space:
                self.parts.append(name)
                self.add(space[name], tuple(other for other in names if other != name))


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


@cache
def syntax_of(module: ModuleType) -> str:
    """Return a module's syntax tree as text, without its comments, docstrings and layout."""
    tree = ast.parse(inspect.getsource(module))
    _drop_docstrings(tree)
    return ast.dump(tree)


def _drop_docstrings(node: ast.AST) -> None:
    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
        node.body = [
            line
            for line in node.body
            if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        ]
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):  # Most nodes are in expressions, which hold none.
            _drop_docstrings(child)
