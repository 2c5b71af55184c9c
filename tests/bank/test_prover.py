"""The prover agrees with the known answers and with naive searches, and stands alone."""

import ast
import csv
import sys
from functools import cache
from itertools import combinations
from pathlib import Path

import naive
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from naive_points import games_with_points, most_points, played_on, special_games_with_points
from random_games import coverings, games, random_game, randoms, small, special_games
from support import DATA, known_scores, rules_named

import golfsolve
from golfsolve.bank import prover
from golfsolve.bank.checker import RANKS, Referee, RejectedError
from golfsolve.bank.prover import Prover, TooLargeError, UnknownKeyError
from golfsolve.solver.model.deals.positions import position_to_json, starting_position


def opening(rules, number):
    referee = Referee(rules.to_json())
    return referee.opening(referee.deal(number))


def known(file, column):
    with (DATA / file).open() as rows:
        return [int(row[column]) for row in csv.DictReader(rows)]


def agreeing(rules, scores):
    """Return how many of these deals the prover finishes. It must find each one's score."""
    search, finished = Prover(rules.to_json()), 0
    for number, score in enumerate(scores, 1):
        try:
            assert search.best_score(opening(rules, number), score + 1) == score
            finished += 1
        except TooLargeError:
            pass
    return finished


def walker(rules):
    """Return a prover that uses no bitsets, and so walks every layout."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(prover, "MOST_BITS", 0)
        return Prover(rules.to_json())


def test_it_imports_only_the_standard_library():
    tree = ast.parse(Path(prover.__file__).read_text())
    names = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    names += [a.name for n in ast.walk(tree) if isinstance(n, ast.Import) for a in n.names]
    assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names


@pytest.mark.parametrize(
    ("variant", "change", "key"),
    [
        ("golf", lambda rules: rules.update(trumps=1), "trumps"),
        ("golf", lambda rules: rules.update(passes=2), "passes"),
        ("golf", lambda rules: rules.update(family="spider"), "family"),
        ("golf", lambda rules: rules["slots"][-1].update(frozen=True), "frozen"),
        ("golf", lambda rules: rules.update(points=prover.NO_POINTS | {"suit": 5}), "suit"),
        ("pyramid", lambda rules: rules.update(jokers=1), "jokers"),
        ("pyramid", lambda rules: rules["slots"][3].update(frozen=True), "frozen"),
    ],
)
def test_the_prover_and_the_checker_refuse_a_key_that_they_do_not_know(variant, change, key):
    rules = golfsolve.rules(variant).to_json()
    change(rules)
    with pytest.raises(UnknownKeyError, match=f"does not know the rule key '{key}'"):
        Prover(rules)
    with pytest.raises(RejectedError, match=f"unknown key '{key}'"):
        Referee(rules)


@pytest.mark.parametrize("name", [name for name in known_scores() if rules_named(name).stock])
def test_the_known_scores_with_a_stock(name):
    assert agreeing(rules_named(name), known_scores()[name][:5]) == 5


def test_the_known_scores_without_a_stock_wherever_a_short_walk_finishes(monkeypatch):
    monkeypatch.setattr(prover, "MOST_VISITED", 5000)
    names = [name for name in known_scores() if not rules_named(name).stock]
    assert sum(agreeing(rules_named(name), known_scores()[name][:8]) for name in names) >= 6


@pytest.mark.parametrize(
    "file",
    ["from-the-end.toml", "jokers.toml", "top-first.json", "tutorial.toml", "twin-deck.toml"],
)
def test_the_known_scores_of_levels(file):
    assert (
        agreeing(golfsolve.rules(file=DATA / "levels" / file), known("levels.csv", file)[:5]) == 5
    )


def test_the_known_points():
    rules = golfsolve.rules(file=DATA / "levels" / "streaks.toml")
    found = [Prover(rules.to_json()).best_points(opening(rules, number)) for number in (1, 2)]
    assert found == known("levels.csv", "streaks.toml points")[:2]


def test_the_known_scores_of_pyramid():
    rules = golfsolve.rules("pyramid", "relaxed", passes=1, stock_top="down")
    assert agreeing(rules, known("pyramid.csv", "relaxed/1/down")[:2]) == 2


@settings(max_examples=60)
@given(games(small))
def test_sets_and_walks_find_the_naive_score_and_none_below_it(game):
    rules, deals = game
    for cards in deals[:2]:
        position, best = (
            Referee(rules.to_json()).opening(cards),
            naive.best_score(rules.to_json(), cards),
        )
        for search in (Prover(rules.to_json()), walker(rules)):
            assert search.best_score(position) == search.best_score(position, best + 1) == best
            assert search.best_score(position, best) is None


@settings(max_examples=80)
@given(games_with_points, randoms)
def test_positions_have_the_naive_points_and_one_score(game, random):
    rules, deals = game
    position = position_to_json(rules, played_on(rules, starting_position(rules, deals[0]), random))
    search = Prover(rules.to_json())
    assert search.best_points(position) == most_points(rules.to_json(), position)
    assert search.best_score(position) == walker(rules).best_score(position)


@pytest.mark.parametrize("count", [3, pytest.param(50, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", ["aces", "gold", "locks", "mixed", "plus", "wilds"])
def test_the_known_scores_with_special_cards(name, count):
    rules = golfsolve.rules(file=DATA / "special" / f"{name}.json")
    assert agreeing(rules, known("special.csv", f"{name}.json")[:count]) == count


def special_cards_agree_with_the_naive_solver(rules, cards, random):
    position = position_to_json(rules, random_game(rules, cards, random).position)
    best = naive.best_score_from(rules.to_json(), position)
    for search in (Prover(rules.to_json()), walker(rules)):
        assert search.best_score(position) == search.best_score(position, best + 1) == best
        assert search.best_score(position, best) is None
    if rules.points:
        assert search.best_points(position) == most_points(rules.to_json(), position)


@pytest.mark.parametrize("examples", [40, pytest.param(400, marks=pytest.mark.slow)])
def test_special_cards_have_the_naive_score_and_points(examples):
    @settings(max_examples=examples)
    @given(special_games() | special_games_with_points, randoms)
    def check(game, random):
        rules, deals = game
        for cards in deals[:2]:
            special_cards_agree_with_the_naive_solver(rules, cards, random)

    check()


def test_a_game_that_is_over_has_its_score_and_gains_nothing():
    rules = golfsolve.rules(columns=[1], points={"draw": 3, "clear": 5})
    over = {"tableau": [None], "waste": ["2C"], "stock": ["3C", "4C"], "redeals": 0, "streak": 1}
    for search in (Prover(rules.to_json()), walker(rules)):
        assert (search.best_score(over), search.best_points(over)) == (-2, 0)


def literal_pyramid(rules, position):
    """Return the best score, by making one draw at a time. Both piles have their top last."""
    slot_of = {card: slot for slot, card in enumerate(position["tableau"])}

    def is_free(card, left, partners):
        over = {position["tableau"][cover] for cover in rules["slots"][slot_of[card]]["covered_by"]}
        return over & left <= (set(partners) if rules["level"] == "relaxed" else set())

    @cache
    def score(left, waste, stock, redeals):
        count = len(left) + (len(waste + stock) if rules["level"] == "strict" else 0)
        if not count:
            return -redeals
        scores = [count]
        if stock:
            scores.append(score(left, waste + stock[-1:], stock[:-1], redeals))
        elif waste and redeals:
            scores.append(score(left, (), waste[::-1], redeals - 1))
        shown = [*left, *waste[-1:], *(stock[-1:] if rules["stock_top"] == "up" else ())]
        for cards in [*combinations(shown, 1), *combinations(shown, 2)]:
            adds_up = sum(RANKS.index(card[0]) + 1 for card in cards) == 13
            if adds_up and all(is_free(card, left, cards) for card in left.intersection(cards)):
                piles = (tuple(c for c in pile if c not in cards) for pile in (waste, stock))
                scores.append(score(left.difference(cards), *piles, redeals))
        return min(scores)

    piles = tuple(position["waste"]), tuple(position["stock"][::-1])
    return score(frozenset(slot_of), *piles, position["redeals"])


@settings(max_examples=150)
@given(
    coverings(st.integers(1, 7)),
    st.fixed_dictionaries(
        {
            "level": st.sampled_from(["classic", "relaxed", "strict"]),
            "stock_top": st.sampled_from(["up", "down"]),
            "passes": st.integers(1, 4),
            "stock": st.integers(0, 9),
        }
    ),
    randoms,
)
def test_pyramid_agrees_with_a_search_that_makes_every_draw(layout, options, random):
    rules = golfsolve.rules(family="pyramid", **layout, **options).to_json()
    size = len(rules["slots"])
    pairs = [(low + suit, high + suit) for low, high in ("AQ", "2J", "67") for suit in "CDHS"]
    cards = [card for pair in random.sample([*pairs, ("KC",), ("KD",)], 14) for card in pair]
    cards = random.sample(cards[: size + rules["stock"]], size + rules["stock"])
    drawn = size + random.choice([0, random.randint(0, rules["stock"])])
    position = {
        "tableau": cards[:size],
        "waste": cards[size:drawn],
        "stock": cards[drawn:],
        "redeals": rules["passes"] - 1,
    }
    best, search = literal_pyramid(rules, position), Prover(rules)
    assert search.best_score(position) == search.best_score(position, best + 1) == best
    assert search.best_score(position, best) is None


@pytest.mark.parametrize("limit", ["MOST_VISITED", "MOST_HELD"])
@pytest.mark.parametrize(("variant", "number"), [("black-hole", 3), ("pyramid", 2)])
def test_a_search_past_a_limit_gives_no_answer(variant, number, limit, monkeypatch):
    monkeypatch.setattr(prover, limit, 300)
    rules = golfsolve.rules(variant)
    with pytest.raises(TooLargeError):
        Prover(rules.to_json()).best_score(opening(rules, number), 1)


@pytest.mark.parametrize("variant", ["golf", "black-hole", "pyramid"])
def test_the_poll_can_end_any_search(variant):
    def poll():
        raise KeyboardInterrupt

    rules = golfsolve.rules(variant)
    with pytest.raises(KeyboardInterrupt):
        Prover(rules.to_json(), poll).best_score(opening(rules, 1))
