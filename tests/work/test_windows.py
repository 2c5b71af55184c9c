"""What Windows does differently, with a stand-in for each."""

import errno
import os
import signal
import subprocess
import sys
import time
import traceback
from contextlib import closing
from pathlib import Path

import pytest

import golfsolve
from golfsolve.bank import files
from golfsolve.commands.main import main
from golfsolve.sources.arrivals import ReadAhead
from golfsolve.work.local.processes import ChildProcess
from golfsolve.work.pools import default_jobs

pytestmark = pytest.mark.usefixtures("folder")


def scan_files(monkeypatch, times):
    """A virus scanner has the file open for the first few tries to replace it."""
    replace, refusals = Path.replace, iter(range(times))

    def refuse(path, target):
        if next(refusals, None) is None:
            return replace(path, target)
        error = PermissionError(errno.EACCES, "Access is denied")
        error.winerror = 5
        raise error

    monkeypatch.setattr(Path, "replace", refuse)


def test_a_checkpoint_that_a_scanner_has_open(monkeypatch):
    golfsolve.winrate(golfsolve.rules(), 10, checkpoint="saved", jobs=1)
    scan_files(monkeypatch, 3)
    golfsolve.winrate(golfsolve.rules(), 20, checkpoint="saved", jobs=1)
    assert '"deals": 20' in Path("saved").read_text()


def test_a_file_that_is_never_let_go(monkeypatch):
    scan_files(monkeypatch, 10**9)
    monkeypatch.setattr(files, "IN_USE_SECONDS", 0.1)
    refusal = pytest.raises(golfsolve.GolfsolveError, match="cannot write saved: Access is denied")
    with refusal, files.replacing(Path("saved")):
        pass
    assert not list(Path().iterdir())


def count_readers():
    time.sleep(0.1)
    lines = [traceback.extract_stack(frame)[-1].line for frame in sys._current_frames().values()]
    return sum("stdin" in line for line in lines if "_current_frames" not in line)


def test_no_thread_of_a_child_waits_on_standard_input_during_a_task():
    with closing(ChildProcess()) as child:
        assert child.run(count_readers) == 0


def test_scipy_is_loaded_before_a_thread_waits_on_standard_input(monkeypatch):
    Path("scipy").mkdir()
    Path("scipy/__init__.py").touch()
    Path("scipy/linalg.py").touch()
    monkeypatch.syspath_prepend(Path.cwd())
    for name in ("scipy", "scipy.linalg"):
        monkeypatch.setitem(sys.modules, name, None)
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setattr(sys, "platform", "win32")
    assert list(ReadAhead("scipy.linalg" in sys.modules for _ in range(1))) == [True]


def test_ctrl_c_is_kept_from_a_child(monkeypatch, capfd):
    asked, popen = [], subprocess.Popen

    def start(*arguments, creationflags, **options):
        asked.append(creationflags)
        return popen(*arguments, **options)

    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    monkeypatch.setattr(subprocess, "Popen", start)
    with closing(ChildProcess()) as child:
        pid = child.run(os.getpid)
        os.kill(pid, signal.SIGINT)
        assert child.run(os.getpid) == pid
    assert (asked, capfd.readouterr().err) == ([512], "")


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 1)])
def test_a_closed_pipe_is_an_invalid_argument(platform, status, monkeypatch, capsys):
    def refuse(_text):
        raise OSError(errno.EINVAL, "Invalid argument")

    assert main(["rules"]) == 0
    monkeypatch.setattr(sys.stdout, "write", refuse)
    monkeypatch.setattr(sys, "platform", platform)
    assert main(["rules"]) == status
    assert bool(capsys.readouterr().err) == bool(status)


def test_the_default_jobs_where_no_limits_can_be_read(monkeypatch):
    Path("proclimits.py").write_text("raise AttributeError('no GetProcessInformation')")
    monkeypatch.syspath_prepend(Path.cwd())
    monkeypatch.delitem(sys.modules, "proclimits", raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(5), raising=False)
    assert default_jobs() == 5
