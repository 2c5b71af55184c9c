"""This is the part of `generate` that runs in a worker: it filters the deals of one batch.

The filters that depend on earlier deals, such as the one against repeats, are in selection.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from golfsolve.bank.bank_file import BankDeal, json_line
from golfsolve.bank.recipe import Recipe
from golfsolve.jobs.checked import checked_lines, checked_points
from golfsolve.solver.families import family_of
from golfsolve.solver.grader import grade_if
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings, Query, proven_score
from golfsolve.solver.model.grading.difficulty import Wanted
from golfsolve.solver.model.grading.grades import Aim, Grade
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.work.batches import Batch


class Candidates(NamedTuple):
    passed: list[tuple[int, bytes, Grade | None]]
    """Each deal that passed has its index in the batch, its bank line and its grade."""
    unsettled: list[int]
    """These are the indices of the deals whose search reached its limit with no line that passes.
    """


@dataclass(frozen=True)
class FindCandidates:
    rules: Rules
    recipe: Recipe
    wanted: tuple[Wanted, ...]

    def __call__(self, batch: Batch) -> Candidates:
        rules, max_left, max_nodes = self.rules, self.recipe.max_left, self.recipe.max_nodes
        decks = batch.decks(rules)
        # The search goes first, since it costs less than grading, and lost deals need no grade.
        found = family_of(rules).search(rules, decks, Query(max_left, max_nodes=max_nodes))
        solved = checked_lines(rules, batch, decks, found, max_left)
        grades = self._grades(decks, found, list(solved))
        lower_bounds, passed = found.lower_bound.tolist(), []
        for (index, grade), points in zip(
            grades.items(), checked_points(rules, decks[list(grades)], max_nodes), strict=True
        ):
            (number, name), (cards, score, solution) = batch.label(index), solved[index]
            deal = BankDeal(
                number=number,
                id=name,
                cards=cards,
                score=score if max_nodes else None,
                best_score=proven_score(lower_bounds[index], score),
                solution=solution,
                grade=grade,
                best_points=points.points if points else None,
                points_solution=points.solution if points else None,
                has_points=rules.points is not None,
            )
            passed.append((index, json_line(deal.to_json()), grade))
        unsettled = np.flatnonzero((found.lower_bound <= max_left) & (found.upper_bound > max_left))
        return Candidates(passed, unsettled.tolist())

    def _grades(self, decks: Decks, found: Findings, indices: list[int]) -> dict[int, Grade | None]:
        """Map the indices of the deals with a wanted grade to it, or all to None if ungraded."""
        if self.recipe.grader is None:
            return dict.fromkeys(indices)
        aims = found.upper_bound[indices] if self.recipe.aim == Aim.BEST else None
        grades: Sequence[Grade | None] = grade_if(self.rules, decks[indices], self.wanted, aims)
        return {index: grade for index, grade in zip(indices, grades, strict=True) if grade}
