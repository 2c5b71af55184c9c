"""This is the part of `generate` that runs in a worker: it applies a recipe's filters to deals.

`screen` applies the cheap filters, which are the verdict and the grade. `finish` does the costly
work, which is the expert's game, the best score and the points, so it should get only deals that
are wanted. The filters that depend on earlier deals, such as the one against repeats, are in
selection.py.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from golfsolve.bank.bank_file import BankDeal
from golfsolve.bank.recipe import Recipe
from golfsolve.jobs.checked import checked_fair_line, checked_lines, checked_points, points_fields
from golfsolve.solver.families import family_of
from golfsolve.solver.grader import grade_if
from golfsolve.solver.model.deals.decks import Decks, spell, to_decks
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.findings import ANY_SCORE, Findings, Query, proven_score
from golfsolve.solver.model.grading.difficulty import ANY, Wanted, parse_difficulty
from golfsolve.solver.model.grading.grades import Player
from golfsolve.solver.model.rules.layout import find_columns
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.settling import settle, settle_verdicts
from golfsolve.work.batches import Batch, ListedBatch

TABLEAUX_OF_GOLF = 6**7

Deals = dict[int, BankDeal]
"""The keys are the deals' rising indices in their source."""


class Sifted(NamedTuple):
    passed: Deals
    unsettled: list[int]
    """These are the indices of the deals whose search reached its limit before they passed."""


