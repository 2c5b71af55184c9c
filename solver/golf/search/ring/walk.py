"""The ring walk is a bidirectional depth-first search with random restarts.

It asks one thing: can the tableau be cleared without a draw? The search plays a card at a time,
and takes a step only if `steps` and `arcs` leave some last rank possible after it.

Both directions. One of the two is often far cheaper to search than the other. So they take turns,
on a growing budget of nodes. They do not meet in the middle: either one finds a whole win alone.
What they share is that a first rank refuted in one direction is a last rank that the other can
drop. The deal has no such win once either direction has no first rank left.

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
    union,
    without_lowest,
)
from golfsolve.solver.compiled.hash_table import HashTable, clear, make_room, scramble
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.compiled.kernel_query import KernelQuery, is_answered, must_stop
from golfsolve.solver.compiled.simd import Rows, new_sets, store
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
)
from golfsolve.solver.golf.search.method import PLAIN_KEYS, uses_only
from golfsolve.solver.golf.search.prunes import Prune, Tuning, skip_waiting
from golfsolve.solver.golf.search.ring.arcs import (
    BORDERS,
    DOWN,
    NEEDS,
    UP,
    Arcs,
    allowed_by_all_exits,
    allowed_by_borders,
    allowed_by_crossings,
    make_arcs,
    sum_up,
)
from golfsolve.solver.golf.search.ring.direction import (
    Direction,
    after_playing,
    new_direction,
    study_cards,
)
from golfsolve.solver.golf.search.ring.steps import (
    RING,
    TAKES_EXTRA,
    count_steps,
    lower_count,
    scarcity,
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
FIRST_BUDGET = 70
BUDGET_GROWTH = 10
"""Each turn's budget of nodes is larger than the last by one part in this many."""
STEP_WEIGHT, JITTER_BITS = 10, 3
"""The move order adds to a card's merit for each step left on its edge, and a little noise."""
SLOT_BITS = 6
CARDS_PER_DRAW = 8
"""With fewer tableau cards for each stock card, a win without a draw is too rare to look for."""
BACKWARD_MARK = 64
"""The transposition table tells backward positions from forward ones by this number of draws."""

NEIGHBOURS = (np.arange(RING) + np.array([[-1], [1]])) % RING
"""For each way and rank, the next rank."""

FRAME = np.dtype(
    [
        ("left", np.int64),  # The slots that still hold a card.
        ("uncovered", np.int64),
        ("played", np.int64),  # The slot whose play led here. Its card is the top card.
        ("untried", np.int64),  # The slots whose plays are still to try.
        ("upward", np.int64),  # The slots whose plays are a step up.
    ]
)
STEP = np.dtype(
    [
        ("scarce", np.int64),  # The edges that then have few steps left (see `steps`).
        ("last_ranks", np.int64),  # The ranks on which a win could then still end.
        ("merit", np.int64),  # What the step adds to the merit of the card that it plays.
    ]
)


