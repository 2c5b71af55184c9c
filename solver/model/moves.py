"""A move of any family, as plain Python holds it."""

from typing import NamedTuple

DRAW, REDEAL, WILD = "draw", "redeal", "wild"


class Move(NamedTuple):
    """A legal move of one position."""

    word: str
    """The move as `replay` takes it, such as `6D`, `5C+8C` or `draw`."""
    places: tuple[int, ...] = ()
    """The cards that it plays or removes, as indexes of `cards_by_place`. Other moves have none."""
    synonym: str | None = None
    """`replay` also takes this word for it."""
