"""The ring walk is a bidirectional depth-first search with random restarts, pruned by `conditions`.

It asks one thing: can the tableau be cleared without a draw? The search plays a card at a time,
keeps the counts of `conditions` up to date, and backs up when no last rank is still possible.

Both directions. With wrap, a win read backwards is a win of the layout turned upside down, and
often one of the two is far cheaper to search. So the directions take turns, on a growing budget of
nodes. They do not meet in the middle: either one finds a whole win alone. What they share is that a
first rank refuted in one direction is a last rank that the other can drop. The deal has no such win
once either direction has no first rank left.

Restarts. One bad early move can cost a million nodes, so each turn starts from the root, with the
next first rank and a slightly different move order. The transposition table keeps the positions
that earlier turns refuted, so little is lost, and the growing budget makes the search complete.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import (
    Masks,
    at,
    count_bits,
    has_bit,
    lowest_bit,
    only_lowest,
    without_lowest,
)
from golfsolve.solver.compiled.hash_table import HashTable, clear, make_room, scramble
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, is_answered, must_stop
from golfsolve.solver.compiled.simd import Rows, load, new_rows, store
from golfsolve.solver.golf.moves import (
    Board,
    Cards,
    Ranks,
    all_slots,
    board_of,
    new_ranks,
    opening,
    plain_score,
    sort_by_rank,
    uncovered_among,
    unrelated,
)
from golfsolve.solver.golf.search.method import PLAIN_KEYS, uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning, skip_waiting
from golfsolve.solver.golf.search.ring.conditions import (
    Ring,
    allowed_by_crossings,
    allowed_by_edge,
    count_steps,
    crossings_needed,
    make_ring,
    store_needs,
)
from golfsolve.solver.golf.search.transpositions import is_seen, remember
from golfsolve.solver.model.cards import JOKER
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Findings, Numbers
from golfsolve.solver.model.rules.layout import buried_first
from golfsolve.solver.model.rules.options import Level
from golfsolve.solver.model.rules.rule_set import Rules

FORWARD, BACKWARD = 0, 1
WON, REFUTED, OUT_OF_NODES = 0, 1, 2
FIRST_BUDGET = 100
BUDGET_GROWTH = 12
"""Each turn's budget of nodes is larger than the last by one part in this many."""
HEIGHT_WEIGHT, STEP_WEIGHT, JITTER_BITS = 10, 4, 4
"""The move order prefers tall piles and edges with many steps left, with a little noise."""
SLOT_BITS = 6
CARDS_PER_DRAW = 8
"""With fewer tableau cards for each stock card, a win without a draw is too rare to look for."""
BACKWARD_MARK = 64
"""The transposition table tells backward positions from forward ones by this number of draws."""

FRAME = np.dtype(
    [
        ("left", np.int64),  # The slots that still hold a card.
        ("uncovered", np.int64),
        ("last_ranks", np.int64),  # The ranks on which a win from here could still end.
        ("played", np.int64),  # The slot whose play led here. Its card is the top card.
        ("edge", np.int64),  # The edge that this play took. The first play takes none.
        ("untried", np.int64),  # How many of this depth's `Walk.moves` are still to try.
    ]
)


class Walk(NamedTuple):
    """This is one thread's working memory. At depth `d` of the stack, `d` cards are played."""

    board: Board
    ring: Ring
    covers: Masks
    """For each direction and slot, those that it lies on. Backward, the layout is upside down."""
    buried_first: Numbers
    """The slots in an order in which each comes before those that lie on it."""
    heights: Numbers
    """For each direction and slot, the length of the longest chain from it downwards."""
    use_crossings: bool
    both_ends: bool
    last_cards_wait: bool
    """A card that covers nothing waits for the others of its rank (see `skip_waiting`)."""
    restarts: bool
    table: HashTable
    stack: NDArray[np.void]
    moves: Numbers
    """For each depth, `priority << SLOT_BITS | slot` in rising order. The last is tried first."""
    crossings: Rows
    """For each depth, each arc's lower count of crossings."""
    needs: Rows
    """For each direction, the rows that `store_needs` writes."""
    steps: Numbers
    """Each edge's lower count in the current position. Backing up restores it."""
    first_ranks: Masks
    """For each direction, a mask of the ranks with which a win could still start."""
    next_first: Numbers
    """For each direction, the first rank that its next turn tries."""
    ranks: Ranks


