"""The casual player: any legal play, and a draw only when stuck."""

from golfsolve.solver.compiled.bits import lowest_bit, without_lowest
from golfsolve.solver.compiled.jit import step
from golfsolve.solver.golf.players.board import Board, Position
from golfsolve.solver.golf.players.plans import DRAW, RESIGN, Options
from golfsolve.solver.golf.players.view import View, may_draw, plays


@step
def list_casual_options(
    board: Board, view: View, position: Position, options: Options, start: int
) -> int:
    """Write plans and their worths from `start` on, and return the end of the list."""
    playable = plays(view, position)
    if not playable:
        options.plans[start] = DRAW if may_draw(board, view, position) else RESIGN
        options.worths[start] = 0
        return start + 1
    end = start
    while playable:
        options.plans[end], options.worths[end] = lowest_bit(playable) + 1, 0
        end += 1
        playable = without_lowest(playable)
    return end
