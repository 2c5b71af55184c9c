"""What the browser remembers: from earlier versions, between tabs, and when it will not."""

import json

import pytest
from playwright.sync_api import expect
from support import DATA

from golfsolve import rules

from .page_kit import (
    EPOCH,
    ONE_WAY_LOSS,
    ONE_WAY_WIN,
    click,
    expect_message,
    expect_score,
    fill_storage,
    go_to,
    link,
    press,
    rush,
    solution_of,
    wait_for,
)

BANK = DATA / "version-1" / "golf.jsonl"
MINUS = "\N{MINUS SIGN}"


def stored_by(version):
    """Game 1 won, game 2 begun, game 3 lost, and game 4 won and restarted."""
    return json.loads((DATA / f"version-{version}" / "local-storage.json").read_text())


def results(page):
    press(page, "Deals")
    return page.eval_on_selector_all("#deal-grid a", "all => all.map(each => each.ariaLabel)")


def load_file(page, path, report):
    with page.expect_file_chooser() as chooser:
        press(page, "Load file")
    chooser.value.set_files(path)
    expect(page.locator("#backup-status")).to_have_text(report)


@pytest.mark.parametrize(
    ("version", "how_won", "how_lost"),
    [
        (1, "", ""),
        (2, ", without help", ", without help"),
        (3, ", with 1 undo, on attempt 2", ", without help"),
    ],
)
def test_stored_progress_survives(page, visit, version, how_won, how_lost):
    visit(BANK)
    fill_storage(page, stored_by(version))
    go_to(page, "#game=2")
    expect_score(page, 32)
    rush(page, solution_of(BANK, 1)[5:])
    page.reload()
    assert results(page) == [
        f"Game 1, won, your best 0{how_won}",
        f"Game 2, won, your best {MINUS}2, without help",
        f"Game 3, lost, your best 35{how_lost}",
        f"Game 4, won, your best 0{how_won}",
        "Game 5",
    ]


@pytest.mark.slow
def test_progress_is_saved_to_a_file_and_merged_with_what_is_there(page, visit, one_way, tmp_path):
    visit(one_way)
    rush(page, ONE_WAY_WIN)
    go_to(page, "#game=2")
    rush(page, ONE_WAY_LOSS)
    press(page, "Statistics")
    with page.expect_download() as download:
        press(page, "Save file")
    download.value.save_as(tmp_path / "saved.json")

    page.evaluate("localStorage.clear()")
    visit(one_way, "#game=2")
    rush(page, ONE_WAY_WIN)
    press(page, "Statistics")
    load_file(page, one_way, "That is not a file of saved progress.")
    load_file(page, tmp_path / "saved.json", "Loaded your progress on 2 deals.")
    expect(page.locator("#totals dd")).to_have_text(["2", "100%", "2", "2"])
    expect_score(page, 0)


@pytest.mark.slow
def test_a_saved_file_of_version_3_loads(page, visit):
    visit(BANK, "#game=2")
    press(page, "Statistics")
    load_file(page, DATA / "version-3/progress.json", "Loaded your progress on 4 deals.")
    expect(page.locator("#totals dd")).to_have_text(["3", "67%", "1", "1"])
    expect_score(page, 32)


@pytest.mark.slow
def test_an_open_calendar_shows_another_tabs_win(page, visit, one_way):
    address = visit(one_way, epoch=EPOCH)
    press(page, "Deals")
    press(page, "Earlier")
    other = page.context.new_page()
    other.goto(f"{address}#day=2026-02-26")
    rush(other, ONE_WAY_WIN)
    expect(link(page, "26 Feb 2026, won")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("version", [1, 3])
def test_damaged_progress_is_a_new_game(page, visit, version):
    visit(BANK, "#game=2")
    for damage in ["{", "7", '{"moves": ["ZZ"], "best": "x", "record": -99}', '{"moves": 1}']:
        fill_storage(page, dict.fromkeys(stored_by(version), damage))
        expect_score(page, 35)
        expect(page.locator("#own-best")).to_have_text("\N{EN DASH}")


@pytest.mark.slow
def test_two_layouts_of_one_name_keep_their_progress_apart(page, visit, bank_of):
    one, other = (rules(name="mine", columns=[2] * 7, stock=stock) for stock in (30, 31))
    visit(bank_of(one, 1, max_left=14))
    click(page, "draw")
    visit(bank_of(other, 1, max_left=14))
    expect(page.locator("#stock-count")).to_have_text("31")
    page.go_back()
    expect(page.locator("#stock-count")).to_have_text("29")


def test_a_tab_follows_another_and_never_overwrites_it(page, visit, golf):
    address = visit(golf)
    asleep = page.context.new_page()
    asleep.add_init_script("addEventListener('storage', e => e.stopImmediatePropagation())")
    asleep.goto(address)
    rush(page, ["6D", "5D", "4S"])
    wait_for(asleep, "Object.values(localStorage).join().includes('4S')")
    expect_score(asleep, 35)
    rush(asleep, ["draw"])
    expect_message(asleep, "This game went on in another tab.")
    expect_score(asleep, 32)
    press(asleep, "Undo")
    expect_score(page, 33)
    expect(page.locator("#stock-count")).to_have_text("16")


@pytest.mark.slow
@pytest.mark.parametrize(
    "block",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
)
def test_blocked_storage_is_told_and_the_tab_remembers(page, visit, golf, block):
    visit(golf, edit=("<body>", f"<body><script>{block}</script>"))
    expect(page.get_by_role("alert")).to_have_text("This browser is not saving your progress.")
    click(page, "6D")
    go_to(page, "#game=2")
    go_to(page, "#game=1")
    expect_score(page, 34)
