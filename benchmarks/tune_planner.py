"""Fit the planner's weights by policy gradient, and write them to solver/golf/players/weights.py.

The planner plays each deal several times. Wherever those games part ways, the cells that the
better-ending choices picked go up, and the others go down. New weights change the grades, so they
need a new GRADER_VERSION.

    python -m benchmarks.tune_planner [STYLE ...]
"""

import argparse
from itertools import count
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from golfsolve.solver.compiled.jit import OPTIONS, step
from golfsolve.solver.golf.players import weights as weights_module
from golfsolve.solver.golf.players.board import (
    Board,
    Position,
    after_play,
    board_of,
    moves_made,
    score_of,
)
from golfsolve.solver.golf.players.features import FEATURES, cell_count, pick_cells
from golfsolve.solver.golf.players.plans import DRAW, RESIGN, choose, first_move, later_moves
from golfsolve.solver.golf.players.series import (
    OPTIONS_KEPT,
    Mind,
    carry_out,
    consider,
    forget,
    new_mind,
    opening,
)
from golfsolve.solver.golf.players.styles import Style, blend, phase_shares
from golfsolve.solver.golf.players.view import look
from golfsolve.solver.model import variants
from golfsolve.solver.model.decks import Decks
from golfsolve.solver.model.rules import Rules
from golfsolve.solver.model.settings import rules_from_settings
from golfsolve.solver.model.shuffles import Shuffle, numbered_decks

Floats = NDArray[np.float64]
Records = NDArray[Any]

FIRST_DEAL = 1_000_000_000
"""Far from the deals on which results are reported."""
GAMES_PER_DEAL = 20
ROUNDS = 2000
FIRST_STEP = 2.0
SHRINKAGE = 2e-4
"""Keeps rare cells near zero, and the planner from always making the same choice."""


def custom(columns: list[int], level: str, **settings: object) -> Rules:
    return rules_from_settings({"name": "lesson", "columns": columns, "level": level, **settings})


# The number of deals of each rule set in one round.
LESSONS: dict[Style, dict[Rules, int]] = {
    Style.GOLF: {variants.rules("golf"): 550, variants.rules("golf", "strict"): 50},
    Style.WRAPPING_GOLF: {variants.rules("golf", "relaxed"): 300},
    Style.FACE_DOWN: {
        variants.rules("tripeaks"): 200,
        variants.rules("tripeaks", "classic"): 100,
    },
    Style.NO_STOCK: {
        variants.rules("all-in-a-row"): 200,
        variants.rules("black-hole"): 25,
        custom([6, 5, 4, 3, 2] * 2 + [1] * 11, "relaxed"): 10,  # Deeper than those two.
    },
    Style.GENERAL: {
        custom([3] * 6, "classic", stock=14): 60,
        custom([2] * 7, "relaxed", stock=7, draw="stuck"): 40,
        custom([5] * 7, "relaxed", stock=12): 40,
        custom([7] * 3, "relaxed"): 40,
        custom([6] * 4, "classic"): 40,
        custom([1, 2, 3, 4, 5, 6], "relaxed", stock=14, face_down=True): 40,
        custom([4] * 5, "strict", face_down=True): 40,
    },
}

CHOICE = np.dtype([(name, np.int64) for name in (*Position._fields, "plan", "turn", "option")])
TALLY = np.dtype([("games", np.float64), ("reward", np.float64)])


@step
def _play_and_note(
    board: Board, deck: Decks, seed: int, mind: Mind, line: Decks, choices: Records
) -> tuple[int, int]:
    """Play one game. Returns its score, and how many real choices it wrote to `choices`."""
    position, noted = opening(board, deck), 0
    while position.left:
        turn = consider(board, deck, position, mind)
        option = choose(mind.options, turn.start, turn.end, seed, moves_made(board, position))
        plan = mind.options.plans[option]
        if plan == RESIGN:
            break
        if turn.end - turn.start > 1:
            choice = choices[noted]
            choice.left, choice.uncovered, choice.top, choice.drawn = position
            choice.plan, choice.turn, choice.option = plan, turn.start, option
            noted += 1
        position = carry_out(board, deck, position, plan, line)
    return score_of(board, position), noted


@step
def _credit(
    board: Board, deck: Decks, choice: Any, mind: Mind, advantage: float, gradient: Floats
) -> None:
    """Add `advantage` to each cell that the planner picked when it weighed this choice."""
    position, plan = Position(choice.left, choice.uncovered, choice.top, choice.drawn), choice.plan
    look(board, deck, position, mind.sight)
    while plan and plan != DRAW:
        slot = first_move(plan) - 1
        position = after_play(board, position, slot, mind.sight.ranks[slot])
        plan = later_moves(plan)
    notes = mind.planner.notes
    for index in range(pick_cells(board, mind.sight, position, plan == DRAW, notes)):
        gradient[board.stock - position.drawn, notes.picks[index]] += advantage


