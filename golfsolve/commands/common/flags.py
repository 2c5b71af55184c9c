"""This module rewrites the Python arguments that a message names in backticks as flags."""

import re
from collections.abc import Iterable

import click

_flag_of = {"read_positions": "solve --position"}


def learn_flags(commands: Iterable[click.Command]) -> None:
    """Record each option's flag under its name in click, which is its argument's name in Python."""
    for command in commands:
        for option in command.params:
            if isinstance(option, click.Option) and option.name:
                _flag_of[option.name] = option.opts[0]


def with_flags(message: str) -> str:
    return re.sub(r"`(\w+)`", lambda found: _flag_of.get(found[1], found[0]), message)
