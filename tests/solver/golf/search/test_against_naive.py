"""Random small layouts and rule sets, against a solver that tries everything."""

import os
import subprocess
import sys

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import games
from support import ROOT

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.families import family_of
from golfsolve.solver.golf.limits import lowest_score
from golfsolve.solver.golf.search.engine import Engine
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, Prune, Tuning
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.decks import to_decks
from golfsolve.solver.model.findings import Goal
from golfsolve.solver.model.positions import starting_position
from golfsolve.solver.model.rules import cards_in_play
from golfsolve.solver.model.settings import rules_from_settings

EXAMPLES = int(os.environ.get("GOLFSOLVE_EXAMPLES", "150"))
TUNINGS = [
    Tuning(table_bits=16),
    Tuning(table_bits=16, nodes_per_card=0),
    *(Tuning(ALL_PRUNES & ~Prune.SWEEP & ~prune, table_bits=16) for prune in Prune),
]
TINY_TABLES = [Tuning(table_bits=1, nodes_per_card=0), Tuning(ALL_PRUNES & ~Prune.SWEEP, 1)]


def _compare(rules, deals, ceiling):
    referee, decks = Referee(rules.to_json()), to_decks(deals)
    expected = [naive.best_score(rules.to_json(), cards) for cards in deals]
    assert min(expected) >= lowest_score(rules)
    is_small = cards_in_play(rules) < 30
    for tuning in TUNINGS + TINY_TABLES * is_small:
        engine = Engine(rules, tuning)
        found = engine.solve(decks)
        assert found.reached.tolist() == found.floor.tolist() == expected, tuning
        lines = spell_lines(rules, decks, found.lines, found.lengths)
        assert [referee.replay(*game) for game in zip(deals, lines, strict=True)] == expected
        for verdict_only in (True, False):
            found = engine.solve(decks, ceiling, verdict_only=verdict_only)
            assert (found.floor <= expected).all(), tuning
            assert (found.reached >= expected).all(), tuning
            assert ((found.reached <= ceiling) != (found.floor > ceiling)).all(), tuning


@settings(max_examples=EXAMPLES)
@given(games(), st.integers(-3, 4))
def test_any_rules(game, ceiling):
    _compare(*game, ceiling)


@settings(max_examples=EXAMPLES)
@given(games(level="relaxed", stock=0))
def test_wrap_without_a_stock(game):
    _compare(*game, ceiling=0)


def test_last_cards_may_not_wait_under_the_stuck_rule():
    """Random deals seldom show it. In these, a card uncovered too soon forbids a needed draw."""
    layout = {"name": "stuck", "columns": [1, 2, 3, 2], "stock": 8}
    rules = rules_from_settings(layout | {"level": "relaxed", "draw": "stuck"})
    _compare(rules, [*map(Referee(rules.to_json()).deal, [1838, 2730, 4654])], ceiling=0)


@settings(max_examples=EXAMPLES // 3)
@given(games(), st.data())
def test_positions_along_a_line(game, data):
    rules, (cards, *_) = game
    decks = to_decks([cards])
    found = Engine(rules).solve(decks)
    line = spell_lines(rules, decks, found.lines, found.lengths)[0].split()
    played = line[: data.draw(st.integers(0, len(line)))]
    first = starting_position(rules, cards)
    places = found.lines[0, : len(played)].tolist()
    position = golfsolve.Position(
        tuple(None if slot in places else card for slot, card in enumerate(first.tableau)),
        played[-1][:2] if played else first.waste,
        first.stock[sum(place >= len(rules.slots) for place in places) :],
    )
    hint = family_of(rules).search_position(rules, position, Goal())
    assert hint.floor == hint.reached == naive.best_score(rules.to_json(), cards)
    joined = " ".join(played + hint.solution.split())
    assert Referee(rules.to_json()).replay(cards, joined) == hint.reached


@pytest.mark.skipif("NUMBA_BOUNDSCHECK" in os.environ, reason="this is the checked run")
def test_the_kernels_stay_inside_their_arrays():
    cache = ROOT / ".pytest_cache" / "bounds-checked"
    checked = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(cache), "GOLFSOLVE_EXAMPLES": "40"}
    full_size = f"{ROOT}/tests/solver/golf/search/test_signature.py"
    done = subprocess.run(
        [sys.executable, "-P", "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__, full_size],
        env=os.environ | checked,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
