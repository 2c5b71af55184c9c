"""The geometry of listed slots: the user's units, overlaps, and a layout for slots with no places.

Places seed secret deals and the page's storage key, so the same file must give the same ones for
ever.
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from golfsolve.solver.model.rules.layout import CARD_WIDTH, GRID_SIZE, Slot, buried_first

Pair = tuple[Decimal, Decimal]
"""Coordinates stay decimal, because in floats 2.3 and 0.3 are less than 2 apart."""
DIGITS = 4
"""A place that is worked out, and not given, is rounded to this many decimals."""
CARD_SHAPE = 1.4
"""A card is this much taller than it is wide, unless `card_size` says otherwise."""
TOUCHING = 1e-9
"""Rotated cards that overlap by less than this share of a card's width only touch."""


class Units(NamedTuple):
    """A rule file gives its places in these units. By default they are half cards."""

    card_size: Pair | None = None
    y_up: bool = False

    @property
    def size(self) -> Pair:
        return self.card_size or (Decimal(CARD_WIDTH), Decimal(CARD_WIDTH))


class Card(NamedTuple):
    """This is where a card lies, in the file's units, but with `y` growing downwards."""

    x: Decimal
    y: Decimal
    rotation: float = 0


def in_half_cards(cards: Sequence[Card], units: Units) -> list[tuple[float, float]]:
    """Convert the places. A layout in other units, or one that reaches below 0, is moved over."""
    left, top = min(card.x for card in cards), min(card.y for card in cards)
    if units == Units():
        left, top = min(left, Decimal(0)), min(top, Decimal(0))
    places = [(float(card.x - left), float(card.y - top)) for card in cards]
    if units.card_size:
        width, height = (float(side) / CARD_WIDTH for side in units.card_size)
        places = [(round(x / width, DIGITS), round(y / height, DIGITS)) for x, y in places]
    return [(plain_number(x), plain_number(y)) for x, y in places]


def plain_number(value: float) -> float:
    return int(value) if float(value).is_integer() else value


def overlap_upright(one: Card, other: Card, units: Units) -> bool:
    width, height = units.size
    return abs(one.x - other.x) < width and abs(one.y - other.y) < height


def overlap(one: Card, other: Card, units: Units) -> bool:
    """Apply the separating axis test: two rectangles are apart if an edge of one parts them."""
    if not one.rotation % 180 and not other.rotation % 180:
        return overlap_upright(one, other, units)
    # From here on a length is in card widths, and a point is a complex number.
    width, height = units.size
    shape = float(height / width) if units.card_size else CARD_SHAPE
    apart = complex((one.x - other.x) / width, float((one.y - other.y) / height) * shape)
    angles = [math.radians(card.rotation) for card in (one, other)]
    across = [complex(math.cos(angle), math.sin(angle)) for angle in angles]
    edges = [*across, *(1j * shape * edge for edge in across)]

    def length_along(axis: complex, vector: complex) -> float:
        return abs((vector * axis.conjugate()).real) / abs(axis)

    return all(
        length_along(axis, apart) < sum(length_along(axis, edge) for edge in edges) / 2 - TOUCHING
        for axis in edges
    )


def automatic_places(slots: Sequence[Slot]) -> list[tuple[float, float]]:
    """Lay slots out by their covering alone, as peaks: each is centred above its covers."""
    rows = _rows(slots)
    xs = {slot: float(CARD_WIDTH * at) for at, slot in enumerate(_uncovered_in_order(slots))}
    for row in range(max(rows), -1, -1):
        members = [slot for slot in range(len(slots)) if rows[slot] == row]
        for slot in members:
            if covers := slots[slot].covered_by:
                xs[slot] = math.fsum(xs[cover] for cover in covers) / len(covers)
        free = 0.0
        for slot in sorted(members, key=xs.__getitem__):
            xs[slot] = max(xs[slot], free)
            free = xs[slot] + CARD_WIDTH
    squeeze = max(max(xs.values()) / (GRID_SIZE - 1), 1)
    return [(plain_number(round(xs[slot] / squeeze, DIGITS)), row) for slot, row in enumerate(rows)]


def _rows(slots: Sequence[Slot]) -> list[int]:
    """Stand the peaks on one base line, and put each other card just below all that it covers."""
    order, heights = buried_first(slots), [0] * len(slots)
    for slot in reversed(order):
        heights[slot] = max((heights[cover] + 1 for cover in slots[slot].covered_by), default=0)
    rows: dict[int, int] = {}
    for slot in order:
        row = rows.setdefault(slot, max(heights) - heights[slot])
        for cover in slots[slot].covered_by:
            rows[cover] = max(rows.get(cover, 0), row + 1)
    return [rows[slot] for slot in range(len(slots))]


def _uncovered_in_order(slots: Sequence[Slot]) -> list[int]:
    """List the uncovered slots in depth-first order, which keeps those of one peak together."""
    visited: list[int] = []
    waiting = buried_first(slots)[::-1]
    while waiting:
        if (slot := waiting.pop()) not in visited:
            visited.append(slot)
            waiting += reversed(slots[slot].covered_by)
    return [slot for slot in visited if not slots[slot].covered_by]
