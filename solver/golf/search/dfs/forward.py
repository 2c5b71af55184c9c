"""The forward search is a depth-first branch and bound with a transposition table.

It looks for a line whose score is at most a target. Each line found lowers the target to one under
its score, so a search that runs to its end proves that the last line found is the best.

A move is any number of draws, perhaps a wild, and then a play. So the depth is the number of cards
played, and no position can come again below itself. Three prunes cut the tree:

- The rank bound (`rank_bound`) drops a position in which too many cards lack a predecessor.
- Stock dominance: with the same tableau and top card, fewer draws are at least as good. So a card
  is tried only at the first draw that it fits. The moves that begin with a draw or a wild do not
  depend on the top card, so a tableau tries them again only with fewer draws or more wilds.
- Last cards wait (`skip_waiting`): of the uncovered cards of a rank, one that covers nothing is
  played last.

The last two are off under the stuck rule, which allows a draw only when there is no play.

Stock dominance holds with special cards too. The tableau alone decides how long the stock is and
how many cards the goal needs, and the order of the draws is fixed. A wild that is kept never harms.
So a wild is spent only on a card that does not fit without it, and under stock dominance only
before any draw. A wild with no play after it gains nothing: it could only allow a draw from an
empty waste, on which any card can be played at once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, count_bits, has_bit, highest_bit, union
from golfsolve.solver.compiled.hash_table import HashTable, make_room, scramble
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, is_answered, must_stop
from golfsolve.solver.compiled.simd import Lanes, Rows, any_less, filled, load, new_rows, store
from golfsolve.solver.golf.moves import (
    ALL_RANKS,
    EMPTY_WASTE,
    Board,
    Cards,
    Ranks,
    board_of,
    goal_cards,
    new_ranks,
    opening,
    sort_by_rank,
    stock_size,
    unrelated,
    without_card,
)
from golfsolve.solver.golf.search.dfs.pauses import Pause, new_pause, note_pause, resume_or_clear
from golfsolve.solver.golf.search.prunes import Prune, skip_waiting
from golfsolve.solver.golf.search.rank_bound import (
    RankBound,
    count_supply,
    least_slack,
    make_rank_bound,
    opening_slack,
    slack_from,
)
from golfsolve.solver.golf.search.transpositions import (
    NEW_RUN,
    erase,
    is_seen_as_early,
    seen_as_early,
    seen_before,
    with_wilds,
)
from golfsolve.solver.golf.words import WILD_CODE
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings
from golfsolve.solver.model.rules.rule_set import Rules

FRAME = np.dtype(
    [
        ("left", np.int64),  # The slots that still hold a card.
        ("uncovered", np.int64),
        ("drawn", np.int64),  # The draws so far. It rises as the frame tries later moves.
        ("moves", np.int64),  # Slots still to try with this many cards drawn.
        ("after_draws", np.int64),  # Slots to try as soon as a drawn card fits them.
        ("played", np.int64),  # The slot that is being tried.
        ("wilds", np.int64),  # The wilds held before the move.
        ("after_wild", np.int64),  # Slots to try after a wild, with this many cards drawn.
        ("spends", np.int64),  # This is 1 while `moves` are those after a wild, and otherwise 0.
    ]
)


class Search(NamedTuple):
    """This is one thread's working memory, for a search in either direction."""

    board: Board
    bound: RankBound
    stock_dominance: bool
    marks_new_runs: bool
    """Whether a tableau gets a NEW_RUN entry. It needs stock dominance, and suits long searches."""
    last_cards_wait: bool
    table: HashTable
    pause: Pause
    stack: NDArray[np.void]
    slack: Rows
    """For each depth, the tableau's and the wilds' part of the rank bound's slack."""
    ranks: Ranks
    feeders: Masks
    """For each rank, the slots whose cards it fits on. Only the backward search fills this in."""


class Tries(NamedTuple):
    """A series of searches that each start from the root, with a move order of their own."""

    first_variation: int
    """A variation is the seed of a move order. Variation 0 is the usual order."""
    variations: int
    nodes: int
    """The most nodes for each search."""


