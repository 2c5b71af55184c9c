"""A position is weighed by summing the cells that it, its cards and its ranks pick."""

from typing import Any

from golfsolve.solver.compiled.bits import at, count_bits, lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import NO_RANK, Board, State
from golfsolve.solver.golf.players.planner.by_rank import RankCounts, count_cards, weigh_ranks
from golfsolve.solver.golf.players.planner.features import (
    BURIED,
    CARDS_LEFT,
    FED,
    HIDDEN,
    IN_REACH,
    JOKERS,
    LEADS_ON,
    PLAYABLE,
    STACKED,
    TWINS,
    Feature,
    Scales,
    weight_of,
)
from golfsolve.solver.golf.players.view import View, of_rank, plays
from golfsolve.solver.model.cards import JOKER_RANK

# Kinds of cover, by the distance in rank between a card and the one on it.
UNRELATED, NEIGHBOUR, TWO_APART, SAME_RANK = range(4)


@inline
def weigh(
    board: Board,
    view: View,
    position: State,
    wanted: int,
    draws: bool,
    scales: Scales,
    counts: RankCounts,
) -> int:
    """Sum the weights that a position picks. A draw may follow it."""
    value = _pick(scales, PLAYABLE, int(draws), count_bits(plays(view, position)))
    value += _pick(scales, CARDS_LEFT, count_bits(wanted) - 1, 0)
    hidden, jokers = wanted & of_rank(view, NO_RANK).slots, wanted & of_rank(view, JOKER_RANK).slots
    plain = wanted ^ hidden ^ jokers
    uncovered, covered, leading_on = plain & position.uncovered, plain & ~position.uncovered, 0
    while uncovered:
        slot, uncovered = lowest_bit(uncovered), without_lowest(uncovered)
        value += _weigh_card(board, view, position, wanted, slot, 0, scales)
        followers = of_rank(view, at(view.ranks, slot)).followers
        leading_on |= int(followers & (position.uncovered | at(board.covers, slot)) != 0) << slot
    # This comes early, as a shifted load is slow straight after the store that it overlaps.
    places_in_need = count_cards(view, position, wanted, leading_on, draws, counts)
    while hidden:
        slot, hidden = lowest_bit(hidden), without_lowest(hidden)
        value += _pick(scales, HIDDEN, 0, count_bits(at(board.over, slot) & wanted))
    while jokers:
        slot, jokers = lowest_bit(jokers), without_lowest(jokers)
        over, under = at(board.over, slot) & wanted, at(board.under, slot) & wanted
        value += _pick(scales, JOKERS, count_bits(over), count_bits(under))
    while covered:
        slot, covered = lowest_bit(covered), without_lowest(covered)
        value += _weigh_card(board, view, position, wanted, slot, wanted, scales)
    return value + weigh_ranks(counts.strips, places_in_need, scales)


@inline
def _weigh_card(
    board: Board,
    view: View,
    position: State,
    wanted: int,
    slot: int,
    may_cover: int,
    scales: Scales,
) -> int:
    """`may_cover` is `wanted`, or 0 for an uncovered card, which folds half of this code away."""
    rank = of_rank(view, at(view.ranks, slot))
    over, under = at(board.over, slot) & may_cover, at(board.under, slot)
    # A card cannot be played on one that waits for it, nor followed by one that it waits for.
    feeders, followers = rank.feeders & position.left & ~under, rank.followers & wanted & ~over
    depth, seen, unseen = count_bits(over), count_bits(feeders), rank.unseen_feeders
    cover = _kind_of_cover(view, rank, at(board.covered_by, slot) & may_cover)
    return (
        _pick(scales, BURIED, depth, seen + unseen)
        + _pick(scales, IN_REACH, depth, count_bits(feeders & position.uncovered))
        + _pick(scales, STACKED, depth, cover)
        + _pick(scales, TWINS, count_bits(over & rank.slots), seen + unseen)
        + _pick(scales, FED, seen, unseen)
        + _pick(scales, LEADS_ON, count_bits(under & wanted), count_bits(followers))
    )


@inline
def _kind_of_cover(view: View, rank: Any, covers: int) -> int:
    """Of several covers, the first counts. At most one kind fits, and the sum needs no branch."""
    cover = covers ^ without_lowest(covers)
    two_apart = of_rank(view, rank.above).followers | of_rank(view, rank.below).followers
    return int(
        NEIGHBOUR * (cover & rank.feeders != 0)
        + TWO_APART * (cover & two_apart & ~rank.slots != 0)
        + SAME_RANK * (cover & rank.slots != 0)
    )


@inline
def _pick(scales: Scales, feature: Feature, row: int, column: int) -> int:
    row, column = min(row, feature.rows - 1), min(column, feature.columns - 1)
    return weight_of(scales, feature.start + row * feature.columns + column)
