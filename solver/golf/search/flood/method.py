"""The flood: one deal's best score from sets of tableaux, where one may draw at any time.

By stock dominance, all that matters of a tableau is the fewest draws that reach it. So the flood
finds every tableau that no draw reaches, then one draw, and so on, up to 256 at a time (`blocks`).
It looks for a win from both ends (`flood_sides`).

Where any win will do or the layout is large, beams of growing width go first. In a large layout
they take turns with a depth-first search from the end (`backward`), which is the quicker on
the many short columns that give a pass from the end too many runs.
"""

from functools import partial

import numpy as np

from golfsolve.solver.compiled.kernel_query import NO_LIMIT, KernelQuery, answered
from golfsolve.solver.golf.moves import new_ranks
from golfsolve.solver.golf.search.blocks import MOST_OUTER_CARDS, chains_of, renumbered
from golfsolve.solver.golf.search.dfs.backward import new_backward, search_backward
from golfsolve.solver.golf.search.flood.beam import new_beam
from golfsolve.solver.golf.search.flood.bidirectional import backward_side, forward_side
from golfsolve.solver.golf.search.flood.block_bound import make_block_bound
from golfsolve.solver.golf.search.flood.column_order import ColumnOrder
from golfsolve.solver.golf.search.flood.layers import Flood, Plan
from golfsolve.solver.golf.search.flood.lines import flood_decks, new_tracer
from golfsolve.solver.golf.search.flood.runs import make_queues
from golfsolve.solver.golf.search.method import is_large, uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning
from golfsolve.solver.golf.search.transpositions import Table
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.rules.options import Draw, Level
from golfsolve.solver.model.rules.rule_set import Rules

MOST_QUEUED = 2**22
WATCHED, WATCHED_IF_LARGE = 12, 24
"""Sets of ranks."""
WIDENING = 6
BLOCKS_PER_WIDTH = 16
"""A beam that is any wider costs too much of what the whole flood would."""
BACKWARD_NODES_PER_WIDTH = 15


class FloodMethod:
    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        # Stock dominance is all that it needs, and that holds for any deck and any covering.
        return (
            uses_only(rules, "level", "draw", "waste", "stock", "slots", "deck")
            and rules.stock > 0
            and rules.draw is Draw.ANY
            and sum(map(len, chains_of(rules).outer)) <= MOST_OUTER_CARDS
            and Prune.FLOOD in tuning.prunes
        )

    def __init__(self, rules: Rules, tuning: Tuning, table: Table) -> None:
        self._flood = flood = _new_flood(rules, tuning)
        self._seating = ColumnOrder(rules)
        self._tracer = new_tracer(rules, table)
        self._most_visits = chains_of(rules).most_blocks * (rules.stock + 1)
        self._is_large = is_large(rules, tuning)
        self._widths = _beam_widths(rules, flood, tuning) if Prune.BEAMS in tuning.prunes else []
        self._wins_early = rules.level is Level.RELAXED
        self._both_ends = Prune.BOTH_ENDS in tuning.prunes
        from_end = self._is_large and self._both_ends
        self._backward = new_backward(rules, tuning.prunes, table) if from_end else None

    def narrow(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        flood_with = partial(
            flood_decks, self._flood, self._tracer, decks, self._seating.slots(decks)
        )
        beams = query.verdict_only or self._is_large or self._most_visits > query.max_nodes
        if beams:
            for width in self._widths:
                flood_with(self._beam(width), query, found)
                if answered(query, found.lower_bound, found.upper_bound).all():
                    return
                if self._backward:
                    nodes = BACKWARD_NODES_PER_WIDTH * width
                    search_backward(self._backward, nodes, decks, query, found)
        elif self._wins_early and query.cutoff <= 0 and self._widths:
            # The beam only shows where the end is. Its deals stay open for the whole flood's line.
            open_floor = found.lower_bound - ~answered(query, found.lower_bound, found.upper_bound)
            flood_with(self._beam(self._widths[-1]), query, found)
            found.lower_bound[:] = open_floor
        flood_with(Plan(NO_LIMIT, self._both_ends, must_better=beams), query, found)

    def _beam(self, width: int) -> Plan:
        return Plan(width, both_ends=self._both_ends and self._is_large, must_better=True)


def _beam_widths(rules: Rules, flood: Flood, tuning: Tuning) -> list[int]:
    # With wrap, wins are so many that a narrower beam finds most of them.
    widths = [tuning.first_width // 3 + 1 if rules.level is Level.RELAXED else tuning.first_width]
    while widths[-1] * WIDENING * BLOCKS_PER_WIDTH < flood.queues.length:
        widths.append(widths[-1] * WIDENING)
    return widths


def _new_flood(rules: Rules, tuning: Tuning) -> Flood:
    chains = chains_of(rules)
    board = renumbered(rules, chains)
    # A record holds all the passes of a small flood, and two passes of any.
    entries = 1 << min(tuning.table_bits, (chains.most_blocks * (rules.stock + 1)).bit_length() + 1)
    half, count = max(entries // 2, 1), len(chains.outer) + 1
    queues = make_queues(count, min(chains.most_blocks, half, MOST_QUEUED // count) + 1)
    watched = WATCHED_IF_LARGE if is_large(rules, tuning) else WATCHED
    return Flood(
        board=board,
        forward=forward_side(rules, entries),
        backward=backward_side(rules, half),
        precedence=np.zeros(board.size, np.int64),
        ranks=new_ranks(board),
        tops=np.zeros(rules.stock + 1, np.int64),
        bound=make_block_bound(rules, board, tuning.prunes, watched),
        queues=queues,
        beam=new_beam(chains, queues),
    )
