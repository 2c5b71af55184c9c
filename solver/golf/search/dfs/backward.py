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
from golfsolve.solver.compiled.hash_table import HashTable, make_room
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, is_answered, must_stop
from golfsolve.solver.compiled.simd import any_less, filled, load, store
from golfsolve.solver.golf.moves import (
    ALL_RANKS,
    all_slots,
    plain_score,
    sort_by_rank,
    top_after,
    uncovered_among,
    unrelated,
)
from golfsolve.solver.golf.search.dfs.forward import Search, new_search
from golfsolve.solver.golf.search.dfs.pauses import note_pause, resume_or_clear
from golfsolve.solver.golf.search.prunes import Prune, skip_waiting
from golfsolve.solver.golf.search.rank_bound import opening_slack, slack_from
from golfsolve.solver.golf.search.transpositions import NEW_RUN, TOP_BITS, erase, seen_as_early
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.rules.rule_set import Rules

NO_START = -1
FRAME = np.dtype(
    [
        ("gone", np.int64),  # The slots not yet put back, whose cards are played earlier.
        ("returnable", np.int64),  # Those of them that have all that they cover in place.
        ("same_run", np.int64),  # Those still to try on which the card in `slot` fits.
        ("earlier_run", np.int64),  # The others that are still to try.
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
        _find_feeders(search)
        store(search.slack, 0, opening_slack(bound, board, search.ranks.at, all_slots(board)))
        supply = filled(bound.supply, 0)  # In mirror image, it counts the cards drawn so far.
        for drawn in range(board.stock_size + 1):
            supply = supply + load(bound.feeds, top_after(board, search.ranks, drawn))
            store(bound.supply, drawn, supply)
        _search(search, target, found.nodes[deal] + nodes, query, found, deal)


@inline
def _find_feeders(search: Search) -> None:
    for rank in range(ALL_RANKS):
        search.feeders[rank] = 0
        for top in range(ALL_RANKS):
            if has_bit(search.board.fits[top], rank):
                search.feeders[rank] |= search.ranks.slots[top]


@inline
def _search(
    search: Search, target: int, turn_end: int, query: KernelQuery, found: Findings, deal: int
) -> None:
    """Look for a line that scores `target` or less, until the deal's nodes reach `turn_end`."""
    board, bound, ranks, stack = search.board, search.bound, search.ranks, search.stack
    last_cards = unrelated(board.covered_by) if search.last_cards_wait else 0
    nodes, depth = found.nodes[deal], 0
    bits, first_node = resume_or_clear(search.pause, search.table, target, nodes)
    root, stay = stack[0], max(target, 0)
    root["gone"], root["start"] = all_slots(board), board.stock_size + min(target, 0) + 1
    root["returnable"] = root["earlier_run"] = unrelated(board.covers)
    root["same_run"] = 0
    while depth >= 0:
        frame = stack[depth]
        untried = frame["same_run"] if frame["same_run"] else frame["earlier_run"]
        if not untried:
            depth -= 1
            continue
        drawn = frame["drawn"] if frame["same_run"] else frame["start"] - 1
        rank = _most_promising_rank(search, untried, frame["gone"])
        same_rank = untried & at(ranks.slots, rank)
        slot = lowest_bit(skip_waiting(same_rank, last_cards))
        tried = 1 << slot | same_rank & last_cards
        frame["same_run"] &= ~tried
        frame["earlier_run"] &= ~tried
        slack = load(search.slack, depth) - slack_from(bound, rank, True)
        stays = depth < stay
        # This card and each one before it needs a predecessor, an earlier card or a drawn one,
        # apart from those that stay.
        least = filled(bound.member, depth + 1 - stay) if stays else load(bound.member, rank)
        if any_less(slack + load(bound.supply, drawn), least):
            continue

        child, gone = stack[depth + 1], frame["gone"] ^ 1 << slot
        child["gone"], child["slot"], child["drawn"] = gone, slot, drawn
        child["start"] = frame["start"] if stays else _latest_start(search, slot, drawn)
        if not gone and child["start"] != NO_START:
            _keep_line(search, stay, found, deal)
            break
        freed = uncovered_among(board.covers, at(board.covered_by, slot), gone)
        child["returnable"] = frame["returnable"] & gone | freed
        child["same_run"] = 0 if stays else child["returnable"] & at(search.feeders, rank)
        store(search.slack, depth + 1, slack)
        if not _has_new_moves(search, depth + 1, rank, stay, bits):
            continue
        depth += 1
        if nodes >= turn_end or must_stop(query, nodes):
            _pause(search, depth, target, bits, first_node)
            break
        nodes += 1
        bits = make_room(search.table, bits, nodes - first_node)
    if depth < 0:
        found.lower_bound[deal] = target + 1
    found.nodes[deal] = nodes


@inline
def _has_new_moves(search: Search, depth: int, rank: int, stay: int, bits: int) -> bool:
    """Set the frame's `earlier_run`, and say if it has moves that no earlier visit covers.

    More draws for the earlier cards are at least as good, so an entry counts the draws after them.
    Its key is negative, unlike the forward search's, so the two can share a transposition table.
    """
    table, frame, stock = search.table, search.stack[depth], search.board.stock_size
    key, drawn = ~frame["gone"], frame["start"] - 1
    if frame["same_run"] and seen_as_early(table, bits, key, rank, stock - frame["drawn"]):
        return False
    # Any visit that could start a run as late has tried each card with this many draws or more.
    others = frame["returnable"] ^ frame["same_run"] if drawn >= 0 else 0
    if others:  # They all end an earlier run, so one test of the rank bound serves for them all.
        slack = load(search.slack, depth) + load(search.bound.supply, drawn)
        is_short = any_less(slack, filled(search.slack, min(depth - stay, 0)))
        if is_short or seen_as_early(table, bits, key, NEW_RUN, stock - drawn):
            others = 0
    frame["earlier_run"] = others
    return bool(frame["same_run"] | others)


@inline
def _pause(search: Search, depth: int, target: int, bits: int, first_node: int) -> None:
    """Erase the entries of the unfinished line, so that a later turn can trust the rest."""
    for above in range(depth):
        frame = search.stack[above + 1]
        erase(search.table, bits, ~frame["gone"], search.ranks.at[frame["slot"]])
        erase(search.table, bits, ~frame["gone"], NEW_RUN)
    note_pause(search.pause, target, bits, first_node)


@inline
def _most_promising_rank(search: Search, slots: int, gone: int) -> int:
    """Prefer a card that frees many others, and has a plentiful rank."""
    ranks, best = search.ranks, 0
    while slots:
        slot, slots = lowest_bit(slots), without_lowest(slots)
        rank = at(ranks.at, slot)
        promise = 2 * count_bits(at(search.board.covered_by, slot))
        promise += count_bits(gone & at(ranks.slots, rank))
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
