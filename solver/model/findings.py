"""A search takes a query and finds bounds on the best score, from which the verdict follows."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

Numbers = NDArray[np.int64]
Lines = NDArray[Any]
"""Each deal has a row of move codes. The family defines what a code means."""

ANY_SCORE = 255
"""No score is this far from 0."""
NO_LINE = 999
"""This is the upper bound of a deal for which no line has been found yet."""


@dataclass(frozen=True)
class Query:
    cutoff: int = ANY_SCORE
    """Scores above this one are of no interest."""
    verdict_only: bool = False
    """If this is set, any line that scores `cutoff` or less will do."""
    max_nodes: int | None = None


class Findings(NamedTuple):
    """Each deal's best score lies between its two bounds, which the search methods tighten."""

    lower_bound: Numbers
    upper_bound: Numbers
    lines: Lines
    """The first `lengths[deal]` moves of a deal's row reach its `upper_bound`."""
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


def keep_better_lines(found: Findings, rows: Numbers, other: Findings) -> None:
    """Take each line of `other` that lowers an upper bound. Its deals are `rows` of `found`."""
    better = other.upper_bound < found.upper_bound[rows]
    found.upper_bound[rows[better]] = other.upper_bound[better]
    found.lines[rows[better]] = other.lines[better]
    found.lengths[rows[better]] = other.lengths[better]


class Finding(NamedTuple):
    """The bounds on one deal or position, with a solution that reaches the upper bound."""

    lower_bound: int
    upper_bound: int
    solution: str | None


class PointsLine(NamedTuple):
    """The most points that were found, and a line that gains them."""

    points: int
    solution: str
    is_proven: bool = True
    """Only a node limit makes this false, and then another line may gain more."""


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
