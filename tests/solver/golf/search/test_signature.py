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
    "golf classic": (397_773, 594_697, 2_409_979),
    "golf strict": (327_782, 424_834, 1_899_008),
    "golf relaxed": (318_928, 1_001_678, 1_810_947),
    "black-hole relaxed": (201_206, 201_206, 23_547),
    "all-in-a-row relaxed": (611_697, 611_697, 547_843),
    "tripeaks relaxed": (51_670, 28_000, 746_965),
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
