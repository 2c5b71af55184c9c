"""Positions with unseen cards, whole wastes, counts, and parts left out."""

import json

import pytest
from deal_files import (
    BLACK_HOLE,
    CARDS,
    GOLF,
    LEVELS,
    PYRAMID,
    SAMPLES,
    TRIPEAKS,
    dealt,
    lines,
    notices,
    positions_in,
    refusal_of,
)

from golfsolve.jobs.game_files import read_positions
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.rules.variants import rules

LEFT_OUT = (SAMPLES / "reported" / "piles-left-out.txt").read_text()
STREAKS = LEVELS["streaks"]


def tableau(game, cards):
    return tuple(cards.get(slot) for slot in range(len(game.slots)))


def reported(name, game=GOLF):
    (position,) = read_positions(SAMPLES / "reported" / name, game)
    return position


def test_face_down_cards_and_a_stock_as_a_count():
    base = dealt(1).split()[18:28]
    assert reported("face-down.txt", TRIPEAKS) == Position(["??"] * 18 + base, "KC", 23)


def test_a_new_deal_needs_no_stock_line(caplog):
    assert reported("stock-unknown.txt") == Position(CARDS[:35], "7C", 16)
    assert "whole stock is unseen" in notices(caplog)[0]


@pytest.mark.parametrize(("name", "game"), [("face-down", TRIPEAKS), ("stock-unknown", GOLF)])
def test_a_deal_with_unseen_cards_is_sent_to_advise(tmp_path, name, game):
    text = (SAMPLES / "reported" / f"{name}.txt").read_text()
    assert refusal_of(tmp_path, text, game).endswith("use advise")


def test_the_modules_game_is_a_position():
    left = [None if card == "5D" else card for card in CARDS[:35]]
    assert reported("game-state.json") == Position(left, ["7C", "6C", "5D"], CARDS[37:])


def test_empty_columns_may_be_left_out(tmp_path, caplog):
    assert [reported("piles-left-out.txt")] == positions_in(tmp_path, LEFT_OUT + lines(*"----"))
    assert notices(caplog) == ["line 1: the columns left out are read as empty."]


def test_a_column_goes_where_it_fits(tmp_path):
    game = rules(columns=[1, 2, 1], stock=0)
    assert positions_in(tmp_path, lines("Waste: 5D", "2C 3C", "4C"), game) == [
        Position([None, "2C", "4C", "3C"], "5D", ())
    ]


def test_the_known_endgames_read(tmp_path):
    for line in (SAMPLES.parent / "advice.jsonl").read_text().splitlines():
        known = json.loads(line)
        game = rules(*known["rules"].split("/"))
        for text in (line, json.dumps(known["position"])):
            assert positions_in(tmp_path, text, game) == [Position(**known["position"])]


def test_ranks_are_enough(tmp_path, caplog):
    text = lines("Stock: 5", "Waste: 2 ?? 8", "Removed: 9 K", "10 J", "9", "K Q")
    left = tableau(GOLF, {0: "TC", 7: "JC", 1: "9C", 2: "KC", 9: "QC"})
    assert positions_in(tmp_path, text) == [
        Position(left, ["2C", "??", "8C"], 5, removed=("9D", "KD"))
    ]
    assert any("the stock's number is read as a count" in each for each in notices(caplog))
    assert positions_in(tmp_path, text.replace("5", "5S"))[0].stock == ("5S",)


def test_the_fixed_waste_card_is_the_last_of_its_rank_to_be_given_out(tmp_path):
    game = rules(columns=[2, 2], waste="AC", stock=0)
    assert positions_in(tmp_path, lines("Waste: A", "A 2", "3"), game) == [
        Position(["AD", "3C", "2C", None], "AH", ())
    ]
    assert positions_in(tmp_path, lines("Waste: A 2 A", "A", "3"), game) == [
        Position(["AD", "3C", None, None], ["AC", "2C", "AH"], ())
    ]


def test_a_picture_of_a_game_in_progress(tmp_path):
    rows = ["KS -- --", "2C" + " --" * 5, "3C" + " --" * 8, "4C" + " --" * 9]
    left = tableau(TRIPEAKS, {0: "KS", 3: "2C", 9: "3C", 18: "4C"})
    assert positions_in(tmp_path, lines(*rows, "5D", "AH ??"), TRIPEAKS) == [
        Position(left, "5D", ("AH", "??"))
    ]


