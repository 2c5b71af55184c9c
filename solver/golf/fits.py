"""What goes on what."""

from golfsolve.solver.model.cards import ACE, JOKER_RANK, KING
from golfsolve.solver.model.rules.options import Level


def ranks_that_fit(level: Level, top: int) -> tuple[int, ...]:
    """The ranks that may be played on a waste card of rank `top`. The joker is one of them."""
    if top == JOKER_RANK:
        return tuple(range(JOKER_RANK + 1))
    if level is Level.RELAXED:
        return ((top - 1) % 13, (top + 1) % 13, JOKER_RANK)
    if level is Level.STRICT and top == KING:
        return (JOKER_RANK,)
    return (*(rank for rank in (top - 1, top + 1) if ACE <= rank <= KING), JOKER_RANK)
