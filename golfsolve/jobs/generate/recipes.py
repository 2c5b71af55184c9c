"""This module checks the filters that a user asks for, and turns them into a recipe."""

from collections.abc import Iterable
from dataclasses import replace

from golfsolve.bank.recipe import Origin, Recipe
from golfsolve.solver.expert.version import EXPERT_VERSION
from golfsolve.solver.families import family_of
from golfsolve.solver.model.errors import InputError, one_of, quoted, whole_number
from golfsolve.solver.model.findings import ANY_SCORE
from golfsolve.solver.model.grading.difficulty import (
    ANY_GRADE,
    difficulty_in_words,
    parse_difficulty,
)
from golfsolve.solver.model.grading.grades import Aim, Player
from golfsolve.solver.model.rules.options import Level
from golfsolve.solver.model.rules.rule_set import Rules


def recipe_for(
    rules: Rules,
    source: Origin,
    *,
    max_left: int = 0,
    min_left: int | None = None,
    max_nodes: int | None = None,
    fair: bool = False,
    grade: bool = False,
    difficulty: str | Iterable[str] | None = None,
    aim: str | None = None,
    player: str | None = None,
) -> Recipe:
    """The arguments are those of `generate`. A default is left out, so as to need no new format."""
    max_left = whole_number(max_left, "`max_left`", -ANY_SCORE, ANY_SCORE)
    _check_reachable(rules, max_left)
    if fair and (reason := family_of(rules).why_never_won(rules)):
        raise InputError(f"no deal of {rules.variant} at level {rules.level} is `fair`: {reason}")
    if min_left is not None:
        min_left = whole_number(min_left, "`min_left`", -ANY_SCORE, ANY_SCORE)
        if fair and min_left > 0:
            raise InputError("a `fair` deal can be won, so `min_left` must be 0 or less")
        if min_left > max_left:
            raise InputError(f"`min_left` {min_left} needs a `max_left` of at least {min_left}")
    if player not in (None, Player.PLANNER, Player.CASUAL):
        raise InputError(f"the `player` that grades is planner or casual, not {quoted(player)}")
    is_graded = grade or any(each is not None for each in (difficulty, aim, player))
    wanted = ANY_GRADE if difficulty is None else parse_difficulty(difficulty)
    return Recipe(
        source=source,
        max_left=max_left,
        min_left=min_left,
        max_nodes=None if max_nodes is None else whole_number(max_nodes, "`max_nodes`", 1),
        expert=EXPERT_VERSION if fair else None,
        grader=family_of(rules).grader_version(rules) if is_graded else None,
        difficulty=difficulty_in_words(wanted),
        aim=Aim.BEST.value if aim is not None and one_of(Aim, aim, "aim") is Aim.BEST else None,
        player=Player.CASUAL.value if player == Player.CASUAL else None,
    )


def _check_reachable(rules: Rules, max_left: int) -> None:
    """Refuse to look for a score that no deal has."""
    family = family_of(rules)
    lowest = family.lowest_score(rules)
    if max_left >= lowest:
        return
    if reason := family.why_never_won(rules):
        winnable = (each for each in Level if not family.why_never_won(replace(rules, level=each)))
        other = next((f"`level` {level}, or " for level in winnable), "")
        outcome = "be won" if max_left <= 0 else f"be played down to {max_left}"
        raise InputError(
            f"{rules.variant} at level {rules.level} can never {outcome}: {reason}. "
            f"Use {other}`max_left` N with N of {lowest} or more"
        )
    raise InputError(
        f"`max_left` {max_left} is out of reach: with a stock of {rules.stock}, "
        f"no score is below {lowest}"
    )
