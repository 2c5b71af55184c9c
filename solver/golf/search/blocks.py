"""Sets of tableaux as bitsets, so that one SIMD instruction makes a play in up to 256 of them.

The cards are split into chains, in which each must go before the next: in Golf, the columns. So a
tableau is a count of the cards gone from each chain. Three chains are inner, and the others outer.
A block is all the tableaux that have the same outer cards gone. Within it, the three inner counts
are the digits of a bit's number. In Golf, with `a`, `b` and `c` from 0 to 5, that is a + 6b + 36c:

    bit   255..216   215   ...   37  36   35  ...   7   6    5  ...  1   0
    a      unused     5           1   0    5        1   0    5       1   0
    b                 5           0   0    5        1   1    0       0   0
    c                 5           1   1    0        0   0    0       0   0

So an inner play shifts a bitset by 1, 6 or 36 bits, and an outer play hands it to another block.
Cards are renumbered here, chain by chain and the outer ones first. A block's key is

     61      56 55                                  0
    [ how many | a bit for each outer card that is gone ]

Every outer play raises the key. With the count on top, a block seldom depends on the one just
before it in key order, so the processor can overlap their visits.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.bits import Masks, count_bits, has_bit
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.compiled.simd import SET_BITS, WORD_BITS, Rows, new_sets
from golfsolve.solver.golf.moves import Board, board_of, mask_of
from golfsolve.solver.model.rules.layout import Slot, find_columns
from golfsolve.solver.model.rules.rule_set import Rules

INNER_CHAINS = 3
MOST_OUTER_CARDS = 56
ONE_GONE = 1 << MOST_OUTER_CARDS
Chain = list[int]


@dataclass(frozen=True)
class Chains:
    """A layout's slots, split into chains. Each chain lists its slots in the order of play."""

    outer: list[Chain]
    inner: list[Chain]
    are_columns: bool

    @property
    def order(self) -> list[int]:
        """The slot of each card, as the blocks number the cards."""
        return [slot for chain in self.outer + self.inner for slot in chain]

    @property
    def most_blocks(self) -> int:
        return prod(len(chain) + 1 for chain in self.outer)

    @property
    def fill_their_blocks(self) -> bool:
        """Whether a block holds so many tableaux that the flood is faster than the sweep."""
        return self.are_columns and prod(len(chain) + 1 for chain in self.inner) >= 100


def with_locks_as_coverings(rules: Rules) -> Rules:
    """To a score a lock is a covering, as they differ only in what is seen and in the peaks."""
    slots = (
        replace(slot, covered_by=tuple(sorted({*slot.covered_by, *slot.locked_by})), locked_by=())
        if slot.locked_by
        else slot
        for slot in rules.slots
    )
    return replace(rules, slots=tuple(slots))


def covers_first(slots: tuple[Slot, ...]) -> list[int]:
    """Sort the slots topologically: pile by pile, and each after those that cover it."""
    order: list[int] = []

    def add(slot: int) -> None:
        if slot not in order:
            for cover in slots[slot].covered_by:
                add(cover)
            order.append(slot)

    for slot in range(len(slots)):
        add(slot)
    return order


