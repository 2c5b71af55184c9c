"""The flood's kernel, which searches one deal after another and traces each line back."""

from golfsolve.solver.compiled.bits import count_bits
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import NO_LIMIT, KernelQuery, is_answered, must_stop
from golfsolve.solver.golf.moves import Cards, top_after
from golfsolve.solver.golf.search.flood.history import remembers, was_reached
from golfsolve.solver.golf.search.flood.layers import EXHAUSTIVE, STOPPED, Flood, LineEnd, score_at
from golfsolve.solver.golf.search.flood.plays import load_plays
from golfsolve.solver.golf.search.flood.search import Plan, search_layers
from golfsolve.solver.golf.search.tracing import load_cards, start_trace, step_back
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings, Numbers

UNTRIED = -1


@kernel("the flood")
def flood_decks(
    flood: Flood, decks: Decks, slots: Numbers, plan: Plan, query: KernelQuery, found: Findings
) -> None:
    """Search each open deal for a score within the cutoff that beats its upper bound.

    `slots` is from `ColumnOrder`. The best line found lowers the upper bound. The lower bound rises
    only if the search was exhaustive: no beam was truncated, and no limit was reached.
    """
    for deal in range(len(decks)):
        if is_answered(query, found, deal) or must_stop(query, found.nodes[deal]):
            continue
        _load_deal(flood, decks[deal], slots[deal], plan.both_ends)
        target = min(min(query.cutoff, flood.board.size), found.upper_bound[deal] - 1)
        if _search_deal(flood, slots[deal], target, plan, query, found, deal) == EXHAUSTIVE:
            found.lower_bound[deal] = min(found.upper_bound[deal], target + 1)


@inline
def _load_deal(flood: Flood, cards: Cards, slots: Numbers, both_ends: bool) -> None:
    load_cards(flood.tracer, cards, slots)
    for drawn in range(len(flood.tops)):
        flood.tops[drawn] = top_after(flood.board, flood.tracer.ranks, drawn)
    for is_backward in range(1 + both_ends):
        direction = flood.backward if is_backward else flood.forward
        load_plays(direction.plays, direction.blocks, flood.tracer.ranks.at)


@inline
def _search_deal(
    flood: Flood,
    slots: Numbers,
    target: int,
    plan: Plan,
    query: KernelQuery,
    found: Findings,
    deal: int,
) -> int:
    """Keep the best line that scores `target` or less, if any. Return the search's outcome."""
    board, outcome, nodes = flood.board, UNTRIED, found.nodes[deal]
    # `untraced` ends the part of the line that is still to be written. Its draws are -1 once done.
    untraced = LineEnd(0, board.stock_size)
    # If the history has overwritten layers that the trace needs, the search is repeated up to them.
    while untraced.drawn >= 0:
        ended, best, progress = search_layers(flood, plan, target, untraced.drawn, query, nodes)
        if outcome == UNTRIED:
            outcome, untraced, found.nodes[deal] = ended, best, progress.nodes
            if score_at(board, best) > target:
                break
            found.upper_bound[deal] = score_at(board, best)
            found.lengths[deal] = count_bits(best.gone) + best.drawn
        elif ended == STOPPED:
            return STOPPED
        untraced = _trace_back(flood, progress.drawn, untraced, slots, found.lines[deal])
        nodes = -NO_LIMIT  # These layers were within the limit once, so a repeat is free.
    return outcome


@inline
def _trace_back(flood: Flood, layers: int, end: LineEnd, slots: Numbers, line: Cards) -> LineEnd:
    """Write the line to `end` as far back as the history goes. Return the end of what remains."""
    blocks, history = flood.forward.blocks, flood.forward.history
    trace = start_trace(flood.tracer, end.gone, end.drawn)
    while trace.drawn >= 0 and remembers(history, layers, trace.drawn):
        reached = was_reached(history, blocks, trace.gone, trace.drawn)
        sooner = was_reached(history, blocks, trace.gone, trace.drawn - 1)
        trace = step_back(flood.tracer, trace, reached, sooner, slots, line)
    return LineEnd(trace.gone, trace.drawn)
