"""The sweep's wilds and the depth-first searches' pauses, which few random games would reach."""

import naive
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import coverings, games
from support import first_decks

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.compiled.kernel_query import kernel_query
from golfsolve.solver.golf.search.dfs.backward import new_backward, search_backward
from golfsolve.solver.golf.search.dfs.forward import Tries, new_search, search_decks
from golfsolve.solver.golf.search.dfs.pauses import new_pause
from golfsolve.solver.golf.search.engine import Engine
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, DEPTH_FIRST_ONLY, Tuning
from golfsolve.solver.golf.search.transpositions import new_table
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.findings import Query, no_findings

pytestmark = pytest.mark.bounds_checked
SMALL = st.tuples(coverings(st.integers(1, 10)), st.just({}), st.integers(1, 5))


def swept_lines(rules, decks, scores):
    """Check the sweep's scores and lines, and return the lines."""
    found = Engine(rules, Tuning(nodes_per_card=0, table_bits=16)).solve(decks)
    assert found.lower_bound.tolist() == found.upper_bound.tolist() == scores
    assert not found.nodes.any()
    lines = spell_lines(rules, decks, found.lines, found.lengths)
    assert list(map(Referee(rules.to_json()).replay, spell(decks), lines)) == scores
    return lines


@pytest.mark.parametrize("wilds", [1, 3])
@settings(max_examples=25)
@given(data=st.data())
def test_the_sweep_spends_wilds_as_well_as_a_naive_solver(wilds, data):
    rules, deals = data.draw(games(SMALL, draw="any", waste="dealt", wilds=wilds))
    decks = np.concatenate([to_decks(deals), first_decks(rules, 4)])
    swept_lines(rules, decks, [naive.best_score(rules.to_json(), cards) for cards in spell(decks)])


@pytest.mark.parametrize(("level", "stock"), [("relaxed", 23), ("strict", 6)])
def test_the_sweep_agrees_with_the_depth_first_search_on_tripeaks_with_wilds(level, stock):
    slots = golfsolve.rules("tripeaks").to_json()["slots"]
    rules = golfsolve.rules(slots=slots, level=level, stock=stock, wilds=2)
    decks = first_decks(rules, 20)
    scores = Engine(rules, Tuning(DEPTH_FIRST_ONLY)).solve(decks).upper_bound.tolist()
    assert any("wild" in line for line in swept_lines(rules, decks, scores))


@pytest.mark.parametrize("directions", ["F", "B", "FB"])
def test_searches_that_pause_every_few_nodes_miss_no_line_and_come_to_an_end(directions):
    rules = golfsolve.rules(columns=[3, 3, 2, 2, 2], level="relaxed", stock=8)
    table, pause = new_table(16), new_pause(resumes=True)
    forward = new_search(rules, ALL_PRUNES, table)._replace(pause=pause)
    backward = new_backward(rules, ALL_PRUNES, table)._replace(pause=pause)
    for cards in spell(first_decks(rules, 30)):
        best, deck = naive.best_score(rules.to_json(), cards), to_decks([cards])
        for target in (best - 1, best):
            query, found = kernel_query(Query(target, True)), no_findings(1, target, 52)
            pause["is_valid"] = False
            for turn in range(1000):  # A turn that began afresh could get no further than 15 nodes.
                if directions[turn % len(directions)] == "F":
                    search_decks(forward, Tries(turn, 1, 15), deck, query, found)
                else:
                    search_backward(backward, 15, deck, query, found)
                if found.lower_bound[0] > target or found.upper_bound[0] <= target:
                    break
            assert (found.lower_bound[0] > target) == (target < best)
            assert (found.upper_bound[0] <= target) == (target == best)
