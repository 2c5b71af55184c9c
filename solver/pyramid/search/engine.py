"""The front of Pyramid's search tightens each deal's bounds, one target at a time.

It finds a line, and then asks for a better one until there is none.
"""

from dataclasses import dataclass

import numpy as np

from golfsolve.solver.compiled import interrupt
from golfsolve.solver.compiled.bits import Masks
from golfsolve.solver.compiled.engines import Engines
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, is_answered, kernel_query
from golfsolve.solver.model.cards import KING
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import NO_LINE, Finding, Findings, Numbers, Query, no_findings
from golfsolve.solver.model.rules.known_keys import require_known_keys
from golfsolve.solver.model.rules.rule_set import Rules
from golfsolve.solver.pyramid.limits import lowest_score
from golfsolve.solver.pyramid.moves import DECK_SIZE, State, opening, state_of
from golfsolve.solver.pyramid.search.cards import read_deck
from golfsolve.solver.pyramid.search.depth_first import (
    FAILED,
    MOST_PAIRS,
    STOPPED,
    Search,
    clear_hash_tables,
    find_line,
    new_search,
)
from golfsolve.solver.pyramid.search.lines import write_line
from golfsolve.solver.pyramid.search.prunes import ALL_PRUNES, Prune
from golfsolve.solver.pyramid.words import MOVE, longest_line, spell_lines

BRIEF_NODES = 200
"""So many nodes go on finding any line before the search for a win, which may use up the limit."""


@dataclass(frozen=True)
class Tuning:
    """These settings change the time and never a score."""

    prunes: Prune = ALL_PRUNES
    table_bits: int = 22
    """Each of the two hash tables has up to 2**table_bits entries of 8 bytes."""


@inline
def _next_target(query: KernelQuery, found: Findings, deal: int) -> int:
    target: int = min(query.cutoff, found.upper_bound[deal] - 1, DECK_SIZE)
    # A win is far quicker to find or to refute than a near miss, so that is settled first.
    is_time_to_win = found.nodes[deal] >= BRIEF_NODES and not query.verdict_only
    return min(target, 0) if is_time_to_win and found.lower_bound[deal] <= 0 else target


@kernel("the Pyramid search")
def search_pyramids(
    search: Search, decks: Decks, starts: Numbers, query: KernelQuery, found: Findings, pairs: Masks
) -> None:
    """Tighten each deal's bounds until they answer the query, or its limit is reached.

    Each deal begins in the state that is its row of `starts`. A line that is found lowers the upper
    bound, and a refuted target raises the lower bound. `pairs` has room for MOST_PAIRS masks.
    """
    counters = search.counters[0]
    for deal in range(len(decks)):
        start = State(starts[deal, 0], starts[deal, 1], starts[deal, 2])
        read_deck(search.cards, decks[deal], start.left)
        counters.nodes, counters.bound_nodes, last_target = 0, 0, -NO_LINE
        while not is_answered(query, found, deal):
            target = _next_target(query, found, deal)
            if target > last_target:  # What failed a lower target may reach this one.
                clear_hash_tables(search)
            depth, last_target = find_line(search, decks[deal], start, query, target), target
            found.nodes[deal] = counters.nodes
            if depth == STOPPED:
                break
            if depth == FAILED:
                found.lower_bound[deal] = target + 1
                continue
            for index in range(depth):
                pairs[index] = search.frames[index].pair
            found.upper_bound[deal], found.lengths[deal] = write_line(
                search.board, search.cards.of_rank[KING], start, pairs[:depth], found.lines[deal]
            )


class Engine:
    """An engine solves deals of one rule set, for one thread at a time.

    What it finds for a deal never depends on the deals before it or beside it.
    """

    def __init__(self, rules: Rules, tuning: Tuning | None = None) -> None:
        require_known_keys(rules, "the Pyramid search", "family", "passes", "stock_top")
        tuning = tuning or Tuning()
        self.rules = rules
        self._search = new_search(rules, tuning.prunes, tuning.table_bits)
        self._lowest_score = lowest_score(rules)

    def solve(self, decks: Decks, query: Query) -> Findings:
        starts = np.tile(np.array(opening(self.rules), np.int64), (len(decks), 1))
        return self._solve(decks, starts, self._lowest_score, query)

    def search_states(self, decks: Decks, states: Numbers, query: Query) -> Findings:
        """Search each deal from its own state, which is a row of the fields of `State`."""
        return self._solve(decks, states, -states[:, -1], query)

    def search_from(self, position: Position, query: Query) -> tuple[Decks, Findings]:
        """Return the position as a one-row deal, and what is found for it."""
        decks, start = state_of(self.rules, position)
        return decks, self.search_states(decks, np.array([start], np.int64), query)

    def solve_position(self, position: Position, query: Query) -> Finding:
        decks, found = self.search_from(position, query)
        lower_bound, upper_bound = int(found.lower_bound[0]), int(found.upper_bound[0])
        (solution,) = spell_lines(self.rules, decks, found.lines, found.lengths)
        return Finding(lower_bound, upper_bound, None if upper_bound == NO_LINE else solution)

    def _solve(
        self, decks: Decks, starts: Numbers, lower_bound: int | Numbers, query: Query
    ) -> Findings:
        decks = np.require(decks, np.uint8, ["C", "W"])
        found = no_findings(len(decks), 0, longest_line(self.rules), MOVE)
        found.lower_bound[:] = lower_bound
        pairs = np.zeros(MOST_PAIRS, np.int64)
        search_pyramids(self._search, decks, starts, kernel_query(query), found, pairs)
        interrupt.raise_if_stopped()
        return found


engines = Engines(Engine)
