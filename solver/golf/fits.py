"""This is the rule of which ranks may be played on which, at each level."""

from golfsolve.solver.model.cards import ACE, JOKER_RANK, KING
from golfsolve.solver.model.rules.options import Level


def ranks_that_fit(level: Level, top: int) -> tuple[int, ...]:
    """Return the ranks that may be played on a waste card of rank `top`, the joker's included."""
    if top == JOKER_RANK:
        return tuple(range(JOKER_RANK + 1))
    if level is Level.RELAXED:
        return ((top - 1) % 13, (top + 1) % 13, JOKER_RANK)
    if level is Level.STRICT and top == KING:
        return (JOKER_RANK,)
    return (*(rank for rank in (top - 1, top + 1) if ACE <= rank <= KING), JOKER_RANK)
