"""The search on whole decks: known answers, limits, and layouts of every size."""

import csv
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import make_dataclass

import naive_pyramid as naive
import numpy as np
import pytest
from pyramid_kit import FAMILY, opening, pyramid
from support import DATA, first_decks

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.compiled import interrupt
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.solver.model.findings import NO_LINE, Query
from golfsolve.solver.pyramid.search.engine import Engine, Tuning
from golfsolve.solver.pyramid.search.prunes import Prune

with (DATA / "pyramid.csv").open() as file:
    ROWS = list(csv.DictReader(file))
KNOWN = {name: [int(row[name]) for row in ROWS] for name in ROWS[0] if name != "number"}
CLASSIC = pyramid("classic/3/up")


def check_lines(rules, decks, found):
    referee = Referee(rules.to_json())
    solutions = FAMILY.spell_lines(rules, decks, found.lines, found.lengths)
    for cards, solution, score in zip(
        spell(decks), solutions, found.upper_bound.tolist(), strict=True
    ):
        if score != NO_LINE:
            referee.check(cards, solution, score)


@pytest.mark.parametrize("name", KNOWN)
def test_known_answers(name):
    rules = pyramid(name)
    decks = first_decks(rules, 150)
    found = FAMILY.search(rules, decks, Query())
    assert found.lower_bound.tolist() == found.upper_bound.tolist() == KNOWN[name]
    check_lines(rules, decks, found)
    verdicts = FAMILY.search(rules, decks, Query(0, verdict_only=True))
    assert ((verdicts.upper_bound <= 0) == (found.upper_bound <= 0)).all()
    assert ((verdicts.lower_bound > 0) == (found.upper_bound > 0)).all()
    check_lines(rules, decks, verdicts)


@pytest.mark.parametrize("name", ["relaxed/2/up", "strict/1/up", "strict/2/down", "classic/4/down"])
def test_whole_decks_score_the_same_with_only_the_plain_prunes(name):
    rules = pyramid(name)
    decks, plain = first_decks(rules, 12), Tuning(Prune.EARLIER_IS_BETTER | Prune.OPEN_STOCK)
    found = FAMILY.search(rules, decks, Query())
    expected = Engine(rules, plain).solve(decks, Query()).upper_bound.tolist()
    assert found.lower_bound.tolist() == found.upper_bound.tolist() == expected
    check_lines(rules, decks, found)


@pytest.mark.signature
def test_the_signature():
    """A change that is meant only to make a node quicker leaves these alone."""
    games = map(pyramid, KNOWN)
    nodes = [FAMILY.search(rules, first_decks(rules, 20), Query()).nodes.sum() for rules in games]
    assert nodes == [57860, 192035, 100933, 114536, 35394, 111714]


def test_a_deal_does_not_depend_on_its_batch_or_its_thread():
    decks = first_decks(CLASSIC, 24)
    together = FAMILY.search(CLASSIC, decks, Query())
    assert together.upper_bound.tolist() == KNOWN["classic/3/up"][:24]
    with ThreadPoolExecutor(3) as pool:
        alone = pool.map(lambda deck: FAMILY.search(CLASSIC, deck[None], Query()), decks[::-1])
    for row, found in enumerate(reversed(list(alone))):
        for field, value in zip(together, found, strict=True):
            assert np.array_equal(field[row], value[0])


@pytest.mark.parametrize("limit", [1, 30, 300, 3000])
def test_a_limit_leaves_true_bounds(limit):
    decks, known = first_decks(CLASSIC, 150), KNOWN["classic/3/up"]
    found = FAMILY.search(CLASSIC, decks, Query(max_nodes=limit))
    assert (found.nodes <= limit).all()
    assert ((found.lower_bound <= known) & (known <= found.upper_bound)).all()
    is_open = found.lower_bound < found.upper_bound
    assert is_open.any()
    assert (found.nodes[is_open] == limit).all()
    assert limit < 3000 or not is_open.all()
    assert (found.upper_bound != NO_LINE).all()
    check_lines(CLASSIC, decks, found)


def test_a_rule_key_that_the_search_does_not_know_is_refused():
    decks = first_decks(CLASSIC, 1)
    rules = make_dataclass("WithLocks", [("locks", int, 0)], bases=(golfsolve.Rules,), frozen=True)
    found = FAMILY.search(rules(**vars(CLASSIC)), decks, Query())
    assert found.upper_bound[0] == KNOWN["classic/3/up"][0]
    with pytest.raises(golfsolve.InputError, match="search cannot follow the rule locks"):
        FAMILY.search(rules(**vars(CLASSIC), locks=1), decks, Query())


