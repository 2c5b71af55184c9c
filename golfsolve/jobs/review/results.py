"""A review accounts for the whole change in a game's chance of winning."""

from dataclasses import dataclass, field
from math import fsum
from typing import Any

from golfsolve.game import Game


@dataclass(frozen=True)
class ReviewedMove:
    """This is one move of a played game, beside the expert's."""

    move: str
    chance: float
    """This is the chance of winning after the move, before any new card was seen."""
    best_move: str
    best_chance: float
    """This equals `chance` unless the expert's move is shown to be the better one."""
    luck: float
    """This is the next position's best chance, less `chance`."""
    exact: bool
    winnable: bool | None
    """This says whether a player who saw every card could still win. None means not known."""
    new_cards: tuple[str, ...]
    """The move brought these cards into sight."""

    @property
    def mistake(self) -> float:
        """The move gave away this much of the chance."""
        return self.best_chance - self.chance


@dataclass(frozen=True)
class Review:
    """In every review, `start_chance - mistakes + luck` equals `end_chance`."""

    start_chance: float
    end_chance: float
    moves: tuple[ReviewedMove, ...] = field(repr=False)
    winnable: bool | None
    """This is as in a move, but before the first."""
    game: Game = field(repr=False)

    @property
    def mistakes(self) -> float:
        """The moves gave away this much of the chance in all."""
        return fsum(each.mistake for each in self.moves)

    @property
    def luck(self) -> float:
        """The cards added this much to the chance in all."""
        return fsum(each.luck for each in self.moves)

    def to_json(self) -> dict[str, Any]:
        """Return the review as plain data."""
        return {
            "start_chance": self.start_chance,
            "end_chance": self.end_chance,
            "mistakes": self.mistakes,
            "luck": self.luck,
            "winnable": self.winnable,
            "moves": [vars(each) | {"new_cards": list(each.new_cards)} for each in self.moves],
            "rules": self.game.rules.to_json(),
        }
