"""This is expectimax with a transposition table and an explicit stack.

A choice is worth its best move, and a card that turns up is worth the mean over its ranks.
A hidden card gets its rank only when it turns up, so no choice above that point can depend on it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import at, has_bit, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.golf.moves import (
    ALL_RANKS,
    EMPTY_WASTE,
    Board,
    State,
    after_draw,
    after_play,
    may_draw,
    start_on,
)
from golfsolve.solver.golf.players.plans import hash32
from golfsolve.solver.model.findings import Numbers

UNKNOWN = EMPTY_WASTE + 1
"""The rank of a card that has not turned up."""
DEAD_TOP = UNKNOWN + 1
"""In a key, this stands for any top card on which nothing can be played."""
NO_SLOT = -1
"""As a move, this is the draw."""
NIBBLE, MOST_IN_NIBBLE = 4, 15
"""A key has 4 bits for each rank's count, and for each of up to 15 face-down cards."""

TOO_MUCH_WORK = -1.0
NOT_KNOWN = -2.0


class Node(NamedTuple):
    position: State
    hidden: int
    """The slots whose cards have not turned up."""
    turned_up: int
    """A nibble for each rank: how many of its unseen cards have turned up."""


ENTRY = np.dtype(
    [(name, np.int64) for name in ("left", "shown", "turned_up")]
    + [("top", np.int32), ("drawn", np.int32), ("chance", np.float64)]
)
"""A node's key and its chance. `left` is 0 in an empty place."""
FRAME = np.dtype(
    [(name, np.int64) for name in (*State._fields, "hidden", "turned_up")]
    + [(name, np.int64) for name in ("entry", "untried", "draw_untried", "weight", "weights")]
    + [("total", np.float64)]
)
"""A node on the stack. `untried` has slots at a choice, and ranks where a card turns up."""


class Tree(NamedTuple):
    ranks: Numbers
    """Each place in play has a rank. A face-down slot's is written when it turns up."""
    unseen: Numbers
    """This counts each rank's unseen cards at the root."""
    stack: NDArray[Any]
    table: NDArray[Any]
    """The transposition table holds every node, so a look-up always comes to an empty place."""
    most_nodes: int
    nodes: Numbers
    """Its one element counts the nodes so far."""


