"""One backward induction gives the chances at many positions of a game that has been played."""

from collections.abc import Sequence

from golfsolve.solver.golf.expert.calculation import BUDGETS
from golfsolve.solver.golf.expert.induction.method import backward_induction
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.grading.chances import Calculation, Effort
from golfsolve.solver.model.rules.rule_set import Rules


def calculate_game(rules: Rules, views: Sequence[Position]) -> list[Calculation]:
    budget, first = BUDGETS[Effort.ADVICE], views[0]
    cells = budget.short_stock_cells if len(first.stock) <= budget.short_stock else budget.cells
    found = backward_induction(rules, first, cells, views[1:])
    if found is None:
        return []
    later = (Calculation(chances, is_exact=found.is_exact) for chances in found.later)
    return [Calculation(found.chances, found.run, found.is_exact), *later]
