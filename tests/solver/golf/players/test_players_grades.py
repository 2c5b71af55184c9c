import csv
import hashlib
import subprocess
import sys

import numpy as np
import pytest
from player_kit import PLAYERS, SPECIAL_LEVELS, custom, deals, name_of, solutions
from support import DATA

from golfsolve.solver.golf.players.games import play_many
from golfsolve.solver.golf.players.version import grader_version
from golfsolve.solver.grader import grade, grade_if
from golfsolve.solver.model.grading.difficulty import parse_difficulty
from golfsolve.solver.model.grading.grades import (
    GAMES,
    Difficulty,
    Grade,
    Player,
    grade_from,
)
from golfsolve.solver.model.grading.series import Series
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.options import FamilyName

GOLF = variants.rules("golf")
DEFAULTS = [variants.rules(name) for name in ("golf", "all-in-a-row", "black-hole", "tripeaks")]

# A bank must never mix two graders. If a change moves a signature, the rule sets whose games
# changed need a new `grader_version`.
SIGNATURES = {1: "d35d5ee1243bbd74", 2: "11e93a9ce618afb7", 3: "1b1c479a81469600"}
SIGNED = {
    1: [
        *variants.every_built_in(FamilyName.GOLF),
        custom(columns=[1, 2, 3, 4, 5, 6, 7]),
        custom(columns=[5] * 7, face_down=True),
        custom(columns=[2] * 12, level="relaxed", stock=0),
    ],
    2: [
        custom(columns=[3] * 6, stock=14),
        custom(columns=[2] * 5, face_down=True, level="relaxed"),
        custom(columns=[5] * 7, face_down=True, fixed={0: "KC"}),
        *(variants.rules(file=path) for path in sorted((DATA / "levels").iterdir())),
    ],
    3: list(SPECIAL_LEVELS.values()),
}


def winnable_decks(rules):
    with (DATA / "best-scores.csv").open() as file:
        scores = [int(row[f"{rules.variant}/{rules.level}/any"]) for row in csv.DictReader(file)]
    return deals(rules, len(scores))[np.array(scores) <= 0]


@pytest.mark.parametrize("version", SIGNATURES)
def test_games_and_grades_are_those_of_their_grader_version(version):
    digest = hashlib.sha256()
    for rules in SIGNED[version]:
        assert grader_version(rules) == version
        decks = deals(rules, 200)
        for player in PLAYERS:
            digest.update(repr(solutions(rules, player, decks, range(200))).encode())
        for found in grade(rules, decks[:20]):
            digest.update(f"{found.win_chance} {found.mean_score} {found.difficulty}".encode())
    assert digest.hexdigest()[:16] == SIGNATURES[version]


def test_the_grader_version_is_known_without_numba():
    check = "import sys, golfsolve.solver.golf.players.version; sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-P", "-c", check], check=True)


@pytest.mark.parametrize(
    ("wins", "score_sum", "expected"),
    [
        (100, -325, Grade(1.0, -3.25, Difficulty.EASY)),
        (50, 900, Grade(0.5, 9.0, Difficulty.EASY)),
        (49, -10, Grade(0.49, -0.1, Difficulty.MEDIUM)),
        (1, 900, Grade(0.01, 9.0, Difficulty.MEDIUM)),
        (0, 200, Grade(0.0, 2.0, Difficulty.MEDIUM)),
        (0, 201, Grade(0.0, 2.01, Difficulty.HARD)),
    ],
)
def test_the_tiers_thresholds(wins, score_sum, expected):
    assert grade_from(wins, score_sum) == expected


def test_a_grade_sums_up_the_planners_games_with_the_first_seeds():
    decks = deals(GOLF, 30)
    for deck, found in zip(decks, grade(GOLF, decks), strict=True):
        scores = play_many(
            GOLF, Player.PLANNER, np.tile(deck, (GAMES, 1)), np.arange(GAMES)
        ).score_sums
        assert (found.win_chance, found.mean_score) == (np.mean(scores <= 0), np.mean(scores))


def test_a_grade_does_not_depend_on_the_other_deals():
    decks = deals(GOLF, 100)
    assert grade(GOLF, decks[::-1])[::-1] == grade(GOLF, decks)
    assert grade(GOLF, decks[:0]) == []


@pytest.mark.parametrize("rules", DEFAULTS, ids=name_of)
def test_grade_if_agrees_with_grade(rules):
    decks = winnable_decks(rules)[:100]
    grades = grade(rules, decks)
    for tier in Difficulty:
        expected = [found if found.difficulty is tier else None for found in grades]
        assert any(expected)
        assert grade_if(rules, decks, parse_difficulty(tier)) == expected


def test_a_series_stops_once_its_wins_must_miss_the_range():
    decks = deals(GOLF, 200)
    chances = np.array([found.win_chance for found in grade(GOLF, decks)])

    def games_played(chosen, series):
        seeds = np.zeros(len(chosen), int)
        return set(play_many(GOLF, Player.PLANNER, chosen, seeds, series).games.tolist())

    assert games_played(decks[chances == 0], Series(100, fewest_wins=50, most_wins=100)) == {51}
    assert games_played(decks[chances == 1], Series(100, fewest_wins=0, most_wins=49)) == {50}


@pytest.mark.slow
@pytest.mark.parametrize("rules", DEFAULTS, ids=name_of)
def test_tiers_are_in_order_with_fresh_seeds_and_for_the_casual_player(rules):
    decks = winnable_decks(rules)[:600]
    tiers = np.array([found.difficulty for found in grade(rules, decks)])

    def by_tier(player, games, total):
        seeds = GAMES + games * np.arange(len(decks))
        totals = getattr(play_many(rules, player, decks, seeds, Series(games, 0, games)), total)
        return [totals[tiers == tier].mean() for tier in Difficulty]

    easy, medium, hard = by_tier(Player.PLANNER, 10, "wins")
    assert easy > medium > hard
    if rules.stock:
        easy, medium, hard = by_tier(Player.CASUAL, 200, "wins")
        assert easy > medium > hard
    else:  # Casual wins are too rare to count here. benchmarks/players/tiers.py plays enough games.
        easy, medium, hard = by_tier(Player.CASUAL, 200, "score_sums")
        assert max(easy, medium) < hard
