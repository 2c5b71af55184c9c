"""The count bound is a relaxation: the most points if any card could be played at any time.

Every real line is a line of that easier game, so none gains more. There only three counts matter,
so dynamic programming solves it for all positions at once. What the stock and a goal may add
is left to `most_for_stock`. Wilds add nothing, and playing on past a goal only raises the bound.
"""

import numpy as np

from golfsolve.solver.compiled.bits import count_bits
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Board
from golfsolve.solver.golf.points.points_table import NEVER, PointsTable
from golfsolve.solver.model.findings import Numbers


def make_count_bound(board: Board, points_table: PointsTable, must_stay: int) -> Numbers:
    """Return the most points to come, indexed by cards left, peaks among them, and streak.

    `must_stay` is a number of cards that every line is known to leave.
    """
    for_card, for_peak = points_table.for_card, points_table.for_peak
    most = np.zeros((board.size + 1, len(for_peak), len(for_card)), np.int64)
    for cards in range(must_stay + 1, board.size + 1):
        after = most[cards - 1, :, 1:] + for_card[:-1] + points_table.clear * (cards == 1)
        after[cards:] = NEVER
        if cards > 1 and not board.plus:  # The last card covers nothing, so it is a peak.
            after[0] = NEVER
        most[cards, :, :-1] = np.maximum(after, 0)
        most[cards, 1:, :-1] = np.maximum(most[cards, 1:, :-1], after[:-1] + for_peak[1:, None])
        if board.stock_size + board.reserve:  # A draw starts the streak again, which may pay.
            most[cards] = np.maximum(most[cards], most[cards, :, :1] + min(points_table.draw, 0))
    return most


@inline
def most_by_counts(most: Numbers, points_table: PointsTable, left: int, streak: int) -> int:
    return int(most[count_bits(left), count_bits(left & points_table.peaks), streak])
