"""Quick fingers: every tap counts, except on a control that has just appeared under the finger."""

import pytest
from playwright.sync_api import expect

from golfsolve import rules

from .page_kit import (
    EPOCH,
    button,
    click,
    expect_message,
    expect_notice,
    expect_score,
    expect_stock,
    point_of,
    point_on,
    press,
    rush,
    wait_for,
)

ONE_COLUMN = rules(columns=[3], stock=9, fixed={0: "4C", 1: "5C", 2: "6C", 3: "7C"})
SHORT_PYRAMID = rules("pyramid", stock=4)
PAUSE_MS = 450


def test_every_quick_tap_on_the_stock_or_in_one_column_counts(page, visit, bank_of, fingers):
    visit(bank_of(ONE_COLUMN, 1))
    stock, column = point_of(page, "draw"), point_of(page, "6C")
    fingers.tap(column, column, apart_ms=150)
    expect_score(page, 1)
    for apart_ms in (150, 250, 330):
        fingers.tap(stock, stock, apart_ms=apart_ms)
    expect_stock(page, 3)
    page.mouse.dblclick(*stock)
    expect_stock(page, 1)


def test_drumming_on_draw_stops_short_of_the_redeal(page, visit, bank_of, fingers):
    visit(bank_of(SHORT_PYRAMID, 1, max_left=28))
    draw = point_of(page, "draw")
    fingers.tap(*[draw] * 7)
    expect_stock(page, 0)
    expect(page.locator("#pass")).to_have_text("Pass 1/3")
    page.clock.run_for(PAUSE_MS)
    fingers.tap(draw, draw, apart_ms=150)
    expect(page.locator("#pass")).to_have_text("Pass 2/3")
    expect_stock(page, 3)


@pytest.mark.slow
def test_a_card_in_flight_catches_no_tap(page, visit, bank_of, fingers):
    page.emulate_media(reduced_motion="no-preference")
    visit(bank_of(SHORT_PYRAMID, 1, max_left=28))
    draw = point_of(page, "draw")
    is_in_the_way = page.evaluate(
        """([x, y]) => {
            turn.click();
            const flights = table.getAnimations({ subtree: true });
            for (const flight of flights) flight.pause();
            return [40, 50, 60, 70, 80].some(time => {
                for (const flight of flights) flight.currentTime = time;
                return document.elementFromPoint(x, y).matches(".card");
            });
        }""",
        draw,
    )
    assert is_in_the_way
    fingers.tap(draw)
    expect_stock(page, 2)


def test_overlapping_taps_count_in_the_order_in_which_they_land(page, visit, golf, fingers):
    visit(golf)
    for first_to_lift in (0, 1):
        fingers.down(point_of(page, "6D"), finger=0)
        page.clock.run_for(150)
        fingers.down(point_of(page, "draw"), finger=1)
        fingers.up(first_to_lift)
        fingers.up(1 - first_to_lift)
        expect_score(page, 34)
        expect_stock(page, 15)
        page.keyboard.type("uu")
        expect_score(page, 35)


@pytest.mark.slow
def test_taps_on_a_stalled_page_count_once_each(page, visit, golf, fingers):
    visit(golf)
    page.evaluate("clicks = 0; addEventListener('click', () => clicks++)")
    fingers.tap_while_stalled(point_of(page, "6D"), point_of(page, "draw"))
    wait_for(page, "clicks === 2")
    expect_score(page, 34)
    expect_stock(page, 15)


@pytest.mark.slow
def test_clicks_that_come_after_both_taps_add_nothing(page, visit, golf, fingers):
    """A stalled browser may deliver them so, but not on demand, so the test holds them back."""
    visit(golf)
    page.evaluate(
        """held = [];
        addEventListener("click", event => {
            if (event.isTrusted) event.stopPropagation(), held.push(event.target);
        }, true)"""
    )
    fingers.tap(point_of(page, "6D"), point_of(page, "draw"))
    wait_for(page, "held.length === 2")
    page.evaluate(
        """held.forEach(target =>
            target.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 })))"""
    )
    expect_score(page, 34)
    expect_stock(page, 15)


@pytest.mark.slow
def test_a_card_that_is_put_back_stays_and_the_stock_can_be_dragged(page, visit, golf, fingers):
    visit(golf)
    x, y = point_of(page, "6D")
    fingers.swipe((x, y), (x, y + 80), (x + 4, y + 4))
    fingers.swipe(point_of(page, "draw"), (x, y))
    expect_message(page, "To draw, tap the stock or drag its card to the waste.")
    expect_stock(page, 16)
    fingers.swipe(point_of(page, "draw"), point_on(page, "#waste"))
    expect_stock(page, 15)
    expect_score(page, 35)


@pytest.mark.slow
def test_quick_undos_stop_at_the_start_of_the_game(page, visit, golf, fingers):
    visit(golf)
    rush(page, ["6D", "5D", "4S"])
    press(page, "Restart")
    rush(page, ["draw", "draw"])
    fingers.tap(*[point_on(page, "#undo")] * 4, apart_ms=150)
    expect_notice(page, "This is the start")
    expect_score(page, 35)
    expect_stock(page, 16)
    page.clock.run_for(PAUSE_MS)
    press(page, "Bring it back")
    expect_score(page, 32)


@pytest.mark.slow
def test_a_double_tap_does_not_press_what_its_first_half_brings(page, visit, golf, fingers):
    visit(golf, epoch=EPOCH)
    press(page, "Deals")
    page.clock.run_for(PAUSE_MS)
    day = point_on(page, '#deal-grid [href$="03-02"]')
    fingers.tap(day)
    expect(page.locator("#deal-name")).to_have_text("2 Mar 2026")
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).matches('.card')", day)
    fingers.tap(day)
    expect_message(page, "Clear the table.")
    page.clock.run_for(PAUSE_MS)
    button(page, "Solution").dblclick()
    expect_message(page, "Move 1 of")


@pytest.mark.slow
def test_a_double_tap_on_review_does_not_press_the_next_notice(page, visit, one_way, fingers):
    visit(one_way)
    page.evaluate("() => { navigator.clipboard.writeText = async () => (window.isCopied = true); }")
    click(page, "6C", "draw", "3S")
    page.clock.run_for(PAUSE_MS)
    review = point_on(page, "#notice-buttons button")
    fingers.tap(review)
    expect_notice(page, "Move 2 lost the deal")
    fingers.tap(review, apart_ms=PAUSE_MS)
    assert not page.evaluate("window.isCopied")
    fingers.tap(review)
    expect_message(page, "The game is copied")
