"""The exact chances of the best blind play come from expectimax, or from the solver."""

import numpy as np

from golfsolve.solver.golf.game import after_move, legal_moves
from golfsolve.solver.golf.moves import board_of
from golfsolve.solver.golf.players.expectimax import (
    MOST_IN_NIBBLE,
    NO_SLOT,
    TOO_MUCH_WORK,
    UNKNOWN,
    chance_after,
    new_tree,
)
from golfsolve.solver.golf.players.view import count_by_rank
from golfsolve.solver.golf.remainder import rules_as_seen
from golfsolve.solver.model.cards import UNSEEN, rank_of
from golfsolve.solver.model.deals.positions import unseen_cards, with_unseen_filled
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Query, Verdict, verdict_of
from golfsolve.solver.model.rules.rule_set import Rules

LARGEST_TRIED = 300
"""If tableau cards times hidden cards exceeds this, the search would run out of nodes."""
MOST_SEARCH_NODES = 5_000_000
"""The solver gets this many nodes for each move of a position in which nothing is hidden."""


def exact_chances(rules: Rules, position: Position) -> dict[str, float] | None:
    """Find each legal move's chance, or None if that takes too many nodes. No clock is used."""
    unseen = unseen_cards(rules, position)
    hidden = [*position.tableau, *position.stock].count(UNSEEN)
    if not hidden or len(set(map(rank_of, unseen))) == 1:
        return _with_nothing_hidden(rules, with_unseen_filled(position, unseen))
    left = [slot for slot, card in enumerate(position.tableau) if card]
    counts = count_by_rank(unseen)
    fits_a_key = max(position.tableau.count(UNSEEN), min(hidden, counts.max())) <= MOST_IN_NIBBLE
    if len(left) * hidden > LARGEST_TRIED or not fits_a_key:
        return None
    board = board_of(rules_as_seen(rules, position))
    in_play = filter(None, [*position.tableau, position.waste, *position.stock])
    ranks = np.array([UNKNOWN if card == UNSEEN else rank_of(card) for card in in_play], np.int64)
    tree, chances = new_tree(ranks, counts), {}
    for word, places, _ in legal_moves(rules, position):
        chances[word] = chance_after(board, tree, left.index(places[0]) if places else NO_SLOT)
        if chances[word] == TOO_MUCH_WORK:
            return None
    return chances


def _with_nothing_hidden(rules: Rules, position: Position) -> dict[str, float] | None:
    """Each move wins or loses for certain, and the solver says which."""
    from golfsolve.solver.golf.search.engine import solve_position

    query, chances = Query(0, verdict_only=True, max_nodes=MOST_SEARCH_NODES), {}
    for move in legal_moves(rules, position):
        after, verdict = after_move(rules, position, move), Verdict.WINNABLE
        if any(after.tableau):
            found = solve_position(rules, after, query)
            verdict = verdict_of(found.lower_bound, found.upper_bound)
        if verdict is Verdict.UNKNOWN:
            return None
        chances[move.word] = float(verdict is Verdict.WINNABLE)
    return chances
