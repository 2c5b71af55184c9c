"""Fit the weights of the Golf planner by policy gradient, and write them to its `weights.py`.

The planner plays each deal several times. Wherever those games part ways, the cells that the
better-ending choices picked go up, and the others go down. New weights change the grades, so they
need a new grader version (solver/golf/players/version.py).

    python -m benchmarks.tuning.golf_planner [STYLE ...]
"""

import argparse
from collections.abc import Iterator, Mapping
from itertools import count, cycle, islice, repeat
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmarks.players.random_levels import golf_levels
from golfsolve.solver.compiled.jit import inline, kernel
from golfsolve.solver.golf.moves import Board, Cards, State, after_play
from golfsolve.solver.golf.players.games import blind_board
from golfsolve.solver.golf.players.planner import weights as weights_module
from golfsolve.solver.golf.players.planner.by_rank import count_unseen
from golfsolve.solver.golf.players.planner.features import FEATURES, Scales, cell_count
from golfsolve.solver.golf.players.planner.phases import blend, phase_shares
from golfsolve.solver.golf.players.planner.styles import Style, style_of
from golfsolve.solver.golf.players.planner.weighing import weigh
from golfsolve.solver.golf.players.plans import ends_in_draw, first_slot, later_plays, plays_of
from golfsolve.solver.golf.players.series import (
    CHOICE,
    BlindPlayer,
    begin_deal,
    new_player,
    play_game,
)
from golfsolve.solver.golf.players.view import find_neighbours, look
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.numbering import Shuffle
from golfsolve.solver.model.deals.shuffles import numbered_decks
from golfsolve.solver.model.rules import variants
from golfsolve.solver.model.rules.layout import MOST_SLOTS
from golfsolve.solver.model.rules.rule_set import Rules, cards_in_play

Floats = NDArray[np.float64]
Records = NDArray[Any]

FIRST_DEAL = 1_000_000_000
"""Tuning starts far from the deals on which results are reported."""
GAMES_PER_DEAL = 20
ROUNDS = 2000
FIRST_STEP = 2.0
SHRINKAGE = 2e-4
"""Weight decay keeps rare weights near zero, and the planner from always making one choice."""


Lesson = Mapping[Rules, int]
"""A lesson gives the number of deals of each rule set in one round."""

DEEP_COLUMNS = variants.rules(columns=[6, 5, 4, 3, 2] * 2 + [1] * 11, level="relaxed")
LESSONS: dict[Style, Lesson] = {
    Style.GOLF: {variants.rules("golf"): 550, variants.rules("golf", "strict"): 50},
    Style.WRAPPING_GOLF: {variants.rules("golf", "relaxed"): 300},
    Style.FACE_DOWN: {
        variants.rules("tripeaks"): 200,
        variants.rules("tripeaks", "classic"): 100,
    },
    Style.NO_STOCK: {
        variants.rules("all-in-a-row"): 200,
        variants.rules("black-hole"): 25,
        DEEP_COLUMNS: 10,
    },
}
RANDOM_LEVELS, LEVELS_PER_ROUND, DEALS_PER_LEVEL = 1000, 10, 20
"""The general style must suit any level, so it learns on random ones."""

TALLY = np.dtype([("games", np.float64), ("reward", np.float64)])


def lessons_of(style: Style) -> Iterator[Lesson]:
    if style in LESSONS:
        return repeat(LESSONS[style])
    suited = (rules for rules in golf_levels(seed=0) if style_of(rules) is style)
    levels = cycle(islice(suited, RANDOM_LEVELS))
    return (dict.fromkeys(islice(levels, LEVELS_PER_ROUND), DEALS_PER_LEVEL) for _ in count())


@inline
def _credit(
    board: Board, cards: Cards, choice: Any, player: BlindPlayer, advantage: float, gradient: Floats
) -> None:
    """Add `advantage` to each cell that the planner picked when it weighed this choice."""
    position = State(
        choice.left, choice.uncovered, choice.top, choice.drawn, choice.wilds, choice.needed
    )
    view, plays = player.sight, plays_of(choice.plan)
    look(board, cards, position, view)
    find_neighbours(view)
    count_unseen(view, player.planner.counts)
    while plays:
        slot = first_slot(plays)
        position = after_play(board, position, slot, view.ranks[slot])
        plays = later_plays(plays)
    # The lessons have no special cards, so every card is wanted.
    wanted, draws = position.left, ends_in_draw(choice.plan)
    stock = board.stock_size - position.drawn
    scales = Scales(player.planner.weights[stock], (gradient[stock], advantage))
    weigh(board, view, position, wanted, draws, scales, player.planner.counts)


