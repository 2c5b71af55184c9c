"""Deals by their numbers."""

from typing import Any

from golfsolve.solver.model.errors import one_of, whole_number
from golfsolve.solver.model.pysol import pysol_game
from golfsolve.solver.model.rules import Rules
from golfsolve.solver.model.shuffles import LAST_NUMBER, Shuffle, first_number
from golfsolve.work.batches import Batch, Mark, NumberedBatch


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
