"""How the table answers taps, drags and keys."""

import pytest
from playwright.sync_api import expect
from support import DATA

from golfsolve import rules

from .page_kit import (
    DESKTOP,
    PHONE_ON_ITS_SIDE,
    SMALL_PHONE,
    boxes,
    button,
    click,
    drag,
    expect_message,
    expect_notice,
    expect_score,
    lose,
    point_of,
    point_on,
    press,
    resize,
    rush,
    solution_of,
)


def test_a_card_is_dragged_or_tapped_by_mouse_or_finger(page, visit, golf, fingers):
    visit(golf)
    drag(page, "6D")
    expect_score(page, 34)
    page.touchscreen.tap(*point_of(page, "5D"))
    expect_score(page, 33)
    fingers.swipe(point_of(page, "4S"), point_on(page, "#waste"))
    expect_score(page, 32)


@pytest.mark.slow
def test_a_tap_that_slips_is_a_tap(page, visit, golf, fingers):
    visit(golf)
    for slip in (9, 14, 19):
        for move, changed, text in [("6D", "#score", "34"), ("draw", "#stock-count", "15")]:
            x, y = point_of(page, move)
            fingers.swipe((x, y), (x + slip, y))
            expect(page.locator(changed)).to_have_text(text)
            page.keyboard.press("u")
    x, y = point_of(page, "6D")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 12)
    page.mouse.up()
    expect_score(page, 34)


@pytest.mark.slow
def test_a_drag_raises_no_scrollbar(page, visit, golf):
    visit(golf)
    page.mouse.move(*point_of(page, "6D"))
    page.mouse.down()
    page.mouse.move(359, 639)
    expect(page.locator(".dragged")).to_be_visible()
    assert page.evaluate(
        """[felt, document.documentElement].map(box =>
            [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight])"""
    ) == [[0, 0], [0, 0]]


@pytest.mark.slow
def test_the_notice_hides_no_card_comes_under_no_finger_and_can_be_closed(page, visit, golf):
    visit(golf)
    stock = point_of(page, "draw")
    places = boxes(page, "#table")
    lose(page)
    page.touchscreen.tap(*stock)
    expect_message(page, "The stock is empty.")
    expect_notice(page, "No more moves")
    assert boxes(page, "#table") == places
    for size in [SMALL_PHONE, PHONE_ON_ITS_SIDE, DESKTOP]:
        resize(page, size)
        [table], [notice] = boxes(page, "#table"), boxes(page, "#status")
        assert notice["top"] >= table["bottom"] or notice["left"] >= table["right"]
    press(page, "Close the notice")
    expect(button(page, "Try again")).to_have_count(0)
    expect(page.locator("#stock-count")).to_have_text("0")


@pytest.mark.slow
def test_a_restart_can_be_undone_even_after_a_reload(page, visit, golf):
    visit(golf)
    click(page, "6D", "5D", "4S")
    page.reload()
    press(page, "Undo")
    expect_score(page, 33)
    press(page, "Restart")
    expect_score(page, 35)
    page.reload()
    press(page, "Undo")
    expect_score(page, 33)


@pytest.mark.slow
def test_every_refusal_gives_its_reason(page, visit, bank_of):
    fixed = dict(enumerate(["2C", "3C", "4C", "AS", "9H", "QD", "KD"]))
    hidden = rules(columns=[2, 2, 2], draw="stuck", face_down=True, fixed=fixed)
    visit(bank_of(hidden, 1, max_left=6))
    for act, reason in [
        (lambda: click(page, "9H"), "on the king of diamonds: it must be one rank above or below."),
        (lambda: drag(page, "AS"), "on the king of diamonds: kings and aces do not wrap."),
        (lambda: click(page, "2C@0"), "That card turns up once it is uncovered."),
        (lambda: click(page, "draw"), "You may draw only when no card can be played."),
        (lambda: click(page, "KD"), "That is the waste."),
        (lambda: drag(page, "QD", "header"), "To play a card, tap it or drop it on the waste."),
        (lambda: button(page, "Undo").click(force=True), "There is nothing to undo."),
        (lambda: button(page, "Restart").click(force=True), "This is the start of the game."),
    ]:
        act()
        expect_message(page, reason)
    expect_score(page, 6)
    visit(bank_of(rules(level="strict", columns=[2, 2, 2], fixed=fixed), 1, max_left=6))
    click(page, "QD")
    expect_message(page, "nothing goes on a king.")
    drag(page, "2C")
    expect_message(page, "The 2 of clubs is covered.")


@pytest.mark.slow
def test_the_labels_can_be_read_on_a_small_phone(page, visit, golf, bank_of):
    page.set_viewport_size(SMALL_PHONE)
    visit(golf)
    for label in ["Stock 16", "Waste", "Your best", "Best possible"]:
        expect(page.get_by_text(label, exact=True)).to_be_in_viewport(ratio=1)
    for bank in [bank_of(rules(file=DATA / "levels/streaks.toml"), 1), bank_of(rules("pyramid"))]:
        visit(bank)
        sizes = page.eval_on_selector_all(
            "header :not(svg, svg *), .tools button, .label, #turn-action",
            "all => all.map(each => parseFloat(getComputedStyle(each).fontSize))",
        )
        assert min(sizes) >= 11
        assert all(box["right"] <= SMALL_PHONE["width"] for box in boxes(page, "header *"))


@pytest.mark.slow
def test_cards_have_edges_in_forced_colours(page, visit, golf):
    page.emulate_media(forced_colors="active")
    visit(golf)
    for card in [page.locator('[data-card="6D"]'), page.locator(".card:not([data-card])").last]:
        expect(card).to_have_css("border-top-width", "1px")
        expect(card).to_have_css("border-top-color", "rgb(0, 0, 0)")
    press(page, "Hint")
    expect(page.locator(".card.hint")).to_have_css("outline-style", "solid")


def test_the_keyboard_plays_and_each_move_is_announced(page, visit, golf):
    visit(golf)
    for key in ["ArrowRight"] * 4:
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="6 of diamonds, column 4, row 5")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="4 of spades, column 4, row 4")).to_be_focused()
    page.keyboard.press("d")
    expect(page.locator("#narration")).to_have_text("Waste, 6 of clubs. Score 34.")
    page.keyboard.press("u")
    expect(page.locator("#narration")).to_have_text("Waste, 6 of diamonds. Score 34.")
    page.keyboard.press("u")
    expect(page.get_by_role("button", name="6 of diamonds, column 4, row 5")).to_be_focused()


@pytest.mark.slow
def test_the_focus_outlives_whatever_had_it(page, visit, golf):
    *moves, last = solution_of(golf)
    free_card_in_focus = page.locator(".free:focus")
    visit(golf)
    rush(page, moves)
    page.locator(f'[data-card="{last}"]').press("Enter")
    expect(page.locator("#status")).to_be_focused()
    button(page, "Play again").press("Enter")
    expect(free_card_in_focus).to_be_visible()
    button(page, "Solution").press("Enter")
    expect(button(page, "Next move")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Solution")).to_be_focused()
    lose(page)
    button(page, "Another deal").press("Enter")
    expect(free_card_in_focus).to_be_visible()
    button(page, "Deals").press("Enter")
    page.get_by_role("link", name="Game 5").press("Enter")
    expect(button(page, "Deals")).to_be_focused()
