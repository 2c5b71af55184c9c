"""A win from both of its ends.

Read backwards, a win is a game on the layout turned upside down, with the stock in reverse. Any
card can start a run there, and the stock's card must fit on the run's last. So the passes from the
end find, for each of the last draws, every tableau that can still be cleared from then on.

Each pass reaches more than the one before it, so the two ends meet after far fewer visits than one
would make alone. From there the forward passes keep only what can be cleared. That drops no
tableau of any win, and so changes no score and no line.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import count_bits, reversed_bits
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Lanes, reversed_set
from golfsolve.solver.golf.moves import ALL_RANKS, board_of, mask_of
from golfsolve.solver.golf.search.blocks import (
    Blocks,
    Chains,
    chains_of,
    key_of,
    make_blocks,
    renumbered,
)
from golfsolve.solver.golf.search.flood.record import Record, new_record, reached_in
from golfsolve.solver.golf.search.flood.runs import Runs, make_runs
from golfsolve.solver.model.rules.rule_set import Rules


class Side(NamedTuple):
    blocks: Blocks
    runs: Runs
    record: Record


def forward_side(rules: Rules, entries: int) -> Side:
    chains = chains_of(rules)
    blocks = make_blocks(chains, renumbered(rules, chains))
    runs = make_runs(blocks, board_of(rules).fits, range(len(rules.slots)))
    return Side(blocks, runs, new_record(entries, rules.stock + 1))


def backward_side(rules: Rules, entries: int) -> Side:
    """Its cards are so numbered that a key or a set is the forward one with its bits reversed."""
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
    blocks = make_blocks(chains, renumbered(replace(rules, slots=slots), chains))
    fits, ranks = board.fits.tolist(), range(ALL_RANKS)
    takes = [mask_of(top for top in ranks if fits[top] >> rank & 1) for rank in ranks]
    cards = map(forward.order.index, chains.order)
    runs = make_runs(blocks, np.array([*takes, mask_of(ranks)], np.int64), cards)
    return Side(blocks, runs, new_record(entries, rules.stock + 1))


@inline
def can_be_cleared(backward: Side, key: int, index: int) -> Lanes:
    """The tableaux of a forward block that this pass from the end reached."""
    blocks = backward.blocks
    put_back = reversed_bits(~key & blocks.outer, count_bits(blocks.outer))
    tableaux = reached_in(backward.record, key_of(blocks, put_back), index)
    return reversed_set(tableaux, len(blocks.inner_gone))
