"""This module writes Pyramid's move codes as words.

A removal's code is `first + second * PLACES`, where those are its two cards' places in the deal.
A king counts as both cards.
"""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from golfsolve.solver.model.cards import CARDS
from golfsolve.solver.model.deals.decks import Decks
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Lines, Numbers
from golfsolve.solver.model.rules.rule_set import Rules, cards_in_play

PLACES = 64
DRAW, REDEAL = PLACES * PLACES, PLACES * PLACES + 1
MOVE = np.uint16
REMOVALS_PER_STEP = 6

_WORDS = np.empty(REDEAL + 1, object)
"""Each word's index is the code that its move would have in a deal sorted as `CARDS`."""
_WORDS[:DRAW].reshape(PLACES, PLACES)[: len(CARDS), : len(CARDS)] = [
    [first if first == second else f"{first}+{second}" for first in CARDS] for second in CARDS
]
_WORDS[DRAW:] = "draw", "redeal"


def longest_line(rules: Rules) -> int:
    return rules.passes * (rules.stock + 1) + cards_in_play(rules)


def list_moves(rules: Rules, decks: Decks, lines: Lines, lengths: Numbers) -> Iterator[list[str]]:
    first, second = (
        np.take_along_axis(decks, places % PLACES, axis=1).astype(MOVE)
        for places in (lines, lines // PLACES)
    )
    words = _WORDS[np.where(lines < DRAW, first + second * PLACES, lines)]
    return (row[:length].tolist() for row, length in zip(words, lengths.tolist(), strict=True))


def spell_lines(rules: Rules, decks: Decks, lines: Lines, lengths: Numbers) -> list[str]:
    return list(map(" ".join, list_moves(rules, decks, lines, lengths)))


def steps_in_words(position: Position, solution: str) -> list[str]:
    """Each step is some draws and redeals, and the removals that follow them."""
    steps: list[str] = []
    turns: list[str] = []
    for kind, group in groupby(solution.split(), lambda word: word if word.islower() else ""):
        words = list(group)
        if kind:
            turns.append(kind if len(words) == 1 else f"{kind} {len(words)} cards")
            continue
        for start in range(0, len(words), REMOVALS_PER_STEP):
            removals = f"remove {' '.join(words[start : start + REMOVALS_PER_STEP])}"
            steps.append(f"{', '.join(turns)}, then {removals}" if turns else removals)
            turns = []
    return [step[0].upper() + step[1:] for step in [*steps, ", ".join(turns)] if step]