@kernel("the tuner")
def study(
    board: Board,
    decks: Decks,
    seed: int,
    player: BlindPlayer,
    rewards: Floats,
    scratch: tuple[Decks, Records, Records, Records],
    gradient: Floats,
) -> int:
    """Add the decks' games to the gradient, and return how many were won."""
    line, choices, by_turn, by_option = scratch
    wins = 0
    for cards in decks:
        begin_deal(board, player)
        total = 0
        for _ in range(GAMES_PER_DEAL):
            seed += 1
            game = play_game(board, cards, seed, player, line)
            wins += game.score <= 0
            for choice in player.choices[: game.choices]:
                for tally in (by_turn[choice.start], by_option[choice.option]):
                    tally.games += 1
                    tally.reward += rewards[max(game.score, 0)]
                choices[total] = choice
                total += 1
        for choice in choices[:total]:
            turn, option = by_turn[choice.start], by_option[choice.option]
            advantage = option.reward - option.games * turn.reward / turn.games
            option.games = option.reward = 0  # Each option is credited once, for all its games.
            if abs(advantage) > 1e-6:
                _credit(board, cards, choice, player, advantage, gradient)
        for choice in choices[:total]:
            by_turn[choice.start].games = by_turn[choice.start].reward = 0
    return wins


def rewards_at(progress: float) -> Floats:
    """Return the reward for each number of cards left. Near misses count while wins are rare."""
    left = np.arange(MOST_SLOTS + 1)
    rewards: Floats = (left == 0) + 0.3 * (1 - progress) * 0.75**left - 0.002 * left
    return rewards


def gradient_of(
    rules: Rules, numbers: range, weights: Floats, rewards: Floats
) -> tuple[Floats, float]:
    """Return the gradient for the late and the early weights, and the share of games won."""
    decks = numbered_decks(rules, Shuffle.MULBERRY32, numbers)
    board, blended = blind_board(rules), blend(np.rint(weights).astype(np.int64), rules.stock)
    player = new_player(board, rules.level, rules.deck, blended, cache_entries=2**12)
    scratch = (
        np.zeros(cards_in_play(rules), np.uint8),
        np.zeros(GAMES_PER_DEAL * len(player.choices), CHOICE),
        np.zeros(len(player.cache.options.plans), TALLY),
        np.zeros(len(player.cache.options.plans), TALLY),
    )
    gradient = np.zeros((rules.stock + 1, cell_count()))
    seed = numbers.start * GAMES_PER_DEAL
    wins = study(board, decks, seed, player, rewards, scratch, gradient)
    return phase_shares(rules.stock).T @ gradient, wins / (len(numbers) * GAMES_PER_DEAL)


def tune(lessons: Iterator[Lesson], rounds: int) -> Floats:
    """Run the Adam optimizer from all zeros, with a step size that falls to nothing."""
    weights = np.zeros((2, cell_count()))
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    start, rates = FIRST_DEAL, []
    for done, lesson in enumerate(islice(lessons, rounds), 1):
        gradient = np.zeros_like(weights)
        for rules, deals in lesson.items():
            numbers = range(start, start + deals)
            part, rate = gradient_of(rules, numbers, weights, rewards_at(done / rounds))
            gradient += part
            rates.append(rate)
            start += max(lesson.values())
        mean += 0.2 * (gradient - mean)
        square += 0.02 * (gradient**2 - square)
        spread = np.sqrt(square / (1 - 0.98**done))
        direction = mean / (spread + 0.05 * spread.mean()) - SHRINKAGE * weights
        weights += FIRST_STEP * (1 - done / rounds) * direction
        if done % 200 == 0:
            print(f"round {done}: won {np.mean(rates):.1%}", flush=True)
            rates.clear()
    return weights


def as_tables(weights: Floats) -> dict[str, str]:
    tables = {}
    for name, (start, rows, columns) in FEATURES.items():
        cells = np.rint(weights[:, start : start + rows * columns]).astype(int)
        if not cells.any():
            continue
        tables[name] = "\n" + "".join(
            " |".join("".join(f"{cell:5}" for cell in half) for half in row) + "\n"
            for row in cells.reshape(2, rows, columns).swapaxes(0, 1)
        )
    return tables


def as_source(tables_of_style: dict[str, dict[str, str]]) -> str:
    lines = [
        '"""The planner\'s weights, as benchmarks/tuning/golf_planner.py wrote them.',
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
        tables[style] = as_tables(tune(lessons_of(style), arguments.rounds))
        Path(weights_module.__file__).write_text(as_source(tables), encoding="utf-8")


if __name__ == "__main__":
    main()
