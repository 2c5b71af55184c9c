"""Backward induction against known answers and a naive expectimax, and its beam."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from player_kit import naive_chances, small_positions
from support import DATA, rules_named

import golfsolve
from golfsolve.solver.compiled import interrupt
from golfsolve.solver.golf.expert.induction import method, stocks
from golfsolve.solver.golf.expert.induction.method import backward_induction
from golfsolve.solver.golf.game import after_move, legal_moves

KNOWN = [
    (rules_named(row["rules"]), golfsolve.Position(**row["position"]), row["chances"])
    for row in map(json.loads, (DATA / "blind.jsonl").read_text().splitlines())
]
STEP = 1 / 65535


def assert_rounded_up(found, true, view):
    """The known answers have six decimals."""
    assert found.keys() == true.keys()
    for move, chance in true.items():
        assert -1e-6 <= found[move] - chance <= len(view.stock) * STEP + 1e-6
        assert (found[move] == 0) == (chance == 0)


@pytest.mark.parametrize(
    ("rules", "view", "chances"),
    [
        pytest.param(*row, marks=[pytest.mark.slow] * (len(row[1].stock) > 12), id=str(index))
        for index, row in enumerate(KNOWN)
    ],
)
def test_the_known_chances(rules, view, chances):
    found = backward_induction(rules, view)
    assert found.is_exact
    assert_rounded_up(found.chances, chances, view)


@pytest.mark.bounds_checked
@settings(max_examples=200)
@given(small_positions(hides_tableau=False), st.integers(1, 6))
def test_small_positions_match_a_naive_expectimax(game, width):
    rules, view = game
    if not legal_moves(rules, view):
        return
    true, found = naive_chances(rules, view), backward_induction(rules, view)
    assert_rounded_up(found.chances, true, view)
    within_beam = backward_induction(rules, view, most_cells=64 * width)
    assert within_beam.chances.keys() == true.keys()
    assert all(within_beam.chances[move] <= found.chances[move] for move in true)
    assert within_beam.chances == found.chances or not within_beam.is_exact


@pytest.mark.parametrize(("rules", "view", "chances"), KNOWN[:6])
def test_every_move_of_the_run_keeps_the_best_chance(rules, view, chances):
    run = backward_induction(rules, view).run
    assert run[-1] == "draw"
    for word in run:
        chance = backward_induction(rules, view).chances[word]
        assert chance == pytest.approx(max(chances.values()), abs=5e-4)
        view = after_move(rules, view, {move.word: move for move in legal_moves(rules, view)}[word])


def test_a_beam_of_a_fiftieth_keeps_nearly_all_of_the_chance():
    rules, view, chances = KNOWN[27]
    found = backward_induction(rules, view, most_cells=2e7)
    assert not found.is_exact
    for move, chance in chances.items():
        assert chance - 0.03 <= found.chances[move] <= chance + 5e-4


@given(st.lists(st.integers(0, 4), min_size=1, max_size=6).filter(any))
def test_each_stock_has_a_cell_of_its_own_and_a_draw_leaves_its_vector(counts):
    index = stocks.index_stocks(np.array(counts), [stocks.UNKNOWN_RANK] * sum(counts))
    every_stock = np.indices(index.counts[index.ranks] + 1).reshape(len(index.ranks), -1)
    cells = index.strides @ every_stock
    assert len(set(cells)) == len(cells)
    assert cells.max() == index.full_stock < index.row_length
    assert index.strides.min() >= 32


def test_it_declines_what_it_cannot_work_out(monkeypatch):
    rules, view, _ = KNOWN[0]
    assert backward_induction(rules, replace(view, tableau=("??", *view.tableau[1:]))) is None
    assert backward_induction(rules, replace(view, buried=())) is None
    monkeypatch.setattr(method, "MOST_BYTES", 100_000)
    assert backward_induction(rules, view) is None


def test_it_reserves_rows_only_for_the_frontier(monkeypatch):
    """A small machine refuses to reserve more than it has, even if little would be touched."""
    reserved, honest = [], method.new_pool
    monkeypatch.setattr(method, "new_pool", lambda *size: reserved.append(size[0]) or honest(*size))
    rules = golfsolve.rules(columns=[3] * 6, stock=2, deck=" ".join(KNOWN[0][0].deck[:21]))
    assert backward_induction(rules, golfsolve.Game(rules, 1).view()).is_exact
    assert reserved[0] < 4**6 / 2


def test_it_obeys_the_stop_flag():
    with interrupt.watching(bytearray([1])), pytest.raises(golfsolve.GolfsolveError, match="stop"):
        backward_induction(*KNOWN[0][:2])
