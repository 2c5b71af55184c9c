"""Levels of 38 to 54 cards, which are too large for a naive solver."""

from dataclasses import replace

import pytest
from support import DATA, first_decks, json_lines

import golfsolve
from golfsolve.solver.golf.search.engine import Engine
from golfsolve.solver.model.findings import Query
from golfsolve.solver.settling import settle

LARGE = sorted(path.name for path in (DATA / "large").iterdir())


def level(name):
    return replace(golfsolve.rules(file=DATA / "large" / name), points=None)


@pytest.mark.parametrize("name", LARGE)
def test_a_limited_bank_has_every_win_and_no_worse_scores_than_the_stuck_rule(name, tmp_path):
    rules, max_nodes, bank = level(name), 10_000, tmp_path / "bank"
    decks = first_decks(rules, 6)
    won = settle(rules, decks, Query(0, True, max_nodes)).upper_bound <= 0
    stuck = settle(replace(rules, draw="stuck"), decks, Query(max_nodes=max_nodes)).upper_bound
    golfsolve.generate(rules, int(won.sum()), out=bank, max_nodes=max_nodes, jobs=1)
    kept = json_lines(bank.read_text())[1:]
    assert [deal["number"] - 1 for deal in kept] == won.nonzero()[0].tolist()
    assert (stuck[won] >= [deal["score"] for deal in kept]).all()


def test_deepening_proves_what_the_flood_does_in_few_nodes():
    """The scores are those of release 1.1.0, which has only the flood."""
    rules, scores = level("castle-38.json"), [-7, -18, -12, -12, -20, -12, 0, -15, -13, -2]
    found = Engine(rules).solve(first_decks(rules, 10))
    assert found.lower_bound.tolist() == found.upper_bound.tolist() == scores
    assert found.nodes.sum() < 300_000


def test_a_limit_gives_the_best_points_found(tmp_path):
    rules, bank = golfsolve.rules(file=DATA / "large" / "mounds-46-points.toml"), tmp_path / "bank"
    golfsolve.generate(rules, 1, out=bank, max_nodes=2000, jobs=1)
    golfsolve.verify(bank)
    (_, deal), solved = json_lines(bank.read_text()), golfsolve.solve(rules, 1, max_nodes=2000)
    assert deal["best_points"] is solved.best_points is None
    assert deal["found_points"] == solved.to_json()["found_points"] > 0
    assert deal["found_points_solution"] == solved.found_points_solution
