"""These methods run the forward search, with random restarts where those pay.

The search's running time is heavy-tailed: one bad early move can cost a million nodes. So where a
good line exists, many short searches in different move orders find it sooner than one long search.
Only a long one can prove that there is none.
"""

from dataclasses import replace

import numpy as np

from golfsolve.solver.compiled.hash_table import HashTable
from golfsolve.solver.compiled.kernel_query import NO_LIMIT, KernelQuery, answered
from golfsolve.solver.golf.limits import lowest_score
from golfsolve.solver.golf.search.dfs.forward import Tries, new_search, search_decks
from golfsolve.solver.golf.search.method import PLAIN_KEYS, is_large, uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings, keep_better_lines, no_findings
from golfsolve.solver.model.rules.options import Draw, Level
from golfsolve.solver.model.rules.rule_set import Rules

GROWTH = 16
"""Each long search may take this many times the nodes of the one before it."""
RESTARTS_WITH_WRAP, RESTARTS_IF_LARGE = 4, 16


class FullSearch:
    """This method is the last resort. It leaves a deal open only at the query's limit."""

    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        # The search asks only what fits on what and what covers what, so any deck will do.
        return uses_only(rules, *PLAIN_KEYS, "deck", "goal", "wilds", "plus")

    def __init__(self, rules: Rules, tuning: Tuning, table: HashTable) -> None:
        self._search = new_search(rules, tuning.prunes, table)
        self._short_nodes = max(tuning.nodes_per_card, 1) * 2 * len(rules.slots)
        # With free draws and no special card, the flood's beams have already looked for lines.
        has_no_beams = self._search.board.must_be_stuck or not uses_only(rules, *PLAIN_KEYS, "deck")
        self._restarts = (
            has_no_beams and is_large(rules, tuning) and Prune.RESTARTS in tuning.prunes
        )
        self._first_long_nodes = tuning.long_search

    def tighten(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        """Alternate one long search with short restarts that take as many nodes in all."""
        nodes, variation = NO_LIMIT, 1
        if self._restarts:
            nodes = min(self._first_long_nodes, query.max_nodes // 2 + 1)
        while True:
            search_decks(self._search, Tries(0, 1, nodes), decks, query, found)
            is_open = ~answered(query, found.lower_bound, found.upper_bound)
            if query.stop[0] or not (is_open & (found.nodes < query.max_nodes)).any():
                return
            short = Tries(variation, nodes // self._short_nodes + 1, self._short_nodes)
            search_decks(self._search, short, decks, query, found)
            nodes, variation = nodes * GROWTH, variation + short.variations


class GreedySearch:
    """This method finds lines for the deals that a limit left open, and proves nothing.

    It draws only when it must, which finds good lines soonest, and each is legal with free draws
    too. It has the whole limit to itself, so no deal scores worse than under the stuck rule.
    """

    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        is_free = rules.stock > 0 and rules.draw is Draw.ANY
        return is_free and FullSearch.applies_to(rules, tuning) and is_large(rules, tuning)

    def __init__(self, rules: Rules, tuning: Tuning, table: HashTable) -> None:
        self._stuck = FullSearch(replace(rules, draw=Draw.STUCK), tuning, table)
        self._lowest_score = lowest_score(rules)

    def tighten(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        rows = np.flatnonzero(~answered(query, found.lower_bound, found.upper_bound))
        greedy = no_findings(len(rows), self._lowest_score, found.lines.shape[1])
        self._stuck.tighten(decks[rows], query, greedy)
        keep_better_lines(found, rows, greedy)


class BriefSearch:
    """This method spends a few nodes on each deal, to spare the sweep and the flood easy ones."""

    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        return (
            uses_only(rules, *PLAIN_KEYS, "deck", "wilds")
            and rules.stock > 0
            and rules.draw is Draw.ANY
            and bool(tuning.prunes & (Prune.SWEEP | Prune.FLOOD))
        )

    def __init__(self, rules: Rules, tuning: Tuning, table: HashTable) -> None:
        self._search = new_search(rules, tuning.prunes, table)._replace(marks_new_runs=False)
        self._nodes = tuning.nodes_per_card * len(rules.slots)
        # With wrap or a large layout most deals are won, and restarts find wins cheaply.
        self._restarts = 0
        if Prune.RESTARTS in tuning.prunes and is_large(rules, tuning):
            self._restarts = RESTARTS_IF_LARGE
        elif Prune.RESTARTS in tuning.prunes and rules.level is Level.RELAXED:
            self._restarts = RESTARTS_WITH_WRAP

    def tighten(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        tries = Tries(0, 1 + self._restarts * query.verdict_only, self._nodes)
        search_decks(self._search, tries, decks, query, found)
