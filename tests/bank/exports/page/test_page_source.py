"""Static checks of the JavaScript source."""

import re
import subprocess
from graphlib import TopologicalSorter

import pytest
from support import ROOT, program

PAGE = ROOT / "bank/exports/web/page"
LAYERS = ["common", "families", "state", "hints", "input", "view", "page"]
"""A folder's files may import only from the folders before it."""


@pytest.mark.slow
def test_the_page_and_the_engine_pass_the_type_checker():
    command = [program("tsc"), "--project", PAGE / "jsconfig.json", "--noEmit"]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def imports_of(path):
    names = re.findall(r'^import \{[^}]*\} from "(.*)";', path.read_text(), re.MULTILINE)
    return [(path.parent / name).resolve() for name in names]


def layer_of(path):
    return LAYERS.index("page" if path.parent == PAGE else path.relative_to(PAGE).parts[0])


def test_imports_run_one_way():
    graph = {path: imports_of(path) for path in PAGE.parent.rglob("*.js")}
    assert {*TopologicalSorter(graph).static_order()} == graph.keys()
    for path in PAGE.rglob("*.js"):
        assert all(layer_of(other) <= layer_of(path) for other in graph[path]), path
