"""What goes on what."""

from golfsolve.solver.model.cards import ACE, KING
from golfsolve.solver.model.options import Level


def ranks_that_fit(level: Level, top: int) -> tuple[int, ...]:
    """The ranks that may be played on a waste card of rank `top`."""
    if level is Level.RELAXED:
        return ((top - 1) % 13, (top + 1) % 13)
    if level is Level.STRICT and top == KING:
        return ()
    return tuple(rank for rank in (top - 1, top + 1) if ACE <= rank <= KING)
