"""No source files import each other in a circle, even from inside a function."""

import ast
from graphlib import CycleError, TopologicalSorter

import pytest
from support import ROOT

PACKAGES = {
    "golfsolve": "golfsolve",
    "solver": "golfsolve.solver",
    "bank": "golfsolve.bank",
    "benchmarks": "benchmarks",
}


def sources():
    for folder, package in PACKAGES.items():
        for path in (ROOT / folder).rglob("*.py"):
            name = ".".join([package, *path.relative_to(ROOT / folder).with_suffix("").parts])
            yield name.removesuffix(".__init__"), path.read_text(encoding="utf-8")


def imported_by(source, modules):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in modules else node.module


def import_order(modules):
    graph = {name: set(imported_by(source, modules)) for name, source in modules.items()}
    return list(TopologicalSorter(graph).static_order())


def test_the_source_has_no_circle():
    order = import_order(dict(sources()))
    assert order.index("golfsolve.solver.model.errors") < order.index("golfsolve.api")


def test_a_circle_through_a_function_is_found():
    modules = {"top.a": "from top import b", "top.b": "def late():\n    from top.a import name"}
    with pytest.raises(CycleError):
        import_order(modules)
