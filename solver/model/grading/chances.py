"""The expert asks a family for chances in these terms: by calculation, or else by rollouts."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.moves import Move

MOST_ROUNDING = 0.0005
"""A calculated chance is at most this much too high."""


class Effort(Enum):
    """Each effort is a fixed budget of work, and never a time."""

    GAME = auto()
    """This is for each choice of a whole game."""
    ADVICE = auto()
    EXACT = auto()
    """Nothing may be left out, whatever that costs."""


class Calculation(NamedTuple):
    chances: dict[str, float]
    """This has each legal move. Unless it is exact, each chance is a lower bound."""
    run: tuple[str, ...] = ()
    """These are the best moves in turn, if the method finds them as it goes."""
    is_exact: bool = True
    rounding: float = 0.0
    """Each chance may be this much too high, unless it is 0."""

    def are_tied(self, word: str, other: str) -> bool:
        """Return whether rounding alone could explain the gap between two moves."""
        lower, higher = sorted((self.chances[word], self.chances[other]))
        return higher - lower <= (self.rounding if lower else 0)


class Rollouts(Protocol):
    """These are games that go on from one view, by a fixed strategy that sees no hidden card.

    A shuffle is a row of the codes of `unseen_cards`. It fills the view in the order of `cards_of`.
    """

    def scores_after(self, move: Move, shuffles: Decks) -> Numbers:
        """Make a legal move and play on, once for each shuffle, and return each game's score."""

    def first_move(self, shuffle: Decks) -> Move:
        """Return the strategy's own choice, which is the same for any one row of shuffles."""