def test_a_search_can_be_stopped():
    rules = golfsolve.rules("pyramid", "strict", columns=[1] * 14, stock=37, stock_top="down")
    engine, decks = Engine(rules, Tuning(Prune(0), table_bits=1)), first_decks(rules, 1)
    engine.solve(decks, Query(max_nodes=1))
    flag = interrupt.new_flag()
    threading.Timer(0.05, flag.__setitem__, (0, 1)).start()
    with ThreadPoolExecutor(1, initializer=interrupt.watch, initargs=(flag,)) as pool:
        search = pool.submit(engine.solve, decks, Query())
        with pytest.raises(GolfsolveError, match="stopped"):
            search.result()


@pytest.mark.bounds_checked
@pytest.mark.parametrize("level", ["classic", "relaxed", "strict"])
@pytest.mark.parametrize(
    "layout",
    [{"columns": [13] * 4}, {"columns": [1] * 52}, {"columns": [1], "passes": 9}],
    ids=["deep", "flat", "all stock"],
)
def test_the_largest_layouts(layout, level):
    rules = golfsolve.rules("pyramid", level, **layout)
    decks = first_decks(rules, 4)
    found = FAMILY.search(rules, decks, Query(max_nodes=100_000))
    assert (found.nodes[found.lower_bound < found.upper_bound] == 100_000).all()
    check_lines(rules, decks, found)
    if len(layout["columns"]) == 4:
        best = [naive.best_score(rules, opening(rules, cards)) for cards in spell(decks)]
        assert found.lower_bound.tolist() == found.upper_bound.tolist() == best
    elif level != "strict" or not rules.stock:
        assert (found.upper_bound == 1 - rules.passes).all()


def test_the_bound_does_not_hold_up_a_wide_layout():
    rules = golfsolve.rules("pyramid", columns=[2] * 18, stock=9, passes=1)
    found = FAMILY.search(rules, first_decks(rules, 6), Query(max_nodes=500_000))
    assert (found.lower_bound == found.upper_bound).all()


@pytest.mark.parametrize(
    ("waste", "redeals", "score", "solution"),
    [
        (["KC", "2C"], 0, 2, "5H+8H"),
        (["KC", "2C"], 1, 1, "5H+8H redeal KC"),
        (["2C", "KC"], 0, 1, "5H+8H KC"),
        (["KC", "KD"], 1, -1, "5H+8H KD KC"),
    ],
)
def test_a_king_in_the_waste_goes_only_when_it_is_reached(waste, redeals, score, solution):
    rules = golfsolve.rules("pyramid", "strict", columns=[1, 1])
    position = Position(("5H", "8H"), waste, (), redeals=redeals)
    assert FAMILY.search_position(rules, position, Query()) == (score, score, solution)


def test_a_pair_from_the_piles_that_gains_nothing_is_left():
    rules = golfsolve.rules("pyramid", columns=[1])
    position = Position(("5H",), ["8H", "2C"], ("JC", "3C"), redeals=0)
    assert FAMILY.search_position(rules, position, Query()).solution == "2C+JC 5H+8H"
    position = Position(("5H",), ["2C"], ("JC", "8H"), redeals=0)
    assert FAMILY.search_position(rules, position, Query()).solution == "draw 5H+8H"


@pytest.mark.parametrize(
    ("keys", "lowest", "reason"),
    [
        ({}, -2, None),
        ({"columns": [28]}, -2, None),
        ({"columns": [29]}, 2, "29 cards that lie one on another"),
        ({"columns": [29], "level": "relaxed"}, -2, None),
        ({"columns": [5] * 4, "level": "strict", "stock_top": "down"}, 8, "32 cards of the face"),
        ({"columns": [5] * 4, "level": "strict"}, -2, None),
    ],
)
def test_games_that_cannot_be_won(keys, lowest, reason):
    rules = golfsolve.rules("pyramid", **keys)
    assert FAMILY.lowest_score(rules) == lowest
    assert reason in FAMILY.why_never_won(rules) if reason else not FAMILY.why_never_won(rules)


def test_steps_in_words():
    solution = "KS 5H+8C draw draw redeal draw 2C+JD KC draw AC+QC"
    assert FAMILY.steps_in_words(None, solution) == [
        "Remove KS 5H+8C",
        "Draw 2 cards, redeal, draw, then remove 2C+JD KC",
        "Draw, then remove AC+QC",
    ]
    assert FAMILY.steps_in_words(None, "") == []


def test_numba_is_imported_only_to_search():
    code = "import sys, golfsolve.solver.pyramid.family; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-P", "-c", code]).returncode == 0
