"""Games in progress."""

import json
import random

import pytest
from deal_files import (
    ALL_IN_A_ROW,
    BLACK_HOLE,
    BOARD,
    CARDS,
    DECK,
    GOLF,
    TRIPEAKS,
    columns,
    dealt,
    in_lines,
    lines,
    positions_in,
    ranks_of,
    refusal_of,
)

from golfsolve.jobs.game_files import read_positions
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.rules.layout import find_columns
from golfsolve.solver.model.rules.rule_set import stock_start
from golfsolve.solver.model.rules.settings import rules_from_settings

GAMES = [GOLF, BLACK_HOLE, ALL_IN_A_ROW, TRIPEAKS]


def positions_of_a_game(game):
    """Every position on the way to a clear tableau. Ranks are ignored, so that it gets there."""
    cards, choose = dealt(11, game).split(), random.Random(1).choice
    tableau, stock = cards[: len(game.slots)], cards[stock_start(game) :]
    waste = None if game.waste == "empty" else cards[len(tableau)]
    positions = [Position(tuple(tableau), waste, tuple(stock))]
    while any(tableau):
        free = [
            index
            for index, slot in enumerate(game.slots)
            if tableau[index] and not any(tableau[cover] for cover in slot.covered_by)
        ]
        if stock and choose([True, False]):
            waste = stock.pop(0)
        else:
            index = choose(free)
            waste, tableau[index] = tableau[index], None
        positions.append(Position(tuple(tableau), waste, tuple(stock)))
    return positions


def piles(position, game):
    return [
        [position.tableau[slot] for slot in column if position.tableau[slot]]
        for column in find_columns(game.slots)
    ]


def labels(position, game):
    stock = [f"Talon: {' '.join(position.stock)}"] if game.stock else []
    return lines(f"Foundations: {position.waste or '-'}", *stock)


def as_columns(position, game):
    return labels(position, game) + lines(*(" ".join(p) or "-" for p in piles(position, game)))


def as_black_hole_solver(position, game):
    return labels(position, game) + lines(*(" ".join([":", *p]) for p in piles(position, game)))


def as_solvitaire(position, game):
    hole = {"hole": position.waste} if position.waste else {}
    return json.dumps(
        {"tableau piles": piles(position, game), "stock": position.stock[::-1]} | hole
    )


def as_slots(position, game):
    return labels(position, game) + f"Slots: {' '.join(c or '--' for c in position.tableau)}\n"


def as_json(position, game):
    return json.dumps(vars(position))


@pytest.mark.parametrize(
    ("game", "write"),
    [(game, write) for game in GAMES for write in (as_slots, as_json)]
    + [
        (game, write)
        for game in GAMES[:3]
        for write in (as_columns, as_black_hole_solver, as_solvitaire)
    ],
)
def test_every_position_of_a_game_reads_back(tmp_path, game, write):
    positions = positions_of_a_game(game)
    text = "".join(write(position, game) for position in positions)
    assert positions_in(tmp_path, text, game) == positions


def as_rows(position, game):
    rows = in_lines(" ".join(card or "--" for card in position.tableau), RuleFacts(game).widths)
    return lines(*rows, "") + labels(position, game)


@pytest.mark.parametrize(
    ("game", "write"),
    [(GOLF, as_columns), (BLACK_HOLE, as_columns), (TRIPEAKS, as_rows), (GOLF, as_slots)],
)
def test_positions_of_a_game_read_from_their_ranks(tmp_path, game, write):
    # A stock of one rank would be a count.
    texts = [write(each, game) for each in positions_of_a_game(game)[::3] if len(each.stock) != 1]
    for text in map(ranks_of, texts):
        (position,) = positions_in(tmp_path, text, game)
        assert ranks_of(write(position, game)) == text


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.variant)
def test_a_deck_is_a_position(tmp_path, game):
    start = positions_of_a_game(game)[0]
    expected = Position(start.tableau, start.waste, start.stock, "mine")
    assert positions_in(tmp_path, f"mine {dealt(11, game)}", game) == [expected]


