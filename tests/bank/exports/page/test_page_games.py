"""Each family and each kind of level, played in the exported page."""

import shutil

import pytest
from front_end_kit import HOSTILE_IDS, HOSTILE_NAME
from playwright.sync_api import expect
from support import DATA

import golfsolve
from golfsolve import rules

from .page_kit import (
    DESKTOP,
    PHONE_ON_ITS_SIDE,
    SMALL_PHONE,
    boxes,
    button,
    click,
    deals_in,
    drag,
    expect_message,
    expect_notice,
    expect_score,
    figure,
    go_to,
    press,
    resize,
    rush,
    rush_by_position,
    selectors,
    solution_of,
)

LEVELS = DATA / "levels"
# The top card is listed first, and the places are fractions.
LAYERS = [
    {"x": 2.25, "y": 1.5, "layer": 2},
    *({"x": x, "y": y, "layer": 1} for x in (1.25, 3.25) for y in (0.75, 2.75)),
    *({"x": x, "y": y, "layer": 0, "face_down": True} for x in (0, 2.25, 4.5) for y in (0, 2, 4)),
    *({"x": 7.5, "y": y / 2, "layer": y} for y in range(6)),
]
LAYERED = rules(slots=LAYERS, decks=2, jokers=8, stock=14, level="relaxed")
GAMES = {
    **{name: rules(name) for name in ["golf", "all-in-a-row", "black-hole", "tripeaks", "pyramid"]},
    "strict pyramid": rules("pyramid", "strict", stock_top="down", passes=5),
    "staircase": rules(columns=[1, 2, 3, 4, 5], face_down=True, draw="stuck", stock=20),
    "top first": rules(file=LEVELS / "top-first.json"),
}
# Four cards, one on each of two pairs, over a stock of 4C, 9D, KD and 5D.
TINY_PYRAMID = {
    "family": "pyramid",
    "columns": [2, 2],
    "stock": 4,
    "passes": 2,
    "fixed": dict(enumerate(["5H", "QS", "8C", "AD", "4C", "9D", "KD", "5D"])),
}


@pytest.mark.parametrize(
    "name",
    [name if name == "tripeaks" else pytest.param(name, marks=pytest.mark.slow) for name in GAMES],
)
def test_a_deal_is_won_by_clicking_on_a_small_phone(page, visit, bank_of, name):
    bank = bank_of(GAMES[name], 2)
    page.set_viewport_size(SMALL_PHONE)
    visit(bank)
    moves = solution_of(bank)
    click(page, *moves[:3])
    rush_by_position(page, moves[3:])
    expect_notice(page, "You cleared the table!", "without help. Nobody can do better.")
    expect_score(page, deals_in(bank)[0].best_score)


@pytest.mark.slow
def test_a_layered_level_of_two_decks_and_jokers_is_won(page, visit, bank_of):
    bank = bank_of(LAYERED)

    def has_jokers_and_twins(deal):
        tableau = deal.cards.split()[: len(LAYERS)]
        return "JK" in tableau and len({*tableau} - {"JK"}) < len(tableau) - tableau.count("JK")

    index, deal = next(item for item in enumerate(deals_in(bank)) if has_jokers_and_twins(item[1]))
    visit(bank, f"#game={index + 1}")
    layers = page.eval_on_selector_all(".card", "all => all.map(card => +card.style.zIndex)")
    for slot, layer in zip(LAYERED.slots, layers, strict=False):
        assert all(layers[cover] > layer for cover in slot.covered_by)
    expect(page.locator(".card.covered .lower .rank").first).to_be_visible()
    expect(page.locator('[data-card="JK"]').first).to_contain_text("JOKER")
    click(page, *solution_of(bank, index))
    expect_notice(page, "You cleared the table!")
    expect_score(page, deal.best_score)


def test_a_card_that_lies_twice_is_played_from_the_slot_that_was_tapped(page, visit, bank_of):
    visit(bank_of(rules(columns=[1, 1], decks=2, fixed={0: "7H", 1: "7H", 2: "8C"}), 1))
    left, right, waste = boxes(page, ".card")[:3]
    click(page, "7H@1")
    assert boxes(page, ".card")[0] == left
    assert boxes(page, ".card")[1]["y"] == waste["y"] != right["y"]


