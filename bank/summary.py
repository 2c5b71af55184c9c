"""This module summarises what is in a bank."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from golfsolve.bank.recipe import Recipe
from golfsolve.solver.model.grading.grades import Difficulty
from golfsolve.solver.model.rules.rule_set import Rules


@dataclass(frozen=True)
class BankInfo:
    """This summarises a bank. The checker replayed each solution, now or when it was written."""

    path: Path
    rules: Rules
    recipe: dict[str, Any]
    """This is the recipe as the bank's header has it."""
    count: int
    scores: dict[int, int]
    """This counts the deals by best score, lowest first. Under `max_nodes` it goes by `score`."""
    tiers: dict[Difficulty, int]
    """This counts the deals by difficulty. It is empty if the bank is not graded."""
    points: dict[int, int] = field(default_factory=dict, repr=False)
    """This counts the deals by `best_points`, lowest first."""
    proven: int | None = None
    """With `prove`, this counts the deals, kept or left out, on which the prover agrees."""
    unproven: int | None = None
    """With `prove`, this counts the deals that the prover could not settle."""
    not_claimed: tuple[str, ...] = ()
    """With `prove`, these phrases name what the proof says nothing about."""

    def to_json(self) -> dict[str, Any]:
        """Return the summary as plain data."""
        points = {str(points): deals for points, deals in self.points.items()}
        proof = {"proven": self.proven, "unproven": self.unproven}
        return {
            "path": str(self.path),
            "count": self.count,
            "scores": {str(score): deals for score, deals in self.scores.items()},
            "tiers": {tier.value: deals for tier, deals in self.tiers.items()},
            **({"points": points} if self.rules.points else {}),
            **({} if self.proven is None else proof | {"not_claimed": list(self.not_claimed)}),
            "recipe": self.recipe,
            "rules": self.rules.to_json(),
        }


class BankStats:
    """This counts a bank's deals as they are read or written."""

    def __init__(self, rules: Rules, recipe: Recipe) -> None:
        self._rules, self._recipe = rules, recipe
        self._scores: Counter[int] = Counter()
        self._tiers: Counter[str | None] = Counter()
        self._points: Counter[int] = Counter()
        self.last_number: int | None = None

    def add(self, deal: dict[str, Any]) -> None:
        """Count one deal, given as the fields of a sound bank line."""
        self._scores[deal["score" if self._recipe.max_nodes else "best_score"]] += 1
        if self._recipe.grader:
            self._tiers[deal["difficulty"]] += 1
        if self._rules.points and deal["best_points"] is not None:
            self._points[deal["best_points"]] += 1
        self.last_number = deal.get("number")

    def extend(self, later: "BankStats") -> None:
        """Count the deals that come next in the bank, which `later` has counted apart."""
        self._scores.update(later._scores)
        self._tiers.update(later._tiers)
        self._points.update(later._points)
        self.last_number = later.last_number

    def summary(self, path: Path) -> BankInfo:
        return BankInfo(
            path=path,
            rules=self._rules,
            recipe=self._recipe.to_json(),
            count=self._scores.total(),
            scores=dict(sorted(self._scores.items())),
            tiers={tier: self._tiers[tier] for tier in Difficulty} if self._recipe.grader else {},
            points=dict(sorted(self._points.items())),
        )
