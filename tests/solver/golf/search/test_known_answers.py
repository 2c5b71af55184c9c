"""Every built-in rule set against best scores from an exhaustive search with no prunes."""

import csv

import numpy as np
import pytest
from support import DATA, first_decks, known_scores, rules_named

import golfsolve
from golfsolve.bank.checker import Referee
from golfsolve.solver.golf.search.dfs.method import FullSearch
from golfsolve.solver.golf.search.engine import Engine
from golfsolve.solver.golf.search.flood.method import FloodMethod
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, DEPTH_FIRST_ONLY, Prune, Tuning
from golfsolve.solver.golf.search.sweep.method import SweepMethod
from golfsolve.solver.golf.search.transpositions import new_table
from golfsolve.solver.golf.words import spell_lines
from golfsolve.solver.model.deals.decks import spell
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.rules.options import FamilyName
from golfsolve.solver.model.rules.variants import every_built_in


def scores_by_level(table):
    columns = zip(*csv.reader((DATA / table).read_text().splitlines()), strict=True)
    return {
        name: list(map(int, scores))
        for name, *scores in columns
        if name.endswith((".toml", ".json"))
    }


LEVELS, SPECIAL = scores_by_level("levels.csv"), scores_by_level("special.csv")


def test_the_answers_cover_every_built_in_game():
    assert set(map(rules_named, known_scores())) == set(every_built_in(FamilyName.GOLF))
    assert {len(scores) for scores in known_scores().values()} == {1000}


def few_or_all(few, all_):
    return pytest.mark.parametrize("count", [few, pytest.param(all_, marks=pytest.mark.slow)])


@pytest.mark.parametrize("game", known_scores())
@few_or_all(25, 1000)
def test_best_scores_and_their_lines(game, count):
    rules = rules_named(game)
    referee = Referee(rules.to_json())
    results = list(golfsolve.solve_all(rules, range(1, count + 1), jobs=1))
    assert [result.best_score for result in results] == known_scores()[game][:count]
    for result in results:
        assert result.cards == referee.deal(result.number)
        assert referee.replay(result.cards, result.solution) == result.best_score
        assert result.verdict == ("winnable" if result.best_score <= 0 else "unwinnable")


@pytest.mark.parametrize("game", known_scores())
@pytest.mark.parametrize("cutoff", [-2, 0, 4])
@few_or_all(20, 300)
def test_verdicts_at_a_cutoff(game, cutoff, count):
    rules = rules_named(game)
    found = Engine(rules).solve(first_decks(rules, count), cutoff, verdict_only=True)
    expected = [score <= cutoff for score in known_scores()[game][:count]]
    assert (found.upper_bound <= cutoff).tolist() == expected
    assert (found.lower_bound <= cutoff).tolist() == expected


def solve_by(method, rules, decks, tuning=None):
    """No other method gets a turn, so a deal that this one passes over stays open."""
    tuning, engine = tuning or Tuning(), Engine(rules)
    engine.methods = [method(rules, tuning, new_table(20))]
    return engine.solve(decks)


def replayed(rules, decks, found):
    lines = spell_lines(rules, decks, found.lines, found.lengths)
    return list(map(Referee(rules.to_json()).replay, spell(decks), lines))


@pytest.mark.parametrize("level", ["classic", "relaxed", "strict"])
@pytest.mark.parametrize("variant", ["golf", "tripeaks"])
@pytest.mark.parametrize(
    ("method", "count"), [(SweepMethod, 70), (FloodMethod, 70), (FullSearch, 10)]
)
def test_each_method_alone_gives_the_best_scores(method, count, variant, level):
    rules = golfsolve.rules(variant, level)
    decks, expected = first_decks(rules, count), known_scores()[f"{variant}/{level}/any"][:count]
    found = solve_by(method, rules, decks)
    assert found.upper_bound.tolist() == found.lower_bound.tolist() == expected
    assert replayed(rules, decks, found) == expected


@pytest.mark.parametrize("level", ["classic", "relaxed", "strict"])
@pytest.mark.parametrize(
    "prune", [Prune.BOTH_ENDS, Prune.BEAMS, Prune.RANK_BOUND], ids=lambda prune: prune.name
)
def test_no_shortcut_of_the_flood_changes_a_score(level, prune):
    rules = golfsolve.rules(level=level)
    found = Engine(rules, Tuning(~prune)).solve(first_decks(rules, 200), 0)
    expected = [min(score, 1) for score in known_scores()[f"golf/{level}/any"][:200]]
    assert found.lower_bound.tolist() == np.minimum(found.upper_bound, 1).tolist() == expected


@pytest.mark.parametrize("level", ["classic", "relaxed", "strict"])
def test_bridges_that_mostly_fail_change_no_score(level):
    rules = golfsolve.rules(level=level)
    decks = first_decks(rules, 200)
    found, usual = (Engine(rules, Tuning(first_pause=n)).solve(decks, 0) for n in (3, 10**6))
    expected = [min(score, 1) for score in known_scores()[f"golf/{level}/any"][:200]]
    assert found.lower_bound.tolist() == np.minimum(found.upper_bound, 1).tolist() == expected
    assert (found.nodes != usual.nodes).mean() > 0.5


def test_a_flood_that_overwrites_its_early_layers_still_traces_its_lines():
    rules = golfsolve.rules()
    decks = first_decks(rules, 20)
    found = solve_by(FloodMethod, rules, decks, Tuning(~Prune.BEAMS, table_bits=12))
    assert (found.nodes > 2**12).sum() > 10
    assert replayed(rules, decks, found) == known_scores()["golf/classic/any"][:20]


