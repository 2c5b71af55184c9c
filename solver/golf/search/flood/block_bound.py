"""The rank bound (`rank_bound`), applied to all the tableaux of a block at once.

Each card that is played needs a predecessor of its own: the card that it is played on, which comes
from the tableau, the waste or the stock. For a set of ranks, the slack is the possible predecessors
less the members still on the tableau, and at least -slack members must stay. So dropping a tableau
whose slack is too low loses no line that reaches the target.

A tableau card helps a set if it is a predecessor and no member, and hurts it if it is a member and
no predecessor. The slack is highest when all that help are left and all that hurt are gone, and
each card that is otherwise is a loss of one. A block's outer losses are a bit count of its key, and
a precomputed bitset gives the tableaux whose inner losses are within what remains.

The same count holds for a backward layer. There the cards that are "left" are those not yet put
back, which the opening must play, and they can only follow each other or the earlier stock cards.

Each set costs time at every block, so only those with the least slack at the start are watched.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import (
    Masks,
    count_bits,
    has_bit,
    lowest_bit,
    union,
    without_lowest,
)
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Lanes, Rows, filled, load, new_rows, new_sets, store
from golfsolve.solver.golf.moves import ALL_RANKS, Board, Ranks
from golfsolve.solver.golf.search.blocks import Blocks
from golfsolve.solver.golf.search.prunes import Prune
from golfsolve.solver.golf.search.rank_bound import (
    RankBound,
    make_rank_bound,
    opening_slack,
    rank_sets,
)
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.rule_set import Rules

TAKEN = 127
"""A set that is already chosen gets this slack, so that it is not chosen again."""
RANK_SET = np.dtype(
    [
        ("members", np.int64),
        ("feeders", np.int64),  # The ranks on which a member fits.
        ("slack", np.int64),  # The slack before the first move, if the set is chosen.
    ],
    align=True,
)
WATCHED = np.dtype(
    [
        ("feeders", np.int64),
        ("hurts", np.int64),  # The outer cards that hurt.
        ("counts", np.int64),  # The outer cards that help or hurt.
        ("spare", np.int64),  # The slack with no loss, and with all the stock still to come.
        ("most_losses", np.int64),
        ("zero_row", np.int64),  # The row of `within` that allows no inner loss.
        ("row", np.int64),  # The row that applies now to a block with no outer loss.
    ],
    align=True,
)


class RankSets(NamedTuple):
    """All the sets of ranks, and those with the least slack in the current deal."""

    every: NDArray[np.void]
    lanes: RankBound
    """The same sets, one to a SIMD lane, so that all their slacks are counted at once."""
    slack: Rows
    """This one row has those slacks, while the tightest sets are chosen."""
    tightest: NDArray[np.void]


class BlockBound(NamedTuple):
    """The tightest sets, in terms of one direction's blocks."""

    watched: NDArray[np.void]
    within: Rows
    """For each watched set and number of losses, the tableaux with no more inner losses."""


def make_rank_sets(rules: Rules, board: Board, prunes: Prune, watched: int) -> RankSets:
    members = rank_sets(rules, prunes)
    every = np.zeros(len(members), RANK_SET)
    feeds = members[:, None] & board.fits != 0
    every["members"], every["feeders"] = members, feeds @ (1 << np.arange(len(board.fits)))
    lanes = make_rank_bound(rules, prunes)
    return RankSets(every, lanes, new_rows(1, np.int8), every[:watched].copy())


def new_block_bound(rules: Rules, watched: int) -> BlockBound:
    return BlockBound(np.zeros(watched, WATCHED), new_sets(watched * (2 * len(rules.slots) + 2)))


@inline
def choose_tightest(sets: RankSets, board: Board, ranks: Ranks, tops: Numbers) -> None:
    """Fill in `sets.tightest`. `tops` has the waste's rank after each draw that a line may make."""
    every_slack = opening_slack(sets.lanes, board, ranks.at, -1)
    for top in tops:
        every_slack = every_slack + load(sets.lanes.feeds, top)
    store(sets.slack, 0, every_slack)
    slack = sets.slack[0]
    for chosen in sets.tightest:
        lane = 0
        for other in range(len(sets.every)):
            lane = other if slack[other] < slack[lane] else lane
        chosen["members"] = sets.every[lane]["members"]
        chosen["feeders"] = sets.every[lane]["feeders"]
        chosen["slack"], slack[lane] = slack[lane], TAKEN


@inline
def watch(bound: BlockBound, sets: RankSets, blocks: Blocks, cards_of_rank: Masks) -> None:
    """Build the rows of `within` for the tightest sets."""
    row = 0
    for index in range(len(bound.watched)):
        watched, chosen = bound.watched[index], sets.tightest[index]
        members, feeders = chosen["members"], chosen["feeders"] & (1 << ALL_RANKS) - 1
        helps = union(cards_of_rank, feeders & ~members)
        hurts = union(cards_of_rank, members & ~feeders)
        watched["feeders"] = chosen["feeders"]
        watched["hurts"], watched["counts"] = hurts & blocks.outer, (helps | hurts) & blocks.outer
        watched["spare"] = chosen["slack"] + count_bits(hurts)
        watched["most_losses"] = count_bits(helps | hurts)
        watched["zero_row"] = row + count_bits(watched["counts"]) + 1
        end = watched["zero_row"] + watched["most_losses"] + 1
        _count_losses(bound.within[row:end], watched["zero_row"] - row, blocks, helps, hurts)
        row = end


@inline
def _count_losses(within: Rows, zero: int, blocks: Blocks, helps: int, hurts: int) -> None:
    """Row `zero + n` gets the tableaux with `n` inner losses at most; none if `n < 0`."""
    for row in range(len(within)):
        store(within, row, filled(within, -(row >= zero)))
    cards, last = (helps | hurts) & ~blocks.outer, zero
    while cards:
        card = lowest_bit(cards)
        no_loss = load(blocks.gone, card) ^ filled(within, -has_bit(helps, card))
        for row in range(last, zero - 1, -1):
            store(within, row, load(within, row) & no_loss | load(within, row - 1))
        last += 1
        cards = without_lowest(cards)


@inline
def set_allowance(bound: BlockBound, spent_tops: Numbers, may_stay: int) -> None:
    """Prepare for a layer, in which the top cards of the layers before are no predecessors.

    The slack may go as low as `-may_stay`, since that many cards may stay on the tableau.
    """
    for watched in bound.watched:
        affordable = watched["spare"] + may_stay
        for top in spent_tops:
            affordable -= has_bit(watched["feeders"], top)
        watched["row"] = watched["zero_row"] + min(max(affordable, -1), watched["most_losses"])


@inline
def within_bound(bound: BlockBound, key: int, tableaux: Lanes) -> Lanes:
    """Return those of a block's tableaux that the bound allows just after a draw."""
    for index in range(len(bound.watched)):
        watched = bound.watched[index]
        losses = count_bits((key ^ watched["hurts"]) & watched["counts"])
        tableaux = tableaux & load(bound.within, watched["row"] - losses)
    return tableaux
