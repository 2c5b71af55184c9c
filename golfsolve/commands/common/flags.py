"""This module rewrites the Python arguments that a message names in backticks as flags."""

import re
from collections.abc import Iterable

import click

_commands: Iterable[click.Command] = ()


def use_flags_of(commands: Iterable[click.Command]) -> None:
    """Keep the commands, which are not gone through until a message names an argument."""
    global _commands
    _commands = commands


def with_flags(message: str) -> str:
    return re.sub(r"`(\w+)`", lambda found: _flags().get(found[1], found[0]), message)


def _flags() -> dict[str, str]:
    """Return each option's flag by its name in click, which is its argument's name in Python."""
    return {"read_positions": "solve --position"} | {
        option.name: option.opts[0]
        for command in _commands
        for option in command.params
        if isinstance(option, click.Option) and option.name
    }
