"""Random small layouts and rule sets, against a solver that tries everything."""

import os

import naive
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from random_games import games, random_game, randoms, special_games

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.compiled.kernel_query import NO_LIMIT, kernel_query
from golfsolve.solver.families import family_of
from golfsolve.solver.golf.limits import lowest_score
from golfsolve.solver.golf.search.dfs.backward import new_backward, search_backward
from golfsolve.solver.golf.search.engine import Engine
from golfsolve.solver.golf.search.flood.method import FloodMethod
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, DEPTH_FIRST_ONLY, Prune, Tuning
from golfsolve.solver.golf.search.transpositions import new_table
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.deals.decks import to_decks
from golfsolve.solver.model.deals.positions import position_to_json, starting_position
from golfsolve.solver.model.findings import NO_LINE, Query, no_findings
from golfsolve.solver.model.rules.rule_set import cards_in_play
from golfsolve.solver.model.rules.settings import rules_from_settings

EXAMPLES = int(os.environ.get("GOLFSOLVE_EXAMPLES", "20"))
pytestmark = pytest.mark.bounds_checked
FLOOD_ONLY = ALL_PRUNES & ~(Prune.SWEEP | Prune.RING_WALK | Prune.DEEPENING)
DEEPENING_ONLY = DEPTH_FIRST_ONLY & ~Prune.RING_WALK
AS_IF_LARGE = {"nodes_per_card": 0, "long_search": 1, "first_width": 1, "few_blocks": 0}
TUNINGS = [
    Tuning(table_bits=16),
    Tuning(table_bits=16, nodes_per_card=0),
    Tuning(ALL_PRUNES & ~Prune.FLOOD, 16, nodes_per_card=0),
    Tuning(FLOOD_ONLY, 16, nodes_per_card=0),
    Tuning(FLOOD_ONLY & ~Prune.RANK_BOUND, 16, nodes_per_card=0),
    Tuning(FLOOD_ONLY & ~Prune.BEAMS, 16, nodes_per_card=0),
    Tuning(FLOOD_ONLY, 16, nodes_per_card=0, first_pause=3),
    Tuning(FLOOD_ONLY, 16, **AS_IF_LARGE),
    Tuning(FLOOD_ONLY & ~Prune.BOTH_ENDS, 16, **AS_IF_LARGE),
    Tuning(FLOOD_ONLY | Prune.DEEPENING, 16, **AS_IF_LARGE),
    Tuning(DEEPENING_ONLY, 16, **AS_IF_LARGE),
    Tuning(DEEPENING_ONLY & ~Prune.RANK_BOUND, 16, **AS_IF_LARGE),
    *(Tuning(DEPTH_FIRST_ONLY & ~prune, 16) for prune in Prune if prune in DEPTH_FIRST_ONLY),
]
TINY_TABLES = [
    Tuning(table_bits=1, nodes_per_card=0),
    Tuning(FLOOD_ONLY, 3, nodes_per_card=0),
    Tuning(FLOOD_ONLY, 5, **AS_IF_LARGE),
    Tuning(DEPTH_FIRST_ONLY, 1, nodes_per_card=0),
]


def on_random(*strategies):
    """Like `given`, with one quick run and one slow run of more examples."""

    def decorate(check):
        @pytest.mark.parametrize("more", [1, pytest.param(8, marks=pytest.mark.slow)])
        def test(more):
            settings(max_examples=EXAMPLES * more)(given(*strategies)(check))()

        return test

    return decorate


def _check_lines(rules, deals, found):
    referee = Referee(rules.to_json())
    lines = spell_lines(rules, to_decks(deals), found.lines, found.lengths)
    for cards, line, score in zip(deals, lines, found.upper_bound.tolist(), strict=True):
        assert score == NO_LINE or referee.replay(cards, line) == score


