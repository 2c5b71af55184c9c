"""Settings are a rule file's keys, whether they come from a file, a variant or Python."""

import textwrap
from collections.abc import Mapping
from typing import Any

from golfsolve.solver.model.errors import InputError, one_of, quoted, whole_number
from golfsolve.solver.model.rules.dealing import card_named, deck_from, fixed_from, order_from
from golfsolve.solver.model.rules.labels import meta_from
from golfsolve.solver.model.rules.layout import GRID_SIZE, MOST_SLOTS, Slot, column_places, lay_out
from golfsolve.solver.model.rules.listed_slots import UNIT_KEYS, listed_slots
from golfsolve.solver.model.rules.options import EMPTY, TERMS, FamilyName, Level
from golfsolve.solver.model.rules.points import points_from
from golfsolve.solver.model.rules.rule_set import Rules, check_length
from golfsolve.solver.model.rules.special_cards import goal_from

LAYOUT_KEYS = ("columns", "grid", "slots")
KEYS = (
    *("version", "name", "variant", "family", "level", "stock", *LAYOUT_KEYS, "face_down"),
    *("order", "fixed", *(key for terms in TERMS.values() for key in terms.own_keys)),
    *(*UNIT_KEYS, "meta"),
)
OUTPUT_KEYS = {"level", "draw", "waste", "stock", "slots"}
"""Every output's `rules` object has these keys, and `variant`."""
FACE_UP, FACE_DOWN, GAPS = "#", "?", ". \N{NO-BREAK SPACE}"


def rules_from_settings(settings: Mapping[str, Any]) -> Rules:
    """Make a rule set. This also reads `Rules.to_json`, whose `variant` is only a name."""
    if settings.get("version", 1) != 1:
        raise InputError(f"version {quoted(settings['version'])} needs a newer golfsolve")
    for key in settings:
        if key not in KEYS:
            raise InputError(
                f"unknown key {quoted(key)}: the keys are {', '.join(KEYS)}. "
                "Keys of your own go inside meta"
            )
    family = one_of(FamilyName, settings.get("family", FamilyName.GOLF), "family")
    name = settings.get("variant")
    if name != family and name in list(FamilyName) and not settings.keys() >= OUTPUT_KEYS:
        raise InputError(f'variant is only a name here: for that game, write family = "{name}"')
    defaults = TERMS[family].defaults
    for key in foreign_keys(family, settings):
        if key not in defaults or settings[key] != defaults[key]:
            raise not_for(family, key)
    chosen = {**defaults, **settings}
    slots, cards_in_slots = _layout(settings)
    deck, waste = deck_from(settings), _waste(chosen["waste"])
    rules = Rules(
        variant=settings.get("name", settings.get("variant", "custom")),
        level=settings.get("level", Level.CLASSIC),
        draw=chosen["draw"],
        waste=waste,
        stock=settings.get("stock", max(len(deck) - len(slots) - (waste != EMPTY), 0)),
        slots=slots,
        family=family,
        passes=chosen["passes"],
        stock_top=chosen["stock_top"],
        deck=deck,
        order=order_from(settings.get("order", range(len(deck))), len(deck)),
        fixed=fixed_from(settings.get("fixed", {}), len(deck), cards_in_slots),
        points=points_from(settings["points"]) if "points" in settings else None,
        wilds=settings.get("wilds", 0),
        goal=None if settings.get("goal") is None else goal_from(settings["goal"]),
        meta=meta_from(settings.get("meta"), "meta"),
    )
    check_length(rules)
    return rules


def foreign_keys(family: FamilyName, settings: Mapping[str, Any]) -> list[str]:
    others = (terms for name, terms in TERMS.items() if name is not family)
    return [key for terms in others for key in terms.own_keys if key in settings]


def not_for(family: FamilyName, key: str) -> InputError:
    return InputError(f"{key} is not an option of the {family} family")


def _waste(setting: Any) -> Any:
    return card_named(setting) or (setting.lower() if isinstance(setting, str) else setting)


def _layout(settings: Mapping[str, Any]) -> tuple[tuple[Slot, ...], dict[int, str]]:
    """Return the slots, and by slot the cards that they fix."""
    if sum(key in settings for key in LAYOUT_KEYS) != 1:
        raise InputError("give the layout as either columns or grid or slots")
    if "slots" in settings:
        return listed_slots(settings)
    for key in sorted(settings.keys() & UNIT_KEYS):
        raise InputError(f"{key} goes with slots, and not with columns or grid")
    hidden_rows = settings.get("face_down", False)
    places = _grid(settings["grid"]) if "grid" in settings else _columns(settings["columns"])
    if isinstance(hidden_rows, bool):
        hidden_rows *= GRID_SIZE
    hidden_rows = whole_number(hidden_rows, "face_down, unless it is true or false,", 0)
    return lay_out((x, y, hidden or y < hidden_rows) for x, y, hidden in places), {}


def _columns(heights: object) -> list[tuple[int, int, bool]]:
    if not isinstance(heights, list | tuple):
        raise InputError(f"columns must be a list such as [5, 5, 5], not {quoted(heights)}")
    heights = [whole_number(height, "a column's height", 1, MOST_SLOTS) for height in heights]
    if sum(heights) > MOST_SLOTS:  # Laying them all out first could take minutes.
        raise InputError(f"the layout has {sum(heights)} cards, but it needs 1 to {MOST_SLOTS}")
    return [(x, y, False) for x, y in column_places(heights)]


def _grid(picture: object) -> list[tuple[int, int, bool]]:
    if not isinstance(picture, str):
        raise InputError(f"grid must be text in triple quotes, not {quoted(picture)}")
    places = []
    for y, row in enumerate(textwrap.dedent(picture).strip("\n").split("\n")):
        for x, mark in enumerate(row.rstrip()):
            if mark in (FACE_UP, FACE_DOWN):
                places.append((x, y, mark == FACE_DOWN))
            elif mark not in GAPS:
                raise InputError(
                    f"row {y + 1} of the grid has {quoted(mark)}: use {FACE_UP} for a card, "
                    f"{FACE_DOWN} for a face-down card, and dots or spaces for gaps"
                )
    return places
