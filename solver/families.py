"""Which family plays a rule set."""

from golfsolve.solver.golf.family import GolfFamily
from golfsolve.solver.model.family import Family
from golfsolve.solver.model.rules import Rules


def family_of(rules: Rules) -> Family:
    return GolfFamily()
