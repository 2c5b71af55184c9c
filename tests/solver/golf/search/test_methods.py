"""Which method takes which rules, and what the rules alone say."""

from dataclasses import dataclass

import pytest

import golfsolve
from golfsolve.solver.golf.limits import lowest_score, why_never_won
from golfsolve.solver.golf.search.engine import METHODS, Engine
from golfsolve.solver.golf.search.prunes import Tuning


@dataclass(frozen=True, repr=False)
class RulesWithLocks(golfsolve.Rules):
    locks: int = 0


def methods_for(rules):
    return {method.__name__ for method in METHODS if method.applies_to(rules, Tuning())}


@pytest.mark.parametrize(
    ("keys", "special"),
    [
        ({"variant": "golf"}, {"BriefSearch", "FloodMethod"}),
        ({"variant": "tripeaks"}, {"BriefSearch", "SweepMethod", "FloodMethod"}),
        ({"variant": "tripeaks", "jokers": 1}, {"BriefSearch", "FloodMethod"}),
        ({"columns": [1] * 60, "decks": 2}, {"BriefSearch", "Deepening", "GreedySearch"}),
        ({"variant": "golf", "wilds": 1}, {"BriefSearch", "SweepMethod"}),
        ({"variant": "golf", "wilds": 1, "jokers": 1}, {"BriefSearch"}),
        ({"variant": "tripeaks", "goal": {"rank": "A", "count": 2}}, set()),
        ({"variant": "golf", "draw": "stuck"}, set()),
        ({"variant": "black-hole"}, {"RingWalk"}),
        ({"variant": "black-hole", "level": "classic"}, set()),
        ({"variant": "black-hole", "jokers": 1, "stock": 0}, set()),
    ],
)
def test_each_method_takes_the_rules_that_its_argument_covers(keys, special):
    assert methods_for(golfsolve.rules(**keys)) == {*special, "FullSearch"}


@pytest.mark.parametrize("variant", ["tripeaks", "black-hole"])
def test_every_method_declines_a_rule_that_is_new_to_it(variant):
    rules = golfsolve.rules(variant)
    assert methods_for(RulesWithLocks(**vars(rules))) == methods_for(rules)
    with pytest.raises(golfsolve.GolfsolveError, match="no method of search knows"):
        Engine(RulesWithLocks(**vars(rules), locks=1))


def test_no_method_takes_another_family():
    assert not methods_for(golfsolve.rules("pyramid"))


@pytest.mark.parametrize(
    ("keys", "lowest"),
    [
        ({"columns": [4] * 13, "waste": "empty"}, 3),
        ({"columns": [4] * 13, "waste": "empty", "jokers": 2}, -2),
        ({"columns": [7] * 9, "decks": 2}, -40),
        ({"columns": [4], "deck": "AC AC 3C 5C 7C"}, 4),
        ({"columns": [4], "deck": "AC AC 3C 5C JK"}, 2),
    ],
)
def test_odd_and_even_cards_limit_the_score(keys, lowest):
    rules = golfsolve.rules(level="classic", **keys)
    assert lowest_score(rules) == lowest
    assert (why_never_won(rules) is None) == (lowest <= 0)
