"""The errors that golfsolve raises on purpose, and the checks that most arguments share."""

from enum import StrEnum
from typing import TypeVar

Choice = TypeVar("Choice", bound=StrEnum)


class GolfsolveError(Exception):
    """The work failed. Also the base of every other golfsolve error."""


class InputError(GolfsolveError, ValueError):
    """An argument, a rule file or a file of deals is wrong."""


class CheckError(GolfsolveError):
    """The checker rejected a solution or a bank."""


def quoted(value: object) -> str:
    """A user's value, short and free of control characters, to show in a message."""
    try:
        text = repr(value)
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "a huge number"
    return text if len(text) <= 50 else text[:47] + "..."


def one_of(choices: type[Choice], value: object, what: str) -> Choice:
    for choice in choices:
        if isinstance(value, str) and choice == value.lower():
            return choice
    raise InputError(f"unknown {what} {quoted(value)}: choose from {', '.join(choices)}")


def whole_number(value: object, what: str, low: int, high: int = 2**62) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        span = f"from {low} to {high}" if high < 2**62 else f"of at least {low}"
        raise InputError(f"{what} must be a whole number {span}, not {quoted(value)}")
    return value


def missing_extra(option: str, extra: str) -> InputError:
    return InputError(
        f"{option} needs the {extra} extra: in the golfsolve checkout, "
        f'run `scripts/setup {extra}` or `pip install ".[{extra}]"`'
    )
