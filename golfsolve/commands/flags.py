"""Messages name Python's arguments, in backticks. A command's user knows them as flags."""

import re

import click

_flag_of = {"read_positions": "solve --position"}


def learn_flags(group: click.Group) -> None:
    """An option's name in click is that of its argument in Python."""
    for command in group.commands.values():
        for option in command.params:
            if isinstance(option, click.Option) and option.name:
                _flag_of[option.name] = option.opts[0]


def with_flags(message: str) -> str:
    return re.sub(r"`(\w+)`", lambda found: _flag_of.get(found[1], found[0]), message)
