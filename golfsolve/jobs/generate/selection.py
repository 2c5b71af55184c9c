"""This module chooses a bank's deals: the first `count` that pass the filters, each only once."""

import json
from bisect import bisect_left
from collections.abc import Iterator

from golfsolve.bank.checker import cards_digest
from golfsolve.jobs.generate.candidates import Candidates
from golfsolve.solver.model.grading.difficulty import Wanted
from golfsolve.solver.model.progress import Progress
from golfsolve.sources.choice import Source
from golfsolve.sources.listed import FileSource
from golfsolve.work.batches import Batch, SourceOffset
from golfsolve.work.saved.journal import Record


class Selection:
    """A selection tracks which deals have been kept, as batches arrive in the source's order.

    `offset` is the source offset after the last deal tried, and `last_kept` is the one after the
    last deal kept. Both follow from the deals alone, never from where a batch or a run happened to
    end, so a bank's bytes do not depend on the number of workers or on interruptions.
    """

    def __init__(
        self,
        source: Source,
        count: int | None,
        give_up: int,
        wanted: tuple[Wanted, ...],
        may_repeat: bool,
    ) -> None:
        self._source, self._count, self._give_up = source, count, give_up
        self._wanted, self._may_repeat = wanted, may_repeat
        self.clear()

    def clear(self) -> None:
        self._seen: set[bytes] = set()
        self.kept = self.repeats = self.unsettled = 0
        self.offset = self.last_kept = SourceOffset()

    @property
    def is_complete(self) -> bool:
        return self._count is not None and self.kept >= self._count

    @property
    def is_over(self) -> bool:
        """The run is over when it has enough deals, or has tried `give_up` in a row in vain."""
        return self.is_complete or self.offset.deals - self.last_kept.deals >= self._give_up

    def progress(self) -> Progress:
        available = self._source.size if self._count is None else None
        return Progress(self.kept, self._count, self.offset.deals, available)

    def shortfall(self) -> str | None:
        """Once the run has ended, say why it has fewer deals than were asked for, if it has."""
        found = f"{self.kept:,}" if self._count is None else f"{self.kept:,} of {self._count:,}"
        if self.is_complete:
            return None
        if self.is_over:
            or_limit = f" or `max_nodes` ({self.unsettled:,} were unsettled)"
            return (
                f"gave up with {found} deals, as none of the last {self._give_up:,} passed the "
                f"filters: ask for less, or raise `give_up`{or_limit if self.unsettled else ''}"
            )
        what = "the file" if isinstance(self._source, FileSource) else "the deal numbers"
        return None if self._count is None else f"{what} ran out with {found} deals found"

    def restore(self, record: Record) -> None:
        """Take over a record of earlier work."""
        self.offset, line = record
        if line:
            self._is_new(line)
            self.kept, self.last_kept = self.kept + 1, self.offset

    def back_to_last_kept(self) -> None:
        """Forget the deals that were tried after the last one kept."""
        self.offset = self.last_kept

    def choose(self, batch: Batch, candidates: Candidates) -> list[Record]:
        """Choose from the next batch, and return the records to append to the journal."""
        records = list(self._keep(batch, candidates))
        if not self.is_complete:
            self.offset = self._source.offset_after(batch, min(len(batch), self._tries_left(batch)))
            records.append(Record(self.offset))
        self.unsettled += bisect_left(candidates.unsettled, self.offset.deals - batch.first_index)
        return records

    def _keep(self, batch: Batch, candidates: Candidates) -> Iterator[Record]:
        for index, line, grade in candidates.passed:
            if self.is_complete or index >= self._tries_left(batch):
                return
            if grade and not self._wanted[self.kept % len(self._wanted)].fits(grade):
                continue
            if not self._is_new(line):
                self.repeats += 1
                continue
            self.offset = self._source.offset_after(batch, index + 1)
            self.kept, self.last_kept = self.kept + 1, self.offset
            yield Record(self.offset, line)

    def _tries_left(self, batch: Batch) -> int:
        """Return how many deals from the batch's start are tried, if no further one is kept."""
        return self.last_kept.deals + self._give_up - batch.first_index

    def _is_new(self, line: bytes) -> bool:
        """Tell whether the line's cards are seen for the first time, and remember them."""
        if not self._may_repeat:
            return True
        cards = cards_digest(json.loads(line)["cards"])
        is_new = cards not in self._seen
        self._seen.add(cards)
        return is_new
