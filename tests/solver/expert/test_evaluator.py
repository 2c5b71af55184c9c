"""The evaluator's choice of method, its known answers through `advise`, and the race."""

from dataclasses import replace

import numpy as np
import pytest
from support import DATA, json_lines, rules_named

import golfsolve
from golfsolve.solver.expert import race
from golfsolve.solver.expert.evaluator import Method, evaluate
from golfsolve.solver.golf.expert import calculation
from golfsolve.solver.model.grading.chances import MOST_ROUNDING, Effort
from golfsolve.solver.model.moves import Move

KNOWN = [
    (rules_named(row["rules"]), golfsolve.Position(**row["position"]), row["chances"])
    for row in json_lines((DATA / "blind.jsonl").read_text())
]
SHORT_STOCKS = [row for row in KNOWN if len(row[1].stock) <= 12]
LONG_STOCKS = [row for row in KNOWN if len(row[1].stock) > 12]


def chances(advice):
    return {each.move: each.win_chance for each in advice.moves}


@pytest.mark.parametrize(
    "rows", [SHORT_STOCKS[:3], pytest.param(SHORT_STOCKS[3:], marks=pytest.mark.slow)]
)
def test_advice_is_exact_from_twelve_cards_in_the_stock(rows):
    for rules, view, known in rows:
        advice = golfsolve.advise(rules, view)
        assert all(each.exact for each in advice.moves)
        assert chances(advice) == pytest.approx(known, abs=MOST_ROUNDING)
        assert advice.run[-1] == "draw"


@pytest.mark.slow
def test_advice_with_a_longer_stock_is_a_close_lower_bound():
    lost = 0
    for rules, view, known in LONG_STOCKS:
        advice, best = golfsolve.advise(rules, view), max(known.values())
        assert advice.moves[0].win_chance > best - 0.01
        for each in advice.moves:
            assert known[each.move] - 0.02 < each.win_chance <= known[each.move] + MOST_ROUNDING
        lost += best - known[advice.run[0]]
    assert lost / len(KNOWN) <= 0.0005


@pytest.mark.slow
def test_whole_games_lose_next_to_nothing_and_are_exact_from_ten_cards():
    lost = 0
    for rules, view, known in KNOWN:
        found = evaluate(rules, view, Effort.GAME)
        assert found.is_exact or len(view.stock) > 10
        lost += max(known.values()) - known[found.best_move]
    assert lost / len(KNOWN) <= 0.0005


@pytest.fixture
def narrow_beam(monkeypatch):
    def narrow(cells):
        budget = calculation.Budget(0, 0, cells, 0, 0)
        monkeypatch.setitem(calculation.BUDGETS, Effort.ADVICE, budget)

    return narrow


def test_a_beams_chances_are_called_lower_bounds_and_exact_needs_none(narrow_beam):
    rules, view, known = KNOWN[2]
    narrow_beam(1e6)
    advice = golfsolve.advise(rules, view)
    assert (advice.method, advice.moves[0].exact) == ("beam", False)
    assert "lower bounds" in advice.notes[-1]
    assert all(each.interval[0] <= known[each.move] for each in advice.moves)
    exact = golfsolve.advise(rules, view, exact=True)
    assert (exact.method, chances(exact)) == ("exact", pytest.approx(known, abs=MOST_ROUNDING))


def test_a_beam_that_does_worse_than_the_planner_is_not_used(narrow_beam):
    narrow_beam(1)
    assert evaluate(*KNOWN[2][:2]).method is Method.ROLLOUTS


@pytest.mark.parametrize(
    ("variant", "cause"),
    [
        ("golf", "leaves out 7 cards of the waste"),
        ("tripeaks", "18 cards face down"),
        ("pyramid", "23 cards unseen"),
    ],
)
def test_exact_says_why_it_refuses(variant, cause):
    game = golfsolve.Game(golfsolve.rules(variant), 1)
    view = game.view()
    if variant == "golf":
        view = replace(view, tableau=view.tableau[:28] + (None,) * 7)
    with pytest.raises(golfsolve.InputError, match=cause):
        golfsolve.advise(game.rules, view, exact=True)


class FixedRollouts:
    """Each move wins the shuffles whose last digit in base 100 is listed for it."""

    def __init__(self, **wins):
        self.wins = wins

    def scores_after(self, move, shuffles):
        return 1 - np.isin(shuffles[:, 0] * 37 % 100, self.wins[move.word])

    def first_move(self, _):
        return Move("planners")


def run_race(**wins):
    shuffles = np.arange(race.HEATS[-1])[:, None]
    winner, games = race.race(FixedRollouts(**wins), list(map(Move, wins)), shuffles)
    return winner.word, {move.word: len(each) for move, each in games.items()}


def test_the_race_drops_a_poor_move_at_once_and_finds_a_better_one():
    winner, games = run_race(poor=range(10), better=range(10, 75), planners=range(50))
    assert (winner, games["poor"]) == ("better", race.HEATS[0])


@pytest.mark.parametrize("other", [range(50), range(25, 76)], ids=["the same", "a slight lead"])
def test_the_planners_move_stands_unless_another_is_clearly_better(other):
    assert run_race(other=other, planners=range(50))[0] == "planners"
