"""Beam search: each layer starts from only the most promising blocks of the layer before.

It finds most wins for a small part of the work. It may drop the best line, so it gives only an
upper bound.
"""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import Masks, count_bits
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Rows, has_any, load
from golfsolve.solver.golf.moves import mask_of
from golfsolve.solver.golf.search.blocks import Blocks, Chains
from golfsolve.solver.golf.search.flood.queues import STARTS, Queues, push
from golfsolve.solver.model.findings import Numbers


class Beam(NamedTuple):
    outer_chains: Masks
    card_rating: int
    """What an inner card that is gone adds to a rating: about as much as an outer card does."""
    keys: Masks
    ratings: Numbers


def new_beam(chains: Chains, queues: Queues) -> Beam:
    outer_chains = [mask_of(map(chains.order.index, chain)) for chain in chains.outer]
    return Beam(
        outer_chains=np.array(outer_chains, np.int64),
        card_rating=max(len(chains.inner[-1]) - 1, 2),
        keys=np.zeros(queues.length, np.int64),
        ratings=np.zeros(queues.length, np.int64),
    )


@inline
def truncate(beam: Beam, queues: Queues, blocks: Blocks, starts: int, width: int) -> None:
    """Cut the queue of starts from `starts` blocks to the `width` best, keeping their order."""
    ratings, top = beam.ratings[:starts], queues.entries[0]["top"]
    low, high = 0, 0
    for place in range(starts):
        key = beam.keys[place] = queues.entries[place]["key"]
        ratings[place] = _rating(beam, blocks, key, queues.entries[place]["tableaux"])
        low, high = min(low, ratings[place]), max(high, ratings[place])
    # Binary-search the lowest rating that is kept, `high`. `better` counts the blocks above it.
    better = 0
    while low < high:
        middle, count = (low + high) >> 1, 0
        for rating in ratings:
            count += rating > middle
        if count < width:
            high, better = middle, count
        else:
            low = middle + 1
    ties = width - better
    queues.ends[STARTS]["tail"] = 0
    for place in range(starts):
        ties -= ratings[place] == high
        if ratings[place] > high or (ratings[place] == high and ties >= 0):
            # A push writes its sentinel over the next key, so the keys are read from a copy.
            tableaux = load(queues.entries[place]["tableaux"], 0)
            push(queues, np.uint64(STARTS), beam.keys[place], top, tableaux)


@inline
def _rating(beam: Beam, blocks: Blocks, key: int, tableaux: Rows) -> int:
    """Rate a block higher for short, even chains."""
    most_gone = 0
    while has_any(load(tableaux, 0) & load(blocks.at_least, most_gone + 1)):
        most_gone += 1
    rating = beam.card_rating * most_gone
    for chain in beam.outer_chains:
        rating -= count_bits(chain & ~key) * count_bits(chain & ~key)
    return rating
