"""Whole deals as board text."""

import pytest
from deal_files import (
    ALL_IN_A_ROW,
    BLACK_HOLE,
    BOARD,
    CARDS,
    DECK,
    GOLF,
    OTHER_DECK,
    TRIPEAKS,
    columns,
    deals_in,
    dealt,
    golf_board,
    lines,
    refusal_of,
)
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from golfsolve.solver.model import cards as deck
from golfsolve.solver.model.deals.pysol import pysol_deal, pysol_game
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.rules.settings import rules_from_settings

TALON, FOUNDATIONS, *COLUMNS = BOARD.splitlines()
GOLF_ROWS = [" ".join(CARDS[start : start + 7]) for start in range(0, 35, 7)]
PEAK_ROWS = [" ".join(CARDS[start:end]) for start, end in [(0, 3), (3, 9), (9, 18), (18, 28)]]
PEAK_PILES = [f"Waste: {CARDS[28]}", f"Stock: {' '.join(CARDS[29:])}"]
HOLE_DECK = dealt(11, BLACK_HOLE)
HOLE_COLUMNS = columns(HOLE_DECK, 17, 3)

SAME_BOARD = {
    "piles last": lines(*COLUMNS, "", FOUNDATIONS, TALON),
    "other labels": BOARD.replace("Talon:", "STOCK :").replace("Foundations: ", "hole:"),
    "a heading": lines(TALON, FOUNDATIONS, "Tableau:", *COLUMNS),
    "numbered columns": lines(
        TALON, FOUNDATIONS, *(f"Column {n}: {column}" for n, column in enumerate(COLUMNS, 1))
    ),
    "a solver's display": lines(
        "[START BOARD]", FOUNDATIONS, TALON, *(f": {column}" for column in COLUMNS), "[END BOARD]"
    ),
    "spreadsheet": BOARD.replace(":", "").replace(" ", ",").replace("\n", ",,\n"),
    "slots": lines(f"Slots: {' '.join(GOLF_ROWS)}", FOUNDATIONS, TALON),
    "slots by row": lines(TALON, FOUNDATIONS, "Slots:", *GOLF_ROWS),
}


@pytest.mark.parametrize("name", SAME_BOARD)
@pytest.mark.parametrize("between", ["\n", "\nNext deal\n# a comment\n"])
def test_ways_to_write_boards_many_to_a_file(tmp_path, name, between):
    text = SAME_BOARD[name]
    assert deals_in(tmp_path, text + between + text) == [Deal(DECK)] * 2


def test_boards_and_decks_keep_their_order(tmp_path):
    text = BOARD + lines(OTHER_DECK) + golf_board(dealt(13)) + BOARD
    assert [deal.cards for deal in deals_in(tmp_path, text)] == [DECK, OTHER_DECK, dealt(13), DECK]


@pytest.mark.parametrize("game", [GOLF, BLACK_HOLE, ALL_IN_A_ROW], ids=lambda game: game.variant)
@pytest.mark.parametrize("ten_as_t", [True, False])
def test_boards_as_pysolfc_prints_them(tmp_path, game, ten_as_t):
    name, numbers = pysol_game(game), (1, 24, 40000)
    text = "".join(
        Game(name, number, RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(ten_as_t))
        for number in numbers
    )
    assert deals_in(tmp_path, text, game) == [Deal(pysol_deal(name, n)) for n in numbers]


def test_a_waste_that_the_rules_fix_may_be_left_out(tmp_path):
    text = lines(*HOLE_COLUMNS, "", *HOLE_COLUMNS)
    assert deals_in(tmp_path, text, BLACK_HOLE) == [Deal(HOLE_DECK)] * 2
    assert deals_in(tmp_path, lines(*columns(DECK, 13, 4)), ALL_IN_A_ROW) == [Deal(DECK)]


