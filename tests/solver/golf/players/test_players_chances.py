"""Each move's chance in a position with unseen cards: exact, and from the planner's games."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from player_kit import custom, deals, known_endgames, naive_chances, small_positions

from golfsolve.solver.expert import open_play
from golfsolve.solver.expert.race import shuffles_of
from golfsolve.solver.golf.expert.calculation import BUDGETS, expectimax
from golfsolve.solver.golf.expert.rollouts import GolfRollouts
from golfsolve.solver.golf.game import legal_moves
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.positions import starting_position, unseen_cards
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.grading.chances import Effort
from golfsolve.solver.model.rules import variants

GOLF = variants.rules("golf")


def exact_chances(rules, position, **budget):
    found = expectimax(rules, position, BUDGETS[Effort.ADVICE]._replace(**budget))
    return found and found.chances


def estimates(rules, position, games):
    rollouts, shuffles = (
        GolfRollouts(rules, position),
        shuffles_of(unseen_cards(rules, position), games),
    )
    moves = legal_moves(rules, position)
    return {move.word: (rollouts.scores_after(move, shuffles) <= 0).mean() for move in moves}


def opening_of(rules, number):
    return starting_position(rules, spell(deals(rules, 1, number))[0])


def test_the_known_endgames():
    endgames = known_endgames()
    assert len(endgames) == 30
    for rules, position, chances in endgames:
        assert exact_chances(rules, position) == pytest.approx(chances, abs=1e-8)


@pytest.mark.slow
@pytest.mark.bounds_checked
@settings(max_examples=200)
@given(small_positions())
def test_small_positions_match_a_naive_expectimax(game):
    assert exact_chances(*game) == pytest.approx(naive_chances(*game))


@settings(max_examples=30)
@given(small_positions())
def test_a_few_small_positions_match_a_naive_expectimax(game):
    assert exact_chances(*game) == pytest.approx(naive_chances(*game))


@pytest.mark.slow
@settings(max_examples=60)
@given(small_positions())
def test_the_planner_never_beats_the_best_blind_play(game):
    """A planner who saw a hidden card would."""
    best, found = exact_chances(*game), estimates(*game, games=1000)
    assert found.keys() == best.keys()
    for move, chance in best.items():
        assert found[move] <= chance + 4.5 * np.sqrt(chance * (1 - chance) / 1000)


def test_the_planner_comes_near_the_known_chances():
    gaps = [
        chances[move] - found
        for rules, position, chances in known_endgames()
        for move, found in estimates(rules, position, games=1000).items()
    ]
    assert min(gaps) > -0.05
    assert np.mean(gaps) < 0.03


def test_without_the_cards_gone_the_planner_does_not_wait_for_them():
    position = Position(("5C", "9C", "KC") + (None,) * 32, waste="8H", stock=8)
    best = exact_chances(GOLF, position)
    assert estimates(GOLF, position, games=2000) == pytest.approx(best, abs=0.04)


@pytest.mark.parametrize(
    ("covered", "chance"), [(("??", "??"), 0.5), (("5C", "9C"), 1), (("9C", "5C"), 1)]
)
def test_a_later_guess_stays_a_guess_unless_the_cards_are_named(covered, chance):
    """After 3C, the four on the five must go first: then come the other four, the joker and 9C."""
    slots = [
        {"x": 0, "y": 0, "covered_by": [2], "face_down": True},
        {"x": 2, "y": 0, "covered_by": [3], "face_down": True},
        {"x": 0, "y": 1},
        {"x": 2, "y": 1},
        {"x": 4, "y": 1},
        {"x": 6, "y": 1, "covered_by": [2, 3]},
    ]
    rules = custom(slots=slots, deck="2C 3C 4C 4D 5C 9C JK", stock=0)
    position = Position((*covered, "4C", "4D", "3C", "JK"), waste="2C", stock=())
    assert exact_chances(rules, position) == {"3C": chance}
    assert estimates(rules, position, games=2000) == pytest.approx({"3C": chance}, abs=0.04)


def test_a_named_stock_card_comes_when_it_is_due():
    def chances(*stock):
        position = Position(("5C",) + (None,) * 34, waste="KC", stock=stock)
        return exact_chances(GOLF, position)["draw"], estimates(GOLF, position, 2000)["draw"]

    assert chances("??", "4C") == (1, 1)
    assert chances("??", "9C") == pytest.approx((8 / 49, 8 / 49), abs=0.02)


def test_with_nothing_hidden_a_whole_deal_is_exact(monkeypatch):
    rules = variants.rules("all-in-a-row")
    position = opening_of(rules, 1)
    chances = open_play.solved_moves(rules, position, Effort.ADVICE).chances
    assert len(chances) == 13
    assert set(chances.values()) == {0, 1}
    monkeypatch.setattr(open_play, "MOST_NODES", 1)
    assert open_play.solved_moves(rules, position, Effort.ADVICE) is None
    assert open_play.solved_moves(rules, position, Effort.EXACT).chances == chances


@pytest.mark.bounds_checked
def test_the_deepest_tree():
    """Every card but the first is hidden, and the longest game uses them all."""
    rules = custom(columns=[16], deck="AC 2C " * 15, face_down=True, stock=2)
    position = Position(("??",) * 15 + ("AC",), waste="2C", stock=2)
    chances = exact_chances(rules, position)
    assert chances == pytest.approx(naive_chances(rules, position))
    assert min(chances.values()) > 0


@pytest.mark.bounds_checked
def test_a_large_position_is_given_up():
    position = replace(opening_of(GOLF, 1), stock=16)
    assert exact_chances(GOLF, position) is None
    assert exact_chances(variants.rules("golf", "relaxed"), position, largest_tried=10**6) is None
