"""Hints, the way back from a lost game, and the solution."""

import pytest
from playwright.sync_api import expect

from golfsolve import rules

from .page_kit import (
    button,
    click,
    expect_message,
    expect_notice,
    expect_score,
    lose,
    press,
    rush,
    solution_of,
)

# The only win is 6C 7D 8H, then the 2S of the stock, and 3S. Taking 8H first loses.
ONE_WAY = rules(
    columns=[1, 1, 1, 1],
    stock=1,
    fixed=dict(enumerate(["6C", "7D", "8H", "3S", "7S", "2S"])),
)
FOLLOW_THE_HINTS = """async () => {
    const message = document.querySelector("#message");
    const change = () =>
        new Promise(done => new MutationObserver(done).observe(message, { childList: true }));
    while (document.querySelector("#notice-title").hidden) {
        document.querySelector("#hint").click();
        while (message.textContent === "Thinking…") {
            await change();
        }
        const hinted = document.querySelectorAll(".hint:not([hidden])");
        if (hinted.length === 0) return;
        hinted.forEach(thing => thing.click());
    }
}"""


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", [rules(columns=[3] * 7), rules(columns=[2] * 5, decks=2, jokers=4), rules("pyramid")]
)
def test_hints_lead_to_a_win_off_the_stored_line(page, visit, bank_of, game):
    bank = bank_of(game, 6, max_left=-2)
    index = next(index for index in range(6) if solution_of(bank, index)[0] != "draw")
    visit(bank, f"#game={index + 1}")
    click(page, "draw")
    with page.expect_worker():
        page.evaluate(FOLLOW_THE_HINTS)
    expect_notice(page, "You cleared the table!", "with help.")


def test_a_lost_game_goes_back_to_the_last_position_that_could_win(page, visit, bank_of):
    visit(bank_of(ONE_WAY, 1))
    click(page, "6C", "7D", "draw")
    press(page, "Hint")
    expect_notice(page, "This deal can no longer be won")
    press(page, "Go back 1 move")
    press(page, "Hint")
    expect_message(page, "Hint: play the 8 of hearts.")
    press(page, "Restart")
    click(page, "8H", "7D", "6C", "draw", "3S")
    expect_notice(page, "You cleared the table!", "with help")


def test_a_dead_end_is_rewound(page, visit, bank_of):
    visit(bank_of(ONE_WAY, 1))
    click(page, "6C", "draw", "3S")
    expect_notice(page, "No more moves", "Score 2, without help.")
    press(page, "Rewind")
    expect_message(page, "You went back 2 moves.")
    click(page, "7D", "8H", "draw", "3S")
    expect_notice(page, "You cleared the table!", "Score 0, with help.")


@pytest.mark.slow
def test_a_player_may_ask_to_be_warned(page, visit, bank_of):
    visit(bank_of(ONE_WAY, 1))
    press(page, "Rules")
    page.get_by_role("checkbox", name="Warn me").check()
    press(page, "Close")
    expect(page.locator("#help")).to_be_hidden()
    click(page, "draw")
    expect_notice(page, "This deal can no longer be won", "It could be, 1 move ago.")


@pytest.mark.slow
def test_past_its_limit_the_search_says_unknown_and_never_lost(page, visit, golf):
    visit(golf, edit=("], { target })", "], { target, limit: 1 })"))
    click(page, "6D", "5D", "4S")
    press(page, "Hint")
    expect_message(page, "Unknown")
    lose(page)
    expect_notice(page, "No more moves", "without help")


@pytest.mark.slow
def test_the_game_goes_on_during_a_search_and_ends_it(page, visit, golf):
    visit(golf, edit=("postMessage(advise(data))", "{ for (;;); }"))
    click(page, "draw")
    with page.expect_worker() as started:
        press(page, "Hint")
    expect_message(page, "Thinking")
    with started.value.expect_event("close"):
        click(page, "draw")
    expect(page.locator("#stock-count")).to_have_text("14")


def test_the_solution_is_stepped_through_and_leaves_the_game_as_it_was(page, visit, golf):
    solution = solution_of(golf)
    visit(golf)
    click(page, "6D")
    press(page, "Solution")
    press(page, "Next move")
    click(page, "5D")
    expect_message(page, f"The solution goes another way. Move 2 of {len(solution)}:")
    rush(page, solution[1:-1])
    page.keyboard.press("ArrowRight")
    expect_score(page, -4)
    press(page, "Back")
    expect_score(page, 1)
    press(page, "My game")
    expect_score(page, 34)
    rush(page, solution[1:])
    expect_notice(page, "You cleared the table!", "with help")


def test_a_result_is_shared_as_it_was_reached(page, visit, golf):
    address = visit(golf)
    rush(page, solution_of(golf))
    press(page, "Solution")
    press(page, "My game")
    expect_notice(page, "You cleared the table!", "without help")
    button(page, "Share").first.click()
    expect_message(page, "copied")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert shared == f"Golf, Game 1: \N{MINUS SIGN}4, without help. {address}#game=1"
