"""This module holds the value that `solve` returns."""

from dataclasses import dataclass, field
from typing import Any

from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Verdict
from golfsolve.solver.model.grading.grades import Grade
from golfsolve.solver.model.rules.rule_set import Rules


@dataclass(frozen=True)
class Result:
    """This is the answer for one deal or position."""

    number: int | None
    id: str | None
    cards: str
    """The cards are in slot order. A position has those still in play, and `--` in an empty slot.
    """
    verdict: Verdict
    best_score: int | None
    """This is None if it was not asked for, or not proven within `max_nodes`."""
    solution: str | None
    """This is the best line found, which the checker has replayed."""
    rules: Rules
    grade: Grade | None = None
    position: Position | None = field(default=None, repr=False)
    best_points: int | None = None
    """This is None if the rules have no points, or if it was not asked for or not proven."""
    points_solution: str | None = field(default=None, repr=False)
    """This line gains `best_points`. It need not win."""
    proven: bool | None = None
    """With `prove`, this says whether the independent prover finished, and so agrees."""
    found_points: int | None = None
    """With `max_nodes` and points, these are the most points found, proven or not."""
    found_points_solution: str | None = field(default=None, repr=False)

    def to_json(self) -> dict[str, Any]:
        """Return the result as plain data."""
        points = {"best_points": self.best_points, "points_solution": self.points_solution}
        found = {
            "found_points": self.found_points,
            "found_points_solution": self.found_points_solution,
        }
        return {
            "number": self.number,
            **({} if self.id is None else {"id": self.id}),
            "cards": self.cards,
            "verdict": self.verdict.value,
            "best_score": self.best_score,
            "solution": self.solution,
            **(points if self.rules.points else {}),
            **({} if self.found_points is None else found),
            **({} if self.proven is None else {"proven": self.proven}),
            **({} if self.grade is None else vars(self.grade)),
            "rules": self.rules.to_json(),
        }
