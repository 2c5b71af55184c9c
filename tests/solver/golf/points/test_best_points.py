import csv
import os
import re
import threading
import tomllib
from dataclasses import make_dataclass
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from naive_points import games_with_points, most_points, played_on, special_games_with_points
from random_games import random_game, randoms
from support import DATA, ROOT, first_decks, known_scores

import golfsolve
from golfsolve.bank.checker import DECK, Referee
from golfsolve.solver.compiled import interrupt
from golfsolve.solver.families import family_of
from golfsolve.solver.golf.points.best import Tuning, best_points, best_points_from
from golfsolve.solver.model.deals.decks import spell, to_decks
from golfsolve.solver.model.deals.positions import position_to_json, starting_position

EXAMPLES = int(os.environ.get("GOLFSOLVE_EXAMPLES", "100"))
RUN_BOUND, COUNT_BOUND = Tuning(memo_bits=14), Tuning(most_tableaux=0, memo_bits=14)
MICROSOFT = golfsolve.rules("tripeaks", points="microsoft")


def checked_points(rules, decks, max_nodes=None, tuning=RUN_BOUND):
    referee, found = Referee(rules.to_json()), best_points(rules, decks, max_nodes, tuning)
    for cards, line in zip(spell(decks), found, strict=True):
        assert referee.points(cards, line.solution) == line.points
    return [line.points if line.is_proven else None for line in found]


def naive_points(rules, deals):
    referee = Referee(rules.to_json())
    return [most_points(rules.to_json(), referee.opening(cards)) for cards in deals]


@pytest.mark.parametrize(
    ("column", "rules"),
    [
        ("tripeaks/microsoft points", MICROSOFT),
        ("streaks.toml points", golfsolve.rules(file=DATA / "levels" / "streaks.toml")),
    ],
)
def test_the_known_answers(column, rules):
    with (DATA / "levels.csv").open() as file:
        known = [int(row[column]) for row in csv.DictReader(file)]
    assert checked_points(rules, first_decks(rules, len(known)), tuning=Tuning()) == known


@pytest.mark.bounds_checked
@settings(max_examples=EXAMPLES)
@given(games_with_points)
def test_either_bound_agrees_with_a_naive_solver(game):
    rules, deals = game
    expected = naive_points(rules, deals[:2])
    for tuning in (RUN_BOUND, COUNT_BOUND):
        assert checked_points(rules, to_decks(deals[:2]), tuning=tuning) == expected


@pytest.mark.bounds_checked
@settings(max_examples=EXAMPLES)
@given(special_games_with_points, randoms)
def test_special_cards_from_deals_and_from_positions(game, random):
    rules, deals = game
    expected = naive_points(rules, deals[:2])
    for tuning in (RUN_BOUND, COUNT_BOUND):
        assert checked_points(rules, to_decks(deals[:2]), tuning=tuning) == expected
    position = random_game(rules, deals[2], random).position
    plain = position_to_json(rules, position)
    line = family_of(rules).best_points_from(rules, position, None)
    assert line.points == most_points(rules.to_json(), plain)
    assert line.points == Referee(rules.to_json()).points(plain, line.solution)


def test_a_tiny_memo_or_a_limit_never_changes_the_points():
    """Either may make the search give up on a deal, so the deals that it settles are counted."""
    with_tiny_memo, with_limit = [], []

    @settings(max_examples=40, derandomize=True)
    @given(games_with_points, st.integers(0, 30))
    def compare(game, max_nodes):
        rules, deals = game
        expected, decks = naive_points(rules, deals[:2]), to_decks(deals[:2])
        for settled, limit, tuning in [
            (with_tiny_memo, 100_000, Tuning(memo_bits=1)),
            (with_limit, max_nodes, RUN_BOUND),
        ]:
            found = checked_points(rules, decks, limit, tuning)
            for points, most in zip(found, expected, strict=True):
                assert points in (None, most)
                if most > 0:
                    settled.append(points is not None)

    compare()
    assert sum(with_tiny_memo) > 0.7 * len(with_tiny_memo)
    assert 0 < sum(with_limit) < len(with_limit)


