"""Iterative deepening, with the forward and the backward search taking turns.

In a wide layout a run can go on in so many ways that the flood's layers explode, and branch and
bound wastes its time on lines that are only a little better than the last. But the best score is
seldom far above the lower bound. So each search here asks for a line that scores exactly the lower
bound, which makes the rank bound as tight as it can be. A failure raises the lower bound by one,
and the first line that is found is the best.

A target fails for want of an opening or of an ending, and the search from that end finds out
hundreds of times sooner than the other. So the two take turns with growing numbers of nodes, and
the one that settled the last target gets the larger share. A turn keeps what the earlier turns at
its target proved (`pauses`).
"""

import numpy as np

from golfsolve.solver.compiled.hash_table import HashTable
from golfsolve.solver.compiled.kernel_query import KernelQuery, answered
from golfsolve.solver.golf.search.blocks import chains_of
from golfsolve.solver.golf.search.dfs.backward import new_backward, search_backward
from golfsolve.solver.golf.search.dfs.forward import Tries, new_search, search_decks
from golfsolve.solver.golf.search.dfs.pauses import new_pause
from golfsolve.solver.golf.search.method import PLAIN_KEYS, is_large, uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning
from golfsolve.solver.golf.search.rank_bound import rank_sets, tightest_sets, use_sets
from golfsolve.solver.model.deals.decks import RANK_OF_CODE, Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.rules.options import Draw
from golfsolve.solver.model.rules.rule_set import Rules

FORWARD, BACKWARD = range(2)
GROWTH = 2
"""Each turn of a direction may take this many times the nodes of its last one that ran out."""
FAVOUR = 4
"""The direction that settled the last target gets turns this many times as long as the other's."""
MOST_NODES, BLOCKS_PER_NODE = 2**28, 16
"""A deal that takes more is left to the flood, which is quick where a layout has few blocks."""


class Deepening:
    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        # The backward search needs free draws, and knows no special card.
        return (
            uses_only(rules, *PLAIN_KEYS, "deck")
            and rules.stock > 0
            and rules.draw is Draw.ANY
            and is_large(rules, tuning)
            and not (Prune.FLOOD in tuning.prunes and chains_of(rules).fill_their_blocks)
            and Prune.DEEPENING in tuning.prunes
        )

    def __init__(self, rules: Rules, tuning: Tuning, table: HashTable) -> None:
        self._pause = new_pause(resumes=True)
        self._forward = new_search(rules, tuning.prunes, table)._replace(pause=self._pause)
        self._backward = new_backward(rules, tuning.prunes, table)._replace(pause=self._pause)
        self._sets = rank_sets(rules, tuning.prunes, at_most=None)
        self._first_nodes = max(tuning.nodes_per_card, 1) * 2 * len(rules.slots)
        self._most_nodes = MOST_NODES
        if Prune.FLOOD in tuning.prunes:
            self._most_nodes = min(chains_of(rules).most_blocks // BLOCKS_PER_NODE + 1, MOST_NODES)

    def tighten(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        board = self._forward.board
        for deal in np.flatnonzero(~answered(query, found.lower_bound, found.upper_bound)):
            ranks = RANK_OF_CODE[decks[deal, : board.stock_start]].astype(np.int64)
            sets = tightest_sets(self._sets, board, ranks)
            for search in (self._forward, self._backward):
                use_sets(search.bound, board, sets)
            alone = slice(deal, deal + 1)
            self._deepen(decks[alone], query, Findings(*(column[alone] for column in found)))

    def _deepen(self, deck: Decks, query: KernelQuery, found: Findings) -> None:
        """Search one deal until it is answered, or its nodes run out."""
        turns, favoured, variation = [self._first_nodes] * 2, FORWARD, 0
        self._pause["is_valid"] = False
        last_node = min(query.max_nodes, int(found.nodes[0]) + self._most_nodes)
        while found.nodes[0] < last_node and not query.stop[0]:
            bounds = int(found.lower_bound[0]), int(found.upper_bound[0])
            if answered(query, *bounds):
                return
            way = favoured if turns[favoured] <= FAVOUR * turns[1 - favoured] else 1 - favoured
            probe = KernelQuery(_next_target(query, *bounds), True, last_node, query.stop)
            # Only the forward search knows the line that plays no card.
            if way == FORWARD or probe.cutoff >= self._forward.board.size:
                search_decks(self._forward, Tries(variation, 1, turns[way]), deck, probe, found)
            else:
                search_backward(self._backward, turns[way], deck, probe, found)
            if answered(probe, found.lower_bound[0], found.upper_bound[0]):
                favoured = way
            else:
                turns[way] *= GROWTH
                variation += 1  # Another move order may find a line that this one missed.


def _next_target(query: KernelQuery, lower_bound: int, upper_bound: int) -> int:
    """The verdict comes first, as one failure there spares a lost deal all the lower targets."""
    verdict = min(query.cutoff, 0)
    if lower_bound <= verdict < upper_bound:
        return verdict
    return query.cutoff if query.verdict_only else lower_bound
