"""This module writes Golf's move codes as words.

A move's code is the place in the deal of the card that reaches the waste, or WILD_CODE.
"""

from collections.abc import Iterator

import numpy as np

from golfsolve.solver.model.deals.decks import Decks, card_lists
from golfsolve.solver.model.deals.values import Position
from golfsolve.solver.model.findings import Lines, Numbers
from golfsolve.solver.model.moves import WILD
from golfsolve.solver.model.rules.rule_set import Rules, repeated_cards

WILD_CODE = 255
"""No deck has this many cards."""
CARDS_PER_STEP = 10


def play_word(card: str, slot: int, repeated: frozenset[str]) -> str:
    return f"{card}@{slot}" if card in repeated else card


def list_moves(rules: Rules, decks: Decks, lines: Lines, lengths: Numbers) -> Iterator[list[str]]:
    places = np.where(lines == WILD_CODE, 0, lines) if rules.wilds else lines
    rows = card_lists(np.take_along_axis(decks, places, axis=1))
    moves = (row[:length] for row, length in zip(rows, lengths.tolist(), strict=True))
    repeated = repeated_cards(rules)
    if not repeated and not rules.wilds:
        return moves

    def word(card: str, code: int) -> str:
        if code < len(rules.slots):
            return play_word(card, code, repeated)
        return WILD if code == WILD_CODE else card

    return (list(map(word, cards, line.tolist())) for cards, line in zip(moves, lines, strict=True))


def spell_lines(rules: Rules, decks: Decks, lines: Lines, lengths: Numbers) -> list[str]:
    return list(map(" ".join, list_moves(rules, decks, lines, lengths)))


def steps_in_words(position: Position, solution: str) -> list[str]:
    """Each step is some draws, and the run that follows them."""
    steps: list[tuple[list[str], list[str]]] = [([], [])]
    for card in solution.split():
        is_draw = card in position.stock or card in position.reserve
        if is_draw and steps[-1][1]:
            steps.append(([], []))
        steps[-1][0 if is_draw else 1].append(card)
    words = []
    for draws, plays in steps:
        if draws and not plays:
            words.append(f"Draw {' '.join(draws)}")
        elif draws:
            words.append(f"Draw {' '.join(draws)}, then play {_run_in_words(plays)}")
        else:
            for start in range(0, len(plays), CARDS_PER_STEP):
                words.append(f"Play {_run_in_words(plays[start : start + CARDS_PER_STEP])}")
    return words


def _run_in_words(plays: list[str]) -> str:
    """Write plays as in `5H 6C, a wild, 9D`."""
    plays = ["a wild" if word == WILD else word for word in plays]
    return " ".join(plays).replace(" a wild", ", a wild").replace("wild ", "wild, ")
