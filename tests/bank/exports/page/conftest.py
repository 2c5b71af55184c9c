from datetime import timedelta
from functools import cache
from itertools import count as counting

import pytest
from front_end_kit import ONE_WAY
from playwright.sync_api import expect, sync_playwright
from support import program

import golfsolve

from .page_kit import NOW, PATIENCE_MS, PHONE, Fingers


@pytest.fixture(scope="package")
def bank_of(tmp_path_factory):
    """Generates a bank, once for each set of arguments."""

    @cache
    def generate(rules, count=12, **options):
        path = tmp_path_factory.mktemp("bank") / "bank.jsonl"
        golfsolve.generate(rules, count, out=path, jobs=1, **options)
        return path

    return generate


@pytest.fixture
def one_way(bank_of):
    return bank_of(ONE_WAY)


@pytest.fixture
def golf(bank_of):
    """Its first deal starts with 7C on the waste, 6D and AS uncovered, and 6S buried."""
    return bank_of(golfsolve.rules(), start=11)


# Not for the whole session: Playwright holds the thread's event loop, which other tests need.
@pytest.fixture(scope="package")
def tab():
    """A phone's tab with no network and a stopped clock. A new one costs more than most tests."""
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        context = browser.new_context(
            has_touch=True,
            offline=True,
            reduced_motion="reduce",
            timezone_id="America/Los_Angeles",
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(PATIENCE_MS)
        context.clock.install(time=NOW - timedelta(hours=1))
        context.clock.pause_at(NOW)
        yield context.new_page()


@pytest.fixture
def page(tab, tmp_path):
    """Reset the tab and empty its storage. Any error in it fails the test."""
    (tmp_path / "blank.html").write_text("<script>localStorage.clear()</script>")
    tab.goto((tmp_path / "blank.html").as_uri())
    tab.set_viewport_size(PHONE)
    tab.emulate_media(forced_colors="none", reduced_motion="reduce")
    tab.clock.set_system_time(NOW)
    errors = []
    listeners = {
        "pageerror": lambda error: errors.append(error.stack),
        "console": lambda message: message.type == "error" and errors.append(message.text),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    for other in tab.context.pages[1:]:
        other.close()
    assert errors == []


@pytest.fixture
def fingers(page):
    fingers = Fingers(page)
    yield fingers
    fingers.screen.detach()


@pytest.fixture
def visit(page, tmp_path):
    """Exports banks and opens the page. `edit` is a piece of its text, and what replaces it."""
    paths = (tmp_path / f"game-{number}.html" for number in counting(1))

    def export_and_open(banks, fragment="", edit=None, **options):
        path = next(paths)
        golfsolve.export(banks, out=path, **options)
        if edit:
            text = path.read_text()
            assert edit[0] in text
            path.write_text(text.replace(*edit))
        page.goto(path.as_uri() + fragment)
        return path.as_uri()

    return export_and_open