def new_search(rules: Rules, prunes: Prune, table: HashTable) -> Search:
    board = board_of(rules)
    ranks_count_alike = not any(slot.goal for slot in rules.slots)
    stock_dominance = Prune.STOCK_DOMINANCE in prunes and not board.must_be_stuck
    return Search(
        board=board,
        bound=make_rank_bound(rules, prunes),
        stock_dominance=stock_dominance,
        marks_new_runs=stock_dominance and board.stock_size + board.reserve + board.wilds > 0,
        last_cards_wait=Prune.LAST_CARDS_WAIT in prunes
        and ranks_count_alike
        and not board.must_be_stuck,
        table=table,
        pause=new_pause(resumes=False),
        stack=np.zeros(board.size + 1, FRAME),
        slack=new_rows(board.size + 1, np.int8),
        ranks=new_ranks(board),
        feeders=np.zeros(ALL_RANKS, np.int64),
    )


@kernel("the depth-first search")
def search_decks(
    search: Search, tries: Tries, decks: Decks, query: KernelQuery, found: Findings
) -> None:
    """Give each open deal these tries, or as many as it takes to answer the query.

    A better line lowers the deal's upper bound, and a search that runs to its end raises the lower
    bound. One that a limit cuts short keeps its lines and proves nothing.
    """
    board = search.board
    for deal in range(len(decks)):
        if is_answered(query, found, deal):
            continue
        sort_by_rank(board, decks[deal], search.ranks)
        count_supply(search.bound, board, search.ranks.at)
        lacking = board.goal_count - count_bits(goal_cards(board, search.ranks))
        if lacking > 0:
            found.lower_bound[deal] = max(found.lower_bound[deal], lacking)
        for variation in range(tries.first_variation, tries.first_variation + tries.variations):
            limit = min(found.nodes[deal] + tries.nodes, query.max_nodes)
            this_try = KernelQuery(query.cutoff, query.verdict_only, limit, query.stop)
            # Wins come first, on their own: the rank bound is far tighter when no card may stay.
            # A restart is there to find lines, and takes any that is better.
            for cards_allowed in (board.goal_count if variation else 0, board.goal_count):
                target = min(min(cards_allowed, query.cutoff), found.upper_bound[deal] - 1)
                if target < found.lower_bound[deal] or is_answered(query, found, deal):
                    continue
                if not _branch_and_bound(
                    search, decks[deal], target, variation, this_try, found, deal
                ):
                    break
            if is_answered(query, found, deal) or must_stop(query, found.nodes[deal]):
                break


