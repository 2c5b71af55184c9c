"""The engine's rules of play, judged by the checker."""

import json
import subprocess
from itertools import combinations

import pytest
from engine_kit import as_position, level, small_rules, special_rules, with_each
from front_end_kit import ROOT, in_node
from support import DATA, program

import golfsolve
from golfsolve.bank.checker import Referee, RejectedError
from golfsolve.bank.exports.web.as_js import engine_source
from golfsolve.solver.model.deals.positions import position_to_json

LEVELS = [level(path.name) for path in sorted((DATA / "levels").iterdir())]
PYRAMIDS = [golfsolve.rules("pyramid", name) for name in ("classic", "relaxed", "strict")]
RANDOM = [*small_rules("golf", 40), *small_rules("pyramid", 40), *special_rules(40)]
RULE_SETS = [*LEVELS, *PYRAMIDS, *RANDOM]


@pytest.fixture(scope="module")
def played():
    """For each rule set, its referee and a random game of deal 7."""
    records = with_each(
        RULE_SETS,
        """(({ games, line }) => ({
            line,
            cards: engine.shuffle(7).join(" "),
            steps: games.map(game =>
                [game, engine.legalMoves(game), engine.score(game), engine.points(game)]),
        }))(wander(engine, 7))""",
    )
    return [
        (rules, Referee(rules.to_json()), record)
        for rules, record in zip(RULE_SETS, records, strict=True)
    ]


def allows(referee, game, move):
    try:
        referee.score(as_position(game), [move])
    except RejectedError:
        return False
    return True


def test_the_shuffle_and_the_opening_are_the_checkers(played):
    for rules, referee, record in played:
        assert record["cards"] == referee.deal(7)
        opening = referee.opening(record["cards"]) | {"points": 0}
        counters = ["redeals"] * (rules.family == "pyramid")
        counters += ["streak", "points"] * bool(rules.points)
        counters += {"reserve", "wilds", "goal_left"} & opening.keys()
        keys = ["tableau", "waste", "stock", *counters]
        assert as_position(record["steps"][0][0]) == {key: opening[key] for key in keys}


def test_the_legal_moves_are_the_checkers_at_every_step(played):
    for rules, referee, record in played:
        for game, legal, _, _ in record["steps"]:
            # In Golf the stock's next card is another word for a draw.
            on_top = game["waste"][-1:] + game["stock"][:1] if rules.family == "pyramid" else []
            cards = [*filter(None, game["tableau"]), *on_top]
            words = [
                *(card for card in cards if on_top or card not in game["stock"][:1]),
                *(f"{card}@{slot}" for slot, card in enumerate(game["tableau"])),
                *(map("+".join, combinations(cards, 2)) if rules.family == "pyramid" else []),
                "draw",
                "redeal",
                "wild",
            ]
            assert sorted(legal) == sorted(word for word in words if allows(referee, game, word))


def test_the_score_and_the_points_are_the_checkers_at_every_step(played):
    for rules, referee, record in played:
        cards, solution = record["cards"], []
        for made, (game, _, score, points) in enumerate(record["steps"]):
            assert score == referee.score(cards, record["line"][:made])
            assert points == (rules.points and referee.points(cards, " ".join(solution)))
            move = record["line"][made : made + 1]
            solution += game["stock"][:1] if move == ["draw"] else move


def test_a_game_as_json_reads_as_the_same_position(played, tmp_path):
    for rules, _, record in played:
        games = [game for game, *_ in record["steps"]]
        (tmp_path / "games.json").write_text(json.dumps(games))
        positions = golfsolve.read_positions(tmp_path / "games.json", rules)
        for game, position in zip(games, positions, strict=True):
            read_back = position_to_json(rules, position) | {"points": game.get("points")}
            assert ({"reserve": []} | read_back).items() >= as_position(game).items()


def test_a_pair_may_come_in_either_order_and_an_illegal_one_throws():
    game = {"tableau": ["5H", "8C", "KS"], "waste": ["8D", "2C"], "stock": []}
    [(one_way, other_way, *errors)] = with_each(
        [golfsolve.rules(family="pyramid", columns=[1, 1, 1])],
        """[...["5H+8C", "8C+5H"].map(move => engine.play(given, move)),
            ...["5H+8D", "5H", "KS+KS", "draw", null].map(move =>
                thrown(() => engine.play(given, move)))]""",
        [game],
    )
    assert one_way == other_way == game | {"tableau": [None, None, "KS"], "redeals": 2}
    assert all(error.endswith("is not a legal move") for error in errors)


def test_a_game_needs_the_rules_own_deck():
    [errors] = with_each(
        [level("twin-deck.toml")],
        """[engine.shuffle(1).slice(52), engine.shuffle(1).fill("JK", 0, 1)]
            .map(cards => thrown(() => engine.newGame(cards)))""",
    )
    assert all("needs an array of all 104 cards" in error for error in errors)


def test_the_source_has_only_the_families_asked_for_and_leaks_no_name():
    golf, pyramid = golfsolve.rules(), golfsolve.rules("pyramid")
    for word, own, other in [("stockTop", pyramid, golf), ("goalLeft", golf, pyramid)]:
        assert word in engine_source([own])
        assert word not in engine_source([other])
    module = engine_source([golf, pyramid]) + "export const seen = [typeof openBank, typeof b];"
    assert in_node(module, "bank.seen") == ["function", "undefined"]


@pytest.mark.slow
def test_the_engine_has_the_types_that_it_declares():
    flags = "--noEmit --allowJs --checkJs --strict --noUnusedLocals --target es2022 --lib es2022"
    entry = ROOT / "bank/exports/web/engine/engine.js"
    command = [program("tsc"), *flags.split(), "--moduleResolution", "node", entry]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