@pytest.mark.parametrize(
    ("keys", "numbers"),
    [
        ({"columns": [3] * 13}, range(1, 21)),
        ({"columns": [2] * 24, "level": "relaxed", "draw": "stuck"}, range(1, 12)),
        ({"columns": [7] * 9, "decks": 2}, [2, 4]),
    ],
)
def test_large_layouts_are_settled_within_few_nodes(keys, numbers):
    rules = golfsolve.rules(**keys)
    decks = numbered_decks(rules, Shuffle.MULBERRY32, numbers)
    found = Engine(rules).solve(decks, 0, max_nodes=1_000_000)
    won = found.upper_bound <= 0
    assert (found.lower_bound == np.where(won, found.upper_bound, 1)).all()
    lines = spell_lines(rules, decks[won], found.lines[won], found.lengths[won])
    scores = map(Referee(rules.to_json()).replay, spell(decks[won]), lines)
    assert list(scores) == found.upper_bound[won].tolist()


@pytest.mark.parametrize("variant", ["golf", "tripeaks"])
def test_a_limit_that_no_deal_reaches_changes_nothing(variant):
    rules = golfsolve.rules(variant)
    free, limited = (
        Engine(rules).solve(first_decks(rules, 64), max_nodes=n) for n in (None, 10**7)
    )
    assert all((one == other).all() for one, other in zip(free, limited, strict=True))


@pytest.mark.parametrize("name", LEVELS)
@few_or_all(6, 50)
def test_best_scores_of_levels(name, count):
    rules = golfsolve.rules(file=DATA / "levels" / name)
    decks, expected = first_decks(rules, count), LEVELS[name][:count]
    for tuning in (Tuning(), Tuning(ALL_PRUNES & ~Prune.SWEEP), Tuning(DEPTH_FIRST_ONLY)):
        found = Engine(rules, tuning).solve(decks)
        assert found.upper_bound.tolist() == found.lower_bound.tolist() == expected
        assert replayed(rules, decks, found) == expected


@pytest.mark.parametrize("name", SPECIAL)
def test_best_scores_with_special_cards(name):
    rules = golfsolve.rules(file=DATA / "special" / name)
    decks, expected = first_decks(rules, 50), SPECIAL[name]
    for tuning in (Tuning(), Tuning(DEPTH_FIRST_ONLY)):
        found = Engine(rules, tuning).solve(decks)
        assert found.upper_bound.tolist() == found.lower_bound.tolist() == expected
        assert replayed(rules, decks, found) == expected


@pytest.mark.parametrize("game", ["black-hole/relaxed/any", "all-in-a-row/relaxed/any"])
@pytest.mark.parametrize(
    "prune",
    [Prune.CROSSINGS, Prune.BORDER_CARDS, Prune.BOTH_ENDS, Prune.RESTARTS, Prune.RING_WALK],
    ids=lambda p: p.name,
)
@few_or_all(6, 60)
def test_no_prune_of_the_ring_changes_a_verdict(game, prune, count):
    rules = rules_named(game)
    found = Engine(rules, Tuning(ALL_PRUNES & ~prune)).solve(first_decks(rules, count), 0)
    expected = [score <= 0 for score in known_scores()[game][:count]]
    assert (found.upper_bound <= 0).tolist() == expected


@pytest.mark.parametrize(
    "game", ["golf/classic/any", "golf/relaxed/stuck", "all-in-a-row/relaxed/any"]
)
@few_or_all(5, 20)
def test_a_full_transposition_table_costs_nodes_but_no_answer(game, count):
    rules = rules_named(game)
    small, large = (
        Engine(rules, Tuning(DEPTH_FIRST_ONLY, bits)).solve(first_decks(rules, count), 0)
        for bits in (8, 22)
    )
    assert small.nodes.sum() > large.nodes.sum()
    assert small.lower_bound.tolist() == [min(score, 1) for score in known_scores()[game][:count]]


@pytest.mark.parametrize("game", known_scores())
@pytest.mark.parametrize("max_nodes", [1, 60, 2000])
def test_a_limit_never_gives_a_wrong_answer(game, max_nodes):
    for verdict_only in (True, False):
        results = golfsolve.solve_all(
            rules_named(game), range(1, 61), max_nodes=max_nodes, verdict_only=verdict_only, jobs=1
        )
        for result, score in zip(results, known_scores()[game], strict=False):
            assert result.verdict in ("unknown", "winnable" if score <= 0 else "unwinnable")
            assert result.best_score in (None, score)


def test_a_limit_gives_unknown():
    lost, won = (golfsolve.solve(golfsolve.rules(), number, max_nodes=5) for number in (5, 11))
    assert (lost.verdict, lost.best_score) == (won.verdict, won.best_score) == ("unknown", None)


@pytest.mark.parametrize(("cutoff", "verdict_only"), [(0, False), (0, True), (3, False)])
@pytest.mark.parametrize("variant", ["golf", "putt-putt", "tripeaks", "black-hole", "all-in-a-row"])
def test_a_line_does_not_depend_on_the_deals_around_it(variant, cutoff, verdict_only):
    rules = golfsolve.rules(variant)
    decks, engine = first_decks(rules, 150), Engine(rules)
    together, backwards, few = (
        each.solve(some, cutoff, verdict_only=verdict_only).lines
        for each, some in [(engine, decks), (engine, decks[::-1]), (Engine(rules), decks[70:80])]
    )
    assert (together == backwards[::-1]).all()
    assert (together[70:80] == few).all()
