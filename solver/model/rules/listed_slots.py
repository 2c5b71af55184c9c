"""A rule file's `slots`: each with its place, and with `covered_by` or a `layer`."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import combinations
from numbers import Integral, Real
from typing import Any

from golfsolve.solver.model.errors import LARGE, InputError, quoted, whole_number
from golfsolve.solver.model.rules.layout import CARD_WIDTH, Slot, buried_first, check_size

KEYS = ("x", "y", "face_down", "covered_by", "layer")
Place = tuple[Decimal, Decimal]
"""Coordinates stay decimal, because in floats 2.3 and 0.3 are less than 2 apart."""


def listed_slots(listed: object, face_down: bool) -> tuple[Slot, ...]:
    """Read the key `slots`. `face_down` is the default for a slot that has none of its own."""
    if not isinstance(listed, list | tuple):
        raise InputError(f"slots must be a list of slots, not {quoted(listed)}")
    check_size([(0, 0)] * len(listed))
    entries = [_entry(index, each) for index, each in enumerate(listed)]
    places = _places(entries)
    check_size([(float(x), float(y)) for x, y in places])
    if not any("covered_by" in entry for entry in entries):
        covers = _covers_by_layer(entries, places)
    elif any("layer" in entry for entry in entries):
        raise InputError("give the slots either covered_by or layer, not some of each")
    else:
        covers = [_covers(index, entry, len(entries)) for index, entry in enumerate(entries)]
    slots = tuple(
        Slot(_plain(x), _plain(y), over, bool(over and entry.get("face_down", face_down)))
        for entry, (x, y), over in zip(entries, places, covers, strict=True)
    )
    buried_first(slots)
    return slots


def _entry(index: int, entry: object) -> Mapping[str, Any]:
    if isinstance(entry, Slot):
        entry = vars(entry)
    if not isinstance(entry, Mapping):
        raise InputError(f"slot {index} must be a table with x and y, not {quoted(entry)}")
    for key in entry:
        if key not in KEYS:
            raise InputError(
                f"unknown key {quoted(key)} in slot {index}: the keys are {', '.join(KEYS)}"
            )
    if entry.get("face_down", False) not in (True, False):
        raise InputError(f"face_down of slot {index} must be true or false")
    return entry


def _places(entries: Sequence[Mapping[str, Any]]) -> list[Place]:
    """A layout that reaches below 0 is moved over."""
    xs, ys = (
        [_coordinate(entry.get(axis), f"{axis} of slot {i}") for i, entry in enumerate(entries)]
        for axis in "xy"
    )
    left, top = min(*xs, Decimal(0)), min(*ys, Decimal(0))
    return [(x - left, y - top) for x, y in zip(xs, ys, strict=True)]


def _coordinate(value: object, what: str) -> Decimal:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Decimal(whole_number(value, what, -LARGE))
    if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
        return Decimal(repr(float(value)))
    if value is None:
        raise InputError(f"{what} is missing")
    raise InputError(f"{what} must be a number of half cards, not {quoted(value)}")


def _plain(value: Decimal) -> float:
    return int(float(value)) if float(value).is_integer() else float(value)


def _covers(index: int, entry: Mapping[str, Any], size: int) -> tuple[int, ...]:
    covers = entry.get("covered_by", ())
    what = f"covered_by of slot {index}"
    if not isinstance(covers, list | tuple):
        raise InputError(f"{what} must be a list of slots, not {quoted(covers)}")
    return tuple(sorted({whole_number(cover, f"each of {what}", 0, size - 1) for cover in covers}))


def _covers_by_layer(
    entries: Sequence[Mapping[str, Any]], places: Sequence[Place]
) -> list[tuple[int, ...]]:
    layers = [
        whole_number(entry.get("layer", 0), f"layer of slot {index}", -LARGE)
        for index, entry in enumerate(entries)
    ]
    covers: list[list[int]] = [[] for _ in entries]
    for one, other in combinations(range(len(entries)), 2):
        if any(abs(a - b) >= CARD_WIDTH for a, b in zip(places[one], places[other], strict=True)):
            continue
        if layers[one] == layers[other]:
            raise InputError(
                f"slots {one} and {other} overlap, and both are in layer {layers[one]}: "
                f"move them {CARD_WIDTH} apart in x or y, or put one in a higher layer"
            )
        lower, higher = (one, other) if layers[one] < layers[other] else (other, one)
        covers[lower].append(higher)
    return [tuple(sorted(over)) for over in covers]
