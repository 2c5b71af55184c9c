"""Asking for a best score never leaves a verdict open that asking for the verdict would settle.

The two queries spend their nodes differently. So where the first reaches its limit with the verdict
still open, the second gets a turn, with the same limit.
"""

import numpy as np

from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import (
    Finding,
    Findings,
    Query,
    Verdict,
    keep_better_lines,
    verdict_of,
)
from golfsolve.solver.model.rules.rule_set import Rules


def settle(rules: Rules, decks: Decks, query: Query) -> Findings:
    """Search whole deals, and then search those with an open verdict for a verdict alone."""
    found = family_of(rules).search(rules, decks, query)
    if not query.verdict_only and query.max_nodes is not None:
        settle_verdicts(rules, decks, found, 0, query.max_nodes)
    return found


def settle_verdicts(
    rules: Rules, decks: Decks, found: Findings, cutoff: int, max_nodes: int
) -> None:
    """Tighten `found` by asking only whether `cutoff` can be reached, where that is still open."""
    rows = np.flatnonzero((found.lower_bound <= cutoff) & (found.upper_bound > cutoff))
    if len(rows):
        again = family_of(rules).search(rules, decks[rows], Query(cutoff, True, max_nodes))
        found.lower_bound[rows] = np.maximum(found.lower_bound[rows], again.lower_bound)
        keep_better_lines(found, rows, again)


def settle_position(rules: Rules, position: Position, query: Query) -> Finding:
    """Search one position, and search it again for a verdict alone if that is still open."""
    family = family_of(rules)
    found = family.search_position(rules, position, query)
    if (
        query.verdict_only
        or verdict_of(found.lower_bound, found.upper_bound) is not Verdict.UNKNOWN
    ):
        return found
    again = family.search_position(rules, position, Query(0, True, query.max_nodes))
    better = again if again.upper_bound < found.upper_bound else found
    return better._replace(lower_bound=max(found.lower_bound, again.lower_bound))
