"""All that a user's program can rely on, as plain data: names, arguments, flags and JSON fields."""

import dataclasses
import enum
import inspect
import json
from pathlib import Path

import golfsolve
from golfsolve.commands.group import golfsolve as group

JSON_COMMANDS = [
    "generate --count 2 --grade --jobs 1 --out bank",
    "verify bank",
    "info bank",
    "daily bank --epoch 2027-01-01 --date 2027-01-01",
    "export bank --out deals.js",
    "solve --deal 1 --jobs 1",
    "winrate --count 5 --jobs 1",
    "rules",
    "rules --variant golf",
    "rules --variant pyramid",
    "solve --variant pyramid --deal 1 --jobs 1",
    "solve --variant tripeaks --points microsoft --deal 1 --prove --jobs 1",
    "generate --variant tripeaks --points microsoft --count 2 --max-nodes 9999 --out peaks",
    "verify bank --prove --jobs 1",
    "winrate --player planner --scores --count 5 --jobs 1",
    "advise position.txt",
]
POSITION = "Foundations: 5D\nStock: 2\n4S\n9C\n-\n-\n-\n-\n-\n"
KEYED_BY_DATA = {"scores"}


def _describe(value):
    """Facts that must stay true. An argument that can be given by position keeps its position."""
    if isinstance(value, type):
        yield from (f"is a {base.__name__}" for base in value.__mro__[1:])
        yield from (f"has {name}" for name in vars(value) if name in ("to_json", "describe"))
        if issubclass(value, enum.Enum):
            yield from (f"member {member.name} = {member.value}" for member in value)
        if dataclasses.is_dataclass(value):
            fields = dataclasses.fields(value)
            yield from (f"field {place}: {field.name}" for place, field in enumerate(fields))
    elif callable(value):
        for place, argument in enumerate(inspect.signature(value).parameters.values()):
            yield f"keyword {argument.name}"
            if argument.kind is argument.POSITIONAL_OR_KEYWORD:
                yield f"argument {place}: {argument.name}"
            if argument.default is not argument.empty:
                yield f"default {argument.name} = {argument.default!r}"


def python_names():
    return {name: sorted(_describe(getattr(golfsolve, name))) for name in golfsolve.__all__}


def flags():
    return {
        name: sorted(
            f"{flag}{'' if option.is_flag else ' VALUE'}"
            for option in command.params
            for flag in option.opts
            if flag.startswith("-")
        )
        for name, command in group.commands.items()
    }


def _paths(data, path=""):
    yield f"{path}: {type(data).__name__}"
    if isinstance(data, list):
        for item in data:
            yield from _paths(item, f"{path}[]")
    elif isinstance(data, dict) and path.rpartition(".")[2] not in KEYED_BY_DATA:
        for key, value in data.items():
            yield from _paths(value, f"{path}.{key}")


def json_fields(output_of):
    Path("position.txt").write_text(POSITION)
    return {
        command: sorted(set(_paths(json.loads(output_of(f"{command} --json")))))
        for command in JSON_COMMANDS
    }