@pytest.mark.slow
def test_every_card_is_on_screen_and_large_enough_to_tap(page, visit, bank_of):
    games = [*GAMES.values(), LAYERED]
    visit([bank_of(game, 2) for game in games])
    for size in [SMALL_PHONE, PHONE_ON_ITS_SIDE, DESKTOP]:
        resize(page, size)
        for tab in page.locator("#banks a").all():
            tab.dispatch_event("click")
            resize(page, size)
            [area] = boxes(page, "main")
            assert area["right"] <= size["width"]
            for box in boxes(page, ".card"):
                assert area["left"] <= box["left"] <= box["right"] - 27 <= area["right"] - 27
                assert area["top"] <= box["top"] < box["bottom"] <= area["bottom"]


@pytest.mark.slow
def test_hidden_cards_look_alike_in_the_document_whatever_they_are(page, visit, bank_of):
    bank = bank_of(GAMES["tripeaks"], 2)
    visit(bank)

    def hidden_cards():
        return page.eval_on_selector_all(
            ".card:not([data-card])",
            """all => all.map(card =>
                [card.innerHTML, ...[...card.attributes].map(a => a.name + a.value).sort()])""",
        )

    first_deal = hidden_cards()
    assert len(first_deal) == 18 + 23
    rush(page, solution_of(bank)[:20])
    page.keyboard.type("u" * 20)
    assert hidden_cards() == first_deal
    go_to(page, "#game=2")
    assert hidden_cards() == first_deal


def test_pyramid_is_played_by_choosing_two_cards_or_a_king(page, visit, bank_of):
    visit(bank_of(rules(**TINY_PYRAMID), 1, max_left=4))
    click(page, "8C")
    expect(page.get_by_role("button", pressed=True)).to_have_attribute("data-card", "8C")
    expect_message(page, "Pair the 8 of clubs with a 5.")
    click(page, "5H")
    expect_message(page, "The 5 of hearts is covered.")
    click(page, "8C+AD")
    expect_message(page, "The 8 of clubs and the ace of diamonds make 9, not 13.")
    click(page, "AD")
    expect(page.get_by_role("button", pressed=True)).to_have_count(0)
    click(page, "draw", "4C+9D", "KD", "5D+8C")
    expect(page.locator("#stock-count")).to_have_text("0")
    expect_notice(page, "The best possible result!", "3 over par")


@pytest.mark.slow
def test_pyramid_shows_its_passes_and_redeals(page, visit, bank_of):
    visit(bank_of(rules("pyramid", passes=2), 1))
    expect(page.get_by_text("Pass 1/2")).to_be_visible()
    rush(page, ["draw"] * 24)
    page.get_by_role("button", name="Redeal").click()
    expect(page.get_by_text("Pass 2/2")).to_be_visible()
    expect(page.locator("#stock")).to_have_text("Stock 24")
    rush(page, ["draw"] * 25)
    expect_message(page, "that was the last pass")


@pytest.mark.slow
def test_relaxed_pyramid_pairs_a_card_with_its_cover_by_tap_or_by_drag(page, visit, bank_of):
    visit(bank_of(rules(level="relaxed", **TINY_PYRAMID), 1))
    drag(page, "4C")
    expect(page.get_by_role("img", name="Waste, 4 of clubs")).to_be_attached()
    click(page, "5H+8C")
    drag(page, "AD", *selectors("QS"))
    expect_notice(page, "You cleared the table!")


@pytest.mark.slow
def test_points_and_the_streak_are_shown_against_the_best_possible(page, visit, bank_of):
    bank = bank_of(rules(file=LEVELS / "streaks.toml"), 1)
    most = figure(deals_in(bank)[0].best_points)
    line = solution_of(bank, field="points_solution")
    draws = next(made for made, move in enumerate(line) if move != "draw")
    figures = page.locator("#points-line dd")
    visit(bank)
    expect(page.locator("#best-points")).to_have_text(most)
    rush(page, line[: draws + 1])
    expect(page.locator("#points")).to_have_text(figure(1 - 5 * draws))
    expect(page.locator("#streak")).to_have_text("1")
    rush(page, line[draws + 1 :])
    last_run = [*reversed(line), "draw"].index("draw")
    expect(figures).to_have_text([most, str(last_run), most, most])
    press(page, "Solution")
    press(page, "Most points")
    button(page, "Next move").evaluate("(next, n) => { while (n--) next.click(); }", len(line))
    expect_message(page, f"{most} points, in {len(line)} moves.")


