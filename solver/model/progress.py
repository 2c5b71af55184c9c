"""A long job reports its progress to a function of the caller's."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """How far a job has got."""

    done: int
    """This counts the deals that `generate` has kept, or that another job has finished."""
    total: int | None
    """What `done` will come to, if that is known."""
    tried: int
    available: int | None
    """What `tried` will come to, if that is known."""


ProgressReport = Callable[[Progress], None]