@inline
def _branch_and_bound(
    search: Search,
    cards: Cards,
    target: int,
    variation: int,
    query: KernelQuery,
    found: Findings,
    deal: int,
) -> bool:
    """Look for lines that score `target` or less. Return False if a limit cut that short."""
    board, bound, stack = search.board, search.bound, search.stack
    last_cards = unrelated(board.covers) if search.last_cards_wait else 0
    nodes, depth = found.nodes[deal], 0
    bits, first_node = resume_or_clear(search.pause, search.table, target, nodes)
    start, goal = opening(board, cards), goal_cards(board, search.ranks)
    spare = count_bits(goal) - board.goal_count
    # A win that needs every goal card needs all that lie on them too.
    wanted = goal | union(board.over, goal) if target <= 0 and not spare else goal
    store(search.slack, 0, opening_slack(bound, board, search.ranks.at, wanted))
    _enter(search, 0, start.left, start.uncovered, start.top, 0, start.wilds)
    if start.needed <= target:  # The empty line is good enough.
        _keep_line(search, 0, start.needed, found, deal)
        target = start.needed - 1
    least = least_slack(bound, board, target, spare)

    while depth >= 0:
        frame = stack[depth]
        if not frame["moves"] and not _find_next_moves(search, depth, target, least):
            depth -= 1
            continue
        slot = _take_move(search, depth, last_cards, variation)
        top, drawn, wilds = search.ranks.at[slot], frame["drawn"], frame["wilds"]
        slack = load(search.slack, depth) - slack_from(bound, top, has_bit(wanted, slot))
        if frame["spends"]:
            slack, wilds = slack - filled(bound.member, 1), wilds - 1
        # The predecessors to come are the tableau's cards, the wilds, the new top and the stock.
        if any_less(slack + load(bound.feeds, top) + load(bound.supply, drawn), least):
            continue

        left, uncovered = without_card(board, frame["left"], frame["uncovered"], slot)
        needed = count_bits(left & goal) - spare
        score = needed if needed else drawn - stock_size(board, left)
        if score <= target:
            _keep_line(search, depth + 1, score, found, deal)
            if is_answered(query, found, deal):
                break
            target = score - 1
            least = least_slack(bound, board, target, spare)
        if not (needed and left) or _is_searched(search, bits, left, uncovered, top, drawn, wilds):
            continue
        store(search.slack, depth + 1, slack)
        _enter(search, depth + 1, left, uncovered, top, drawn, wilds)
        if search.marks_new_runs and not _has_new_moves(search, depth + 1, target, least, bits):
            continue
        depth += 1
        if must_stop(query, nodes):
            _pause(search, depth, target, bits, first_node)
            found.nodes[deal] = nodes
            return False
        nodes += 1
        bits = make_room(search.table, bits, nodes - first_node)

    if depth < 0:
        found.lower_bound[deal] = target + 1
    found.nodes[deal] = nodes
    return True


@inline
def _enter(
    search: Search, depth: int, left: int, uncovered: int, top: int, drawn: int, wilds: int
) -> None:
    frame = search.stack[depth]
    frame["left"], frame["uncovered"], frame["drawn"] = left, uncovered, drawn
    frame["after_draws"], frame["wilds"], frame["spends"] = uncovered, wilds, 0
    _offer_moves(search, depth, top)
    frame["after_wild"] = uncovered ^ frame["moves"] if wilds else 0


@inline
def _offer_moves(search: Search, depth: int, top: int) -> None:
    """Set the frame's moves for this top rank, and the slots to try after further draws."""
    frame = search.stack[depth]
    moves = frame["after_draws"] & search.ranks.playable_on[top]
    frame["moves"] = moves
    if search.stock_dominance:
        # Playing a card as soon as it fits leads to the same tableau and top as playing it
        # after more draws, with less stock used.
        frame["after_draws"] ^= moves
    elif moves and (search.board.must_be_stuck or top == EMPTY_WASTE):
        frame["after_draws"] = 0  # The rules allow no draw here.


@inline
def _find_next_moves(search: Search, depth: int, target: int, least: Lanes) -> bool:
    """Spend a wild or draw until there are moves to try. Return False if none can be of use."""
    board, frame = search.board, search.stack[depth]
    frame["spends"] = 0
    while not frame["after_wild"]:
        if not _is_worth_a_draw(search, depth, target, least):
            return False
        top = search.ranks.at[board.stock_start + frame["drawn"]]
        frame["drawn"] += 1
        _offer_moves(search, depth, top)
        if frame["wilds"] and not search.stock_dominance:
            frame["after_wild"] = frame["uncovered"] ^ frame["moves"]
        if frame["moves"]:
            return True
    frame["moves"], frame["after_wild"], frame["spends"] = frame["after_wild"], 0, 1
    return True


@inline
def _is_worth_a_draw(search: Search, depth: int, target: int, least: Lanes) -> bool:
    board, frame = search.board, search.stack[depth]
    # A score of -n leaves n cards undrawn, even of the longest stock that there can be.
    most_draws = board.stock_size + board.reserve + min(target, 0)
    most_draws = min(most_draws, stock_size(board, frame["left"]))
    if not frame["after_draws"] or frame["drawn"] >= most_draws:
        return False
    # Slack only falls with further draws, so the first that breaks the bound is the end.
    slack = load(search.slack, depth) + load(search.bound.supply, frame["drawn"])
    return not any_less(slack, least)


