"""This module reads a bank that `generate` finds at its output, and compares the two recipes."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfsolve.bank.bank_file import BankStream, Copied, Header, chunks_of, parse_lines, skimming
from golfsolve.bank.checker import cards_digest
from golfsolve.bank.files import READ_BYTES, open_input
from golfsolve.bank.recipe import VERSION_LISTS, FromFile, FromKey, FromNumbers, Origin, Recipe
from golfsolve.bank.summary import BankInfo, BankStats
from golfsolve.solver.model.errors import CheckError
from golfsolve.solver.model.progress import ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.work.batches import SourceOffset

Settings = dict[str, Any]
DIFFERENCE_IN_WORDS = {"slots": "another layout", "key_id": "another key"}


class ForeignWorkError(Exception):
    """The file is not this recipe's work. The message goes after the file's name."""


@dataclass(frozen=True)
class FinishedBank:
    header: Header
    info: BankInfo
    stats: BankStats
    end: SourceOffset
    """This is the source offset just after the bank's last deal."""
    card_digests: frozenset[bytes]
    """This is empty unless a later deal could repeat one of the bank's."""

    def copied(self) -> Copied:
        return Copied(self._text(), self.stats)

    def _text(self) -> Iterator[bytes]:
        digest = hashlib.sha256()
        with open_input(self.info.path) as file:
            file.readline()
            while text := (file.read(READ_BYTES) + file.readline()).replace(b"\r\n", b"\n"):
                digest.update(text)
                yield text
        if digest.hexdigest() != self.header.sha256:
            raise CheckError(f"{self.info.path} changed while it was being extended")


def read_finished_bank(
    path: Path, wanted: Settings, may_repeat: bool, progress: ProgressReport | None
) -> FinishedBank:
    """Read the bank, or raise ForeignWorkError if it is unsound or has other settings."""
    try:
        with skimming(path, progress) as stream:
            if words := difference(settings_of(stream.header.rules, stream.header.recipe), wanted):
                raise ForeignWorkError(words)
            return _skim(path, stream, may_repeat)
    except CheckError as error:
        cause = str(error).removeprefix(f"{path}: ")
        raise ForeignWorkError(f"is not a sound bank ({cause})") from None


def _skim(path: Path, stream: BankStream, may_repeat: bool) -> FinishedBank:
    """Count the deals, and replay only the last, from whose number the source goes on."""
    header, card_digests, last = stream.header, set(), []
    stats = BankStats(header.rules, header.recipe)
    try:
        for chunk in chunks_of(stream.lines()):
            for deal in parse_lines(line for _, line in chunk):
                stats.add(deal)
                if may_repeat:
                    card_digests.add(cards_digest(deal["cards"]))
            last = chunk[-1:]
        info = stats.summary(path)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # These lines are unchecked, so any may be damaged. `skimming` will name the fault.
        info = None
    if info is None or info.count != header.count:
        raise CheckError("a line is not a deal")
    list(stream.replayed(last))
    end = _end_of(header.recipe.source, stats.last_number)
    return FinishedBank(header, info, stats, end, frozenset(card_digests))


def _end_of(source: Origin, last_number: int | None) -> SourceOffset:
    if isinstance(source, FromNumbers):
        return SourceOffset(0 if last_number is None else last_number + 1 - source.start)
    return SourceOffset(source.deals, source.sha256 if isinstance(source, FromFile) else "")


def settings_of(rules: Rules, recipe: Recipe) -> Settings:
    """Return all that two runs must share, as a flat dict, so that a refusal can name a key."""
    source = recipe.source
    settings = rules.to_json() | recipe.to_json()
    for key in VERSION_LISTS.values():
        settings.pop(key, None)
    settings["source"] = source.kind
    settings["start"] = source.start if isinstance(source, FromNumbers) else None
    return settings | ({"key_id": source.key_id} if isinstance(source, FromKey) else {})


def difference(found: Settings, wanted: Settings) -> str | None:
    """Say how the settings differ, or return None if they do not.

    An earlier grader or expert is no difference, because a bank keeps its old lines as it grows.
    """
    keys = [key for key in wanted | found if found.get(key) != wanted.get(key)]
    for key in VERSION_LISTS:
        if found.get(key) in range(1, wanted.get(key) or 0):
            keys.remove(key)
    parts = [_in_words(key, found.get(key), wanted.get(key)) for key in keys]
    return f"has {'; '.join(parts)}" if parts else None


def _in_words(key: str, found: object, wanted: object) -> str:
    if key == "expert" and None in (found, wanted):
        key, found, wanted = "fair", found is not None, wanted is not None
    if key == "player":
        found, wanted = found or "planner", wanted or "planner"
    values = f"{key} {json.dumps(found):.60}, not {json.dumps(wanted):.60}"
    return DIFFERENCE_IN_WORDS.get(key, values)
