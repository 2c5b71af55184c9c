"""Branch and bound for the most points.

A move's hope is a total that no line through it exceeds. The most hopeful move goes first, and one
whose hope is no more than the best line's points is not made. A player may stop, so every position
on the way is a line's end.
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
from golfsolve.solver.golf.points.count_bound import most_from
from golfsolve.solver.golf.points.memo import ENTRY, Memo, recall, remember
from golfsolve.solver.golf.points.points_table import (
    NEVER,
    UNBOUNDED,
    PointsTable,
    for_play,
    most_for_stock,
)
from golfsolve.solver.golf.points.run_bound import RunBound, measure_runs, most_with, play_of
from golfsolve.solver.model.findings import Numbers

NO_PLAY = -1
UNPROVEN = -1
"""As points. Any game can stop at 0."""

FRAME = np.dtype(
    [
        (name, np.int64)
        for name in (
            *State._fields,
            "streak",
            "tableau",  # Its number in the run bound.
            "played",  # The slot that led here.
            "gained",
            "most",  # No line through the moves made from here has a higher total.
            "moves",  # How many are still to make.
        )
    ]
)
MOVE = np.dtype([(name, np.int64) for name in ("drawn", "slot", "hope")])
"""Draw until `drawn` cards are drawn in all, and then play `slot`, unless that is NO_PLAY."""


class Search(NamedTuple):
    board: Board
    tariff: PointsTable
    draws_can_wait: bool
    runs: RunBound
    ranks: Ranks
    memo: Memo
    frames: NDArray[Any]
    moves: NDArray[Any]
    line: NDArray[np.uint8]


def _draws_can_wait(board: Board, tariff: PointsTable) -> bool:
    """Whether a run is never worse for being played with fewer cards drawn.

    The draws that it skipped can follow it, for the same points. If the line ends there instead,
    they are not made, which loses nothing unless a draw gains points, or more than a card kept.
    Under the stuck rule they may not be allowed.
    """
    return not board.must_be_stuck and tariff.draw <= min(0, tariff.stock_left)


def new_search(board: Board, tariff: PointsTable, runs: RunBound, memo_bits: int) -> Search:
    longest = board.size + board.stock_size + 1
    draws_can_wait = _draws_can_wait(board, tariff)
    return Search(
        board,
        tariff,
        draws_can_wait,
        runs,
        moves.new_ranks(board),
        Memo(np.zeros(1 << memo_bits, ENTRY), draws_can_wait, tariff.draw),
        frames=np.zeros(longest, FRAME),
        moves=np.zeros((longest, board.size + 1), MOVE),
        line=np.zeros(longest, np.uint8),
    )


@kernel("the search for points")
def most_points(
    search: Search, cards: Cards, counts: Numbers, guide: Cards, query: KernelQuery
) -> tuple[int, int, int]:
    """The most points or UNPROVEN, the length of their line in `search.line`, and the nodes.

    `counts` is the count bound. `guide` is a run to try first.
    """
    frames, memo = search.frames, search.memo
    moves.sort_by_rank(search.board, cards, search.ranks)
    measure_runs(search.runs, search.tariff, search.ranks)
    root = frames[0]
    _place(root, moves.opening(search.board, cards), search.tariff.first_streak, 0)
    root["tableau"] = len(search.runs.tableaux.left) - 1
    _list_moves(search, counts, guide, 0)
    best = length = depth = nodes = 0
    bits = clear(memo.entries)
    while True:
        frame = frames[depth]
        drawn, slot, hope = _take_most_hopeful(search.moves[depth], frame)
        if hope <= best:
            if not depth:
                return best, length, nodes
            most = max(frame["most"], hope)
            remember(memo, bits, _position(frame), frame["streak"], most - frame["gained"])
            depth -= 1
            frames[depth]["most"] = max(frames[depth]["most"], most)
            continue
        after = frames[depth + 1]
        _make_move(search, frame, drawn, slot, after)
        if after["gained"] > best:
            best, length = after["gained"], _write_line(search, depth + 1)
        to_come = recall(memo, bits, _position(after), after["streak"]) if after["left"] else 0
        if after["gained"] + to_come <= best:
            frame["most"] = max(frame["most"], after["gained"] + to_come)
            continue
        if must_stop(query, nodes):
            return UNPROVEN, 0, nodes
        depth, nodes = depth + 1, nodes + 1
        bits = make_room(memo.entries, bits, nodes)
        _list_moves(search, counts, guide, depth)


@inline
def _position(frame: Any) -> State:
    return State(frame["left"], frame["uncovered"], frame["top"], frame["drawn"])


@inline
def _place(frame: Any, position: State, streak: int, gained: int) -> None:
    frame["left"], frame["uncovered"], frame["top"], frame["drawn"] = position
    frame["streak"], frame["gained"], frame["most"], frame["moves"] = streak, gained, gained, 0


@inline
def _has_runs(search: Search) -> bool:
    return len(search.runs.tableaux.left) > 0


@inline
def _top_after(search: Search, drawn: int) -> int:
    return at(search.ranks.at, search.board.stock_start + drawn - 1)


@inline
def _list_moves(search: Search, counts: Numbers, guide: Cards, depth: int) -> None:
    board, frame, listed = search.board, search.frames[depth], search.moves[depth]
    position = _position(frame)
    plays = position.uncovered & at(search.ranks.playable_on, position.top)
    may_draw = moves.may_draw(board, position, plays)
    # Then each card need only be tried on the first draw that it fits.
    looks_ahead = may_draw and search.draws_can_wait and frame["streak"] == 0
    if may_draw and not looks_ahead:
        _add(listed, frame, position.drawn + 1, NO_PLAY, _hope_of_draw(search, counts, frame))
    drawn, waiting = position.drawn, position.uncovered
    while True:
        waiting ^= plays
        while plays:
            slot, plays = lowest_bit(plays), without_lowest(plays)
            is_guided = depth < len(guide) and guide[depth] == slot
            hope = UNBOUNDED if is_guided else _hope_of_play(search, counts, frame, drawn, slot)
            _add(listed, frame, drawn, slot, hope)
        if not (looks_ahead and waiting and drawn < board.stock_size):
            return
        drawn += 1
        plays = waiting & at(search.ranks.playable_on, _top_after(search, drawn))


@inline
def _add(listed: NDArray[Any], frame: Any, drawn: int, slot: int, hope: int) -> None:
    move = listed[frame["moves"]]
    move["drawn"], move["slot"], move["hope"] = drawn, slot, hope
    frame["moves"] += 1


@inline
def _hope_of_draw(search: Search, counts: Numbers, frame: Any) -> int:
    if _has_runs(search):
        most = at(search.runs.most_afresh, frame["tableau"])
    else:
        most = most_from(counts, search.tariff, frame["left"], 0)
    return most + _hope_of_stock(search, frame, frame["drawn"] + 1)


@inline
def _hope_of_play(search: Search, counts: Numbers, frame: Any, drawn: int, slot: int) -> int:
    tariff, left, streak = search.tariff, frame["left"], frame["streak"]
    if _has_runs(search):
        most = most_with(search.runs, play_of(search.runs.tableaux, frame["tableau"], slot), streak)
    else:
        most = for_play(tariff, left, slot, streak)
        most += most_from(counts, tariff, left ^ 1 << slot, streak + 1)
    return most + _hope_of_stock(search, frame, drawn)


@inline
def _hope_of_stock(search: Search, frame: Any, drawn: int) -> int:
    """The points so far, those of the draws up to `drawn`, and the most for the other cards."""
    gained: int = frame["gained"] + search.tariff.draw * (drawn - frame["drawn"])
    return gained + most_for_stock(search.tariff, search.board.stock_size - drawn)


@inline
def _take_most_hopeful(listed: NDArray[Any], frame: Any) -> tuple[int, int, int]:
    if not frame["moves"]:
        return 0, NO_PLAY, NEVER
    chosen = 0
    for index in range(1, frame["moves"]):
        chosen = index if listed[index]["hope"] > listed[chosen]["hope"] else chosen
    move = listed[chosen]
    taken = move["drawn"], move["slot"], move["hope"]
    frame["moves"] -= 1
    listed[chosen] = listed[frame["moves"]]
    return taken


@inline
def _make_move(search: Search, frame: Any, drawn: int, slot: int, after: Any) -> None:
    tariff, position = search.tariff, _position(frame)
    gained = frame["gained"] + tariff.draw * (drawn - position.drawn)
    after["played"], after["tableau"] = slot, frame["tableau"]
    if slot == NO_PLAY:
        _place(after, moves.after_draw(position, _top_after(search, drawn)), 0, gained)
        return
    gained += for_play(tariff, position.left, slot, frame["streak"])
    position = State(position.left, position.uncovered, position.top, drawn)
    position = moves.after_play(search.board, position, slot, at(search.ranks.at, slot))
    if not position.left:
        gained += tariff.stock_left * (search.board.stock_size - drawn)
    _place(after, position, frame["streak"] + 1, gained)
    if _has_runs(search):
        tableaux = search.runs.tableaux
        after["tableau"] = at(tableaux.leads_to, play_of(tableaux, frame["tableau"], slot))


@inline
def _write_line(search: Search, depth: int) -> int:
    """The places of the cards that reach the waste on the way to this depth, and how many."""
    length = 0
    for index in range(1, depth + 1):
        frame = search.frames[index]
        for drawn in range(search.frames[index - 1]["drawn"], frame["drawn"]):
            search.line[length], length = search.board.stock_start + drawn, length + 1
        if frame["played"] != NO_PLAY:
            search.line[length], length = frame["played"], length + 1
    return length
