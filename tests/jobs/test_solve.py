"""These tests cover what `solve` and `solve_all` take, and what they refuse."""

import numpy as np
import pytest
from support import DATA

import golfsolve
from golfsolve import Deal, Position

GOLF = golfsolve.rules()


def test_every_way_to_name_a_deal():
    banked = list(golfsolve.read_bank(DATA / "version-1" / "golf.jsonl"))[2]
    deals = [11, np.int64(11), banked, banked.cards, Deal(banked.cards, id="mine")]
    results = list(golfsolve.solve_all(GOLF, deals, jobs=1))
    assert {(result.cards, result.best_score) for result in results} == {(banked.cards, -4)}
    assert [result.number for result in results] == [11, 11, 11, None, None]
    assert [each.number for each in golfsolve.solve_all(GOLF, range(5, 0, -2))] == [5, 3, 1]
    assert golfsolve.solve(GOLF, 1, shuffle="pysolfc").cards.startswith("JD 2D 9H")


def test_any_truth_value_is_a_flag():
    scores = [golfsolve.solve(GOLF, 11, verdict_only=flag).best_score for flag in (1, None, False)]
    assert scores == [None, -4, -4]


def test_a_cleared_tableau_is_won():
    result = golfsolve.solve(GOLF, Position((None,) * 35, "5S", ("AC", "2C")))
    assert (result.verdict, result.best_score, result.solution) == ("winnable", -2, "")


def tableau(**cards):
    return tuple(cards.get(f"slot{slot}") for slot in range(35))


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        (-1, "a deal number must be"),
        (True, "is not a deal number"),
        (Deal(["AS"]), "is not a deal number"),
        ("AS AS", "has AS more than once"),
        (Position(("5S",), "4S", ()), "has 35 slots"),
        (Position(tableau(slot0="5S"), "5S", ()), "has 5S more than once"),
        (Position(tableau(slot0="10S"), "5S", ()), "is not a card"),
        (Position(tableau(slot0="5S"), None, ()), "the waste is empty"),
        (Position(tableau(slot0="5S", slot14="4D"), "6C", ()), "the card under 4D is gone"),
    ],
)
def test_an_impossible_deal_is_refused(deal, cause):
    with pytest.raises(golfsolve.InputError, match=cause):
        golfsolve.solve(GOLF, deal)


@pytest.mark.parametrize("job", [golfsolve.solve, golfsolve.generate, golfsolve.winrate])
def test_a_name_is_not_rules(job):
    with pytest.raises(golfsolve.InputError, match=r"must come from golfsolve\.rules"):
        job("golf", 1)


def test_a_results_repr_is_a_few_lines():
    assert len(repr(golfsolve.solve(GOLF, 11, grade=True))) < 700


def test_a_position_with_unseen_cards_is_for_advise():
    with pytest.raises(golfsolve.InputError, match="use advise"):
        golfsolve.solve(GOLF, Position(tableau(slot0="5S"), "6C", 3))
    assert golfsolve.solve(GOLF, Position(tableau(slot0="5S"), ["??", "6C"], [])).best_score == 0


def test_a_positions_points_go_on_from_its_streak_and_its_peaks():
    rules = golfsolve.rules(
        columns=[1] * 4, stock=0, points={"run": [1, 2], "peaks": [0, 0, 0, 50]}
    )
    gained = [
        golfsolve.solve(rules, Position(("5S", "4S", None, None), "6C", (), streak=streak))
        for streak in (0, 2)
    ]
    assert [(each.best_points, each.points_solution) for each in gained] == [
        (53, "5S 4S"),
        (57, "5S 4S"),
    ]
