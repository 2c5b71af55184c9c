"""Rule files: the TOML that level designers write, read and printed."""

import json
import os
import re
import textwrap
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from golfsolve.solver.model.cards import DECK
from golfsolve.solver.model.errors import InputError, one_of, quoted, whole_number
from golfsolve.solver.model.layout import GRID_SIZE, Slot, column_places, find_columns, lay_out
from golfsolve.solver.model.rules import DEALT, EMPTY, Draw, Level, Rules
from golfsolve.solver.model.text import decode

LARGEST_FILE = 16 * 1024
KEYS = ("version", "name", "level", "draw", "waste", "stock", "columns", "grid", "face_down")
FACE_UP, FACE_DOWN, GAPS = "#", "?", ". "


def read_rule_file(path: str | os.PathLike[str]) -> Rules:
    try:
        with Path(path).open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        if len(content) > LARGEST_FILE:
            raise InputError(f"a rule file may have at most {LARGEST_FILE} bytes")
        return rules_from_settings({"name": Path(path).stem} | _parse_toml(decode(content)))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(re.sub(r"\r\n?", "\n", text))
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}") from None
    except RecursionError:
        raise InputError("its lists are nested too deeply") from None


def rules_from_settings(settings: Mapping[str, Any]) -> Rules:
    """Rules from a rule file's keys. The built-in variants are made here too."""
    if settings.get("version", 1) != 1:
        raise InputError(f"version {quoted(settings['version'])} needs a newer golfsolve")
    for key in settings:
        if key not in KEYS:
            raise InputError(f"unknown key {quoted(key)}: the keys are {', '.join(KEYS)}")
    slots = _slots(settings)
    waste = _waste(settings.get("waste", DEALT))
    spare = len(DECK) - len(slots) - (waste != EMPTY)
    return Rules(
        variant=settings["name"],
        level=one_of(Level, settings.get("level", Level.CLASSIC), "level"),
        draw=one_of(Draw, settings.get("draw", Draw.ANY), "draw rule"),
        waste=waste,
        stock=settings.get("stock", max(spare, 0)),
        slots=slots,
    )


def _waste(setting: Any) -> Any:
    if not isinstance(setting, str):
        return setting
    card = setting.upper().replace("10", "T")
    return card if card in DECK else setting.lower()


def _slots(settings: Mapping[str, Any]) -> tuple[Slot, ...]:
    if ("columns" in settings) == ("grid" in settings):
        raise InputError("give the layout as either columns or grid")
    places = _grid(settings["grid"]) if "grid" in settings else _columns(settings["columns"])
    hidden_rows = settings.get("face_down", False)
    if isinstance(hidden_rows, bool):
        hidden_rows *= GRID_SIZE
    whole_number(hidden_rows, "face_down, unless it is true or false,", 0)
    return lay_out((x, y, hidden or y < hidden_rows) for x, y, hidden in places)


def _columns(heights: object) -> list[tuple[int, int, bool]]:
    if not isinstance(heights, list):
        raise InputError(f"columns must be a list such as [5, 5, 5], not {quoted(heights)}")
    for height in heights:
        whole_number(height, "a column's height", 1, len(DECK))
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


def format_rule_file(rules: Rules) -> str:
    """A commented rule file that reads back as `rules`."""
    settings = [
        ("name", rules.variant, "any text"),
        ("level", rules.level, "classic, relaxed (kings and aces wrap) or strict"),
        ("draw", rules.draw, "any, or stuck (only when nothing can be played)"),
        ("waste", rules.waste, "dealt, empty (the first play is free) or a card such as AS"),
        ("stock", rules.stock, "cards beyond these stay out of play"),
    ]
    lines = [
        f"{f'{key} = {json.dumps(value, ensure_ascii=False)}':<22}  # {hint}"
        for key, value, hint in settings
    ]
    return "\n".join([*lines, "", *_format_layout(rules.slots), ""])


def _format_layout(slots: tuple[Slot, ...]) -> list[str]:
    heights = [len(column) for column in find_columns(slots) or ()]
    if heights and slots == _slots({"columns": heights}):
        return [f"columns = {heights}", "face_down = false  # true, or a number of buried rows"]
    width = max(slot.x for slot in slots) + 1
    rows = [[GAPS[0]] * width for _ in range(slots[-1].y + 1)]
    for slot in slots:
        rows[slot.y][slot.x] = FACE_DOWN if slot.face_down else FACE_UP
    return [
        f"# {FACE_UP} is a card and {FACE_DOWN} a face-down card. A character is half a card wide.",
        "# A card covers those in the row above that are at most one character away.",
        'grid = """',
        *("".join(row) for row in rows),
        '"""',
    ]
