"""What a finished game is said to be, how it is shared, and what the statistics make of it."""

import pytest
from playwright.sync_api import expect

from .page_kit import (
    EPOCH,
    ONE_WAY_LOSS,
    ONE_WAY_WIN,
    a_day_passes,
    button,
    clipboard,
    expect_message,
    expect_notice,
    go_to,
    press,
    rush,
    solution_of,
)


@pytest.mark.slow
def test_a_result_is_shared_as_it_was_reached(page, visit, golf):
    address = visit(golf)
    rush(page, solution_of(golf))
    press(page, "Solution")
    press(page, "My game")
    expect_notice(page, "You cleared the table!", "without help")
    button(page, "Share").first.click()
    expect_message(page, "copied")
    result = "4 under par, without help. Nobody can do better."
    assert clipboard(page) == f"Golf · Game 1\n{result}\n{address}#game=1"


def test_undos_attempts_and_later_help_all_show_in_the_result(page, visit, one_way):
    visit(one_way)
    rush(page, ["draw"])
    page.keyboard.press("u")
    rush(page, ONE_WAY_WIN)
    expect_notice(page, "You cleared the table!", "Par, with 1 undo. Nobody")
    go_to(page, "#game=2")
    rush(page, ONE_WAY_WIN)
    expect_notice(page, "You cleared the table!", "Par, without help.")
    press(page, "Play again")
    press(page, "Hint")
    rush(page, ONE_WAY_WIN)
    page.reload()
    expect_notice(page, "You cleared the table!", "Par, with help, on attempt 2.")
    press(page, "Rules")
    expect(page.locator("#about")).to_contain_text("Your best is 0, without help.")


@pytest.mark.slow
def test_without_a_clipboard_the_whole_text_stays_to_be_copied(page, visit, one_way):
    remove = "<script>delete Navigator.prototype.clipboard</script>"
    address = visit(one_way, edit=("<body>", f"<body>{remove}"))
    rush(page, ONE_WAY_WIN)
    button(page, "Share").first.click()
    page.clock.run_for(10_000)
    text = f"custom · Game 1\nPar, without help. Nobody can do better.\n{address}#game=1"
    expect(page.get_by_role("textbox")).to_have_value(text)
    assert page.get_by_role("textbox").evaluate("box => box.selectionEnd") == len(text)
    press(page, "Close")
    expect(page.get_by_role("textbox")).to_have_count(0)


def test_the_statistics_count_days_streaks_and_scores(page, visit, one_way):
    """Today is the seventh day. It is lost so far, which does not end the streak yet."""
    visit(one_way, epoch=EPOCH)
    for day, moves in enumerate([*[ONE_WAY_WIN] * 3, ["6C"], *[ONE_WAY_WIN] * 2, ONE_WAY_LOSS], 1):
        go_to(page, f"#game={day}")
        rush(page, moves)
    press(page, "Statistics")
    expect(page.locator("#totals dd")).to_have_text(["6", "83%", "2", "3"])
    expect(page.locator("#spread th")).to_have_text(["0", "1 to 2"])
    expect(page.locator("#spread td")).to_have_text(["5", "1"])
    a_day_passes(page)
    expect(page.locator("#totals dd")).to_have_text(["6", "83%", "0", "3"])
