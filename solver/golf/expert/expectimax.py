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
    after_wild,
    may_draw,
    start_on,
)
from golfsolve.solver.golf.players.plans import hash32
from golfsolve.solver.golf.players.view import face_down_slots
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.special_cards import MOST_WILDS

UNKNOWN = EMPTY_WASTE + 1
"""The rank of a card that has not turned up."""
DEAD_TOP = UNKNOWN + 1
"""In a key, this stands for any top card on which nothing can be played."""
DRAW_MOVE, WILD_MOVE = -1, -2
"""Any other move is the slot of a play."""
NIBBLE, MOST_IN_NIBBLE = 4, 15
"""A key has 4 bits for each rank's count, and for each of up to 15 face-down cards."""

TOO_MUCH_WORK = -1.0
NOT_KNOWN = -2.0


class Node(NamedTuple):
    position: State
    hidden: int
    """The slots whose cards have not turned up. A plus card never does, and is not here."""
    turned_up: int
    """A nibble for each rank: how many of its unseen cards have turned up."""


ENTRY = np.dtype(
    [(name, np.int64) for name in ("left", "shown", "turned_up")]
    + [(name, np.int16) for name in ("top", "drawn", "wilds", "needed")]
    + [("chance", np.float64)]
)
"""A node's key and its chance. `left` is 0 in an empty place."""
FRAME = np.dtype(
    [(name, np.int64) for name in (*State._fields, "hidden", "turned_up")]
    + [(name, np.int64) for name in ("entry", "untried", "weight", "weights")]
    + [("total", np.float64), ("draw_untried", np.bool_), ("wild_untried", np.bool_)],
    align=True,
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
    # Each card adds at most two levels: one to turn up, and one to move. A wild adds one.
    stack = np.zeros(2 * len(ranks) + MOST_WILDS, FRAME)
    table = np.zeros(1 << (most_nodes * 5 // 4).bit_length(), ENTRY)
    return Tree(ranks, unseen, stack, table, most_nodes, np.zeros(1, np.int64))


@inline
def _due_to_turn_up(board: Board, node: Node) -> int:
    return node.hidden & ~face_down_slots(board, node.position)


@inline
def _turns_a_card_up(board: Board, node: Node) -> bool:
    return node.position.top == UNKNOWN or _due_to_turn_up(board, node) != 0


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
def _after_move(board: Board, tree: Tree, node: Node, move: int) -> Node:
    position = node.position
    if move == DRAW_MOVE:
        position = after_draw(position, at(tree.ranks, board.stock_start + position.drawn))
    elif move == WILD_MOVE:
        position = after_wild(position)
    else:
        position = after_play(board, position, move, at(tree.ranks, move))
    return Node(position, node.hidden, node.turned_up)


@inline
def _after_turning_up(board: Board, tree: Tree, node: Node, rank: int) -> Node:
    position, turned_up = node.position, node.turned_up + (1 << NIBBLE * rank)
    if position.top == UNKNOWN:
        left, uncovered, _, drawn, wilds, needed = position
        return Node(State(left, uncovered, rank, drawn, wilds, needed), node.hidden, turned_up)
    slot = lowest_bit(_due_to_turn_up(board, node))
    tree.ranks[slot] = rank
    return Node(position, node.hidden ^ 1 << slot, turned_up)


@inline
def _shown(board: Board, tree: Tree, node: Node) -> int:
    """A nibble for each card that lay face down and is now bare: its rank, or UNKNOWN as yet."""
    bare = node.position.left & ~face_down_slots(board, node.position)
    shown, slots = 0, board.face_down & ~board.plus & bare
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
    ranks_left, nibbles = _ranks_in(tree, node.position.left & ~board.plus), 0
    for rank in range(ALL_RANKS):
        if board.fits[rank] & ranks_left:
            nibbles |= MOST_IN_NIBBLE << NIBBLE * rank
    return node.turned_up & nibbles


@inline
def _look_up(board: Board, tree: Tree, node: Node, top: int) -> int:
    """The index of the node's entry, which is made if it is new. The key is the whole node."""
    left, _, _, drawn, wilds, needed = node.position
    shown, turned_up = _shown(board, tree, node), _counts_that_matter(board, tree, node)
    index = hash32(hash32(hash32(left) ^ shown) ^ turned_up) + (drawn << 5 | top)
    index += hash32(wilds << 8 | needed)
    while True:
        index &= len(tree.table) - 1
        entry = tree.table[index]
        if not entry.left:
            entry.left, entry.shown, entry.turned_up = left, shown, turned_up
            entry.top, entry.drawn, entry.chance = top, drawn, NOT_KNOWN
            entry.wilds, entry.needed = wilds, needed
            tree.nodes[0] += 1
            return index
        same_cards = entry.left == left and entry.shown == shown and entry.turned_up == turned_up
        same_counts = entry.drawn == drawn and entry.wilds == wilds and entry.needed == needed
        if same_cards and same_counts and entry.top == top:
            return index
        index += 1


@inline
def _enter(board: Board, tree: Tree, node: Node, frame: Any) -> float:
    """The node's chance; or NOT_KNOWN, and then `frame` is ready to work it out."""
    position, untried, draws, top = node.position, 0, False, node.position.top
    if not position.needed:
        return 1.0
    if not position.left:
        return 0.0  # The tableau had too few cards of the goal's rank.
    if _turns_a_card_up(board, node):
        for rank in range(ALL_RANKS):
            if _still_unseen(tree, node, rank):
                untried |= 1 << rank
    else:
        untried = _plays(board, tree, position)
        draws = may_draw(board, position, untried)
        if not (untried or draws or position.wilds):
            return 0.0
        if not untried:
            top = DEAD_TOP
    frame.left, frame.uncovered, frame.top, frame.drawn, frame.wilds, frame.needed = position
    frame.hidden, frame.turned_up = node.hidden, node.turned_up
    frame.untried, frame.draw_untried, frame.weights, frame.total = untried, draws, 0, 0.0
    frame.wild_untried = position.wilds > 0
    frame.entry = _look_up(board, tree, node, top)
    return float(tree.table[frame.entry].chance)


@inline
def _next_child(board: Board, tree: Tree, frame: Any) -> Node:
    """Also sets `frame.weight`: how many unseen cards lead to this child, or 0 after a move."""
    position = State(frame.left, frame.uncovered, frame.top, frame.drawn, frame.wilds, frame.needed)
    node = Node(position, frame.hidden, frame.turned_up)
    frame.weight = 0
    if frame.draw_untried and not frame.untried:
        frame.draw_untried = False
        return _after_move(board, tree, node, DRAW_MOVE)
    if not frame.untried:
        frame.wild_untried = False
        return _after_move(board, tree, node, WILD_MOVE)
    branch = lowest_bit(frame.untried)
    frame.untried = without_lowest(frame.untried)
    if not _turns_a_card_up(board, node):
        return _after_move(board, tree, node, branch)
    frame.weight = _still_unseen(tree, node, branch)
    return _after_turning_up(board, tree, node, branch)


@inline
def _take_in(frame: Any, child: float) -> float:
    """The frame's chance once this child settles it, or else NOT_KNOWN."""
    if frame.weight:
        frame.total += frame.weight * child
        frame.weights += frame.weight
        return NOT_KNOWN if frame.untried else float(frame.total / frame.weights)
    frame.total = max(frame.total, child)
    # No move can do better than a certain win.
    goes_on = frame.total < 1.0 and (frame.untried or frame.draw_untried or frame.wild_untried)
    return NOT_KNOWN if goes_on else float(frame.total)


@kernel("the exact chances")
def chance_after(board: Board, tree: Tree, move: int) -> float:
    """Return the chance of a win after a legal move, or TOO_MUCH_WORK once the nodes run out.

    Calls for one position can share a tree.
    """
    top = EMPTY_WASTE if board.waste_is_empty else tree.ranks[board.size]
    root = Node(start_on(board, top), board.face_down & ~board.plus, 0)
    node, depth = _after_move(board, tree, root, move), 0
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
