"""An entry is what a file says about one game, before that is checked against the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from golfsolve.solver.model.cards import MOST_CARDS, UNSEEN
from golfsolve.solver.model.errors import InputError

Notice = Callable[[str, str], None]
"""A notice tells the user of an assumption. It takes the place in the file, and the assumption."""


def refusal(where: str, cause: str) -> InputError:
    return InputError(f"{where}: {cause}")


def counted(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"


def sizes_in_words(sizes: Sequence[int], unit: str) -> str:
    if not sizes:
        return "no tableau"
    low, high = min(sizes), max(sizes)
    return f"{counted(len(sizes), unit)} of {low if low == high else f'{low} to {high}'}"


@dataclass
class Pile:
    """A pile holds words that should be cards, and their place in the file, such as `line 3`."""

    where: str
    words: Sequence[str]


class CountedPile(Pile):
    """The file gives only this pile's size, as in `Stock: 12`, so all its cards are unseen."""

    def __init__(self, where: str, size: int) -> None:
        if not 0 <= size <= MOST_CARDS:
            raise refusal(where, f"a count of cards must be from 0 to {MOST_CARDS}")
        super().__init__(where, [UNSEEN] * size)


@dataclass
class Deck(Pile):
    """A deck lists every card of a deal, in slot order unless the user gives another."""

    id: str | None = None
    number: int | None = None
    group_sizes: Sequence[int] = ()
    """If the cards are split among a few cells of a row, this counts the cards in each cell."""
    is_ours: bool = False
    """This is true for one of golfsolve's own outputs, whose order is known."""


@dataclass
class DealNumber:
    where: str
    word: str
    id: str | None = None


@dataclass
class Board:
    """A board gives a game as separate piles: columns or rows, the waste and the stock."""

    where: str
    lines: list[Pile] = field(default_factory=list)
    """These are the tableau's columns or rows, and any other line that has no label."""
    piles: dict[str, Pile] = field(default_factory=dict)
    """These are `waste` (top card last), `stock` (next draw first), `removed` and `reserve`."""
    counts: dict[str, object] = field(default_factory=dict)
    """The labelled numbers are `redeals`, `streak`, `wilds` and `goal_left`."""
    in_slot_order: bool = False
    is_labelled: bool = False
    """This is true if `lines` is known to hold the tableau and nothing else."""
    id: str | None = None
    doubt: str | None = None
    """This says why a line of the tableau may be missing by mistake."""
    is_stock_last: bool = False
    """This is true if the stock's next draw is its last card instead."""
    count_line: int | None = None
    """This is the index of a line whose cards were counted on the line before it."""
    assumption: str | None = None
    """This says what is assumed of the cards' order, where the format does not fix it."""
    is_amended: bool = False
    """This is true if the board came from a pipe, and was yielded before its last lines came."""

    @property
    def sizes(self) -> list[int]:
        return [len(line.words) for line in self.lines]


@dataclass
class PlayedGame:
    """A played game is a deal and the moves made from it. Neither has been checked yet."""

    where: str
    deal: Deck | DealNumber
    moves: Sequence[Any]
    rules: Any = None
    """These are the game's own rules, as a rule file in JSON has them."""


Entry = Deck | DealNumber | Board | PlayedGame
