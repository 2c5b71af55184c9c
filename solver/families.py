"""Which family plays a rule set."""

from golfsolve.solver.golf.family import GolfFamily
from golfsolve.solver.model.family import Family
from golfsolve.solver.model.options import FamilyName
from golfsolve.solver.model.rules import Rules

FAMILIES: dict[FamilyName, Family] = {FamilyName.GOLF: GolfFamily()}


def family_of(rules: Rules) -> Family:
    return FAMILIES[rules.family]
