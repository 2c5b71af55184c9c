"""A depth-first search for a win from its end, where one may draw at any time.

A wide layout offers millions of openings, and when it is lost, it is mostly for want of an ending.
So this search starts from the empty tableau and puts cards back. A card that is put back either
takes the one before it, or ends a run of its own: then the one before it starts a run, on the
latest card of the waste that it fits. Stock dominance, the rank bound and the waiting of last cards
all hold in mirror image.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import has_bit, lowest_bit
from golfsolve.solver.compiled.hash_table import HashTable, clear, make_room
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, is_answered, must_stop
from golfsolve.solver.compiled.simd import Rows, any_less, filled, load, new_rows, store
from golfsolve.solver.golf.moves import (
    Board,
    Ranks,
    all_slots,
    board_of,
    new_ranks,
    score_of,
    sort_by_rank,
    top_after,
    uncovered_among,
    unrelated,
)
from golfsolve.solver.golf.search.prunes import Prune, skip_waiting
from golfsolve.solver.golf.search.rank_bound import (
    RankBound,
    make_rank_bound,
    slack_from,
    tableau_slack,
)
from golfsolve.solver.golf.search.transpositions import seen_as_early
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.rules.rule_set import Rules

NO_START = -1
FRAME = np.dtype(
    [
        ("gone", np.int64),
        ("next_back", np.int64),  # The slots with all that they cover in place.
        ("untried", np.int64),
        ("slot", np.int64),  # The card that was put back last,
        ("drawn", np.int64),  # the most draws that may come before it,
        ("start", np.int64),  # and the most after which it can start a run.
    ]
)


class Backward(NamedTuple):
    """The working memory of one thread."""

    board: Board
    bound: RankBound
    last_cards_wait: bool
    table: HashTable
    stack: NDArray[np.void]
    slack: Rows
    ranks: Ranks


def new_backward(rules: Rules, prunes: Prune, table: HashTable) -> Backward:
    board = board_of(rules)
    return Backward(
        board=board,
        bound=make_rank_bound(rules, prunes),
        last_cards_wait=Prune.LAST_CARDS_WAIT in prunes,
        table=table,
        stack=np.zeros(board.size + 1, FRAME),
        slack=new_rows(board.size + 1, np.int8),
        ranks=new_ranks(board),
    )


@kernel("the search from the end")
def search_backward(
    search: Backward, nodes: int, decks: Decks, query: KernelQuery, found: Findings
) -> None:
    """For so many nodes a deal, look for a win that is better than the line in hand."""
    board, bound = search.board, search.bound
    for deal in range(len(decks)):
        target = min(min(query.cutoff, 0), found.upper_bound[deal] - 1)
        if target < found.lower_bound[deal] or is_answered(query, found, deal):
            continue
        sort_by_rank(board, decks[deal], search.ranks)
        store(search.slack, 0, tableau_slack(bound, board, search.ranks.at))
        supply = filled(bound.supply, 0)  # Here it is what the waste has offered so far.
        for drawn in range(board.stock_size + 1):
            supply = supply + load(bound.feeds, top_after(board, search.ranks, drawn))
            store(bound.supply, drawn, supply)
        _search(search, target, found.nodes[deal] + nodes, query, found, deal)


@inline
def _search(
    search: Backward, target: int, turn_end: int, query: KernelQuery, found: Findings, deal: int
) -> None:
    board, bound, ranks, stack = search.board, search.bound, search.ranks, search.stack
    last_cards = unrelated(board.covered_by) if search.last_cards_wait else 0
    bits, nodes, depth = clear(search.table), found.nodes[deal], 0
    root = stack[0]
    root["gone"], root["start"] = all_slots(board), board.stock_size + target + 1
    root["next_back"] = root["untried"] = unrelated(board.covers)
    while depth >= 0:
        frame = stack[depth]
        if not frame["untried"]:
            depth -= 1
            continue
        rank = ranks.at[lowest_bit(frame["untried"])]
        same_rank = frame["untried"] & ranks.slots[rank]
        slot = lowest_bit(skip_waiting(same_rank, last_cards))
        frame["untried"] &= ~(1 << slot | same_rank & last_cards)
        takes_last = depth > 0 and has_bit(ranks.playable_on[rank], frame["slot"])
        drawn = frame["drawn"] if takes_last else frame["start"] - 1
        if drawn < 0:
            continue
        slack = load(search.slack, depth) - slack_from(bound, rank)
        gone = frame["gone"] ^ 1 << slot
        if any_less(slack + load(bound.supply, drawn), load(bound.member, rank)):
            continue
        if gone and seen_as_early(search.table, bits, gone, rank, board.stock_size - drawn):
            continue

        child = stack[depth + 1]
        child["slot"], child["drawn"] = slot, drawn
        child["start"] = _latest_start(search, slot, drawn)
        if not gone and child["start"] != NO_START:
            _keep_line(search, found, deal)
            break
        if nodes >= turn_end or must_stop(query, nodes):
            break
        nodes += 1
        bits = make_room(search.table, bits, nodes - found.nodes[deal])
        depth += 1
        store(search.slack, depth, slack)
        freed = uncovered_among(board.covers, board.covered_by[slot], gone)
        child["gone"] = gone
        child["next_back"] = child["untried"] = frame["next_back"] & gone | freed
    if depth < 0:
        found.lower_bound[deal] = target + 1
    found.nodes[deal] = nodes


@inline
def _latest_start(search: Backward, slot: int, drawn: int) -> int:
    ranks = search.ranks
    while drawn != NO_START and not has_bit(
        ranks.playable_on[top_after(search.board, ranks, drawn)], slot
    ):
        drawn -= 1
    return drawn


@inline
def _keep_line(search: Backward, found: Findings, deal: int) -> None:
    """Play the cards in their order, and draw only where one does not fit."""
    board, ranks = search.board, search.ranks
    top, drawn = top_after(board, ranks, 0), 0
    for plays in range(board.size):
        slot = search.stack[board.size - plays]["slot"]
        while not has_bit(ranks.playable_on[top], slot):
            found.lines[deal, plays + drawn] = board.stock_start + drawn
            drawn += 1
            top = top_after(board, ranks, drawn)
        found.lines[deal, plays + drawn] = slot
        top = ranks.at[slot]
    found.lengths[deal] = board.size + drawn
    found.upper_bound[deal] = score_of(board, 0, drawn)
