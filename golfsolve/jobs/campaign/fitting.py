"""This is the part of `campaign` that runs in a worker: it fits one level to its request."""

from bisect import bisect_left
from dataclasses import replace
from functools import cache, partial

from golfsolve.jobs.campaign.levels import Fit, Request
from golfsolve.jobs.campaign.picking import Picker
from golfsolve.jobs.campaign.trials import Trials

SAMPLE, SAMPLE_GAMES = 128, 4
"""The first stock is chosen on those of this many deals that the player wins in a few games."""
MOST_STOCKS = 4
"""Deals are picked for at most this many stocks."""


def fit_level(request: Request) -> Fit:
    """Pick deals for the likeliest stock, and bisect the other sizes while the level misses."""
    untried, stock = list(request.stocks), _likeliest_stock(request)
    fits = []
    for _ in range(MOST_STOCKS):
        fits.append(fit := Picker(Trials(request, stock)).pick())
        # More cards make more deals winnable, and bring a lost game nearer to a win.
        needs_fewer = len(fit.deals) == request.deals and fit.win_rate_error(request) > 0
        untried = [size for size in untried if (size < stock if needs_fewer else size > stock)]
        if not (untried and any(_faults(request, fit))):
            break
        stock = untried[len(untried) // 2]
    return min(fits, key=partial(_faults, request))


def _likeliest_stock(request: Request) -> int:
    """Return the stock whose win rate is nearest to the target, as suitable deals are common there.

    Deals that even the largest stock does not help, such as those that lack the goal's cards, would
    drag every rate down, and so are left out. A win rate rises with the stock, so this bisects.
    """
    stocks = request.stocks
    if len(stocks) == 1:
        return stocks[0]
    largest = Trials(request, stocks[-1])
    largest.play(sample := largest.candidates(range(SAMPLE)), SAMPLE_GAMES)
    if not (hopeful := [each for each in sample if each.wins]):
        return stocks[-1]

    @cache
    def win_rate(stock: int) -> float:
        deals = [replace(each, scores=list(each.scores)) for each in hopeful]
        Trials(request, stock).play(deals, 1)
        return sum(each.scores[-1] <= 0 for each in deals) / len(deals)

    above = bisect_left(stocks, request.target, key=win_rate)
    neighbours = stocks[max(above - 1, 0) : above + 1]
    return min(reversed(neighbours), key=lambda stock: abs(win_rate(stock) - request.target))


def _faults(request: Request, fit: Fit) -> tuple[float, ...]:
    """List what a fit lacks, the gravest first."""
    missing = request.deals - len(fit.deals)
    return missing, abs(fit.win_rate_error(request)), fit.near_miss_shortfall(request)
