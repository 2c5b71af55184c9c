"""A bank asks for a tier, a range of win chances, or a repeating list of those."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.grading.grades import GAMES, POSSIBLE_WINS, Difficulty, Grade

ANY = "any"
MOST_ENTRIES = 1000
_SHARE = r"([0-9]{1,3}(?:\.[0-9]{0,9})?|\.[0-9]{1,9})"


@dataclass(frozen=True)
class Wanted:
    """One entry of a bank's difficulty list accepts these grades."""

    name: str
    wins: range
    """The planner must win this many of its games."""
    tier: Difficulty | None = None

    def fits(self, grade: Grade) -> bool:
        return round(grade.win_chance * GAMES) in self.wins and self.tier in (
            None,
            grade.difficulty,
        )


ANY_GRADE = (Wanted(ANY, range(GAMES + 1)),)


def parse_difficulty(setting: str | Iterable[str]) -> tuple[Wanted, ...]:
    if isinstance(setting, str):
        words = setting.split(",")
    else:
        words = list(setting) if isinstance(setting, Iterable) else [setting]
    if not 1 <= len(words) <= MOST_ENTRIES:
        raise InputError(f"`difficulty` needs 1 to {MOST_ENTRIES} entries, not {len(words)}")
    return tuple(map(_entry, words))


def difficulty_in_words(entries: tuple[Wanted, ...]) -> str | None:
    """Write the list as a recipe stores it, which is None if every grade will do."""
    return None if set(entries) == set(ANY_GRADE) else ",".join(entry.name for entry in entries)


def _entry(word: object) -> Wanted:
    name = "".join(word.split()).lower() if isinstance(word, str) else ""
    if name == ANY:
        return ANY_GRADE[0]
    if name in POSSIBLE_WINS:
        return Wanted(name, POSSIBLE_WINS[Difficulty(name)], Difficulty(name))
    ends = re.fullmatch(f"{_SHARE}-{_SHARE}", name)
    if ends is None:
        raise InputError(
            f"unknown difficulty {quoted(word)}: choose from {', '.join(Difficulty)}, {ANY}, "
            "or a range of win chances such as 0.4-0.7"
        )
    low, high = map(float, ends.groups())
    if not low <= high <= 1:
        raise InputError(f"the difficulty {name} must be a rising range of chances from 0 to 1")
    wins = [won for won in range(GAMES + 1) if low <= won / GAMES <= high]
    if not wins:
        raise InputError(f"no win chance is within {name}: they are multiples of {1 / GAMES}")
    return Wanted(f"{wins[0] / GAMES:g}-{wins[-1] / GAMES:g}", range(wins[0], wins[-1] + 1))
