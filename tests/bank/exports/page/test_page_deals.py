"""The days, the picker, the banks of one page, and the ways between them."""

import shutil
from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from golfsolve import rules

from .page_kit import (
    EPOCH,
    NOW,
    ONE_WAY_WIN,
    SMALL_PHONE,
    TODAY,
    a_day_passes,
    boxes,
    click,
    deals_in,
    expect_message,
    expect_notice,
    expect_on_table,
    expect_score,
    figure,
    go_to,
    link,
    lose,
    press,
    rush,
    solution_of,
    wait_for,
)

CHANGE = "The day changes at 16:00 your time (00:00 UTC)."


@pytest.mark.slow
def test_today_opens_first_and_the_calendar_has_only_past_days(page, visit, golf):
    deals = deals_in(golf)
    address = visit(golf, epoch=EPOCH)
    expect_on_table(page, deals[6])
    press(page, "Deals")
    expect(page.locator("#picker")).to_contain_text(CHANGE)
    expect(page.locator("#deal-grid a")).to_have_text(["1", "2", "3"])
    press(page, "Earlier")
    expect(page.locator("#deal-grid a")).to_have_text(["25", "26", "27", "28"])
    link(page, "26 Feb 2026").click()
    expect_on_table(page, deals[1])
    expect(page).to_have_url(f"{address}#day=2026-02-26")
    press(page, "Deals")
    link(page, TODAY).click()
    expect_on_table(page, deals[6])
    expect(page).to_have_url(address)


@pytest.mark.slow
def test_the_calendar_shows_each_days_standing_and_best_score(page, visit, golf):
    best = figure(deals_in(golf)[4].best_score)
    visit(golf, "#day=2026-03-01", epoch=EPOCH)
    rush(page, solution_of(golf, 4))
    press(page, "Restart")
    expect(page.locator("#own-best")).to_have_text(best)
    go_to(page, "#day=2026-03-02")
    lose(page)
    left = page.locator("#score").inner_text()
    go_to(page, "#day=2026-03-03")
    press(page, "Hint")
    click(page, "draw")
    press(page, "Deals")
    for name, score in [
        (f"1 Mar 2026, won, your best {best}, without help", best),
        (f"2 Mar 2026, lost, your best {left}, without help", left),
        ("3 Mar 2026, begun, your best 35, with help", "35*"),
    ]:
        expect(link(page, name).locator("small")).to_have_text(score)


def test_midnight_brings_the_new_deal_but_takes_no_game_away(page, visit, golf):
    deals = deals_in(golf)
    address = visit(golf, epoch=EPOCH)
    a_day_passes(page)
    expect_on_table(page, deals[7])
    click(page, "draw")
    press(page, "Rules")
    a_day_passes(page)
    press(page, "Close")
    expect_notice(page, "A new day has begun")
    expect(page.locator("#stock-count")).to_have_text("15")
    expect(page).to_have_url(f"{address}#day=2026-03-04")
    press(page, TODAY)
    expect_on_table(page, deals[8])


@pytest.mark.slow
def test_a_deal_that_was_not_out_appears_on_its_day(page, visit, golf):
    visit(golf, "#day=2026-03-04", epoch=EPOCH)
    expect_notice(page, "No deal here", f"That deal is not out yet. {CHANGE}")
    a_day_passes(page)
    expect_on_table(page, deals_in(golf)[7])


def test_a_page_that_is_republished_each_day_offers_to_fetch_the_new_one(
    page, visit, golf, bank_of, tmp_path
):
    """The first bank ends on its last published day, as one that is extended daily does."""
    tomorrows = visit(golf, epoch=EPOCH, to=NOW.date() + timedelta(1))
    visit(bank_of(rules(), 7, start=11), "#day=2026-03-04", epoch=EPOCH, to=NOW.date())
    expect_notice(page, "No deal here", "That deal is not out yet.")
    a_day_passes(page)
    expect_notice(page, "No deal here", "in a newer copy of this page")
    (tmp_path / tomorrows.rpartition("/")[2]).replace(tmp_path / "game-2.html")
    press(page, "Reload")
    expect_on_table(page, deals_in(golf)[7])


