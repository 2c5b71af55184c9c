"""Deals by their numbers."""

from golfsolve.bank.recipe import FromNumbers
from golfsolve.solver.model.deals.pysol import pysol_game
from golfsolve.solver.model.deals.shuffles import Shuffle, deal_number, last_number
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.work.batches import Batch, NumberedBatch, SourceOffset


class CountedSource:
    """Any of its deals can be made from a count alone, so a place in it is only that count."""

    def __init__(self, size: int | None) -> None:
        self.size = size
        self.taken = 0

    def offset_after(self, batch: Batch, used: int) -> SourceOffset:
        """The place after the first `used` deals of a batch. Asked for in the source's order."""
        return SourceOffset(batch.first_index + used)

    def skip_to(self, offset: SourceOffset) -> bool:
        """Go on to a offset. Returns whether the deals before it are still the same."""
        self.taken = offset.deals
        return True

    def rewind(self) -> None:
        self.taken = 0


class NumberedSource(CountedSource):
    def __init__(self, rules: Rules, shuffle: Shuffle, start: int) -> None:
        self._shuffle, self._start = shuffle, deal_number(start, shuffle)
        if shuffle is Shuffle.PYSOLFC:
            pysol_game(rules)
        self._end = last_number(shuffle) + 1
        super().__init__(size=self._end - self._start)

    def take(self, count: int) -> NumberedBatch:
        """The next deals. The batch is empty at the source's end."""
        first = self._start + self.taken
        batch = NumberedBatch(
            self.taken, self._shuffle, range(first, min(first + count, self._end))
        )
        self.taken += len(batch)
        return batch

    def origin(self, offset: SourceOffset) -> FromNumbers:
        """The source up to a offset, as a recipe or a result cites it."""
        return FromNumbers(self._shuffle.value, self._start)
