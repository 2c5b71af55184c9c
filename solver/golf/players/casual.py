"""The casual player picks evenly among the legal plays, and draws only when stuck.

When it cannot draw either, it uses a wild and plays any card on that. It pays no heed to a goal.
"""

from golfsolve.solver.compiled.bits import lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import inline
from golfsolve.solver.golf.moves import Board, State, may_draw
from golfsolve.solver.golf.players.plans import DRAW, RESIGN, Options, with_play
from golfsolve.solver.golf.players.view import View, plays


@inline
def list_casual_options(
    board: Board, view: View, position: State, options: Options, start: int
) -> int:
    """Write plans and their values from `start` on, and return the end of the list."""
    playable = plays(view, position)
    draws = may_draw(board, position, playable)
    if position.wilds and not (playable or draws):
        playable = position.uncovered
    if not playable:
        options.plans[start] = DRAW if draws else RESIGN
        options.values[start] = 0
        return start + 1
    end = start
    while playable:
        options.plans[end] = with_play(0, 0, lowest_bit(playable))
        options.values[end] = 0
        end += 1
        playable = without_lowest(playable)
    return end
