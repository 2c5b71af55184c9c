"""The built-in games and their other names."""

import os
from collections.abc import Mapping
from itertools import islice
from typing import Any

from golfsolve.solver.model.cards import MOST_CARDS
from golfsolve.solver.model.errors import InputError, is_listing, name_among, one_of
from golfsolve.solver.model.rules.listed_slots import UNIT_KEYS
from golfsolve.solver.model.rules.options import TERMS, Draw, FamilyName, Level
from golfsolve.solver.model.rules.rule_file import read_settings
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.model.rules.settings import (
    LAYOUT_KEYS,
    OUTPUT_KEYS,
    foreign_keys,
    not_for,
    rules_from_settings,
)

THREE_PEAKS = """
...?.....?.....?
..?.?...?.?...?.?
.?.?.?.?.?.?.?.?.?
#.#.#.#.#.#.#.#.#.#
"""
PYRAMID = """
......#
.....#.#
....#.#.#
...#.#.#.#
..#.#.#.#.#
.#.#.#.#.#.#
#.#.#.#.#.#.#
"""

VARIANTS: dict[str, dict[str, Any]] = {
    "golf": {"columns": [5] * 7, "level": "classic"},
    "all-in-a-row": {"columns": [4] * 13, "waste": "empty", "level": "relaxed"},
    "black-hole": {"columns": [3] * 17, "waste": "AS", "level": "relaxed"},
    "tripeaks": {"grid": THREE_PEAKS, "level": "relaxed"},
    "pyramid": {"grid": PYRAMID, "family": "pyramid"},
}

OTHER_NAMES: dict[str, tuple[str, Level | None]] = {
    "queens-on-kings": ("golf", Level.CLASSIC),
    "putt-putt": ("golf", Level.RELAXED),
    "open-golf": ("all-in-a-row", None),
}


def rules(
    variant: str | None = None,
    level: str | None = None,
    draw: str | None = None,
    *,
    file: str | os.PathLike[str] | None = None,
    **keys: Any,
) -> Rules:
    """Return the rules of a built-in variant (Golf by default) or of a rule file.

    `level`, `draw` and any other key of a rule file replace the variant's or the file's own, as in
    `rules("pyramid", passes=1)`. With a layout, the keys need neither: `rules(columns=[4] * 6)`.
    """
    changes = {"level": level, "draw": draw, **keys}
    changes = _as_plain_data({key: value for key, value in changes.items() if value is not None})
    if file is not None:
        if variant is not None:
            raise InputError("give either a variant or a rule file, not both")
        return _changed(read_settings(file), changes)
    if variant is not None and changes.keys() >= OUTPUT_KEYS:
        return rules_from_settings({"variant": variant, **changes})
    if variant is None and changes.keys() & LAYOUT_KEYS:
        return rules_from_settings(changes)
    if variant is None:
        variant = one_of(FamilyName, changes.get("family", FamilyName.GOLF), "family").value
    return _changed(_built_in(variant, level), changes)


def _as_plain_data(value: Any) -> Any:
    """Convert arrays, ranges and NumPy's scalars to the types that a rule file has."""
    if getattr(value, "shape", None) == ():  # Reading a bank should not wait for NumPy to load.
        return value.item()
    if isinstance(value, Mapping):
        return {key: item if key == "meta" else _as_plain_data(item) for key, item in value.items()}
    if is_listing(value):
        return [_as_plain_data(item) for item in islice(value, MOST_CARDS + 1)]
    return value


def _changed(settings: dict[str, Any], changes: dict[str, Any]) -> Rules:
    family = one_of(FamilyName, (settings | changes).get("family", FamilyName.GOLF), "family")
    for key in foreign_keys(family, changes):
        raise not_for(family, f"`{key}`")
    replaced = {*LAYOUT_KEYS} if changes.keys() & LAYOUT_KEYS else set()
    if changes.keys() & {"columns", "grid"}:
        replaced |= {*UNIT_KEYS}
    if "deck" in changes:
        replaced |= {"decks", "jokers"}
    kept = {key: value for key, value in settings.items() if key not in replaced}
    return rules_from_settings(kept | changes)


def main_name(name: str) -> tuple[str, Level | None]:
    """Return the variant that a name means, and the level if the name implies one."""
    known = name_among([*VARIANTS, *OTHER_NAMES], name, "variant")
    return OTHER_NAMES.get(known, (known, None))


def _built_in(name: str, level: str | None) -> dict[str, Any]:
    variant, named_level = main_name(name)
    settings = {"name": variant, **VARIANTS[variant]}
    if named_level is not None:
        if level is not None and one_of(Level, level, "level") != named_level:
            raise InputError(
                f"{name} is {variant} at level {named_level}, not {level}: "
                f"use `variant` {variant} with `level` {level}"
            )
        settings["level"] = named_level
    return settings


def every_built_in(family: FamilyName | None = None) -> list[Rules]:
    """List each variant at each level, and under each draw rule where there is a choice."""
    return [
        rules(game.variant, level, draw)
        for game in map(rules, VARIANTS)
        if family in (None, game.family)
        for level in Level
        for draw in (Draw if game.stock and "draw" in TERMS[game.family].own_keys else [None])
    ]
