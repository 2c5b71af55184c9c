"""What a file says about one game, whatever its form, before it is held against the rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from golfsolve.solver.model.errors import InputError


def refusal(where: str, cause: str) -> InputError:
    return InputError(f"{where}: {cause}")


@dataclass
class Pile:
    """Words that should be cards, and where in the file they stand, such as `line 3`."""

    where: str
    words: Sequence[str]


@dataclass
class Deck(Pile):
    """A whole deal in slot order."""

    id: str | None = None
    number: int | None = None
    group_sizes: Sequence[int] = ()
    """How many cards each cell holds, if the cards come in several cells of several."""


@dataclass
class Board:
    """A game given pile by pile. A pile that the file does not mention is None."""

    where: str
    tableau: list[Pile] = field(default_factory=list)
    """The columns, most buried card first; or, with `in_slot_order`, runs of slots."""
    in_slot_order: bool = False
    waste: Pile | None = None
    stock: Pile | None = None
    """The next draw first."""
    id: str | None = None


Entry = Deck | Board
