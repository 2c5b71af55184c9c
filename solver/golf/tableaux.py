"""Every tableau that a layout can come to, and the plays between them, whatever the cards are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, at, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import kernel
from golfsolve.solver.golf.moves import Board
from golfsolve.solver.model.findings import Numbers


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
    """Return all the tableaux of a layout, or none if there are more than `at_most`.

    The plus slots are left out of the masks, as the other slots decide which of them are empty.
    """
    left = np.zeros(1, np.int64)
    for slot in np.argsort(np.bitwise_count(board.under)):
        if board.adds[slot]:
            continue
        lies_on = board.under[slot] & ~board.plus
        left = np.concatenate([left, left[left & lies_on == lies_on] | 1 << slot])
        left = left[: len(left) * (len(left) <= at_most)]
    left.sort()
    uncovered = np.zeros_like(left)
    _find_uncovered(left, board.over, uncovered)
    counts = np.bitwise_count(uncovered)
    first_play = counts.cumsum(dtype=np.int32) - counts
    tableaux = Tableaux(left, uncovered, first_play, np.empty(counts.sum(), np.int32))
    _connect(tableaux, np.zeros(board.size, np.int64))
    return tableaux


@kernel("the list of tableaux")
def _find_uncovered(left: Masks, covered_by: Masks, uncovered: Masks) -> None:
    for slot in range(len(covered_by)):
        card, with_covers = 1 << slot, 1 << slot | covered_by[slot]
        for index in range(len(left)):
            uncovered[index] |= card if left[index] & with_covers == card else 0


@kernel("the plays between tableaux")
def _connect(tableaux: Tableaux, cursors: Numbers) -> None:
    """Fill `leads_to`. The tableaux that one slot leads to rise too, so no search is needed."""
    play = 0
    for index in range(len(tableaux.left)):
        slots = tableaux.uncovered[index]
        while slots:
            slot = lowest_bit(slots)
            cursor = at(cursors, slot)
            while at(tableaux.left, cursor) != tableaux.left[index] ^ 1 << slot:
                cursor += 1
            cursors[slot] = tableaux.leads_to[play] = cursor
            play, slots = play + 1, without_lowest(slots)
