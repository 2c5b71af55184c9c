"""The backward search is a depth-first search for a line from its end (retrograde search).

A wide layout offers millions of openings, and when it is lost, it is mostly for want of an ending.
So this search starts from the empty tableau and puts cards back, the last played first.

A run is the plays between two draws. Suppose that card B was just put back, and A is put back next,
so that A is played just before B. If B fits on A, they are in one run. If not, B starts a run, on
the latest stock card that it fits, and A must be played before that card is drawn. The latest is
the best choice, as it leaves the most draws for the cards before it.

A line that leaves n cards on the tableau is found in the same way: the first n cards that are put
back are those that stay, so they need no predecessor and no draw.

The forward search's three prunes all hold in mirror image. Draws must be allowed at any time,
and the rules may have no goal, wild or plus slot.
"""

import numpy as np

from golfsolve.solver.compiled.bits import at, count_bits, has_bit, lowest_bit, without_lowest
from golfsolve.solver.compiled.hash_table import HashTable, clear, make_room
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, is_answered, must_stop
from golfsolve.solver.compiled.simd import any_less, filled, load, store
from golfsolve.solver.golf.moves import (
    EMPTY_WASTE,
    all_slots,
    plain_score,
    sort_by_rank,
    top_after,
    uncovered_among,
    unrelated,
)
from golfsolve.solver.golf.search.dfs.forward import Search, new_search
from golfsolve.solver.golf.search.prunes import Prune, skip_waiting
from golfsolve.solver.golf.search.rank_bound import opening_slack, slack_from
from golfsolve.solver.golf.search.transpositions import TOP_BITS, seen_as_early
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.rules.rule_set import Rules

NO_START = -1
FRAME = np.dtype(
    [
        ("gone", np.int64),  # The slots not yet put back, whose cards are played earlier.
        ("returnable", np.int64),  # Those of them that have all that they cover in place.
        ("untried", np.int64),  # Those of them that are still to try.
        ("slot", np.int64),  # The card that was put back last.
        ("drawn", np.int64),  # The most draws that may come before its play.
        ("start", np.int64),  # The most draws after which it can start a run, or NO_START.
    ]
)


def new_backward(rules: Rules, prunes: Prune, table: HashTable) -> Search:
    return new_search(rules, prunes, table)._replace(stack=np.zeros(len(rules.slots) + 1, FRAME))


@kernel("the search from the end")
def search_backward(
    search: Search, nodes: int, decks: Decks, query: KernelQuery, found: Findings
) -> None:
    """Spend up to `nodes` on each open deal, looking for one line that beats its upper bound.

    That must be a win, unless the deal is known to be lost. It becomes the deal's line, though it
    may not be the best. If the search ends without one, the lower bound rises above the target.
    `search` must come from `new_backward`.
    """
    board, bound = search.board, search.bound
    for deal in range(len(decks)):
        cards_allowed = board.size - 1 if found.lower_bound[deal] > 0 else 0
        target = min(min(query.cutoff, cards_allowed), found.upper_bound[deal] - 1)
        if target < found.lower_bound[deal] or is_answered(query, found, deal):
            continue
        sort_by_rank(board, decks[deal], search.ranks)
        store(search.slack, 0, opening_slack(bound, board, search.ranks.at, all_slots(board)))
        supply = filled(bound.supply, 0)  # In mirror image, it counts the cards drawn so far.
        for drawn in range(board.stock_size + 1):
            supply = supply + load(bound.feeds, top_after(board, search.ranks, drawn))
            store(bound.supply, drawn, supply)
        _search(search, target, found.nodes[deal] + nodes, query, found, deal)


