"""The compiled code's cache: missing, contested, damaged, stale, moved, old and unwritable."""

import logging
import os
import resource
import subprocess
import sys
import time
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import numba
import numpy as np
import pytest

from golfsolve.solver.compiled import cache, jit, pipeline, plain
from golfsolve.solver.compiled.identity import identity_of

SOURCE = '''
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numba import types
from numba.extending import intrinsic

from golfsolve.solver.compiled import bits
from golfsolve.solver.compiled.jit import inline, kernel

UNUSED, BONUS, WEIGHTS = 0, 10, np.array([1, 2])

class Pair(NamedTuple):
    left: int
    right: int

class Side(IntEnum):
    NEAR = 1

def unused():
    return 5

def scaler(factor):
    return inline(lambda value: value * factor)

scale = scaler(3)

@inline
def weigh(pair, extra=7):
    """What a pair is worth."""
    return scale(pair.left) + WEIGHTS[pair.right] + BONUS + extra + Side.NEAR.value

@kernel("a sum")
def total(pair):
    return weigh(pair) + bits.count_bits(pair.left)

def answer():
    return total(Pair(left=3, right=1))
'''
ANSWER = 31
FIRST_CLASSES = {}
"""Numba takes two named tuples of one name for the same."""


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch, caplog):
    """Where the code may go, in order."""
    caplog.set_level(logging.INFO, "golfsolve")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(cache, "__file__", str(tmp_path / "cache.py"))
    return [tmp_path / name for name in ("chosen", "__pycache__", "home/golfsolve")]


