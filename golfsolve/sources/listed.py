"""Deals that are listed: by an iterable, a file or a pipe."""

import hashlib
import json
import os
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import Any

from golfsolve.readers.reader import STANDARD_INPUT, read_deals
from golfsolve.solver.model.deals import Deal
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.solver.model.rules import Rules
from golfsolve.work.batches import Batch, ListedBatch, Mark


class ListedSource:
    """Deals from an iterable. A fault in it is raised only when the run gets that far."""

    def __init__(self, deals: Iterable[Deal]) -> None:
        self.size: int | None = None
        self._begin(deals)

    def _begin(self, deals: Iterable[Deal]) -> None:
        self.taken = self._digested = 0
        self._deals = iter(deals)
        self._digest = hashlib.sha256()
        self._fault: GolfsolveError | None = None

    def take(self, count: int) -> Batch:
        deals: list[Deal] = []
        try:
            deals.extend(islice(self._deals, count))
        except GolfsolveError as fault:
            self._fault = fault
        if self._fault and not deals:
            raise self._fault
        self.taken += len(deals)
        return ListedBatch(self.taken - len(deals), deals)

    def mark(self, batch: Batch, used: int) -> Mark:
        assert isinstance(batch, ListedBatch)
        for deal in batch.deals[self._digested - batch.first_index : used]:
            self._digest.update(json.dumps([deal.number, deal.id, deal.cards]).encode() + b"\n")
        self._digested = batch.first_index + used
        return Mark(self._digested, self._digest.hexdigest())

    def skip_to(self, mark: Mark) -> bool:
        while self.taken < mark.deals and (batch := self.take(min(mark.deals - self.taken, 1000))):
            self.mark(batch, len(batch))
        return not mark.deals or mark == Mark(self.taken, self._digest.hexdigest())

    def identity(self) -> dict[str, Any]:
        return {"kind": "file"}

    def describe(self, mark: Mark) -> dict[str, Any]:
        return self.identity() | vars(mark)


class FileSource(ListedSource):
    def __init__(self, rules: Rules, path: str | os.PathLike[str]) -> None:
        self._read = partial(_read_deals, path, rules)
        self._pipe = None if can_be_read_twice(path) else _Pipe(self._read())
        super().__init__(self._pipe or self._read())
        if self._pipe is None:
            # A fault anywhere in the file is reported before any solving.
            self.size = sum(1 for _ in self._read())

    def skip_to(self, mark: Mark) -> bool:
        with self._pipe.recording() if self._pipe else nullcontext():
            return super().skip_to(mark)

    def rewind(self) -> None:
        """Go back to the start, after nothing but `skip_to`."""
        self._begin(self._pipe or self._read())


class _Pipe:
    """Deals that come only once. Those that it records are given again by the next iteration."""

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


def _read_deals(path: str | os.PathLike[str], rules: Rules) -> Iterator[Deal]:
    deals = read_deals(path, rules)
    return chain([next(deals)], deals)  # A file that cannot be read at all fails here.


def can_be_read_twice(path: str | os.PathLike[str]) -> bool:
    return path != STANDARD_INPUT and os.path.isfile(path)  # noqa: PTH113 - Path.is_file can raise
