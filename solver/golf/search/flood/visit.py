"""A visit makes every play from one block, in all of its tableaux at once.

Within a run the top card matters as well as the tableau, but it is never stored for each tableau.
Tableaux arrive in groups that share a top rank. After an inner play, the top card is the last card
gone from that chain, which the tableau's own bit implies. So three bitsets, one for each inner
chain, record all the runs inside a block.

An inner play is an AND with the bitset of the tableaux where the card fits, and then a shift by its
chain's stride. That repeats until nothing new is reached. An outer play is an AND too, and leaves
the bits where they are: its result is queued for the block that has that card gone.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Lanes, Rows, filled, has_any, load, shifted, store
from golfsolve.solver.golf.moves import EMPTY_WASTE
from golfsolve.solver.golf.search.blocks import INNER_CHAINS, ONE_GONE, Blocks, next_cards
from golfsolve.solver.golf.search.flood.plays import ANY_TOP, Plays
from golfsolve.solver.golf.search.flood.queues import Queues, push
from golfsolve.solver.model.cards import JOKER_RANK

Trio = tuple[Lanes, Lanes, Lanes]
"""A bitset for each of the three inner chains."""


@inline
def _masked(sets: Trio, masks: Rows, row: int) -> Trio:
    return (
        sets[0] & load(masks, row),
        sets[1] & load(masks, row + 1),
        sets[2] & load(masks, row + 2),
    )


@inline
def _union(sets: Trio) -> Lanes:
    return sets[0] | sets[1] | sets[2]


@inline
def _joined(one: Trio, other: Trio) -> Trio:
    return one[0] | other[0], one[1] | other[1], one[2] | other[2]


@inline
def visit(
    plays: Plays, queues: Queues, blocks: Blocks, key: int, waiting: int, next_rank: int
) -> Lanes:
    """Take what waits for block `key` in the queues `waiting`, and make every play from it.

    Outer plays go into the queues. Return the block's tableaux that were reached with a top card on
    which a card of `next_rank` fits. A start counts if `next_rank` fits on its waste.
    """
    ranks = plays.ranks
    arrived, may_play = _take_arrivals(ranks, queues, waiting)
    played = _play_inner(plays.follows, blocks, key, may_play)
    store(ranks[ANY_TOP]["arrived"], 0, arrived)
    on_wild = load(ranks[JOKER_RANK]["arrived"], 0) | load(ranks[EMPTY_WASTE]["arrived"], 0)
    cards = next_cards(blocks, key)
    while cards:
        card = lowest_bit(cards)
        cards = without_lowest(cards)
        record = plays.outer_cards[np.uint64(card)]
        if record["over"] & ~key:
            continue
        fits = on_wild | _fitting(ranks, played, record)
        fits = fits & load(record["exposed"], 0)
        push(queues, record["queue"], key + ONE_GONE | 1 << card, record["rank"], fits)
    reached = on_wild | _fitting(ranks, played, ranks[np.uint64(next_rank)])
    for top in range(ANY_TOP):
        store(ranks[top]["arrived"], 0, filled(plays.follows, 0))
    return reached


@inline
def _fitting(ranks: NDArray[np.void], played: Trio, follower: Any) -> Lanes:
    """Return the tableaux whose top card takes `follower`, be it an arrival's or an inner one."""
    below, above = ranks[follower["below"]], ranks[follower["above"]]
    on_inner = _union(_masked(played, follower["fits_last"], 0))
    return load(below["arrived"], 0) | load(above["arrived"], 0) | on_inner


@inline
def _take_arrivals(ranks: NDArray[np.void], queues: Queues, waiting: int) -> tuple[Lanes, Trio]:
    """Return all the tableaux that arrived, and those where each inner chain's next card fits."""
    arrived = filled(ranks[0]["arrived"], 0)
    may_play = (arrived, arrived, arrived)
    while waiting:
        ends = queues.ends[np.uint64(lowest_bit(waiting))]
        waiting = without_lowest(waiting)
        entry = queues.entries[ends["head"]]
        ends["head"] += np.uint64(1)
        tableaux, top = load(entry["tableaux"], 0), ranks[entry["top"]]
        arrived = arrived | tableaux
        may_play = _joined(may_play, _masked((tableaux, tableaux, tableaux), top["next_fits"], 0))
        store(top["arrived"], 0, load(top["arrived"], 0) | tableaux)
    return arrived, may_play


@inline
def _play_inner(follows: Rows, blocks: Blocks, key: int, may_play: Trio) -> Trio:
    """Make inner plays until none is new. Return the tableaux that each chain's plays reached."""
    # No tableau of this block can lack an inner card that still lies under an outer one.
    impossible = filled(follows, 0)
    cards = blocks.under_outer
    while cards:
        card = lowest_bit(cards)
        if blocks.cards[card]["outer_over"] & ~key:
            impossible = impossible | load(blocks.gone, card)
        cards = without_lowest(cards)
    possible = impossible ^ filled(follows, -1)
    unreached = (possible, possible, possible)
    while True:
        a = shifted(may_play[0], 1) & unreached[0]
        b = shifted(may_play[1], blocks.strides[1]) & unreached[1]
        c = shifted(may_play[2], blocks.strides[2]) & unreached[2]
        unreached = (unreached[0] ^ a, unreached[1] ^ b, unreached[2] ^ c)
        may_play = _joined(
            _masked((a, a, a), follows, 0), _masked((b, b, b), follows, INNER_CHAINS)
        )
        may_play = _joined(may_play, _masked((c, c, c), follows, 2 * INNER_CHAINS))
        if not has_any(_union(may_play)):
            return possible ^ unreached[0], possible ^ unreached[1], possible ^ unreached[2]
