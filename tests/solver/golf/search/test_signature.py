"""Node counts on the benchmark's deals.

A change that only makes a node faster leaves them alone. One that changes the search updates them,
and its commit says why.
"""

import pytest
from support import first_decks

import golfsolve
from golfsolve.jobs.bench.job import DEALS, GAMES
from golfsolve.solver.golf.search.engine import Engine
from golfsolve.solver.golf.search.prunes import DEPTH_FIRST_ONLY, Tuning

SIGNATURE = {
    "golf classic": (397_148, 606_997, 2_411_664),
    "golf strict": (323_484, 422_074, 1_900_266),
    "golf relaxed": (317_860, 998_281, 1_812_059),
    "black-hole relaxed": (201_861, 201_861, 23_569),
    "all-in-a-row relaxed": (613_920, 613_920, 547_671),
    "tripeaks relaxed": (43_006, 28_000, 748_143),
}


@pytest.mark.signature
@pytest.mark.bounds_checked
@pytest.mark.parametrize("game", GAMES)
def test_node_counts(game):
    rules = golfsolve.rules(*game.split())
    decks, engine = first_decks(rules, DEALS), Engine(rules)
    search_alone = Engine(rules, Tuning(DEPTH_FIRST_ONLY))
    verdicts = engine.solve(decks, 0, verdict_only=True).nodes.sum()
    best_scores = engine.solve(decks, 0).nodes.sum()
    depth_first = search_alone.solve(decks[:50]).nodes.sum()
    assert (verdicts, best_scores, depth_first) == SIGNATURE[game]
