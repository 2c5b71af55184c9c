"""The rank bound (`rank_bound`), applied to all the tableaux of a block at once.

Each card that is played needs a predecessor of its own: the card that it is played on, which comes
from the tableau, the waste or the stock. For a set of ranks, the slack is the possible predecessors
less the members still on the tableau, and at least -slack members must stay. So dropping a tableau
whose slack is too low loses no line that reaches the target.

A tableau card helps a set if it is a predecessor and no member, and hurts it if it is a member and
no predecessor. The slack is highest when all that help are left and all that hurt are gone, and
each card that is otherwise is a loss of one. A block's outer losses are a bit count of its key, and
a precomputed bitset gives the tableaux whose inner losses are within what remains.

Each set costs time at every block, so only those with the least slack at the start are watched.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import count_bits, has_bit, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import Lanes, Rows, filled, load, new_sets, store
from golfsolve.solver.golf.moves import ALL_RANKS, Board, Ranks
from golfsolve.solver.golf.search.blocks import Blocks
from golfsolve.solver.golf.search.prunes import Prune
from golfsolve.solver.golf.search.rank_bound import rank_sets
from golfsolve.solver.model.findings import Numbers
from golfsolve.solver.model.rules.rule_set import Rules

TAKEN = 2**32
"""A set that is already watched gets this slack, so that it is not chosen again."""
RANK_SET = np.dtype(
    [
        ("members", np.int64),
        ("feeders", np.int64),  # The ranks on which a member fits.
        ("slack", np.int64),  # The slack before the first move.
    ],
    align=True,
)
WATCHED = np.dtype(
    [
        ("feeders", np.int64),
        ("hurts", np.int64),  # The outer cards that hurt.
        ("counts", np.int64),  # The outer cards that help or hurt.
        ("spare", np.int64),  # The slack with no loss, given the stock still to come.
        ("most_losses", np.int64),
        ("zero_row", np.int64),  # The row of `within` that allows no inner loss.
        ("row", np.int64),  # The row that applies now to a block with no outer loss.
    ],
    align=True,
)


class BlockBound(NamedTuple):
    sets: NDArray[np.void]
    watched: NDArray[np.void]
    within: Rows
    """For each watched set and number of losses, the tableaux with no more inner losses."""


def make_block_bound(rules: Rules, board: Board, prunes: Prune, watched: int) -> BlockBound:
    members = rank_sets(rules, prunes)
    sets = np.zeros(len(members), RANK_SET)
    feeds = members[:, None] & board.fits != 0
    sets["members"], sets["feeders"] = members, feeds @ (1 << np.arange(len(board.fits)))
    watched = min(watched, len(sets))
    return BlockBound(sets, np.zeros(watched, WATCHED), new_sets(watched * (2 * board.size + 2)))


@inline
def watch_tightest(bound: BlockBound, blocks: Blocks, ranks: Ranks, tops: Numbers) -> None:
    """Choose the rank sets to watch for a deal, and build their rows of `within`.

    `tops` has the rank on the waste after each number of draws that a line may make.
    """
    for rank_set in bound.sets:
        rank_set["slack"] = 0
    for rank in range(len(ranks.playable_on)):
        on_tableau = count_bits(ranks.slots[rank]) if rank < ALL_RANKS else 0
        in_all = on_tableau
        for top in tops:
            in_all += top == rank
        for rank_set in bound.sets:
            rank_set["slack"] += in_all * has_bit(rank_set["feeders"], rank)
            rank_set["slack"] -= on_tableau * has_bit(rank_set["members"], rank)
    row = 0
    for watched in bound.watched:
        tightest = bound.sets[0]
        for rank_set in bound.sets:
            if rank_set["slack"] < tightest["slack"]:
                tightest = rank_set
        helps = hurts = 0
        for rank in range(ALL_RANKS):
            effect = has_bit(tightest["feeders"], rank) - has_bit(tightest["members"], rank)
            helps |= ranks.slots[rank] * (effect > 0)
            hurts |= ranks.slots[rank] * (effect < 0)
        watched["feeders"] = tightest["feeders"]
        watched["hurts"], watched["counts"] = hurts & blocks.outer, (helps | hurts) & blocks.outer
        watched["spare"] = tightest["slack"] + count_bits(hurts)
        watched["most_losses"] = count_bits(helps | hurts)
        watched["zero_row"] = row + count_bits(watched["counts"]) + 1
        end = watched["zero_row"] + watched["most_losses"] + 1
        _count_losses(bound.within[row:end], watched["zero_row"] - row, blocks, helps, hurts)
        row = end
        tightest["slack"] = TAKEN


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
def note_draw(bound: BlockBound, covered: int) -> None:
    """Take the top card, of rank `covered`, out of the predecessors, as a draw buries it."""
    for watched in bound.watched:
        watched["spare"] -= has_bit(watched["feeders"], covered)


@inline
def allow_to_stay(bound: BlockBound, cards: int) -> None:
    """Let the slack go as low as `-cards`, since that many cards may stay on the tableau."""
    for watched in bound.watched:
        affordable = min(max(watched["spare"] + cards, -1), watched["most_losses"])
        watched["row"] = watched["zero_row"] + affordable


@inline
def within_bound(bound: BlockBound, key: int, tableaux: Lanes) -> Lanes:
    """Return those of a block's tableaux that the bound allows just after a draw."""
    for index in range(len(bound.watched)):
        watched = bound.watched[index]
        losses = count_bits((key ^ watched["hurts"]) & watched["counts"])
        tableaux = tableaux & load(bound.within, watched["row"] - losses)
    return tableaux
