"""The front of the compiled search, which offers the open deals to one method after another.

Each method tightens a deal's lower and upper bounds, and the deal is open until they answer the
query. The rules and the query alone choose the methods, so no line depends on a deal's batch.
"""

import numpy as np

from golfsolve.solver.compiled import interrupt
from golfsolve.solver.compiled.engines import Engines
from golfsolve.solver.compiled.kernel_query import answered, kernel_query
from golfsolve.solver.golf.limits import lowest_score
from golfsolve.solver.golf.moves import board_of, longest_line
from golfsolve.solver.golf.remainder import remainder_of
from golfsolve.solver.golf.search.blocks import with_locks_as_coverings
from golfsolve.solver.golf.search.dfs.deepening import Deepening
from golfsolve.solver.golf.search.dfs.method import BriefSearch, FullSearch, GreedySearch
from golfsolve.solver.golf.search.flood.method import FloodMethod
from golfsolve.solver.golf.search.method import Method
from golfsolve.solver.golf.search.prunes import ALL_PRUNES, Prune, Tuning
from golfsolve.solver.golf.search.ring.walk import RingWalk
from golfsolve.solver.golf.search.sweep.method import SweepMethod
from golfsolve.solver.golf.search.transpositions import new_table
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.errors import GolfsolveError
from golfsolve.solver.model.findings import (
    ANY_SCORE,
    NO_LINE,
    Finding,
    Findings,
    Query,
    no_findings,
)
from golfsolve.solver.model.rules.rule_set import Rules, short_name

METHODS: tuple[type[Method], ...] = (
    RingWalk,
    BriefSearch,
    SweepMethod,
    Deepening,
    FloodMethod,
    FullSearch,
    GreedySearch,
)
"""The methods get their turns in this order. The full search settles all that the limit allows."""


class Engine:
    """An engine solves deals of one rule set, for one thread at a time.

    What it finds for a deal never depends on the deals before it or beside it.
    """

    def __init__(self, rules: Rules, tuning: Tuning | None = None) -> None:
        tuning = tuning or Tuning()
        table = new_table(tuning.table_bits)
        self.rules = rules = with_locks_as_coverings(rules)
        self.methods = [
            method(rules, tuning, table) for method in METHODS if method.applies_to(rules, tuning)
        ]
        if not self.methods:
            raise GolfsolveError(f"no method of search knows all the rules of {short_name(rules)}")
        self._lowest_score = lowest_score(rules)
        self._longest_line = longest_line(board_of(rules))

    def solve(
        self,
        decks: Decks,
        cutoff: int = ANY_SCORE,
        *,
        verdict_only: bool = False,
        max_nodes: int | None = None,
    ) -> Findings:
        """Find each deal's best score and a line for it, or prove that it is above `cutoff`."""
        decks = np.require(decks, np.uint8, ["C", "W"])
        found = no_findings(len(decks), self._lowest_score, self._longest_line)
        query = kernel_query(Query(cutoff, verdict_only, max_nodes))
        for method in self.methods:
            # A method that is not needed is not compiled.
            if answered(query, found.lower_bound, found.upper_bound).all():
                break
            method.tighten(decks, query, found)
        interrupt.raise_if_stopped()
        return found


engines = Engines(Engine)


def solve_decks(rules: Rules, decks: Decks, query: Query) -> Findings:
    """Call `Engine.solve` on an engine that no other thread is using."""
    with engines.lend(rules) as engine:
        return engine.solve(decks, **vars(query))


def solve_position(rules: Rules, position: Position, query: Query) -> Finding:
    """Solve a position as a deal of the layout that remains, which must still have a card."""
    rest = remainder_of(rules, position)
    # The sweep's lattice would be built for this one layout, and never used again.
    engine = Engine(rest.rules, Tuning(ALL_PRUNES & ~Prune.SWEEP))
    found = engine.solve(rest.decks, **vars(query))
    lower_bound, upper_bound = int(found.lower_bound[0]), int(found.upper_bound[0])
    line = found.lines[0, : found.lengths[0]].tolist()
    return Finding(lower_bound, upper_bound, None if upper_bound == NO_LINE else rest.spell(line))
