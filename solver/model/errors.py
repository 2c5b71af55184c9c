"""The errors that golfsolve raises on purpose, and the checks that most arguments share.

A message names a Python argument in backticks, as in "`max_left`". The commands show its flag.
"""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from enum import StrEnum
from numbers import Integral
from typing import Any, TypeGuard, TypeVar

Choice = TypeVar("Choice", bound=StrEnum)
Name = TypeVar("Name", bound=str)
LARGE = 2**62


class GolfsolveError(Exception):
    """The work failed. This is also the base of every other golfsolve error."""


class InputError(GolfsolveError, ValueError):
    """An argument, a rule file or a file of deals is wrong."""


class CheckError(GolfsolveError):
    """The checker rejected a solution or a bank."""


def quoted(value: object) -> str:
    """Shorten a user's value and escape its control characters, to show it in a message."""
    try:
        text = repr(value)
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "a huge number"
    except RecursionError:
        return "a deeply nested value"
    return text if len(text) <= 50 else text[:47] + "..."


def shown(text: str) -> str:
    """Escape the controls that would reorder the text around a user's name or id on a screen."""
    return re.sub(r"[\u202a-\u202e\u2066-\u2069]", lambda found: f"\\u{ord(found[0]):04x}", text)


def plain_name(name: str) -> str:
    """Normalise a name, so that `TriPeaks`, `tri-peaks` and `TRI_PEAKS` are equal."""
    return re.sub(r"[\s_-]", "", name).casefold()


def name_among(names: Iterable[Name], value: object, what: str) -> Name:
    """Return the one of `names` that `value` spells, ignoring case, dashes and spaces."""
    spellings = {plain_name(name): name for name in names}
    if isinstance(value, str) and plain_name(value) in spellings:
        return spellings[plain_name(value)]
    raise InputError(f"unknown {what} {quoted(value)}: choose from {', '.join(spellings.values())}")


def one_of(choices: type[Choice], value: object, what: str) -> Choice:
    if isinstance(value, str):
        with suppress(ValueError):
            return choices(value)
    return name_among(choices, value, what)


def whole_number(value: object, what: str, low: int, high: int = LARGE) -> int:
    """Return `value` as a plain int. NumPy's integers count, and booleans do not."""
    span = f" from {low} to {high}"
    if isinstance(value, Integral) and not isinstance(value, bool):
        if low <= int(value) <= high:
            return int(value)
        if high == LARGE and int(value) < low:
            span = f" of at least {low}"
    elif high == LARGE:
        span = "" if low == -LARGE else f" of at least {low}"
    raise InputError(f"{what} must be a whole number{span}, not {quoted(value)}")


def is_listing(value: object) -> TypeGuard[Iterable[Any]]:
    """A list, a range or an array is a listing. Text and mappings are not."""
    is_single = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_single


def missing_extra(argument: str, extra: str) -> InputError:
    return InputError(
        f"{argument} needs the {extra} extra: in the golfsolve checkout, "
        f'run `scripts/setup {extra}` or `pip install ".[{extra}]"`'
    )
