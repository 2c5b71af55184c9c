"""A bound from counts alone: the most points if any card could be played at any time.

Every real line is a line of that easier game, so none gains more. What the stock may add is left
to `most_for_stock`.
"""

import numpy as np

from golfsolve.solver.compiled.bits import count_bits
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Board
from golfsolve.solver.golf.points.points_table import NEVER, PointsTable
from golfsolve.solver.model.findings import Numbers


def most_by_counts(board: Board, tariff: PointsTable, must_stay: int) -> Numbers:
    """By the cards left, the peaks among them and the streak. `must_stay` cards never go."""
    most = np.zeros((board.size + 1, len(tariff.for_peak), len(tariff.for_card)), np.int64)
    for cards in range(must_stay + 1, board.size + 1):
        after = most[cards - 1, :, 1:] + tariff.for_card[:-1] + tariff.clear * (cards == 1)
        # Every card lies on a peak or is one, so the last card is a peak.
        after[: int(cards > 1)] = after[cards:] = NEVER
        by_peak = after[:-1] + tariff.for_peak[1:, None]
        most[cards, 1:, :-1] = np.maximum(np.maximum(after[1:], by_peak), 0)
        if board.stock_size:
            most[cards] = np.maximum(most[cards], most[cards, :, :1] + min(tariff.draw, 0))
    return most


@inline
def most_from(most: Numbers, tariff: PointsTable, left: int, streak: int) -> int:
    return int(most[count_bits(left), count_bits(left & tariff.peaks), streak])