def test_a_pyramid_with_its_waste_and_redeals(tmp_path, caplog):
    left = tableau(PYRAMID, {0: "KS", 1: "2C"})
    expected = Position(left, ["5D", "JH"], ["8C"], redeals=1)
    piles = {"tableau": left, "waste": ["5D", "JH"], "stock": ["8C"]}
    assert positions_in(tmp_path, json.dumps(piles | {"redeals": 1}), PYRAMID) == [expected]
    assert "Redeals" not in caplog.text
    assert positions_in(tmp_path, json.dumps(piles), PYRAMID)[0].redeals is None
    assert "line 1: with no Redeals: line, all 2 redeals are taken to be left." in notices(caplog)
    text = lines("KS", "2C --", "Waste: 5D JH", "Stock: 8C", "Redeals left: 1")
    assert positions_in(tmp_path, text, PYRAMID) == [expected]
    positions_in(tmp_path, text.replace("5D", ""), PYRAMID)
    assert "the waste is read as this one card" in notices(caplog)[-1]


def test_ranks_that_are_all_digits_are_no_deal_numbers(tmp_path):
    text = lines("7", "3 --", "Stock: 0", "Waste: 2")
    left = tableau(PYRAMID, {0: "7C", 1: "3C"})
    assert positions_in(tmp_path, text, PYRAMID) == [Position(left, "2C", ())]


def test_a_streak_counts_only_with_points(tmp_path, caplog):
    text = lines("Waste: 5D", "Stock: 0", "4C", *"-----")
    assert positions_in(tmp_path, f"Streak: 3\n{text}", STREAKS)[0].streak == 3
    game = {"tableau": tableau(STREAKS, {0: "4C"}), "waste": ["5D"], "stock": [], "streak": 2}
    assert positions_in(tmp_path, json.dumps(game | {"points": 40}), STREAKS)[0].streak == 2
    assert positions_in(tmp_path, f"Streak: 99\n{text}-")[0].streak == 0
    assert "Streak" not in caplog.text
    positions_in(tmp_path, text, STREAKS)
    assert notices(caplog)[-1].startswith("line 1: with no Streak: line")


BOARD_OF_3 = "line 1: the board has 3 columns of 1 to 2, but golf has 7 columns of 5; "
PEAK = lines("KS", "Waste: 5D", "Stock: 8C")
REFUSED = {
    "line 1: the board has no stock: list its cards (Talon: 2H AH), or count them (Stock: 12)": (
        GOLF,
        LEFT_OUT.partition("\n")[2],
    ),
    f"{BOARD_OF_3}line 6 is read as a title": (GOLF, LEFT_OUT + "XX XX 5D"),
    f"{BOARD_OF_3}line 4 is read as a title": (GOLF, LEFT_OUT.replace("9S", "7\n9S")),
    f"{BOARD_OF_3}a label cuts off line 5": (
        GOLF,
        lines("TS", "9S", "Hole: 8D", "Talon:", "2H AH"),
    ),
    "line 1: the stock has 17 cards: the rules deal it 16": (GOLF, LEFT_OUT.replace("2H AH", "17")),
    "line 1: a count of cards must be from 0": (GOLF, LEFT_OUT.replace("2H AH", "9" * 20)),
    "line 3: TS appears twice (also on line 4)": (GOLF, LEFT_OUT.replace("8D", "8D\nRemoved: TS")),
    "line 3: the rank 7 appears 5 times, not 4": (BLACK_HOLE, lines("Waste: 2", "7 7 7", "7 7")),
    "line 1: the position has 53 cards, and the deck 52": (
        GOLF,
        (SAMPLES / "reported" / "stock-unknown.txt").read_text().replace("7C", "8S 7C\nStock: 16"),
    ),
    "line 1: redeals must be a whole number from 0 to 2, not 3": (PYRAMID, PEAK + "Redeals: 3"),
    "line 4: Redeals needs a whole number": (PYRAMID, PEAK + "Redeals: one"),
    "line 1: the board has no waste": (PYRAMID, PEAK.replace("Waste: 5D", "")),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(tmp_path, message):
    game, text = REFUSED[message]
    assert refusal_of(tmp_path, text, game, read_positions).startswith(message)
