"""Every tableau that a layout can come to, and the plays between them, whatever the cards are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks
from golfsolve.solver.golf.moves import Board


class Tableaux(NamedTuple):
    """The tableaux are sorted by `left`, so each comes after all those that it leads to."""

    left: Masks
    """For each tableau, the slots that still hold a card."""
    uncovered: Masks
    first_play: NDArray[np.int32]
    """For each tableau, the number of its first play. It has one for each uncovered slot."""
    leads_to: NDArray[np.int32]
    """For each play, the index of the tableau after it."""


def list_tableaux(board: Board, at_most: int) -> Tableaux:
    """Return all the tableaux of a layout, or none if there are more than `at_most`."""
    left = np.zeros(1, np.int64)
    for slot in np.argsort(np.bitwise_count(board.under)):
        lies_on = board.covers[slot]
        left = np.concatenate([left, left[left & lies_on == lies_on] | 1 << slot])
        left = left[: len(left) * (len(left) <= at_most)]
    left.sort()
    slots = range(board.size)
    free = [np.flatnonzero(left & (board.covered_by[s] | 1 << s) == 1 << s) for s in slots]
    uncovered = np.zeros_like(left)
    for slot in slots:
        uncovered[free[slot]] |= 1 << slot
    counts = np.bitwise_count(uncovered)
    first_play = counts.cumsum(dtype=np.int32) - counts
    leads_to, following = np.zeros(counts.sum(), np.int32), first_play.copy()
    for slot in slots:
        leads_to[following[free[slot]]] = left.searchsorted(left[free[slot]] ^ 1 << slot)
        following[free[slot]] += 1
    return Tableaux(left, uncovered, first_play, leads_to)
