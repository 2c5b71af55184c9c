"""The order of the flood's searches: beams of growing width, and then an exhaustive one.

A beam's line is an upper bound. It often settles a verdict, and otherwise the exhaustive search
need only look for a better line, which lets the rank bound and the backward layers drop far more.

Where only wins count and the layout is small, the beams are bridges (`search`), and start later.

A wide layout that is lost mostly has millions of openings and no ending. So in a large layout the
beams take turns with a depth-first search from the end (`dfs.backward`), which refutes it sooner
than backward layers do.
"""

from functools import partial

import numpy as np

from golfsolve.solver.compiled.hash_table import HashTable
from golfsolve.solver.compiled.kernel_query import NO_LIMIT, KernelQuery, answered
from golfsolve.solver.golf.search.blocks import MOST_OUTER_CARDS, chains_of, renumbered
from golfsolve.solver.golf.search.dfs.backward import new_backward, search_backward
from golfsolve.solver.golf.search.flood.beam import new_beam
from golfsolve.solver.golf.search.flood.bidirectional import backward_direction, forward_direction
from golfsolve.solver.golf.search.flood.block_bound import make_rank_sets
from golfsolve.solver.golf.search.flood.column_order import ColumnOrder
from golfsolve.solver.golf.search.flood.deals import flood_decks
from golfsolve.solver.golf.search.flood.layers import Flood
from golfsolve.solver.golf.search.flood.queues import make_queues
from golfsolve.solver.golf.search.flood.search import Plan
from golfsolve.solver.golf.search.method import PLAIN_KEYS, is_large, uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning
from golfsolve.solver.golf.search.tracing import new_tracer
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.rules.options import Draw, Level
from golfsolve.solver.model.rules.rule_set import Rules

MOST_QUEUED = 2**22
"""The entries of all the queues together. A deal with a larger layer is left to the next method."""
RANK_SETS, RANK_SETS_IF_LARGE = 6, 24
"""How many rank sets the bound checks for each block."""
WIDENING = 6
"""Each beam is this many times as wide as the one before it."""
BLOCKS_PER_WIDTH = 16
"""The layout must have this many times a beam's width in blocks, or the beam saves too little."""
BACKWARD_NODES_PER_WIDTH = 15


class FloodMethod:
    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        # Stock dominance is all that it needs, and that holds for any deck and any covering.
        return (
            uses_only(rules, *PLAIN_KEYS, "deck")
            and rules.stock > 0
            and rules.draw is Draw.ANY
            and sum(map(len, chains_of(rules).outer)) <= MOST_OUTER_CARDS
            and Prune.FLOOD in tuning.prunes
        )

    def __init__(self, rules: Rules, tuning: Tuning, table: HashTable) -> None:
        self._flood = flood = _new_flood(rules, tuning, table)
        self._column_order = ColumnOrder(rules)
        self._widths = _beam_widths(rules, flood, tuning) if Prune.BEAMS in tuning.prunes else []
        self._both_ends = Prune.BOTH_ENDS in tuning.prunes
        from_end = self._both_ends and is_large(rules, tuning)
        self._backward = new_backward(rules, tuning.prunes, table) if from_end else None
        holds_every_layer = len(flood.forward.history.keys) >= _most_entries(rules)
        is_small = holds_every_layer and not is_large(rules, tuning)
        self._uses_bridges = is_small and self._both_ends and Prune.BEAMS in tuning.prunes
        self._first_pause = tuning.first_pause

    def tighten(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        is_open = ~answered(query, found.lower_bound, found.upper_bound)
        slots = np.empty((len(decks), self._flood.board.size), np.int64)
        slots[is_open] = self._column_order.slots(decks[is_open])
        search = partial(flood_decks, self._flood, decks, slots)
        if self._uses_bridges and query.cutoff <= 0:
            search(Plan(NO_LIMIT, both_ends=True, pause_at=self._first_pause), query, found)
        else:
            for width in self._widths:
                search(Plan(width, self._backward is not None, NO_LIMIT), query, found)
                if answered(query, found.lower_bound, found.upper_bound).all():
                    return
                if self._backward:
                    nodes = BACKWARD_NODES_PER_WIDTH * width
                    search_backward(self._backward, nodes, decks, query, found)
        search(Plan(NO_LIMIT, self._both_ends, NO_LIMIT), query, found)


def _most_entries(rules: Rules) -> int:
    return chains_of(rules).most_blocks * (rules.stock + 1)


def _beam_widths(rules: Rules, flood: Flood, tuning: Tuning) -> list[int]:
    # With wrap, wins are so many that a narrower beam finds most of them.
    widths = [tuning.first_width // 3 + 1 if rules.level is Level.RELAXED else tuning.first_width]
    while widths[-1] * WIDENING * BLOCKS_PER_WIDTH < flood.queues.length:
        widths.append(widths[-1] * WIDENING)
    return widths


def _new_flood(rules: Rules, tuning: Tuning, table: HashTable) -> Flood:
    chains = chains_of(rules)
    board = renumbered(rules, chains.order)
    # The history holds all the layers of a small flood, and two layers of any.
    entries = 1 << min(tuning.table_bits, _most_entries(rules).bit_length() + 1)
    half, count = max(entries // 2, 1), len(chains.outer) + 1
    queues = make_queues(count, min(chains.most_blocks, half, MOST_QUEUED // count) + 1)
    watched = RANK_SETS_IF_LARGE if is_large(rules, tuning) else RANK_SETS
    rank_sets = make_rank_sets(rules, board, tuning.prunes, watched)
    watched = len(rank_sets.tightest)
    return Flood(
        board=board,
        forward=forward_direction(rules, entries, watched),
        backward=backward_direction(rules, half, watched),
        tops=np.zeros(rules.stock + 1, np.int64),
        rank_sets=rank_sets,
        queues=queues,
        beam=new_beam(chains, queues),
        tracer=new_tracer(board, table),
    )
