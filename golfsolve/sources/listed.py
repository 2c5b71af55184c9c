"""These sources take their deals from an iterable, a file or a pipe."""

import hashlib
import json
import os
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import Any, Generic, TypeVar

from golfsolve.bank.bank_file import DEALS_PER_REPORT
from golfsolve.bank.recipe import FromFile
from golfsolve.readers.fitting.order import Order
from golfsolve.readers.reader import STANDARD_INPUT, FileReader
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.values import Deal
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.solver.model.progress import Progress, ProgressReport
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.sources.arrivals import Arrivals, arrivals_of
from golfsolve.work.batches import Batch, Listed, ListedBatch, SourceOffset

MOST_DEALS_KEPT = 100_000
"""These take about 35 MB. A longer file is read a second time instead."""

Item = TypeVar("Item")


class ListedSource(Generic[Listed]):
    """This converts items and batches them. A fault is raised only once the run reaches it."""

    def __init__(
        self, items: Iterable[Any], convert: Callable[[Any], Listed] = lambda item: item
    ) -> None:
        self._convert: Callable[[Any], Listed] = convert
        self._begin(items)

    def _begin(self, items: Iterable[Any]) -> None:
        self.taken = 0
        self._items = arrivals_of(items)
        self._peeked: list[Any] = []
        self._fault: GolfsolveError | None = None

    def peek(self) -> Any:
        """Return the next item as it was given, or None at the end."""
        if not self._peeked:
            with suppress(StopIteration):
                self._peeked.append(next(self._items))
        return self._peeked[0] if self._peeked else None

    def take(self, count: int) -> ListedBatch[Listed]:
        """Return up to `count` deals that have arrived. The batch is empty only at the end."""
        deals: list[Listed] = []
        may_wait = False
        try:
            while len(deals) < count and not (may_wait or self._fault):
                item = self._peeked.pop() if self._peeked else next(self._items)
                deals.append(self._convert(item))
                may_wait = self._items.may_wait()
        except StopIteration:
            pass
        except GolfsolveError as fault:
            self._fault = fault
        if self._fault and not deals:
            raise self._fault
        self.taken += len(deals)
        return ListedBatch(self.taken - len(deals), deals, may_wait)


class FileSource(ListedSource[Deal]):
    """This reads a file or an iterable, and keeps a digest by which a later run knows its deals."""

    def __init__(
        self,
        rules: Rules,
        given: str | os.PathLike[str] | Iterable[Deal],
        shuffle: Shuffle = Shuffle.MULBERRY32,
        progress: ProgressReport | None = None,
        order: Order = None,
    ) -> None:
        self.size: int | None = None
        self._pipe: _RewindablePipe | None = None
        self._deals: Callable[[], Iterable[Deal]]
        if not isinstance(given, str | os.PathLike):
            self._pipe = _RewindablePipe(iter(given))
        elif can_be_read_twice(given):
            file = _CheckedFile(FileReader(given, rules, shuffle, order, is_quiet=True), progress)
            self.size, self._deals = file.size, lambda: Arrivals(file)
        else:
            deals = FileReader(given, rules, shuffle, order).deals()
            self._pipe = _RewindablePipe(chain([next(deals)], deals))  # A missing file fails now.
        if self._pipe:
            self._deals = self._pipe.__iter__
        super().__init__(self._deals())

    def _begin(self, items: Iterable[Any]) -> None:
        super()._begin(items)
        self._digested, self._digest = 0, hashlib.sha256()

    def offset_after(self, batch: Batch, used: int) -> SourceOffset:
        """Return the offset after a batch's first `used` deals. Calls must go in source order."""
        assert isinstance(batch, ListedBatch)
        for deal in batch.deals[self._digested - batch.first_index : used]:
            self._digest.update(json.dumps([deal.number, deal.id, deal.cards]).encode() + b"\n")
        self._digested = batch.first_index + used
        return SourceOffset(self._digested, self._digest.hexdigest())

    def skip_to(self, offset: SourceOffset) -> bool:
        """Read on to an offset, and tell whether the deals before it still have its digest."""
        with self._pipe.recording() if self._pipe else nullcontext():
            while (left := offset.deals - self.taken) > 0 and (batch := self.take(min(left, 1000))):
                self.offset_after(batch, len(batch))
        return not offset.deals or offset == SourceOffset(self.taken, self._digest.hexdigest())

    def rewind(self) -> None:
        """Go back to the start. A pipe can do so only if nothing but `skip_to` has read it."""
        self._begin(self._deals())

    def origin(self, offset: SourceOffset) -> FromFile:
        return FromFile(offset.deals, offset.sha256)


class _CheckedFile:
    """This reads a file to its end at once, so that a fault is reported before any solving."""

    def __init__(self, reader: FileReader, progress: ProgressReport | None) -> None:
        self._reader, deals = reader, with_progress(reader.deals(), progress)
        first = list(islice(deals, MOST_DEALS_KEPT))
        self.size = len(first) + sum(1 for _ in deals)
        self._kept = first if len(first) == self.size else None

    def __iter__(self) -> Iterator[Deal]:
        self._reader.give_notices()
        yield from self._kept or self._reader.deals()


class _RewindablePipe:
    """This wraps deals that come only once. A new iteration repeats those that it recorded."""

    def __init__(self, deals: Iterator[Deal]) -> None:
        self._deals = deals
        self._is_recording = False
        self._recorded = SpooledTemporaryFile(2**20)  # noqa: SIM115 - closed with this object
        weakref.finalize(self, self._recorded.close)

    @contextmanager
    def recording(self) -> Iterator[None]:
        self._is_recording = True
        yield
        self._is_recording = False

    def __iter__(self) -> Iterator[Deal]:
        self._recorded.seek(0)
        for line in self._recorded:
            yield Deal(**json.loads(line))
        for deal in self._deals:
            if self._is_recording:
                self._recorded.write(json.dumps(vars(deal)).encode() + b"\n")
            yield deal


def with_progress(games: Iterable[Item], progress: ProgressReport | None) -> Iterator[Item]:
    for count, game in enumerate(games, 1):
        if progress and count % DEALS_PER_REPORT == 0:
            progress(Progress(count, None, count, None))
        yield game


def can_be_read_twice(path: str | os.PathLike[str]) -> bool:
    return path != STANDARD_INPUT and os.path.isfile(path)  # noqa: PTH113 - Path.is_file can raise