@pytest.mark.slow
def test_a_reload_after_midnight_does_not_open_the_new_deals_solution(page, visit, golf):
    visit(golf, epoch=EPOCH)
    press(page, "Solution")
    page.reload()
    expect_message(page, "Move 1 of")
    page.clock.set_system_time(NOW + timedelta(1))
    page.reload()
    expect_on_table(page, deals_in(golf)[7])
    rush(page, solution_of(golf, 7))
    expect_notice(page, "You cleared the table!", "without help")


@pytest.mark.slow
@pytest.mark.parametrize("fragment", ["#day=2026-03-03", "#day=2026-02-26"])
def test_a_page_at_a_dated_link_offers_the_new_day(page, visit, golf, fragment):
    visit(golf, fragment, epoch=EPOCH)
    a_day_passes(page)
    expect_notice(page, "A new day has begun")
    press(page, TODAY)
    expect_on_table(page, deals_in(golf)[7])


@pytest.mark.slow
def test_the_new_day_opens_at_the_first_tap_in_a_picker_left_open(page, visit, golf):
    visit(golf, epoch=EPOCH)
    rush(page, ["draw"])
    press(page, "Deals")
    a_day_passes(page)
    link(page, "4 Mar 2026").click()
    expect_on_table(page, deals_in(golf)[7])


@pytest.mark.slow
@pytest.mark.parametrize("way", ["picker", "result"])
def test_an_outdated_page_fetches_the_new_day(page, visit, one_way, tmp_path, way):
    visit(one_way, epoch=EPOCH, to=NOW.date() + timedelta(1))
    visit(one_way, "#day=2026-03-01", epoch=EPOCH, to=NOW.date())
    (tmp_path / "game-1.html").replace(tmp_path / "game-2.html")
    a_day_passes(page)
    if way == "picker":
        press(page, "Deals")
        link(page, TODAY).click()
    else:
        rush(page, ONE_WAY_WIN)
        press(page, TODAY)
    expect(page.locator("#day-number")).to_have_text("#8")


@pytest.mark.slow
def test_a_day_outside_the_chosen_tier_keeps_its_result(page, visit, bank_of):
    bank = bank_of(rules(), 6, difficulty="hard,medium")
    visit(bank, epoch=NOW.date())
    rush(page, solution_of(bank))
    press(page, "Deals")
    page.get_by_role("radio", name="Medium").check()
    expect(link(page, "3 Mar 2026, hard, won")).to_have_class("won other-tier")


@pytest.mark.slow
def test_the_current_tab_of_six_is_on_a_small_screen(page, visit, golf, tmp_path):
    page.set_viewport_size(SMALL_PHONE)
    banks = [shutil.copy(golf, tmp_path / f"{number}.jsonl") for number in range(6)]
    visit(banks, "#bank=golf-classic-6")
    expect(link(page, "Golf classic 6")).to_be_in_viewport(ratio=0.95)
    go_to(page, "#bank=golf-classic")
    expect(page.locator("#banks a").first).to_be_in_viewport(ratio=0.95)


@pytest.mark.slow
def test_a_missing_deal_is_explained_and_never_replaced(page, visit, golf, empty_bank):
    for bank, epoch, fragment, reason in [
        (golf, EPOCH, "#game=8", "That deal is not out yet."),
        (golf, EPOCH, "#day=2026-04-01", "The daily deals end on 8 Mar 2026."),
        (golf, EPOCH, "#day=soon", "That link names no deal of this game."),
        (golf, None, "#game=13", "That link names no deal of this game."),
        (golf, None, "#bank=chess", "That link names no game of this page."),
        (golf, date(2026, 3, 4), "", "The daily deals start on 4 Mar 2026."),
        (golf, date(2026, 1, 1), "", "The daily deals ended on 12 Jan 2026."),
        (empty_bank, None, "", "This bank has no deals."),
        (empty_bank, EPOCH, "", "This bank has no deals."),
    ]:
        visit(bank, fragment, epoch=epoch)
        expect_notice(page, "No deal here", reason)
        expect(page.locator(".card")).to_have_count(0)


