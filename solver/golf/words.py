"""Lines in words. A move's code is the place in the deal of the card that reaches the waste."""

import numpy as np

from golfsolve.solver.model.deals import Position
from golfsolve.solver.model.decks import Decks, spell
from golfsolve.solver.model.findings import Lines, Numbers
from golfsolve.solver.model.rules import Rules

CARDS_PER_STEP = 10


def spell_lines(rules: Rules, decks: Decks, lines: Lines, lengths: Numbers) -> list[str]:
    return spell(np.take_along_axis(decks, lines, axis=1), lengths.tolist())


def steps_in_words(position: Position, solution: str) -> list[str]:
    """Each step is some draws, and the run that follows them."""
    steps: list[tuple[list[str], list[str]]] = [([], [])]
    for card in solution.split():
        is_draw = card in position.stock
        if is_draw and steps[-1][1]:
            steps.append(([], []))
        steps[-1][0 if is_draw else 1].append(card)
    words = []
    for draws, plays in steps:
        if draws:
            words.append(f"Draw {' '.join(draws)}, then play {' '.join(plays)}")
        else:
            for start in range(0, len(plays), CARDS_PER_STEP):
                words.append(f"Play {' '.join(plays[start : start + CARDS_PER_STEP])}")
    return words