def _compare(rules, deals, cutoff):
    decks = to_decks(deals)
    expected = [naive.best_score(rules.to_json(), cards) for cards in deals]
    assert min(expected) >= lowest_score(rules)
    is_small = cards_in_play(rules) < 30
    for tuning in TUNINGS + TINY_TABLES * is_small:
        engine = Engine(rules, tuning)
        found = engine.solve(decks)
        assert found.upper_bound.tolist() == found.lower_bound.tolist() == expected, tuning
        _check_lines(rules, deals, found)
        for verdict_only in (True, False):
            found = engine.solve(decks, cutoff, verdict_only=verdict_only)
            assert (found.lower_bound <= expected).all(), tuning
            assert (found.upper_bound >= expected).all(), tuning
            assert ((found.upper_bound <= cutoff) != (found.lower_bound > cutoff)).all(), tuning
            _check_lines(rules, deals, found)
        found = engine.solve(decks, max_nodes=abs(7 * cutoff))
        assert (found.lower_bound <= expected).all(), tuning
        _check_lines(rules, deals, found)


@on_random(games(), st.integers(-3, 4))
def test_any_rules(game, cutoff):
    _compare(*game, cutoff)


@on_random(special_games(), st.integers(-3, 4))
def test_special_cards(game, cutoff):
    _compare(*game, cutoff)


@on_random(special_games(), randoms)
def test_positions_with_special_cards(game, random):
    rules, deals = game
    for cards in deals:
        position = random_game(rules, cards, random).position
        plain = position_to_json(rules, position)
        found = family_of(rules).search_position(rules, position, Query())
        best = naive.best_score_from(rules.to_json(), plain)
        assert found.lower_bound == found.upper_bound == best
        assert Referee(rules.to_json()).replay(plain, found.solution) == best


@on_random(games(level="relaxed", stock=0))
def test_wrap_without_a_stock(game):
    _compare(*game, cutoff=0)


@on_random(games(draw="any"), st.integers(-4, 4))
def test_the_search_from_the_end_alone(game, cutoff):
    rules, deals = game
    scores = [naive.best_score(rules.to_json(), cards) for cards in deals]
    cutoff = min(cutoff, len(rules.slots) - 1)
    expected = [score <= cutoff for score in scores]
    query = kernel_query(Query(cutoff, verdict_only=True))
    for prunes in (ALL_PRUNES, ~Prune.RANK_BOUND, ~Prune.LAST_CARDS_WAIT):
        found = no_findings(len(deals), -rules.stock, len(rules.deck))
        search = new_backward(rules, prunes, new_table(16))
        for _ in ("wins", "losses"):
            search_backward(search, NO_LIMIT, to_decks(deals), query, found)
        assert (
            (found.upper_bound <= cutoff).tolist()
            == (found.lower_bound <= cutoff).tolist()
            == expected
        )
        _check_lines(rules, deals, found)


@on_random(games(draw="any"), st.integers(-4, 0))
def test_the_flood_from_both_ends_alone(game, cutoff):
    rules, deals = game
    assume(FloodMethod.applies_to(rules, Tuning()))
    expected = [min(naive.best_score(rules.to_json(), cards), cutoff + 1) for cards in deals]
    for prunes in (~Prune.BEAMS, ~(Prune.BEAMS | Prune.RANK_BOUND)):
        found = no_findings(len(deals), min(-rules.stock, cutoff), len(rules.deck))
        flood = FloodMethod(rules, Tuning(prunes), new_table(16))
        flood.tighten(to_decks(deals), kernel_query(Query(cutoff)), found)
        assert found.lower_bound.tolist() == expected
        _check_lines(rules, deals, found)


def test_last_cards_may_not_wait_under_the_stuck_rule():
    """Random deals seldom show it. In these, a card uncovered too soon forbids a needed draw."""
    layout = {"name": "stuck", "columns": [1, 2, 3, 2], "stock": 8}
    rules = rules_from_settings(layout | {"level": "relaxed", "draw": "stuck"})
    _compare(rules, [*map(Referee(rules.to_json()).deal, [1838, 2730, 4654])], cutoff=0)


@on_random(games(), st.data())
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
    hint = family_of(rules).search_position(rules, position, Query())
    assert hint.lower_bound == hint.upper_bound == naive.best_score(rules.to_json(), cards)
    joined = " ".join(played + hint.solution.split())
    assert Referee(rules.to_json()).replay(cards, joined) == hint.upper_bound
