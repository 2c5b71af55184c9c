"""A deal, and a game in progress."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Deal:
    """All 52 cards in slot order, as in `"QD 6S JD ..."`."""

    cards: str
    number: int | None = None
    id: str | None = None


@dataclass(frozen=True)
class Position:
    """A game in progress."""

    tableau: tuple[str | None, ...]
    """The card of each slot, or None where it has gone."""
    waste: str | None
    """The waste's top card, or None while the waste is empty."""
    stock: tuple[str, ...]
    """The cards still to draw, the next one first."""
    id: str | None = None
