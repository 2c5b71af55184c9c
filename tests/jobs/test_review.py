"""A review accounts for the whole change in the chance, and blames only what is shown worse."""

import json
import random
from itertools import accumulate
from pathlib import Path

import pytest
from support import json_lines

import golfsolve
from golfsolve.jobs.review import hindsight, judging
from golfsolve.solver.expert.evaluator import Evaluation, Method, evaluate
from golfsolve.solver.golf.expert import calculation
from golfsolve.solver.golf.expert.calculation import BUDGETS
from golfsolve.solver.model.grading.chances import Calculation, Effort

SLOW = pytest.mark.slow
TWO_SUITS = " ".join(rank + suit for suit in "CD" for rank in "A23456789TJQK")
SMALL = golfsolve.rules(columns=[3] * 7, stock=4, level="relaxed", deck=TWO_SUITS)
WINNABLE = [13, 15]
NINE_OR_TEN = golfsolve.rules(columns=[1, 2], stock=2, deck="TC 9C TD 8C 9D 2C")
CARDS = "9C TC TD 8C 9D 2C"


def at_random(rules, deal, most_moves=999):
    game, choose = golfsolve.Game(rules, deal), random.Random(deal).choice
    while not game.is_over and len(game.moves) < most_moves:
        moves = game.legal_moves()
        game = game.play(choose([*moves, *[moves[0]] * 3]))
    return game


def stages(game):
    first = golfsolve.Game(game.rules, game.start)
    return list(accumulate(game.moves, golfsolve.Game.play, initial=first))


def check_accounts(found):
    assert found.start_chance - found.mistakes + found.luck == pytest.approx(found.end_chance)
    assert not found.game.is_over or found.end_chance == found.game.is_won
    assert tuple(each.move for each in found.moves) == found.game.moves
    for each in found.moves:
        assert 0 <= each.chance <= each.best_chance <= 1
        assert each.new_cards or each.luck == 0
        assert each.mistake == 0 or each.best_move != each.move


@pytest.mark.parametrize(("deal", "most_moves"), [(1, 99), (13, 0), (13, 5), (13, 99), (20, None)])
def test_each_figure_is_that_of_advise_or_solve(deal, most_moves):
    is_random = most_moves is not None
    game = (
        at_random(SMALL, deal, most_moves) if is_random else golfsolve.play(SMALL, deal, "perfect")
    )
    found = golfsolve.review(game)
    check_accounts(found)
    games = stages(game)
    assert found.winnable == (golfsolve.solve(SMALL, deal).verdict == "winnable")
    for before, after, each in zip(games, games[1:], found.moves, strict=False):
        chances = {m.move: m.win_chance for m in golfsolve.advise(SMALL, before.view()).moves}
        assert each.exact
        assert each.chance == pytest.approx(chances[each.move], abs=0.001)
        assert each.best_chance == pytest.approx(chances[each.best_move], abs=0.001)
        assert each.best_chance == pytest.approx(max(chances.values()), abs=0.001)
        assert each.winnable == (golfsolve.solve(SMALL, after.position).verdict == "winnable")
        assert each.new_cards == ((after.position.waste,) if each.move == "draw" else ())


@pytest.mark.parametrize(
    "rules",
    [
        pytest.param(golfsolve.rules(name, level), marks=SLOW, id=f"{name}-{level}")
        for name, level in [
            ("golf", "classic"),
            ("tripeaks", "relaxed"),
            ("black-hole", "relaxed"),
            ("pyramid", "classic"),
        ]
    ],
)
def test_the_accounts_balance_in_every_game(rules):
    check_accounts(golfsolve.review(golfsolve.play(rules, 11, "casual")))
    check_accounts(golfsolve.review(at_random(rules, 1, 3)))


@pytest.fixture
def asked(monkeypatch):
    """This lists the stock's size in each view that the evaluator is asked about."""
    sizes, honest = [], judging.evaluate_game

    def evaluate_game(rules, views):
        sizes.append(len(views[0].stock))
        return honest(rules, views)

    monkeypatch.setattr(judging, "evaluate_game", evaluate_game)
    return sizes


def test_a_run_that_is_followed_is_evaluated_once(asked):
    rules = golfsolve.rules(columns=[6], stock=0, deck="2C 3C 4C 5C 6C 7C 8C")
    found = golfsolve.review(golfsolve.play(rules, "2C 3C 4C 5C 6C 7C 8C", "perfect"))
    assert (found.start_chance, found.mistakes, found.luck, len(asked)) == (1, 0, 0, 2)


def test_one_exact_evaluation_serves_for_the_rest_of_the_game(asked):
    game = golfsolve.play(SMALL, WINNABLE[0], "perfect")
    assert golfsolve.review(game).luck > 0
    assert asked == [SMALL.stock, len(game.position.stock)]


@pytest.mark.parametrize("deal", WINNABLE)
def test_a_beam_is_not_trusted_far_from_its_first_position(monkeypatch, asked, deal):
    game = golfsolve.play(SMALL, deal, "perfect")
    exact = golfsolve.review(game)
    narrow = BUDGETS[Effort.ADVICE]._replace(nodes=0, cells=400_000, short_stock=SMALL.stock - 1)
    monkeypatch.setitem(BUDGETS, Effort.ADVICE, narrow)
    found = golfsolve.review(game)
    check_accounts(found)
    assert not found.moves[0].exact
    assert SMALL.stock - 1 in asked
    for each, truth in zip(found.moves, exact.moves, strict=True):
        assert each.chance <= truth.chance + 0.001
        assert each.mistake == pytest.approx(truth.mistake, abs=0.02)


