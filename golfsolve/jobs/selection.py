"""Choosing a bank's deals: the first `count` that pass the filters, each once, in order."""

import hashlib
import json
from collections.abc import Iterator
from enum import Enum, auto

from golfsolve.sources.choice import Source
from golfsolve.sources.listed import FileSource
from golfsolve.work.batches import Batch, Mark
from golfsolve.work.schedule import Progress


class Stop(Enum):
    COMPLETE = auto()
    GAVE_UP = auto()


class Selection:
    """Its state follows from the deals alone, never from where batches or runs happened to end."""

    def __init__(self, source: Source, count: int | None, give_up: int) -> None:
        self._source, self._count, self._give_up = source, count, give_up
        self._seen: set[bytes] = set()
        self.kept = self.repeats = 0
        self.mark = self.last_kept = Mark()

    @property
    def stop(self) -> Stop | None:
        if self._count is not None and self.kept >= self._count:
            return Stop.COMPLETE
        return Stop.GAVE_UP if self.mark.deals - self.last_kept.deals >= self._give_up else None

    def progress(self) -> Progress:
        available = self._source.size if self._count is None else None
        return Progress(self.kept, self._count, self.mark.deals, available)

    def shortfall(self) -> str | None:
        """Once the run is over, why it has fewer deals than were asked for."""
        found = f"{self.kept:,}" if self._count is None else f"{self.kept:,} of {self._count:,}"
        if self.stop is Stop.GAVE_UP:
            return (
                f"gave up with {found} deals, as none of the last {self._give_up:,} passed the "
                "filters: ask for less, or raise `give_up`"
            )
        if self.stop is None and self._count is not None:
            what = "the file" if isinstance(self._source, FileSource) else "the deal numbers"
            return f"{what} ran out with {found} deals found"
        return None

    def restore(self, mark: Mark, line: bytes) -> None:
        """Take over a record of earlier work."""
        self.mark = mark
        if line:
            self._is_new(line)
            self.kept, self.last_kept = self.kept + 1, mark

    def choose(self, batch: Batch, passed: list[tuple[int, bytes]]) -> Iterator[tuple[Mark, bytes]]:
        """The records to add for a batch, of whose deals these passed the filters."""
        for offset, line in passed:
            if offset >= self._patience(batch):
                break
            if not self._is_new(line):
                self.repeats += 1
                continue
            self.mark = self._source.mark(batch, offset + 1)
            self.kept, self.last_kept = self.kept + 1, self.mark
            yield self.mark, line
            if self.stop:
                return
        self.mark = self._source.mark(batch, min(len(batch), self._patience(batch)))
        yield self.mark, b""

    def _patience(self, batch: Batch) -> int:
        """How many of the batch's deals are tried, if no more is kept."""
        return self.last_kept.deals + self._give_up - batch.first_index

    def _is_new(self, line: bytes) -> bool:
        if not isinstance(self._source, FileSource):
            return True
        cards = hashlib.blake2b(json.loads(line)["cards"].encode(), digest_size=15).digest()
        is_new = cards not in self._seen
        self._seen.add(cards)
        return is_new