class Walk(NamedTuple):
    """This is one thread's working memory. At depth `d` of the stack, `d` cards are played."""

    board: Board
    arcs: Arcs
    directions: tuple[Direction, Direction]
    use_crossings: bool
    use_borders: bool
    both_ends: bool
    last_cards_wait: bool
    """A card that covers nothing waits for the others of its rank (see `skip_waiting`)."""
    restarts: bool
    table: HashTable
    stack: NDArray[np.void]
    steps: NDArray[np.void]
    """For each depth, what its step down leads to, and then its step up."""
    summary: Rows
    """This one row has the summary of the position that was entered last."""
    first_ranks: Masks
    """For each direction, a mask of the ranks with which a win could still start."""
    next_first: Numbers
    """For each direction, the first rank that its next turn tries."""
    ranks: Ranks
    extra_slots: Masks
    """For each edge, the slots of the ranks in its TAKES_EXTRA."""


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
    return Walk(
        board=board,
        arcs=make_arcs(),
        directions=(
            new_direction(False, board.covers, board.covered_by, order),
            new_direction(True, board.covered_by, board.covers, order[::-1]),
        ),
        use_crossings=Prune.CROSSINGS in prunes,
        use_borders=Prune.BORDER_CARDS in prunes,
        both_ends=Prune.BOTH_ENDS in prunes,
        restarts=Prune.RESTARTS in prunes,
        last_cards_wait=Prune.LAST_CARDS_WAIT in prunes,
        table=table,
        stack=np.zeros(board.size + 1, FRAME),
        steps=np.zeros(2 * board.size, STEP),
        summary=new_sets(1),
        first_ranks=np.zeros(2, np.int64),
        next_first=np.zeros(2, np.int64),
        ranks=new_ranks(board),
        extra_slots=np.zeros(RING, np.int64),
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
    sort_by_rank(walk.board, cards, walk.ranks)
    for edge in range(RING):
        walk.extra_slots[edge] = union(walk.ranks.slots, TAKES_EXTRA[edge])
    for side in (FORWARD, BACKWARD):
        direction = walk.directions[side]
        study_cards(direction, walk.arcs, walk.ranks)
        walk.first_ranks[1 - side] = _last_ranks(walk, direction)
        walk.next_first[side] = 0
    walk.first_ranks[FORWARD] &= walk.board.fits[opening(walk.board, cards).top]


@inline
def _last_ranks(walk: Walk, direction: Direction) -> int:
    """Return the ranks on which a win could end. Its last card covers nothing."""
    last_ranks = 0
    for rank in range(RING):
        last_ranks |= (walk.ranks.slots[rank] & direction.last_cards != 0) << rank
    if walk.use_borders:
        last_ranks &= allowed_by_all_exits(
            walk.arcs, direction.summaries, direction.first_cards, walk.summary
        )
    return last_ranks


@inline
def _take_turns(walk: Walk, query: KernelQuery, found: Findings, deal: int) -> None:
    """Search one first rank at a time, until a win, a whole refutation or the query's limit.

    A turn goes on through the first ranks that it refutes, and ends when its nodes are spent.
    """
    bits = clear(walk.table)
    side, budget = FORWARD, FIRST_BUDGET
    nodes, turn_end = 0, budget
    while walk.first_ranks[FORWARD] and walk.first_ranks[BACKWARD]:
        direction, rank = walk.directions[side], walk.next_first[side]
        outcome = REFUTED
        if has_bit(walk.first_ranks[side], rank):
            # A full transposition table costs a few nodes, but a larger one misses the cache.
            bits = make_room(walk.table, bits, turn_end // 2)
            outcome, nodes = _search(walk, direction, rank, bits, nodes, turn_end, query)
            found.nodes[deal] = nodes
        if outcome == WON:
            _keep_line(walk, direction, found, deal)
            return
        if outcome == REFUTED or walk.restarts:
            walk.next_first[side] = (rank + 1) % RING
        if outcome == REFUTED:
            walk.first_ranks[side] &= ~(1 << rank)
        elif must_stop(query, nodes):
            return
        else:
            if walk.both_ends:
                side = 1 - side
            budget += budget // BUDGET_GROWTH
            # The direction with fewer first ranks left is nearer to a refutation, and gets more.
            own, other = count_bits(walk.first_ranks[side]), count_bits(walk.first_ranks[1 - side])
            turn_end = nodes + budget * other // own
    found.lower_bound[deal] = 1 - walk.board.stock_size


@inline
def _search(
    walk: Walk,
    direction: Direction,
    first: int,
    bits: int,
    nodes: int,
    turn_end: int,
    query: KernelQuery,
) -> tuple[int, int]:
    """Search the games that start with a card of rank `first`, until `nodes` reaches `turn_end`.

    Return the outcome and the new `nodes`. After WON, the stack holds the line.
    """
    mark = direction.is_backward * BACKWARD_MARK
    _enter_root(walk, direction, first)
    depth = 0
    while True:
        frame = walk.stack[np.uint64(depth)]
        if not frame["untried"]:
            if depth == 0:
                return REFUTED, nodes
            # A position is stored only once it is refuted, as a turn can end anywhere. The key
            # needs no last ranks: no win through this position ends on one that was dropped.
            remember(walk.table, bits, frame["left"], at(walk.ranks.at, frame["played"]), mark)
            depth -= 1
            continue

        slot = _best_untried(walk, direction, depth, turn_end * walk.restarts)
        frame["untried"] ^= 1 << slot
        left, uncovered = after_playing(direction, frame["left"], frame["uncovered"], slot)
        top, child = at(walk.ranks.at, slot), walk.stack[np.uint64(depth + 1)]
        child["left"], child["uncovered"], child["played"] = left, uncovered, slot
        if not left:
            return WON, nodes
        # Only a position that has a play, and is not already refuted, is entered.
        has_play = uncovered & at(walk.ranks.playable_on, top) != 0
        if has_play & (not is_seen(walk.table, bits, left, top, mark)):
            if nodes >= turn_end or must_stop(query, nodes):
                return OUT_OF_NODES, nodes
            step = _step_of(walk, depth, slot)
            scarce, last_ranks = step["scarce"], step["last_ranks"]
            nodes, depth = nodes + 1, depth + 1
            store(walk.summary, 0, sum_up(direction.summaries, uncovered, top))
            downward = _try_step(walk, direction, depth, scarce, last_ranks, top, DOWN)
            upward = _try_step(walk, direction, depth, scarce, last_ranks, top, UP)
            child["untried"], child["upward"] = downward | upward, upward


@inline
def _enter_root(walk: Walk, direction: Direction, first: int) -> None:
    """List the first cards of rank `first`, and set the counts that hold after any one of them."""
    root, step = walk.stack[0], walk.steps[DOWN]
    root["left"], root["uncovered"] = all_slots(walk.board), direction.first_cards
    slots = direction.first_cards & at(walk.ranks.slots, first)
    after_one = root["left"] ^ only_lowest(slots)
    step["scarce"], last_ranks = count_steps(walk.extra_slots, after_one, first)
    step["last_ranks"] = last_ranks & walk.first_ranks[1 - direction.is_backward]
    step["merit"] = 0
    root["untried"], root["upward"] = slots if step["last_ranks"] else 0, 0


@inline
def _step_of(walk: Walk, depth: int, slot: int) -> np.void:
    """Return the step that a play takes. All the root's plays count as its step down."""
    way = walk.stack[np.uint64(depth)]["upward"] >> slot & 1
    step: np.void = walk.steps[np.uint64(2 * depth + way)]
    return step


@inline
def _best_untried(walk: Walk, direction: Direction, depth: int, variation: int) -> int:
    """Return the slot of the most promising play left. `variation` seeds a little noise."""
    frame = walk.stack[np.uint64(depth)]
    slots, best = frame["untried"], 0
    while slots:
        slot = lowest_bit(slots)
        noise = scramble(frame["left"] ^ 1 << slot, variation) >> 52 - JITTER_BITS
        merit = at(direction.merits, slot) + _step_of(walk, depth, slot)["merit"] + noise
        best = max(best, merit << SLOT_BITS | slot)
        slots = without_lowest(slots)
    return best & (1 << SLOT_BITS) - 1


@inline
def _try_step(
    walk: Walk, direction: Direction, depth: int, scarce: int, last_ranks: int, top: int, way: int
) -> int:
    """Fill in one step from a position, and return the cards that are worth taking it with."""
    frame, rank = walk.stack[np.uint64(depth)], at(NEIGHBOURS[way], top)
    edge = top if way == UP else rank
    slots: int = frame["uncovered"] & at(walk.ranks.slots, rank)
    if not slots or has_bit(scarce, edge):  # An edge in the first plane has no step left.
        return 0

    count = lower_count(walk.extra_slots, frame["left"], edge) - 1
    scarce |= scarcity(edge, count)
    needs, borders = walk.summary[0, NEEDS + way], walk.summary[0, BORDERS + way]
    crossings_needed = needs if walk.use_crossings else 0
    last_ranks &= allowed_by_crossings(crossings_needed, scarce, edge, count)
    if walk.use_borders:
        last_ranks &= allowed_by_borders(walk.arcs, needs, borders, scarce, edge, way)

    step = walk.steps[np.uint64(2 * depth + way)]
    step["scarce"], step["last_ranks"] = scarce, last_ranks
    step["merit"] = STEP_WEIGHT * (count + 1)  # The count is at least -1.
    if walk.last_cards_wait:
        slots = skip_waiting(slots, direction.last_cards)
    return slots if last_ranks else 0


@inline
def _keep_line(walk: Walk, direction: Direction, found: Findings, deal: int) -> None:
    """Record the win on the stack, reversed if it was found backward."""
    size = walk.board.size
    for move in range(size):
        depth = size - move if direction.is_backward else move + 1
        found.lines[deal, move] = walk.stack[depth]["played"]
    found.lengths[deal] = size
    found.upper_bound[deal] = plain_score(walk.board, 0, 0)
