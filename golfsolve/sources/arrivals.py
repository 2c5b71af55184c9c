"""These iterators can tell whether their next item may be slow to arrive, as from a pipe.

A batch is then cut short, so that the items before that one are answered without waiting for it.
"""

import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import suppress
from queue import Empty, Queue
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")
PROMPT_SECONDS = 0.05
"""An item that takes longer than this to arrive is slow."""
GRACE_SECONDS = 0.002
"""The reading thread gets this long to deliver the next item, before a batch is cut short."""
MOST_AHEAD = 4096


class Arrivals(Generic[Item]):
    """This iterates over items that are all at hand, so it never waits."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items = iter(items)

    def __iter__(self) -> Iterator[Item]:
        return self

    def __next__(self) -> Item:
        return next(self._items)

    def may_wait(self) -> bool:
        return False


class Lazy(Arrivals[Item]):
    """This wraps a caller's iterator, and guesses that the next item is slow if the last one was.

    It cannot read ahead, because that iterator may be tied to the caller's thread.
    """

    _has_begun, _was_slow = False, True

    def __next__(self) -> Item:
        asked = time.monotonic()
        item = super().__next__()
        self._was_slow = not self._has_begun or time.monotonic() - asked > PROMPT_SECONDS
        self._has_begun = True
        return item

    def may_wait(self) -> bool:
        return self._was_slow


class ReadAhead(Arrivals[Item]):
    """A daemon thread reads ahead, so this knows whether the next item has arrived."""

    def __init__(self, items: Iterable[Item]) -> None:
        super().__init__(items)
        self._arrived: Queue[Any] = Queue(MOST_AHEAD)
        self._next: list[Any] = []
        if sys.platform == "win32":
            # Numba imports this, and that hangs while a thread waits on standard input.
            with suppress(ImportError):
                __import__("scipy.linalg")
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        try:
            while True:
                self._arrived.put(next(self._items))
        except Exception as ending:  # StopIteration too is passed on, for `__next__` to raise.
            self._arrived.put(ending)

    def _has_next(self, seconds: float) -> bool:
        if not self._next:
            with suppress(Empty):
                self._next.append(self._arrived.get(timeout=seconds))
        return bool(self._next)

    def __next__(self) -> Item:
        while not self._has_next(PROMPT_SECONDS):
            pass  # On Windows, Ctrl-C cannot cut one long wait short.
        if isinstance(self._next[0], Exception):
            raise self._next[0]
        item: Item = self._next.pop()
        return item

    def may_wait(self) -> bool:
        return not self._has_next(GRACE_SECONDS)


def arrivals_of(items: Iterable[Item]) -> Arrivals[Item]:
    if isinstance(items, Arrivals):
        return items
    return Arrivals(items) if isinstance(items, Sized) else Lazy(items)
