"""The planner aims at the goal by caring only for the *wanted* cards: those that it means to play.

Without a goal, every card is wanted but those of the plus slots.
"""

from golfsolve.solver.compiled.bits import count_bits, lowest_bit, union, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import NO_RANK, Board, State
from golfsolve.solver.golf.players.view import View, of_rank


@inline
def wanted_cards(board: Board, view: View, position: State) -> int:
    """Return cards whose play wins the game, or comes as near as any play can.

    They include all that cover or lock them, so if there are any, one of them is uncovered.
    """
    cards = position.left & ~board.plus
    if board.goal_rank != NO_RANK:
        return _for_goal_of_rank(board, view, cards, position.needed)
    return _with_all_over(board, cards & board.goal, cards) if cards & ~board.goal else cards


@inline
def _with_all_over(board: Board, slots: int, cards: int) -> int:
    return slots | union(board.over, slots) & cards


@inline
def _for_goal_of_rank(board: Board, view: View, cards: int, needed: int) -> int:
    """Greedily take the cards that are nearest. If too few show, any face-down card may be one."""
    on_show, wanted = cards & of_rank(view, board.goal_rank).slots, 0
    if count_bits(on_show) < needed:
        return _with_all_over(board, on_show | cards & of_rank(view, NO_RANK).slots, cards)
    while count_bits(wanted & on_show) < needed:
        nearest, untried = cards, on_show & ~wanted
        while untried:
            with_next = wanted | _with_all_over(board, 1 << lowest_bit(untried), cards)
            if count_bits(with_next) < count_bits(nearest):
                nearest = with_next
            untried = without_lowest(untried)
        wanted = nearest
    return wanted
