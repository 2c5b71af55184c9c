"""Which version of the grader plays a rule set. This imports no Numba."""

from golfsolve.solver.model.rules import Rules


def grader_version(rules: Rules) -> int:
    return 1