def test_a_layout_without_columns_is_written_in_rows(tmp_path):
    assert deals_in(tmp_path, lines(*PEAK_ROWS, *PEAK_PILES), TRIPEAKS) == [Deal(DECK)]


def test_cards_out_of_play_come_last_in_deck_order(tmp_path):
    game = rules_from_settings({"name": "small", "columns": [1, 3, 2], "stock": 2})
    text = lines("Stock: KS 2C", "Waste: 9H", "AD", "2D 3D 4D", "5D 6D")
    in_play = ["AD", "2D", "5D", "3D", "6D", "4D", "9H", "KS", "2C"]
    others = [card for card in deck.DECK if card not in in_play]
    assert deals_in(tmp_path, text, game) == [Deal(" ".join(in_play + others))]


WRONG_GOLF_BOARDS = {
    "line 5: '9X' is not a card": BOARD.replace("9C", "9X"),
    "line 4: QD appears twice (also on line 3), and TS is missing": BOARD.replace("TS", "QD"),
    "line 1: 6C appears twice, and 8S is missing": BOARD.replace("8S", "6C"),
    "line 3: column 1 has 4 cards, not 5, and AS is missing; a game in progress must be "
    "read with `read_positions`": BOARD.replace(" AS", ""),
    "line 3: column 1 has 6 cards, but golf has 7 columns of 5": BOARD.replace(" AH", "").replace(
        "AS", "AS AH"
    ),
    "line 1: the stock has 15 cards, not 16, and AH is missing; a game in progress must be "
    "read with `read_positions`": BOARD.replace(" AH", ""),
    "line 1: the stock has 15 cards, not 16; a game in progress must be read with "
    "`read_positions`": lines(TALON.removesuffix("AH"), f"{FOUNDATIONS} AH", *COLUMNS),
    "line 2: the waste is empty, but in golf it starts with a card": BOARD.replace("7C", "-"),
    'line 1: the board has no waste: give its top card (Waste: 7C, or "waste" in JSON)': lines(
        TALON, *COLUMNS
    ),
    "line 1: the board has no stock (Talon:), but a deal needs every card; for the odds of each "
    "move without them, use advise": lines(FOUNDATIONS, *COLUMNS),
    "line 10: the board has no tableau, but golf has 7 columns of 5": BOARD + TALON,
    "line 1: the board has 5 columns of 7, but golf has 7 columns of 5; these seem to be rows: "
    "write a column a line, or put Slots: above them": lines(TALON, FOUNDATIONS, *GOLF_ROWS),
    "line 1: the board has 7 lines of 5, but golf has 7 columns of 5; these seem to be columns, "
    "which need no Slots: label": lines(TALON, FOUNDATIONS, "Slots:", *COLUMNS),
}


@pytest.mark.parametrize("message", WRONG_GOLF_BOARDS)
def test_wrong_boards(tmp_path, message):
    assert refusal_of(tmp_path, WRONG_GOLF_BOARDS[message]) == message


BOARDS = {
    GOLF: BOARD,
    BLACK_HOLE: lines("Foundations: AS", *HOLE_COLUMNS),
    ALL_IN_A_ROW: lines("Foundations: -", *columns(DECK, 13, 4)),
    TRIPEAKS: lines(*PEAK_ROWS, *PEAK_PILES),
}


@pytest.mark.parametrize(
    ("written", "asked"), [(one, other) for one in BOARDS for other in BOARDS if one != other]
)
def test_a_board_of_another_game_is_named(tmp_path, written, asked):
    message = refusal_of(tmp_path, BOARDS[written], asked)
    assert message.startswith("line 1: the board has ")
    assert message.endswith(f"it seems to be {written.variant} (--variant {written.variant})")


def test_the_fixed_waste_card_cannot_be_on_the_tableau(tmp_path):
    assert refusal_of(tmp_path, lines(*columns(DECK, 17, 3)), BLACK_HOLE) == (
        "line 1: AS is still to play, but in black-hole it starts the waste"
    )