def _study(
    board: Board,
    decks: Decks,
    seed: int,
    mind: Mind,
    rewards: Floats,
    scratch: tuple[Decks, Records, Records, Records],
    gradient: Floats,
) -> int:
    """Add the decks' games to the gradient, and return how many were won."""
    line, choices, by_turn, by_option = scratch
    wins = 0
    for deck in decks:
        forget(mind)
        total = 0
        for _ in range(GAMES_PER_DEAL):
            seed += 1
            score, noted = _play_and_note(board, deck, seed, mind, line, choices[total:])
            wins += score <= 0
            for choice in choices[total : total + noted]:
                for tally in (by_turn[choice.turn], by_option[choice.option]):
                    tally.games += 1
                    tally.reward += rewards[max(score, 0)]
            total += noted
        for choice in choices[:total]:
            turn, option = by_turn[choice.turn], by_option[choice.option]
            advantage = option.reward - option.games * turn.reward / turn.games
            option.games = option.reward = 0  # Each option is credited once, for all its games.
            if abs(advantage) > 1e-6:
                _credit(board, deck, choice, mind, advantage, gradient)
        for choice in choices[:total]:
            by_turn[choice.turn].games = by_turn[choice.turn].reward = 0
    return wins


study = numba.njit(**OPTIONS)(_study)


def rewards_at(progress: float) -> Floats:
    """The reward for each number of cards left. Near misses count while wins are still rare."""
    left = np.arange(53)
    rewards: Floats = (left == 0) + 0.3 * (1 - progress) * 0.75**left - 0.002 * left
    return rewards


def gradient_of(
    rules: Rules, numbers: range, weights: Floats, rewards: Floats
) -> tuple[Floats, float]:
    """The gradient for the late and the early weights, and the share of games won."""
    decks = numbered_decks(rules, Shuffle.MULBERRY32, numbers)
    mind = new_mind(False, blend(rules, np.rint(weights).astype(np.int64)))
    scratch = (
        np.zeros(52, np.uint8),
        np.zeros(GAMES_PER_DEAL * 52, CHOICE),
        np.zeros(OPTIONS_KEPT, TALLY),
        np.zeros(OPTIONS_KEPT, TALLY),
    )
    gradient = np.zeros((rules.stock + 1, cell_count()))
    seed = numbers.start * GAMES_PER_DEAL
    wins = study(board_of(rules), decks, seed, mind, rewards, scratch, gradient)
    return phase_shares(rules).T @ gradient, wins / (len(numbers) * GAMES_PER_DEAL)


def tune(lessons: dict[Rules, int], rounds: int) -> Floats:
    """Adam, from all zeros, with a step that falls to nothing."""
    weights = np.zeros((2, cell_count()))
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    starts, rates = count(FIRST_DEAL, max(lessons.values())), []
    for done in range(1, rounds + 1):
        gradient = np.zeros_like(weights)
        for (rules, deals), start in zip(lessons.items(), starts, strict=False):
            numbers = range(start, start + deals)
            part, rate = gradient_of(rules, numbers, weights, rewards_at(done / rounds))
            gradient += part
            rates.append(rate)
        mean += 0.2 * (gradient - mean)
        square += 0.02 * (gradient**2 - square)
        spread = np.sqrt(square / (1 - 0.98**done))
        direction = mean / (spread + 0.05 * spread.mean()) - SHRINKAGE * weights
        weights += FIRST_STEP * (1 - done / rounds) * direction
        if done % 200 == 0:
            won = np.reshape(rates, (-1, len(lessons))).mean(axis=0)
            print(f"round {done}: won", *(f"{rate:.1%}" for rate in won), flush=True)
            rates.clear()
    return weights


def as_tables(weights: Floats) -> dict[str, str]:
    tables = {}
    for name, (start, rows, columns) in FEATURES.items():
        cells = np.rint(weights[:, start : start + rows * columns]).astype(int)
        tables[name] = "\n" + "".join(
            " |".join("".join(f"{cell:5}" for cell in half) for half in row) + "\n"
            for row in cells.reshape(2, rows, columns).swapaxes(0, 1)
        )
    return tables


def as_source(tables_of_style: dict[str, dict[str, str]]) -> str:
    lines = [
        '"""The planner\'s weights, as benchmarks/tune_planner.py wrote them.',
        "",
        "Each table has its late weights on the left, and its early weights on the right.",
        '"""',
        "",
        "WEIGHTS = {",
    ]
    for style, tables in tables_of_style.items():
        lines.append(f'    "{style}": {{')
        lines += [f'        "{name}": """{table}""",' for name, table in tables.items()]
        lines.append("    },")
    return "\n".join([*lines, "}", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the planner's weights.")
    parser.add_argument("styles", nargs="*", type=Style, help=f"any of: {', '.join(Style)}")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    arguments = parser.parse_args()
    tables = dict(weights_module.WEIGHTS)
    for style in arguments.styles or Style:
        print(style, flush=True)
        tables[style] = as_tables(tune(LESSONS[style], arguments.rounds))
        Path(weights_module.__file__).write_text(as_source(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
