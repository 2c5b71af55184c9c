"""A beam keeps only the most promising blocks after each draw, and so proves nothing."""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, count_bits, highest_bit
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import SET_WORDS, Rows, has_any, load
from golfsolve.solver.golf.moves import mask_of
from golfsolve.solver.golf.search.blocks import Blocks, Chains
from golfsolve.solver.golf.search.flood.runs import STARTS, Queues, push
from golfsolve.solver.model.findings import Numbers


class Beam(NamedTuple):
    outer_chains: Masks
    card_worth: int
    """Of an inner card that is gone: about what an outer one takes off its chain's square."""
    keys: Masks
    worths: Numbers


def new_beam(chains: Chains, queues: Queues) -> Beam:
    outer_chains = [mask_of(map(chains.order.index, chain)) for chain in chains.outer]
    return Beam(
        outer_chains=np.array(outer_chains, np.int64),
        card_worth=max(len(chains.inner[-1]) - 1, 2),
        keys=np.zeros(queues.length, np.int64),
        worths=np.zeros(queues.length, np.int64),
    )


@inline
def narrow(beam: Beam, queues: Queues, blocks: Blocks, starts: int, width: int) -> None:
    """Keep the `width` best blocks in the queue of starts."""
    worths, top = beam.worths[:starts], queues.entries[0]["top"]
    low, high = 0, 0
    for place in range(starts):
        key = beam.keys[place] = queues.entries[place]["key"]
        worths[place] = _worth(beam, blocks, key, queues.entries[place]["tableaux"])
        low, high = min(low, worths[place]), max(high, worths[place])
    better = 0  # Than `high`, which ends as the worth of the last block kept.
    while low < high:
        middle, count = (low + high) >> 1, 0
        for worth in worths:
            count += worth > middle
        if count < width:
            high, better = middle, count
        else:
            low = middle + 1
    ties = width - better
    queues.ends[STARTS]["tail"] = 0
    for place in range(starts):
        ties -= worths[place] == high
        if worths[place] > high or (worths[place] == high and ties >= 0):
            # A push marks the place after its own, so the keys are read from a copy.
            tableaux = load(queues.entries[place]["tableaux"], 0)
            push(queues, np.uint64(STARTS), beam.keys[place], top, tableaux)


@inline
def _worth(beam: Beam, blocks: Blocks, key: int, tableaux: Rows) -> int:
    """Short and even chains are good, and so are many tableaux to choose from."""
    most_gone = choice = 0
    while has_any(load(tableaux, 0) & load(blocks.at_least, most_gone + 1)):
        most_gone += 1
    for word in range(SET_WORDS):
        choice += count_bits(tableaux[0, word])
    worth = beam.card_worth * most_gone + 2 * highest_bit(choice)
    for chain in beam.outer_chains:
        worth -= count_bits(chain & ~key) * count_bits(chain & ~key)
    return worth
