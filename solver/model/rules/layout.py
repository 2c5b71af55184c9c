"""Where the tableau's cards lie, and so what covers what.

Places are counted in half cards: a card is 2 wide and 2 tall. On a grid, it covers the cards
that it overlaps in the row before its own. Slots that are listed may cover one another freely.

    x  0 1 2 3
    y 0 .[ ].        the card at (1, 0) is covered by
    y 1 [ ][ ]       those at (0, 1) and (2, 1)
"""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import MISSING, dataclass, field, fields
from itertools import pairwise
from typing import Any

from golfsolve.solver.model.errors import InputError, quoted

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
    goal: bool = False
    """If any slot is a goal, the game is won when all the goal slots are empty."""
    plus: int = 0
    """A plus slot empties itself once it is uncovered, and adds this many cards to the stock."""
    locked_by: tuple[int, ...] = ()
    """These slots must be empty before this one can be played, but they do not cover it."""
    rotation: float = 0
    """Degrees clockwise about the card's centre. This and the keys below never affect play."""
    layer: int | None = None
    """Higher layers are drawn on top. With None, the covering decides."""
    user_id: int | float | str | None = None
    meta: Any = field(default=None, hash=False)


LABEL_KEYS = ("rotation", "layer", "user_id", "meta")
"""These keys of a slot have no effect on play."""
_DEFAULTS = {key.name: key.default for key in fields(Slot) if key.default is not MISSING}


def further_slot_keys(slot: Slot) -> dict[str, Any]:
    """Return the optional keys that a slot sets. Versions 1 and 2 of the formats have none."""
    return {key: vars(slot)[key] for key, unset in _DEFAULTS.items() if vars(slot)[key] != unset}


def slot_to_json(slot: Slot) -> dict[str, Any]:
    keys = {"x": slot.x, "y": slot.y, "covered_by": slot.covered_by, "face_down": slot.face_down}
    return {
        key: list(value) if isinstance(value, tuple) else deepcopy(value)
        for key, value in (keys | further_slot_keys(slot)).items()
    }


def slot_name(index: int, user_id: object) -> str:
    """Name a slot in a message, by its number and any id."""
    return str(index) if user_id is None else f"{index} (id {quoted(user_id)})"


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
    bare = tuple(Slot(slot.x, slot.y, slot.covered_by, slot.face_down) for slot in slots)
    try:
        return lay_out((slot.x, slot.y, slot.face_down) for slot in slots) == bare
    except InputError:
        return False


def buried_first(slots: Sequence[Slot]) -> list[int]:
    """Sort the slots topologically, each before all that cover it. A grid is in that order."""
    order: list[int] = []
    waiting = list(range(len(slots)))
    while waiting:
        covering = {cover for index in waiting for cover in slots[index].covered_by}
        lowest = next(index for index in waiting if index not in covering)
        waiting.remove(lowest)
        order.append(lowest)
    return order


def find_circle(waits_for: Sequence[Sequence[int]]) -> list[int]:
    """Return some slots that wait for one another in a circle, or none if there is no circle."""
    stuck = set(range(len(waits_for)))
    while free := {slot for slot in stuck if stuck.isdisjoint(waits_for[slot])}:
        stuck -= free
    # Each slot that is stuck waits for another, so a walk through them must come round.
    walk = sorted(stuck)[:1]
    while walk and walk[-1] not in walk[:-1]:
        walk.append(min(stuck.intersection(waits_for[walk[-1]])))
    return walk[walk.index(walk[-1]) : -1] if walk else []


def layers_of(slots: Sequence[Slot]) -> list[int]:
    """Measure the longest chain of cards beneath each slot."""
    layers = [0] * len(slots)
    for index in buried_first(slots):
        for cover in slots[index].covered_by:
            layers[cover] = max(layers[cover], layers[index] + 1)
    return layers


def drawing_order(slots: Sequence[Slot]) -> list[int]:
    """List the slots in the order in which to draw them, so that each lies on those before it."""
    depths = layers_of(slots)
    return sorted(range(len(slots)), key=lambda index: (slots[index].layer or 0, depths[index]))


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