def test_marks_may_stand_for_gone_cards_in_columns_and_the_stock(tmp_path):
    text = BOARD.replace("6C 8S", "-- --").replace("7C", "8S").replace("JH AS", "-- --")
    tableau = tuple(None if card in ("JH", "AS") else card for card in CARDS[:35])
    assert positions_in(tmp_path, text) == [Position(tableau, "8S", tuple(CARDS[38:]))]


def test_tripeaks_in_rows(tmp_path):
    rows = ["   KS    --    --", "  2C -- -- -- -- --", "3C" + " --" * 8, "4C" + " --" * 9]
    tableau = tuple({0: "KS", 3: "2C", 9: "3C", 18: "4C"}.get(slot) for slot in range(28))
    assert positions_in(tmp_path, lines(*rows, "Waste: 5D", "Stock: AH 9S"), TRIPEAKS) == [
        Position(tableau, "5D", ("AH", "9S"))
    ]


ENDGAME = lines("Talon: 2H AH", "Foundations: 4D", "TS JS", "-", "9S", "-", "-", "-", "AC")
WHOLE_ROW = lines(*columns(DECK, 13, 4))
WHOLE_HOLE = lines(*columns(dealt(11, BLACK_HOLE), 17, 3))
PEAKS = lines(f"Slots: {DECK[:83]}", "Waste: AS", "Stock:")
IMPOSSIBLE = {
    "line 2: 4D appears twice (also on line 5)": (GOLF, ENDGAME.replace("9S", "4D")),
    "line 5: '9X' is not a card": (GOLF, ENDGAME.replace("9S", "9X")),
    "line 1: the card under JS is gone": (GOLF, ENDGAME.replace("TS", "--")),
    "line 1: the card under TS is gone": (GOLF, ENDGAME.replace("TS", "-- TS")),
    "line 1: the card under 6H is gone": (TRIPEAKS, PEAKS.replace("9C", "--")),
    "line 1: the stock has a gap after a card": (GOLF, ENDGAME.replace("2H", "2H --")),
    "line 1: the stock has 17 cards: the rules deal it 16": (
        GOLF,
        BOARD.replace(" AS", "").replace("AH", "AH AS"),
    ),
    "line 1: the stock has 1 card: the rules deal it 0": (
        ALL_IN_A_ROW,
        "Talon: AH\n" + WHOLE_ROW.replace("AH", ""),
    ),
    "line 1: the board has no stock": (GOLF, ENDGAME.partition("\n")[2]),
    "line 1: the waste is empty, but cards are gone": (GOLF, ENDGAME.replace("4D", "-")),
    "line 1: the waste is empty, but cards are gone: give its top card": (
        ALL_IN_A_ROW,
        WHOLE_ROW.replace("AH", ""),
    ),
    "line 1: cards are gone, so AS can no longer be the waste's top card": (
        BLACK_HOLE,
        "Foundations: AS\n" + WHOLE_HOLE.replace("AH", ""),
    ),
    "line 1: the board has 1 line of 27, but tripeaks has rows of 3, 6, 9, 10": (
        TRIPEAKS,
        PEAKS.replace("QC", ""),
    ),
    "line 1: the deck has 51 cards, not 52, and AH is missing": (GOLF, DECK[:-3]),
}


@pytest.mark.parametrize("message", IMPOSSIBLE)
def test_impossible_positions(tmp_path, message):
    game, text = IMPOSSIBLE[message]
    assert refusal_of(tmp_path, text, game, read_positions).startswith(message)


@pytest.mark.parametrize(
    ("waste", "cause"), [("empty", "it is empty until the first play"), ("AS", "it starts with AS")]
)
def test_the_waste_cannot_change_before_a_move(tmp_path, waste, cause):
    game = rules_from_settings({"name": "pair", "columns": [1, 1], "waste": waste, "stock": 0})
    message = refusal_of(tmp_path, lines("Waste: 9D", "2C", "3C"), game, read_positions)
    assert message == f"line 1: 9D is on the waste, but in pair {cause}"
