"""The search for points is a depth-first branch and bound, which maximises.

Each move has an upper bound: a total of points that no line through it exceeds. That is the points
gained so far, plus the most that the tableau can add (by the run bound, or in a layout that has
none by the count bound), plus the most that the stock can add. The move with the highest bound goes
first, and one whose bound is no more than the best line's points is never made.

A player may stop at any time, so every position on the way is the end of a line. When the search
leaves a position, the highest bound or total among its moves goes in the memo.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, lowest_bit, without_lowest
from golfsolve.solver.compiled.hash_table import clear, make_room
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, must_stop
from golfsolve.solver.golf import moves
from golfsolve.solver.golf.moves import Board, Cards, Ranks, State
from golfsolve.solver.golf.points.count_bound import most_by_counts
from golfsolve.solver.golf.points.memo import ENTRY, Memo, recall, remember
from golfsolve.solver.golf.points.points_table import (
    NEVER,
    UNBOUNDED,
    PointsTable,
    for_play,
    most_for_stock,
)
from golfsolve.solver.golf.points.run_bound import RunBound, fill_run_bound, most_by_runs, play_of
from golfsolve.solver.golf.words import WILD_CODE
from golfsolve.solver.model.cards import JOKER_RANK
from golfsolve.solver.model.findings import Numbers

NO_PLAY = -1

FRAME = np.dtype(
    [
        (name, np.int64)
        for name in (
            *State._fields,
            "streak",  # The cards played since the last draw.
            "tableau",  # The tableau's index in the run bound.
            "played",  # The slot that led here.
            "gained",  # The points so far.
            "most",  # No line through the moves made from here has a higher total.
            "moves",  # How many of the listed moves are still to make.
        )
    ]
)
MOVE = np.dtype([(name, np.int64) for name in ("drawn", "slot", "bound")])
"""Draw until `drawn` cards are drawn in all, and play `slot`: that may be NO_PLAY or WILD_CODE."""


class Search(NamedTuple):
    """This is one search's working memory. `frames` and `moves` have a row for each depth."""

    board: Board
    points_table: PointsTable
    draws_can_wait: bool
    runs: RunBound
    ranks: Ranks
    memo: Memo
    frames: NDArray[Any]
    moves: NDArray[Any]
    line: NDArray[np.uint8]


def _draws_can_wait(board: Board, points_table: PointsTable) -> bool:
    """Return whether stock dominance holds: a run is never worse for starting after fewer draws.

    The draws that it skipped can follow it, for the same points. If the line ends there instead,
    they are not made, which loses nothing unless a draw gains points, or more than a card kept.
    Under the stuck rule they may not be allowed. Plus slots only lengthen the stock, so the skipped
    cards are still there, and a goal is met by the same play either way.
    """
    return not board.must_be_stuck and points_table.draw <= min(0, points_table.stock_left)


def new_search(board: Board, points_table: PointsTable, runs: RunBound, memo_bits: int) -> Search:
    longest = moves.longest_line(board) + 1
    draws_can_wait = _draws_can_wait(board, points_table)
    return Search(
        board,
        points_table,
        draws_can_wait,
        runs,
        moves.new_ranks(board),
        Memo(np.zeros(1 << memo_bits, ENTRY), draws_can_wait, points_table.draw),
        frames=np.zeros(longest, FRAME),
        moves=np.zeros((longest, board.size + 2), MOVE),
        line=np.zeros(longest, np.uint8),
    )


