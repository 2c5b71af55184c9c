"""A points table rewards streaks, peaks and wins, and may charge for draws."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from golfsolve.solver.model.errors import InputError, name_among, quoted, whole_number
from golfsolve.solver.model.rules.layout import MOST_SLOTS

MOST_POINTS = 10**12
"""No entry is larger, so that any game's total is exact in JavaScript's numbers too."""
NAMED_TABLES = {"microsoft": {"run": [100, 300], "peaks": [500, 1000, 5000]}, "none": None}


@dataclass(frozen=True)
class Points:
    """What each move of a game is worth."""

    run: tuple[int, ...] = ()
    """The points for the first, second, ... card played since the last draw."""
    peaks: tuple[int, ...] = ()
    """The points for the first, second, ... card removed from a slot that covers no other."""
    draw: int = 0
    clear: int = 0
    stock_left: int = 0
    """The points for each card left in the stock, on a win."""

    def to_json(self) -> dict[str, Any]:
        """Return the points table as plain data."""
        return vars(self) | {"run": list(self.run), "peaks": list(self.peaks)}


def run_points(points: Points, streak: int) -> int:
    """Score a card played after `streak` others. The list continues by its last difference."""
    run = points.run or (0,)
    if streak < len(run):
        return run[streak]
    difference = run[-1] - run[-2] if len(run) > 1 else 0
    return run[-1] + difference * (streak + 1 - len(run))


def points_from(setting: object) -> Points | None:
    """Read the key `points`, which is a points table the name of a built-in one, or `none`."""
    if isinstance(setting, Points):
        setting = setting.to_json()
    if isinstance(setting, str):
        setting = NAMED_TABLES[name_among(NAMED_TABLES, setting, "table of points")]
        if setting is None:
            return None
    if not isinstance(setting, Mapping):
        raise InputError(f"points must be a table or the name of one, not {quoted(setting)}")
    keys = [field.name for field in fields(Points)]
    table: dict[str, Any] = {}
    for key, value in setting.items():
        if key not in keys:
            raise InputError(f"unknown key {quoted(key)} in points: the keys are {', '.join(keys)}")
        if key not in ("run", "peaks"):
            table[key] = _entry(value, f"points.{key}")
        elif isinstance(value, list | tuple) and len(value) <= MOST_SLOTS:
            table[key] = tuple(_entry(each, f"each of points.{key}") for each in value)
        else:
            raise InputError(
                f"points.{key} must be a list of up to {MOST_SLOTS} numbers, not {quoted(value)}"
            )
    return Points(**table)


def _entry(value: object, what: str) -> int:
    return whole_number(value, what, -MOST_POINTS, MOST_POINTS)
