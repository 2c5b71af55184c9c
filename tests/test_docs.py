"""The manual's examples run, and its links lead somewhere."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

import golfsolve

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def test_the_python_examples(folder):
    for outcome in (
        doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False),
        doctest.testmod(golfsolve),
    ):
        assert outcome.attempted > 0
        assert outcome.failed == 0


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs" / "python.md").read_text()
    assert [name for name in golfsolve.__all__ if f"`{name}`" not in manual] == ["__version__"]


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/rules.md",
        "docs/levels.md",
        "docs/banks.md",
        "docs/methods/win-rates.md",
    ],
)
def test_the_shell_examples(folder, page):
    lines = [line for block in blocks(ROOT / page, "sh") for line in block.splitlines()]
    commands = [line.removeprefix("scripts/") for line in lines if re.match(r"\S*golfsolve ", line)]
    assert commands
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", "\n".join(commands)], env=os.environ | {"PATH": path}, capture_output=True
    )
    assert done.returncode == 0, done.stderr


def test_the_rule_files(folder):
    layouts = []
    for block in blocks(ROOT / "docs" / "levels.md", "toml"):
        if block.startswith("[points]"):
            continue
        (folder / "game.toml").write_text(block)
        layouts.append(golfsolve.rules(file="game.toml").slots)
    assert len(layouts[0]) == 19
    towers = [slot.covered_by for slot in layouts[1]]
    assert towers == [(2, 3), (4, 5), (6,), (6,), (8,), (8,), (), (), ()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
