"""Goals, wilds, plus cards, locks and rotated cards, as a player meets them."""

import json

import pytest
from playwright.sync_api import expect
from support import DATA

import golfsolve
from golfsolve.bank.bank_file import read_header

from .page_kit import (
    DESKTOP,
    PHONE_ON_ITS_SIDE,
    SMALL_PHONE,
    boxes,
    button,
    click,
    clipboard,
    drag,
    expect_message,
    expect_notice,
    expect_score,
    expect_stock,
    point_of,
    press,
    resize,
    rush,
    solution_of,
)

META = {"__proto__": {"a_b": "</script>"}}
ALL_FOUR = golfsolve.rules(
    slots=[
        {"x": 0, "y": 0, "covered_by": [1], "card": "QH", "goal": True, "face_down": True},
        {"x": 0, "y": 1, "covered_by": [2], "card": "AS", "plus": 2},
        {"x": 0, "y": 2, "covered_by": [], "card": "6C"},
        {"x": 2, "y": 2, "covered_by": [], "card": "8H", "goal": True, "locked_by": [2]},
        {"x": 4, "y": 2, "covered_by": [], "card": "3D"},
    ],
    waste="7S",
    stock=0,
    wilds=1,
    fixed={6: "9D", 7: "5S"},
    points={"run": [1, 2], "clear": 100, "stock_left": 10},
    meta=META,
)
"""6C opens the lock and brings 9D for 8H, and only the wild can take QH."""
WIN = ["6C", "wild", "QH", "draw", "8H"]
FAN = golfsolve.rules(
    slots=[
        {"x": 0, "y": 0, "covered_by": [], "layer": 2, "rotation": 90, "card": "6C"},
        {"x": 1, "y": 0, "covered_by": [], "layer": 1, "rotation": 200, "card": "5C"},
        {"x": 14, "y": 0, "covered_by": [], "layer": 0, "rotation": -45, "card": "4C"},
    ],
    waste="7S",
    stock=1,
)


@pytest.fixture
def all_four(page, visit, bank_of):
    visit(bank_of(ALL_FOUR, count=1))


def labels(page):
    cards = page.locator(".card:not([inert])")
    return cards.evaluate_all("all => all.map(card => card.ariaLabel)")


@pytest.mark.usefixtures("all_four")
def test_a_level_with_all_four_is_played_by_taps(page):
    expect(page.locator("#goal")).to_have_text("Goal: clear 2 gold cards")
    assert labels(page) == [
        "face-down card, column 1, row 1, covered, goal card",
        "plus card that adds 2 to the stock, column 1, row 2, covered",
        "6 of clubs, column 1, row 3, key to the lock",
        "8 of hearts, column 2, row 3, goal card, locked",
        "3 of diamonds, column 3, row 3",
    ]
    expect(page.locator(".card.plus")).to_contain_text("+2")
    expect(page.locator('[data-card="AS"], [data-card="9D"]')).to_have_count(0)
    click(page, "8H")
    expect_message(page, "locked until the card with its key is gone")
    click(page, "6C")
    expect_message(page, "2 cards join the stock. 1 card is unlocked.")
    expect_stock(page, 2)
    expect(page.locator(".mark:not([data-mark=goal])")).to_have_count(0)
    click(page, "wild", "QH")
    expect(page.locator("#goal")).to_have_text("Goal: clear 1 more gold card")
    click(page, "wild")
    expect_message(page, "no wild left")
    click(page, "draw", "8H")
    expect_notice(page, "You reached the goal!", "1 under par")
    expect(page.locator("#points")).to_have_text("114")


@pytest.mark.slow
@pytest.mark.usefixtures("all_four")
def test_a_wild_is_played_by_key_or_by_drag_and_undo_and_a_reload_keep_count(page):
    page.keyboard.press("w")
    expect(button(page, "Play a wild, 0 left")).to_be_visible()
    page.keyboard.press("u")
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#hand-count")).to_have_text("0")
    page.keyboard.press("u")
    rush(page, ["6C"])
    drag(page, "wild")
    page.reload()
    expect(page.locator("#hand-count")).to_have_text("0")
    expect(page.locator("#waste")).to_have_attribute("aria-label", "Waste, joker")
    expect_stock(page, 2)
    for _ in range(2):
        press(page, "Undo")
    expect(page.locator("#hand-count")).to_have_text("1")
    expect_stock(page, 0)
    expect(page.locator(".plus:not(.gone), .locked")).to_have_count(2)


