"""These functions open a file, tell its format from its start, and stream its games."""

import io
import logging
import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, BinaryIO, TypeVar, cast

from golfsolve.bank import checker
from golfsolve.bank.files import open_input
from golfsolve.readers.entries import Board, DealNumber, Entry, PlayedGame, refusal
from golfsolve.readers.fitting.fitter import Fitter
from golfsolve.readers.fitting.order import Order
from golfsolve.readers.fitting.own_rules import EVERY_OPTION, rules_of
from golfsolve.readers.formats.banks import read_bank_decks
from golfsolve.readers.formats.json_stream import JsonStream
from golfsolve.readers.formats.json_values import JsonReader
from golfsolve.readers.formats.text.lines import read_text
from golfsolve.readers.rule_facts import RuleFacts
from golfsolve.readers.words.spellings import HOW_TO_WRITE_CARDS
from golfsolve.readers.words.streams import CHUNK_SIZE, Lines, read_start, text_chunks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.values import Deal, Position
from golfsolve.solver.model.errors import InputError, one_of
from golfsolve.solver.model.rules.rule_set import Rules, require_rules
from golfsolve.solver.model.rules.settings import OUTPUT_KEYS

STANDARD_INPUT = "-"
TOO_LATE = "this game was complete, and so answered, before its last lines came: put them earlier"

_BANK = re.compile(rf'\s*\{{.*"format"\s*:\s*"{checker.FORMAT}"')
# `[START BOARD]` and `[7]` do not match, because they may be titles.
_JSON = re.compile(r'\s*(\{|\[\s*([\[\]{"]|null|$|\d+\s*,[\d\s,]*("|\]\s*\n|\]?\s*$)))')

MOVES_ARE_IGNORED = "the moves are ignored: `read_positions` gives the position after them"

Fitted = TypeVar("Fitted")
FilePath = str | os.PathLike[str]

log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class GameRecord:
    """A record is a played game whose rules and deal are sound. Its moves are still unchecked."""

    where: str
    rules: Rules
    deal: Deal
    moves: Sequence[Any]


def read_deals(
    path: FilePath, rules: Rules, *, shuffle: str = "mulberry32", order: Order = None
) -> Iterator[Deal]:
    """Yield each deal in a file as it is read. The path `"-"` means standard input.

    `shuffle` deals a file's deal numbers. `order` says how its cards are arranged, if that is not
    slot order: a list of places, or any of `columns`, `base-first` and `stock-last`, with commas.
    What has to be assumed is logged once, as a warning.
    A wrong deal, or a file without one, raises InputError; a broken bank raises CheckError.
    """
    return FileReader(path, rules, shuffle, order).deals()


class FileReader:
    """The reader streams the games of one file. A quiet one holds its notices back.

    `options` names the rule options that chose `rules`. A played game's own rules replace `rules`,
    but must agree with those options.
    """

    def __init__(
        self,
        path: FilePath,
        rules: Rules,
        shuffle: str = "mulberry32",
        order: Order = None,
        options: Collection[str] = EVERY_OPTION,
        is_quiet: bool = False,
    ) -> None:
        require_rules(rules)
        self.name = "standard input" if path == STANDARD_INPUT else os.fspath(path)
        self.rules = rules
        self._path, self._options, self._is_quiet = path, options, is_quiet
        self._shuffle, self._order = one_of(Shuffle, shuffle, "shuffle"), order
        self._told: set[str] = set()
        self._held: list[tuple[str, str]] = []
        self._fitter_for = lru_cache(16)(self._new_fitter)

    def deals(self) -> Iterator[Deal]:
        return self._read(self._deal)

    def games(self) -> Iterator[Position | GameRecord]:
        """Yield each game in progress. A whole deal is the position before its first move."""
        return self._read(self._game)

    def _deal(self, entry: Entry) -> Deal:
        if not isinstance(entry, PlayedGame):
            return self._fitter_for(self.rules).deal(entry)
        if isinstance(entry.rules, dict) and entry.rules.keys() >= OUTPUT_KEYS:
            # Cards need only the same layout, but a number deals other cards under other rules.
            is_number = isinstance(entry.deal, DealNumber)
            rules_of(entry, self.rules, EVERY_OPTION if is_number else ["variant"])
        if entry.moves:
            self._notice(entry.where, MOVES_ARE_IGNORED)
        return self._fitter_for(self.rules).deal(entry.deal, is_shown=entry.rules is None)

    def _game(self, entry: Entry) -> Position | GameRecord:
        if not isinstance(entry, PlayedGame):
            return self._fitter_for(self.rules).position(entry)
        rules = rules_of(entry, self.rules, self._options)
        # Legal moves are better evidence of the cards' order than a notice could give.
        is_shown = entry.rules is None and not entry.moves
        deal = self._fitter_for(rules).deal(entry.deal, is_shown)
        return GameRecord(entry.where, rules, deal, entry.moves)

    def _new_fitter(self, rules: Rules) -> Fitter:
        return Fitter(RuleFacts(rules), self._shuffle, self._order, self._notice)

    def _notice(self, where: str, assumption: str) -> None:
        if assumption not in self._told:
            self._told.add(assumption)
            self._held.append((where, assumption))
            if not self._is_quiet:
                self.give_notices()

    def give_notices(self) -> None:
        while self._held:
            log.warning("%s: %s: %s.", self.name, *self._held.pop(0))

    def _read(self, fit: Callable[[Entry], Fitted]) -> Iterator[Fitted]:
        game = None
        self._fitter_for(self.rules)  # This refuses a wrong `order` before the file is opened.
        with _open(self._path) as file:
            try:
                for entry in self._entries(cast(io.BufferedIOBase, file)):
                    if not (isinstance(entry, Board) and entry.is_amended):
                        yield (game := fit(entry))
                    elif fit(entry) != game:
                        raise refusal(entry.where, TOO_LATE)
            except InputError as error:
                raise InputError(f"{self.name}: {error}") from None
            except OSError as error:
                raise InputError(f"cannot read {self.name}: {error.strerror}") from None
        if game is None:
            raise InputError(f"{self.name}: there is no deal in it ({HOW_TO_WRITE_CARDS})")

    def _entries(self, file: io.BufferedIOBase) -> Iterable[Entry]:
        chunks, facts = text_chunks(file), RuleFacts(self.rules)
        start = read_start(chunks)
        chunks = chain([start], chunks)
        if _BANK.match(start):
            return read_bank_decks(chunks, self.name, facts)
        if _JSON.match(start):
            return JsonReader(JsonStream(chunks), facts, self._notice)
        return read_text(Lines(chunks), facts, self._notice, is_eager=not file.seekable())


def _open(path: FilePath) -> AbstractContextManager[BinaryIO]:
    if path != STANDARD_INPUT:
        return open_input(path, CHUNK_SIZE)
    if sys.stdin is None:
        raise InputError("cannot read standard input: it is closed")
    return nullcontext(sys.stdin.buffer)
