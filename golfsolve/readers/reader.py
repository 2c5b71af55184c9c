"""These functions open a file, tell its format from its start, and stream its games."""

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
from golfsolve.readers.entries import Board, Entry, refusal
from golfsolve.readers.fitting.fitter import Fitter
from golfsolve.readers.formats.banks import read_bank_decks
from golfsolve.readers.formats.json_stream import JsonStream
from golfsolve.readers.formats.json_values import read_json
from golfsolve.readers.formats.text.lines import read_text
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.spellings import HOW_TO_WRITE_CARDS
from golfsolve.readers.words.streams import Lines, read_start, text_chunks
from golfsolve.solver.model.deals.shuffles import Shuffle
from golfsolve.solver.model.deals.values import Deal, Position
from golfsolve.solver.model.errors import InputError, one_of
from golfsolve.solver.model.rules.rule_set import Rules, require_rules

STANDARD_INPUT = "-"
TOO_LATE = "this game was complete, and so answered, before its last lines came: put them earlier"

_BANK = re.compile(rf'\s*\{{.*"format"\s*:\s*"{checker.FORMAT}"')
# `[START BOARD]` and `[7]` do not match, because they may be titles.
_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"]|null|$|\d+\s*,[\d\s,]*("|\]\s*\n|\]?\s*$)))')

Fitted = TypeVar("Fitted", Deal, Position)
FilePath = str | os.PathLike[str]

log = logging.getLogger("golfsolve")


def read_deals(path: FilePath, rules: Rules, *, shuffle: str = "mulberry32") -> Iterator[Deal]:
    """Yield each deal in a file as it is read. The path `"-"` means standard input.

    `shuffle` deals a file's deal numbers. What has to be assumed is logged once, as a warning.
    A wrong deal, or a file without one, raises InputError; a broken bank raises CheckError.
    """
    return _read(path, rules, shuffle, Fitter.deal)


def read_positions(
    path: FilePath, rules: Rules, *, shuffle: str = "mulberry32"
) -> Iterator[Position]:
    """Yield each game in progress in a file, as `read_deals` does. A whole deal counts as one."""
    return _read(path, rules, shuffle, Fitter.position)


def read_quietly(
    path: FilePath, rules: Rules, *, positions: bool = False, shuffle: str = "mulberry32"
) -> Iterator[Any]:
    """Read a file without notices, to check it before the reading that gives them."""
    fit: Any = Fitter.position if positions else Fitter.deal
    return _read(path, rules, shuffle, fit, is_quiet=True)


def _read(
    path: FilePath,
    rules: Rules,
    shuffle: str,
    fit: Callable[[Fitter, Entry], Fitted],
    is_quiet: bool = False,
) -> Iterator[Fitted]:
    require_rules(rules)
    name = "standard input" if path == STANDARD_INPUT else os.fspath(path)
    told: set[str] = set()

    def notice(where: str, assumption: str) -> None:
        if not is_quiet and assumption not in told:
            told.add(assumption)
            log.warning("%s: %s: %s.", name, where, assumption)

    facts, game = RuleFacts(rules), None
    fitter = Fitter(facts, one_of(Shuffle, shuffle, "shuffle"), notice)
    with _open(path) as file:
        try:
            for entry in _entries(cast(io.BufferedIOBase, file), name, facts):
                if not (isinstance(entry, Board) and entry.is_amended):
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


def _entries(file: io.BufferedIOBase, name: str, facts: RuleFacts) -> Iterable[Entry]:
    chunks = text_chunks(file)
    start = read_start(chunks)
    chunks = chain([start], chunks)
    if _BANK.match(start):
        return read_bank_decks(chunks, name, facts)
    if _JSON.match(start):
        return read_json(JsonStream(chunks), facts)
    return read_text(Lines(chunks), facts, is_eager=not file.seekable())
