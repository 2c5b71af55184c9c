"""docs/site.md, followed from top to bottom as a reader would."""

import os
import re
import subprocess
import sys
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import pytest
from front_end_kit import program
from playwright.sync_api import expect
from support import ROOT

from golfsolve import daily

from .page_kit import NOW, deals_in, expect_notice, go_to, press, rush, solution_of

pytestmark = pytest.mark.slow

GUIDE = (ROOT / "docs/site.md").read_text()
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL)
BANKS = ["classic.jsonl", "relaxed.jsonl", "tripeaks.jsonl", "pyramid.jsonl"]


def shell(commands, folder):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", commands],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, commands + done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder in which each command was run, each output shown checked, and each file saved."""
    program("node")
    program("tsc")
    folder = tmp_path_factory.mktemp("site")
    printed = None
    for language, text in BLOCKS:
        if language == "sh":
            printed = shell(text, folder)
        elif language == "text":
            assert printed == text
        else:  # A comment on the first line names the file.
            (folder / text.split()[1]).write_text(text)
    return folder


def test_the_site_is_republished_and_each_of_its_games_is_won(page, site):
    epoch = date.fromisoformat((site / "epoch.txt").read_text().strip())
    before = [deals_in(site / name) for name in BANKS]
    last = max(len(before[0]), 6)
    day = epoch + timedelta(last)
    shell(f"sh publish.sh {day}", site)

    assert epoch.weekday() == 0
    for name, earlier in zip(BANKS, before, strict=True):
        deals = deals_in(site / name)
        assert deals[: len(earlier)] == earlier
        assert [deal.number for deal in deals] == [None] * (last + 1)
        assert (deals[0].grade.difficulty, deals[5].grade.difficulty) == ("easy", "hard")

    page.clock.set_system_time(datetime.combine(day, time(12), UTC))
    page.goto((site / "public/index.html").as_uri())
    for name, onward in zip(BANKS, ["Golf relaxed", "TriPeaks", "Pyramid", None], strict=True):
        rush(page, solution_of(site / name, last))
        expect_notice(page, "You cleared the table!")
        if onward:
            press(page, onward)
    go_to(page, f"#day={day + timedelta(1)}")
    expect(page.locator(".card")).to_have_count(0)


def test_the_readers_own_page_is_won(page, site):
    # Browsers load no modules from files, so Playwright stands in for a server.
    with page.route(
        "http://localhost/*",
        lambda route: route.fulfill(path=site / route.request.url.split("/")[3]),
    ):
        page.goto("http://localhost/mine.html")
    epoch = date(2026, 1, 1)
    for move in solution_of(site / "daily.jsonl", (NOW.date() - epoch).days):
        page.get_by_text(move.replace("draw", "Draw"), exact=True).dispatch_event("click")
    [today] = daily(site / "daily.jsonl", epoch, NOW.date())
    expect(page.locator("#status")).to_contain_text(f"score {today.deal.best_score}")