@kernel("the search for points")
def most_points(
    search: Search, cards: Cards, counts: Numbers, guide: Cards, query: KernelQuery
) -> tuple[int, int, bool]:
    """Return the most points found for one deal, their line's length, and whether they are proven.

    The line is left in `search.line`. `counts` is the count bound for this deal. `guide` is a line
    without draws to try first, and may be empty. Of `query`, only the limits are used.
    """
    frames, memo = search.frames, search.memo
    moves.sort_by_rank(search.board, cards, search.ranks)
    for wilds in range(search.board.wilds + 1):
        fill_run_bound(search.runs, search.points_table, search.ranks, wilds)
    root = frames[0]
    enter(root, moves.opening(search.board, cards), search.points_table.first_streak, 0)
    root["tableau"] = len(search.runs.tableaux.left) - 1
    _list_moves(search, counts, guide, 0)
    best = length = depth = nodes = 0
    bits = clear(memo.entries)
    while True:
        frame = frames[depth]
        drawn, slot, bound = _take_best_move(search.moves[depth], frame)
        if bound <= best:  # No other move from here has a higher bound, so back up.
            if not depth:
                return best, length, True
            most = max(frame["most"], bound)
            remember(memo, bits, position_of(frame), frame["streak"], most - frame["gained"])
            depth -= 1
            frames[depth]["most"] = max(frames[depth]["most"], most)
            continue
        after = frames[depth + 1]
        make_move(search, frame, drawn, slot, after)
        if after["gained"] > best:
            best, length = after["gained"], _write_line(search, depth + 1)
        to_come = recall(memo, bits, position_of(after), after["streak"]) if after["needed"] else 0
        if after["gained"] + to_come <= best:
            frame["most"] = max(frame["most"], after["gained"] + to_come)
            continue
        if must_stop(query, nodes):
            return best, length, False
        depth, nodes = depth + 1, nodes + 1
        bits = make_room(memo.entries, bits, nodes)
        _list_moves(search, counts, guide, depth)


@inline
def position_of(frame: Any) -> State:
    return State(
        frame["left"],
        frame["uncovered"],
        frame["top"],
        frame["drawn"],
        frame["wilds"],
        frame["needed"],
    )


@inline
def enter(frame: Any, position: State, streak: int, gained: int) -> None:
    frame["left"], frame["uncovered"], frame["top"], frame["drawn"] = position[:4]
    frame["wilds"], frame["needed"] = position.wilds, position.needed
    frame["streak"], frame["gained"], frame["most"], frame["moves"] = streak, gained, gained, 0


@inline
def _has_run_bound(search: Search) -> bool:
    return len(search.runs.tableaux.left) > 0


@inline
def _list_moves(search: Search, counts: Numbers, guide: Cards, depth: int) -> None:
    board, frame, listed = search.board, search.frames[depth], search.moves[depth]
    position = position_of(frame)
    plays = position.uncovered & at(search.ranks.playable_on, position.top)
    may_draw = moves.may_draw(board, position, plays)
    # Where draws can wait, each card need only open a run on the first draw that it fits. So
    # between runs, a move is those draws and the play. Otherwise a draw is a move of its own.
    looks_ahead = may_draw and search.draws_can_wait and frame["streak"] == 0
    if may_draw and not looks_ahead:
        _add_move(listed, frame, position.drawn + 1, NO_PLAY, _bound_of_draw(search, counts, frame))
    # A wild adds nothing to a joker. Where draws can wait, they can wait for a wild's run too.
    if position.wilds and position.top != JOKER_RANK:
        is_guided = depth < len(guide) and guide[depth] == WILD_CODE
        bound = UNBOUNDED if is_guided else _bound_of_wild(search, counts, frame)
        _add_move(listed, frame, position.drawn, WILD_CODE, bound)
    drawn, waiting = position.drawn, position.uncovered
    while True:
        waiting ^= plays
        while plays:
            slot, plays = lowest_bit(plays), without_lowest(plays)
            is_guided = depth < len(guide) and guide[depth] == slot
            bound = (
                UNBOUNDED
                if is_guided
                else _bound_of_play(search, counts, frame, drawn, slot, position.wilds)
            )
            _add_move(listed, frame, drawn, slot, bound)
        if not (looks_ahead and waiting and drawn < moves.stock_size(board, position.left)):
            return
        drawn += 1
        plays = waiting & at(search.ranks.playable_on, moves.top_after(board, search.ranks, drawn))


@inline
def _add_move(listed: NDArray[Any], frame: Any, drawn: int, slot: int, bound: int) -> None:
    move = listed[frame["moves"]]
    move["drawn"], move["slot"], move["bound"] = drawn, slot, bound
    frame["moves"] += 1


@inline
def _bound_of_draw(search: Search, counts: Numbers, frame: Any) -> int:
    if _has_run_bound(search):
        most = at(search.runs.most_after_draw[frame["wilds"]], frame["tableau"])
    else:
        most = most_by_counts(counts, search.points_table, frame["left"] & ~search.board.plus, 0)
    return most + _gained_and_stock(search, frame, frame["drawn"] + 1)


