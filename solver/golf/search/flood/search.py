"""The flood's main loop, which decides what layer comes next, and how much of it is kept.

A beam from the opening is wasted on a lost deal, and most lost deals are refuted while the layers
are still small. So an exhaustive search can instead pause whenever its layers have grown, and let
a beam try to bridge the gap between its two ends:

    draws     0  1  2  3  4  5  6  7  8  9  10
              forward     a beam      backward
              ========>   . . . . >   <=======

Such a beam is a bridge. One that reaches a backward layer has found a win. Otherwise its layers are
written over, and the exhaustive search goes on from where it paused.
"""

from typing import NamedTuple

from golfsolve.solver.compiled.bits import at, count_bits
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.kernel_query import NO_LIMIT, KernelQuery
from golfsolve.solver.golf.search.flood.beam import truncate
from golfsolve.solver.golf.search.flood.block_bound import choose_tightest, watch
from golfsolve.solver.golf.search.flood.history import last_layer_size
from golfsolve.solver.golf.search.flood.layers import (
    EXHAUSTIVE,
    NOT_MET,
    PAUSED,
    TRUNCATED,
    Flood,
    LineEnd,
    backward_layer,
    best_end,
    build_layer,
    forward_layer,
    queue_starts,
    score_at,
)

BACKWARD_COST = 3
"""A block of a backward layer leads to about this many times the work, as any card starts a run."""
BLOCKS_PER_BRIDGE_WIDTH = 3
"""A bridge's width is the `pause_at` that called for it, divided by this."""
PAUSE_GROWTH = 4
"""After a bridge fails, the layers must grow this many times as large before the next."""


class Plan(NamedTuple):
    width: int
    """The most blocks that a forward layer may start from: a beam's width, or `NO_LIMIT`."""
    both_ends: bool
    pause_at: int
    """A bridge is tried once both directions' last layers have more blocks than this.

    Unless it is `NO_LIMIT`, the history must be large enough to hold every layer.
    """


class Progress(NamedTuple):
    drawn: int
    """How many forward layers are written."""
    from_end: int
    """How many backward layers are written."""
    nodes: int


@inline
def search_layers(
    flood: Flood, plan: Plan, target: int, last_needed: int, query: KernelQuery, nodes: int
) -> tuple[int, LineEnd, Progress]:
    """Search the loaded deal for its best score of `target` or less, up to layer `last_needed`.

    Return the outcome, the end of the best line (which misses the target if none was found), and
    how far the search came. Each visit to a block is a node.
    """
    both_ends = plan.both_ends and target <= 0  # Only a win has a known last tableau.
    _watch_rank_sets(flood, target, both_ends)
    start, pause_at, is_bridge = Progress(0, 0, nodes), plan.pause_at, False
    while True:
        if is_bridge:
            leg = Plan(pause_at // BLOCKS_PER_BRIDGE_WIDTH, False, NO_LIMIT)
        else:
            leg = Plan(plan.width, both_ends, pause_at)
        outcome, best, end = _add_layers(flood, leg, start, target, last_needed, query)
        if outcome == PAUSED:
            start, is_bridge = end, True
        elif is_bridge and outcome == TRUNCATED and score_at(flood.board, best) > target:
            # The bridge proved nothing. Had it dropped no block, it would have been exhaustive.
            start, is_bridge = Progress(start.drawn, start.from_end, end.nodes), False
            pause_at *= PAUSE_GROWTH
        else:
            return outcome, best, end


@inline
def _most_draws(flood: Flood, target: int) -> int:
    """A score of -n leaves n cards undrawn."""
    return flood.board.stock_size + min(target, 0)


@inline
def _watch_rank_sets(flood: Flood, target: int, both_ends: bool) -> None:
    tops = flood.tops[: _most_draws(flood, target) + 1]
    choose_tightest(flood.rank_sets, flood.board, flood.tracer.ranks, tops)
    for is_backward in range(1 + both_ends):
        direction = flood.backward if is_backward else flood.forward
        watch(direction.bound, flood.rank_sets, direction.blocks, direction.plays.cards_of_rank)


@inline
def _add_layers(
    flood: Flood, plan: Plan, start: Progress, target: int, last_needed: int, query: KernelQuery
) -> tuple[int, LineEnd, Progress]:
    """Build layers until the search ends or pauses."""
    board, most_draws = flood.board, _most_draws(flood, target)
    drawn, from_end, nodes = start
    outcome, best, may_go_back = EXHAUSTIVE, LineEnd(0, 0), plan.both_ends
    while drawn <= min(most_draws, last_needed) and count_bits(best.gone) < board.size:
        ends_have_met = drawn + from_end > most_draws
        ahead = last_layer_size(flood.forward.history, drawn)
        behind = last_layer_size(flood.backward.history, from_end)
        if not ends_have_met and min(ahead, behind) > plan.pause_at:
            return PAUSED, best, Progress(drawn, from_end, nodes)
        may_go_back = may_go_back and not ends_have_met and _has_room(flood, from_end)
        goes_back = may_go_back and BACKWARD_COST * behind < ahead
        if goes_back:
            layer = backward_layer(flood, from_end, most_draws)
        else:
            layer = forward_layer(flood, drawn, most_draws - drawn if ends_have_met else NOT_MET)

        # Branch and bound: only a line that beats the best so far is of any use.
        starts = queue_starts(flood, layer, max(min(target, score_at(board, best) - 1), 0))
        if not starts:  # A win needs a start in every layer of either direction.
            break
        # Once the ends have met, every start leads to a win, so a verdict needs only one.
        width = 1 if ends_have_met and query.verdict_only else plan.width
        if starts > width and not goes_back:
            truncate(flood.beam, flood.queues, flood.forward.blocks, starts, width)
            outcome = TRUNCATED
        # Both directions share this one call, so that its long code is compiled only once.
        ended, nodes = build_layer(layer, flood.queues, query, nodes)

        if goes_back:
            may_go_back = ended == EXHAUSTIVE
            from_end += may_go_back
        elif ended != EXHAUSTIVE:
            return ended, best, Progress(drawn + 1, from_end, nodes)
        else:
            if drawn == 0 and board.waste_is_empty:
                # No draw is allowed before the first play, so layer 1 must lack the full tableau.
                flood.forward.history.sets[0, 0] &= ~1
            best = best_end(flood, drawn, best, max(target, 0))
            drawn += 1
    return outcome, best, Progress(drawn, from_end, nodes)


@inline
def _has_room(flood: Flood, backward_layers: int) -> bool:
    """Every backward layer is needed later, so another must fit without overwriting any."""
    history = flood.backward.history
    return at(history.first_entry, backward_layers) + flood.queues.length - 1 <= len(history.keys)
