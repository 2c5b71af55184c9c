"""A program that writes one game into a pipe, and waits, must get it read."""

import json
import os
import sys

import pytest
from deal_files import (
    BLACK_HOLE,
    BOARD,
    CARDS,
    DECK,
    GOLF,
    PYRAMID,
    columns,
    deals_in,
    dealt,
    in_lines,
    lines,
    positions_in,
    ranks_of,
    respelled,
)

from golfsolve.jobs.game_files import read_positions
from golfsolve.readers.reader import read_deals
from golfsolve.solver.model.cards import RANKS
from golfsolve.solver.model.errors import InputError

HOLE = lines(*columns(dealt(11, BLACK_HOLE), 17, 3))


@pytest.fixture
def pipe(monkeypatch):
    out_of_pipe, into_pipe = os.pipe()
    os.set_blocking(out_of_pipe, False)  # Reading too far then ends the file, and hangs no test.
    with os.fdopen(out_of_pipe) as stdin, os.fdopen(into_pipe, "wb", buffering=0) as writer:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield writer
        assert not stdin.closed


GAMES = {
    "deck": (GOLF, lines(DECK)),
    "titled deck": (GOLF, lines("7", DECK)),
    "ranks": (GOLF, lines(ranks_of(DECK))),
    "numbered ranks": (GOLF, lines(respelled(DECK, lambda rank, _: str(RANKS.index(rank) + 1)))),
    "a card a line": (GOLF, lines(*CARDS)),
    "csv": (GOLF, lines("id,cards", f'"a",{DECK}')),
    "json line": (GOLF, lines(json.dumps({"cards": DECK}))),
    "json with no line end": (GOLF, json.dumps(CARDS)),
    "json number": (GOLF, lines('{"number": 11}')),
    "column of numbers": (GOLF, lines("id,number", "a,11")),
    "board": (GOLF, BOARD),
    "board of ranks": (GOLF, ranks_of(BOARD)),
    "board without labels": (BLACK_HOLE, HOLE),
    "pyramid": (PYRAMID, lines(*in_lines(DECK, range(1, 8)), f"Stock: {DECK[84:]}")),
}


@pytest.mark.parametrize("name", GAMES)
def test_each_deal_is_given_as_it_comes(tmp_path, pipe, name):
    game, text = GAMES[name]
    deals = read_deals("-", game)
    for _ in range(3):
        pipe.write(text.encode())
        assert [next(deals)] == deals_in(tmp_path, text, game)
    pipe.close()
    assert list(deals) == []


def test_a_position_waits_for_the_lines_that_it_needs(tmp_path, pipe):
    rows = ["KS", "-- --", *(" ".join(["--"] * width) for width in range(3, 8))]
    text = lines(*rows, "Stock: 3", "Waste: 5D", "Redeals: 1")
    positions = read_positions("-", PYRAMID)
    for _ in range(2):
        pipe.write(text.encode())
        assert [next(positions)] == positions_in(tmp_path, text, PYRAMID)


def test_a_late_line_that_adds_nothing_is_passed_over(pipe):
    pipe.write(lines(HOLE, "Foundations: AS").encode())
    pipe.close()
    assert [deal.cards for deal in read_deals("-", BLACK_HOLE)] == [dealt(11, BLACK_HOLE)]


def test_a_late_line_that_changes_the_game_is_refused(pipe):
    pipe.write(lines("Stock: 3", "Waste: 5D", "4C", *"------", "Removed: 2C").encode())
    pipe.close()
    with pytest.raises(InputError, match="line 1: this game was complete, and so answered, before"):
        list(read_positions("-", GOLF))
