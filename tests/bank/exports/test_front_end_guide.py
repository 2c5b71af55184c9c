"""docs/front-end.md, followed from top to bottom as a reader would."""

import re
import shlex
import subprocess
import sys
from datetime import date
from itertools import combinations

from front_end_kit import NOW, ROOT, deals_of, moves_of, program
from playwright.sync_api import expect

from golfsolve.bank.daily import daily

GUIDE = (ROOT / "docs/front-end.md").read_text()
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL)
GOLFSOLVE = f'golfsolve() {{ {shlex.quote(sys.executable)} -P -m golfsolve "$@"; }}\n'


def follow_the_guide(folder):
    """Run each command, check each output shown, and save each file."""
    printed = None
    for language, text in BLOCKS:
        if language == "sh":
            command = ["bash", "-ec", GOLFSOLVE + text]
            result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
            assert result.returncode == 0, text + result.stdout + result.stderr
            printed = result.stdout
        elif language == "text":
            assert printed == text
        else:  # A comment on the first line names the file.
            (folder / text.split()[1]).write_text(text)


def test_the_guide_leads_to_a_game_that_can_be_won(page, tmp_path):
    program("node")
    program("tsc")
    follow_the_guide(tmp_path)

    banks = [*tmp_path.glob("daily*.jsonl"), tmp_path / "free-play.jsonl"]
    assert len(banks) == 4
    for one, other in combinations([{deal.cards for deal in deals_of(b)} for b in banks], 2):
        assert one.isdisjoint(other)

    # Browsers load no modules from files, so Playwright stands in for a server.
    page.route("**/*", lambda route: route.fulfill(path=tmp_path / route.request.url.split("/")[3]))
    page.goto("http://localhost/mine.html")
    [today] = daily(tmp_path / "daily.jsonl", date(2026, 1, 1), NOW.date())
    for move in moves_of(tmp_path / "daily.jsonl", today.deal):
        page.get_by_text(move.replace("draw", "Draw"), exact=True).dispatch_event("click")
    expect(page.locator("#status")).to_contain_text(f"score {today.deal.best_score}")