class RingWalk:
    """This method settles whether a deal can be won without a draw."""

    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        # The conditions hold for any deck and covering, but a joker would jump across the ring.
        return (
            uses_only(rules, *PLAIN_KEYS, "deck")
            and rules.level is Level.RELAXED
            and JOKER not in rules.deck
            and rules.stock * CARDS_PER_DRAW <= len(rules.slots)
            and Prune.RING_WALK in tuning.prunes
        )

    def __init__(self, rules: Rules, tuning: Tuning, table: HashTable) -> None:
        self._walk = _new_walk(rules, tuning.prunes, table)

    def tighten(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
        walk_decks(self._walk, decks, query, found)


def _new_walk(rules: Rules, prunes: Prune, table: HashTable) -> Walk:
    board, order = board_of(rules), buried_first(rules.slots)
    covers = np.array([board.covers, board.covered_by])
    heights = np.zeros((2, board.size), np.int64)
    for direction, slots in enumerate((order, order[::-1])):
        for slot in slots:
            beneath = covers[direction, slot] >> np.arange(board.size) & 1
            heights[direction, slot] = 1 + (heights[direction] * beneath).max()
    return Walk(
        board=board,
        ring=make_ring(),
        covers=covers,
        buried_first=np.array(order, np.int64),
        heights=heights,
        use_crossings=Prune.CROSSINGS in prunes,
        both_ends=Prune.BOTH_ENDS in prunes,
        restarts=Prune.RESTARTS in prunes,
        last_cards_wait=Prune.LAST_CARDS_WAIT in prunes,
        table=table,
        stack=np.zeros(board.size + 1, FRAME),
        moves=np.zeros((board.size + 1, board.size), np.int64),
        crossings=new_rows(board.size + 1, np.int8),
        needs=new_rows(2 * 2 * board.size, np.int8).reshape(2, 2 * board.size, -1),
        steps=np.zeros(13, np.int64),
        first_ranks=np.zeros(2, np.int64),
        next_first=np.zeros(2, np.int64),
        ranks=new_ranks(board),
    )


@kernel("the ring walk")
def walk_decks(walk: Walk, decks: Decks, query: KernelQuery, found: Findings) -> None:
    """Settle for each open deal whether it has a win without a draw. The rules must have wrap.

    A win becomes the deal's line and upper bound, and no score is better. A refutation sets the
    lower bound to one above that score. At the query's limit, both bounds stay as they were.
    This must be the first method to run, as it overwrites the lower bound and the count of nodes.
    """
    for deal in range(len(decks)):
        if not is_answered(query, found, deal):
            _set_up(walk, decks[deal])
            _take_turns(walk, query, found, deal)


@inline
def _set_up(walk: Walk, cards: Cards) -> None:
    """Work out what one deal's cards need, and the first ranks of each direction."""
    size = walk.board.size
    sort_by_rank(walk.board, cards, walk.ranks)
    for direction in (FORWARD, BACKWARD):
        covers = walk.covers[direction]
        for index in range(size):
            slot = walk.buried_first[index if direction == FORWARD else size - 1 - index]
            store_needs(walk.ring, walk.needs[direction], slot, walk.ranks.at[slot], covers[slot])
        walk.first_ranks[direction] = _ranks_in(walk, unrelated(walk.covers[1 - direction]))
        walk.next_first[direction] = 0
    walk.first_ranks[FORWARD] &= walk.board.fits[opening(walk.board, cards).top]


@inline
def _ranks_in(walk: Walk, slots: int) -> int:
    ranks = 0
    for rank in range(13):
        ranks |= (walk.ranks.slots[rank] & slots != 0) << rank
    return ranks


@inline
def _take_turns(walk: Walk, query: KernelQuery, found: Findings, deal: int) -> None:
    """Search one first rank at a time, until a win, a whole refutation or the query's limit.

    A turn goes on through the first ranks that it refutes, and ends when its nodes are spent.
    """
    bits = clear(walk.table)
    direction, budget = FORWARD, FIRST_BUDGET
    nodes, turn_end = 0, budget
    while walk.first_ranks[FORWARD] and walk.first_ranks[BACKWARD]:
        rank = walk.next_first[direction]
        outcome = REFUTED
        if has_bit(walk.first_ranks[direction], rank):
            bits = make_room(walk.table, bits, turn_end)
            outcome, nodes = _search(walk, direction, rank, bits, nodes, turn_end, query)
            found.nodes[deal] = nodes
        if outcome == WON:
            _keep_line(walk, direction, found, deal)
            return
        if outcome == REFUTED or walk.restarts:
            walk.next_first[direction] = (rank + 1) % 13
        if outcome == REFUTED:
            walk.first_ranks[direction] &= ~(1 << rank)
        elif must_stop(query, nodes):
            return
        else:
            if walk.both_ends:
                direction = 1 - direction
            budget += budget // BUDGET_GROWTH
            # The direction with fewer first ranks left is nearer to a refutation, and gets more.
            own = count_bits(walk.first_ranks[direction])
            turn_end = nodes + budget * count_bits(walk.first_ranks[1 - direction]) // own
    found.lower_bound[deal] = 1 - walk.board.stock_size


@inline
def _search(
    walk: Walk, direction: int, first: int, bits: int, nodes: int, turn_end: int, query: KernelQuery
) -> tuple[int, int]:
    """Search the games that start with a card of rank `first`, until `nodes` reaches `turn_end`.

    Return the outcome and the new `nodes`. After WON, the stack holds the line.
    """
    ring, stack, steps = walk.ring, walk.stack, walk.steps
    covers, covered_by = walk.covers[direction], walk.covers[1 - direction]
    last_cards = unrelated(covers)
    mark = direction * BACKWARD_MARK
    _enter_root(walk, direction, first)
    depth = 0
    while True:
        frame = stack[np.uint64(depth)]
        if not frame["untried"]:
            if depth == 0:
                return REFUTED, nodes
            # A position is stored only once it is refuted, as a turn can end anywhere. The key
            # needs no last ranks: no win through this position ends on one that was dropped.
            remember(walk.table, bits, frame["left"], at(walk.ranks.at, frame["played"]), mark)
            steps[np.uint64(frame["edge"])] += depth > 1
            depth -= 1
            continue

        frame["untried"] -= 1
        slot = at(walk.moves[np.uint64(depth)], frame["untried"]) & (1 << SLOT_BITS) - 1
        top, left = at(walk.ranks.at, slot), frame["left"] ^ 1 << slot
        child = stack[np.uint64(depth + 1)]
        child["played"] = slot
        if not left:
            return WON, nodes
        uncovered = frame["uncovered"] & left | uncovered_among(covered_by, at(covers, slot), left)
        # Skip a position that has no play, or that is already refuted.
        if not uncovered & at(walk.ranks.playable_on, top) or is_seen(
            walk.table, bits, left, top, mark
        ):
            continue
        if nodes >= turn_end or must_stop(query, nodes):
            return OUT_OF_NODES, nodes
        nodes += 1

        last_ranks, crossings, edge = frame["last_ranks"], load(walk.crossings, depth), 0
        if depth:  # The root's counts already allow for the first play.
            edge = _edge_between(at(walk.ranks.at, frame["played"]), top)
            last_ranks &= allowed_by_edge(ring, edge, at(steps, edge) - 1)
            crossings = crossings - load(ring.ends, edge)
        if not at(walk.ranks.slots, top) & left & last_cards:
            last_ranks &= ~(1 << top)  # A win ends on a card that covers nothing.
        if walk.use_crossings:
            needed = crossings_needed(ring, walk.needs[direction], uncovered, top)
            last_ranks &= allowed_by_crossings(ring, crossings, needed)
        if last_ranks:
            steps[np.uint64(edge)] -= depth > 0
            depth += 1
            child["left"], child["uncovered"] = left, uncovered
            child["last_ranks"], child["edge"] = last_ranks, edge
            store(walk.crossings, depth, crossings)
            _list_moves(walk, direction, depth, last_cards, turn_end)


@inline
def _edge_between(rank: int, neighbour: int) -> int:
    return min(rank, neighbour) if abs(rank - neighbour) == 1 else 12


@inline
def _enter_root(walk: Walk, direction: int, first: int) -> None:
    """List the first cards of rank `first`, and set the counts that hold after any one of them."""
    root = walk.stack[0]
    root["left"] = all_slots(walk.board)
    root["uncovered"] = unrelated(walk.covers[1 - direction])
    slots = root["uncovered"] & at(walk.ranks.slots, first)
    after_one = root["left"] ^ only_lowest(slots)
    store(walk.crossings, 0, count_steps(walk.ring, walk.ranks.slots, after_one, first, walk.steps))
    root["last_ranks"] = walk.first_ranks[1 - direction]
    for edge in range(13):
        root["last_ranks"] &= allowed_by_edge(walk.ring, edge, walk.steps[edge])
    root["untried"] = 0
    while slots and root["last_ranks"]:
        _add_move(walk, 0, lowest_bit(slots))
        slots = without_lowest(slots)


@inline
def _list_moves(walk: Walk, direction: int, depth: int, last_cards: int, variation: int) -> None:
    """List the plays one rank down and one rank up. `variation` seeds the order's noise."""
    frame = walk.stack[np.uint64(depth)]
    frame["untried"], heights = 0, walk.heights[direction]
    top = at(walk.ranks.at, frame["played"])
    below, above = top - 1 if top else 12, top + 1 if top < 12 else 0
    for rank, edge in ((below, below), (above, top)):
        slots = frame["uncovered"] & at(walk.ranks.slots, rank)
        # A win cannot take an edge that has no step left under any possible last rank.
        if not frame["last_ranks"] & allowed_by_edge(walk.ring, edge, at(walk.steps, edge) - 1):
            continue
        if walk.last_cards_wait:
            slots = skip_waiting(slots, last_cards)
        while slots:
            slot = lowest_bit(slots)
            priority = HEIGHT_WEIGHT * at(heights, slot) + STEP_WEIGHT * at(walk.steps, edge)
            if walk.restarts:
                priority += scramble(frame["left"] ^ 1 << slot, variation) >> 52 - JITTER_BITS
            _add_move(walk, depth, priority << SLOT_BITS | slot)
            slots = without_lowest(slots)


@inline
def _add_move(walk: Walk, depth: int, move: int) -> None:
    """Insert a move into the depth's sorted list."""
    frame, moves = walk.stack[np.uint64(depth)], walk.moves[np.uint64(depth)]
    place = frame["untried"]
    frame["untried"] += 1
    while place and at(moves, place - 1) > move:
        moves[np.uint64(place)] = at(moves, place - 1)
        place -= 1
    moves[np.uint64(place)] = move


@inline
def _keep_line(walk: Walk, direction: int, found: Findings, deal: int) -> None:
    """Record the win on the stack, reversed if it was found backward."""
    size = walk.board.size
    for move in range(size):
        depth = move + 1 if direction == FORWARD else size - move
        found.lines[deal, move] = walk.stack[depth]["played"]
    found.lengths[deal] = size
    found.upper_bound[deal] = plain_score(walk.board, 0, 0)
