"""A search for best scores that leaves no verdict open which a search for verdicts would settle.

The two spend their nodes differently. So where the first reaches its limit with the verdict still
open, the second gets a turn, with the same limit.
"""

import numpy as np

from golfsolve.solver.families import family_of
from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.findings import Finding, Findings, Goal, Verdict, verdict_of
from golfsolve.solver.model.rules import Rules


def settle(rules: Rules, decks: Decks, goal: Goal) -> Findings:
    family = family_of(rules)
    found = family.search(rules, decks, goal)
    if goal.verdict_only or goal.max_nodes is None:
        return found
    verdicts = map(verdict_of, found.floor.tolist(), found.reached.tolist())
    rows = np.flatnonzero([verdict is Verdict.UNKNOWN for verdict in verdicts])
    if len(rows):
        again = family.search(rules, decks[rows], Goal(0, True, goal.max_nodes))
        found.floor[rows] = np.maximum(found.floor[rows], again.floor)
        better = again.reached < found.reached[rows]
        for ours, theirs in (
            (found.reached, again.reached),
            (found.lines, again.lines),
            (found.lengths, again.lengths),
        ):
            ours[rows[better]] = theirs[better]
    return found


def settle_position(rules: Rules, position: Position, goal: Goal) -> Finding:
    family = family_of(rules)
    found = family.search_position(rules, position, goal)
    if goal.verdict_only or verdict_of(found.floor, found.reached) is not Verdict.UNKNOWN:
        return found
    again = family.search_position(rules, position, Goal(0, True, goal.max_nodes))
    better = again if again.reached < found.reached else found
    return better._replace(floor=max(found.floor, again.floor))
