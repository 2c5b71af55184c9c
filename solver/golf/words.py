"""This module writes Golf's move codes as words.

A move's code is the place in the deal of the card that reaches the waste.
"""

import numpy as np

from golfsolve.solver.model.deals.decks import Decks, spell
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Lines, Numbers
from golfsolve.solver.model.rules.rule_set import Rules, repeated_cards

CARDS_PER_STEP = 10


def play_word(card: str, slot: int, repeated: frozenset[str]) -> str:
    return f"{card}@{slot}" if card in repeated else card


def spell_lines(rules: Rules, decks: Decks, lines: Lines, lengths: Numbers) -> list[str]:
    solutions = spell(np.take_along_axis(decks, lines, axis=1), lengths.tolist())
    if not (repeated := repeated_cards(rules)):
        return solutions
    return [
        " ".join(
            play_word(card, place, repeated) if place < len(rules.slots) else card
            for card, place in zip(solution.split(), line, strict=False)
        )
        for solution, line in zip(solutions, lines.tolist(), strict=True)
    ]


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
        if draws and not plays:
            words.append(f"Draw {' '.join(draws)}")
        elif draws:
            words.append(f"Draw {' '.join(draws)}, then play {' '.join(plays)}")
        else:
            for start in range(0, len(plays), CARDS_PER_STEP):
                words.append(f"Play {' '.join(plays[start : start + CARDS_PER_STEP])}")
    return words
