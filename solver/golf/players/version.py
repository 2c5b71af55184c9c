"""Which version of the grader plays a rule set. This imports no Numba.

A rule set's version goes up with any change to its games, and only then, so that other rule sets'
graded banks keep their bytes.
"""

from golfsolve.solver.golf.players.planner.styles import Style, style_of
from golfsolve.solver.model.rules.rule_set import Rules, fits_version_1


def grader_version(rules: Rules) -> int:
    """Version 2 has new general weights, and the rule sets that version 1 could not describe."""
    return 1 if fits_version_1(rules) and style_of(rules) is not Style.GENERAL else 2
