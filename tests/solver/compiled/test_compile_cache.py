"""The compiled code's cache: missing, contested, damaged, stale and unwritable."""

import json
import os
import resource
import shutil

import pytest
from support import ROOT, run, start

JOB = "solve --deal 1 --draw stuck --verdict-only --json"


def compiles(**options):
    done = run(JOB, **options)
    assert json.loads(done.stdout)["verdict"] == "winnable"
    return "Compiling" in done.stderr


@pytest.fixture
def install(tmp_path):
    """A copy of the package as the wheel lays it out, and an environment that uses it."""
    package = tmp_path / "site" / "golfsolve"
    skipped = shutil.ignore_patterns("__pycache__", "solver", "bank")
    for source, target in (("golfsolve", ""), ("solver", "solver"), ("bank", "bank")):
        shutil.copytree(ROOT / source, package / target, ignore=skipped)
    unset = ("NUMBA_CACHE_DIR", "XDG_CACHE_HOME")
    environment = {key: value for key, value in os.environ.items() if key not in unset}
    return package, environment | {
        "PYTHONPATH": str(package.parent),
        "HOME": str(tmp_path / "home"),
    }


def test_two_first_runs_at_once_then_damage_then_a_changed_helper(install):
    package, environment = install
    rivals = [start(JOB, env=environment) for _ in range(2)]
    outputs = [rival.communicate(timeout=300) for rival in rivals]
    assert [json.loads(stdout)["verdict"] for stdout, _ in outputs] == ["winnable"] * 2
    assert sum("Compiling" in stderr for _, stderr in outputs) == 1
    assert not compiles(env=environment)

    (code,) = package.rglob("*.nbc")
    content = bytearray(code.read_bytes())
    content[1000:1100] = bytes(byte ^ 0xFF for byte in content[1000:1100])
    code.write_bytes(content)
    assert compiles(env=environment)
    next(package.rglob("*.nbi")).write_bytes(b"")
    assert compiles(env=environment)
    assert not compiles(env=environment)

    with (package / "solver" / "compiled" / "table.py").open("a") as helper:
        helper.write("# An upgrade.\n")
    assert compiles(env=environment)


def test_a_read_only_install_with_and_without_a_home(install, tmp_path):
    package, environment = install
    # Files in the folders' places stop root too, whom permissions would not.
    (package / "solver" / "compiled" / "__pycache__").touch()
    (tmp_path / "home").touch()
    assert "No cache folder can be written" in run(JOB, env=environment).stderr
    (tmp_path / "home").unlink()
    assert compiles(env=environment)
    assert not compiles(env=environment)


def test_a_cache_on_a_full_disk(install):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    assert compiles(env=install[1] | {"PYTHONDONTWRITEBYTECODE": "1"}, preexec_fn=small_disk)