@pytest.mark.slow
def test_a_tier_is_chosen_and_outlives_a_reload(page, visit, bank_of):
    bank = bank_of(rules(), 6, difficulty="hard,medium")
    deals = deals_in(bank)
    visit(bank, "#game=2")
    press(page, "Deals")
    page.get_by_role("radio", name="Medium").check()
    page.reload()
    expect(page.get_by_role("radio", name="Medium")).to_be_checked()
    expect(page.locator("#deal-grid a")).to_have_text(["2", "4", "6"])
    link(page, "Another medium deal").click()
    expect_on_table(page, deals[3])
    expect(page.locator("#tier")).to_have_text("medium")
    press(page, "Rules")
    expect(page.locator("#about")).to_contain_text(f"won {deals[3].grade.win_chance:.0%} of")


@pytest.mark.slow
def test_free_play_goes_on_with_a_begun_game_but_not_with_a_lost_one(page, visit, golf):
    address = visit(golf)
    lose(page)
    page.reload()
    expect_on_table(page, deals_in(golf)[1])
    click(page, "draw")
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("#deal-name")).to_have_text("Game 2")
    expect(page.locator("#stock-count")).to_have_text("15")


@pytest.mark.slow
def test_with_every_deal_played_the_page_still_leads_somewhere(page, visit, bank_of):
    bank = bank_of(rules(), 2, start=11)
    address = visit(bank)
    lose(page)
    press(page, "Another deal")
    rush(page, solution_of(bank, 1))
    press(page, "Retry a loss")
    expect_on_table(page, deals_in(bank)[0])
    rush(page, solution_of(bank))
    expect_notice(page, "You cleared the table!", "You have played every deal.")
    page.goto("about:blank")
    page.goto(address)
    expect_notice(page, "All played")
    press(page, "Choose a deal")
    link(page, "Game 2, won").click()
    press(page, "Play again")
    expect_on_table(page, deals_in(bank)[1])


def test_back_closes_what_is_open_and_then_returns_to_the_deal_before(page, visit, golf):
    visit(golf)
    rush(page, solution_of(golf))
    press(page, "Another deal")
    for tool, overlay in [("Deals", "#picker"), ("Rules", "#help"), ("Solution", "#step-on")]:
        press(page, tool)
        expect(page.locator(overlay)).to_be_visible()
        page.go_back()
        expect(page.locator(overlay)).to_be_hidden()
    press(page, "Deals")
    page.keyboard.press("Escape")
    wait_for(page, "!history.state.overlay")
    press(page, "Deals")
    page.get_by_role("spinbutton", name="Game").fill("11")
    press(page, "Go")
    expect_on_table(page, deals_in(golf)[10])
    for name in ["Game 2", "Game 1"]:
        page.go_back()
        expect(page.locator("#deal-name")).to_have_text(name)
    expect_score(page, -4)


@pytest.mark.slow
def test_the_picker_has_room_on_a_small_phone(page, visit, bank_of):
    page.set_viewport_size(SMALL_PHONE)
    visit(bank_of(rules(), 6, difficulty="hard,medium"), epoch=NOW.date() - timedelta(5))
    press(page, "Deals")
    days = boxes(page, "#deal-grid a")
    assert len(days) == 3
    assert all(day["width"] >= 40 and day["height"] >= 44 for day in days)
    assert all(box["height"] < 48 for box in boxes(page, "#tiers label, #picker .button"))
    assert page.evaluate("picker.scrollWidth <= picker.clientWidth")


@pytest.mark.slow
def test_one_page_has_several_banks_and_leads_from_one_to_the_next(page, visit, golf, bank_of):
    relaxed = bank_of(rules(level="relaxed"), start=11)
    address = visit([golf, relaxed, bank_of(rules("pyramid"))], epoch=EPOCH)
    expect(page.locator("#banks a")).to_have_text(["Golf classic", "Golf relaxed", "Pyramid"])
    rush(page, solution_of(golf, 6))
    expect(page.locator("#banks .won")).to_have_text("Golf classic")
    press(page, "Golf relaxed")
    expect_on_table(page, deals_in(relaxed)[6])
    expect(page).to_have_url(f"{address}#bank=golf-relaxed")
    link(page, "Pyramid").click()
    expect_score(page, 28)
    go_to(page, "#day=2026-02-25")
    expect_on_table(page, deals_in(golf)[0])