@inline
def _bound_of_wild(search: Search, counts: Numbers, frame: Any) -> int:
    """Any play may follow a wild. A draw after it is of use only where the waste was empty."""
    slots, bound = frame["uncovered"], NEVER
    if frame["top"] == moves.EMPTY_WASTE:
        bound = _bound_of_draw(search, counts, frame)
    while slots:
        slot, slots = lowest_bit(slots), without_lowest(slots)
        of_play = _bound_of_play(search, counts, frame, frame["drawn"], slot, frame["wilds"] - 1)
        bound = max(bound, of_play)
    return bound


@inline
def _bound_of_play(
    search: Search, counts: Numbers, frame: Any, drawn: int, slot: int, wilds: int
) -> int:
    points_table, streak = search.points_table, frame["streak"]
    left = frame["left"] & ~search.board.plus
    if _has_run_bound(search):
        play = play_of(search.runs.tableaux, frame["tableau"], slot)
        most = most_by_runs(search.runs, wilds, play, streak)
    else:
        most = for_play(points_table, left, slot, streak)
        most += most_by_counts(counts, points_table, left ^ 1 << slot, streak + 1)
    return most + _gained_and_stock(search, frame, drawn)


@inline
def _gained_and_stock(search: Search, frame: Any, drawn: int) -> int:
    """Add up the points so far, the draws' up to `drawn`, and the most for the stock's rest."""
    gained: int = frame["gained"] + search.points_table.draw * (drawn - frame["drawn"])
    undrawn = search.board.stock_size + search.board.reserve - drawn
    return gained + most_for_stock(search.points_table, undrawn)


@inline
def _take_best_move(listed: NDArray[Any], frame: Any) -> tuple[int, int, int]:
    """Remove the move with the highest bound from the list. With none left, the bound is NEVER."""
    if not frame["moves"]:
        return 0, NO_PLAY, NEVER
    chosen = 0
    for index in range(1, frame["moves"]):
        chosen = index if listed[index]["bound"] > listed[chosen]["bound"] else chosen
    move = listed[chosen]
    taken = move["drawn"], move["slot"], move["bound"]
    frame["moves"] -= 1
    listed[chosen] = listed[frame["moves"]]
    return taken


@inline
def make_move(search: Search, frame: Any, drawn: int, slot: int, after: Any) -> None:
    """Write the position after the move, and its points, in the frame `after`."""
    points_table, position = search.points_table, position_of(frame)
    gained = frame["gained"] + points_table.draw * (drawn - position.drawn)
    after["played"], after["tableau"] = slot, frame["tableau"]
    if slot == NO_PLAY:
        top = moves.top_after(search.board, search.ranks, drawn)
        enter(after, moves.after_draw(position, top), 0, gained)
        return
    if slot == WILD_CODE:
        enter(after, moves.after_wild(position), frame["streak"], gained)
        return
    left, uncovered, top, _, wilds, needed = position
    gained += for_play(points_table, left & ~search.board.plus, slot, frame["streak"])
    position = State(left, uncovered, top, drawn, wilds, needed)
    position = moves.after_play(search.board, position, slot, at(search.ranks.at, slot))
    if not position.needed:
        gained += points_table.for_goal
        gained -= points_table.stock_left * moves.score_of(search.board, position)
    enter(after, position, frame["streak"] + 1, gained)
    if _has_run_bound(search):
        tableaux = search.runs.tableaux
        after["tableau"] = at(tableaux.leads_to, play_of(tableaux, frame["tableau"], slot))


@inline
def _write_line(search: Search, depth: int) -> int:
    """Write the moves that lead to this depth in `search.line`, and return its length."""
    length = 0
    for index in range(1, depth + 1):
        frame = search.frames[index]
        for drawn in range(search.frames[index - 1]["drawn"], frame["drawn"]):
            search.line[length], length = search.board.stock_start + drawn, length + 1
        if frame["played"] != NO_PLAY:
            search.line[length], length = frame["played"], length + 1
    return length
