"""The search, with each prune off and on, against a solver that has none."""

import os
from random import Random

import naive_pyramid as naive
import pytest
from pyramid_kit import (
    FAMILY,
    OPTIONS,
    opening,
    position_of,
    random_deal,
    random_game,
    random_rules,
)

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.model.deals.decks import to_decks
from golfsolve.solver.model.deals.positions import position_to_json
from golfsolve.solver.model.findings import Query
from golfsolve.solver.pyramid.search.engine import Engine, Tuning
from golfsolve.solver.pyramid.search.prunes import ALL_PRUNES, Prune

LAYOUTS = int(os.environ.get("GOLFSOLVE_EXAMPLES", "36"))
SEEDS = [
    pytest.param(range(0, LAYOUTS, 4), id="some"),
    pytest.param([seed for seed in range(LAYOUTS) if seed % 4], id="rest", marks=pytest.mark.slow),
]
DEALS = 5
TUNINGS = [
    *(Tuning(ALL_PRUNES & ~prune, 12) for prune in Prune),
    Tuning(Prune.FIRST_CHANCE, 12),
    Tuning(Prune.MATCHING, 12),
    Tuning(Prune.WASTE_STACK, 12),
    Tuning(Prune(0), 12),
    Tuning(ALL_PRUNES, 12),
    Tuning(ALL_PRUNES, table_bits=1),
]


def layouts(level, stock_top, seeds):
    """With every number of passes, but mostly few, as those are the tight ones."""
    for seed in seeds:
        random = Random(f"{level} {stock_top} {seed}")
        passes = seed + 1 if seed < 9 else None
        yield random, random_rules(random, level, stock_top, passes=passes)


def assert_no_needless_turn(rules, game, solution):
    """No removal could have been made at an earlier one of the turns that lead to it."""
    passed_by = set()
    for word in solution.split():
        moves = naive.moves(rules, game)
        assert word not in passed_by
        passed_by = passed_by | moves.keys() - {"draw", "redeal"} if word.islower() else set()
        game = moves[word]


@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize(("level", "stock_top"), OPTIONS)
def test_deals(level, stock_top, seeds):
    scores = set()
    for random, rules in layouts(level, stock_top, seeds):
        deals = [random_deal(random, rules) for _ in range(DEALS)]
        decks, referee = to_decks(deals), Referee(rules.to_json())
        best = [naive.best_score(rules, opening(rules, cards)) for cards in deals]
        scores.update(best)
        assert min(best) >= FAMILY.lowest_score(rules)
        for tuning in TUNINGS:
            found = Engine(rules, tuning).solve(decks, Query())
            assert found.lower_bound.tolist() == found.upper_bound.tolist() == best, (
                rules.to_json(),
                tuning,
            )
        solutions = FAMILY.spell_lines(rules, decks, found.lines, found.lengths)
        for cards, solution, score in zip(deals, solutions, best, strict=True):
            referee.check(cards, solution, score)
            assert_no_needless_turn(rules, opening(rules, cards), solution)
    assert min(scores) < 0 < max(scores)


@pytest.mark.parametrize(("level", "stock_top"), OPTIONS)
def test_one_pass_through_a_long_stock(level, stock_top):
    """The waste grows deep here, so that its order decides the score."""
    for seed in range(0, LAYOUTS, 12):
        random = Random(f"long stock {level} {stock_top} {seed}")
        columns = [random.randint(2, 5) for _ in range(random.randint(2, 3))]
        rules = golfsolve.rules(
            "pyramid", level, columns=columns, stock=10, passes=1, stock_top=stock_top
        )
        deals = [random_deal(random, rules) for _ in range(DEALS)]
        best = [naive.best_score(rules, opening(rules, cards)) for cards in deals]
        for prunes in (ALL_PRUNES, Prune.WASTE_STACK | Prune.EARLIER_IS_BETTER):
            found = Engine(rules, Tuning(prunes, 12)).solve(to_decks(deals), Query())
            assert found.lower_bound.tolist() == found.upper_bound.tolist() == best, rules.to_json()


@pytest.mark.bounds_checked
@pytest.mark.parametrize("seeds", SEEDS)
@pytest.mark.parametrize(("level", "stock_top"), OPTIONS)
def test_positions_under_every_query(level, stock_top, seeds):
    for random, rules in layouts(level, stock_top, seeds):
        referee = Referee(rules.to_json())
        for _ in range(DEALS):
            game = random_game(random, rules)
            position, best = position_of(game), naive.best_score(rules, game)
            queries = [Query(best + off, only) for off in (-1, 0, 1) for only in (False, True)]
            for query in [Query(), *queries]:
                lower_bound, upper_bound, solution = FAMILY.search_position(rules, position, query)
                assert lower_bound <= best <= upper_bound, (rules.to_json(), game, query)
                if best > query.cutoff:
                    assert lower_bound > query.cutoff
                    continue
                assert (
                    upper_bound <= query.cutoff
                    if query.verdict_only
                    else lower_bound == upper_bound
                )
                referee.check(position_to_json(rules, position), solution, upper_bound)
                assert_no_needless_turn(rules, game, solution)