@inline
def _take_move(search: Search, depth: int, last_cards: int, variation: int) -> int:
    """Remove the next slot to play from the frame's moves, and return it.

    The highest slot goes first, which puts tall columns first. A variation other than 0 holds a
    random half of the moves back for later. The rank's waiting last cards are dropped too.
    """
    frame = search.stack[depth]
    moves = frame["moves"]
    if moves & ~scramble(frame["left"], variation):
        moves &= ~scramble(frame["left"], variation)
    same_rank = frame["moves"] & search.ranks.slots[search.ranks.at[highest_bit(moves)]]
    worth_trying = skip_waiting(same_rank, last_cards)
    slot = highest_bit(worth_trying & moves if worth_trying & moves else worth_trying)
    frame["moves"] &= ~(1 << slot | same_rank & last_cards)
    frame["played"] = slot
    return slot


@inline
def _is_searched(
    search: Search, bits: int, left: int, uncovered: int, top: int, drawn: int, wilds: int
) -> bool:
    """Return whether a position that was entered earlier covers this one, and else store it.

    The target only falls, so the earlier visit found every line from there that is still wanted.
    """
    if not search.stock_dominance:
        return seen_before(search.table, bits, left, with_wilds(top, wilds), drawn)
    # With the same tableau and top and less stock used, one can play the same cards and draw on
    # to the same place. Not so under the stuck rule, which may forbid those draws.
    if search.marks_new_runs:
        for more in range(wilds + 1, search.board.wilds + 1):  # A spare wild serves as any top.
            if is_seen_as_early(search.table, bits, left, with_wilds(NEW_RUN, more), drawn):
                return True
        if not uncovered & search.ranks.playable_on[top]:
            return False  # Every move starts a new run, so the NEW_RUN entry alone decides.
    return seen_as_early(search.table, bits, left, with_wilds(top, wilds), drawn)


@inline
def _has_new_moves(search: Search, depth: int, target: int, least: Lanes, bits: int) -> bool:
    """Drop the frame's new runs if an earlier visit covers them, and say if any move remains.

    New runs that are kept are stored as the tableau's NEW_RUN entry.
    """
    table, frame = search.table, search.stack[depth]
    left, drawn, wilds = frame["left"], frame["drawn"], frame["wilds"]
    # A visit with any top card has played each card at the first draw that fits, and by a wild,
    # unless it could play that card at once, which is better still.
    can_start = frame["after_wild"] != 0 or _is_worth_a_draw(search, depth, target, least)
    if can_start and not seen_as_early(table, bits, left, with_wilds(NEW_RUN, wilds), drawn):
        return True
    frame["after_draws"] = frame["after_wild"] = 0
    return bool(frame["moves"])


@inline
def _pause(search: Search, depth: int, target: int, bits: int, first_node: int) -> None:
    """Erase the entries of the unfinished line, so that a later turn can trust the rest."""
    for above in range(depth):
        frame, top = search.stack[above + 1], search.ranks.at[search.stack[above]["played"]]
        erase(search.table, bits, frame["left"], with_wilds(top, frame["wilds"]))
        erase(search.table, bits, frame["left"], with_wilds(NEW_RUN, frame["wilds"]))
    if search.stock_dominance:  # Otherwise the entries lie in other places than those erased.
        note_pause(search.pause, target, bits, first_node)


@inline
def _keep_line(search: Search, plays: int, score: int, found: Findings, deal: int) -> None:
    """Record the first `plays` moves on the stack as the deal's best line."""
    line, length, drawn = found.lines[deal], 0, 0
    for depth in range(plays):
        frame = search.stack[depth]
        while drawn < frame["drawn"]:
            line[length] = search.board.stock_start + drawn
            length, drawn = length + 1, drawn + 1
        if frame["spends"]:
            line[length], length = WILD_CODE, length + 1
        line[length], length = frame["played"], length + 1
    found.lengths[deal] = length
    found.upper_bound[deal] = score
