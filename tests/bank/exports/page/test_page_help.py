"""Hints, the way back from a lost game, and the solution."""

import json
from itertools import accumulate

import pytest
from front_end_kit import ONE_WAY
from playwright.sync_api import expect

from golfsolve import Game, read_positions, rules, solve

from .page_kit import (
    ONE_WAY_LOSS,
    ONE_WAY_WIN,
    click,
    clipboard,
    deals_in,
    expect_message,
    expect_notice,
    expect_score,
    lose,
    press,
    rush,
    solution_of,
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


@pytest.mark.slow
def test_a_lost_game_goes_back_to_the_last_position_that_could_win(page, visit, one_way):
    visit(one_way)
    click(page, "6C", "7D", "draw")
    press(page, "Hint")
    expect_notice(page, "This deal can no longer be won")
    press(page, "Go back 1 move")
    press(page, "Hint")
    expect_message(page, "Hint: play the 8 of hearts.")
    press(page, "Restart")
    click(page, "8H", "7D", "6C", "draw", "3S")
    expect_notice(page, "You cleared the table!", "with help")


@pytest.mark.slow
def test_a_dead_end_is_rewound(page, visit, one_way):
    visit(one_way)
    click(page, "6C", "draw", "3S")
    expect_notice(page, "No more moves", "2 over par, without help. The best is par.")
    press(page, "Rewind")
    expect_message(page, "You went back 2 moves.")
    click(page, "7D", "8H", "draw", "3S")
    expect_notice(page, "You cleared the table!", "Par, with help and 2 undos.")


@pytest.mark.slow
def test_a_player_may_ask_to_be_warned(page, visit, one_way):
    visit(one_way)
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
    visit(golf, edit=("postMessage(advise(data))", "{}"))
    click(page, "draw")
    with page.expect_worker() as started:
        press(page, "Hint")
    expect_message(page, "Thinking")
    with started.value.expect_event("close"):
        click(page, "draw")
    expect(page.locator("#stock-count")).to_have_text("14")


@pytest.mark.slow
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


def test_a_loss_is_reviewed_and_copied_as_a_played_game(page, visit, one_way, tmp_path):
    visit(one_way)
    rush(page, ONE_WAY_LOSS)
    press(page, "Review")
    advice = "You chose to draw. One way to win was to play the 7 of diamonds."
    expect_notice(page, "Move 2 lost the deal", advice)
    press(page, "Copy game")
    expect_message(page, "copied")
    cards = deals_in(one_way)[0].cards
    copied = {"rules": ONE_WAY.to_json(), "cards": cards, "moves": ONE_WAY_LOSS}
    assert json.loads(clipboard(page)) == copied
    (tmp_path / "game.json").write_text(clipboard(page))
    [position] = read_positions(tmp_path / "game.json", ONE_WAY)
    assert position.tableau == (None, "7D", "8H", None)
    press(page, "Try again")
    rush(page, ONE_WAY_WIN)
    expect_notice(page, "You cleared the table!", "Par, with help, on attempt 2.")


def test_on_a_fair_deal_hints_and_the_solution_follow_the_expert(page, visit, fair_bank):
    visit(fair_bank)
    expect_message(page, "A fair deal: playing the odds wins it, with no peeking.")
    press(page, "Hint")
    expect_message(page, "Hint, by the odds: play the 8 of hearts.")
    press(page, "Solution")
    expect_message(page, "With no peeking, move 1 of 5: play the 8 of hearts.")
    press(page, "Best score")
    expect_message(page, "Move 1 of 5: play the 6 of clubs.")
    press(page, "My game")
    expect_message(page, "A fair deal")
    rush(page, ["6C"])
    press(page, "Hint")
    expect_message(page, "Hint: play the 7 of diamonds.")
    press(page, "Solution")
    expect_message(page, "Move 1 of 5: play the 6 of clubs.")


@pytest.mark.slow
def test_the_review_of_a_real_game_agrees_with_the_solver(page, visit, golf):
    visit(golf)
    rush(page, ["6D", "5D", "4S"])
    lose(page)
    press(page, "Review")
    press(page, "Copy game")
    expect_message(page, "copied")
    played = json.loads(clipboard(page))
    number = int(page.locator("#notice-title").inner_text().split()[1])
    games = list(accumulate(played["moves"], Game.play, initial=Game(rules(), played["cards"])))
    before, after = (solve(rules(), game.position) for game in games[number - 1 : number + 1])
    assert before.best_score <= 0 < after.best_score


@pytest.mark.slow
def test_a_review_past_the_searchs_limit_blames_no_move_for_certain(page, visit, golf):
    visit(golf, edit=("canWin(games[middle], { target })", "null"))
    rush(page, solution_of(golf)[:2])
    rush(page, ["draw"])
    lose(page)
    press(page, "Review")
    expect(page.locator("#notice-title")).to_contain_text("or a later one")


@pytest.mark.slow
def test_a_slow_rewind_keeps_saying_so_until_it_is_closed(page, visit, one_way):
    visit(one_way, edit=("postMessage(advise(data))", "{}"))
    rush(page, ONE_WAY_LOSS)
    with page.expect_worker() as started:
        press(page, "Rewind")
    rush(page, ["draw"])
    page.clock.run_for(20_000)
    expect_message(page, "Thinking")
    with started.value.expect_event("close"):
        press(page, "Close the notice")
    expect(page.locator("#message")).to_be_empty()