@pytest.mark.parametrize(
    ("ties", "gap", "mistake"), [((), 0.1, 0.1), (("draw",), 0.1, 0), ((), 0.004, 0)]
)
def test_an_estimate_blames_a_move_only_beyond_its_noise(monkeypatch, ties, gap, mistake):
    def estimate(_rules, _views):
        chances = {"9C": 0.5, "draw": 0.5 - gap}
        return [Evaluation(chances, {}, Method.ROLLOUTS, ("9C",), ties)]

    monkeypatch.setattr(judging, "evaluate_game", estimate)
    found = golfsolve.review(golfsolve.Game(NINE_OR_TEN, CARDS).play("draw"))
    check_accounts(found)
    assert (found.start_chance, found.mistakes) == (0.5, pytest.approx(mistake))
    assert not found.moves[0].exact


def test_rounding_makes_no_mistake():
    cards = "8C 3C AD 4D 3D 4C AC 7C 8D 2C 2D 5D 6C 5C 6D 7D"
    game = golfsolve.Game(golfsolve.rules(columns=[2] * 4, stock=7, deck=cards), cards)
    rounded = calculation.backward_induction(game.rules, game.view()).chances
    assert rounded["draw"] > rounded["7C"] == pytest.approx(2 / 3)  # In truth both are 2 in 3.
    assert golfsolve.review(game.play("7C")).mistakes == 0


def test_a_move_that_ends_the_last_small_chance_is_no_tie():
    found = Calculation({"best": 3e-5, "close": 2e-5, "lost": 0.0}, rounding=1e-4)
    assert (found.are_tied("close", "best"), found.are_tied("lost", "best")) == (True, False)


def test_a_mistake_goes_if_the_next_estimate_leaves_next_to_none(monkeypatch):
    def estimate(_rules, views):
        chances = {"draw": 0.5, "9C": 0.4} if views[0].tableau[0] else {"TD": 0.49999}
        return [Evaluation(chances, {}, Method.BEAM, tuple(chances)[:1])]

    monkeypatch.setattr(judging, "evaluate_game", estimate)
    found = golfsolve.review(golfsolve.Game(NINE_OR_TEN, CARDS).play("9C").play("TD"))
    check_accounts(found)
    assert found.mistakes == 0


def test_a_beam_that_loses_to_the_planner_is_worked_out_once(monkeypatch):
    rules, calls, honest = golfsolve.rules("golf", "relaxed"), [], calculation.backward_induction
    monkeypatch.setitem(BUDGETS, Effort.ADVICE, BUDGETS[Effort.ADVICE]._replace(cells=1))
    monkeypatch.setattr(calculation, "backward_induction", lambda *x: calls.append(x) or honest(*x))
    (found,) = judging.evaluate_game(rules, [golfsolve.Game(rules, 1).view()])
    assert (found.method, len(calls)) == (Method.ROLLOUTS, 1)


def test_a_search_that_is_too_large_is_no_verdict(monkeypatch):
    game = at_random(golfsolve.rules("golf", "relaxed"), 1)
    known = hindsight.winnable_in_turn(stages(game))
    monkeypatch.setattr(hindsight, "MOST_NODES", 1)
    limited = hindsight.winnable_in_turn(stages(game))
    assert (limited[0], limited[-1]) == (None, False)
    assert all(found in (None, truth) for found, truth in zip(limited, known, strict=True))


def write_games(*lines):
    games = [{"rules": NINE_OR_TEN.to_json(), "cards": CARDS, "moves": m.split()} for m in lines]
    Path("games.json").write_text("".join(json.dumps(game) + "\n" for game in games))


def test_the_command_in_words_and_as_json(cli):
    write_games("draw draw", "9C TD draw TC")
    words = " ".join(cli("review games.json").stdout.split())
    assert "move 2 draw left 0.0%, where TD kept 100.0%" in words
    assert "could no longer be won after move 2, draw Game 2: won in 4 moves" in words
    lost, won = json_lines(cli("review games.json --json").stdout)
    assert (lost["end_chance"], won["end_chance"], won["mistakes"]) == (0, 1, 0)
    assert (lost["moves"][0]["best_move"], lost["moves"][0]["winnable"]) == ("9C", True)


@pytest.mark.parametrize(
    ("moves", "chances"),
    [
        ("", "about 50.0% at the start, about 50.0% at the end"),
        ("9C", "about 50.0% at the start, about 50.0% at the end"),
        ("9C TD draw TC", "about 50.0% at the start, 100.0% at the end"),
    ],
)
def test_the_first_and_last_chances_are_marked_if_they_are_estimates(
    cli, monkeypatch, moves, chances
):
    def estimate(rules, views):
        found = evaluate(rules, views[0])
        halves = dict.fromkeys(found.chances, 0.5)
        return [found._replace(chances=halves, method=Method.ROLLOUTS) if halves else found]

    monkeypatch.setattr(judging, "evaluate_game", estimate)
    write_games(moves)
    assert chances in cli("review games.json").stdout


@SLOW
def test_the_chart_takes_one_game_and_replaces_no_file(cli):
    write_games("draw draw", "9C")
    assert "--plot draws one game" in cli("review games.json --plot a.svg", status=2).stderr
    write_games("draw draw")
    cli("review games.json --plot a.svg")
    assert "mistake" in Path("a.svg").read_text()
    assert "--force" in cli("review games.json --plot a.svg", status=2).stderr


def test_anything_but_a_played_game_is_refused(cli):
    Path("deal.txt").write_text(golfsolve.deal(golfsolve.rules(), 1).cards)
    assert "not a played game" in cli("review deal.txt", status=2).stderr
    with pytest.raises(golfsolve.InputError, match="`game` must be a"):
        golfsolve.review(11)
