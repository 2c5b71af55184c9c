"""This source deals consecutive deal numbers."""

from golfsolve.bank.recipe import FromNumbers
from golfsolve.solver.model.deals.numbering import Shuffle, deal_number, last_number
from golfsolve.solver.model.deals.pysol import pysol_game
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.work.batches import Batch, NumberedBatch, SourceOffset


class CountedSource:
    """This source can make any deal from its index, so an offset in it is only a count."""

    def __init__(self, size: int | None) -> None:
        self.size = size
        self.taken = 0

    def offset_after(self, batch: Batch, used: int) -> SourceOffset:
        return SourceOffset(batch.first_index + used)

    def skip_to(self, offset: SourceOffset) -> bool:
        self.taken = offset.deals
        return True

    def rewind(self) -> None:
        self.taken = 0


class NumberedSource(CountedSource):
    def __init__(self, rules: Rules, shuffle: Shuffle, start: int) -> None:
        self._shuffle, self._start = shuffle, deal_number(start, shuffle)
        if shuffle is Shuffle.PYSOLFC:
            pysol_game(rules)  # This refuses rules that PySolFC does not deal.
        self._end = last_number(shuffle) + 1
        super().__init__(size=self._end - self._start)

    def take(self, count: int) -> NumberedBatch:
        first = self._start + self.taken
        numbers = range(first, min(first + count, self._end))
        batch = NumberedBatch(self.taken, self._shuffle, numbers)
        self.taken += len(batch)
        return batch

    def origin(self, offset: SourceOffset) -> FromNumbers:
        return FromNumbers(self._shuffle.value, self._start)