@inline
def _search(
    search: Search, target: int, turn_end: int, query: KernelQuery, found: Findings, deal: int
) -> None:
    """Look for a line that scores `target` or less, until the deal's nodes reach `turn_end`."""
    board, bound, ranks, stack = search.board, search.bound, search.ranks, search.stack
    last_cards = unrelated(board.covered_by) if search.last_cards_wait else 0
    bits, nodes, depth = clear(search.table), found.nodes[deal], 0
    root, stay = stack[0], max(target, 0)
    root["gone"], root["start"] = all_slots(board), board.stock_size + min(target, 0) + 1
    root["returnable"] = root["untried"] = unrelated(board.covers)
    while depth >= 0:
        frame = stack[depth]
        if not frame["untried"]:
            depth -= 1
            continue
        rank = _most_promising_rank(search, depth)
        same_rank = frame["untried"] & ranks.slots[rank]
        slot = lowest_bit(skip_waiting(same_rank, last_cards))
        frame["untried"] &= ~(1 << slot | same_rank & last_cards)
        same_run = depth > stay and has_bit(ranks.playable_on[rank], frame["slot"])
        drawn = frame["drawn"] if same_run else frame["start"] - 1
        if drawn < 0:
            continue
        slack = load(search.slack, depth) - slack_from(bound, rank, True)
        gone = frame["gone"] ^ 1 << slot
        stays = depth < stay
        # This card and each one before it needs a predecessor, an earlier card or a drawn one,
        # apart from those that stay.
        least = filled(bound.member, depth + 1 - stay) if stays else load(bound.member, rank)
        if any_less(slack + load(bound.supply, drawn), least):
            continue
        # More draws for the earlier cards are at least as good, so the key counts the rest.
        top = EMPTY_WASTE if stays else rank
        if gone and seen_as_early(search.table, bits, gone, top, board.stock_size - drawn):
            continue

        child = stack[depth + 1]
        child["slot"], child["drawn"] = slot, drawn
        child["start"] = frame["start"] if stays else _latest_start(search, slot, drawn)
        if not gone and child["start"] != NO_START:
            _keep_line(search, stay, found, deal)
            break
        if nodes >= turn_end or must_stop(query, nodes):
            break
        nodes += 1
        bits = make_room(search.table, bits, nodes - found.nodes[deal])
        depth += 1
        store(search.slack, depth, slack)
        freed = uncovered_among(board.covers, board.covered_by[slot], gone)
        child["gone"] = gone
        child["returnable"] = child["untried"] = frame["returnable"] & gone | freed
    if depth < 0:
        found.lower_bound[deal] = target + 1
    found.nodes[deal] = nodes


@inline
def _most_promising_rank(search: Search, depth: int) -> int:
    """Prefer a card that goes on with the run, frees many others, and has a plentiful rank."""
    frame, ranks = search.stack[depth], search.ranks
    near = frame["untried"] & at(ranks.playable_on, at(ranks.at, frame["slot"])) if depth else 0
    slots, best = near if near else frame["untried"], 0
    while slots:
        slot, slots = lowest_bit(slots), without_lowest(slots)
        rank = at(ranks.at, slot)
        promise = 2 * count_bits(at(search.board.covered_by, slot))
        promise += count_bits(frame["gone"] & at(ranks.slots, rank))
        best = max(best, promise << TOP_BITS | rank)
    return best & (1 << TOP_BITS) - 1


@inline
def _latest_start(search: Search, slot: int, drawn: int) -> int:
    """Return the most draws, up to `drawn`, after which the slot's card fits on the waste."""
    ranks = search.ranks
    while drawn != NO_START and not has_bit(
        ranks.playable_on[top_after(search.board, ranks, drawn)], slot
    ):
        drawn -= 1
    return drawn


@inline
def _keep_line(search: Search, stay: int, found: Findings, deal: int) -> None:
    """Record the line: play the stack's cards forward, and draw only where one does not fit."""
    board, ranks = search.board, search.ranks
    top, drawn = top_after(board, ranks, 0), 0
    for plays in range(board.size - stay):
        slot = search.stack[board.size - plays]["slot"]
        while not has_bit(ranks.playable_on[top], slot):
            found.lines[deal, plays + drawn] = board.stock_start + drawn
            drawn += 1
            top = top_after(board, ranks, drawn)
        found.lines[deal, plays + drawn] = slot
        top = ranks.at[slot]
    found.lengths[deal] = board.size - stay + drawn
    found.upper_bound[deal] = plain_score(board, stay, drawn)
