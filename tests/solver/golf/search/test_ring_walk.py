"""The ring walk alone, on deals that are close to the line between won and lost."""

import random
from functools import cache

import naive
import numpy as np
import pytest
from support import first_decks

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.golf.search.engine import Engine
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, Prune, Tuning
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.cards import RANKS
from golfsolve.solver.model.deals.decks import to_decks
from golfsolve.solver.model.rules.settings import rules_from_settings

LAYOUTS = {
    "short columns": {"columns": [3] * 6},
    "tall columns": {"columns": [7, 6, 6, 5]},
    "overlapping rows": {"grid": "#.#.#.#.#.#\n.#.#.#.#.#\n#.#.#.#.#.#"},
}
CONDITIONS = [Prune.CROSSINGS, Prune.BORDER_CARDS]


def dealt_walk(rules, chance):
    """Deal a walk on the ring, which the counts of steps cannot refute, and swap a few cards."""
    left, order = set(range(len(rules.slots))), []
    while left:
        uncovered = [slot for slot in sorted(left) if left.isdisjoint(rules.slots[slot].covered_by)]
        order.append(chance.choice(uncovered))
        left.remove(order[-1])
    for _ in range(chance.randrange(5)):
        one, other = chance.sample(range(len(order)), 2)
        order[one], order[other] = order[other], order[one]

    spare, tableau = list(rules.deck), {}
    rank, way, turns = chance.randrange(13), chance.choice([-1, 1]), chance.choice([0.1, 0.3, 0.5])
    for slot in order:
        way *= -1 if chance.random() < turns else 1
        rank = (rank + way) % 13
        tableau[slot] = next(card for card in spare if card[0] == RANKS[rank])
        spare.remove(tableau[slot])
    return " ".join([*(tableau[slot] for slot in sorted(tableau)), *spare])


@cache
def close_deals(layout):
    settings = {"name": layout, "level": "relaxed", "waste": "empty", "stock": 0, "decks": 4}
    rules, chance = rules_from_settings(settings | LAYOUTS[layout]), random.Random(layout)
    deals = [dealt_walk(rules, chance) for _ in range(200)]
    return rules, deals, [naive.best_score(rules.to_json(), cards) == 0 for cards in deals]


def walked(rules, decks, prunes=ALL_PRUNES):
    engine = Engine(rules, Tuning(prunes, table_bits=16))
    del engine.methods[1:]
    return engine.solve(decks, 0, verdict_only=True)


@pytest.mark.bounds_checked
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("off", [Prune(0), *CONDITIONS, Prune.CROSSINGS | Prune.BORDER_CARDS])
def test_verdicts_equal_the_naive_solvers(layout, off):
    rules, deals, winnable = close_deals(layout)
    assert 50 < sum(winnable) < 150
    decks, referee = to_decks(deals), Referee(rules.to_json())
    found = walked(rules, decks, ALL_PRUNES & ~off)
    assert (found.lower_bound == 0).tolist() == winnable
    lines = spell_lines(rules, decks, found.lines, found.lengths)
    for index in np.flatnonzero(winnable):
        assert referee.replay(deals[index], lines[index]) == 0


@pytest.mark.parametrize("condition", CONDITIONS, ids=lambda prune: prune.name)
def test_each_condition_saves_nodes(condition):
    rules = golfsolve.rules("all-in-a-row")
    decks = first_decks(rules, 100)
    without = walked(rules, decks, ALL_PRUNES & ~condition)
    assert without.nodes.sum() > 1.25 * walked(rules, decks).nodes.sum()


def test_no_line_depends_on_the_deals_before_it():
    rules = golfsolve.rules("black-hole")
    decks = first_decks(rules, 100)
    found, reverse = walked(rules, decks), walked(rules, decks[::-1])
    assert np.array_equal(found.nodes, reverse.nodes[::-1])
    assert np.array_equal(found.lines, reverse.lines[::-1])
