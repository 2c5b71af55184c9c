"""Flooding each deal, and reading its line back out of the record.

A line is traced from its end: put cards back, as a run in reverse, until the tableau is one that
the pass before had reached; then step back over a draw.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, count_bits, has_bit, lowest_bit, without_lowest
from golfsolve.solver.compiled.hash_table import make_room
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import NO_LIMIT, KernelQuery, is_answered, must_stop
from golfsolve.solver.golf.moves import (
    Cards,
    sort_by_rank,
    top_after,
)
from golfsolve.solver.golf.search.blocks import covers_first
from golfsolve.solver.golf.search.flood.layers import (
    STOPPED,
    WHOLE,
    Flood,
    Plan,
    Reach,
    run_passes,
    score_at,
)
from golfsolve.solver.golf.search.flood.record import remembers, was_reached
from golfsolve.solver.golf.search.flood.runs import load_runs
from golfsolve.solver.golf.search.transpositions import Table, forget_all, seen_before
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings, Numbers
from golfsolve.solver.model.rules.rule_set import Rules

UNTRIED = -1


class Tracer(NamedTuple):
    table: Table
    places: Numbers
    """For each slot, its place in `covers_first`."""
    in_order: Numbers
    """For each of those places, the card as the blocks number it."""
    put_back: Numbers
    """The cards of one run, its last card first."""
    untried: Masks
    """For each of those, the others that could stand there, by precedence."""
    cards: Cards
    """The deal, as the blocks number it."""


def new_tracer(rules: Rules, table: Table) -> Tracer:
    places = np.argsort(covers_first(rules.slots))
    in_order, put_back, untried = np.zeros((3, len(places) + 1), np.int64)
    return Tracer(table, places, in_order, put_back, untried, np.zeros(len(rules.deck), np.uint8))


@kernel("the flood")
def flood_decks(
    flood: Flood,
    tracer: Tracer,
    decks: Decks,
    slots: Numbers,
    plan: Plan,
    query: KernelQuery,
    found: Findings,
) -> None:
    for deal in range(len(decks)):
        if is_answered(query, found, deal) or must_stop(query, found.nodes[deal]):
            continue
        _load_deal(flood, tracer, decks[deal], slots[deal], plan.both_ends)
        target = min(
            min(query.cutoff, flood.board.size), found.upper_bound[deal] - plan.must_better
        )
        if _flood_once(flood, tracer, slots[deal], target, plan, query, found, deal) == WHOLE:
            found.lower_bound[deal] = min(found.upper_bound[deal], target + 1)


@inline
def _load_deal(flood: Flood, tracer: Tracer, cards: Cards, slots: Numbers, both_ends: bool) -> None:
    board = flood.board
    for place in range(board.size, len(cards)):
        tracer.cards[place] = cards[place]
    for card in range(board.size):
        tracer.cards[card] = cards[slots[card]]
        flood.precedence[card] = 1 << tracer.places[slots[card]]
        tracer.in_order[tracer.places[slots[card]]] = card
    sort_by_rank(board, tracer.cards, flood.ranks)
    for drawn in range(len(flood.tops)):
        flood.tops[drawn] = top_after(board, flood.ranks, drawn)
    for is_backward in range(1 + both_ends):
        side = flood.backward if is_backward else flood.forward
        load_runs(side.runs, side.blocks, flood.ranks.at)


@inline
def _flood_once(
    flood: Flood,
    tracer: Tracer,
    slots: Numbers,
    target: int,
    plan: Plan,
    query: KernelQuery,
    found: Findings,
    deal: int,
) -> int:
    """Keep the best line that reaches the target, if there is one. Returns how the flood ended."""
    board, outcome, nodes = flood.board, UNTRIED, found.nodes[deal]
    untraced = Reach(0, board.stock_size)
    # Where the record has forgotten passes that the line needs, it takes another flood up to them.
    while untraced.drawn >= 0:
        ended, best, entries, nodes = run_passes(flood, plan, target, untraced.drawn, query, nodes)
        if outcome == UNTRIED:
            outcome, untraced, found.nodes[deal] = ended, best, nodes
            if score_at(board, best) > target:
                break
            found.upper_bound[deal] = score_at(board, best)
            found.lengths[deal] = count_bits(best.gone) + best.drawn
        elif ended == STOPPED:
            return STOPPED
        untraced = _trace_back(flood, tracer, entries, untraced, slots, found.lines[deal])
        nodes = -NO_LIMIT  # These passes were within the limit once.
    return outcome


@inline
def _trace_back(
    flood: Flood, tracer: Tracer, entries: int, end: Reach, slots: Numbers, line: Cards
) -> Reach:
    """Write the line to `end` backwards while the record lasts, and return where that leaves it."""
    blocks, record = flood.forward.blocks, flood.forward.record
    gone, drawn = end
    bits, tried = forget_all(tracer.table), 0
    while drawn >= 0 and remembers(record, entries, drawn):
        if not was_reached(record, blocks, gone, drawn - 1):
            bits = make_room(tracer.table, bits, tried)
            length, tried = _trace_run(flood, tracer, bits, tried, gone, drawn)
            for move in range(length):
                card = tracer.put_back[move]
                gone ^= 1 << card
                line[count_bits(gone) + drawn] = slots[card]
        drawn -= 1
        if drawn >= 0:
            line[count_bits(gone) + drawn] = flood.board.stock_start + drawn
    return Reach(gone, drawn)


@inline
def _trace_run(
    flood: Flood, tracer: Tracer, bits: int, tried: int, gone: int, drawn: int
) -> tuple[int, int]:
    """Find a run of this pass that ends at this tableau, and return its length."""
    ranks, put_back, untried = flood.ranks, tracer.put_back, tracer.untried
    blocks, record, depth = flood.forward.blocks, flood.forward.record, 0
    untried[0] = _last_cards(flood, gone, -1)
    while depth >= 0:
        if not untried[depth]:
            depth -= 1
            gone |= 1 << put_back[max(depth, 0)]
            continue
        card = tracer.in_order[lowest_bit(untried[depth])]
        untried[depth] = without_lowest(untried[depth])
        before = gone ^ 1 << card
        put_back[depth] = card
        starts_run = has_bit(ranks.playable_on[flood.tops[drawn]], card)
        if starts_run and was_reached(record, blocks, before, drawn - 1):
            return depth + 1, tried
        earlier = _last_cards(flood, before, card)
        if (
            earlier
            and was_reached(record, blocks, before, drawn)
            and not seen_before(tracer.table, bits, before, ranks.at[card], drawn)
        ):
            gone = before
            depth += 1
            tried += 1
            untried[depth] = earlier
    raise AssertionError("the flood reached a tableau that no run leads to")


@inline
def _last_cards(flood: Flood, gone: int, follower: int) -> int:
    """By precedence, the cards that may have gone last, with the card `follower` to fit on them."""
    cards, last = gone, 0
    while cards:
        card = lowest_bit(cards)
        takes = follower < 0 or has_bit(flood.ranks.playable_on[flood.ranks.at[card]], follower)
        last |= flood.precedence[card] * (takes & (flood.board.covers[card] & gone == 0))
        cards = without_lowest(cards)
    return last
