"""What a file says about one game, whatever its form, before it is held against the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from golfsolve.solver.model.cards import MOST_CARDS, UNSEEN
from golfsolve.solver.model.errors import InputError

Notice = Callable[[str, str], None]
"""Tells the user of an assumption: where in the file, and what was assumed."""


def refusal(where: str, cause: str) -> InputError:
    return InputError(f"{where}: {cause}")


@dataclass
class Pile:
    """Words that should be cards, and where in the file they stand, such as `line 3`."""

    where: str
    words: Sequence[str]


class CountedPile(Pile):
    """A pile given by its size alone, as in `Stock: 12`."""

    def __init__(self, where: str, size: int) -> None:
        if not 0 <= size <= MOST_CARDS:
            raise refusal(where, f"a count of cards must be from 0 to {MOST_CARDS}")
        super().__init__(where, [UNSEEN] * size)


@dataclass
class Deck(Pile):
    """A whole deal in slot order."""

    id: str | None = None
    number: int | None = None
    group_sizes: Sequence[int] = ()
    """How many cards each cell holds, if the cards come in several cells of several."""


@dataclass
class DealNumber:
    where: str
    word: str
    id: str | None = None
    is_guess: bool = False
    """Whether the file may have meant something else by the number."""


@dataclass
class Spread:
    """A game spread over several lines or piles."""

    where: str
    lines: list[Pile] = field(default_factory=list)
    """The tableau's columns or rows, and whatever else has no label."""
    piles: dict[str, Pile] = field(default_factory=dict)
    """Those that the file names, of `waste` (top last), `stock` (next draw first), `removed`."""
    counts: dict[str, object] = field(default_factory=dict)
    """Those that the file gives, of `redeals` and `streak`."""
    in_slot_order: bool = False
    is_labelled: bool = False
    """Whether `lines` is known to be the tableau, and no more."""
    id: str | None = None
    doubt: str | None = None
    """Why a line of the tableau may be missing by mistake."""
    is_amended: bool = False
    """Whether a pipe gave this game out already, before its last lines came."""

    @property
    def sizes(self) -> list[int]:
        return [len(line.words) for line in self.lines]


Entry = Deck | DealNumber | Spread
