"""What a search is asked, what it finds, and the verdict that follows from that."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

Numbers = NDArray[np.int64]
Lines = NDArray[Any]
"""A row of moves for each deal. What a move's code means is its family's business."""

ANY_SCORE = 255
"""No score is this far from 0."""
NO_LINE = 999
"""As the score reached, above every score."""


@dataclass(frozen=True)
class Query:
    cutoff: int = ANY_SCORE
    """Scores above this one are of no interest."""
    verdict_only: bool = False
    """Any line that reaches the ceiling will do."""
    max_nodes: int | None = None


class Findings(NamedTuple):
    """A deal's best score lies from `lower_bound` to `upper_bound`. Each method narrows the two."""

    lower_bound: Numbers
    upper_bound: Numbers
    lines: Lines
    """A line that scores `upper_bound`: the first `lengths[deal]` moves of the row."""
    lengths: Numbers
    nodes: Numbers


def no_findings(
    deals: int, lower_bound: int, longest_line: int, move: DTypeLike = np.uint8
) -> Findings:
    return Findings(
        lower_bound=np.full(deals, lower_bound, np.int64),
        upper_bound=np.full(deals, NO_LINE, np.int64),
        lines=np.zeros((deals, longest_line), move),
        lengths=np.zeros(deals, np.int64),
        nodes=np.zeros(deals, np.int64),
    )


class Finding(NamedTuple):
    """The same for one deal or position, with its line in words."""

    lower_bound: int
    upper_bound: int
    solution: str | None


class PointsLine(NamedTuple):
    """The proven most points, and a line that gains them."""

    points: int
    solution: str


class Verdict(StrEnum):
    """Whether a deal can be won with every card known."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


def verdict_of(lower_bound: int, upper_bound: int) -> Verdict:
    if upper_bound <= 0:
        return Verdict.WINNABLE
    return Verdict.UNWINNABLE if lower_bound > 0 else Verdict.UNKNOWN


def proven_score(lower_bound: int, upper_bound: int) -> int | None:
    return upper_bound if upper_bound == lower_bound else None
