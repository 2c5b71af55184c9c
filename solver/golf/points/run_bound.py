"""The run bound is a relaxation: the most points if a draw could bring up any card.

A run is the plays between two draws. In the easier game the runs are the deal's real ones, but a
new one may open with any uncovered card. Dynamic programming over all the layout's tableaux, the
emptiest first, gives two numbers for each play from each tableau:

    most      no line that opens a run with this play gains more
    longest   no run from this play has more cards

A run that is under way gains what the same cards would from a streak of 0, and then some more
that depends only on the streak and on how many cards follow. So the two bound it at any streak.
What the stock and a goal may add is left to `most_for_stock`, and playing on past a goal only
raises the bound. A wild lets a run go on with any card, so there are such numbers for each count of
wilds held.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, count_bits, lowest_bit, only_lowest, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Ranks
from golfsolve.solver.golf.points.points_table import PointsTable, for_play
from golfsolve.solver.golf.tableaux import Tableaux
from golfsolve.solver.model.findings import Numbers


class RunBound(NamedTuple):
    tableaux: Tableaux
    for_streak: Numbers
    """For a streak and a length, the most that the streak adds to a run of up to that length."""
    most: Numbers
    """This and the next two have a row for each number of wilds held."""
    longest: NDArray[np.uint8]
    most_after_draw: Numbers
    """For each tableau, the most points to come from a streak of 0."""


def new_run_bound(tableaux: Tableaux, points_table: PointsTable, wilds: int) -> RunBound:
    streaks = len(points_table.for_card)
    for_run = np.concatenate([[0], points_table.for_card.cumsum()])
    for_streak = np.zeros((streaks, streaks + 1), np.int64)
    for streak in range(streaks):
        added = for_run[streak + 1 :] - for_run[streak] - for_run[1 : len(for_run) - streak]
        for_streak[streak, 1 : len(added) + 1] = np.maximum.accumulate(added)
    plays = (wilds + 1, len(tableaux.leads_to))
    return RunBound(
        tableaux,
        for_streak,
        most=np.zeros(plays, np.int64),
        longest=np.zeros(plays, np.uint8),
        most_after_draw=np.zeros((wilds + 1, len(tableaux.left)), np.int64),
    )


@inline
def play_of(tableaux: Tableaux, tableau: int, slot: int) -> int:
    earlier_slots = at(tableaux.uncovered, tableau) & (1 << slot) - 1
    return at(tableaux.first_play, tableau) + count_bits(earlier_slots)


@inline
def most_by_runs(bound: RunBound, wilds: int, play: int, streak: int) -> int:
    """Return an upper bound on the points from this play on, made at this streak."""
    longest = at(bound.longest[wilds], play)
    return at(bound.most[wilds], play) + int(bound.for_streak[streak, longest])


@inline
def fill_run_bound(bound: RunBound, points_table: PointsTable, ranks: Ranks, wilds: int) -> None:
    """Work out one deal's rows for so many wilds. Those for fewer must be filled in already."""
    tableaux, play, after_draw = bound.tableaux, 0, bound.most_after_draw[wilds]
    for tableau in range(1, len(tableaux.left)):
        slots, best_play = at(tableaux.uncovered, tableau), 0
        while slots:
            slot, after = lowest_bit(slots), at(tableaux.leads_to, play)
            # After the play, the line stops, draws, or goes on with the run.
            most, longest = max(0, at(after_draw, after) + min(points_table.draw, 0)), 0
            fitting = at(ranks.playable_on, at(ranks.at, slot))
            going_on = at(tableaux.uncovered, after) & (-1 if wilds else fitting)
            while going_on:
                following = play_of(tableaux, after, lowest_bit(going_on))
                held = wilds - (only_lowest(going_on) & fitting == 0) if wilds else 0
                most = max(most, most_by_runs(bound, held, following, 1))
                longest = max(longest, at(bound.longest[held], following))
                going_on = without_lowest(going_on)
            most += for_play(points_table, at(tableaux.left, tableau), slot, 0)
            bound.most[wilds, play], bound.longest[wilds, play] = most, longest + 1
            slots, best_play, play = without_lowest(slots), max(best_play, most), play + 1
        after_draw[tableau] = best_play