@pytest.mark.bounds_checked
@settings(max_examples=EXAMPLES // 2)
@given(games_with_points | special_games_with_points)
def test_the_beams_lines_are_legal_and_gain_what_they_claim(game):
    rules, deals = game
    checked_points(rules, to_decks(deals), 1, COUNT_BOUND)


@pytest.mark.parametrize(("tuning", "max_nodes"), [(RUN_BOUND, 10_000), (COUNT_BOUND, 100_000)])
def test_a_limit_keeps_nine_tenths_of_the_points(tuning, max_nodes):
    decks = first_decks(MICROSOFT, 12)
    found, best = best_points(MICROSOFT, decks, max_nodes, tuning), checked_points(MICROSOFT, decks)
    assert not all(line.is_proven for line in found)
    assert mean(line.points / most for line, most in zip(found, best, strict=True)) >= 0.9


def test_a_rule_key_that_the_search_does_not_know_is_refused():
    cards = first_decks(MICROSOFT, 1)
    position = starting_position(MICROSOFT, spell(cards)[0])
    rules = make_dataclass("WithLocks", [("locks", int, 0)], bases=(golfsolve.Rules,), frozen=True)
    assert best_points(rules(**vars(MICROSOFT)), cards, None) == best_points(MICROSOFT, cards, None)
    for search, start in [(best_points, cards), (best_points_from, position)]:
        with pytest.raises(golfsolve.InputError, match="points cannot follow the rule locks"):
            search(rules(**vars(MICROSOFT), locks=1), start, None)


@pytest.mark.bounds_checked
@settings(max_examples=EXAMPLES)
@given(games_with_points, randoms)
def test_a_position_goes_on_from_its_streak_and_its_peaks(game, random):
    rules, deals = game
    position = played_on(rules, starting_position(rules, deals[0]), random)
    plain = position_to_json(rules, position)
    for tuning in (RUN_BOUND, COUNT_BOUND):
        points, solution, _ = best_points_from(rules, position, None, tuning)
        assert points == most_points(rules.to_json(), plain)
        assert points == Referee(rules.to_json()).points(plain, solution)


@pytest.mark.parametrize(
    ("table", "best"),
    [
        ({"run": [-1]}, (0, "")),
        ({"run": [5, -9, 1]}, (15, "2C 4C 3C 5C 4D")),
        ({"run": [5, -9, 1], "draw": -6}, (5, "2C")),
        ({"run": [1], "clear": -9, "draw": -1}, (2, "2C 3C")),
        ({"run": [-1], "draw": 2}, (4, "4C 5C")),
        ({"run": [1], "draw": 1, "stock_left": 2}, (7, "2C 3C 4D")),
    ],
)
def test_a_line_stops_or_draws_where_that_pays(table, best):
    rules = golfsolve.rules(columns=[3], deck="4D 3C 2C AC 4C 5C", points=table)
    assert best_points(rules, to_decks(["4D 3C 2C AC 4C 5C"]), None) == [(*best, True)]


@pytest.mark.parametrize("name", ["black-hole/relaxed/any", "all-in-a-row/classic/any"])
def test_a_game_without_a_stock_is_its_longest_run(name):
    rules = golfsolve.rules(*name.split("/"), points={"run": [1, 2]})
    runs = [len(rules.slots) - left for left in known_scores()[name][:20]]
    assert checked_points(rules, first_decks(rules, 20)) == [n * (n + 1) // 2 for n in runs]


def test_a_win_without_a_stock_needs_no_search_of_its_own():
    rules = golfsolve.rules("black-hole", points="microsoft")
    won = [number for number in range(20) if known_scores()["black-hole/relaxed/any"][number] == 0]
    found = checked_points(rules, first_decks(rules, 20)[won], max_nodes=1_000_000)
    assert won
    assert found == [100 * 51**2 + 6500] * len(won)


def test_a_deal_does_not_depend_on_those_before_it():
    decks = first_decks(MICROSOFT, 20)
    together = best_points(MICROSOFT, decks, 5000)
    assert 3 < sum(not line.is_proven for line in together) < 17
    assert best_points(MICROSOFT, decks[::-1], 5000) == together[::-1]
    assert [best_points(MICROSOFT, cards[None], 5000)[0] for cards in decks] == together


def test_a_layout_too_large_to_settle_ends_at_the_limit_or_when_stopped():
    rules = golfsolve.rules(file=DATA / "levels" / "double-golf.toml", points="microsoft")
    decks = first_decks(rules, 1)
    assert checked_points(rules, decks, 10_000) == [None]
    flag = interrupt.new_flag()
    interrupt.watch(flag)
    threading.Timer(0.2, flag.__setitem__, (0, 1)).start()
    try:
        with pytest.raises(golfsolve.GolfsolveError, match="stopped"):
            best_points(rules, decks, None)
    finally:
        interrupt.watch(interrupt.new_flag())


def test_the_manuals_tables_give_their_games_highest_scores():
    manual = (ROOT / "docs" / "levels.md").read_text()
    blocks = re.findall(r"```toml\n(\[points\].*?)```", manual, re.DOTALL)
    tables = [golfsolve.rules("tripeaks", **tomllib.loads(block)) for block in blocks]
    one_run = to_decks([" ".join([*DECK[28:0:-1], DECK[0], *DECK[29:]])])
    assert tables[0] == MICROSOFT
    assert [checked_points(rules, one_run) for rules in tables] == [[84_900], [466], [2**28 + 99]]
