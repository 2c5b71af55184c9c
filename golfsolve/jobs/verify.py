"""Verifying a bank, and what is in it."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfsolve.bank.bank_file import BankDeal, BankStream
from golfsolve.bank.files import open_input
from golfsolve.jobs import plots
from golfsolve.solver.model.grades import Difficulty
from golfsolve.solver.model.rules import Rules


@dataclass(frozen=True)
class BankInfo:
    """A bank whose every solution the checker has replayed."""

    path: Path
    rules: Rules
    recipe: dict[str, Any]
    """As in the bank's header."""
    count: int
    scores: dict[int, int]
    """How many deals have each best score, lowest first."""
    tiers: dict[Difficulty, int]
    """How many deals have each difficulty; empty if the bank is not graded."""

    def to_json(self) -> dict[str, Any]:
        """The summary as plain data."""
        return {
            "path": str(self.path),
            "count": self.count,
            "scores": {str(score): deals for score, deals in self.scores.items()},
            "tiers": {tier.value: deals for tier, deals in self.tiers.items()},
            "recipe": self.recipe,
            "rules": self.rules.to_json(),
        }


def score_and_tier(deal: BankDeal) -> tuple[int, str | None]:
    return deal.best_score, deal.grade.difficulty if deal.grade else None


def summarise(
    path: Path, rules: Rules, recipe: dict[str, Any], deals: Iterable[tuple[int, str | None]]
) -> BankInfo:
    """`deals` gives each one's best score and difficulty."""
    scores: Counter[int] = Counter()
    tiers: Counter[str | None] = Counter()
    for score, tier in deals:
        scores[score] += 1
        tiers[tier] += 1
    by_tier = {tier: tiers[tier] for tier in Difficulty} if recipe["grader"] else {}
    return BankInfo(path, rules, recipe, scores.total(), dict(sorted(scores.items())), by_tier)


def verify(bank: str | os.PathLike[str]) -> BankInfo:
    """Replay a whole bank with the checker. A fault raises CheckError, with its line and cause."""
    with open_input(bank) as file:
        stream = BankStream(file, str(bank))
        deals = map(score_and_tier, stream)
        return summarise(Path(bank), stream.header.rules, vars(stream.header.recipe), deals)


def info(
    bank: str | os.PathLike[str], *, plot: str | os.PathLike[str] | None = None, force: bool = False
) -> BankInfo:
    """`verify`, and a histogram of best scores drawn to `plot`, which `force` may replace."""
    chart = None if plot is None else plots.chart_path(plot, force)
    found = verify(bank)
    if chart is not None:
        plots.plot_scores(chart, found.rules, found.scores)
    return found
