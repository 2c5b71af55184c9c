"""How far a job has got."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """How far a job has got."""

    done: int
    """Deals kept by `generate`, or read, judged or proven by another job."""
    total: int | None
    """What `done` will come to, if that is known."""
    tried: int
    available: int | None
    """What `tried` will come to, if that is known."""


ProgressReport = Callable[[Progress], None]
