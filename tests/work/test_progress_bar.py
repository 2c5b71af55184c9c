"""The bar on a terminal."""

import io
import re
import sys

import pytest
from support import wait_until

import golfsolve
from golfsolve import Progress
from golfsolve.commands.common.progress import progress_bar
from golfsolve.sources import listed


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_the_clock_ticks_while_nothing_is_reported(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    with progress_bar() as show:
        show(Progress(3, 10, 7, None))
        wait_until(
            lambda: re.search(r"3/10 \[00:(?!00).*7 tried, 3 kept", sys.stderr.getvalue()),
            "the clock has moved",
        )


@pytest.mark.parametrize("before", [Progress(900, None, 900, None), Progress(50, 50, 50, 50)])
def test_each_stage_of_a_job_has_a_new_bar(before, monkeypatch):
    monkeypatch.setattr(sys, "stderr", Terminal())
    with progress_bar() as show:
        show(before)
        show(Progress(0, 50, 0, 50))
        assert " 0/50 " in sys.stderr.getvalue()


def test_the_first_pass_over_a_file_is_reported(tmp_path, monkeypatch):
    rules, reports = golfsolve.rules(), []
    (tmp_path / "deals").write_text(f"{golfsolve.solve(rules, 1).cards}\n" * 5)
    monkeypatch.setattr(listed, "DEALS_PER_REPORT", 2)
    assert listed.FileSource(rules, tmp_path / "deals", progress=reports.append).size == 5
    assert [report.done for report in reports] == [2, 4]
