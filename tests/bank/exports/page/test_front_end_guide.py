"""docs/site.md, followed from top to bottom as a reader would."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import DATA, ROOT, json_lines, program, run, start, wait_until

import golfsolve

from .page_kit import (
    EPOCH,
    NOW,
    TODAY,
    a_day_passes,
    deals_in,
    expect_notice,
    expect_on_table,
    expect_score,
    fill_storage,
    go_to,
    press,
    rush,
    solution_of,
)

pytestmark = pytest.mark.slow

OWNERS_PART, _, OWN_PAGES_PART = (ROOT / "docs/site.md").read_text().partition("## Add free play")
GAMES = ["classic", "relaxed", "tripeaks", "pyramid"]


def blocks(text):
    return re.findall(r"^```(\w+)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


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


def moves_of(rules, cards, line):
    """Spell a line's draws as `draw`, as the page does."""
    game = golfsolve.Game(rules, cards)
    for word in line.split():
        game = game.play(word)
    return list(game.moves)


def test_the_guides_site_lives_through_midnight_a_new_week_a_withdrawal_and_a_kill(page, tmp_path):
    (clone := tmp_path / "golfsolve").mkdir()
    [commands] = [text for language, text in blocks(OWNERS_PART) if language == "sh"]
    shell(commands.replace("scripts/", ""), clone)  # That script would set up another .venv.
    file, html = tmp_path / "daily/site.toml", tmp_path / "daily/public/index.html"

    def publish(*options):
        lines = json_lines(run("site", file, "--json", *options).stdout)
        return {(line["game"], line["date"]): line for line in lines}

    def win(game, day):
        line = days[game, str(day)]
        rush(page, moves_of(rules[game], line["cards"], line["fair_solution"]))
        expect_notice(page, "You cleared the table!")

    rules, days = golfsolve.site(file).rules, publish()
    today = date.fromisoformat(max(day for _, day in days))
    tomorrow = today + timedelta(1)
    assert list(rules) == GAMES
    assert min(line["win_chance"] for line in days.values()) >= 0.1
    page.clock.set_system_time(datetime.combine(today, time(12), UTC))
    page.goto(html.as_uri())
    for game in reversed(GAMES):
        go_to(page, f"#bank={game}")
        win(game, today)

    edited = re.sub(r"(?m)^week = .*", 'week = "0.95-1"', file.read_text())
    file.write_text(edited.replace("withdrawn = []", f"withdrawn = [{today}]", 1))
    old_page, lock = html.read_bytes(), file.parent / "site.private/.days.jsonl.golfsolve-lock"
    with start("site", file, f"--date {today + timedelta(1000)}") as killed:
        wait_until(lock.exists, "the run has begun")
        killed.kill()
    assert html.read_bytes() == old_page

    before, days = days, publish(f"--date {tomorrow}")
    assert [key for key in before if days[key] != before[key]] == [("classic", str(today))]
    assert min(days[game, str(tomorrow)]["win_chance"] for game in GAMES) >= 0.95
    assert len({line["cards"] for line in days.values()}) == len(before) + len(GAMES)

    a_day_passes(page)
    with page.expect_event("load"):
        press(page, TODAY)
    win("classic", tomorrow)
    go_to(page, f"#bank=classic&day={today}")
    expect_score(page, 35)
    go_to(page, f"#bank=relaxed&day={today}")
    expect_notice(page, "You cleared the table!")


