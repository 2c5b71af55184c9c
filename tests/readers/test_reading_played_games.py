"""A played game is a deal with its moves, and perhaps its rules."""

import json

import pytest
from deal_files import (
    DECK,
    GOLF,
    PYRAMID,
    TRIPEAKS,
    deals_in,
    lines,
    notices,
    positions_in,
    refusal_of,
    saved,
)

from golfsolve.game import Game
from golfsolve.jobs.game_files import played_games_in, read_positions
from golfsolve.jobs.game_files import positions_in as positions_with_rules
from golfsolve.readers.reader import FileReader
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules.variants import rules

PAGE = {"game": "a", "date": "2027-01-04", "score": 3, "helped": False, "undos": 0, "attempts": 1}
STRICT_PEAKS = rules("tripeaks", "strict")


def played(game_rules):
    game = Game(game_rules, 11)
    for _ in range(6):
        game = game.play(game.legal_moves()[0])
    return game


def record(game, /, **fields):
    return json.dumps({"cards": DECK, "moves": game.moves, "rules": game.rules.to_json()} | fields)


@pytest.mark.parametrize("game_rules", [GOLF, TRIPEAKS, PYRAMID], ids=lambda each: each.variant)
def test_the_position_after_the_moves(tmp_path, caplog, game_rules):
    game = played(game_rules)
    text = lines(
        record(game, **PAGE),
        record(game, rules=None, moves=" ".join(game.moves)),
        json.dumps([{"number": 11, "moves": game.moves}]),
    )
    assert positions_in(tmp_path, text, game_rules) == [game.position] * 3
    file = FileReader(saved(tmp_path, text), game_rules)
    assert list(positions_with_rules(file, as_seen=True)) == [(game_rules, game.view())] * 3
    assert notices(caplog) == []


def test_each_games_own_rules_stand_in_for_the_options(tmp_path):
    games = [played(STRICT_PEAKS), played(PYRAMID), played(GOLF)]
    text = lines(record(games[0], id="a"), record(games[1]), record(games[2], rules=None))
    file = FileReader(saved(tmp_path, text), GOLF, options=())
    assert list(played_games_in(file)) == list(zip(["a", None, None], games, strict=True))


@pytest.mark.parametrize(
    ("choices", "culprit"),
    [
        ({"variant": "tripeaks"}, None),
        ({"level": "strict", "draw": "any"}, None),
        ({"variant": "golf"}, "variant"),
        ({"variant": "tripeaks", "level": "relaxed"}, "level"),
        ({"draw": "stuck"}, "draw"),
        ({"stock": 10}, "stock"),
        ({"points": "microsoft"}, "points"),
    ],
)
def test_own_rules_must_not_contradict_an_option(tmp_path, choices, culprit):
    game = played(STRICT_PEAKS)
    games = played_games_in(
        FileReader(saved(tmp_path, record(game)), rules(**choices), options=choices)
    )
    if culprit:
        with pytest.raises(InputError, match=f"tripeaks, strict.*contradict `{culprit}`"):
            next(games)
    else:
        assert next(games) == (None, game)


def test_as_a_deal_its_moves_are_not_passed_over_in_silence(tmp_path, caplog):
    assert deals_in(tmp_path, record(played(GOLF))) == [Deal(DECK)]
    assert notices(caplog) == [
        "line 1: the moves are ignored: `read_positions` gives the position after them."
    ]
    assert "the game has its own rules" in refusal_of(tmp_path, record(played(TRIPEAKS)))


REFUSED = {
    "line 1: move 2 (TS): it is covered by JS": {"number": 11, "moves": ["6D", "TS"]},
    "line 1: a move must be a word": {"number": 11, "moves": [3]},
    'line 1: the game has "moves", but neither': {"moves": ["draw"]},
    "line 1: the game's rules: they must be an object": {"cards": DECK, "moves": [], "rules": "x"},
    "line 1: the game's rules: give the layout": {"cards": DECK, "moves": [], "rules": {}},
    "line 1: the game has its own rules (golf, strict, draw any), which contradict the rules": {
        "cards": DECK,
        "moves": [],
        "rules": rules(level="strict").to_json(),
    },
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(tmp_path, message):
    text = json.dumps(REFUSED[message])
    assert refusal_of(tmp_path, text, GOLF, read_positions).startswith(message)


def test_a_deal_without_moves_is_no_played_game(tmp_path):
    with pytest.raises(InputError, match="game 1 is not a played game"):
        list(played_games_in(FileReader(saved(tmp_path, DECK), GOLF)))
