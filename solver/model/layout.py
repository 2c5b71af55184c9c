"""Where the tableau's cards lie, and so what covers what.

Places are counted in half cards: a card is 2 wide and 2 tall. It covers the cards that it
overlaps in the row before its own.

    x  0 1 2 3
    y 0 .[ ].        the card at (1, 0) is covered by
    y 1 [ ][ ]       those at (0, 1) and (2, 1)
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from golfsolve.solver.model.errors import InputError

CARD_WIDTH = 2
GRID_SIZE = 120


@dataclass(frozen=True)
class Slot:
    """One place of the tableau. A face-down card turns up once nothing covers it."""

    x: int
    y: int
    covered_by: tuple[int, ...]
    face_down: bool


def lay_out(places: Iterable[tuple[int, int, bool]]) -> tuple[Slot, ...]:
    """Slots in slot order, from each card's `(x, y, face_down)`."""
    ordered = sorted(places, key=lambda place: (place[1], place[0]))
    if not 1 <= len(ordered) <= 52:
        raise InputError(f"the layout has {len(ordered)} cards, but it needs 1 to 52 (one deck)")
    if not all(0 <= x < GRID_SIZE and 0 <= y < GRID_SIZE for x, y, _ in ordered):
        raise InputError(f"the layout must fit a grid of {GRID_SIZE} by {GRID_SIZE}")
    for (x, y, _), (next_x, next_y, _) in pairwise(ordered):
        if y == next_y and next_x - x < CARD_WIDTH:
            raise InputError(
                f"the cards at places {x + 1} and {next_x + 1} of row {y + 1} overlap each other, "
                "so neither can ever be uncovered: leave a gap between them"
            )
    slots = []
    for x, y, face_down in ordered:
        covered_by = tuple(
            index
            for index, (other_x, other_y, _) in enumerate(ordered)
            if other_y == y + 1 and abs(other_x - x) < CARD_WIDTH
        )
        slots.append(Slot(x, y, covered_by, face_down and bool(covered_by)))
    return tuple(slots)


def column_places(heights: Sequence[int]) -> list[tuple[int, int]]:
    return [
        (column * CARD_WIDTH, row) for column, height in enumerate(heights) for row in range(height)
    ]


def find_columns(slots: Sequence[Slot]) -> tuple[tuple[int, ...], ...] | None:
    """Each column's slots, most buried first; None unless the layout is separate columns."""
    covering = [index for slot in slots for index in slot.covered_by]
    if len(set(covering)) < len(covering) or any(len(slot.covered_by) > 1 for slot in slots):
        return None
    deepest = [index for index in range(len(slots)) if index not in covering]
    columns = []
    for index in sorted(deepest, key=lambda index: (slots[index].x, slots[index].y)):
        column = [index]
        while slots[column[-1]].covered_by:
            column += slots[column[-1]].covered_by
        columns.append(tuple(column))
    return tuple(columns)