def test_an_exported_site_moves_over_with_its_days_links_and_progress(page, folder):
    """Release 1.1.0 made these banks, and its page stored a game with three draws."""
    released = DATA / "exported-site"
    shutil.copytree(released, folder, dirs_exist_ok=True)
    _, (_, example), (_, relaxed) = blocks(OWNERS_PART)
    example = example.replace("2027-01-04", str(EPOCH)).replace("fair = true", "")
    Path("site.toml").write_text(f'{example}history = "classic.jsonl"\n{relaxed}')
    days = golfsolve.site("site.toml", NOW.date()).days

    page.goto((folder / "public/index.html").as_uri())
    fill_storage(page, json.loads(Path("local-storage.json").read_text()))
    for game in ("classic", "relaxed"):
        history = deals_in(f"{game}.jsonl")
        assert [day.deal for day in days[game][: len(history)]] == history
        go_to(page, f"#bank=golf-{game}&day={EPOCH + timedelta(1)}")
        expect_on_table(page, history[1])
    go_to(page, f"#bank=golf-relaxed&day={EPOCH}")
    expect(page.locator("#stock-count")).to_have_text("13")


@contextmanager
def leaderboard(file):
    command = [sys.executable, ROOT / "examples/leaderboard.py", file, "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.kill()


def test_the_leaderboard_takes_a_played_result_and_refuses_forged_ones(page, folder):
    today = datetime.now(UTC).date()
    top = f'title = "Golf"\nfirst_day = {today - timedelta(1)}\nresults_url = "/api/results"\n'
    Path("site.toml").write_text(top + '[[games]]\nid = "classic"')
    site = golfsolve.site("site.toml", today)
    rules, (yesterdays, deal) = site.rules["classic"], (day.deal for day in site.days["classic"])
    other_moves = moves_of(rules, yesterdays.cards, yesterdays.solution)

    with leaderboard("site.toml") as address, page.context.browser.new_context() as online:
        tab = online.new_page()
        tab.goto(f"{address}#day={today}")
        with tab.expect_response("**/api/results") as posted:
            rush(tab, moves_of(rules, deal.cards, deal.solution))
        assert posted.value.status == 200
        result = posted.value.request.post_data_json

        of_yesterday = {"cards": yesterdays.cards, "score": yesterdays.best_score}
        for change, reason in [
            ({"score": deal.best_score - 1}, f"those moves score {deal.best_score}"),
            ({"moves": result["moves"][:-1]}, "those moves score 1"),
            ({"moves": deal.cards.split()[:35]}, "move 1"),
            (of_yesterday | {"moves": other_moves}, "not the deal of that day"),
            ({"date": "9999-01-01"}, "not the deal of that day"),
            ({"moves": 7}, "must be text or a list"),
        ]:
            answer = online.request.post(f"{address}api/results", data=result | change)
            assert answer.status == 400
            assert reason in answer.text()
        best = online.request.get(f"{address}api/results?game=classic&date={today}")
        assert best.json() == [{"score": deal.best_score, "helped": False}]
        assert online.request.get(f"{address}site.private/secret.key").status == 404

        Path("site.toml").write_text(f'{top}[[games]]\nid = "classic"\nwithdrawn = [{today}]')
        assert online.request.get(best.url).json() == []


@pytest.fixture(scope="module")
def own_pages(tmp_path_factory):
    """The folder in which each command was run, each output shown checked, and each file saved."""
    program("node")
    program("tsc")
    folder = tmp_path_factory.mktemp("site")
    (folder / "public").mkdir()
    printed = None
    for language, text in blocks(OWN_PAGES_PART):
        if language == "sh":
            printed = shell(text, folder)
        elif language == "text":
            assert printed == text
        else:  # A comment on the first line names the file.
            (folder / text.split()[1]).write_text(text)
    return folder


def test_the_readers_own_page_is_won(page, own_pages):
    # Browsers load no modules from files, so Playwright stands in for a server.
    with page.route(
        "http://localhost/*",
        lambda route: route.fulfill(path=own_pages / route.request.url.split("/")[3]),
    ):
        page.goto("http://localhost/mine.html")
    epoch = date(2026, 1, 1)
    for move in solution_of(own_pages / "daily.jsonl", (NOW.date() - epoch).days):
        page.get_by_text(move.replace("draw", "Draw"), exact=True).dispatch_event("click")
    [today] = golfsolve.daily(own_pages / "daily.jsonl", epoch, NOW.date())
    expect(page.locator("#status")).to_contain_text(f"score {today.deal.best_score}")
