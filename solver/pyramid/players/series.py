"""This kernel plays one blind player's series of games on each deal."""

from typing import NamedTuple

import numpy as np

from golfsolve.solver.compiled.bits import count_bits, union
from golfsolve.solver.compiled.hash_table import GOLDEN_RATIO
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.findings import Lines, Numbers
from golfsolve.solver.model.grading.series import Results, Series, is_over
from golfsolve.solver.pyramid.moves import (
    Board,
    State,
    after_turn,
    can_turn,
    pile_tops,
    removal_code,
    score_of,
    turn_code,
    uncovered_among,
    without,
)
from golfsolve.solver.pyramid.players.planner import Planner, value_of_removal, value_of_turn
from golfsolve.solver.pyramid.players.view import View, list_removals, look, reset_view

TURN, FREE_CHOICE = 0, -1
"""Any other move is the mask of a removal. A turn is a draw or a redeal."""
GAMES_PER_CALL = 5000
"""After this many games the kernel goes back to Python, which checks the stop flag."""


class Start(NamedTuple):
    state: State
    seen: int
    """The places whose cards the player knows."""
    gone: int
    """A bit for each card that the player knows to have left the game."""
    first_move: int = FREE_CHOICE


class BlindPlayer(NamedTuple):
    """The casual player or the planner, with all the arrays that it works in."""

    is_casual: bool
    planner: Planner
    sight: View
    """This cannot be named `view`, which Numba would take for NumPy's method."""


@inline
def _roll(seed: int, moves_made: int, option: int, sides: int) -> int:
    """Return a random number below `sides`, which never depends on the cards."""
    mixed = np.uint64(seed) * GOLDEN_RATIO + np.uint64(moves_made << 8 | option)
    for _ in range(2):
        mixed = (mixed ^ mixed >> np.uint64(32)) * GOLDEN_RATIO
    return int(np.int64(mixed >> np.uint64(32))) * sides >> 32


@inline
def _choose(
    board: Board,
    player: BlindPlayer,
    state: State,
    uncovered: int,
    seen: int,
    seed: int,
    moves_made: int,
) -> int:
    view = player.sight
    count = list_removals(board, view, state, uncovered)
    if not count:
        return TURN
    if player.is_casual:
        return int(view.removals[_roll(seed, moves_made, 0, count)])
    for option in range(count):
        if count_bits(view.removals[option]) == 1:
            return int(view.removals[option])
    choice, most, hidden = TURN, -(2**62), state.left & ~seen
    if can_turn(board, state):
        most = value_of_turn(board, view, player.planner, state, uncovered, hidden)
    for option in range(count):
        removal: int = view.removals[option]
        value = value_of_removal(board, view, player.planner, state, removal, hidden != 0)
        value += _roll(seed, moves_made, option, player.planner.noise) - player.planner.noise // 2
        if value > most:
            choice, most = removal, value
    return choice


@inline
def _play_game(
    board: Board,
    player: BlindPlayer,
    start: Start,
    deck: Decks,
    seed: int,
    line: Lines,
    all_seen: Numbers,
) -> tuple[int, int]:
    """Play one game into `line`. Return its score, and its length up to its last removal."""
    state, seen, move = start.state, start.seen, start.first_move
    uncovered = uncovered_among(board, state.left & board.tableau, state.left)
    reset_view(player.sight, start.gone)
    look(player.sight, deck, seen)
    moves_made = length = all_seen[0] = 0
    while state.left & board.counted:
        fresh = (uncovered | pile_tops(board, state)) & ~seen
        look(player.sight, deck, fresh)
        seen |= fresh
        if moves_made or move == FREE_CHOICE:
            if not (all_seen[0] or state.left & ~seen):
                all_seen[0], all_seen[1], all_seen[2] = state
            move = _choose(board, player, state, uncovered, seen, seed, moves_made)
        if move != TURN:
            line[moves_made], state = removal_code(move), without(state, move)
            length = moves_made + 1
            freed = union(board.beneath, move) & state.left
            uncovered = uncovered & state.left | uncovered_among(board, freed, state.left)
        elif can_turn(board, state):
            line[moves_made], state = turn_code(board, state), after_turn(board, state)
        else:
            break
        moves_made += 1
    return score_of(board, state), length


_is_over = inline(is_over)


@kernel("the Pyramid players")
def play_pyramids(
    board: Board,
    player: BlindPlayer,
    start: Start,
    series: Series,
    decks: Decks,
    seeds: Numbers,
    results: Results,
    all_seen: Numbers,
    row: int,
) -> int:
    """Go on with the series from deck `row`, and return the first row that is not finished.

    It returns early after GAMES_PER_CALL, and the caller then calls it again. `results` starts at
    zero but for its aims, and holds all progress. Game `n` of a deck has that deck's seed plus `n`.
    A row of `all_seen` gets the first state of its last game in which the player had a choice and
    knew every card. It starts with 0 if there was none.
    """
    for _ in range(GAMES_PER_CALL):
        if row == len(decks):
            break
        seed, line = seeds[row] + results.games[row], results.lines[row]
        score, length = _play_game(board, player, start, decks[row], seed, line, all_seen[row])
        results.scores[row, results.games[row]] = score
        results.games[row] += 1
        results.wins[row] += score <= results.aims[row]
        results.lengths[row] = length
        row += _is_over(series, results.games[row], results.wins[row])
    return row