@pytest.mark.slow
def test_the_best_score_is_not_called_unbeatable_with_points_to_spare(page, visit, bank_of):
    """The jack needs both draws, so every win is par. The most points need a streak of two."""
    fixed = dict(enumerate(["6C", "5H", "JD", "7S", "4C", "QC"]))
    points = {"run": [10, 20], "draw": -5}
    visit(bank_of(rules(columns=[1] * 3, stock=2, fixed=fixed, points=points), 1))
    rush(page, ["draw"])
    expect(page.locator("#points-line dd")).to_have_text([figure(-5), "0", "0", "30"])
    page.keyboard.press("u")
    rush(page, ["6C", "draw", "5H", "draw", "JD"])
    expect_notice(page, "You cleared the table!", "That is the best score. 20 of 30 points.")
    press(page, "Play again")
    rush(page, ["6C", "5H", "draw", "draw", "JD"])
    expect_notice(page, "You cleared the table!", "Nobody can do better. 30 of 30 points.")


@pytest.mark.slow
def test_a_deal_that_cannot_be_cleared_is_won_by_its_best_score(page, visit, bank_of):
    bank = bank_of(rules("all-in-a-row", "classic"), 2, max_left=9)
    best = deals_in(bank)[0].best_score
    visit(bank)
    expect_message(page, f"Get down to {best} cards.")
    rush(page, solution_of(bank))
    expect_notice(page, "The best possible result!", f"{best} over par, without help.")
    press(page, "Rules")
    expect(page.locator("#help")).not_to_contain_text("Clear the table")


@pytest.mark.slow
def test_a_best_result_counts_while_stock_remains(page, visit, bank_of):
    bank = bank_of(rules(), max_left=9)
    index, deal = next(
        (index, deal)
        for index, deal in enumerate(deals_in(bank))
        if deal.best_score > 0 and solution_of(bank, index).count("draw") < 16
    )
    visit(bank, f"#game={index + 1}")
    rush(page, solution_of(bank, index))
    expect_notice(page, "The best possible result!")
    press(page, "Deals")
    result = f"Game {index + 1}, won, your best {deal.best_score}"
    expect(page.get_by_role("link", name=result)).to_be_visible()


@pytest.mark.slow
def test_a_score_that_is_not_proven_is_not_called_the_best_possible(page, visit, bank_of):
    bank = bank_of(rules(file=LEVELS / "twin-deck.toml"), 6, max_left=9, max_nodes=60)
    index, deal = next(item for item in enumerate(deals_in(bank)) if item[1].best_score is None)
    visit(bank, f"#game={index + 1}")
    rush(page, solution_of(bank, index))
    expect(page.locator("#scores")).to_contain_text(f"Best known{figure(deal.score)}")
    expect(page.locator("#notice-text")).to_contain_text("The best known is")


def test_names_stay_text(page, visit, hostile_bank, tmp_path):
    visit([hostile_bank, shutil.copy(hostile_bank, tmp_path / "twin.jsonl")])
    expect(page.locator("#variant")).to_have_text(HOSTILE_NAME)
    page.locator("#banks a").last.dispatch_event("click")
    expect(page).to_have_title(f"{HOSTILE_NAME} classic 2 · Game 1 · {HOSTILE_IDS[0]}")
    for game, name in enumerate(HOSTILE_IDS, 1):
        go_to(page, f"#game={game}")
        expect(page).to_have_title(f"{HOSTILE_NAME} classic · Game {game} · {name}")
    expect(page.locator("img")).to_have_count(0)


def test_a_right_to_left_override_is_escaped(page, visit, tmp_path):
    text = "a\N{RIGHT-TO-LEFT OVERRIDE}b"
    rules = golfsolve.rules(name=text, columns=[2, 2])
    deals = [golfsolve.Deal(golfsolve.deal(rules, 1).cards, id=text)]
    golfsolve.generate(rules, deals_from=deals, max_left=4, out=tmp_path / "bank.jsonl", jobs=1)
    visit(tmp_path / "bank.jsonl")
    expect(page).to_have_title("a\\u202eb · Game 1 · a\\u202eb")
