"""`generate` resumes from earlier work: a finished bank at its output, and a journal beside it.

The journal is a write-ahead log of the deals kept since that bank was written. The new bank is the
finished one, followed by the journal's deals after its end. Work of the same recipe is always kept.
Anything else at those two paths is the user's, and is replaced only with `force`.
"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from golfsolve.bank.bank_file import read_header, version_for
from golfsolve.bank.files import remove
from golfsolve.bank.recipe import VERSION_LISTS, FromKey, Recipe, version_lists_from_json
from golfsolve.jobs.generate.finished_bank import (
    FinishedBank,
    ForeignWorkError,
    difference,
    read_finished_bank,
    settings_of,
)
from golfsolve.jobs.generate.selection import Selection
from golfsolve.solver.model.errors import CheckError, InputError
from golfsolve.solver.model.progress import ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.sources.choice import Source
from golfsolve.work.batches import SourceOffset
from golfsolve.work.saved.journal import (
    Record,
    journal_of,
    read_journal_header,
    read_records,
    start_journal,
)

OTHER_DEALS = "was made from other deals than those now in the file"
DEALS_EVERY_DAY_AGAIN = "which deals every past day again, so that published deals can change"

log = logging.getLogger("golfsolve")


class EarlierWork:
    """This takes over earlier work, and supplies the lines and the recipe of the new bank.

    Call `take_bank` first. If that bank is long enough, end with `tidy_after_earlier_run`.
    Otherwise call `take_journal`, add to the journal, write the new bank and call `tidy`.
    """

    def __init__(
        self, path: Path, rules: Rules, recipe: Recipe, source: Source, force: bool
    ) -> None:
        self._path, self._rules, self._recipe = path, rules, recipe
        self._source, self._force = source, force
        self._settings = settings_of(rules, recipe)
        self._history = recipe
        """This is the recipe with the graders and experts that have chosen the deals so far."""
        self.journal = journal_of(path)
        self._took_whole_journal = False
        """If the selection has all the journal's deals, `tidy` need not look for further ones."""
        self.bank: FinishedBank | None = None

    def take_bank(self, selection: Selection, progress: ProgressReport | None) -> None:
        """Give the selection the finished bank's deals, and move the source past them."""
        if not self._path.exists():
            return
        try:
            bank = read_finished_bank(self._path, self._settings, selection.may_repeat, progress)
            if not self._source.skip_to(bank.end):
                raise ForeignWorkError(OTHER_DEALS)
        except ForeignWorkError as reason:
            self._refuse(self._path, reason)
        else:
            self.bank = bank
        self._back_to_bank_end(selection)

    def take_journal(self, selection: Selection) -> None:
        """Give the selection the journal's deals too, and leave a journal to add to."""
        try:
            if self.journal.exists():
                self._resume(selection)
                self._took_whole_journal = not selection.is_complete
                return
        except ForeignWorkError as reason:
            self._refuse(self.journal, reason)
            self._back_to_bank_end(selection)
        self._start_journal(selection)
        self._took_whole_journal = True

    def lines(self, count: int) -> Iterator[bytes]:
        """Yield the journal's lines that bring the finished bank up to `count` deals."""
        count -= self.bank.info.count if self.bank else 0
        kept = (line for _, line in self._records_after(self._bank_end()) if line)
        for line in islice(kept, count):
            count -= 1
            yield line
        if count:
            raise CheckError(f"{self.journal} was changed during the run: run this again")

    def recipe(self, selection: Selection) -> Recipe:
        """Return the recipe of the bank that holds the selection's deals."""
        source = self._source.origin(selection.last_kept)
        return replace(self._history.for_first(selection.kept), source=source)

    def tidy(self, selection: Selection) -> None:
        """Remove the journal that led to the finished bank, unless it has further deals."""
        further = () if self._took_whole_journal else self._records_after(selection.last_kept)
        if any(line for _, line in further):
            log.info("%s has further deals, for a larger `count`.", self.journal)
        else:
            remove(self.journal)

    def tidy_after_earlier_run(self, selection: Selection) -> None:
        """Remove the journal of a run that was killed just after it had written its bank."""
        with suppress(ForeignWorkError):
            if self.journal.exists() and self._own_header()["after"] != vars(self._bank_end()):
                self.tidy(selection)

    def _bank_end(self) -> SourceOffset:
        return self.bank.end if self.bank else SourceOffset()

    def _back_to_bank_end(self, selection: Selection) -> None:
        """Reset the source and the selection to the finished bank's end, or else to the start."""
        if self._source.taken != self._bank_end().deals or self.bank is None:
            self._source.rewind()
            self._source.skip_to(self._bank_end())
        selection.clear()
        self._history = self.bank.header.recipe if self.bank else self._recipe
        if self.bank is not None:
            selection.start_after(self.bank)

    def _resume(self, selection: Selection) -> None:
        """Replay the journal into the selection. Raise ForeignWorkError if it is another's."""
        header = self._own_header()
        latest = {key: header["settings"].get(key) for key in VERSION_LISTS}
        self._history = replace(self._recipe, **latest, **version_lists_from_json(header))
        is_outdated = header["settings"] != self._settings
        for record in self._records_after(self._bank_end()):
            selection.restore(record)
            if selection.is_complete:
                break
        if is_outdated:
            # The earlier grader or expert may have passed over deals that this one would keep.
            selection.back_to_last_kept()
        if not self._source.skip_to(selection.offset):
            raise ForeignWorkError(f"is unfinished work that {OTHER_DEALS}")
        tried, kept = f"{selection.offset.deals:,}", f"{selection.kept:,}"
        log.info("Going on from %s deals tried, %s kept.", tried, kept)
        if is_outdated and not selection.is_complete:
            records = self._records_after(self._bank_end())
            self._start_journal(selection, (each for each in records if each.line))

    def _start_journal(self, selection: Selection, records: Iterable[Record] = ()) -> None:
        """Write a journal in which this release's grader and expert choose the further deals."""
        self._history = self._history.continued(self._recipe, selection.kept)
        recipe = self._history.to_json()
        header = {
            "version": version_for(self._rules, self._history),
            "settings": self._settings,
            "after": vars(self._bank_end()),
            **{key: recipe[key] for key in VERSION_LISTS.values() if key in recipe},
        }
        start_journal(self.journal, header, records)

    def _own_header(self) -> dict[str, Any]:
        """Return the journal's header, or raise ForeignWorkError if it is not this run's work.

        The journal must have this recipe, and must start at the finished bank's end or pass through
        it.
        """
        header = read_journal_header(self.journal)
        if header is None or not _is_well_formed(header):
            raise ForeignWorkError("is not unfinished work that this golfsolve can read")
        if words := difference(header["settings"], self._settings):
            raise ForeignWorkError(f"is unfinished work that {words}")
        end = self._bank_end()
        if header["after"] != vars(end) and all(at != end for at, _ in read_records(self.journal)):
            gone = f"a bank that is no longer at {self._path}"
            raise ForeignWorkError(f"is unfinished work on {gone}")
        return header

    def _records_after(self, offset: SourceOffset) -> Iterator[Record]:
        return (each for each in read_records(self.journal) if each.offset.deals > offset.deals)

    def _refuse(self, path: Path, reason: ForeignWorkError) -> None:
        is_calendar = path == self._path and _is_secret_bank(path)
        if self._force:
            if is_calendar:
                log.warning("%s is being replaced, %s.", path, DEALS_EVERY_DAY_AGAIN)
            return
        advice = "choose another `out`, or replace it with `force`"
        advice += f", {DEALS_EVERY_DAY_AGAIN}" if is_calendar else ""
        raise InputError(f"{path} {reason}: {advice}")


def _is_secret_bank(path: Path) -> bool:
    try:
        return isinstance(read_header(path).recipe.source, FromKey)
    except CheckError:
        return False


def _is_well_formed(header: dict[str, Any]) -> bool:
    try:
        versions = chain(*version_lists_from_json(header).values())
        keys_are_there = {"grader"} <= header["settings"].keys() and "after" in header
    except (KeyError, TypeError, AttributeError):
        return False
    return keys_are_there and all(type(number) is int for each in versions for number in each)
