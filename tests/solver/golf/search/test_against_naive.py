"""Random small layouts and rule sets, against a solver that tries everything."""

import os
import subprocess
import sys

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.golf.limits import lowest_score
from golfsolve.solver.golf.search.engine import Engine, Tuning
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, Prune
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.cards import DECK, RANKS
from golfsolve.solver.model.decks import to_decks
from golfsolve.solver.model.positions import starting_position
from golfsolve.solver.model.settings import rules_from_settings

EXAMPLES = int(os.environ.get("GOLFSOLVE_EXAMPLES", "150"))
TUNINGS = [
    Tuning(table_bits=10),
    Tuning(table_bits=10, nodes_per_card=0),
    Tuning(table_bits=1, nodes_per_card=0),
    Tuning(ALL_PRUNES & ~Prune.SWEEP, table_bits=1),
    *(Tuning(ALL_PRUNES & ~Prune.SWEEP & ~prune, table_bits=12) for prune in Prune),
]

columns = st.lists(st.integers(1, 4), min_size=1, max_size=9).filter(lambda c: sum(c) <= 15)
grid_rows = st.lists(st.sampled_from(["#.", "#.", "."]), min_size=1, max_size=5).map("".join)
grids = st.lists(grid_rows, min_size=1, max_size=4).map("\n".join).filter(lambda g: "#" in g)
layouts = columns.map(lambda c: {"columns": c}) | grids.map(lambda g: {"grid": g})


@st.composite
def games(draw, fixed=()):
    chosen = {
        "name": "random",
        "level": draw(st.sampled_from(["classic", "relaxed", "strict"])),
        "draw": draw(st.sampled_from(["any", "stuck"])),
        "waste": draw(st.sampled_from(["dealt", "dealt", "empty", "AS", "KH", "6D"])),
        "stock": draw(st.integers(0, 8)),
    }
    rules = rules_from_settings(chosen | draw(layouts) | dict(fixed))
    random = draw(st.randoms(use_true_random=True))
    return rules, [_close_deal(rules, random) for _ in range(4)]


def _close_deal(rules, random):
    """A few random cards rarely fit at all. These are a walk of ranks, a little out of order."""
    left = [card for card in DECK if card != rules.waste]
    random.shuffle(left)
    rank = RANKS.index(rules.waste[0]) if rules.waste in DECK else random.randrange(13)
    walk = []
    for _ in range(len(rules.slots) + rules.stock + 1):
        rank = (rank + random.choice([-1, 1] * 10 + [0, 2])) % 13
        walk.append(next((card for card in left if card[0] == RANKS[rank]), left[0]))
        left.remove(walk[-1])
    size = len(rules.slots)
    deck = walk[:size][::-1] + walk[size:] + left
    for _ in range(random.choice([0, 2, 6, 30])):
        one, other = random.randrange(len(walk)), random.randrange(size)
        deck[one], deck[other] = deck[other], deck[one]
    if rules.waste in DECK:
        deck.insert(size, rules.waste)
    return " ".join(deck)


def _compare(rules, deals, ceiling):
    referee, decks = Referee(rules.to_json()), to_decks(deals)
    expected = [naive.best_score(rules.to_json(), cards) for cards in deals]
    assert min(expected) >= lowest_score(rules)
    for tuning in TUNINGS:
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
@given(games({"level": "relaxed", "stock": 0}))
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
    whole = golfsolve.solve(rules, cards)
    line = whole.solution.split()
    played = line[: data.draw(st.integers(0, len(line)))]
    first = starting_position(rules, cards)
    position = golfsolve.Position(
        tuple(None if card in played else card for card in first.tableau),
        played[-1] if played else first.waste,
        tuple(card for card in first.stock if card not in played),
    )
    hint = golfsolve.solve(rules, position)
    assert hint.best_score == whole.best_score == naive.best_score(rules.to_json(), cards)
    joined = " ".join(played + hint.solution.split())
    assert Referee(rules.to_json()).replay(cards, joined) == whole.best_score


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
