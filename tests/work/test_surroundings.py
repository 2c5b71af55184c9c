"""The command and its workers under others' tools, settings and platforms."""

import os
import pstats
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from slow_deals import at_start
from support import ROOT, run

import golfsolve
from golfsolve.work.local.processes import ChildProcess

pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize(
    ("platform", "machine", "newest"),
    [("darwin", "x86_64", "0.62.1"), ("darwin", "arm64", "0.99"), ("linux", "x86_64", "0.99")],
)
def test_only_an_intel_mac_is_held_to_an_old_numba(platform, machine, newest):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    environment = {"sys_platform": platform, "platform_machine": machine}
    allowed = ["0.62.1", "0.63.0", "0.99"]
    for needed in map(Requirement, project["dependencies"]):
        if needed.name == "numba" and (not needed.marker or needed.marker.evaluate(environment)):
            allowed = list(needed.specifier.filter(allowed))
    assert allowed[-1] == newest


@pytest.mark.parametrize(("name", "value"), [("NUMBA_DISABLE_JIT", "1"), ("NUMBA_OPT", "0")])
def test_a_setting_that_the_kernels_cannot_run_under_is_named(name, value):
    refusal = run("solve --deal 1-100 --jobs 2", status=1, env=os.environ | {name: value}).stderr
    assert refusal.startswith(f"error: {name} is ")
    assert refusal.count("\n") == 1


def test_a_path_object_in_sys_path(monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path, Path.cwd()])
    with closing(ChildProcess()) as child:
        assert child.run(os.getppid) == os.getpid()


@pytest.mark.parametrize("text", ["'hello\\n'", "'no line end'", "'x' * 200_000"])
def test_a_sitecustomize_that_prints(text, monkeypatch):
    at_start(f"print({text}, end='', flush=True)")
    monkeypatch.syspath_prepend(Path("site").resolve())
    with closing(ChildProcess()) as child:
        assert [child.run(os.getppid) for _ in range(2)] == [os.getpid()] * 2


def test_a_worker_that_cannot_start_is_not_blamed_on_memory(monkeypatch):
    at_start("import os; os._exit(7)")
    monkeypatch.syspath_prepend(Path("site").resolve())
    refusal = pytest.raises(golfsolve.GolfsolveError, match="status 7 as Python started")
    with closing(ChildProcess()) as child, refusal:
        child.run(os.getpid)


def test_a_profiler_writes_its_report_and_the_status_stands():
    profiled = [sys.executable, "-P", "-m", "cProfile", "-o", "profile", "-m", "golfsolve"]
    assert subprocess.run([*profiled, "--no-such-flag"], capture_output=True).returncode == 2
    assert "main" in pstats.Stats("profile").get_stats_profile().func_profiles


@pytest.mark.parametrize("option", ["--version", "--help", "-h"])
def test_the_version_and_the_help_load_no_subcommand(option):
    done = run(option, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "golfsolve" in done.stdout
    assert "click" in done.stderr
    assert "numpy" not in done.stderr
    assert "golfsolve.jobs" not in done.stderr
