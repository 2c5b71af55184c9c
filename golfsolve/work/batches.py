"""The unit of work: a stretch of a source's deals."""

from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from golfsolve.solver.model.deals.decks import Decks, to_decks
from golfsolve.solver.model.deals.shuffles import Shuffle, numbered_decks
from golfsolve.solver.model.deals.values import Deal, Position
from golfsolve.solver.model.errors import quoted
from golfsolve.solver.model.rules.rule_set import Rules

Listed = TypeVar("Listed", Deal, Position)


@dataclass(frozen=True)
class SourceOffset:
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

    def part(self, start: int, stop: int) -> Self:
        return replace(self, first_index=self.first_index + start, numbers=self.numbers[start:stop])

    def decks(self, rules: Rules) -> Decks:
        return numbered_decks(rules, self.shuffle, self.numbers)

    def label(self, offset: int) -> tuple[int | None, str | None]:
        """A deal's number and id."""
        return self.numbers[offset], None

    def first_in_words(self) -> str:
        return f"Deal {self.numbers[0]}"


@dataclass(frozen=True)
class ListedBatch(Generic[Listed]):
    first_index: int
    deals: list[Listed]
    """Whole deals, or games in progress."""
    is_last_for_now: bool = False
    """Whoever gives the deals may be waiting for these answers, before giving more."""

    def __len__(self) -> int:
        return len(self.deals)

    def part(self, start: int, stop: int) -> Self:
        return replace(self, first_index=self.first_index + start, deals=self.deals[start:stop])

    def decks(self: "ListedBatch[Deal]", rules: Rules) -> Decks:
        return to_decks([deal.cards for deal in self.deals])

    def label(self, offset: int) -> tuple[int | None, str | None]:
        deal = self.deals[offset]
        return deal.number if isinstance(deal, Deal) else None, deal.id

    def first_in_words(self) -> str:
        kind = "Deal" if isinstance(self.deals[0], Deal) else "Position"
        number, name = self.label(0)
        if name is not None:
            return f"{kind} {quoted(name)}"
        return (
            f"{kind} {self.first_index + 1} of those given" if number is None else f"Deal {number}"
        )


Batch = NumberedBatch | ListedBatch[Deal]
