"""Rule files are read from TOML or JSON, and written as TOML."""

import json
import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from golfsolve.solver.model.errors import InputError, shown
from golfsolve.solver.model.rules.dealing import order_in_words
from golfsolve.solver.model.rules.layout import (
    Slot,
    column_places,
    find_columns,
    further_slot_keys,
    is_grid,
    lay_out,
    slot_to_json,
)
from golfsolve.solver.model.rules.options import TERMS, FamilyName
from golfsolve.solver.model.rules.rule_set import Rules, further_keys
from golfsolve.solver.model.rules.settings import FACE_DOWN, FACE_UP, GAPS, rules_from_settings
from golfsolve.solver.model.text import decode, each_key_once

LARGEST_TOML = 16 * 1024
"""TOML files are kept small, as Python's reader takes quadratic time on a long dotted key."""
LARGEST_FILE = 256 * 1024

_TEXT_OR_ODD_SPACE = re.compile(
    r"""(\"{3}.*?\"{3}|'{3}.*?'{3}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*)|[\xa0\u2007\u202f]""",
    re.DOTALL,
)
HINTS = {
    "name": "any text",
    "draw": "any, or stuck (only when nothing can be played)",
    "waste": "dealt, empty (the first play is free) or a card such as AS",
    "stock": "cards beyond these stay out of play",
    "passes": "times through the stock",
    "stock_top": "up (its next card can be played) or down",
    "order": "the shuffled deck's places, in slot order",
    "fixed": "by place in the deal, from 0",
    "wilds": "jokers in the player's hand",
    "goal": "play this many tableau cards of this rank to win",
}
LEVEL_HINTS = {
    FamilyName.GOLF: "classic, relaxed (kings and aces wrap) or strict",
    FamilyName.PYRAMID: "classic, relaxed (a card pairs with its cover) or strict (all cards)",
}


def read_settings(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Return a rule file's keys, after checking that they make a rule set."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
        settings = _parse(content)
        if "variant" not in settings:
            settings.setdefault("name", Path(path).stem)
        rules_from_settings(settings)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return settings


def _parse(content: bytes) -> dict[str, Any]:
    text = decode(content) if len(content) <= LARGEST_FILE else ""
    is_json = text.lstrip().startswith("{")
    if len(content) > LARGEST_TOML and not is_json:
        raise InputError(
            f"a rule file may have at most {LARGEST_TOML} bytes, or {LARGEST_FILE} in JSON"
        )
    text = with_plain_spaces(text)
    try:
        return json.loads(text, object_pairs_hook=each_key_once) if is_json else tomllib.loads(text)
    except ValueError as error:
        form = "JSON" if is_json else "TOML (nor JSON, which starts with {)"
        raise InputError(f"not valid {form}: {error}") from None
    except RecursionError:
        raise InputError("its lists are nested too deeply") from None


def with_plain_spaces(text: str) -> str:
    """Mend the line ends, and the no-break spaces outside quotes, of TOML pasted from the web."""
    return _TEXT_OR_ODD_SPACE.sub(lambda found: found[1] or " ", re.sub(r"\r\n?", "\n", text))


def format_rule_file(rules: Rules) -> str:
    """Write a rule file that reads back as `rules`: TOML with comments, or else JSON."""
    text = _as_toml(rules)
    # TOML has no null, and its files must be small.
    with suppress(InputError, UnicodeEncodeError):
        _parse(text.encode())
        return text
    return json.dumps(rules.to_json()) + "\n"


def _as_toml(rules: Rules) -> str:
    own_keys = TERMS[rules.family].own_keys
    own: dict[str, Any] = {key: getattr(rules, key) for key in ("draw", "waste") if key in own_keys}
    settings: dict[str, Any] = {
        "name": rules.variant,
        "level": rules.level,
        **own,
        "stock": rules.stock,
    }
    settings |= further_keys(rules)
    settings.pop("points", None)
    if rules.order:
        settings["order"] = order_in_words(rules.order)
    hints = HINTS | {"level": LEVEL_HINTS[rules.family]}
    lines = [
        f"{_pair(key, value):<22}  # {hints[key]}" if key in hints else _pair(key, value)
        for key, value in settings.items()
    ]
    lines += ["", *_format_layout(rules.slots)]
    if rules.points:
        lines += ["", "[points]", *(_pair(*item) for item in rules.points.to_json().items())]
    return "\n".join([*lines, ""])


def _pair(key: str, value: object) -> str:
    name = key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml(key)
    return f"{name} = {_toml(value)}"


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pair(*item) for item in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return shown(json.dumps(value, ensure_ascii=False))


def _format_layout(slots: tuple[Slot, ...]) -> list[str]:
    if not is_grid(slots) or any(map(further_slot_keys, slots)):
        listed = [f"  {_toml(slot_to_json(slot))},  # {at}" for at, slot in enumerate(slots)]
        return ["slots = [", *listed, "]"]
    heights = [len(column) for column in find_columns(slots) or ()]
    if heights and slots == lay_out((x, y, False) for x, y in column_places(heights)):
        return [f"columns = {heights}", "face_down = false  # true, or a number of buried rows"]
    width = int(max(slot.x for slot in slots)) + 1
    rows = [[GAPS[0]] * width for _ in range(int(slots[-1].y) + 1)]
    for slot in slots:
        rows[int(slot.y)][int(slot.x)] = FACE_DOWN if slot.face_down else FACE_UP
    return [
        f"# {FACE_UP} is a card and {FACE_DOWN} a face-down card. A character is half a card wide.",
        "# A card covers those in the row above that are at most one character away.",
        'grid = """',
        *("".join(row) for row in rows),
        '"""',
    ]
