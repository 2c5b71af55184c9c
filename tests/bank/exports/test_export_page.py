"""The exported page, played in headless Chromium."""

from datetime import date

import pytest
from front_end_kit import (
    EPOCH,
    HOSTILE_IDS,
    HOSTILE_NAME,
    OWN_LAYOUTS,
    PHONE,
    VARIANTS,
    deals_of,
    moves_of,
)
from playwright.sync_api import expect

from golfsolve.bank.exports.export import export
from golfsolve.solver.model.grades import Difficulty

# Golf's deal 11 starts with 7C on the waste, 6D and AS uncovered, and 6S buried.
DEAL_11 = {"start": 11}


@pytest.fixture
def visit(page, tmp_path):
    def export_and_open(bank, fragment="", **options):
        export(bank, "html", out=tmp_path / "game.html", **options)
        page.goto((tmp_path / "game.html").as_uri() + fragment)

    return export_and_open


def selector(move):
    return "#stock" if move == "draw" else f'[data-card="{move}"]'


def point_on(page, css):
    """Near the top of an element, where even a covered card shows."""
    return page.evaluate(
        """css => {
            const box = document.querySelector(css).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 6];
        }""",
        css,
    )


def click(page, *moves):
    for move in moves:
        page.mouse.click(*point_on(page, selector(move)))


def drag(page, card, target="#waste"):
    page.mouse.move(*point_on(page, selector(card)))
    page.mouse.down()
    page.mouse.move(*point_on(page, target))
    page.mouse.up()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_score(page, score):
    expect(page.locator("#score")).to_have_text(str(score).replace("-", "\N{MINUS SIGN}"))


def expect_on_table(page, deal):
    """Wait for the 36 cards that a deal of Golf starts with face up."""
    page.wait_for_function(
        """start => [...document.querySelectorAll("[data-card]")]
            .map(card => card.dataset.card).join() === start.join()""",
        arg=deal.cards.split()[:36],
    )


@pytest.mark.parametrize("name", [*VARIANTS, *OWN_LAYOUTS])
def test_a_deal_is_won_by_clicking(page, visit, bank, name):
    deal = deals_of(bank(name))[0]
    visit(bank(name))
    click(page, *moves_of(bank(name), deal))
    expect(page.get_by_role("heading", name="You cleared the table!")).to_be_visible()
    expect_score(page, deal.best_score)


def test_a_deal_is_won_by_dragging(page, visit, bank):
    path = bank(**DEAL_11)
    visit(path)
    for move in moves_of(path, deals_of(path)[0]):
        (click if move == "draw" else drag)(page, move)
    expect(page.locator("#notice")).to_contain_text(
        "You finished 4 under par. Nobody can do better"
    )


def test_a_finger_taps_and_drags(page, visit, bank):
    visit(bank(**DEAL_11))
    page.touchscreen.tap(*point_on(page, selector("6D")))
    expect_score(page, 34)
    screen = page.context.new_cdp_session(page)
    for kind, css in [("touchStart", selector("5D")), ("touchMove", "#waste"), ("touchEnd", None)]:
        points = [dict(zip("xy", point_on(page, css), strict=True))] if css else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect_score(page, 33)


def test_an_illegal_move_is_refused_with_the_reason(page, visit, bank):
    visit(bank(draw="stuck", max_left=35, **DEAL_11))
    message = page.locator("#message")
    click(page, "AS")
    expect(message).to_have_text("The ace of spades does not go on the 7 of clubs.")
    click(page, "6S")
    expect(message).to_have_text("The 6 of spades is covered.")
    click(page, "draw")
    expect(message).to_have_text("You may draw only when no card can be played.")
    drag(page, "KC")
    expect(message).to_have_text("The king of clubs does not go on the 7 of clubs.")
    drag(page, "6D", target="header")
    expect_score(page, 35)
    expect(page.get_by_role("img", name="Waste, 7 of clubs")).to_be_attached()


def test_the_keyboard_plays_and_each_move_is_announced(page, visit, bank):
    visit(bank(**DEAL_11))
    for key in ["ArrowRight"] * 4:
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="6 of diamonds, column 4, row 5")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="4 of spades, column 4, row 4")).to_be_focused()
    page.keyboard.press("d")
    expect(page.locator("#narration")).to_have_text("Waste, 6 of clubs. Score 34.")
    page.keyboard.press("u")
    expect(page.locator("#narration")).to_have_text("Waste, 6 of diamonds. Score 34.")


def test_a_game_outlives_a_reload_and_can_be_undone_and_restarted(page, visit, bank):
    visit(bank(**DEAL_11))
    click(page, "6D", "5D", "4S")
    page.reload()
    expect_score(page, 32)
    press(page, "Undo")
    expect_score(page, 33)
    press(page, "Restart")
    expect_score(page, 35)


def test_the_solution_is_stepped_through_and_leaves_the_game_as_it_was(page, visit, bank):
    path = bank(**DEAL_11)
    length = len(deals_of(path)[0].solution.split())
    visit(path)
    click(page, "6D")
    press(page, "Solution")
    press(page, "Next move")
    expect(page.locator("#message")).to_contain_text(f"Move 2 of {length}:")
    for _ in range(length):
        page.keyboard.press("ArrowRight")
    expect_score(page, -4)
    press(page, "Back")
    expect_score(page, 1)
    press(page, "My game")
    expect_score(page, 34)