@lru_cache(maxsize=32)
def chains_of(rules: Rules) -> Chains:
    """Split the slots into chains greedily, and make the three longest the inner ones."""
    over = board_of(rules).over.tolist()
    chains: list[Chain] = []
    for slot in covers_first(rules.slots):
        before = [chain for chain in chains if over[slot] >> chain[-1] & 1]
        if before:
            max(before, key=len).append(slot)
        else:
            chains.append([slot])
    chains += [[] for _ in range(INNER_CHAINS)]
    chains.sort(key=len, reverse=True)
    # A block has 256 bits, and a stride at most 64. What does not fit becomes an outer chain.
    c = chains[0]
    room = min(SET_BITS // (len(c) + 1), WORD_BITS)
    a = chains[1][: room - 1]
    b = chains[2][: room // (len(a) + 1) - 1]
    outer = [chains[1][len(a) :], chains[2][len(b) :], *chains[INNER_CHAINS:]]
    return Chains(
        [chain for chain in outer if chain], [a, b, c], find_columns(rules.slots) is not None
    )


CARD = np.dtype(
    [
        ("chain", np.int64),  # Its place among the outer chains, or among the inner ones.
        ("outer_over", np.int64),  # The outer cards that must go before it.
    ],
    align=True,
)


class Blocks(NamedTuple):
    """What kernels know of a layout's blocks. An `int` here is a mask with a bit for each card."""

    outer: int
    chain_tops: int
    """The first card of each outer chain."""
    under_outer: int
    """The inner cards that wait for an outer one."""
    strides: tuple[int, int, int]
    """For each inner chain, how far a play from it shifts a bitset."""
    inner_chains: tuple[int, int, int]
    cards: NDArray[np.void]
    gone: Rows
    """For each inner card, the tableaux without it."""
    exposed: Rows
    """For each card, the tableaux in which it is not gone and no inner card covers it."""
    at_least: Rows
    """For each count, the tableaux with so many inner cards gone, or more."""
    inner_gone: Masks
    """For each bit of a bitset, the inner cards that its tableau lacks."""


def renumbered(rules: Rules, order: list[int]) -> Board:
    """Return the board whose slot `n` is slot `order[n]` of the rules."""
    slots = tuple(
        replace(slot, covered_by=tuple(map(order.index, slot.covered_by)))
        for slot in (rules.slots[index] for index in order)
    )
    return board_of(replace(rules, slots=slots))


def make_blocks(chains: Chains, board: Board) -> Blocks:
    order = chains.order
    outer = mask_of(range(sum(map(len, chains.outer))))
    cards = np.zeros(board.size, CARD)
    cards["outer_over"] = board.over & outer
    for part in (chains.outer, chains.inner):
        for index, chain in enumerate(part):
            cards["chain"][[order.index(slot) for slot in chain]] = index
    a, b, c = ([order.index(slot) for slot in chain] for chain in chains.inner)
    gone = np.zeros(1, np.int64)
    for chain in (a, b, c):
        prefixes = [mask_of(chain[:count]) for count in range(len(chain) + 1)]
        gone = (np.array(prefixes, np.int64)[:, None] | gone).ravel()
    is_gone = gone >> np.arange(board.size)[:, None] & 1 == 1
    is_free = board.over[:, None] & ~outer & ~gone == 0
    return Blocks(
        outer=outer,
        chain_tops=mask_of(order.index(chain[0]) for chain in chains.outer),
        under_outer=mask_of(card for card in a + b + c if cards["outer_over"][card]),
        strides=(1, len(a) + 1, (len(a) + 1) * (len(b) + 1)),
        inner_chains=(mask_of(a), mask_of(b), mask_of(c)),
        cards=cards,
        gone=_sets_of(is_gone),
        exposed=_sets_of(is_free & ~is_gone),
        at_least=_sets_of(is_gone.sum(axis=0) >= np.arange(board.size + 2)[:, None]),
        inner_gone=gone,
    )


def _sets_of(members: NDArray[np.bool_]) -> Rows:
    sets = new_sets(len(members))
    packed = np.packbits(members, axis=1, bitorder="little")
    sets.view(np.uint8)[:, : packed.shape[1]] = packed
    return sets


@inline
def next_cards(blocks: Blocks, key: int) -> int:
    """Return the first card that is left of each outer chain."""
    return (key << 1 | blocks.chain_tops) & blocks.outer & ~key


@inline
def key_of(blocks: Blocks, gone: int) -> int:
    return gone & blocks.outer | count_bits(gone & blocks.outer) * ONE_GONE


@inline
def bit_of(blocks: Blocks, gone: int) -> int:
    """Return the bit that stands for a tableau in its block's bitset."""
    bit = 0
    for chain in range(INNER_CHAINS):
        bit += blocks.strides[chain] * count_bits(gone & blocks.inner_chains[chain])
    return bit


@inline
def set_has(sets: Rows, row: int, bit: int) -> bool:
    return has_bit(sets[row, bit // WORD_BITS], bit % WORD_BITS)
