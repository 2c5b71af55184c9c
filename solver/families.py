"""Each rule set belongs to one of these families."""

from golfsolve.solver.golf.family import GolfFamily
from golfsolve.solver.model.family import Family
from golfsolve.solver.model.rules.options import FamilyName
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid.family import PyramidFamily

FAMILIES: dict[FamilyName, Family] = {
    FamilyName.GOLF: GolfFamily(),
    FamilyName.PYRAMID: PyramidFamily(),
}


def family_of(rules: Rules) -> Family:
    return FAMILIES[rules.family]
