"""Where the tableau's cards lie, and so what covers what.

Places are counted in half cards: a card is 2 wide and 2 tall. On a grid, it covers the cards
that it overlaps in the row before its own. Slots that are listed may cover one another freely.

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
MOST_SLOTS = 63
"""A set of slots must fit a signed 64-bit mask."""


@dataclass(frozen=True)
class Slot:
    """One place of the tableau. A face-down card turns up once nothing covers it."""

    x: float
    y: float
    covered_by: tuple[int, ...]
    face_down: bool


def lay_out(places: Iterable[tuple[float, float, bool]]) -> tuple[Slot, ...]:
    """Make the slots, in slot order, from each card's `(x, y, face_down)` on a grid."""
    ordered = sorted(places, key=lambda place: (place[1], place[0]))
    check_size([(x, y) for x, y, _ in ordered])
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


def check_size(places: Sequence[tuple[float, float]]) -> None:
    if not 1 <= len(places) <= MOST_SLOTS:
        raise InputError(f"the layout has {len(places)} cards, but it needs 1 to {MOST_SLOTS}")
    if not all(0 <= x < GRID_SIZE and 0 <= y < GRID_SIZE for x, y in places):
        raise InputError(f"the layout must fit a grid of {GRID_SIZE} by {GRID_SIZE}")


def is_grid(slots: tuple[Slot, ...]) -> bool:
    """Whether the slots' places alone give their order and what covers what."""
    if not all(isinstance(slot.x, int) and isinstance(slot.y, int) for slot in slots):
        return False
    try:
        return lay_out((slot.x, slot.y, slot.face_down) for slot in slots) == slots
    except InputError:
        return False


def buried_first(slots: Sequence[Slot]) -> list[int]:
    """Sort the slots topologically, each before all that cover it. A grid is in that order."""
    order: list[int] = []
    waiting = list(range(len(slots)))
    while waiting:
        covering = {cover for index in waiting for cover in slots[index].covered_by}
        lowest = next((index for index in waiting if index not in covering), None)
        if lowest is None:
            circle = ", ".join(map(str, _circle(slots, waiting)))
            raise InputError(
                f"the covering goes in a circle, through slots {circle}: none can ever be uncovered"
            )
        waiting.remove(lowest)
        order.append(lowest)
    return order


def _circle(slots: Sequence[Slot], waiting: list[int]) -> list[int]:
    """Each waiting slot covers another, so a walk down through them must come round."""
    walk = [waiting[0]]
    while walk[-1] not in walk[:-1]:
        walk.append(next(index for index in waiting if walk[-1] in slots[index].covered_by))
    return walk[walk.index(walk[-1]) : -1]


def layers_of(slots: Sequence[Slot]) -> list[int]:
    """Measure the longest chain of cards beneath each slot. Higher layers are drawn on top."""
    layers = [0] * len(slots)
    for index in buried_first(slots):
        for cover in slots[index].covered_by:
            layers[cover] = max(layers[cover], layers[index] + 1)
    return layers


def column_places(heights: Sequence[int]) -> list[tuple[int, int]]:
    return [
        (column * CARD_WIDTH, row) for column, height in enumerate(heights) for row in range(height)
    ]


def find_columns(slots: Sequence[Slot]) -> tuple[tuple[int, ...], ...] | None:
    """List each column's slots, most buried first, or return None if the layout is not columns."""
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
