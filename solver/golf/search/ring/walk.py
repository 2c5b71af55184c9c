"""The depth-first search for a win without a draw in games with wrap, pruned by `ring`.

Both ends. With wrap, a win read backwards is a win of the layout turned upside down, and often
one of the two is far cheaper. So they take turns, on a growing budget of nodes. A first rank
refuted in one direction is a last rank that the other can drop.

Restarts. Each turn starts afresh with another first card and a slightly different move order, as
one bad early move can cost a million nodes. The table keeps every refutation, so little is lost.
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
    score_of,
    sort_by_rank,
    uncovered_among,
    unrelated,
)
from golfsolve.solver.golf.search.method import uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning, skip_waiting
from golfsolve.solver.golf.search.ring.conditions import (
    Ring,
    count_steps,
    crossings_needed,
    lasts_allowing,
    lasts_with_enough_crossings,
    make_ring,
    note_needs,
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
"""Each turn's budget is larger by one part in this many."""
HEIGHT_WEIGHT, STEP_WEIGHT, JITTER_BITS = 10, 4, 4
"""Move order: cards with much beneath them, and steps that are still to be taken often."""
SLOT_BITS = 6
CARDS_PER_DRAW = 8
"""With a stock that is any longer for the tableau's size, a win without a draw is too rare."""
BACKWARD_MARK = 64
"""No card is drawn here, so in the table this count marks the backward direction's positions."""

FRAME = np.dtype(
    [
        ("left", np.int64),
        ("uncovered", np.int64),
        ("lasts", np.int64),  # The last ranks that are still possible.
        ("played", np.int64),  # The slot that led here,
        ("edge", np.int64),  # and the step that it took.
        ("untried", np.int64),  # How many moves this depth has left.
    ]
)


class Walk(NamedTuple):
    """The working memory of one thread. Arrays with two rows have one for each direction."""

    board: Board
    ring: Ring
    covers: Masks
    buried_first: Numbers
    heights: Numbers
    use_crossings: bool
    both_ends: bool
    last_cards_wait: bool
    restarts: bool
    table: HashTable
    stack: NDArray[np.void]
    moves: Numbers
    """At each depth, `priority << SLOT_BITS | slot` in rising order."""
    crossings: Rows
    needs: Rows
    steps: Numbers
    firsts: Masks
    """For each direction, the first ranks that are not refuted."""
    next_first: Numbers
    ranks: Ranks


class RingWalk:
    """Settles whether a deal can be won without a draw."""

    @staticmethod
    def applies_to(rules: Rules, tuning: Tuning) -> bool:
        # The ring holds for any number of cards of a rank and any covering. A joker leaps it.
        return (
            uses_only(rules, "level", "draw", "waste", "stock", "slots", "deck")
            and rules.level is Level.RELAXED
            and JOKER not in rules.deck
            and rules.stock * CARDS_PER_DRAW <= len(rules.slots)
            and Prune.RING_WALK in tuning.prunes
        )

    def __init__(self, rules: Rules, tuning: Tuning, table: HashTable) -> None:
        self._walk = _new_walk(rules, tuning.prunes, table)

    def narrow(self, decks: Decks, query: KernelQuery, found: Findings) -> None:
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
        firsts=np.zeros(2, np.int64),
        next_first=np.zeros(2, np.int64),
        ranks=new_ranks(board),
    )


@kernel("the ring walk")
def walk_decks(walk: Walk, decks: Decks, query: KernelQuery, found: Findings) -> None:
    for deal in range(len(decks)):
        if not is_answered(query, found, deal):
            _set_up(walk, decks[deal])
            _take_turns(walk, query, found, deal)


@inline
def _set_up(walk: Walk, cards: Cards) -> None:
    size = walk.board.size
    sort_by_rank(walk.board, cards, walk.ranks)
    for direction in (FORWARD, BACKWARD):
        covers = walk.covers[direction]
        for index in range(size):
            slot = walk.buried_first[index if direction == FORWARD else size - 1 - index]
            note_needs(walk.ring, walk.needs[direction], slot, walk.ranks.at[slot], covers[slot])
        walk.firsts[direction] = _ranks_in(walk, unrelated(walk.covers[1 - direction]))
        walk.next_first[direction] = 0
    walk.firsts[FORWARD] &= walk.board.fits[opening(walk.board, cards).top]


@inline
def _ranks_in(walk: Walk, slots: int) -> int:
    ranks = 0
    for rank in range(13):
        ranks |= (walk.ranks.slots[rank] & slots != 0) << rank
    return ranks