@pytest.mark.slow
@pytest.mark.usefixtures("all_four")
def test_hints_and_the_solution_use_the_wild(page):
    rush(page, ["6C", "draw", "8H", "draw"])
    page.keyboard.press("d")
    expect_message(page, "The stock is empty. You can still play a wild.")
    press(page, "Hint")
    expect_message(page, "Hint: play a wild.")
    expect(page.locator(".hint")).to_have_id("hand")
    rush(page, ["wild", "3D"])
    expect_notice(page, "No more moves", "1 over par")
    press(page, "Solution")
    for _ in WIN:
        press(page, "Next move")
    expect_message(page, "in 5 moves")
    expect_score(page, -1)


@pytest.mark.slow
@pytest.mark.usefixtures("all_four")
def test_the_result_and_the_copied_game_replay_in_golfsolve(page):
    page.evaluate(
        "addEventListener('golfsolve:result', e => window.sent = JSON.stringify(e.detail))"
    )
    rush(page, WIN)
    press(page, "Rules")
    expect(page.locator("#rules")).to_contain_text("You hold 1 wild.")
    press(page, "Copy game")
    expect(page.locator("#copy-status")).to_contain_text("copied")
    game, result = json.loads(clipboard(page)), json.loads(page.evaluate("sent"))
    assert (game["rules"], game["moves"]) == (ALL_FOUR.to_json(), WIN)
    assert result.items() >= game.items()
    assert golfsolve.replay(ALL_FOUR, game["cards"], game["moves"]) == result["score"] == -1


@pytest.mark.slow
@pytest.mark.usefixtures("all_four")
def test_added_cards_fly_from_the_plus_card_to_the_stock(page):
    page.emulate_media(reduced_motion="no-preference")
    plus, starts = page.evaluate(
        """() => {
            document.querySelector('[data-card="6C"]').click();
            const flights = document.getAnimations().filter(each => !each.transitionProperty);
            const starts = flights.flatMap(each => each.effect.getKeyframes()[0].translate ?? []);
            return [document.querySelector(".plus").style.translate, starts];
        }"""
    )
    assert starts == [plus] * 2


@pytest.mark.slow
def test_a_goal_of_a_rank_marks_only_cards_that_are_face_up(page, visit, bank_of):
    fixed = dict(enumerate(["AH", "JK", "AS", "2C"]))
    goal = {"rank": "A", "count": 2}
    keys = {"columns": [2, 2], "face_down": True, "jokers": 1, "waste": "2S", "stock": 0}
    visit(bank_of(golfsolve.rules(**keys, fixed=fixed, goal=goal), count=1))
    expect(page.locator("#goal")).to_have_text("Goal: clear 2 aces")
    expect(page.locator(".goal")).to_have_attribute("data-card", "AS")
    rush(page, ["AS"])
    expect(page.locator("#goal")).to_have_text("Goal: clear 1 more ace")
    expect(page.locator(".goal")).to_have_attribute("data-card", "AH")
    rush(page, ["2C", "AH"])
    expect_notice(page, "You reached the goal!")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["special", "rank-goal"])
def test_a_stored_level_plays_to_its_best_score(page, visit, name):
    bank = DATA / "version-3" / f"{name}.jsonl"
    visit(bank)
    moves, deal = solution_of(bank), next(golfsolve.read_bank(bank))
    rush(page, moves)
    expect_score(page, golfsolve.replay(read_header(bank).rules, deal, moves))
    expect_score(page, deal.best_score)


@pytest.mark.slow
def test_rotated_cards_lie_in_the_drawing_order_and_within_the_table(page, visit, bank_of):
    visit(bank_of(FAN, count=1))
    styles = page.locator(".free").evaluate_all(
        "all => all.map(({ style }) => [style.rotate, Number(style.zIndex)])"
    )
    turns, heights = zip(*styles, strict=True)
    assert turns == ("-90deg", "20deg", "-45deg")
    assert heights[0] > heights[1] > heights[2]
    for size in (SMALL_PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
        resize(page, size)
        [table] = boxes(page, "#table")
        for card in boxes(page, ".card"):
            assert all(card[edge] >= table[edge] - 1 for edge in ("left", "top"))
            assert all(card[edge] <= table[edge] + 1 for edge in ("right", "bottom"))


@pytest.mark.slow
def test_a_rotated_card_follows_the_finger(page, visit, bank_of):
    visit(bank_of(FAN, count=1))
    x, y = point_of(page, "6C")
    [before] = boxes(page, '[data-card="6C"]')
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + 60)
    [after] = boxes(page, ".dragged")
    page.mouse.up()
    assert after["top"] + after["bottom"] == pytest.approx(before["top"] + before["bottom"] + 120)
