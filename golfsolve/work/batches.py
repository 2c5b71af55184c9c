"""The batch, which is the unit of work: consecutive deals from one source."""

from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from golfsolve.solver.model.deals.decks import Decks, to_decks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.deals.values import Deal, Position
from golfsolve.solver.model.errors import quoted
from golfsolve.solver.model.rules.rule_set import Rules

Listed = TypeVar("Listed", Deal, Position)


@dataclass(frozen=True)
class SourceOffset:
    """Marks how many deals have been read from a source and, for a file, their digest."""

    deals: int = 0
    sha256: str = ""


@dataclass(frozen=True)
class NumberedBatch:
    """Holds only deal numbers. The worker shuffles the cards, so there is little to send."""

    first_index: int
    shuffle: Shuffle
    numbers: range

    def __len__(self) -> int:
        return len(self.numbers)

    def part(self, start: int, stop: int) -> Self:
        return replace(self, first_index=self.first_index + start, numbers=self.numbers[start:stop])

    def decks(self, rules: Rules) -> Decks:
        return numbered_decks(rules, self.shuffle, self.numbers)

    def label(self, index: int) -> tuple[int | None, str | None]:
        """Return the number and the id of the batch's deal at this index."""
        return self.numbers[index], None

    def first_deal_name(self) -> str:
        return f"Deal {self.numbers[0]}"


@dataclass(frozen=True)
class ListedBatch(Generic[Listed]):
    """Holds whole deals, or positions, with their cards."""

    first_index: int
    deals: list[Listed]
    is_last_for_now: bool = False
    """The sender of the deals may be waiting for these answers before it sends more."""

    def __len__(self) -> int:
        return len(self.deals)

    def part(self, start: int, stop: int) -> Self:
        return replace(self, first_index=self.first_index + start, deals=self.deals[start:stop])

    def decks(self: "ListedBatch[Deal]", rules: Rules) -> Decks:
        return to_decks([deal.cards for deal in self.deals])

    def label(self, index: int) -> tuple[int | None, str | None]:
        deal = self.deals[index]
        return deal.number if isinstance(deal, Deal) else None, deal.id

    def first_deal_name(self) -> str:
        kind = "Deal" if isinstance(self.deals[0], Deal) else "Position"
        number, name = self.label(0)
        if name is not None:
            return f"{kind} {quoted(name)}"
        return (
            f"{kind} {self.first_index + 1} of those given" if number is None else f"Deal {number}"
        )


Batch = NumberedBatch | ListedBatch[Deal]
