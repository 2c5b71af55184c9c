"""A table of points as kernels take it."""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import at, count_bits
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Board, mask_of
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.points import Points, run_points

NEVER, UNBOUNDED = -(2**60), 2**60
"""Beyond any game's points, with room to add to them."""


class PointsTable(NamedTuple):
    for_card: Numbers
    """By the streak before it."""
    peaks: int
    """The slots that cover no other."""
    for_peak: Numbers
    """By how many peaks are left before it goes."""
    draw: int
    clear: int
    stock_left: int
    first_streak: int


def make_tariff(points: Points, board: Board, streak: int) -> PointsTable:
    peaks = [slot for slot in range(board.size) if not board.covers[slot]]
    in_turn = [*points.peaks, *[0] * len(peaks)][: len(peaks)]
    return PointsTable(
        for_card=np.array([run_points(points, n) for n in range(streak + board.size + 1)]),
        peaks=mask_of(peaks),
        for_peak=np.array([0, *reversed(in_turn)]),
        draw=points.draw,
        clear=points.clear,
        stock_left=points.stock_left,
        first_streak=streak,
    )


@inline
def for_play(tariff: PointsTable, left: int, slot: int, streak: int) -> int:
    """The points for playing `slot` from the tableau `left`, but for the stock that is spared."""
    for_peak = at(tariff.for_peak, count_bits(left & tariff.peaks)) * (tariff.peaks >> slot & 1)
    return at(tariff.for_card, streak) + for_peak + tariff.clear * (left == 1 << slot)


@inline
def most_for_stock(tariff: PointsTable, cards: int) -> int:
    """No more than this is gained by so many cards of the stock, each drawn or left."""
    return cards * max(0, tariff.draw, tariff.stock_left)