def test_a_deal_that_cannot_be_won_ends_at_its_best_score(page, visit, bank):
    path = bank(max_left=9)
    index, deal = next(item for item in enumerate(deals_of(path)) if item[1].best_score > 0)
    visit(path, f"#game={index + 1}")
    moves = moves_of(path, deal)
    click(page, *moves, *["draw"] * (16 - moves.count("draw")))
    expect(page.get_by_role("heading", name="No more moves")).to_be_visible()
    expect(page.locator("#notice")).to_contain_text(f"{deal.best_score} over par. Nobody can")
    page.get_by_role("link", name="Another deal").click()
    expect_on_table(page, deals_of(path)[index + 1])


def test_hidden_cards_look_alike_in_the_document_whatever_they_are(page, visit, bank):
    path = bank("tripeaks")
    visit(path)

    def hidden_cards():
        return page.eval_on_selector_all(
            ".card:not([data-card])",
            """all => all.map(card =>
                [card.innerHTML, ...[...card.attributes].map(a => a.name + a.value).sort()])""",
        )

    first_deal = hidden_cards()
    assert len(first_deal) == 18 + 23
    click(page, *moves_of(path, deals_of(path)[0])[:20])
    page.keyboard.type("u" * 20)
    assert hidden_cards() == first_deal
    page.evaluate("location.hash = '#game=2'")
    expect(page.locator("#deal-link")).to_have_text("Game 2")
    assert hidden_cards() == first_deal


@pytest.mark.parametrize("name", VARIANTS)
def test_every_card_is_on_screen_and_large_enough_to_tap(page, visit, bank, name):
    visit(bank(name))
    for size in [PHONE, {"width": 740, "height": 360}, {"width": 1280, "height": 720}]:
        page.set_viewport_size(size)
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        area = page.locator("main").bounding_box()
        for box in page.eval_on_selector_all(".card", "a => a.map(c => c.getBoundingClientRect())"):
            assert area["x"] <= box["left"] <= box["right"] - 30
            assert box["right"] <= area["x"] + area["width"] <= size["width"]
            assert area["y"] <= box["top"] < box["bottom"] <= area["y"] + area["height"]


def test_todays_deal_opens_first_and_the_calendar_has_only_past_days(page, visit, bank):
    deals = deals_of(bank())
    visit(bank(), epoch=EPOCH)
    expect_on_table(page, deals[6])
    press(page, "Deals")
    expect(page.locator("#sheet a")).to_have_text(["1", "2", "3"])
    press(page, "Earlier")
    expect(page.locator("#sheet a")).to_have_text(["25", "26", "27", "28"])
    page.get_by_role("link", name="26 Feb 2026").click()
    expect_on_table(page, deals[1])
    assert page.url.endswith("#day=2026-02-26")
    page.go_back()
    expect_on_table(page, deals[6])


@pytest.mark.parametrize(
    ("epoch", "fragment", "reason"),
    [
        (EPOCH, "#day=2026-03-04", "That deal is not out yet."),
        (EPOCH, "#game=8", "That deal is not out yet."),
        (None, "#game=13", "That link names no deal of this game."),
        (date(2026, 3, 4), "", "The daily deals start on 4 Mar 2026."),
        (date(2026, 1, 1), "", "The daily deals ended on 12 Jan 2026."),
    ],
)
def test_a_missing_deal_is_explained_and_never_replaced(page, visit, bank, epoch, fragment, reason):
    visit(bank(), fragment, epoch=epoch)
    expect(page.locator("#notice-text")).to_have_text(reason)
    expect(page.locator(".card")).to_have_count(0)


def test_an_empty_bank_says_so(page, visit, empty_bank):
    visit(empty_bank)
    expect(page.locator("#notice-text")).to_have_text("This bank has no deals.")


def test_a_player_chooses_a_tier_and_sees_the_grade(page, visit, bank):
    path = bank(count=40, grade=True)
    deals = dict(enumerate(deals_of(path), 1))
    games = [game for game, deal in deals.items() if deal.grade.difficulty is Difficulty.MEDIUM]
    visit(path, f"#game={games[0]}")
    press(page, "Deals")
    page.get_by_role("radio", name="Medium").check()
    expect(page.locator("#sheet a")).to_have_text([str(game) for game in games])
    page.get_by_role("link", name="Another medium deal").click()
    expect_on_table(page, deals[games[1]])
    expect(page.locator("#tier")).to_have_text("medium")
    press(page, "Rules")
    expect(page.locator("#about")).to_contain_text(f"won {deals[games[1]].grade.win_chance:.0%} of")


def test_any_game_can_be_reached_and_shared(page, visit, bank):
    visit(bank(count=40))
    press(page, "Deals")
    expect(page.locator("#tiers")).to_be_hidden()
    page.get_by_role("spinbutton", name="Game").fill("38")
    press(page, "Go")
    expect_on_table(page, deals_of(bank(count=40))[37])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "Share")
    expect(page.locator("#message")).to_contain_text("copied")
    assert page.evaluate("navigator.clipboard.readText()").endswith("/game.html#game=38")


def test_names_stay_text(page, visit, hostile_bank):
    visit(hostile_bank)
    expect(page.locator("#variant")).to_have_text(HOSTILE_NAME)
    for game, name in enumerate(HOSTILE_IDS, 1):
        page.evaluate(f"location.hash = '#game={game}'")
        expect(page).to_have_title(f"{HOSTILE_NAME} · Game {game} · {name}")
    expect(page.locator("img")).to_have_count(0)
