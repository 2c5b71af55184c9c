"""Deals and positions from a file in any form, which is told from the content.

bytes -> streams -> text_forms, json_forms or banks -> entries -> fitting -> Deal or Position

The forms only find words. Fitting asks `placing` where they lie, and `cards` what they are.
"""

import io
import logging
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from typing import Any, BinaryIO, TypeVar, cast

from golfsolve.bank import checker
from golfsolve.bank.files import open_input
from golfsolve.readers.fitting.games import Fitter
from golfsolve.readers.formats.banks import read_bank_decks
from golfsolve.readers.formats.json_forms import read_json
from golfsolve.readers.formats.json_stream import JsonStream
from golfsolve.readers.formats.text_forms import read_text
from golfsolve.readers.words.entries import Entry, Spread, refusal
from golfsolve.readers.words.shapes import Shape
from golfsolve.readers.words.spellings import HOW_TO_WRITE_CARDS
from golfsolve.readers.words.streams import Lines, opening, text_chunks
from golfsolve.solver.model.deals.shuffles import Shuffle
from golfsolve.solver.model.deals.values import Deal, Position
from golfsolve.solver.model.errors import InputError, one_of
from golfsolve.solver.model.rules.rule_set import Rules, require_rules

STANDARD_INPUT = "-"
TOO_LATE = "this game was complete, and so answered, before its last lines came: put them earlier"

_BANK = re.compile(rf'\s*\{{.*"format"\s*:\s*"{checker.FORMAT}"')
# But not `[START BOARD]`, nor `[7]`, which may be a title.
_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"]|null|$|\d+\s*,[\d\s,]*("|\]\s*\n|\]?\s*$)))')

Game = TypeVar("Game", Deal, Position)
FilePath = str | os.PathLike[str]

log = logging.getLogger("golfsolve")


def read_deals(path: FilePath, rules: Rules, *, shuffle: str = "mulberry32") -> Iterator[Deal]:
    """Each deal in a file, or on standard input if `path` is `"-"`, as it is read.

    `shuffle` deals a file's deal numbers. What has to be assumed is logged once, as a warning.
    A wrong deal, or a file without one, raises InputError; a broken bank raises CheckError.
    """
    return _read(path, rules, shuffle, Fitter.deal)


def read_positions(
    path: FilePath, rules: Rules, *, shuffle: str = "mulberry32"
) -> Iterator[Position]:
    """Each game in progress in a file, read like `read_deals`. A whole deal counts as one."""
    return _read(path, rules, shuffle, Fitter.position)


def read_quietly(
    path: FilePath, rules: Rules, *, positions: bool = False, shuffle: str = "mulberry32"
) -> Iterator[Any]:
    """For a first pass that checks a file. It leaves the notices to the reading that follows."""
    fit: Any = Fitter.position if positions else Fitter.deal
    return _read(path, rules, shuffle, fit, is_quiet=True)


def _read(
    path: FilePath,
    rules: Rules,
    shuffle: str,
    fit: Callable[[Fitter, Entry], Game],
    is_quiet: bool = False,
) -> Iterator[Game]:
    require_rules(rules)
    name = "standard input" if path == STANDARD_INPUT else os.fspath(path)
    told: set[str] = set()

    def notice(where: str, assumption: str) -> None:
        if not is_quiet and assumption not in told:
            told.add(assumption)
            log.warning("%s: %s: %s.", name, where, assumption)

    shape, game = Shape(rules), None
    fitter = Fitter(shape, one_of(Shuffle, shuffle, "shuffle"), notice)
    with _open(path) as file:
        try:
            for entry in _entries(cast(io.BufferedIOBase, file), name, shape):
                if not (isinstance(entry, Spread) and entry.is_amended):
                    yield (game := fit(fitter, entry))
                elif fit(fitter, entry) != game:
                    raise refusal(entry.where, TOO_LATE)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
        except OSError as error:
            raise InputError(f"cannot read {name}: {error.strerror}") from None
    if game is None:
        raise InputError(f"{name}: there is no deal in it ({HOW_TO_WRITE_CARDS})")


def _open(path: FilePath) -> AbstractContextManager[BinaryIO]:
    if path != STANDARD_INPUT:
        return open_input(path)
    if sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    return nullcontext(sys.stdin.buffer)


def _entries(file: io.BufferedIOBase, name: str, shape: Shape) -> Iterable[Entry]:
    chunks = text_chunks(file)
    start = opening(chunks)
    chunks = chain([start], chunks)
    if _BANK.match(start):
        return read_bank_decks(chunks, name, shape)
    if _JSON.match(start):
        return read_json(JsonStream(chunks), shape)
    return read_text(Lines(chunks), shape, is_eager=not file.seekable())
