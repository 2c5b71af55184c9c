"""A site and a campaign are each described by a TOML file. This module reads what they share."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from golfsolve.bank.files import open_input
from golfsolve.solver.model.errors import InputError, quoted
from golfsolve.solver.model.rules.rule_file import with_plain_spaces
from golfsolve.solver.model.text import decode


def read_toml(path: Path) -> dict[str, Any]:
    content = read_bytes(path)
    with naming(str(path)):
        text = with_plain_spaces(decode(content))
        try:
            return tomllib.loads(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"not valid TOML: {error}") from None


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Say where in the file an error is. Its arguments are keys there, and so not flags."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {str(error).replace('`', '')}") from None


def check_keys(table: dict[str, Any], known: Sequence[str], required: Sequence[str]) -> None:
    for key in table:
        if key not in known:
            raise InputError(f"unknown key {quoted(key)}: the keys are {', '.join(known)}")
    for key in required:
        if key not in table:
            raise InputError(f"{key} is missing")


def tables_at(table: dict[str, Any], key: str) -> list[dict[str, Any]]:
    tables = table[key]
    if not (isinstance(tables, list) and tables and all(isinstance(t, dict) for t in tables)):
        raise InputError(f"{key} must be one or more tables, each under [[{key}]]")
    return tables


def text_at(table: dict[str, Any], key: str) -> str | None:
    text = table.get(key)
    if text is not None and not (isinstance(text, str) and text.strip()):
        raise InputError(f"{key} must be some text in quotes, not {quoted(text)}")
    return text


def path_at(table: dict[str, Any], key: str, folder: Path) -> Path | None:
    name = text_at(table, key)
    if name and re.search(r"[\x00-\x1f]", name):  # TOML reads the \n of "..\new" as a line's end.
        raise InputError(f"{key} has a control character, in {quoted(name)}: write / for each \\")
    if name and name.startswith("~"):
        raise InputError(f"{key} cannot start with ~: give it in full, or relative to this file")
    return None if name is None else folder / name


def read_bytes(path: Path) -> bytes:
    with open_input(path) as file:
        return file.read()
