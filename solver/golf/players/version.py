"""Each rule set has a version of the grader, which is known here without importing Numba.

A rule set's version goes up with any change to its games, and only then, so that other rule sets'
graded banks keep their bytes.
"""

from golfsolve.solver.golf.players.planner.styles import Style, style_of
from golfsolve.solver.model.rules.rule_set import (
    Rules,
    fits_version_1,
    has_special_cards,
    rules_of_play,
)


def grader_version(rules: Rules) -> int:
    """Version 2 covers the general weights, and rule sets that version 1 cannot describe.

    Version 3 covers special cards.
    """
    if has_special_cards(rules):
        return 3
    is_plain = fits_version_1(rules_of_play(rules))
    return 1 if is_plain and style_of(rules) is not Style.GENERAL else 2
