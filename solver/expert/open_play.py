"""Where nothing is hidden the expert is the solver, and each move wins or loses for certain."""

from golfsolve.solver.families import family_of
from golfsolve.solver.model.cards import UNSEEN
from golfsolve.solver.model.deals.positions import cards_in_reach
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Query, Verdict, verdict_of
from golfsolve.solver.model.grading.chances import Calculation, Effort
from golfsolve.solver.model.rules.rule_set import Rules

MOST_NODES = 5_000_000
"""Each search for a win gets this many nodes, unless the chances must be exact."""
NODES_FOR_A_LOST_GAME = 100_000


def solved_moves(rules: Rules, view: Position, effort: Effort) -> Calculation | None:
    """Solve each move, or return None if a card is hidden or the nodes run out."""
    if UNSEEN in cards_in_reach(rules, view):
        return None
    family, chances, run = family_of(rules), {}, list[str]()
    query = Query(0, verdict_only=True, max_nodes=None if effort is Effort.EXACT else MOST_NODES)
    for move in family.legal_moves(rules, view):
        found = family.search_position(rules, family.after_move(rules, view, move), query)
        verdict = verdict_of(found.lower_bound, found.upper_bound)
        if verdict is Verdict.UNKNOWN:
            return None
        chances[move.word] = float(verdict is Verdict.WINNABLE)
        if verdict is Verdict.WINNABLE and not run:
            run = [move.word, *(found.solution or "").split()]
    return Calculation(chances, tuple(run))


def solved_line(rules: Rules, view: Position) -> list[str] | None:
    """Find a win, or else a line that scores well. The result is None as in `solved_moves`."""
    if UNSEEN in cards_in_reach(rules, view):
        return None
    family = family_of(rules)
    found = family.search_position(rules, view, Query(0, verdict_only=True, max_nodes=MOST_NODES))
    verdict = verdict_of(found.lower_bound, found.upper_bound)
    if verdict is Verdict.UNWINNABLE:
        found = family.search_position(rules, view, Query(max_nodes=NODES_FOR_A_LOST_GAME))
    return None if verdict is Verdict.UNKNOWN else (found.solution or "").split()
