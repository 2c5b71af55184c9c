"""A deal, and a game in progress."""

from dataclasses import dataclass
from numbers import Integral

from golfsolve.solver.model.cards import MOST_CARDS, UNSEEN
from golfsolve.solver.model.errors import InputError, quoted, whole_number


@dataclass(frozen=True)
class Deal:
    """All the deck's cards in slot order, as in `"QD 6S JD ..."`."""

    cards: str
    number: int | None = None
    id: str | None = None


@dataclass(frozen=True)
class Position:
    """A game in progress. For `advise`, a card that the player cannot see is `"??"`.

    `waste` may also be given as the whole pile, top last, and `stock` or `reserve` as a count of
    unseen cards.
    """

    tableau: tuple[str | None, ...]
    """The card of each slot, or None where it has gone."""
    waste: str | None
    """The waste's top card, or None while the waste is empty."""
    stock: tuple[str, ...]
    """The cards still to draw, the next one first."""
    id: str | None = None
    buried: tuple[str, ...] = ()
    """The waste beneath its top card, bottom first. In Pyramid, this must be all of it."""
    removed: tuple[str, ...] = ()
    """Other cards that the player has seen leave the game."""
    redeals: int | None = None
    """How many redeals are still allowed. None means that all are."""
    streak: int = 0
    """The cards played since the last draw, for points."""
    wilds: int | None = None
    """How many wilds are still held. None means that all are."""
    reserve: tuple[str, ...] = ()
    """The cards that plus slots will add to the stock, in order. If none is given, all are unseen.
    """
    goal_left: int | None = None
    """How many cards of the goal's rank are still needed. None means that all are."""

    def __post_init__(self) -> None:
        given = vars(self)
        if isinstance(pile := given["waste"], list | tuple):
            given["buried"] = (*given["buried"], *pile[:-1])
            given["waste"] = pile[-1] if pile else None
        for name in ("stock", "reserve"):
            if isinstance(given[name], Integral):
                given[name] = (UNSEEN,) * whole_number(given[name], name, 0, MOST_CARDS)
        for name in ("tableau", "stock", "buried", "removed", "reserve"):
            try:
                given[name] = tuple(given[name])
            except TypeError:
                raise InputError(f"{name} must list cards, not be {quoted(given[name])}") from None
