"""Where deals come from, in batches, and how far a run has got through them."""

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
from golfsolve.solver.model.errors import GolfsolveError, InputError, one_of, whole_number
from golfsolve.solver.model.pysol import pysol_game
from golfsolve.solver.model.rules import Rules
from golfsolve.solver.model.shuffles import LAST_NUMBER, Shuffle, first_number
from golfsolve.work.batches import Batch, ListedBatch, Mark, NumberedBatch


class NumberedSource:
    def __init__(self, rules: Rules, shuffle: str, start: int) -> None:
        self._shuffle = one_of(Shuffle, shuffle, "shuffle")
        self._start = whole_number(start, "a deal number", first_number(self._shuffle), LAST_NUMBER)
        if self._shuffle is Shuffle.PYSOLFC:
            pysol_game(rules)
        self.size: int | None = LAST_NUMBER + 1 - start
        self.taken = 0

    def take(self, count: int) -> Batch:
        """The next deals. The batch is empty at the source's end."""
        first = self._start + self.taken
        numbers = range(first, min(first + count, LAST_NUMBER + 1))
        batch = NumberedBatch(self.taken, self._shuffle, numbers)
        self.taken += len(batch)
        return batch

    def mark(self, batch: Batch, used: int) -> Mark:
        """The place after the first `used` deals of a batch. Asked for in the source's order."""
        return Mark(batch.first_index + used)

    def skip_to(self, mark: Mark) -> bool:
        """Go on to a mark. Returns whether the deals before it are still the same."""
        self.taken = mark.deals
        return True

    def rewind(self) -> None:
        self.taken = 0

    def identity(self) -> dict[str, Any]:
        return {"kind": self._shuffle.value, "start": self._start}

    def describe(self, mark: Mark) -> dict[str, Any]:
        """The source as a recipe or a result cites it."""
        return self.identity()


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


Source = NumberedSource | FileSource


def can_be_read_twice(path: str | os.PathLike[str]) -> bool:
    return path != STANDARD_INPUT and os.path.isfile(path)  # noqa: PTH113 - Path.is_file can raise


def open_source(
    rules: Rules, start: int | None, shuffle: str | None, deals_from: str | os.PathLike[str] | None
) -> Source:
    if deals_from is None:
        chosen = Shuffle.MULBERRY32 if shuffle is None else shuffle
        return NumberedSource(rules, chosen, 1 if start is None else start)
    if start is not None or shuffle is not None:
        raise InputError("--start and --shuffle are for numbered deals, and cannot go with --from")
    return FileSource(rules, deals_from)
