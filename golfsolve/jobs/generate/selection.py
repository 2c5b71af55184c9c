"""This module chooses a bank's deals: the first `count` that pass the filters, each only once."""

import json
import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator

from golfsolve.bank.bank_file import BankDeal, json_line
from golfsolve.bank.checker import cards_digest
from golfsolve.jobs.generate.filters import Sifted
from golfsolve.jobs.generate.finished_bank import FinishedBank
from golfsolve.solver.model.grading.difficulty import Wanted
from golfsolve.solver.model.progress import Progress
from golfsolve.sources.choice import Source
from golfsolve.sources.listed import FileSource
from golfsolve.work.batches import Batch, SourceOffset
from golfsolve.work.saved.journal import Record

SMALLEST_BATCH = 64
"""A batch is not cut below this size, since a sweep costs as much for one deal as for 64."""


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
        self._wanted, self.may_repeat = wanted, may_repeat
        self.clear()

    def clear(self) -> None:
        self._seen: set[bytes] = set()
        self.kept = self.repeats = self.unsettled = 0
        self.offset = self.last_kept = SourceOffset()

    @property
    def missing(self) -> float:
        """The bank needs this many more deals."""
        return math.inf if self._count is None else self._count - self.kept

    @property
    def is_complete(self) -> bool:
        return self.missing <= 0

    @property
    def is_over(self) -> bool:
        """The run is over when it has enough deals, or has tried `give_up` in a row in vain."""
        return self.is_complete or self.offset.deals - self.last_kept.deals >= self._give_up

    def progress(self) -> Progress:
        available = self._source.size if self._count is None else None
        return Progress(self.kept, self._count, self.offset.deals, available)

    def take(self, size: int) -> Batch:
        """Take the source's next deals, but few beyond those that should complete the bank."""
        if self.kept and self._count is not None:
            expected = self.offset.deals * self._count // self.kept
            size = min(size, max(expected - self._source.taken, SMALLEST_BATCH))
        return self._source.take(size)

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

    def start_after(self, bank: FinishedBank) -> None:
        """Take over the deals of a finished bank."""
        self.kept, self._seen = bank.info.count, set(bank.card_digests)
        if self.kept:
            self.offset = self.last_kept = bank.end

    def restore(self, record: Record) -> None:
        """Take over a record of earlier work."""
        self.offset, line = record
        if line:
            self._keep(json.loads(line)["cards"] if self.may_repeat else "")

    def back_to_last_kept(self) -> None:
        """Forget the deals that were tried after the last one kept."""
        self.offset = self.last_kept

    def choose(
        self, batch: Batch, sifted: Sifted, finish: Callable[[int], Sifted] | None = None
    ) -> Iterator[Record]:
        """Choose from the next batch, and yield the records to append to the journal.

        If its deals have only been screened, `finish(index)` completes each that would be kept.
        """
        for index, deal in sifted.passed.items():
            if self.is_complete or index >= self._give_up_at:
                break
            if not self._fits(deal, self.kept):
                continue
            if self._is_repeat(deal):
                self.repeats += 1
                continue
            finished = finish(index) if finish else sifted
            self.offset = self._source.offset_after(batch, index + 1 - batch.first_index)
            if index in finished.passed:
                self._keep(deal.cards)
                yield Record(self.offset, json_line(finished.passed[index].to_json()))
            else:
                self.unsettled += index in finished.unsettled
                yield Record(self.offset)
        if not self.is_complete:
            tried = min(len(batch), self._give_up_at - batch.first_index)
            self.offset = self._source.offset_after(batch, tried)
            yield Record(self.offset)
        self.unsettled += bisect_left(sifted.unsettled, self.offset.deals)

    def likely(self, screened: Iterable[tuple[int, BankDeal]]) -> Iterator[tuple[int, BankDeal]]:
        """Yield those of the coming deals that `choose` will keep, if they all pass `finish`."""
        kept, give_up_at = self.kept, self._give_up_at
        for index, deal in screened:
            if kept == self._count or index >= give_up_at:
                return
            if self._fits(deal, kept) and not self._is_repeat(deal):
                kept, give_up_at = kept + 1, index + 1 + self._give_up
                yield index, deal

    @property
    def _give_up_at(self) -> int:
        """The deal at this index is not tried, unless another is kept before it."""
        return self.last_kept.deals + self._give_up

    def _fits(self, deal: BankDeal, place: int) -> bool:
        return deal.grade is None or self._wanted[place % len(self._wanted)].fits(deal.grade)

    def _is_repeat(self, deal: BankDeal) -> bool:
        return self.may_repeat and cards_digest(deal.cards) in self._seen

    def _keep(self, cards: str) -> None:
        """Count the deal just before `offset` as kept."""
        self.kept, self.last_kept = self.kept + 1, self.offset
        if self.may_repeat:
            self._seen.add(cards_digest(cards))