@dataclass(frozen=True)
class Filters:
    """What these give for a deal depends only on its cards, the rules and the recipe."""

    rules: Rules
    recipe: Recipe

    @property
    def wanted(self) -> tuple[Wanted, ...]:
        return parse_difficulty(self.recipe.difficulty or ANY)

    @property
    def has_two_stages(self) -> bool:
        """Otherwise `screen` finds the best scores at once, which gives the same lines sooner."""
        if self.recipe.expert or self.recipe.max_nodes:
            return True
        return bool(self.recipe.difficulty) and not _scores_are_cheap(self.rules)

    def __call__(self, batch: Batch) -> Sifted:
        """Apply every filter. A deal passes `difficulty` if it fits any entry of the list."""
        screened = self.screen(batch)
        finished = self.finish(screened.passed)
        return Sifted(finished.passed, sorted(screened.unsettled + finished.unsettled))

    def screen(self, batch: Batch) -> Sifted:
        """Return the deals that may pass, with their grades. They may lack a score and a line."""
        decks, first = batch.decks(self.rules), batch.first_index
        if self.has_two_stages:
            sifted = Sifted(self._within_reach(batch, decks), [])
            sifted = self._with_scores(sifted.passed) if self.recipe.aim else sifted
        else:
            sifted = self._scored(batch, decks, range(first, first + len(batch)))
        if not (self.recipe.grader and sifted.passed):
            return sifted
        decks = decks[[index - first for index in sifted.passed]]
        return sifted._replace(passed=self._with_grades(sifted.passed, decks))

    def finish(self, deals: Deals) -> Sifted:
        """Complete deals that `screen` gave, and return those that pass the remaining filters."""
        recipe = self.recipe
        if recipe.aim or not self.has_two_stages:
            sifted = Sifted(self._won_by_expert(deals), [])
        elif recipe.max_nodes or recipe.min_left is not None:  # The score can still rule one out.
            sifted = self._with_scores(deals)
            sifted = sifted._replace(passed=self._won_by_expert(sifted.passed))
        else:
            sifted = self._with_scores(self._won_by_expert(deals))
        return sifted._replace(passed=self._with_points(sifted.passed))

    def _within_reach(self, batch: Batch, decks: Decks) -> Deals:
        """Return the deals that a search for the verdict alone does not rule out."""
        query = Query(self.recipe.cutoff, verdict_only=True, max_nodes=self.recipe.max_nodes)
        found = family_of(self.rules).search(self.rules, decks, query)
        rows, deals = np.flatnonzero(found.lower_bound <= query.cutoff), {}
        for row, cards in zip(rows.tolist(), spell(decks[rows]), strict=True):
            number, name = batch.label(row)
            deals[batch.first_index + row] = BankDeal(number, cards, None, "", name)
        return deals

    def _with_scores(self, deals: Deals) -> Sifted:
        if not deals:
            return Sifted({}, [])
        batch = ListedBatch(0, [Deal(each.cards, each.number, each.id) for each in deals.values()])
        scored, unsettled = self._scored(batch, batch.decks(self.rules), list(deals))
        passed = {
            index: replace(deal, grade=deals[index].grade, fair_solution=deals[index].fair_solution)
            for index, deal in scored.items()
        }
        return Sifted(passed, unsettled)

    def _scored(self, batch: Batch, decks: Decks, indices: Sequence[int]) -> Sifted:
        """Find the best scores, and return the deals that are proven to be in the wanted range."""
        recipe, found, passed = self.recipe, self._search(decks), {}
        least = -ANY_SCORE if recipe.min_left is None else recipe.min_left
        lower_bounds = found.lower_bound.tolist()
        for row, solved in checked_lines(self.rules, batch, decks, found, recipe.cutoff).items():
            if lower_bounds[row] >= least:
                number, name = batch.label(row)
                passed[indices[row]] = BankDeal(
                    number=number,
                    id=name,
                    cards=solved.cards,
                    score=solved.score if recipe.max_nodes else None,
                    best_score=proven_score(lower_bounds[row], solved.score),
                    solution=solved.solution,
                )
        may_pass = (found.lower_bound <= recipe.cutoff) & (found.upper_bound >= least)
        open_indices = (indices[row] for row in np.flatnonzero(may_pass).tolist())
        return Sifted(passed, [index for index in open_indices if index not in passed])

    def _search(self, decks: Decks) -> Findings:
        rules, recipe = self.rules, self.recipe
        if recipe.max_nodes is None:
            return family_of(rules).search(rules, decks, Query(recipe.cutoff))
        # Under a limit the query decides what is found, so this is the very one that `solve` asks.
        found = settle(rules, decks, Query(max_nodes=recipe.max_nodes))
        for cutoff in (recipe.cutoff, None if recipe.min_left is None else recipe.min_left - 1):
            if cutoff:  # `settle` has asked about 0.
                settle_verdicts(rules, decks, found, cutoff, recipe.max_nodes)
        return found

    def _with_grades(self, deals: Deals, decks: Decks) -> Deals:
        """Return the deals with a wanted grade."""
        aims = np.array([*_scores(deals.values())], np.int64) if self.recipe.aim else None
        player = Player(self.recipe.player or Player.PLANNER)
        grades = grade_if(self.rules, decks, self.wanted, aims, player)
        graded = zip(deals.items(), grades, strict=True)
        return {index: replace(deal, grade=grade) for (index, deal), grade in graded if grade}

    def _won_by_expert(self, deals: Deals) -> Deals:
        if not self.recipe.expert:
            return deals
        return {
            index: replace(deal, fair_solution=line)
            for index, deal in deals.items()
            if (line := checked_fair_line(self.rules, deal.cards)) is not None
        }

    def _with_points(self, deals: Deals) -> Deals:
        if not (self.rules.points and deals):
            return deals
        decks = to_decks([deal.cards for deal in deals.values()])
        lines = checked_points(self.rules, decks, self.recipe.max_nodes)
        return {
            index: replace(deal, has_points=True, **points_fields(line, self.recipe.max_nodes))
            for (index, deal), line in zip(deals.items(), lines, strict=True)
        }


@lru_cache(maxsize=4)
def _scores_are_cheap(rules: Rules) -> bool:
    """With as few tableaux as Golf has, a best score costs hardly more than a verdict."""
    columns = find_columns(rules.slots)
    tableaux = math.prod(len(column) + 1 for column in columns) if columns else math.inf
    return tableaux <= TABLEAUX_OF_GOLF and not rules.points


def _scores(deals: Iterable[BankDeal]) -> Iterable[int | None]:
    return (deal.best_score if deal.score is None else deal.score for deal in deals)
