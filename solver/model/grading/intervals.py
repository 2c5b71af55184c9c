"""A win rate's uncertainty is its 95% Wilson score interval."""

from math import ceil, sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)


def wilson_interval(deals: int, wins: int, unknown: int = 0) -> tuple[float, float]:
    """The low end counts the undecided deals as lost, and the high end as won."""
    return _wilson_low(deals, wins), 1 - _wilson_low(deals, deals - wins - unknown)


def _wilson_low(deals: int, wins: int) -> float:
    if not wins:
        return 0.0
    spread = Z * sqrt(wins * (deals - wins) / deals + Z**2 / 4)
    return (wins + Z**2 / 2 - spread) / (deals + Z**2)


def deals_for(precision: float) -> int:
    """Return enough deals to reach this half-width at the worst rate, which is one half.

    The size is fixed before the first deal. To stop once the interval looks narrow enough would
    favour lucky streaks, and the interval would hold the true rate less than 95% of the time.
    """
    return max(1, ceil(Z**2 / (4 * precision**2) - Z**2))
