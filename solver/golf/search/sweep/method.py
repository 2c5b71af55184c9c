"""The sweep as a method: it fills the lanes with open deals, and reads out what they score."""

from functools import cached_property

import numpy as np

from golfsolve.solver.compiled.bits import count_bits
from golfsolve.solver.compiled.hash_table import HashTable
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, is_answered, read_afresh
from golfsolve.solver.compiled.simd import ROW_BYTES
from golfsolve.solver.golf.moves import plain_score
from golfsolve.solver.golf.search.blocks import chains_of, covers_first, renumbered
from golfsolve.solver.golf.search.method import PLAIN_KEYS, uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning
from golfsolve.solver.golf.search.sweep.lattice import index_of
from golfsolve.solver.golf.search.sweep.recurrence import (
    Sweep,
    load_lane,
    make_sweep,
    visit_every_tableau,
)
from golfsolve.solver.golf.search.tracing import (
    Trace,
    Tracer,
    load_cards,
    new_tracer,
    start_trace,
    step_back,
)
from golfsolve.solver.golf.tableaux import list_tableaux
from golfsolve.solver.golf.words import WILD_CODE
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings, Numbers
from golfsolve.solver.model.rules.options import EMPTY, Draw
from golfsolve.solver.model.rules.rule_set import Rules

MOST_TABLEAUX, MOST_ROWS = 400_000, 1_200_000
"""Each tableau takes a row of memory, and another for each wild."""


class SweepMethod:
    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        # It needs stock dominance, and has room for the neighbours of one plain deck only.
        has_flood = Prune.FLOOD in tuning.prunes and not rules.wilds
        return (
            uses_only(rules, *PLAIN_KEYS, "wilds")
            and rules.stock > 0
            and rules.draw is Draw.ANY
            and rules.waste != EMPTY
            and Prune.SWEEP in tuning.prunes
            and not (has_flood and chains_of(rules).fill_their_blocks)
        )

    def __init__(self, rules: Rules, tuning: Tuning, table: HashTable) -> None:
        # With the cards numbered pile by pile, few plays are under way at once.
        slots = covers_first(rules.slots)
        self._slots = np.array(slots, np.int64)
        self._tracer = new_tracer(renumbered(rules, slots), table)

    @cached_property
    def _sweep(self) -> Sweep | None:
        """The lattice is built on demand, as the brief search often leaves no deal open."""
        board = self._tracer.board
        tableaux = list_tableaux(board, min(MOST_TABLEAUX, MOST_ROWS // (board.wilds + 1)))
        return make_sweep(board, tableaux) if len(tableaux.left) else None

    def tighten(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        # The sweep cannot stop halfway, so a limit must allow a node for each tableau.
        if self._sweep and len(self._sweep.lattice.gone) <= query.max_nodes:
            deal_in_lane = np.zeros(ROW_BYTES, np.int64)
            sweep_decks(self._sweep, self._tracer, self._slots, deal_in_lane, decks, query, found)


@kernel("the sweep")
def sweep_decks(
    sweep: Sweep,
    tracer: Tracer,
    slots: Numbers,
    deal_in_lane: Numbers,
    decks: Decks,
    query: KernelQuery,
    found: Findings,
) -> None:
    """Set each open deal's lower bound to its best score. Within the cutoff, give it a line too.

    The sweep's card `n` lies in slot `slots[n]`. `deal_in_lane` is scratch. No nodes are counted.
    """
    next_deal = 0
    while not read_afresh(query.stop):
        lanes = 0
        while next_deal < len(decks) and lanes < ROW_BYTES:
            if not is_answered(query, found, next_deal):
                load_cards(tracer, decks[next_deal], slots)
                load_lane(sweep, tracer.board, tracer.ranks, lanes)
                deal_in_lane[lanes] = next_deal
                lanes += 1
            next_deal += 1
        if not lanes:
            return
        for wilds in range(tracer.board.wilds + 1):
            visit_every_tableau(sweep, wilds)
        for lane in range(lanes):
            load_cards(tracer, decks[deal_in_lane[lane]], slots)
            _read_out(sweep, tracer, slots, lane, query.cutoff, found, deal_in_lane[lane])


@inline
def _read_out(
    sweep: Sweep, tracer: Tracer, slots: Numbers, lane: int, cutoff: int, found: Findings, deal: int
) -> None:
    gone, wilds = sweep.furthest[lane], tracer.board.wilds
    first_chance = _first_chance(sweep, wilds, gone, lane)
    drawn = max(first_chance - 1, 0)
    score = plain_score(tracer.board, tracer.board.size - count_bits(gone), drawn)
    found.lower_bound[deal] = score
    if score > cutoff:
        return
    # With none to spare, the trace spends every wild, and so the line's length is known.
    while wilds and _first_chance(sweep, wilds - 1, gone, lane) == first_chance:
        wilds -= 1
    found.upper_bound[deal], found.lengths[deal] = score, count_bits(gone) + drawn + wilds
    trace, line = start_trace(tracer, gone, drawn), found.lines[deal]
    while trace.drawn >= 0:
        gone, drawn, depth, bits, steps = trace
        if depth and wilds and _first_chance(sweep, wilds - 1, gone, lane) - 1 <= drawn:
            trace, wilds = Trace(gone, drawn, 0, bits, steps), wilds - 1
            line[count_bits(gone) + drawn + wilds] = WILD_CODE
        else:
            fewest = _first_chance(sweep, wilds, gone, lane) - 1
            trace = step_back(tracer, trace, fewest <= drawn, fewest < drawn, slots, line[wilds:])


@inline
def _first_chance(sweep: Sweep, wilds: int, gone: int, lane: int) -> int:
    return int(np.int64(sweep.first_chance[wilds, index_of(sweep.lattice, gone), lane]))