@inline
def _take_turns(walk: Walk, query: KernelQuery, found: Findings, deal: int) -> None:
    bits = clear(walk.table)
    direction, budget = FORWARD, FIRST_BUDGET
    nodes, turn_end = 0, budget
    while walk.firsts[FORWARD] and walk.firsts[BACKWARD]:
        rank = walk.next_first[direction]
        outcome = REFUTED
        if has_bit(walk.firsts[direction], rank):
            bits = make_room(walk.table, bits, turn_end)
            outcome, nodes = _search(walk, direction, rank, bits, nodes, turn_end, query)
            found.nodes[deal] = nodes
        if outcome == WON:
            _keep_line(walk, direction, found, deal)
            return
        if outcome == REFUTED or walk.restarts:
            walk.next_first[direction] = (rank + 1) % 13
        if outcome == REFUTED:
            walk.firsts[direction] &= ~(1 << rank)
        elif must_stop(query, nodes):
            return
        else:
            if walk.both_ends:
                direction = 1 - direction
            budget += budget // BUDGET_GROWTH
            # The direction with fewer first ranks left is the nearer to a refutation.
            own, other = count_bits(walk.firsts[direction]), count_bits(walk.firsts[1 - direction])
            turn_end = nodes + budget * other // own
    found.lower_bound[deal] = 1 - walk.board.stock_size


@inline
def _search(
    walk: Walk, direction: int, first: int, bits: int, nodes: int, turn_end: int, query: KernelQuery
) -> tuple[int, int]:
    """Search the games that start with a card of rank `first`. Returns the outcome and `nodes`."""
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
            # Only a finished search may be remembered, as a turn can end anywhere.
            # Its last ranks are left out: those dropped on the way here cannot win from here.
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
        if not uncovered & at(walk.ranks.playable_on, top) or is_seen(
            walk.table, bits, left, top, mark
        ):
            continue
        if nodes >= turn_end or must_stop(query, nodes):
            return OUT_OF_NODES, nodes
        nodes += 1

        lasts, crossings, edge = frame["lasts"], load(walk.crossings, depth), 0
        if depth:
            edge = _step_between(at(walk.ranks.at, frame["played"]), top)
            lasts &= lasts_allowing(ring, edge, at(steps, edge) - 1)
            crossings = crossings - load(ring.ends, edge)
        if not at(walk.ranks.slots, top) & left & last_cards:
            lasts &= ~(1 << top)  # The last card played is one that covers nothing.
        if walk.use_crossings:
            needed = crossings_needed(ring, walk.needs[direction], uncovered, top)
            lasts &= lasts_with_enough_crossings(ring, crossings, needed)
        if lasts:
            steps[np.uint64(edge)] -= depth > 0
            depth += 1
            child["left"], child["uncovered"] = left, uncovered
            child["lasts"], child["edge"] = lasts, edge
            store(walk.crossings, depth, crossings)
            _list_moves(walk, direction, depth, last_cards, turn_end)


@inline
def _step_between(rank: int, neighbour: int) -> int:
    return min(rank, neighbour) if abs(rank - neighbour) == 1 else 12


@inline
def _enter_root(walk: Walk, direction: int, first: int) -> None:
    """Offer the first cards. The counts are those that hold once one of them is played."""
    root = walk.stack[0]
    root["left"] = all_slots(walk.board)
    root["uncovered"] = unrelated(walk.covers[1 - direction])
    slots = root["uncovered"] & at(walk.ranks.slots, first)
    after_one = root["left"] ^ only_lowest(slots)
    store(walk.crossings, 0, count_steps(walk.ring, walk.ranks.slots, after_one, first, walk.steps))
    root["lasts"] = walk.firsts[1 - direction]
    for edge in range(13):
        root["lasts"] &= lasts_allowing(walk.ring, edge, walk.steps[edge])
    root["untried"] = 0
    while slots and root["lasts"]:
        _add_move(walk, 0, lowest_bit(slots))
        slots = without_lowest(slots)


@inline
def _list_moves(walk: Walk, direction: int, depth: int, last_cards: int, variation: int) -> None:
    frame = walk.stack[np.uint64(depth)]
    frame["untried"], heights = 0, walk.heights[direction]
    top = at(walk.ranks.at, frame["played"])
    below, above = top - 1 if top else 12, top + 1 if top < 12 else 0
    for rank, edge in ((below, below), (above, top)):
        slots = frame["uncovered"] & at(walk.ranks.slots, rank)
        if not frame["lasts"] & lasts_allowing(walk.ring, edge, at(walk.steps, edge) - 1):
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
    frame, moves = walk.stack[np.uint64(depth)], walk.moves[np.uint64(depth)]
    place = frame["untried"]
    frame["untried"] += 1
    while place and at(moves, place - 1) > move:
        moves[np.uint64(place)] = at(moves, place - 1)
        place -= 1
    moves[np.uint64(place)] = move


@inline
def _keep_line(walk: Walk, direction: int, found: Findings, deal: int) -> None:
    size = walk.board.size
    for move in range(size):
        depth = move + 1 if direction == FORWARD else size - move
        found.lines[deal, move] = walk.stack[depth]["played"]
    found.lengths[deal] = size
    found.upper_bound[deal] = score_of(walk.board, 0, 0)