@pytest.fixture(autouse=True)
def compiler(request, monkeypatch):
    monkeypatch.setattr(jit, "compiler", getattr(request, "param", pipeline))


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Imports the source afresh, from a new place each time."""

    def imported(source=SOURCE):
        path = tmp_path / f"install-{time.monotonic_ns()}.py"
        path.write_text(source)
        module = module_from_spec(spec_from_file_location("sums", path))
        monkeypatch.setitem(sys.modules, "sums", module)
        module.__loader__.exec_module(module)
        module.Pair = FIRST_CLASSES.setdefault(module.Pair._fields, module.Pair)
        return module

    return imported


@pytest.fixture
def compiles(load, caplog):
    def call():
        caplog.clear()
        assert load().answer() == ANSWER
        return "Compiling a sum" in caplog.text

    return call


def identity(module):
    signature = (numba.typeof(module.Pair(3, 1)),)
    return identity_of(module.total.__wrapped__, signature)


def entries(folder):
    return [path for path in folder.glob("golfsolve-*") if not path.suffix]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("@inline\n", "# A comment.\n\n@inline\n"),
        ("is worth", "counts for"),
        ("= 0, 10", "= 1, 10"),
        ("return 5", "return 6"),
    ],
)
def test_what_the_code_does_not_depend_on(load, old, new):
    assert old in SOURCE
    assert identity(load(SOURCE.replace(old, new))) == identity(load())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("+ BONUS", "- BONUS"),
        ("= 0, 10", "= 0, 11"),
        ("= 0, 10", "= 0, 10.0"),
        ("[1, 2]", "[1, 3]"),
        ("NEAR = 1", "NEAR = 2"),
        ("scaler(3)", "scaler(4)"),
        ("extra=7", "extra=8"),
        ("left: int\n    right", "right: int\n    left"),
        ("bits.count_bits", "bits.lowest_bit"),
    ],
)
def test_what_the_code_depends_on(load, old, new):
    assert old in SOURCE
    assert identity(load(SOURCE.replace(old, new))) != identity(load())


def test_an_overload_beside_an_intrinsic_counts(load):
    source = SOURCE.replace("bits.count_bits(", "same(") + (
        "@intrinsic\n"
        "def same(_typing, value):\n"
        "    return value(value), lambda _context, _builder, _signature, args: args[0]\n"
    )
    assert identity(load(source)) != identity(load(source + "def overload_of_plus(): ...\n"))


@pytest.mark.parametrize("compiler", [pipeline, plain], indirect=True)
def test_an_edit_to_an_inline_function_in_another_file_is_compiled(tmp_path, load, monkeypatch):
    """Numba's cache alone would serve the old code here, as the kernel's file stays the same."""
    kernel = load(SOURCE).total.__wrapped__
    for bonus in (10, 11, 10):
        edited = load(SOURCE.replace("= 0, 10", f"= 0, {bonus}"))
        monkeypatch.setitem(kernel.__globals__, "weigh", edited.weigh)
        assert jit.kernel("a sum")(kernel)(edited.Pair(3, 1)) == ANSWER - 10 + bonus


def test_another_processor_counts(compiles, monkeypatch):
    assert compiles()
    monkeypatch.setattr(numba.config, "CPU_NAME", "generic")
    assert compiles()


@pytest.mark.parametrize(
    ("version", "forced", "chosen"),
    [("0.68.9", "0", "pipeline"), ("0.68.9", "1", "plain"), ("0.99.0", "", "plain")],
)
def test_the_pipeline_is_imported_only_under_a_tested_numba(version, forced, chosen):
    code = (
        f"import sys, numba; numba.__version__ = {version!r}\n"
        "from golfsolve.solver.compiled.jit import compiler\n"
        "print(compiler.__name__, 'golfsolve.solver.compiled.pipeline' in sys.modules)"
    )
    settings = os.environ | {"GOLFSOLVE_PLAIN_NUMBA": forced}
    said = subprocess.check_output([sys.executable, "-P", "-c", code], env=settings, text=True)
    assert said.split() == [f"golfsolve.solver.compiled.{chosen}", str(chosen == "pipeline")]


@pytest.mark.parametrize("compiler", [plain], indirect=True)
def test_the_plain_path_caches_and_survives_a_damaged_cache(folders, load, caplog, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(folders[0]))
    module = load()

    def compiles():
        caplog.clear()
        assert jit.kernel("a sum")(module.total.__wrapped__)(module.Pair(3, 1)) == ANSWER
        return "Compiling a sum" in caplog.text

    assert compiles()
    assert not compiles()
    (entry,) = folders[0].rglob("*.nbc")
    entry.write_bytes(b"")
    assert compiles()


@pytest.mark.slow
def test_two_first_runs_at_once_compile_once(tmp_path, compiles):
    (tmp_path / "sums.py").write_text(SOURCE)
    code = "import logging, sums; logging.basicConfig(level='INFO'); print(sums.answer())"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    rivals = [subprocess.Popen([sys.executable, "-c", code], cwd=tmp_path, **pipes) for _ in "ab"]
    outputs = [rival.communicate(timeout=300) for rival in rivals]
    assert [int(stdout) for stdout, _ in outputs] == [ANSWER] * 2
    assert sum("Compiling" in stderr for _, stderr in outputs) == 1
    assert not compiles()


@pytest.mark.parametrize(
    "damage", [lambda code: b"", lambda code: code[:1000] + bytes(100) + code[1100:] + b"x"]
)
def test_damage_is_noticed_and_mended(folders, compiles, damage):
    assert compiles()
    (entry,) = entries(folders[0])
    entry.write_bytes(damage(entry.read_bytes()))
    assert compiles()
    assert not compiles()


def test_a_warm_cache_that_cannot_be_written_is_used(compiles, monkeypatch):
    def refuse(*_arguments, **_options):
        raise PermissionError

    assert compiles()
    # Permissions would not stop root.
    for owner, name in ((os, "utime"), (Path, "mkdir"), (Path, "write_bytes")):
        monkeypatch.setattr(owner, name, refuse)
    assert not compiles()


def test_folders_that_cannot_be_made_are_passed_over(folders, compiles, caplog):
    for folder in (*folders[:2], folders[2].parent):
        folder.touch()
    assert compiles()
    assert "No cache folder can be written" in caplog.text
    folders[2].parent.unlink()
    assert compiles()
    assert not compiles()


@pytest.mark.slow
def test_a_full_disk_leaves_nothing_half_written(folders, tmp_path):
    (tmp_path / "sums.py").write_text(SOURCE)
    done = subprocess.run(
        [sys.executable, "-B", "-c", "import sums; print(sums.answer())"],
        cwd=tmp_path,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert int(done.stdout) == ANSWER
    assert not [path for path in folders[0].iterdir() if path.stat().st_size]


def test_only_our_entries_that_have_long_been_unused_are_removed(folders):
    used, unused, recent = (letter * 24 for letter in "abc")
    for name in (used, unused):
        cache.write(name, b"code")
    (folders[0] / "golfsolve-search_decks-0123456789abcdef" / "inner").mkdir(parents=True)
    (folders[0] / "golfsolve-notes").touch()
    for path in folders[0].iterdir():
        os.utime(path, (0, time.time() - cache.UNUSED_SECONDS - 60))
    assert cache.read(used) == b"code"
    cache.write(recent, b"code")
    left = sorted(path.name.removeprefix("golfsolve-") for path in folders[0].iterdir())
    assert left == [used, recent, "notes"]


def test_paths_are_short_enough_for_windows(folders, compiles):
    assert compiles()
    assert max(len(str(path.relative_to(folders[0]))) for path in folders[0].rglob("*")) <= 40


def test_an_inline_function_is_compiled_once_and_only_into_its_kernel(load):
    module = load(SOURCE + "@kernel('two')\ndef twice():\n    return scale(1) + scale(2)\n")
    assert module.twice() == 9
    (result,) = module.scale.overloads.values()
    assert not result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    assert numba.njit(lambda: np.arange(4).sum())() == 6, "a user's own code compiles as ever"
