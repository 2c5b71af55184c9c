"""The wheel has every package."""

import tomllib

from support import ROOT


def test_every_package_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {
        ".".join(["golfsolve", *path.parent.relative_to(ROOT).parts]).replace(".golfsolve", "")
        for top in ("golfsolve", "solver", "bank")
        for path in (ROOT / top).rglob("__init__.py")
    }
    assert set(listed) == found
