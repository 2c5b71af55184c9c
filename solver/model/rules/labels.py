"""A level's `meta` and its slots' ids are the user's own. They are given back, and never used."""

import json
import math
from typing import Any

from golfsolve.solver.model.errors import InputError, quoted

UserId = int | float | str
LONGEST_ID = 100
DEEPEST_META = 32


def user_id_from(setting: object, what: str) -> UserId:
    if isinstance(setting, str) and len(setting) <= LONGEST_ID:
        return setting
    if isinstance(setting, int | float) and not isinstance(setting, bool) and abs(setting) < 2**64:
        return setting
    raise InputError(
        f"{what} must be a number, or text of up to {LONGEST_ID} characters, not {quoted(setting)}"
    )


def meta_from(setting: object, what: str) -> Any:
    """Return a copy of any JSON value."""
    _check_json(setting, what, DEEPEST_META)
    try:
        return json.loads(json.dumps(setting))
    except ValueError:  # Python will not print an integer of thousands of digits.
        raise InputError(f"{what} has a huge number") from None


def _check_json(value: object, what: str, levels: int) -> None:
    if not levels:
        raise InputError(f"{what} is nested more than {DEEPEST_META} deep")
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        value = list(value.values())
    if isinstance(value, list | tuple):
        for item in value:
            _check_json(item, what, levels - 1)
        return
    is_finite_float = isinstance(value, float) and math.isfinite(value)
    if not (is_finite_float or value is None or isinstance(value, str | int)):
        raise InputError(f"{what} has {quoted(value)}, which JSON cannot hold: write it as text")
