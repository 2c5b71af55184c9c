"""The wheel has every package, and each folder is small enough to take in at a glance."""

import tomllib
from collections import Counter

from support import ROOT


def test_every_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {
        ".".join(["golfsolve", *path.parent.relative_to(ROOT).parts]).replace(".golfsolve", "")
        for top in ("golfsolve", "solver", "bank")
        for path in (ROOT / top).rglob("__init__.py")
    }
    assert set(listed) == found


def test_no_source_folder_has_more_than_14_files():
    files = Counter(
        path.parent.relative_to(ROOT).as_posix()
        for top in ("golfsolve", "solver", "bank", "benchmarks")
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".py", ".js", ".ts", ".css", ".html") and path.name != "__init__.py"
    )
    assert "bank/exports/web/page/state" in files
    assert {folder: count for folder, count in files.items() if count > 14} == {}
