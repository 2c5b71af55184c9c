"""The players, the tiers' definition, and a deal's grade as banks and results carry it."""

from dataclasses import dataclass
from enum import StrEnum

# A change to these numbers needs a new `grader_version` in every family.
GAMES = 100
"""The planner plays each deal this many times, with seeds that count from 0."""
EASY_WINS = 50
NEAR_MISS = 2
"""A deal that the planner never wins is still medium if its mean score is this near the aim."""


class Player(StrEnum):
    """The perfect player knows every card. The others see no hidden card."""

    PERFECT = "perfect"
    PLANNER = "planner"
    CASUAL = "casual"
    EXPERT = "expert"


class Aim(StrEnum):
    """What counts as a won game when a deal is graded."""

    WIN = "win"
    BEST = "best"


class Difficulty(StrEnum):
    """A deal's tier."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


POSSIBLE_WINS = {
    Difficulty.EASY: range(EASY_WINS, GAMES + 1),
    Difficulty.MEDIUM: range(EASY_WINS),
    Difficulty.HARD: range(1),
}


@dataclass(frozen=True)
class Grade:
    """How the planner, who cannot see the stock, fares on a deal."""

    win_chance: float
    mean_score: float
    difficulty: Difficulty


def grade_from(wins: int, score_sum: int, aim: int = 0) -> Grade:
    """Grade a deal from the totals of all the planner's games of it."""
    if wins >= EASY_WINS:
        difficulty = Difficulty.EASY
    elif wins or score_sum <= (aim + NEAR_MISS) * GAMES:
        difficulty = Difficulty.MEDIUM
    else:
        difficulty = Difficulty.HARD
    return Grade(wins / GAMES, score_sum / GAMES, difficulty)