def new_tree(ranks: Numbers, unseen: Numbers, most_nodes: int) -> Tree:
    # Each card adds at most two levels: one to turn up, and one to move.
    stack = np.zeros(2 * len(ranks), FRAME)
    table = np.zeros(1 << (most_nodes * 5 // 4).bit_length(), ENTRY)
    return Tree(ranks, unseen, stack, table, most_nodes, np.zeros(1, np.int64))


@inline
def _turns_a_card_up(node: Node) -> bool:
    return node.position.top == UNKNOWN or node.hidden & node.position.uncovered != 0


@inline
def _still_unseen(tree: Tree, node: Node, rank: int) -> int:
    return at(tree.unseen, rank) - (node.turned_up >> NIBBLE * rank & MOST_IN_NIBBLE)


@inline
def _ranks_in(tree: Tree, slots: int) -> int:
    ranks = 0
    while slots:
        ranks |= 1 << at(tree.ranks, lowest_bit(slots))
        slots = without_lowest(slots)
    return ranks


@inline
def _plays(board: Board, tree: Tree, position: State) -> int:
    plays, slots = 0, position.uncovered
    while slots:
        slot = lowest_bit(slots)
        if has_bit(at(board.fits, position.top), at(tree.ranks, slot)):
            plays |= 1 << slot
        slots = without_lowest(slots)
    return plays


@inline
def _after_move(board: Board, tree: Tree, node: Node, slot: int) -> Node:
    position = node.position
    if slot == NO_SLOT:
        position = after_draw(position, at(tree.ranks, board.stock_start + position.drawn))
    else:
        position = after_play(board, position, slot, at(tree.ranks, slot))
    return Node(position, node.hidden, node.turned_up)


@inline
def _after_turning_up(tree: Tree, node: Node, rank: int) -> Node:
    position, turned_up = node.position, node.turned_up + (1 << NIBBLE * rank)
    if position.top == UNKNOWN:
        drawn = State(
            position.left, position.uncovered, rank, position.drawn, position.wilds, position.needed
        )
        return Node(drawn, node.hidden, turned_up)
    slot = lowest_bit(node.hidden & position.uncovered)
    tree.ranks[slot] = rank
    return Node(position, node.hidden ^ 1 << slot, turned_up)


@inline
def _shown(board: Board, tree: Tree, node: Node) -> int:
    """A nibble for each uncovered card that lay face down: its rank, or UNKNOWN as yet."""
    shown, slots = 0, board.face_down & node.position.uncovered
    while slots:
        slot = lowest_bit(slots)
        shown = shown << NIBBLE | (UNKNOWN if has_bit(node.hidden, slot) else at(tree.ranks, slot))
        slots = without_lowest(slots)
    return shown


@inline
def _counts_that_matter(board: Board, tree: Tree, node: Node) -> int:
    """Once the whole tableau is known, all the ranks on which none of it fits are alike.

    To draw one only uses up a card, and how many are unseen follows from the other counts.
    """
    if node.hidden:
        return node.turned_up
    ranks_left, nibbles = _ranks_in(tree, node.position.left), 0
    for rank in range(ALL_RANKS):
        if board.fits[rank] & ranks_left:
            nibbles |= MOST_IN_NIBBLE << NIBBLE * rank
    return node.turned_up & nibbles


@inline
def _look_up(board: Board, tree: Tree, node: Node, top: int) -> int:
    """The index of the node's entry, which is made if it is new. The key is the whole node."""
    left, drawn = node.position.left, node.position.drawn
    shown, turned_up = _shown(board, tree, node), _counts_that_matter(board, tree, node)
    index = hash32(hash32(hash32(left) ^ shown) ^ turned_up) + (drawn << 5 | top)
    while True:
        index &= len(tree.table) - 1
        entry = tree.table[index]
        if not entry.left:
            entry.left, entry.shown, entry.turned_up = left, shown, turned_up
            entry.top, entry.drawn, entry.chance = top, drawn, NOT_KNOWN
            tree.nodes[0] += 1
            return index
        same_cards = entry.left == left and entry.shown == shown and entry.turned_up == turned_up
        if same_cards and entry.top == top and entry.drawn == drawn:
            return index
        index += 1


@inline
def _enter(board: Board, tree: Tree, node: Node, frame: Any) -> float:
    """The node's chance; or NOT_KNOWN, and then `frame` is ready to work it out."""
    position, untried, draws, top = node.position, 0, False, node.position.top
    if not position.left:
        return 1.0
    if _turns_a_card_up(node):
        for rank in range(ALL_RANKS):
            if _still_unseen(tree, node, rank):
                untried |= 1 << rank
    else:
        untried = _plays(board, tree, position)
        draws = may_draw(board, position, untried)
        if not (untried or draws):
            return 0.0
        if not untried:
            top = DEAD_TOP
    frame.left, frame.uncovered, frame.top, frame.drawn, frame.wilds, frame.needed = position
    frame.hidden, frame.turned_up = node.hidden, node.turned_up
    frame.untried, frame.draw_untried, frame.weights, frame.total = untried, draws, 0, 0.0
    frame.entry = _look_up(board, tree, node, top)
    return float(tree.table[frame.entry].chance)


@inline
def _next_child(board: Board, tree: Tree, frame: Any) -> Node:
    """Also sets `frame.weight`: how many unseen cards lead to this child, or 0 after a move."""
    position = State(frame.left, frame.uncovered, frame.top, frame.drawn, frame.wilds, frame.needed)
    node = Node(position, frame.hidden, frame.turned_up)
    frame.weight = 0
    if not frame.untried:
        frame.draw_untried = False
        return _after_move(board, tree, node, NO_SLOT)
    branch = lowest_bit(frame.untried)
    frame.untried = without_lowest(frame.untried)
    if not _turns_a_card_up(node):
        return _after_move(board, tree, node, branch)
    frame.weight = _still_unseen(tree, node, branch)
    return _after_turning_up(tree, node, branch)


@inline
def _take_in(frame: Any, child: float) -> float:
    """The frame's chance once this child settles it, or else NOT_KNOWN."""
    if frame.weight:
        frame.total += frame.weight * child
        frame.weights += frame.weight
        return NOT_KNOWN if frame.untried else float(frame.total / frame.weights)
    frame.total = max(frame.total, child)
    # No move can do better than a certain win.
    is_settled = frame.total == 1.0 or not (frame.untried or frame.draw_untried)
    return float(frame.total) if is_settled else NOT_KNOWN


@kernel("the exact chances")
def chance_after(board: Board, tree: Tree, slot: int) -> float:
    """Return the chance of a win after playing `slot`, or TOO_MUCH_WORK once the nodes run out.

    The move must be legal, and NO_SLOT is the draw. Calls for one position can share a tree.
    """
    top = EMPTY_WASTE if board.waste_is_empty else tree.ranks[board.size]
    root = Node(start_on(board, top), board.face_down, 0)
    node, depth = _after_move(board, tree, root, slot), 0
    while tree.nodes[0] < tree.most_nodes:
        chance = _enter(board, tree, node, tree.stack[depth])
        while chance != NOT_KNOWN:
            if depth == 0:
                return chance
            depth -= 1
            chance = _take_in(tree.stack[depth], chance)
            tree.table[tree.stack[depth].entry].chance = chance
        node = _next_child(board, tree, tree.stack[depth])
        depth += 1
    return TOO_MUCH_WORK
