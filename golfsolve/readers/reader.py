"""Deals and positions from a file in any form, which is told from the content.

bytes -> streams -> text_forms, json_forms or banks -> entries -> fitting -> Deal or Position
"""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from typing import BinaryIO, TypeVar, cast

from golfsolve.bank import checker
from golfsolve.bank.files import open_input
from golfsolve.readers.banks import read_bank_decks
from golfsolve.readers.entries import Entry
from golfsolve.readers.fitting import to_deal, to_position
from golfsolve.readers.json_forms import read_json
from golfsolve.readers.json_stream import JsonStream
from golfsolve.readers.shapes import Shape
from golfsolve.readers.streams import numbered_lines, opening, text_chunks
from golfsolve.readers.text_forms import TextReader
from golfsolve.readers.words import HOW_TO_WRITE_CARDS
from golfsolve.solver.model.deals import Deal, Position
from golfsolve.solver.model.errors import InputError
from golfsolve.solver.model.rules import Rules, require_rules

STANDARD_INPUT = "-"

_BANK = re.compile(rf'\s*\{{.*"format"\s*:\s*"{checker.FORMAT}"')
_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"]|null|$))')  # But not `[START BOARD]`.

Game = TypeVar("Game", Deal, Position)


def read_deals(path: str | os.PathLike[str], rules: Rules) -> Iterator[Deal]:
    """Each deal in a file, or on standard input if `path` is `"-"`, as it is read.

    A wrong deal, or a file without one, raises InputError; a broken bank raises CheckError.
    """
    return _read(path, rules, to_deal)


def read_positions(path: str | os.PathLike[str], rules: Rules) -> Iterator[Position]:
    """Each game in progress in a file, read like `read_deals`. A whole deal counts as one."""
    return _read(path, rules, to_position)


def _read(
    path: str | os.PathLike[str], rules: Rules, fit: Callable[[Entry, Shape], Game]
) -> Iterator[Game]:
    require_rules(rules)
    name = "standard input" if path == STANDARD_INPUT else os.fspath(path)
    shape, entry = Shape(rules), None
    with _open(path) as file:
        try:
            for entry in _entries(text_chunks(cast(io.BufferedIOBase, file)), name, shape):
                yield fit(entry, shape)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        except OSError as error:
            raise InputError(f"cannot read {name}: {error.strerror}") from None
    if entry is None:
        raise InputError(f"{name}: there is no deal in it ({HOW_TO_WRITE_CARDS})")


def _open(path: str | os.PathLike[str]) -> AbstractContextManager[BinaryIO]:
    if path != STANDARD_INPUT:
        return open_input(path)
    if sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    return nullcontext(sys.stdin.buffer)


def _entries(chunks: Iterator[str], name: str, shape: Shape) -> Iterable[Entry]:
    start = opening(chunks)
    chunks = chain([start], chunks)
    if _BANK.match(start):
        return read_bank_decks(chunks, name, shape)
    if _JSON.match(start):
        return read_json(JsonStream(chunks), shape)
    return TextReader(numbered_lines(chunks), shape)
