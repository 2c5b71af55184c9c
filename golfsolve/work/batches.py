"""The unit of work: a stretch of a source's deals."""

from dataclasses import dataclass

from golfsolve.solver.model.deals import Deal
from golfsolve.solver.model.decks import Decks, to_decks
from golfsolve.solver.model.rules import Rules
from golfsolve.solver.model.shuffles import Shuffle, numbered_decks


@dataclass(frozen=True)
class Mark:
    """A place in a source: after so many deals, which for a file have this digest."""

    deals: int = 0
    sha256: str = ""


@dataclass(frozen=True)
class NumberedBatch:
    """The worker deals the cards, so that little travels."""

    first_index: int
    shuffle: Shuffle
    numbers: range

    def __len__(self) -> int:
        return len(self.numbers)

    def decks(self, rules: Rules) -> Decks:
        return numbered_decks(rules, self.shuffle, self.numbers)

    def label(self, offset: int) -> tuple[int | None, str | None]:
        """A deal's number and id."""
        return self.numbers[offset], None


@dataclass(frozen=True)
class ListedBatch:
    first_index: int
    deals: list[Deal]

    def __len__(self) -> int:
        return len(self.deals)

    def decks(self, rules: Rules) -> Decks:
        return to_decks([deal.cards for deal in self.deals])

    def label(self, offset: int) -> tuple[int | None, str | None]:
        return self.deals[offset].number, self.deals[offset].id


Batch = NumberedBatch | ListedBatch
