"""Each effort has a budget, within which one of two methods may work a position's chances out.

Expectimax copes with any hidden card and rounds nothing, but only in a small position. Backward
induction copes with a whole deal, but only if the tableau is face up.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from golfsolve.solver.golf.expert.expectimax import (
    DRAW_MOVE,
    MOST_IN_NIBBLE,
    TOO_MUCH_WORK,
    UNKNOWN,
    WILD_MOVE,
    chance_after,
    new_tree,
)
from golfsolve.solver.golf.expert.induction.method import Induction, backward_induction
from golfsolve.solver.golf.expert.induction.rows import CERTAIN
from golfsolve.solver.golf.game import KNOWN_KEYS, legal_moves
from golfsolve.solver.golf.players.view import count_by_rank
from golfsolve.solver.golf.remainder import board_as_seen, cards_in_remainder
from golfsolve.solver.model.cards import UNSEEN, rank_of
from golfsolve.solver.model.deals.positions import cards_in_reach, unseen_cards
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.grading.chances import Calculation, Effort
from golfsolve.solver.model.moves import DRAW, WILD
from golfsolve.solver.model.rules.known_keys import unknown_keys
from golfsolve.solver.model.rules.rule_set import Rules


class Budget(NamedTuple):
    nodes: int
    """Expectimax gives up after this many."""
    largest_tried: int
    """If tableau cards times hidden cards exceeds this, expectimax would run out of nodes."""
    cells: float
    """Backward induction takes a beam rather than work out more cells than this."""
    short_stock: int
    short_stock_cells: float
    """With a short stock it may have this many, which is enough for any tableau of Golf."""

    def cells_for(self, view: Position) -> float:
        return self.short_stock_cells if len(view.stock) <= self.short_stock else self.cells


BUDGETS = {
    Effort.GAME: Budget(25_000, 80, 2e7, short_stock=10, short_stock_cells=6e8),
    Effort.ADVICE: Budget(400_000, 300, 5e8, short_stock=12, short_stock_cells=2.4e9),
    Effort.EXACT: Budget(3_200_000, 400, math.inf, short_stock=0, short_stock_cells=math.inf),
}


def calculate(rules: Rules, view: Position, effort: Effort) -> Calculation | None:
    if not any(view.tableau):  # The tableau had too few cards of the goal's rank.
        return Calculation({move.word: 0.0 for move in legal_moves(rules, view)})
    budget = BUDGETS[effort]
    # Induction is the quicker, and finds a whole run at once, but advice should not be rounded.
    if effort is not Effort.GAME and (found := expectimax(rules, view, BUDGETS[Effort.ADVICE])):
        return found
    if induction := backward_induction(rules, view, budget.cells_for(view)):
        return _calculations(view, induction)[0]
    return None if effort is Effort.ADVICE else expectimax(rules, view, budget)


def calculate_game(rules: Rules, views: Sequence[Position]) -> list[Calculation]:
    """One backward induction gives the chances at many positions of a game that has been played."""
    (first, *later), budget = views, BUDGETS[Effort.ADVICE]
    induction = backward_induction(rules, first, budget.cells_for(first), later)
    if induction and not induction.is_exact and (found := expectimax(rules, first, budget)):
        return [found]
    return _calculations(first, induction) if induction else []


def _calculations(view: Position, induction: Induction) -> list[Calculation]:
    chances, run, is_exact, later = induction
    first = Calculation(chances, run, is_exact, rounding=len(view.stock) / CERTAIN)
    return [first, *(first._replace(chances=each, run=()) for each in later)]


def expectimax(rules: Rules, view: Position, budget: Budget) -> Calculation | None:
    """Find each legal move's chance, or None if that takes too many nodes."""
    hidden = cards_in_reach(rules, view).count(UNSEEN)
    left = [slot for slot, card in enumerate(view.tableau) if card]
    if len(left) * hidden > budget.largest_tried or unknown_keys(rules, *KNOWN_KEYS):
        return None
    counts = count_by_rank(unseen_cards(rules, view))
    if max(view.tableau.count(UNSEEN), min(hidden, counts.max())) > MOST_IN_NIBBLE:
        return None
    board = board_as_seen(rules, view)
    in_play = cards_in_remainder(rules, view)
    ranks = np.array([UNKNOWN if card == UNSEEN else rank_of(card) for card in in_play], np.int64)
    tree, chances = new_tree(ranks, counts, budget.nodes), {}
    for word, places, _ in legal_moves(rules, view):
        move = left.index(places[0]) if places else {DRAW: DRAW_MOVE, WILD: WILD_MOVE}[word]
        chances[word] = chance_after(board, tree, move)
        if chances[word] == TOO_MUCH_WORK:
            return None
    return Calculation(chances)
