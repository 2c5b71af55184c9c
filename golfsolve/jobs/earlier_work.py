"""What `generate` can go on from: a finished bank at its output, and a journal beside it.

Work of the same recipe is kept. Anything else there is the user's, and goes only with `force`.
"""

import hashlib
import json
import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from golfsolve.bank.bank_file import BankStream, Recipe
from golfsolve.bank.files import open_input
from golfsolve.jobs.selection import Selection, Stop
from golfsolve.jobs.verify import BankInfo, score_and_tier, summarise
from golfsolve.solver.model.errors import CheckError, InputError
from golfsolve.solver.model.rules import Rules
from golfsolve.sources.choice import Source
from golfsolve.work.batches import Mark
from golfsolve.work.journal import Journal

OTHER_DEALS = "was made from other deals than those now in the file"

log = logging.getLogger("golfsolve")


@dataclass(frozen=True)
class FinishedBank:
    info: BankInfo
    sha256: str
    end: Mark
    """The place after its last deal."""

    def lines(self) -> Iterator[bytes]:
        """Its deal lines. They were replayed when it was found, so the digest is check enough."""
        digest = hashlib.sha256()
        with open_input(self.info.path) as file:
            file.readline()
            for line in file:
                line = line.replace(b"\r\n", b"\n")
                digest.update(line)
                yield line
        if digest.hexdigest() != self.sha256:
            raise CheckError(f"{self.info.path} changed while it was being extended")


class EarlierWork:
    """Finds the bank to extend, and leaves the source and the journal ready to go on."""

    def __init__(
        self, path: Path, rules: Rules, recipe: Recipe, source: Source, force: bool
    ) -> None:
        self._path, self._source, self._force = path, source, force
        self._settings = _settings_of(rules, recipe)
        self._is_journal_spent = False
        self.journal = Journal(path)
        self.bank = self._find_bank() if path.exists() else None
        self._end = self.bank.end if self.bank else Mark()

    def select(self, new_selection: Callable[[], Selection]) -> Selection:
        """A selection that has all the deals that earlier runs kept."""
        selection = self._with_bank(new_selection())
        if selection.stop:
            # A run may have been killed between naming this bank and removing its journal.
            purpose = self.journal.purpose() if self.journal.path.exists() else None
            self._is_journal_spent = purpose != self._purpose() and not self._fault_in(purpose)
            return selection
        self._is_journal_spent = True
        if self.journal.path.exists():
            fault = self._fault_in(self.journal.purpose())
            if not fault and self._resume(selection):
                return selection
            self._refuse(self.journal.path, fault or f"is unfinished work that {OTHER_DEALS}")
            if not fault:
                self._source.rewind()
                self._source.skip_to(self._end)
                selection = self._with_bank(new_selection())
        self.journal.start(self._purpose())
        return selection

    def lines(self, count: int) -> Iterator[bytes]:
        """The first `count` deal lines, from the bank and then from the journal."""
        if self.bank is not None:
            yield from self.bank.lines()
            count -= self.bank.info.count
        kept = (line for _, line in self._records_after(self._end) if line)
        for _ in range(count):
            if not (line := next(kept, None)):
                raise CheckError(f"{self.journal.path} was changed during the run: run this again")
            yield line

    def tidy(self, bank_end: Mark) -> None:
        """Remove the journal, unless it has deals that the finished bank has not."""
        self.journal.close()
        if not self._is_journal_spent:
            return
        if not self.journal.has_grown and any(line for _, line in self._records_after(bank_end)):
            log.info("%s has further deals, for a larger `count`.", self.journal.path)
        else:
            self.journal.path.unlink()

    def _find_bank(self) -> FinishedBank | None:
        try:
            found = _read_bank(self._path, self._settings)
        except CheckError as error:
            found = f"is not a sound bank ({str(error).removeprefix(f'{self._path}: ')})"
        if isinstance(found, FinishedBank) and self._source.skip_to(found.end):
            return found
        self._refuse(self._path, found if isinstance(found, str) else OTHER_DEALS)
        self._source.rewind()
        return None

    def _with_bank(self, selection: Selection) -> Selection:
        for line in self.bank.lines() if self.bank else ():
            selection.restore(self._end, line)
        return selection

    def _purpose(self) -> dict[str, Any]:
        return {"settings": self._settings, "after": vars(self._end)}

    def _fault_in(self, purpose: dict[str, Any] | None) -> str | None:
        """Why the journal cannot be gone on with."""
        if purpose is None or not isinstance(purpose.get("settings"), dict):
            return "is not unfinished work that this golfsolve can read"
        if difference := _difference(purpose["settings"], self._settings):
            return f"is unfinished work that {difference}"
        if purpose == self._purpose() or any(at == self._end for at, _ in self.journal.records()):
            return None
        return f"is unfinished work on a bank that is no longer at {self._path}"

    def _records_after(self, place: Mark) -> Iterator[tuple[Mark, bytes]]:
        return ((mark, line) for mark, line in self.journal.records() if mark.deals > place.deals)

    def _resume(self, selection: Selection) -> bool:
        for mark, line in self._records_after(self._end):
            selection.restore(mark, line)
            if selection.stop is Stop.COMPLETE:
                break
        if not self._source.skip_to(selection.mark):
            return False
        tried, kept = f"{selection.mark.deals:,}", f"{selection.kept:,}"
        log.info("Going on from %s deals tried, %s kept.", tried, kept)
        return True

    def _refuse(self, path: Path, reason: str) -> None:
        if not self._force:
            raise InputError(f"{path} {reason}: choose another `out`, or replace it with `force`")


def _settings_of(rules: Rules, recipe: Recipe) -> dict[str, Any]:
    """All that two runs must share, flat, so that a refusal can say what differs."""
    source = {"source": recipe.source["kind"], "start": recipe.source.get("start")}
    return rules.to_json() | vars(recipe) | source


def _difference(found: dict[str, Any], wanted: dict[str, Any]) -> str | None:
    parts = [
        "another layout"
        if key == "slots"
        else f"{key} {json.dumps(found.get(key))[:60]}, not {json.dumps(value)}"
        for key, value in wanted.items()
        if found.get(key) != value
    ]
    return f"has {'; '.join(parts)}" if parts else None


def _read_bank(path: Path, wanted: dict[str, Any]) -> FinishedBank | str:
    """The bank, verified, or what makes it another recipe's."""
    with open_input(path) as file:
        stream = BankStream(file, str(path))
        rules, recipe = stream.header.rules, stream.header.recipe
        if difference := _difference(_settings_of(rules, recipe), wanted):
            return difference
        last_number = None

        def scores() -> Iterator[tuple[int, str | None]]:
            nonlocal last_number
            for deal in stream:
                last_number = deal.number
                yield score_and_tier(deal)

        info = summarise(path, rules, vars(recipe), scores())
    if recipe.source["kind"] == "file":
        end = Mark(recipe.source["deals"], recipe.source["sha256"])
    else:
        end = Mark(0 if last_number is None else last_number + 1 - recipe.source["start"])
    return FinishedBank(info, stream.header.sha256, end)
