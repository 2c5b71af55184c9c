"""The manual's examples run, and its links, paths and flags name things that exist."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

import golfsolve
from golfsolve.commands.group import golfsolve as group

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCE_FOLDERS = [
    ".ci",
    "bank",
    "benchmarks",
    "examples",
    "golfsolve",
    "scripts",
    "solver",
    "tests",
]
NOT_OUR_PATHS = {
    # These are the reader's own, or are made when golfsolve runs.
    "../daily/public/index.html",
    "public/",
    "public/index.html",
    "site.private/",
    "solver.py",
    "solver/compiled/__pycache__",
    # These are in other projects.
    "games/thirteen.scm",
    "games/triple-peaks.scm",
    "help/C/thirteen.xml",
    "help/C/treize.xml",
    "pysollib/games/pyramid.py",
}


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
        "docs/rules.md",
        pytest.param("README.md", marks=pytest.mark.slow),
        pytest.param("docs/banks.md", marks=pytest.mark.slow),
        pytest.param("docs/levels.md", marks=pytest.mark.slow),
        pytest.param("docs/commands.md", marks=pytest.mark.slow),
    ],
)
def test_the_shell_examples(folder, page):
    lines = [line for block in blocks(ROOT / page, "sh") for line in block.splitlines()]
    commands = [line.removeprefix("scripts/") for line in lines if re.match(r"\S*golfsolve ", line)]
    assert commands
    for block in blocks(ROOT / page, "toml"):
        if "[[levels]]" in block:
            (folder / "campaign.toml").write_text(block)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", "\n".join(commands)], env=os.environ | {"PATH": path}, capture_output=True
    )
    assert done.returncode == 0, done.stderr


def test_the_rule_files(folder):
    layouts = []
    for block in blocks(ROOT / "docs" / "levels.md", "toml"):
        if block.startswith("[points]") or "[[levels]]" in block:
            continue
        (folder / "game.toml").write_text(block)
        layouts.append(golfsolve.rules(file="game.toml").slots)
    assert len(layouts[0]) == 19
    towers = [slot.covered_by for slot in layouts[1]]
    assert towers == [(2, 3), (4, 5), (6,), (6,), (8,), (8,), (), (), ()]
    assert [slot.covered_by for slot in layouts[3]] == [(), (2,), ()]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def paths_named_in(text):
    """The paths in backticks, and those that the example commands run."""
    quoted = re.findall(r"`([\w.*/-]+(?:\.py|/[\w.*-]*))[` ]", text)
    modules = re.findall(r"-m (benchmarks[\w.]+)", text)
    arguments = re.findall(rf" ((?:{'|'.join(SOURCE_FOLDERS)})/[\w./-]+)", text)
    return {*quoted, *arguments, *(module.replace(".", "/") + ".py" for module in modules)}


def test_every_source_path_in_the_manual_exists():
    folders = [ROOT / name for name in SOURCE_FOLDERS]
    files = [*folders, *(path for folder in folders for path in folder.rglob("*"))]
    # A folder that has moved can leave its compiled files behind.
    tree = [path for path in files if path.is_file() or any(map(Path.is_file, path.iterdir()))]
    named = {path for page in PAGES for path in paths_named_in(page.read_text())}
    assert {"solver/golf/search/", "bank/checker.py", "benchmarks/speed/compare.py"} <= named
    missing = [name for name in named - NOT_OUR_PATHS if not any(p.match(name) for p in tree)]
    assert missing == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_flag_in_an_example_exists(page):
    examples = re.findall(
        r"^ *(?:scripts/)?golfsolve (\w+) (.*--.*)", page.read_text(), re.MULTILINE
    )
    for name, arguments in examples:
        if name in group.commands:
            flags = {flag for option in group.commands[name].params for flag in option.opts}
            assert set(re.findall(r"--[\w-]+", arguments)) <= flags, f"{name} {arguments}"
