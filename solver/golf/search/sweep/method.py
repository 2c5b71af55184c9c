"""Feeding deals to the sweep, and reading each one's best line back out of it.

The sweep keeps only where runs start. A line is traced from its end: put cards back, as a run in
reverse, until the tableau is one where that run could start; then step back over the draws.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, count_bits, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, answered, is_answered, read_afresh
from golfsolve.solver.compiled.simd import ROW_BYTES
from golfsolve.solver.golf.moves import Cards, all_slots, board_of, rank_at, score_of
from golfsolve.solver.golf.search.blocks import chains_of
from golfsolve.solver.golf.search.method import uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning
from golfsolve.solver.golf.search.sweep.lattice import index_of, list_tableaux
from golfsolve.solver.golf.search.sweep.recurrence import (
    Sweep,
    fits_on,
    load_deal,
    make_sweep,
    visit_every_tableau,
)
from golfsolve.solver.golf.search.transpositions import Table, forget_all, seen_before
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings, Numbers
from golfsolve.solver.model.rules.options import EMPTY, Draw
from golfsolve.solver.model.rules.rule_set import Rules


class Tracer(NamedTuple):
    sweep: Sweep
    table: Table
    deal_in_lane: Numbers
    put_back: Numbers
    """The cards of one run, its last card first."""
    untried: Masks


class SweepMethod:
    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        # It needs stock dominance, and has room for the neighbours of one plain deck only.
        return (
            uses_only(rules, "level", "draw", "waste", "stock", "slots")
            and rules.stock > 0
            and rules.draw is Draw.ANY
            and rules.waste != EMPTY
            and Prune.SWEEP in tuning.prunes
        )

    def __init__(self, rules: Rules, tuning: Tuning, table: Table) -> None:
        self._rules, self._table = rules, table
        self._fills_blocks = chains_of(rules).fill_their_blocks
        self._tracer: Tracer | None = None

    def narrow(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        if not self._beats_the_flood(query, found):
            return
        tableaux = list_tableaux(self._rules.slots)
        # It cannot stop halfway, so a limit must allow a node for each tableau.
        if tableaux is None or len(tableaux.gone) > query.max_nodes:
            return
        if self._tracer is None:  # The route is costly, and many jobs never get here.
            sweep = make_sweep(board_of(self._rules), tableaux)
            stacks = np.zeros((2, sweep.board.size + 1), np.int64)
            self._tracer = Tracer(sweep, self._table, np.zeros_like(sweep.furthest), *stacks)
        sweep_decks(self._tracer, decks, query, found)

    def _beats_the_flood(self, query: KernelQuery, found: Findings) -> bool:
        """With full blocks it needs many deals in which cards may stay, so that no end is known.

        A whole flood gives the same lines, so here alone the batch may decide.
        """
        if not self._fills_blocks:
            return True
        if query.verdict_only or query.cutoff <= 0:
            return False
        return bool(
            np.count_nonzero(~answered(query, found.lower_bound, found.upper_bound)) >= ROW_BYTES
        )


@kernel("the sweep")
def sweep_decks(tracer: Tracer, decks: Decks, query: KernelQuery, found: Findings) -> None:
    next_deal = 0
    while not read_afresh(query.stop):
        lanes = 0
        while next_deal < len(decks) and lanes < len(tracer.deal_in_lane):
            if not is_answered(query, found, next_deal):
                load_deal(tracer.sweep, decks[next_deal], lanes)
                tracer.deal_in_lane[lanes] = next_deal
                lanes += 1
            next_deal += 1
        if not lanes:
            return
        visit_every_tableau(tracer.sweep)
        for lane in range(lanes):
            deal = tracer.deal_in_lane[lane]
            _read_out(tracer, decks[deal], lane, query.cutoff, found, deal)


@inline
def _read_out(
    tracer: Tracer, cards: Cards, lane: int, cutoff: int, found: Findings, deal: int
) -> None:
    sweep, board = tracer.sweep, tracer.sweep.board
    gone = sweep.furthest[lane]
    plays = count_bits(gone)
    drawn = max(_first_chance(sweep, gone, lane) - 1, 0)
    score = score_of(board, board.size - plays, drawn)
    found.lower_bound[deal] = score
    if score > cutoff:
        return
    found.upper_bound[deal], found.lengths[deal] = score, plays + drawn
    line, bits = found.lines[deal], forget_all(tracer.table)
    while gone:
        for move in range(_trace_run(tracer, bits, cards, lane, gone, drawn)):
            card = tracer.put_back[move]
            gone ^= 1 << card
            line[count_bits(gone) + drawn] = sweep.lattice.slot_of[card]
        # The run before ended one draw before this tableau's first chance.
        first_chance = _first_chance(sweep, gone, lane)
        while drawn >= max(first_chance, 1):
            drawn -= 1
            line[count_bits(gone) + drawn] = board.stock_start + drawn


@inline
def _trace_run(tracer: Tracer, bits: int, cards: Cards, lane: int, gone: int, drawn: int) -> int:
    """Find a run that ends at this tableau, and return its length. The sweep says there is one."""
    sweep, board, slot_of = tracer.sweep, tracer.sweep.board, tracer.sweep.lattice.slot_of
    put_back, untried = tracer.put_back, tracer.untried
    depth = 0
    untried[0] = gone
    while depth >= 0:
        if not untried[depth]:
            depth -= 1
            gone |= 1 << put_back[max(depth, 0)]
            continue
        card = lowest_bit(untried[depth])
        untried[depth] = without_lowest(untried[depth])
        if (
            sweep.lattice.covers[card] & gone
            or (depth and not fits_on(board, cards, slot_of[put_back[depth - 1]], slot_of[card]))
            or seen_before(
                tracer.table,
                bits,
                gone ^ 1 << card ^ all_slots(board),
                rank_at(cards, slot_of[card]),
                drawn,
            )
        ):
            continue
        gone ^= 1 << card
        put_back[depth] = card
        depth += 1
        untried[depth] = gone
        starts_run = fits_on(board, cards, slot_of[card], board.size + drawn)
        if starts_run and _first_chance(sweep, gone, lane) <= drawn:
            return depth
    raise AssertionError("the sweep reached a tableau that no run leads to")


@inline
def _first_chance(sweep: Sweep, gone: int, lane: int) -> int:
    return int(sweep.first_chance[index_of(sweep.lattice, gone), lane])
