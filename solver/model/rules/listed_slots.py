"""A rule file's `slots`, with the keys `card_size` and `y_up` that give their units."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from numbers import Integral, Real
from typing import Any

from golfsolve.solver.model.cards import MOST_CARDS
from golfsolve.solver.model.errors import LARGE, InputError, quoted, whole_number
from golfsolve.solver.model.rules import placing
from golfsolve.solver.model.rules.dealing import card_from
from golfsolve.solver.model.rules.labels import UserId, meta_from, user_id_from
from golfsolve.solver.model.rules.layout import (
    GRID_SIZE,
    Slot,
    check_size,
    slot_name,
    slot_to_json,
)
from golfsolve.solver.model.rules.placing import Card, Units, plain_number
from golfsolve.solver.model.rules.special_cards import SPECIAL_SLOT_KEYS, check_special_slots

UNIT_KEYS = ("card_size", "y_up")
VERSION_1_KEYS = ("x", "y", "face_down", "covered_by", "layer")
KEYS = (*VERSION_1_KEYS, "rotation", "card", *SPECIAL_SLOT_KEYS, "id", "user_id", "meta")
SHORTEST_SIDE, LONGEST_SIDE = Decimal("1e-6"), Decimal("1e9")
GIVE_CARD_SIZE = "give card_size = [width, height]"


class Entry:
    """An entry is one slot as the file has it. Its methods read one key each, or name the fault."""

    def __init__(self, index: int, given: object) -> None:
        if isinstance(given, Slot):
            given = slot_to_json(given)
        if not isinstance(given, Mapping):
            raise InputError(f"slot {index} must be a table with x and y, not {quoted(given)}")
        for key in given:
            if key not in KEYS:
                raise InputError(
                    f"unknown key {quoted(key)} in slot {index}: the keys are {', '.join(KEYS)}. "
                    "Keys of your own go inside meta"
                )
        # Many programs write null for what a slot lacks.
        self.keys: dict[str, Any] = {key: each for key, each in given.items() if each is not None}
        if "id" in self.keys and "user_id" in self.keys:
            raise InputError(f"give slot {index} either id or user_id")
        self.user_id: UserId | None = None
        for key in self.keys.keys() & {"id", "user_id"}:
            self.user_id = user_id_from(self.keys[key], f"{key} of slot {index}")
        self.name = slot_name(index, self.user_id)

    def what(self, key: str) -> str:
        return f"{key} of slot {self.name}"

    def flag(self, key: str, default: bool = False) -> bool:
        if self.keys.get(key, default) not in (True, False):
            raise InputError(f"{self.what(key)} must be true or false")
        return bool(self.keys.get(key, default))

    def whole(self, key: str, low: int, high: int = LARGE) -> int:
        return whole_number(self.keys.get(key, 0), self.what(key), low, high)

    def number(self, key: str, default: int | None = None) -> Decimal:
        return _number(self.keys.get(key, default), self.what(key))

    def rotation(self) -> float:
        return plain_number(math.fmod(self.number("rotation", 0), 360))

    def slots(self, key: str, slot_with_id: Mapping[UserId, int], size: int) -> tuple[int, ...]:
        """Read a list of other slots, which are named by their ids if they have any."""
        names, each = self.keys.get(key, ()), f"each of {self.what(key)}"
        if not isinstance(names, list | tuple):
            raise InputError(f"{self.what(key)} must be a list of slots, not {quoted(names)}")
        if not slot_with_id:
            return tuple(sorted({whole_number(name, each, 0, size - 1) for name in names}))
        for name in names:
            if user_id_from(name, each) not in slot_with_id:
                raise InputError(f"{self.what(key)} has the unknown id {quoted(name)}")
        return tuple(sorted({slot_with_id[name] for name in names}))


def listed_slots(settings: Mapping[str, Any]) -> tuple[tuple[Slot, ...], dict[int, str]]:
    """Return the slots, and by slot the cards that they fix."""
    listed, face_down = settings["slots"], settings.get("face_down", False)
    if not isinstance(face_down, bool):
        raise InputError("with slots, face_down must be true or false")
    if not isinstance(listed, list | tuple):
        raise InputError(f"slots must be a list of slots, not {quoted(listed)}")
    check_size([(0, 0)] * len(listed))
    entries = [Entry(index, each) for index, each in enumerate(listed)]
    fixed = {
        index: card_from(entry.keys["card"], entry.what("card"))
        for index, entry in enumerate(entries)
        if "card" in entry.keys
    }
    return _slots(entries, _units(settings), face_down), fixed


def _slots(entries: Sequence[Entry], units: Units, face_down: bool) -> tuple[Slot, ...]:
    given = {key for entry in entries for key in entry.keys}
    has_lists, slot_with_id = "covered_by" in given, _slots_by_id(entries)
    cards = [] if has_lists and not given & {"x", "y"} else _cards(entries, units)
    places = _places(cards, units) if cards else []
    if has_lists:
        covers = [entry.slots("covered_by", slot_with_id, len(entries)) for entry in entries]
    else:
        covers = _covers_by_layer(entries, cards, units)
        # Version 1 took layers that cover nothing, so a file with only its keys must still load.
        if not units.card_size and (units.y_up or given.difference(VERSION_1_KEYS)):
            _check_layers_meet(entries, covers)
    # A covering that comes from the layers already gives their drawing order.
    keeps_layers = has_lists and "layer" in given
    slots = [
        Slot(
            x=0,
            y=0,
            covered_by=over,
            face_down=entry.flag("face_down", face_down) and bool(over),
            goal=entry.flag("goal"),
            plus=entry.whole("plus", 0, MOST_CARDS),
            locked_by=entry.slots("locked_by", slot_with_id, len(entries)),
            rotation=entry.rotation(),
            layer=entry.whole("layer", -LARGE) if keeps_layers else None,
            user_id=entry.user_id,
            meta=meta_from(entry.keys.get("meta"), entry.what("meta")),
        )
        for entry, over in zip(entries, covers, strict=True)
    ]
    check_special_slots(slots)
    placed = zip(slots, places or placing.automatic_places(slots), strict=True)
    return tuple(replace(slot, x=x, y=y) for slot, (x, y) in placed)


def _units(settings: Mapping[str, Any]) -> Units:
    size, y_up = settings.get("card_size"), settings.get("y_up", False)
    if not isinstance(y_up, bool):
        raise InputError(f"y_up must be true or false, not {quoted(y_up)}")
    if size is None:
        return Units(None, y_up)
    if isinstance(size, list | tuple) and len(size) == 2:
        width, height = (_number(side, "each of card_size") for side in size)
        if all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (width, height)):
            return Units((width, height), y_up)
    raise InputError(
        f"card_size must be a card's width and height, such as [100, 140], not {quoted(size)}"
    )


def _slots_by_id(entries: Sequence[Entry]) -> dict[UserId, int]:
    slot_with_id: dict[UserId, int] = {}
    if any("id" in entry.keys for entry in entries):
        for index, entry in enumerate(entries):
            if "id" not in entry.keys:
                raise InputError(f"slot {index} has no id: give every slot one, or none")
            if (first := slot_with_id.setdefault(entry.keys["id"], index)) != index:
                raise InputError(f"slots {first} and {index} have one id, {quoted(entry.user_id)}")
    return slot_with_id


def _cards(entries: Sequence[Entry], units: Units) -> list[Card]:
    down = -1 if units.y_up else 1
    return [Card(each.number("x"), down * each.number("y"), each.rotation()) for each in entries]


def _places(cards: Sequence[Card], units: Units) -> list[tuple[float, float]]:
    places = placing.in_half_cards(cards, units)
    if (reach := max(map(max, places))) >= GRID_SIZE:
        advice = f"if x and y are pixels, {GIVE_CARD_SIZE}"
        raise InputError(
            f"the layout must fit a grid of {GRID_SIZE} by {GRID_SIZE} half cards, and reaches "
            f"{float(reach):g}: {'is card_size too small?' if units.card_size else advice}"
        )
    return places


def _number(value: object, what: str) -> Decimal:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Decimal(whole_number(value, what, -LARGE))
    if isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
        return Decimal(repr(float(value)))
    if value is None:
        raise InputError(f"{what} is missing")
    raise InputError(f"{what} must be a number, not {quoted(value)}")


def _covers_by_layer(
    entries: Sequence[Entry], cards: Sequence[Card], units: Units
) -> list[tuple[int, ...]]:
    layers = [entry.whole("layer", -LARGE) for entry in entries]
    covers: list[list[int]] = [[] for _ in entries]
    for one, other in combinations(range(len(entries)), 2):
        if not placing.overlap(cards[one], cards[other], units):
            continue
        if layers[one] != layers[other]:
            lower, higher = (one, other) if layers[one] < layers[other] else (other, one)
            covers[lower].append(higher)
        # Neighbours in a fan overlap only by their rotation, and neither covers the other.
        elif placing.overlap_upright(cards[one], cards[other], units):
            advice = f". If x and y are not in half cards, {GIVE_CARD_SIZE}"
            raise InputError(
                f"slots {entries[one].name} and {entries[other].name} overlap, and both are in "
                f"layer {layers[one]}: move them {units.size[0]} apart in x or {units.size[1]} "
                f"in y, or put one in a higher layer{'' if units.card_size else advice}"
            )
    return [tuple(sorted(over)) for over in covers]


def _check_layers_meet(entries: Sequence[Entry], covers: Sequence[tuple[int, ...]]) -> None:
    """Pixels that are read as half cards put every card far from all the others."""
    if not any(covers) and len({entry.whole("layer", -LARGE) for entry in entries}) > 1:
        raise InputError(
            "the slots lie in several layers, but in half cards none covers another: "
            f"if x and y are pixels, {GIVE_CARD_SIZE}"
        )
