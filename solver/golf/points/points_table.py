"""This is the rules' points table as kernels take it."""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import at, count_bits
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.game import peak_slots
from golfsolve.solver.golf.moves import mask_of
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.points import run_points
from golfsolve.solver.model.rules.rule_set import Rules, has_goal

NEVER, UNBOUNDED = -(2**60), 2**60
"""These lie beyond any game's points, with room to add to them."""


class PointsTable(NamedTuple):
    for_card: Numbers
    """The points for a card, indexed by the streak before it: the cards played since a draw."""
    peaks: int
    """The slots that cover no other, apart from plus slots."""
    for_peak: Numbers
    """The further points for a peak, indexed by how many peaks are left before it goes."""
    draw: int
    clear: int
    """The bonus for a win, where that is the play of the tableau's last card. Otherwise 0."""
    for_goal: int
    """The bonus for a win, where a goal may end the game sooner. Otherwise 0."""
    stock_left: int
    first_streak: int
    """The streak at the search's root, which may be a position in mid-run."""


def make_points_table(rules: Rules, streak: int) -> PointsTable:
    points, peaks = rules.points, peak_slots(rules)
    assert points is not None
    in_turn = [*points.peaks, *[0] * len(peaks)][: len(peaks)]
    return PointsTable(
        for_card=np.array([run_points(points, n) for n in range(streak + len(rules.slots) + 1)]),
        peaks=mask_of(peaks),
        for_peak=np.array([0, *reversed(in_turn)]),
        draw=points.draw,
        clear=0 if has_goal(rules) else points.clear,
        for_goal=points.clear if has_goal(rules) else 0,
        stock_left=points.stock_left,
        first_streak=streak,
    )


@inline
def for_play(points_table: PointsTable, left: int, slot: int, streak: int) -> int:
    """Return the points for playing `slot` from `left`, which must leave the plus slots out.

    The bonuses for a goal and for the stock left are not included.
    """
    peaks = points_table.peaks
    for_peak = at(points_table.for_peak, count_bits(left & peaks)) * (peaks >> slot & 1)
    return at(points_table.for_card, streak) + for_peak + points_table.clear * (left == 1 << slot)


@inline
def most_for_stock(points_table: PointsTable, cards: int) -> int:
    """Return the most that a goal and so many stock cards can gain, each either drawn or left."""
    return max(points_table.for_goal, 0) + cards * max(
        0, points_table.draw, points_table.stock_left
    )
