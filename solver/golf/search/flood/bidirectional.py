"""The bidirectional part of the flood, which also searches back from the cleared tableau.

Read backwards, a win is a game on the layout turned upside down, with the stock in reverse. Any
card can start a run there, and the run must end on a card that fits on that layer's stock card. So
the same code builds backward layers. Backward layer n holds every tableau that can still be cleared
when n draws remain, with the card before them on the waste.

Layers grow quickly, so two searches that meet in the middle visit far fewer blocks than one would.
The direction whose next layer looks the cheaper goes on. Once they have met, each forward layer
starts only from tableaux that its backward layer holds. That loses no win, as every tableau of a
win can be cleared. A lost deal ends there, with no start left.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import count_bits, reversed_bits
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Lanes, has_any, reversed_set
from golfsolve.solver.golf.moves import ALL_RANKS, board_of, mask_of
from golfsolve.solver.golf.search.blocks import (
    Blocks,
    Chains,
    chains_of,
    key_of,
    make_blocks,
    renumbered,
)
from golfsolve.solver.golf.search.flood.block_bound import BlockBound, new_block_bound
from golfsolve.solver.golf.search.flood.history import History, new_history, reached_in
from golfsolve.solver.golf.search.flood.plays import Plays, make_plays
from golfsolve.solver.model.rules.rule_set import Rules


class Direction(NamedTuple):
    """What the flood keeps apart for each of its two directions."""

    blocks: Blocks
    plays: Plays
    bound: BlockBound
    history: History


def forward_direction(rules: Rules, entries: int, watched: int) -> Direction:
    chains = chains_of(rules)
    blocks = make_blocks(chains, renumbered(rules, chains.order))
    plays = make_plays(blocks, board_of(rules).fits, range(len(rules.slots)))
    history = new_history(entries, rules.stock + 1)
    return Direction(blocks, plays, new_block_bound(rules, watched), history)


def backward_direction(rules: Rules, entries: int, watched: int) -> Direction:
    """Turn the layout upside down, and number its cards so that keys and bitsets just reverse."""
    board, forward = board_of(rules), chains_of(rules)
    places = range(board.size)
    slots = tuple(
        replace(slot, covered_by=tuple(place for place in places if beneath >> place & 1))
        for slot, beneath in zip(rules.slots, board.covers.tolist(), strict=True)
    )
    chains = Chains(
        outer=[chain[::-1] for chain in forward.outer[::-1]],
        inner=[chain[::-1] for chain in forward.inner],
        are_columns=forward.are_columns,
    )
    blocks = make_blocks(chains, renumbered(replace(rules, slots=slots), chains.order))
    fits, ranks = board.fits.tolist(), range(ALL_RANKS)
    takes = [mask_of(top for top in ranks if fits[top] >> rank & 1) for rank in ranks]
    cards = map(forward.order.index, chains.order)
    plays = make_plays(blocks, np.array([*takes, mask_of(ranks)], np.int64), cards)
    history = new_history(entries, rules.stock + 1)
    return Direction(blocks, plays, new_block_bound(rules, watched), history)


@inline
def can_be_cleared(backward: Direction, key: int, layer: int) -> Lanes:
    """Return the tableaux of the forward block `key` that a backward layer holds."""
    blocks = backward.blocks
    put_back = reversed_bits(~key & blocks.outer, count_bits(blocks.outer))
    tableaux = reached_in(backward.history, key_of(blocks, put_back), layer)
    return reversed_set(tableaux, len(blocks.inner_gone)) if has_any(tableaux) else tableaux
